import { BLITZ, expect, refusal, test } from "./harness";

test("two tabs of one player stay in step", async ({ tab, visit }) => {
  await tab.start({ against: "One screen" });
  const other = await visit(tab);
  await other.page.goto(tab.page.url());

  await tab.play(11, 15);
  await other.play(23, 19);
  await expect(tab.moves).toHaveText(["11-15", "23-19"]);
  await expect(other.moves).toHaveText(["11-15", "23-19"]);
});

test("a reload resumes the game, in the same seat", async ({ pair }) => {
  const [black, white] = await pair();
  await black.play(11, 15);
  await expect(white.moves).toHaveCount(1);

  await white.page.reload();
  await white.play(23, 19);
  await expect(white.moves).toHaveText(["11-15", "23-19"]);
  await expect(black.moves).toHaveText(["11-15", "23-19"]);
});

test("a lost network is shown, and a move made meanwhile is sent later", async ({ pair }) => {
  const [black, white] = await pair();
  await black.page.context().setOffline(true);
  await expect(black.notices).toContainText("Offline");
  await black.play(11, 15);
  await expect(black.status).toContainText("Your move is saved");

  await black.page.context().setOffline(false);
  await white.play(23, 19);
  await expect(black.moves).toHaveText(["11-15", "23-19"]);
  await expect(black.notices).toBeEmpty();
});

test("a move made offline outlives a reload, which is warned of", async ({ pair }) => {
  const [black, white] = await pair();
  await black.page.route("**/PlayMove", (route) => route.abort());
  await black.play(11, 15);
  await expect(black.status).toContainText("Your move is saved");
  const isWarned = (): Promise<boolean> =>
    black.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  expect(await isWarned()).toBe(true);

  await black.page.reload();
  await expect(black.square(15)).toHaveAccessibleName(/black man/);
  await expect(white.moves).toHaveCount(0);
  await black.page.unroute("**/PlayMove");
  await white.play(23, 19);
  await expect(black.moves).toHaveText(["11-15", "23-19"]);
  expect(await isWarned()).toBe(false);
});

test("a move made offline is sent from another page, which says so if it came too late", async ({
  player,
  visitAs,
}) => {
  const [ada, bob] = [await player("Ada"), await player("Bob")];
  const [first, second] = [await ada.play(bob), await ada.play(bob)];
  const tab = await visitAs(ada);
  await tab.page.route("**/PlayMove", (route) => route.abort());
  for (const gameId of [first, second]) {
    await tab.open(`game/${gameId}`);
    await tab.play(11, 15);
    await expect(tab.status).toContainText(/Your move is saved|Sending/);
    await tab.follow("Leaders");
  }
  await bob.games.resignGame({ gameId: second });

  await tab.page.unroute("**/PlayMove");
  await expect(tab.notices).toContainText("Your move 11-15 was not played");
  await expect.poll(async () => (await bob.games.getGame({ gameId: first })).game?.ply).toBe(1);
});

for (const [obstacle, answer] of Object.entries({
  "a 403": { status: 403 },
  "a 404": { status: 404 },
  "a captive portal": { contentType: "text/html", body: "<h1>Sign in to the network</h1>" },
})) {
  test(`${obstacle} counts as an outage`, async ({ player, visitAs }) => {
    const [ada, bob] = [await player("Ada"), await player("Bob")];
    const gameId = await ada.play(bob);
    const tab = await visitAs(ada, `game/${gameId}`);
    await tab.play(11);
    await tab.intercept("**/crownhead.v1.*/*", answer);
    // This has the page open its streams again.
    await tab.page.evaluate(() => dispatchEvent(new Event("online")));
    await tab.play(15);
    await expect(tab.notices).toContainText("Offline");

    await tab.page.unroute("**/crownhead.v1.*/*");
    await expect(tab.moves).toHaveCount(1);
    await bob.move(gameId, "23-19");
    await expect(tab.moves).toHaveCount(2);
    await expect(tab.notices).toBeEmpty();
  });
}

test("one refused token costs neither the guest nor the move", async ({ tab }) => {
  await tab.start({ against: "One screen" });
  await tab.intercept("**/PlayMove", refusal(16, "TOKEN_INVALID"), 1);
  await tab.play(11, 15, 23, 19);
  await expect(tab.moves).toHaveText(["11-15", "23-19"]);
  await expect(tab.notices).toBeEmpty();
});

