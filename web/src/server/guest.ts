// Who this browser plays as. A token is the only key to a guest's games, so none is thrown away
// until its guest has been deleted.

import { computed, signal } from "@preact/signals";
import { listOf, remembered, shapedLike } from "../remembered";

export interface Guest {
  id: string;
  displayName: string;
  token: string;
  /** When the token was issued, by this browser's clock. */
  issuedAt: number;
}

const isGuest = shapedLike({ id: "", displayName: "", token: "", issuedAt: 0 } satisfies Guest);

const chosen = remembered<Guest | null>("guest", null, isGuest);

/** Those whom the browser has played as before, and can go back to. */
export const formerGuests = remembered<Guest[]>("former guests", [], listOf(isGuest));

/** Tokens that the server keeps refusing. It may yet change its mind. */
export const refusedTokens = signal<string[]>([]);

export const refusedGuest = computed(() =>
  chosen.value && refusedTokens.value.includes(chosen.value.token) ? chosen.value : null,
);

/** Nobody until the first game, so that looking costs no account. */
export const guest = computed(() => (refusedGuest.value ? null : chosen.value));

export const myId = computed(() => guest.value?.id);

/** The name that the next guest is made with. */
export const chosenName = remembered("name", "");

export function switchTo(next: Guest | null): void {
  const known = [chosen.value ?? [], formerGuests.value].flat();
  formerGuests.value = known.filter(({ id }) => id !== next?.id);
  chosen.value = next;
}

export function updateGuest(id: string, changes: Partial<Guest>): void {
  if (chosen.value?.id === id) chosen.value = { ...chosen.value, ...changes };
  formerGuests.value = formerGuests.value.map((former) =>
    former.id === id ? { ...former, ...changes } : former,
  );
}

export function forgetGuest(id: string): void {
  if (chosen.value?.id === id) chosen.value = null;
  formerGuests.value = formerGuests.value.filter((former) => former.id !== id);
}
