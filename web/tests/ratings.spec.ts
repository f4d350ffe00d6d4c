import { Variant } from "../gen/crownhead/v1/board_pb";
import { expect, RATED, test } from "./harness";

test("a quick match is rated, opens on whatever page, and ends with the change in rating", async ({
  visit,
}) => {
  const [first, second] = await Promise.all([visit(), visit()]);
  await first.submit({ against: "Quick match", clock: "10+5" });
  await expect(first.page.getByText("Looking for an opponent")).toBeVisible();
  await first.follow("Leaders");
  await second.submit({ against: "Quick match", clock: "10+5" });
  for (const tab of [first, second]) await expect(tab.seat("Black")).toContainText("1500?");
  await expect(first.page.getByText("Looking for an opponent")).toBeHidden();
  await expect(first.button("Hint")).toBeHidden();

  const isFirstBlack = (await first.seat("Black").innerText()).includes("(you)");
  const [black, white] = isFirstBlack ? [first, second] : [second, first];
  await black.play(11, 15);
  await white.play(23, 19);
  await expect(white.moves).toHaveCount(2);
  await white.resign();
  await expect(black.status).toContainText("Your rating: 1500? → 1662?");
  await expect(black.seat("White")).toContainText("−162");
});

test("a quick match passes over those who have cancelled or left", async ({ visit, player }) => {
  const settings = { variant: Variant.CHECKERS };
  const [cancelled, left, stays] = await Promise.all([visit(), visit(), visit()]);
  await cancelled.submit({ against: "Quick match", name: "Cancelled" });
  await cancelled.press("Cancel");
  const seeking = left.page.waitForResponse("**/Seek");
  await left.submit({ against: "Quick match", name: "Left" });
  await seeking;
  await left.page.close();

  await stays.submit({ against: "Quick match", name: "Stays" });
  await expect(stays.page.getByText("Nobody else wants this game yet")).toBeVisible();
  for await (const { game } of (await player("Ada")).games.seek({ settings })) if (game) break;
  await expect(stays.page.getByRole("main")).toContainText("Ada");
});

test("a quick match sounds its start once, even if the seek is the last to hear of it", async ({
  player,
  visitAs,
}) => {
  const [ada, bob] = [await player("Ada"), await player("Bob")];
  // Its card shows that the stream of Ada's games has caught up.
  await ada.host({ variant: Variant.RUSSIAN });
  const tab = await visitAs(ada);
  await expect(tab.region("Your games")).toBeVisible();
  await tab.page.evaluate(() => {
    const tones: number[] = [];
    Object.assign(window, { tones });
    OscillatorNode.prototype.start = function (this: OscillatorNode) {
      tones.push(this.frequency.value);
    };
    OscillatorNode.prototype.stop = () => undefined;

    const released = new Promise((resolve) => addEventListener("release", resolve));
    const send = window.fetch.bind(window);
    window.fetch = async (...request) => {
      const response = await send(...request);
      if (response.url.endsWith("/Seek")) await released;
      return response;
    };
  });

  await tab.submit({ against: "Quick match" });
  const settings = { variant: Variant.CHECKERS };
  for await (const { game } of bob.games.seek({ settings })) if (game) break;
  await expect(tab.notices).toContainText("Your game against Bob has begun");
  await tab.page.evaluate(() => dispatchEvent(new Event("release")));
  await expect(tab.button("Resign")).toBeVisible();
  expect(await tab.page.evaluate("tones")).toEqual([523, 784]);
});

test("a search ends when its player sits down at a live game, or is changed", async ({
  player,
  visitAs,
}) => {
  const [ada, bob] = [await player("Ada"), await player("Bob")];
  const tab = await visitAs(ada);
  const seeking = tab.page.getByText("Looking for an opponent");
  await tab.submit({ against: "Quick match" });
  await expect(seeking).toBeVisible();
  await tab.open(`game/${await bob.host(RATED)}`);
  await tab.press("Join the game");
  await expect(tab.notices).toContainText("the search for an opponent has stopped");
  await expect(seeking).toBeHidden();

  await tab.open();
  await tab.submit({ against: "Quick match" });
  await expect(seeking).toBeVisible();
  await tab.open(`player/${ada.id}`);
  await tab.confirm("Change guest");
  await expect(seeking).toBeHidden();
});

test("an opponent who has left is shown as away, and then loses to a claim", async ({
  player,
  visitAs,
}) => {
  const [ada, bob] = [await player("Ada"), await player("Bob")];
  const gameId = await bob.host({ ...RATED, claimAfter: { seconds: 5n } });
  const tab = await visitAs(ada, `game/${gameId}`);
  await expect(tab.page.getByText("If you leave for 5 s on your turn")).toBeVisible();
  await tab.press("Join the game");
  await expect(tab.status).toContainText("Black to move");
  await bob.move(gameId, "11-15");
  await tab.play(23, 19);

  await expect(tab.seat("Black")).toContainText("Away");
  await tab.press("Claim the win");
  await expect(tab.status).toContainText("Black left the game");
});

test("the leaders lead to a profile with a rating graph and past games", async ({
  player,
  tab,
}) => {
  const [ada, bob] = [await player("Ada"), await player("Bob")];
  for (let games = 0; games < 9; games++) {
    await bob.beat(ada);
    await ada.beat(bob);
  }
  await ada.beat(bob);
  await tab.follow("Leaders");
  await expect(tab.page.getByRole("row")).toHaveText([
    /Rank/,
    /^1Ada15\d\d10–0–9$/,
    /^2Bob14\d\d9–0–10$/,
  ]);
  await tab.page.getByRole("radio", { name: "Turn-based" }).check();
  await expect(tab.page.getByText("Nobody has a place here yet")).toBeVisible();
  await tab.page.getByRole("radio", { name: "Live" }).check();

  await tab.follow("Ada");
  await expect(
    tab.page.getByRole("img", { name: /over 19\sgames, from 1500 to 15\d\d/ }),
  ).toBeVisible();
  await expect(tab.page.getByText("Rank 1")).toBeVisible();
  await expect(tab.region("Past games").getByRole("link").first()).toContainText("Ada won");
  await tab.press("Show more");
  await expect(tab.region("Past games").getByRole("link")).toHaveCount(19);

  const last = tab.region("Past games").getByRole("link").last();
  await last.click();
  await expect(tab.status).toContainText("won");
  await tab.page.goBack();
  await expect(last).toBeInViewport();
});
