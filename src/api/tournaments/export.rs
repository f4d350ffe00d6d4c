//! `ExportTournament`.

use std::collections::HashMap;

use futures_util::{StreamExt, TryStreamExt, stream};

use crate::api::caller::Caller;
use crate::api::proto::{ErrorReason, ExportTournamentResponse, TournamentExport};
use crate::api::streams::Replies;
use crate::api::{Api, Error, records};
use crate::game::Player;
use crate::hub::{self, Snapshot};
use crate::pdn;
use crate::rules::BySide;
use crate::store::StoreError;
use crate::store::players::{PlayerKey, with_keys};
use crate::tournament::{Actor, Tournament, export};

const GAMES_AT_ONCE: usize = 20;
const LINES_IN_A_PIECE: usize = 40;

impl Api {
    pub(super) async fn export_of_tournament(
        &self,
        tournament: Tournament,
        format: TournamentExport,
        caller: Caller,
    ) -> Result<Replies<ExportTournamentResponse>, Error> {
        let write: fn(&Tournament, &HashMap<PlayerKey, Player>) -> Option<String> = match format {
            TournamentExport::Unspecified | TournamentExport::Pdn => {
                return self.export_of_games(tournament, caller).await;
            }
            TournamentExport::Csv => |tournament, entrants| Some(export::csv(tournament, entrants)),
            TournamentExport::Trf => export::trf,
        };
        let keys = Vec::from_iter(tournament.contest.entrants().iter().map(|it| it.entry.player));
        let entrants = with_keys(&*self.operator.store, &keys).await?;
        let text = tokio::task::spawn_blocking(move || write(&tournament, &entrants))
            .await
            .map_err(StoreError::new)?;
        let text = text.ok_or_else(|| {
            Error::invalid("TRF holds only a round robin or Swiss with one game in each pairing")
        })?;
        let lines = Vec::from_iter(text.split_inclusive('\n'));
        let pieces = lines
            .chunks(LINES_IN_A_PIECE)
            .map(|lines| Ok(ExportTournamentResponse { text: lines.concat() }));
        Ok(stream::iter(Vec::from_iter(pieces)).boxed())
    }

    /// Without spectators, an entrant gets its own games.
    async fn export_of_games(
        &self,
        tournament: Tournament,
        caller: Caller,
    ) -> Result<Replies<ExportTournamentResponse>, Error> {
        let (Tournament { header, contest, .. }, actor) = (&tournament, self.actor(&caller).await?);
        let only_of = match actor {
            _ if header.games.unlisted && !tournament.involves(actor) => {
                let message =
                    "only its entrants and its organizer can export an unlisted tournament's games";
                return Err(Error::new(ErrorReason::NotAPlayer, message));
            }
            _ if self.hub.has_spectators() || actor == Some(Actor::Operator) => None,
            Some(Actor::Player(key)) if contest.place_of(key).is_some() => Some(key),
            _ => return Err(hub::Error::NoSpectators.into()),
        };
        let is_wanted = |&board: &usize| {
            contest.boards()[board].has_a_game()
                && only_of
                    .is_none_or(|only| contest.players_on(board).into_iter().any(|key| key == only))
        };
        let (boards, hub) =
            (Vec::from_iter((0..contest.boards().len()).filter(is_wanted)), self.hub.clone());
        let piece = move |boards: Vec<usize>| {
            let (hub, tournament) = (hub.clone(), tournament.clone());
            async move {
                let games = hub
                    .read_all(
                        boards.into_iter().map(|board| tournament.header.game_on(board)).collect(),
                    )
                    .await?;
                let (mut text, mut pace) = (String::new(), hub.pace_of_a_read());
                for game in games {
                    pace.end_slice().await;
                    text += &(record(&tournament, &game) + "\n");
                }
                Ok::<_, hub::Error>(ExportTournamentResponse { text })
            }
        };
        Ok(stream::iter(boards).chunks(GAMES_AT_ONCE).then(piece).err_into().boxed())
    }
}

fn record(Tournament { header, contest, .. }: &Tournament, snapshot: &Snapshot) -> String {
    let board =
        snapshot.game.creation().fixture.and_then(|fixture| contest.boards().get(fixture.board));
    let players = BySide::from_fn(|side| snapshot.seated(side));
    let event = board.map(|board| pdn::Event {
        name: &header.plan.name,
        round: Some(board.round).filter(|&round| round > 0),
        player_ids: BySide::from_fn(|side| {
            players[side].as_ref().map_or("", |player| player.id.as_str())
        }),
        ruling: board.ruling.map(|ruling| records::outcome(ruling.verdict().into())),
    });
    records::export_with(snapshot, &[], event)
}
