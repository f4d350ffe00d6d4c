import { BLITZ, expect, refusal, test } from "./harness";

test("a whole game is played against a bot", async ({ tab }) => {
  await tab.page.emulateMedia({ reducedMotion: "reduce" });
  await tab.start({ against: "Bot", level: 3, side: "Black" });
  await expect(tab.seat("White")).toContainText("Bot level 3");
  await expect(tab.seat("White").getByRole("img", { name: "Bot" })).toBeVisible();
  await expect(tab.seat("Black").getByRole("img", { name: "Bot" })).toBeHidden();

  const entry = tab.page.getByLabel("Type a move");
  const myMove = tab.page.getByPlaceholder("such as");
  const over = tab.button("Rematch");
  // Always plays the move that the field gives as its example.
  for (let ply = 0; !(await over.isVisible()); ply += 2) {
    await entry.fill((await entry.getAttribute("placeholder"))?.split(" ").at(-1) ?? "");
    await entry.press("Enter");
    await expect(tab.moves.nth(ply)).toBeAttached();
    await expect(myMove.or(over)).toBeVisible();
  }
  await expect(tab.status).toContainText(/You lost|You won|Draw/);

  await over.click();
  await expect(tab.seat("Black")).toContainText("Bot level 3");
  await expect(tab.moves).toHaveCount(1);
});

test("a hint points out a move", async ({ tab }) => {
  await tab.start({ against: "One screen", fen: "B:W14,15,22:B9,11" });
  await tab.press("Hint");
  await expect(tab.status).toContainText(/Hint: \d+x\d+/);
  await expect(tab.page.locator(".arrows polyline")).toBeAttached();
});

test("a hint waits for a busy server", async ({ tab }) => {
  await tab.start({ against: "One screen" });
  await tab.intercept(
    "**/AnalyzePosition",
    refusal(8, "RATE_LIMITED", { "retry-after-ms": "50" }),
    3,
  );
  await tab.press("Hint");
  await expect(tab.status).toContainText(/Hint: \d+-\d+/);
  await expect(tab.notices).toBeEmpty();
});

test("moves are numbered as in PDN when the other side starts", async ({ tab }) => {
  await tab.start({ against: "One screen", fen: "W:W21-32:B1-12" });
  await tab.play(22, 18, 11, 15);
  const rows = tab.page.getByRole("region", { name: "Moves" }).getByRole("listitem");
  await expect(rows).toHaveText([/^…22-18/, /^11-15/]);
});

test("a game without draws has no button for one", async ({ tab }) => {
  await tab.start({ game: "Impasse", against: "One screen" });
  await tab.play("d2", "c3");
  await expect(tab.moves).toHaveCount(1);
  await expect(tab.button("Offer a draw")).toHaveCount(0);
});

test("a game on one screen faces the same way on its card", async ({ tab, server }) => {
  await tab.start({ against: "One screen", fen: "B:W32:B1" });
  const place = await tab.page.locator(".disc.black").getAttribute("style");
  await tab.page.goto(server.url);
  await expect(tab.page.locator(".game-card .disc.black")).toHaveAttribute("style", place ?? "");
});

test("clocks run for the side to move, until it resigns", async ({ pair }) => {
  const [black, white] = await pair(BLITZ);
  await expect(black.seat("Black")).toContainText(/Move within \d+ s/);
  await black.play(11, 15);
  await white.play(23, 19);
  await expect(white.seat("Black").getByRole("timer")).toHaveText(/^2:\d\d$/);
  await expect(white.seat("White").getByRole("timer")).toHaveText("3:00");

  await black.resign();
  await expect(white.status).toContainText("Black resigned");
});

test("a game can be stepped through, flipped and downloaded", async ({ tab }) => {
  await tab.start({ against: "One screen" });
  await tab.play(11, 15, 22, 18, 15, 22);
  await expect(tab.moves).toHaveCount(3);

  await tab.press("Starting position");
  await expect(tab.square(11)).toHaveAccessibleName("f6, square 11, black man");
  await tab.page.keyboard.press("ArrowRight");
  await expect(tab.square(15)).toHaveAccessibleName(/black man/);
  await tab.press("22-18");
  await expect(tab.square(18)).toHaveAccessibleName(/white man/);
  await tab.press("Back to the game");
  await expect(tab.status).toContainText("You must jump");

  const topLeft = tab.page.getByRole("gridcell").first();
  await expect(topLeft).toHaveAccessibleName("h1");
  await tab.press("Flip the board");
  await expect(topLeft).toHaveAccessibleName("a8");

  expect(await tab.download("Download as PDN")).toContain("1. 11-15 22-18 2. 15x22");
});

test("a hint that does not come can be cancelled, and is given up in the end", async ({ tab }) => {
  await tab.page.clock.install();
  await tab.start({ against: "One screen" });
  await tab.page.route("**/AnalyzePosition", () => undefined);
  await tab.press("Hint");
  await tab.press("Cancel");
  await expect(tab.status).toContainText("Pick a piece");

  await tab.press("Hint");
  await expect(tab.status).toContainText("Looking for a hint");
  await expect(async () => {
    await tab.page.clock.fastForward(8000);
    await expect(tab.notices).toContainText("No hint came in time", { timeout: 500 });
  }).toPass();
  await expect(tab.button("Hint")).toBeEnabled();
});

test("each move shows how long it took, the same live as after a reload", async ({
  player,
  visitAs,
}) => {
  const [ada, bob] = [await player("Ada"), await player("Bob")];
  const gameId = await ada.play(bob, { timeControl: { initial: { seconds: 600n } } });
  const tab = await visitAs(ada, `game/${gameId}`);
  await tab.play(11, 15);
  await expect(tab.moves).toHaveCount(1);
  await bob.move(gameId, "23-19");
  await expect(tab.seat("Black").getByRole("timer")).toHaveText("9:58");
  await tab.play(8, 11);

  const times = tab.region("Moves").locator("small");
  await expect(times).toHaveText([/\d\ss/, /\d\ss/, /^[1-9].*\ss/]);
  const seconds = async (): Promise<number> => parseFloat(await times.last().innerText());
  const live = await seconds();
  await tab.page.reload();
  expect(Math.abs((await seconds()) - live)).toBeLessThan(live < 10 ? 0.25 : 1.5);
});

test("the preferences hide coordinates and marks, silence the board, and are kept", async ({
  tab,
}) => {
  await tab.start({ against: "One screen" });
  const tones: number[] = [];
  await tab.page.exposeFunction("noteTone", (tone: number) => tones.push(tone));
  await tab.page.evaluate(
    "OscillatorNode.prototype.start = function () { noteTone(this.frequency.value) }; OscillatorNode.prototype.stop = () => {}; 0",
  );
  const ring = (): Promise<string> =>
    tab
      .marked("can move")
      .first()
      .evaluate((square) => getComputedStyle(square, "::after").content);
  await tab.play(11, 15);
  await expect.poll(() => tones).toHaveLength(1);
  expect(await ring()).not.toBe("none");

  await tab.region("Moves").getByRole("button", { name: "Preferences" }).click();
  for (const box of await tab.page.getByRole("checkbox").all()) await box.uncheck();
  await tab.press("Close");
  await tab.play(23, 19, 8, 11);
  await expect(tab.moves).toHaveCount(3);
  expect(tones).toHaveLength(1);

  await tab.page.reload();
  await expect(tab.square(11)).toBeEmpty();
  expect(await ring()).toBe("none");
});
