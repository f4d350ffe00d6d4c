import { expect, refusal, type Tab, test } from "./harness";

test("a review marks the losing move, and plays the better line on the board", async ({
  player,
  visitAs,
}) => {
  const [ada, bob] = [await player("Ada"), await player("Bob")];
  // Black's second move gives a man away.
  const gameId = await ada.play(
    bob,
    { startFen: "B:W21,23,26,30,32:B1,3,6,10,12" },
    "10-14",
    "32-28",
    "14-18",
    "23x14",
  );
  await ada.games.resignGame({ gameId });
  const tab = await visitAs(ada, `game/${gameId}`);
  await tab.follow("Review");
  await expect(tab.page.getByText("Marked moves")).toBeVisible();
  await expect(tab.page.locator(".score-graph circle.blunder")).toHaveCount(1);

  await tab
    .region("Moves")
    .getByRole("img", { name: "blunder" })
    .locator("..")
    .getByRole("button")
    .click();
  await expect(tab.status).toContainText(/14-18: blunder\S+ was better/);
  await expect(tab.page.locator(".arrows polyline")).toHaveCount(1);
  const better = /blunder(\S+) was better/.exec((await tab.status.textContent()) ?? "")?.[1] ?? "";

  await tab.press("Better line");
  await expect(tab.moves.nth(2)).toHaveText(better);
  await expect(tab.square(Number(better.split("-")[1]))).toHaveAccessibleName(/black man/);
  await tab.press("Next move");
  await expect(tab.status).toContainText("White played");
  await tab.press("Back to the game");
  await expect(tab.moves).toHaveText(["10-14", "32-28", "14-18", "23x14"]);

  await tab.page
    .getByRole("img", { name: "chances through the game" })
    .click({ position: { x: 5, y: 5 } });
  await expect(tab.status).toContainText("Starting position");
  await tab.press("Next mistake");
  await expect(tab.page.locator(".arrows polyline")).toHaveCount(1);
});

test("a review that is refused can be tried again, and replaces no guest", async ({
  player,
  visitAs,
}) => {
  const ada = await player("Ada");
  const gameId = await ada.beat(await player("Bob"));
  const tab = await visitAs(ada);
  await tab.intercept("**/{ReviewGame,RefreshToken}", refusal(16, "TOKEN_INVALID"));
  const guestsMade: string[] = [];
  tab.page.on(
    "request",
    (request) => request.url().endsWith("CreateGuest") && guestsMade.push(request.url()),
  );
  await tab.open(`review/${gameId}`);
  await expect(tab.notices).toContainText("does not know your guest");
  await expect(tab.button("Try again")).toBeVisible();
  expect(guestsMade).toEqual([]);

  await tab.page.unroute("**/{ReviewGame,RefreshToken}");
  await expect(tab.notices).toBeEmpty();
  await tab.press("Try again");
  await expect(tab.page.getByText("Marked moves")).toBeVisible();
});

async function openFile(tab: Tab, buffer: Buffer): Promise<void> {
  await tab.page
    .getByLabel("File", { exact: true })
    .setInputFiles({ name: "club.pdn", mimeType: "text/plain", buffer });
  await tab.press("Open");
}

test("a PDN file is stepped through, game by game, and its fault is named", async ({ tab }) => {
  const opening =
    "1. 11-15 23-19 2. 8-11 22-17 3. 4-8 17-13 4. 15-18 24-20 5. 11-15 28-24 6. 8-11 26-23";
  const text = `[White "Inés <b>"]\r\n${opening} *\r\n\r\n[GameType "20"]\r\n1. 32-28 19-23 2. 28-22 *\r\n`;
  await tab.follow("Open a PDN file");
  await openFile(tab, Buffer.from(`\ufeff${text}`, "utf16le"));
  await expect(tab.seat("White")).toContainText("Inés <b>");
  await expect(tab.moves).toHaveCount(12);
  await tab.press("Next move");
  await expect(tab.square(15)).toHaveAccessibleName(/black man/);
  await tab.press("Latest move");
  await expect(tab.square(23)).toHaveAccessibleName(/white man/);

  await tab.page.getByLabel("Game of the file").selectOption({ index: 1 });
  await expect(tab.page.getByRole("gridcell")).toHaveCount(100);
  await expect(tab.moves).toHaveText(["32-28", "19-23"]);
  await expect(tab.page.getByText(/^Line 5: .*capture is required/)).toBeVisible();
});

test("a file that is empty, too large or no record at all gets a reason", async ({ tab }) => {
  await tab.open("file");
  await openFile(tab, Buffer.alloc(0));
  await expect(tab.page.getByText(/no game/i)).toBeVisible();
  await openFile(tab, Buffer.alloc(4 << 20, " "));
  await expect(tab.page.getByText("larger than 4 MB")).toBeVisible();
  await tab.intercept("**/ReplayPdn", { status: 413 }, 3);
  await openFile(tab, Buffer.from("1. 11-15 *"));
  await expect(tab.page.getByText("could not be sent")).toBeVisible();
  await openFile(tab, Buffer.from('[FEN "W:W99:B1"]\n1. 11-15 *'));
  await expect(tab.page.getByText(/^Line 1: .*99/)).toBeVisible();
});
