import type { MessageInitShape } from "@bufbuild/protobuf";
import { type Client, createClient, type Interceptor, type Transport } from "@connectrpc/connect";
import { createGrpcWebTransport } from "@connectrpc/connect-web";
import { Side, Variant } from "../../gen/crownhead/v1/board_pb";
import type { Game, GameSettingsSchema } from "../../gen/crownhead/v1/game_pb";
import { GameService } from "../../gen/crownhead/v1/game_service_pb";
import { PlayerService } from "../../gen/crownhead/v1/player_service_pb";
import { TournamentService } from "../../gen/crownhead/v1/tournament_service_pb";
import type { Server } from "./server";

export type Settings = MessageInitShape<typeof GameSettingsSchema>;

export const BLITZ = { timeControl: { initial: { seconds: 180n }, increment: { seconds: 2n } } };
export const RATED = { rated: true, timeControl: { initial: { seconds: 600n } } };

export function transportTo(server: Server, token?: string): Transport {
  const sign: Interceptor = (next) => (request) => {
    if (token) request.header.set("authorization", `Bearer ${token}`);
    return next(request);
  };
  return createGrpcWebTransport({
    baseUrl: `http://127.0.0.1:${server.port}`,
    interceptors: [sign],
  });
}

/** A guest who calls the server directly, to set a scene faster than a browser could. */
export class Player {
  readonly id: string;
  readonly displayName: string;
  readonly token: string;
  readonly games: Client<typeof GameService>;
  readonly players: Client<typeof PlayerService>;
  readonly tournaments: Client<typeof TournamentService>;

  constructor(server: Server, id: string, displayName: string, token: string) {
    [this.id, this.displayName, this.token] = [id, displayName, token];
    const transport = transportTo(server, token);
    this.games = createClient(GameService, transport);
    this.players = createClient(PlayerService, transport);
    this.tournaments = createClient(TournamentService, transport);
  }

  static async named(server: Server, displayName: string): Promise<Player> {
    const players = createClient(PlayerService, transportTo(server));
    const { player, token } = await players.createGuest({ displayName });
    return new Player(server, player?.id ?? "", displayName, token);
  }

  /** Opens a game of checkers, unless the settings name another, and sits as Black. */
  async host(settings: Settings = {}): Promise<string> {
    const request = {
      settings: Object.assign({ variant: Variant.CHECKERS }, settings),
      side: Side.BLACK,
    };
    return (await this.games.createGame(request)).game?.id ?? "";
  }

  /** Starts such a game against `white`, and plays the moves. */
  async play(white: Player, settings: Settings = {}, ...moves: string[]): Promise<string> {
    const gameId = await this.host(settings);
    let { game } = await white.games.joinGame({ gameId, acceptClaims: true });
    for (const move of moves) {
      game = await (game?.playerToMoveId === this.id ? this : white).move(gameId, move);
    }
    return gameId;
  }

  async move(gameId: string, notation: string): Promise<Game | undefined> {
    return (await this.games.playMove({ gameId, move: { notation } })).game;
  }

  async beat(loser: Player, settings: Settings = RATED): Promise<string> {
    const gameId = await this.play(loser, settings, "11-15", "23-19");
    await loser.games.resignGame({ gameId });
    return gameId;
  }
}
