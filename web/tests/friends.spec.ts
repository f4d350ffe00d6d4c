import { OfferKind } from "../gen/crownhead/v1/game_pb";
import { expect, test } from "./harness";

test("two friends play a game to its end, and a rematch swaps their sides", async ({ visit }) => {
  const [black, white] = await Promise.all([visit(), visit()]);
  await black.invite(white, { fen: "B:W22:B9,10" });
  await expect(black.button("Hint")).toBeHidden();
  await black.play(10, 15);
  await white.play(22, 18);
  await black.play(15, 22);
  await expect(black.status).toContainText("You won");
  await expect(white.status).toContainText("You lost");
  await expect(white.status).toContainText("White has no piece left");

  await white.press("Rematch");
  await black.press("Accept");
  await expect(white.status).toContainText("Your move");
  await expect(white.seat("Black")).toContainText("(you)");
  await expect(black.seat("White")).toContainText("(you)");
});

test("a rematch can be asked for again, once declined or once played", async ({
  player,
  visitAs,
}) => {
  const [ada, bob] = [await player("Ada"), await player("Bob")];
  const first = `game/${await ada.beat(bob, {})}`;
  const [asker, asked] = await Promise.all([visitAs(ada, first), visitAs(bob, first)]);
  await asker.press("Rematch");
  await asked.press("Decline");
  await expect(asker.notices).toContainText("declined");

  await asker.press("Rematch");
  await asked.press("Accept");
  await expect(asker.seat("White")).toContainText("(you)");
  await asker.resign();
  await expect(asked.status).toContainText("White resigned");

  await Promise.all([asker.open(first), asked.open(first)]);
  await expect(asker.status).toContainText("You won");
  await asker.press("Rematch");
  await asked.press("Accept");
  await expect(asker.status).toContainText("Your move");
  await expect(asked.status).toContainText("Black to move");
});

test("the page of a declined rematch offers another, which opens even in a hidden tab", async ({
  player,
  visitAs,
}) => {
  const [ada, bob] = [await player("Ada"), await player("Bob")];
  const opponent = { case: "rematchOfGameId", value: await ada.beat(bob, {}) } as const;
  const gameId = (await ada.games.createGame({ opponent })).game?.id ?? "";
  await bob.games.abortGame({ gameId });

  const tab = await visitAs(ada, `game/${gameId}`);
  await tab.press("Rematch");
  await expect(tab.status).toContainText("You have asked for a rematch");
  await tab.setHidden(true);
  await bob.games.createGame({ opponent });
  await expect(tab.status).toContainText("Black to move");
});

test("an offer is declined, withdrawn, passed over or accepted, and never without a word", async ({
  pair,
}) => {
  const [black, white] = await pair();
  await black.play(11, 15);
  await white.play(23, 19);
  await expect(black.moves).toHaveCount(2);

  await black.press("Offer a draw");
  await white.press("Decline");
  await expect(black.status).toContainText("The offer was declined");
  await expect(black.button("Offer a draw")).toBeDisabled();

  await white.press("Offer a draw");
  await expect(black.status).toContainText("Your opponent proposes a draw");
  await white.press("Withdraw");
  await expect(black.status).toContainText("The offer was withdrawn");

  await white.press("Ask to take back a move");
  await expect(black.status).toContainText("proposes a takeback");
  await black.play(8, 11);
  await expect(white.status).toContainText("The offer no longer stands");

  await white.press("Offer to abandon the game");
  await black.press("Accept");
  await expect(white.status).toContainText("No result");
});

test("the opponent's offer hides neither one's own nor its fate", async ({ player, visitAs }) => {
  const [ada, bob] = [await player("Ada"), await player("Bob")];
  const gameId = await ada.play(bob, {}, "11-15", "23-19");
  await bob.games.makeOffer({ gameId, kind: OfferKind.DRAW });
  const tab = await visitAs(ada, `game/${gameId}`);
  await tab.press("Offer to abandon the game");
  await tab.press("Withdraw: Offer to abandon the game");
  await expect(tab.notices).toContainText("withdrawn");
  await tab.press("Ask to take back a move");
  await expect(tab.button("Withdraw: Ask to take back a move")).toBeVisible();
  await bob.games.answerOffer({ gameId, kind: OfferKind.TAKEBACK, accept: false });
  await expect(tab.notices).toContainText("declined");

  await tab.press("Previous move");
  await tab.press("Back to the game");
  await expect(tab.status).toContainText("proposes a draw");
});

