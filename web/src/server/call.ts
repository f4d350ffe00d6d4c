// Every call goes through here. Each is safe to repeat, so an outage only delays it.

import type { CallOptions } from "@connectrpc/connect";
import { online, players } from "./clients";
import { chosenName, type Guest, guest, refusedGuest, switchTo } from "./guest";
import { isBadToken, isOutage, retryDelayMs } from "./refusal";
import { pause } from "./time";
import { optionsFor, renewToken } from "./token";

const FIRST_BACKOFF_MS = 100;
// Clocks resume as soon as the server does, so a longer wait would cost the player time.
const MAX_BACKOFF_MS = 1000;
const BUSY_PATIENCE_MS = 8000;

export type Send<T> = (options: CallOptions) => Promise<T>;

/** The signal of work that lasts as long as the tab. */
export const FOREVER = new AbortController().signal;

/** Makes a call as the current guest, or as nobody if there is none. */
export function call<T>(signal: AbortSignal, send: Send<T>): Promise<T> {
  return repeat(signal, () => false, send);
}

/** Makes a call that needs a player, first becoming a guest if need be. */
export function callAsPlayer<T>(signal: AbortSignal, send: Send<T>): Promise<T> {
  return repeat(signal, () => true, send);
}

/** The same for a call that starts no game, and is not worth replacing a refused guest for. */
export function callWithToken<T>(signal: AbortSignal, send: Send<T>): Promise<T> {
  return repeat(signal, () => !refusedGuest.peek(), send);
}

let unanswered = 0;
addEventListener("beforeunload", (event) => {
  if (unanswered > 0) event.preventDefault();
});

/** Makes a call that outlasts the page that it came from. Closing the tab meanwhile asks first. */
export function insist<T>(send: Send<T>): Promise<T> {
  unanswered++;
  return call(FOREVER, send).finally(() => unanswered--);
}

/** The options for a stream, which takes as long as it takes. */
export function untimed({ headers, signal }: CallOptions): CallOptions {
  return { headers, signal };
}

/** Makes a stream that ends by itself into one call, whose answer is all of its messages. */
export function whole<T>(open: (options: CallOptions) => AsyncIterable<T>): Send<T[]> {
  return async (options) => {
    const messages = [];
    for await (const message of open(untimed(options))) messages.push(message);
    return messages;
  };
}

/** Repeats a call for a few seconds, while the server refuses it for being busy. */
export async function whenFree<T>(signal: AbortSignal, attempt: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + BUSY_PATIENCE_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      const delay = retryDelayMs(error);
      if (delay === undefined || Date.now() + delay > deadline) throw error;
      await pause(delay || FIRST_BACKOFF_MS, signal);
    }
  }
}

/** A value for `request_id`. `crypto.randomUUID` is missing from pages served over plain HTTP. */
export function newRequestId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function repeat<T>(
  signal: AbortSignal,
  makesGuest: () => boolean,
  send: Send<T>,
): Promise<T> {
  for (let backoff = FIRST_BACKOFF_MS; ; backoff = Math.min(backoff * 2, MAX_BACKOFF_MS)) {
    let me = guest.peek();
    try {
      if (makesGuest()) me ??= await createGuest(signal);
      return await send(optionsFor(me, signal));
    } catch (error) {
      signal.throwIfAborted();
      const doubted = isBadToken(error) ? me : null;
      online.value = !isOutage(error);
      if (online.value && !doubted) throw error;
      await pause(doubted ? MAX_BACKOFF_MS : backoff * (0.5 + Math.random() / 2), signal);
      // One refusal may be one node's mistake, so the server is asked for a second opinion.
      if (doubted) await renewToken(doubted);
    }
  }
}

async function createGuest(signal: AbortSignal): Promise<Guest | null> {
  const request = { displayName: chosenName.peek().trim() };
  const { player, token } = await players.createGuest(request, optionsFor(null, signal));
  const { id = "", displayName = "" } = player ?? {};
  // Another call or tab may have been quicker.
  if (!guest.peek()) switchTo({ id, displayName, token, issuedAt: Date.now() });
  return guest.peek();
}
