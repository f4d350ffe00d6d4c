import { createClient, type Interceptor } from "@connectrpc/connect";
import { createGrpcWebTransport } from "@connectrpc/connect-web";
import { signal } from "@preact/signals";
import { GameService } from "#proto/game_service";
import { PlayerService } from "#proto/player_service";
import { RulesService } from "#proto/rules_service";

/** False from a call that failed to get through until the next answer. */
export const online = signal(true);

/** Goes by messages, since the headers of a reply may come from anything that is in the way. */
const noteAnswers: Interceptor = (next) => async (request) => {
  const response = await next(request);
  if (response.stream) return { ...response, message: noting(response.message) };
  online.value = true;
  return response;
};

async function* noting<T>(messages: AsyncIterable<T>): AsyncIterable<T> {
  for await (const message of messages) {
    online.value = true;
    yield message;
  }
}

export const transport = createGrpcWebTransport({
  // Relative to the page, so that a proxy may serve both under a prefix.
  baseUrl: new URL(".", location.href).href,
  interceptors: [noteAnswers],
});

export const games = createClient(GameService, transport);
export const players = createClient(PlayerService, transport);
export const rules = createClient(RulesService, transport);
