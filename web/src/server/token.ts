import type { CallOptions } from "@connectrpc/connect";
import { ErrorReason } from "#proto/errors";
import { players } from "./clients";
import { forgetGuest, type Guest, guest, refusedGuest, refusedToken, updateGuest } from "./guest";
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
    refusedToken.value = undefined;
  } catch (error) {
    if (reasonOf(error) === ErrorReason.PLAYER_DELETED) forgetGuest(me.id);
    else if (isBadToken(error)) refusedToken.value = me.token;
  }
}

/** Renews the token each day, so that it never expires, and keeps trying one that is refused. */
export function keepTokenFresh(): void {
  const check = (): void => {
    const me = guest.value;
    const due = me && Date.now() - me.issuedAt > REFRESH_AFTER_MS ? me : refusedGuest.value;
    if (due) void renewToken(due);
  };
  check();
  setInterval(check, CHECK_EVERY_MS);
}
