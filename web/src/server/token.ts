import type { CallOptions } from "@connectrpc/connect";
import { ErrorReason } from "#proto/errors";
import { players } from "./clients";
import {
  forgetGuest,
  formerGuests,
  type Guest,
  guest,
  refusedGuest,
  refusedTokens,
  updateGuest,
} from "./guest";
import { isBadToken, reasonOf } from "./refusal";

const TIMEOUT_MS = 10_000;
const CHECK_EVERY_MS = 10_000;
const REFRESH_AFTER_MS = 86_400_000;

export function optionsFor(me: Guest | null, signal?: AbortSignal): CallOptions {
  const headers: HeadersInit = me ? { authorization: `Bearer ${me.token}` } : {};
  return { headers, signal, timeoutMs: TIMEOUT_MS };
}

/** Trades the guest's token for a new one, and so learns whether the server takes it. */
export async function renewToken(me: Guest): Promise<void> {
  try {
    const { token } = await players.refreshToken({}, optionsFor(me));
    updateGuest(me.id, { token, issuedAt: Date.now() });
    refusedTokens.value = refusedTokens.value.filter((refused) => refused !== me.token);
  } catch (error) {
    if (reasonOf(error) === ErrorReason.PLAYER_DELETED) forgetGuest(me.id);
    else if (isBadToken(error))
      refusedTokens.value = [...new Set([...refusedTokens.value, me.token])];
  }
}

/** Renews each token daily, so that none expires, and keeps trying the guest's if it is refused. */
export function keepTokensFresh(): void {
  const isDue = ({ issuedAt, token }: Guest): boolean =>
    Date.now() - issuedAt > REFRESH_AFTER_MS && !refusedTokens.value.includes(token);
  const check = (): void => {
    const due = [guest.value ?? [], formerGuests.value].flat().filter(isDue);
    for (const each of due.concat(refusedGuest.value ?? [])) void renewToken(each);
  };
  check();
  setInterval(check, CHECK_EVERY_MS);
}
