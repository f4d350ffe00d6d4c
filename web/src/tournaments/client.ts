import { createClient } from "@connectrpc/connect";
import { TournamentService } from "#proto/tournament_service";
import { transport } from "../server/clients";

export const tournaments = createClient(TournamentService, transport);
