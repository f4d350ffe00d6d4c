import { AxeBuilder } from "@axe-core/playwright";
import { OfferKind } from "../gen/crownhead/v1/game_pb";
import { Variant } from "../gen/crownhead/v1/board_pb";
import { TournamentFormat } from "../gen/crownhead/v1/tournament_service_pb";
import { expect, RATED, type Tab, test } from "./harness";

/** Waits for a text that shows the page to be complete, and then has axe check it. */
async function check({ page }: Tab, text: string | RegExp): Promise<void> {
  await expect(page.locator("body")).toContainText(text);
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
  expect.soft(found, page.url()).toEqual([]);
}

test("axe finds nothing on the pages of a game", async ({ player, visitAs }) => {
  const [ada, bob] = [await player("Ada"), await player("Bob")];
  const gameId = await ada.play(bob, RATED, "11-15", "22-18", "15x22", "26x17");
  await bob.games.makeOffer({ gameId, kind: OfferKind.DRAW });
  const [hosted, open] = [await ada.host(), await bob.host({ startFen: "B:W21:B9" })];

  const tab = await visitAs(ada);
  await check(tab, "Custom position");
  await check(await tab.open(`game/${hosted}`), "Waiting for an opponent");
  await check(await tab.open(`game/${open}`), "wants to play");
  await tab.open(`game/${gameId}`);
  await tab.play(12);
  await check(tab, "proposes a draw");
  await tab.press("Say");
  await check(tab, "Good luck!");
  await tab.press("Close");
  await bob.games.resignGame({ gameId });
  await check(tab, "Your rating");
  await check(await tab.open(`review/${gameId}`), "Marked moves");
  await check(await tab.open("game/none"), "No such game");
});

test("axe finds nothing on the pages for learning", async ({ tab }) => {
  await check(await tab.open("rules"), "The rules of each game");
  await check(await tab.open("rules/impasse"), "Furthest row");
  await check(await tab.open("learn/impasse/3"), "Nearest row");
  await check(await tab.open("learn/impasse/12"), "Play level 1");
  await check(await tab.open("file"), "if the file does not say");
  const buffer = Buffer.from("1. 11-15 22-18 2. 9-13 *\n\n1. 9-13 *");
  await tab.page
    .getByLabel("File", { exact: true })
    .setInputFiles({ name: "a.pdn", mimeType: "text/plain", buffer });
  await tab.press("Open");
  await check(tab, "22-18");
});

test("axe finds nothing on the pages of players and tournaments", async ({ player, visitAs }) => {
  const [ada, bob] = [await player("Ada"), await player("Bob")];
  for (let games = 0; games < 8; games++) await Promise.all([ada.beat(bob), bob.beat(ada)]);
  const game = { variant: Variant.POOL, timeControl: RATED.timeControl };
  const settings = { name: "Spring", format: TournamentFormat.ROUND_ROBIN, game };
  const tournamentId = (await ada.tournaments.createTournament({ settings })).tournament?.id;
  await bob.tournaments.joinTournament({ tournamentId });

  const tab = await visitAs(ada, "leaders");
  await check(tab, "Bob");
  await check(await tab.open(`player/${ada.id}`), "You won");
  await tab.open(`player/${bob.id}`);
  await tab.press("Report");
  await check(tab, "For what?");
  await check(await tab.open("tournaments"), "Spring");
  await check(await tab.open(`tournament/${tournamentId ?? ""}`), "Bob");
  await check(await tab.open("organize"), "Everybody meets");
});