test("a guest whom the server refuses for a while comes back, with its move", async ({ tab }) => {
  await tab.start({ against: "One screen" });
  await tab.page.route("**/crownhead.v1.*/*", (route) =>
    route.request().headers().authorization
      ? route.fulfill(refusal(16, "TOKEN_INVALID"))
      : route.continue(),
  );
  await tab.play(11, 15);
  await expect(tab.notices).toContainText("does not know your guest");
  await expect(tab.status).toContainText("You are watching");

  await tab.page.unroute("**/crownhead.v1.*/*");
  await tab.page.reload();
  await tab.play(23, 19);
  await expect(tab.moves).toHaveText(["11-15", "23-19"]);
});

test("a move whose answer is lost is played once", async ({ pair, server }) => {
  const [black, white] = await pair();
  await black.page.route(
    "**/PlayMove",
    async (route) => {
      await route.fetch({ url: route.request().url().replace("board.test", "127.0.0.1") });
      await route.abort();
    },
    { times: 1 },
  );
  const repeated = black.page.waitForResponse(`${server.url}**/PlayMove`);
  await black.play(11, 15);
  await repeated;
  await white.play(23, 19);
  await expect(black.moves).toHaveText(["11-15", "23-19"]);
  await expect(black.notices).toBeEmpty();
});

test("hidden tabs give up their streams, yet keep up with the game", async ({ tab, visit }) => {
  await tab.start({ against: "One screen" });
  const link = tab.page.url();
  // A seventh tab could not even load if the six before it still held their connections.
  let front = tab;
  for (let tabs = 1; tabs < 7; tabs++) {
    await front.setHidden(true);
    front = await visit(tab);
    const streaming = front.page.waitForResponse("**/WatchGame");
    await front.page.goto(link);
    await streaming;
  }

  await front.play(11, 15);
  await expect(tab.page).toHaveTitle(/^White to move/);
});

test("a stream that falls silent counts as lost", async ({ tab, server }) => {
  await tab.page.clock.install();
  const streaming = tab.page.waitForResponse("**/WatchGame");
  await tab.start({ against: "One screen" });
  await streaming;

  server.setFrozen(true);
  await tab.page.clock.fastForward(21_000);
  await expect(tab.notices).toContainText("Offline");
  server.setFrozen(false);
  await expect(tab.notices).toBeEmpty();
});

test("a token over a day old is refreshed, and keeps its seat", async ({ tab }) => {
  const token = (): Promise<string | undefined> =>
    tab.page.evaluate(
      () => /"token":"(.+?)"/.exec(localStorage.getItem("crownhead.guest") ?? "")?.[1],
    );
  await tab.start({ against: "One screen" });
  const first = await token();

  await tab.page.clock.setFixedTime(Date.now() + 2 * 86_400_000);
  await tab.page.reload();
  await expect.poll(token).not.toBe(first);
  await tab.play(11, 15);
  await expect(tab.moves).toHaveText(["11-15"]);
});

test("after the server forgets everything, the player becomes a new guest and keeps the old", async ({
  tab,
  server,
}) => {
  await tab.start({ name: "Returner", against: "Friend", side: "Black" });
  await server.stop();
  await server.start();
  await expect(tab.page.getByRole("heading", { name: "No such game" })).toBeVisible();

  await tab.page.getByRole("link", { name: "Start a new game" }).click();
  await tab.start({ against: "Friend" });
  await expect(tab.seat("Black")).toContainText("Returner");
  await tab.press("Preferences");
  await expect(tab.page.getByRole("list", { name: "Other guests" })).toContainText("Returner");
});

test.describe("with a database", () => {
  test.use({ store: "sqlite" });

  for (const signal of ["SIGKILL", "SIGTERM"] as const) {
    test(`a game goes on through a restart by ${signal}`, async ({ pair, server }) => {
      const [black, white] = await pair(BLITZ);
      await black.play(11, 15);
      await white.play(23, 19);
      await expect(black.moves).toHaveCount(2);

      await server.stop(signal);
      await expect(white.notices).toContainText("Offline");
      await black.play(8, 11);
      await server.start();

      await white.play(22, 17);
      await expect(black.moves).toHaveText(["11-15", "23-19", "8-11", "22-17"]);
      await expect(black.notices).toBeEmpty();
      await expect(white.notices).toBeEmpty();
    });
  }
});
