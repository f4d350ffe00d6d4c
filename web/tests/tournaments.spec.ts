import { Variant } from "../gen/crownhead/v1/board_pb";
import { TournamentFormat } from "../gen/crownhead/v1/tournament_service_pb";
import { expect, RATED, test } from "./harness";

test("a tournament is created, joined and played, and its table keeps up", async ({ visit }) => {
  const name = "<i>Spring</i> cup";
  const [ada, bob, onlooker] = await Promise.all([visit(), visit(), visit()]);
  await ada.follow("Tournaments");
  await ada.follow("New tournament");
  await ada.page.getByLabel("Name of the tournament").fill(name);
  await ada.page.getByLabel("Your name").fill("Ada");
  await ada.press("Create");
  await ada.press("Join the tournament");
  await expect(ada.button("Start now")).toBeDisabled();

  await bob.follow("Tournaments");
  await bob.page
    .getByLabel("Have a code?")
    .fill(await ada.page.getByText(/^\w{4}-\w{4}$/).innerText());
  await bob.press("Open");
  await bob.page.getByLabel("Your name").fill("Bob");
  await bob.press("Join the tournament");
  await expect(bob.page.getByText("You have entered")).toBeVisible();
  await bob.follow("Learn");
  await onlooker.follow("Tournaments");
  await onlooker.region("Open for entries").getByText(name).click();

  await ada.press("Start now");
  for (const tab of [ada, bob]) await expect(tab.page.getByRole("grid")).toBeVisible();
  await expect(onlooker.status).toHaveText("Round 1");
  await ada.resign();
  await expect(onlooker.page.getByRole("row")).toHaveText([/Rank/, /^1Bob11–0–0/, /^2Ada00–0–1/]);

  await bob.follow("Tournament");
  await expect(bob.status).toContainText("Finished");
  expect(await bob.download("Standings")).toContain("Bob");
});

test("a hidden tab is paired in an arena, and a live game is not left for it", async ({
  player,
  visitAs,
}) => {
  const [ada, bob, cy] = [await player("Ada"), await player("Bob"), await player("Cy")];
  const game = { variant: Variant.CHECKERS, timeControl: RATED.timeControl };
  const settings = { format: TournamentFormat.ARENA, duration: { seconds: 600n }, game };
  const tournamentId = (await cy.tournaments.createTournament({ settings })).tournament?.id ?? "";
  for (const entrant of [ada, bob]) await entrant.tournaments.joinTournament({ tournamentId });

  const hidden = await visitAs(ada, `tournament/${tournamentId}`);
  await expect(hidden.page.getByText("You have entered")).toBeVisible();
  await hidden.setHidden(true);
  const busy = await visitAs(bob, `game/${await bob.play(cy, RATED)}`);
  await expect(busy.status).toContainText("Your move");

  await cy.tournaments.startTournament({ tournamentId });
  await expect(hidden.page.getByRole("grid")).toBeVisible();
  await expect(busy.notices).toContainText("Your game against Ada has begun");
  await expect(busy.seat("White")).toContainText("Cy");
});

test("a table can be looked at while a turn-based game of it waits", async ({
  player,
  visitAs,
}) => {
  const [ada, bob] = [await player("Ada"), await player("Bob")];
  const game = { variant: Variant.CHECKERS, timeControl: { perMove: { seconds: 86_400n } } };
  const settings = { format: TournamentFormat.ROUND_ROBIN, game };
  const tournamentId = (await bob.tournaments.createTournament({ settings })).tournament?.id ?? "";
  for (const entrant of [ada, bob]) await entrant.tournaments.joinTournament({ tournamentId });
  await bob.tournaments.startTournament({ tournamentId });
  await expect
    .poll(async () => (await bob.games.listGames({ tournamentId })).games)
    .toHaveLength(1);

  const tab = await visitAs(ada, `tournament/${tournamentId}`);
  await expect(tab.region("Your games")).toContainText("Bob");
  await expect(tab.notices).toBeEmpty();
});

test("an entrant leaves, and the organizer calls a Swiss off", async ({ tab }) => {
  await tab.open("organize");
  await tab.page.getByLabel("Name of the tournament").fill("Autumn");
  await tab.page.getByRole("radio", { name: "Swiss" }).check();
  await tab.page.getByLabel("Rounds", { exact: true }).press("ArrowDown");
  await tab.page.getByLabel(/^Start/).fill("2999-01-01T12:00");
  await expect(tab.page.locator("input:invalid")).toHaveCount(1);
  const nextWeek = new Date(Date.now() + 7 * 86_400_000).toISOString().slice(0, 10);
  await tab.page.getByLabel(/^Start/).fill(`${nextWeek}T19:30`);
  await tab.press("Create");
  await expect(tab.page.getByRole("main")).toContainText("Swiss · 4 rounds");
  await expect(tab.status).toHaveText(/^Starts .* 7:30\sPM$/);

  await tab.press("Join the tournament");
  await tab.confirm("Leave");
  await expect(tab.button("Join the tournament")).toBeVisible();
  await tab.confirm("Call it off");
  await expect(tab.status).toHaveText("Cancelled");
});
