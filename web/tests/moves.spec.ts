import { createClient } from "@connectrpc/connect";
import { RulesService } from "../gen/crownhead/v1/rules_service_pb";
import { expect, test } from "./harness";
import { transportTo } from "./harness/player";

test("a multiple jump is explained, and played landing by landing", async ({ tab }) => {
  await tab.start({ against: "One screen", fen: "B:W14,22,23,32:B4,9" });
  await expect(tab.status).toContainText("You must jump");
  await expect(tab.marked("can move")).toHaveText(["9"]);

  await tab.play(9, 18);
  await expect(tab.status).toContainText("Keep jumping");
  await expect(tab.marked("move here")).toHaveCount(2);
  await tab.press("Start over");
  await expect(tab.square(14)).toHaveAccessibleName(/white man/);

  await tab.play(9, 18, 25);
  await expect(tab.moves).toHaveText(["9x18x25"]);
  await expect(tab.square(25)).toHaveAccessibleName(/black man/);
  await expect(tab.square(22)).toHaveAccessibleName(/empty/);
  await expect(tab.page.locator(".last-move")).toHaveCount(3);
  await expect(tab.page.locator(".disc:not([data-state=resting])")).toHaveCount(0);
  await expect(tab.page.locator(".disc")).toHaveCount(4);
});

test("a multiple jump can be played by its last square", async ({ tab }) => {
  await tab.start({ against: "One screen", fen: "B:W14,22,23,32:B4,9" });
  await tab.play(9);
  await tab.square(27).click();
  await expect(tab.moves).toHaveText(["9x18x27"]);
});

test("a crowning asks which single is the donor", async ({ tab }) => {
  await tab.start({ game: "Impasse", against: "One screen", fen: "W:Wc7,a1,e1:Bh8,h6" });
  await tab.play("c7", "d8");
  await expect(tab.status).toContainText("Choose a donor");
  await expect(tab.marked("can be the donor")).toHaveCount(2);

  await tab.play("e1");
  await expect(tab.moves).toHaveText(["c7-d8+e1"]);
  await expect(tab.square("d8")).toHaveAccessibleName("d8, white double");
  await expect(tab.square("e1")).toHaveAccessibleName("e1, empty");
});

test("a double that bears off becomes the awaited donor, without asking", async ({ tab }) => {
  await tab.start({ game: "Impasse", against: "One screen", fen: "W:Wd8,Kb4:Bh8,h6" });
  await tab.play("b4", "e1");
  await expect(tab.moves).toHaveText(["b4-e1+e1"]);
  await expect(tab.square("d8")).toHaveAccessibleName("d8, white double");
});

test("a double transposes onto a single", async ({ tab }) => {
  await tab.start({ game: "Impasse", against: "One screen", fen: "W:WKd4,c3:Bh8,h6" });
  await tab.play("d4");
  await expect(tab.status).toContainText("transpose");
  await tab.play("c3");
  await expect(tab.moves).toHaveText(["d4-c3"]);
  await expect(tab.square("c3")).toHaveAccessibleName("c3, white double");
  await expect(tab.square("d4")).toHaveAccessibleName("d4, white single");
});

test("an impasse is explained, and removing the last checker wins", async ({ tab }) => {
  await tab.start({ game: "Impasse", against: "One screen", fen: "W:Wb8:Bh6" });
  await expect(tab.status).toContainText("You have no move");
  await expect(tab.marked("can be removed")).toHaveCount(1);

  await tab.play("b8");
  await expect(tab.moves).toHaveText(["xb8"]);
  await expect(tab.status).toContainText("White won");
});

test("a move is acted out stage by stage", async ({ tab }) => {
  await tab.page.clock.install();
  await tab.start({ against: "One screen", fen: "B:W18,26,28:B15" });
  await tab.page.clock.pauseAt(Date.now() + 15_000);
  await tab.play(15);
  await tab.square(31).click();
  await expect(tab.moves).toHaveText(["15x22x31"]);

  const captured = tab.page.locator(".disc[data-state=gone]");
  const crown = tab.page.locator(".disc.top");
  await tab.page.clock.runFor(100);
  await expect(captured).toHaveCount(1);
  await tab.page.clock.runFor(260);
  await expect(captured).toHaveCount(2);
  await expect(crown).toHaveCount(0);
  await tab.page.clock.runFor(260);
  await expect(crown).toHaveCount(1);
});

