import { createClient } from "@connectrpc/connect";
import { AdminService } from "../gen/crownhead/v1/admin_service_pb";
import { ReportKind } from "../gen/crownhead/v1/player_service_pb";
import { expect, test } from "./harness";
import { transportTo } from "./harness/player";

const ADMIN_TOKEN = "a".repeat(32);
test.use({ flags: ["--admin-token", ADMIN_TOKEN] });

test("a guest is renamed, exported and deleted", async ({ player, visitAs }) => {
  const [ada, bob] = [await player("Ada"), await player("Bob")];
  const gameId = await ada.beat(bob);
  const tab = await visitAs(ada);
  await tab.follow("Ada");
  await tab.press("Rename");
  await tab.page.getByLabel("Your name").fill(" Ada Ñ ");
  await tab.press("Save");
  await expect(tab.page.getByRole("heading", { level: 1 })).toHaveText("Ada Ñ");
  expect(JSON.parse(await tab.download("Export my data"))).toMatchObject({
    profile: { player: { display_name: "Ada Ñ" } },
    games: [{}],
  });

  await tab.confirm("Delete");
  await expect(tab.page.getByLabel("Your name")).toBeEmpty();
  await tab.open(`game/${gameId}`);
  await expect(tab.seat("Black")).toContainText("Deleted player");
  await tab.page.getByRole("contentinfo").getByRole("button").click();
  await expect(tab.button("Switch to this guest")).toBeHidden();
});

test("a browser changes to a new guest, and back to the old one's games", async ({
  player,
  visitAs,
}) => {
  const ada = await player("Ada");
  const gameId = await ada.play(await player("Bob"));
  const tab = await visitAs(ada, `player/${ada.id}`);
  await tab.confirm("Change guest");
  await tab.start({ against: "Friend", name: "Cy" });
  await tab.press("Preferences");
  await tab.press("Switch to this guest");
  await tab.press("Close");
  await tab.open(`game/${gameId}`);
  await expect(tab.status).toContainText("Your move");
});

test("an opponent is blocked, reported and unblocked", async ({ player, visitAs, server }) => {
  const [ada, bob] = [await player("Ada"), await player("Bob")];
  const tab = await visitAs(ada, `game/${await ada.beat(bob)}`);
  await tab.follow("Bob");
  await tab.confirm("Block");
  await expect(tab.button("Unblock")).toBeVisible();
  await expect(ada.play(bob)).rejects.toThrow("permission_denied");

  await tab.press("Report");
  await tab.page.getByLabel("For what?").selectOption("Stalling");
  await tab.page.getByLabel("What happened?").fill("<b>slow</b>");
  await tab.page.getByRole("dialog").getByRole("button", { name: "Report" }).click();
  await expect(tab.notices).toContainText("has your report");
  const { reports } = await createClient(
    AdminService,
    transportTo(server, ADMIN_TOKEN),
  ).listReports({});
  expect(reports).toMatchObject([{ kind: ReportKind.STALLING, note: "<b>slow</b>" }]);

  await tab.open(`player/${ada.id}`);
  await expect(tab.region("Blocked players")).toContainText("Bob");
  await tab.press("Unblock");
  await expect(tab.region("Blocked players")).toBeHidden();
  await ada.play(bob);
});
