import { Variant } from "../gen/crownhead/v1/board_pb";
import { expect, test } from "./harness";

test("a listed game is joined from the lobby, and watched from it", async ({ visit }) => {
  const host = await visit();
  await host.start({ name: "Host", against: "Friend", side: "Black", listed: true });

  const guest = await visit();
  await guest.page.getByRole("region", { name: "Open games" }).getByText("Host").click();
  await guest.press("Join the game");
  await host.play(11, 15);

  const spectator = await visit();
  await spectator.page.getByRole("region", { name: "Being played" }).getByText("Host").click();
  await expect(spectator.status).toContainText("You are watching");
  await guest.play(23, 19);
  await expect(spectator.moves).toHaveText(["11-15", "23-19"]);
  await expect(spectator.marked("can move")).toHaveCount(0);
  await expect(spectator.button("Resign")).toBeHidden();
});

test("my games show whose move it is, and then how they ended", async ({ pair, visit }) => {
  const [black, white] = await pair();
  const home = await visit(white);
  const unfinished = home.page.getByRole("region", { name: "Your games" });
  await expect(unfinished).toContainText("Their move");
  await black.play(11, 15);
  await expect(unfinished).toContainText("Your move");

  await black.resign();
  await expect(unfinished).toBeHidden();
  await expect(home.page.getByRole("region", { name: "Your finished" })).toContainText("You won");
});

test("a friend's link is copied over plain HTTP, and the game called off", async ({ tab }) => {
  await tab.start({ against: "Friend" });
  expect(await tab.page.evaluate(() => isSecureContext)).toBe(false);
  const link = tab.page.url();
  await tab.press("Copy");
  await tab.press("Cancel the game");
  await expect(tab.status).toContainText("The game was called off");

  await tab.page.getByRole("link", { name: "New game" }).click();
  await tab.page.getByText("Start from a position").click();
  await tab.page.getByLabel("Position as FEN").press("ControlOrMeta+V");
  await expect(tab.page.getByLabel("Position as FEN")).toHaveValue(link);
});

test("a position that cannot stand is refused at its field", async ({ tab }) => {
  await tab.submit({ against: "One screen", fen: "B:W33:B1" });
  const field = tab.page.getByLabel("Position as FEN");
  await expect(field).toHaveAccessibleDescription(/33/);
  await expect(field).toBeFocused();
  await expect(tab.notices).toBeEmpty();
});

test("a friend joins by a code, however it is typed, and is told of a custom start", async ({
  tab,
  visit,
}) => {
  await tab.start({ against: "Friend", side: "Black", fen: "B:W21,22:B9,10" });
  const code = await tab.page.getByText(/^\w{4}-\w{4}$/).innerText();

  const friend = await visit();
  const field = friend.page.getByLabel("Have a code?");
  await field.fill("ABCD-1234");
  await friend.press("Open");
  await expect(field).toHaveAccessibleDescription(/code is wrong/);
  await field.fill(` ${code.toLowerCase().replace("-", " ")} `);
  await friend.press("Open");
  await expect(friend.page.getByText("starts from a custom position")).toBeVisible();
  await friend.press("Join the game");
  await expect(tab.status).toContainText("Your move");
});

test("a card has its game's clock and date, and only a custom start is called one", async ({
  player,
  visit,
}) => {
  const [ada, bob] = [await player("Ada"), await player("Bob")];
  await ada.host({ startFen: "B:W21:B9" });
  await ada.play(bob, { timeControl: { initial: { seconds: 600n } } }, "11-15", "23-19");

  const tab = await visit();
  await expect(tab.region("Open games")).toContainText("Custom position");
  const playing = tab.region("Being played");
  await expect(playing).toContainText(/10\smin.*[A-Z][a-z]{2} \d+.* \d+:\d\d.*9:\d\d left/);
  await expect(playing).not.toContainText("Custom position");
});

test("a list says that it is empty, even behind pages of one's own games", async ({
  player,
  visitAs,
}) => {
  const [ada, bob] = [await player("Ada"), await player("Bob")];
  for (let games = 0; games < 13; games++) await ada.play(bob);
  const tab = await visitAs(ada);
  await expect(tab.region("Being played")).toContainText("There is nothing to watch");
  await expect(tab.button("Show more")).toBeHidden();
});

test("Back returns to the same place in a list", async ({ player, visit }) => {
  const ada = await player("Ada");
  for (let games = 0; games < 30; games++) await ada.host();
  const tab = await visit();
  await tab.press("Show more");
  const card = tab.region("Open games").getByRole("link").nth(22);
  await card.scrollIntoViewIfNeeded();
  const place = await card.boundingBox();
  await card.click();
  await expect(tab.button("Join the game")).toBeInViewport();

  await tab.page.goBack();
  await expect(card).toBeFocused();
  expect(await card.boundingBox()).toEqual(place);
});

test("on another page, a player hears that a game has begun or was never taken up", async ({
  player,
  visitAs,
}) => {
  const [ada, bob] = [await player("Ada"), await player("Bob")];
  const gameId = await ada.host();
  const opponent = { case: "opponentId", value: bob.id } as const;
  const invitation = await ada.games.createGame({
    settings: { variant: Variant.RUSSIAN },
    opponent,
  });
  const tab = await visitAs(ada);
  await expect(tab.region("Your games").getByRole("link")).toHaveCount(2);

  await bob.games.abortGame({ gameId: invitation.game?.id });
  await expect(tab.notices).toContainText("The invitation was declined");
  await bob.games.joinGame({ gameId });
  await expect(tab.notices).toContainText("Your game against Bob has begun");
  await tab.follow("Open");
  await expect(tab.status).toContainText("Your move");
  await expect(tab.notices).toBeEmpty();

  const request = { settings: { variant: Variant.POOL } };
  await (await player("Cy")).games.quickMatch(request);
  await ada.games.quickMatch(request);
  await expect(tab.notices).toContainText("Your game against Cy has begun");
});

test.describe("with guests turned off", () => {
  test.use({ flags: ["--no-guests", "--jwt-secret", "s".repeat(32)] });

  test("the page says so", async ({ tab }) => {
    await tab.submit({ against: "One screen" });
    await expect(tab.notices).toContainText("guests turned off");
  });
});

test.describe("with spectators turned off", () => {
  test.use({ flags: ["--no-spectators"] });

  test("a friend still joins by link, and nobody else looks on", async ({ visit, tab }) => {
    const [black, white] = await Promise.all([visit(), visit()]);
    await black.invite(white);
    await black.play(11, 15);
    await expect(white.moves).toHaveText(["11-15"]);

    await tab.page.goto(black.page.url());
    await expect(tab.page.getByRole("heading")).toHaveText("This game is private");
  });
});