test("a piece can be dragged", async ({ tab }) => {
  await tab.start({ against: "One screen" });
  await tab.square(11).dragTo(tab.square(15), { steps: 4 });
  await expect(tab.moves).toHaveText(["11-15"]);
});

test("a move can be made with the keyboard alone", async ({ tab }) => {
  await tab.start({ against: "One screen" });
  const keys = "Tab ArrowUp ArrowUp Enter ArrowUp ArrowRight Space";
  for (const key of keys.split(" ")) await tab.page.keyboard.press(key);
  await expect(tab.moves).toHaveText(["12-16"]);
});

test("a typed move is played, or refused in the server's words", async ({ tab }) => {
  await tab.start({ against: "One screen", fen: "B:W18,32:B4,15" });
  const entry = tab.page.getByLabel("Type a move");
  await entry.fill("4-8");
  await entry.press("Enter");
  await expect(entry).toHaveAccessibleDescription(/15x22/);
  await expect(entry).toHaveValue("4-8");

  await entry.fill("15x22");
  await entry.press("Enter");
  await expect(tab.moves).toHaveText(["15x22"]);
  await expect(entry).toBeEmpty();
});

test("after a transpose, the single to be crowned is marked, and a donor is dragged onto it", async ({
  tab,
}) => {
  await tab.start({ game: "Impasse", against: "One screen", fen: "W:WKf8,g7,a1,c1:Bd8" });
  await tab.play("f8", "g7");
  await expect(tab.square("f8")).toHaveAccessibleName("f8, white single, to be crowned");
  await expect(tab.square("g7")).toHaveAccessibleName("g7, white double");

  await tab.square("a1").dragTo(tab.square("c3"), { steps: 4 });
  await expect(tab.marked("can be the donor")).toHaveCount(2);
  await tab.square("c1").dragTo(tab.square("f8"), { steps: 4 });
  await expect(tab.moves).toHaveText(["f8-g7+c1"]);
});

test("bearing off is explained, even when a bot has replied", async ({ tab }) => {
  await tab.start({ game: "Impasse", against: "Bot", side: "White", fen: "W:WKf4,a3:Bh8,f8" });
  await tab.play("f4", "c1");
  await expect(tab.moves).toHaveCount(2);
  await expect(tab.status).toContainText("White bore off");
});

test("a flying king takes from afar, and captures that share their ends are told apart", async ({
  tab,
}) => {
  await tab.start({
    game: "International draughts",
    against: "One screen",
    fen: "W:WK47:B14,19,29,31,42",
  });
  await tab.play(47, 36);
  await expect(tab.status).toContainText("Which way?");
  await expect(tab.page.locator(".arrows polyline")).toHaveCount(2);

  await tab.play(24);
  await expect(tab.moves).toHaveText(["47x38x24x13x36"]);
  await expect(tab.square(19)).toHaveAccessibleName(/empty/);
  await expect(tab.square(14)).toHaveAccessibleName(/black man/);
});

test("a Russian man is crowned on its way, and jumps on as a king", async ({ tab }) => {
  await tab.start({ game: "Russian draughts", against: "One screen", fen: "W:Wb6:Bc7,f6,h8" });
  await tab.play("b6", "d8");
  await expect(tab.square("d8")).toHaveAccessibleName(/white king/);
  await tab.play("h4");
  await expect(tab.moves).toHaveText(["b6:d8:h4"]);
});

test("a capture that may be refused is not called compulsory", async ({ tab }) => {
  await tab.start({ game: "Casual checkers", against: "One screen", fen: "B:W18,32:B15" });
  await expect(tab.status).toContainText("Pick a piece to move");
  await tab.play(15, 19);
  await expect(tab.moves).toHaveText(["15-19"]);
});

test("each of the server's variants is offered, and played by its own squares' names", async ({
  tab,
  server,
}) => {
  const rules = createClient(RulesService, transportTo(server));
  const { variants } = await rules.listVariants({});
  await expect(tab.page.getByRole("option")).toHaveCount(variants.length);
  for (const { variant, name, start } of variants) {
    const notation = (await rules.listLegalMoves({ variant })).legalMoves[0]?.notation ?? "";
    await tab.open();
    await tab.start({ game: name.replace("0x1", "0×1"), against: "One screen" });
    await expect(tab.page.getByRole("gridcell")).toHaveCount((start?.boardSize ?? 0) ** 2);
    await tab.play(...notation.split(/[-+]/).map((square) => Number(square) || square));
    await expect(tab.moves).toHaveText([notation]);
  }
});
