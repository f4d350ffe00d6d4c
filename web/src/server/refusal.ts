import { Code, ConnectError } from "@connectrpc/connect";
import { ErrorReason } from "#proto/errors";
import { t } from "../words";

const REASONS: Partial<Record<string, ErrorReason | string>> = ErrorReason;

/** Why the server said no; unspecified if the failure did not come from the server. */
export function reasonOf(error: unknown): ErrorReason {
  const reason = REASONS[ConnectError.from(error).metadata.get("error-reason") ?? ""];
  return typeof reason === "number" ? reason : ErrorReason.UNSPECIFIED;
}

/**
 * Whether the call may not have arrived, so that it is worth repeating. The server gives a reason
 * for each refusal, so a failure without one is that of the network, a proxy or a captive portal.
 */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof ConnectError)) return false;
  return error.code === Code.Unavailable || !error.metadata.has("error-reason");
}

/** How long a busy server asks to be left alone; nothing for any other failure. */
export function retryDelayMs(error: unknown): number | undefined {
  if (reasonOf(error) !== ErrorReason.RATE_LIMITED) return undefined;
  return Number(ConnectError.from(error).metadata.get("retry-after-ms"));
}

export function isBadToken(error: unknown): boolean {
  const { TOKEN_INVALID, TOKEN_EXPIRED, PLAYER_DELETED } = ErrorReason;
  return [TOKEN_INVALID, TOKEN_EXPIRED, PLAYER_DELETED].includes(reasonOf(error));
}

/** Whether a game is hidden from the caller, by a server that allows no spectators. */
export function isPrivate(error: unknown): boolean {
  return [ErrorReason.NOT_A_PLAYER, ErrorReason.TOKEN_MISSING].includes(reasonOf(error));
}

/** The failure as a sentence. */
export function explain(error: unknown): string {
  const reason = reasonOf(error);
  return inOurWords(reason, ConnectError.from(error).rawMessage || ErrorReason[reason]);
}

/** The server words its refusals for people, but only in English. */
export function inOurWords(reason: ErrorReason, message: string): string {
  const ours = t.refusals[reason] ?? message.charAt(0).toUpperCase() + message.slice(1);
  return typeof ours === "string" ? ours : ours(message);
}