test("a rematch of another game comes as an invitation, and its withdrawal is told", async ({
  player,
  visitAs,
}) => {
  const [ada, bob] = [await player("Ada"), await player("Bob")];
  const opponent = { case: "rematchOfGameId", value: await ada.beat(bob) } as const;
  const tab = await visitAs(ada, `game/${await ada.beat(bob, {})}`);
  await tab.press("Rematch");
  await tab.press("Withdraw");
  const { game } = await bob.games.createGame({ opponent });
  await expect(tab.notices).toContainText("Bob invites you");
  await expect(tab.button("Accept")).toBeHidden();
  await bob.games.abortGame({ gameId: game?.id });
  await expect(tab.notices).toContainText("called off");
});

test("a double click does not answer the offer that comes next", async ({ player, visitAs }) => {
  const [ada, bob] = [await player("Ada"), await player("Bob")];
  const gameId = await ada.play(bob, {}, "11-15", "23-19");
  for (const kind of [OfferKind.DRAW, OfferKind.ABANDON])
    await bob.games.makeOffer({ gameId, kind });
  const tab = await visitAs(ada, `game/${gameId}`);
  await expect(tab.status).toContainText("proposes a draw");

  // The second click of the pair comes once the first has had its effect.
  await tab.press("Decline");
  await expect(tab.status).toContainText("proposes to stop");
  await expect(tab.button("Decline")).toBeEnabled();
  await tab.button("Decline").dispatchEvent("click", { detail: 2 });
  await tab.press("Accept");
  await expect(tab.status).toContainText("The players agreed to stop");
});

test("a takeback while an earlier position is shown leaves the board alive", async ({
  player,
  visitAs,
}) => {
  const [ada, bob] = [await player("Ada"), await player("Bob")];
  const gameId = await ada.play(bob, {}, "11-15", "23-19", "8-11");
  const tab = await visitAs(ada, `game/${gameId}`);
  await tab.press("Previous move");
  await tab.press("Ask to take back a move");
  await expect(tab.button("Withdraw: Ask to take back a move")).toBeVisible();
  await bob.games.answerOffer({ gameId, kind: OfferKind.TAKEBACK, accept: true });
  await expect(tab.status).toContainText("The move was taken back");

  await tab.play(9, 13);
  await expect(tab.moves).toHaveCount(3);
  await bob.move(gameId, "22-18");
  await tab.play(15, 22);
  await expect(tab.moves).toHaveText(["11-15", "23-19", "9-13", "22-18", "15x22"]);
});

test("friends switch to turn-based play, and back", async ({ visit }) => {
  const [black, white] = await Promise.all([visit(), visit()]);
  await black.invite(white, { clock: "3+2" });
  await black.press("Change the clock");
  await black.press("Propose");
  await expect(white.status).toContainText("a new clock: 1 day/move");
  await white.press("Accept");
  await expect(black.status).toContainText("The clock was changed");
  await expect(black.seat("White").getByRole("timer")).toHaveText("1d 0h");

  await white.press("Change the clock");
  await white.press("Propose");
  await black.press("Accept");
  await expect(white.seat("White").getByRole("timer")).toHaveText("3:00");
});

test("a phrase is heard by the opponent, also after the game", async ({ pair }) => {
  const [black, white] = await pair();
  await black.press("Say");
  await black.press("Good luck!");
  await expect(white.seat("Black")).toContainText("Good luck!");

  await white.resign();
  await expect(white.status).toContainText("You lost");
  await white.press("Say");
  await white.press("Good game!");
  await expect(black.seat("White")).toContainText("Good game!");
});
