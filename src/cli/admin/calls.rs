//! The calls that each task takes.

use std::io::{Write, stdout};

use anyhow::ensure;
use tonic::transport::Channel;

use super::tasks::{Most, Task};
use crate::api;
use crate::cli::game_flags::span;
use crate::cli::output::Output;
use crate::cli::remote::{Authorized, Bearer};
use crate::proto::admin_service_client::AdminServiceClient;
use crate::proto::player_service_client::PlayerServiceClient;
use crate::proto::*;

pub struct Session {
    admin: AdminServiceClient<Authorized>,
    players: PlayerServiceClient<Authorized>,
}

impl Session {
    pub(super) fn new(channel: Channel, bearer: Bearer) -> Self {
        Self {
            admin: AdminServiceClient::with_interceptor(channel.clone(), bearer.clone()),
            players: PlayerServiceClient::with_interceptor(channel, bearer),
        }
    }
}

impl Most {
    /// Calls `page` with a size and a token, until it has given enough or all.
    async fn collect<T>(
        self,
        mut page: impl AsyncFnMut(i32, String) -> tonic::Result<(Vec<T>, String)>,
    ) -> anyhow::Result<Vec<T>> {
        ensure!(self.limit > 0, "--limit must be at least 1");
        let (mut all, mut token) = (Vec::new(), String::new());
        while all.len() < self.limit {
            let (items, next) =
                page((self.limit - all.len()).min(api::MAX_PAGE_SIZE) as i32, token).await?;
            all.extend(items);
            if next.is_empty() {
                return Ok(all);
            }
            token = next;
        }
        let _ =
            writeln!(std::io::stderr(), "there are more than these {}; raise --limit", all.len());
        Ok(all)
    }
}

impl Task {
    pub(super) async fn run(
        self,
        Session { mut admin, mut players }: Session,
        out: Output,
    ) -> anyhow::Result<()> {
        match self {
            Self::Search { query, most } => {
                let found = most.collect(async |page_size, page_token| {
                    let request = SearchPlayersRequest {
                        query: query.clone().unwrap_or_default(),
                        page_size,
                        page_token,
                    };
                    let page = admin.search_players(request).await?.into_inner();
                    Ok((page.players, page.next_page_token))
                });
                out.list(found.await?)
            }
            Self::Ban { player, reason, duration } => {
                let request =
                    BanPlayerRequest { player_id: player, reason, duration: span(duration)? };
                out.list(admin.ban_player(request).await?.into_inner().player)
            }
            Self::Unban { player } => out.list(
                admin
                    .unban_player(UnbanPlayerRequest { player_id: player })
                    .await?
                    .into_inner()
                    .player,
            ),
            Self::Rename { player, name } => {
                let request = UpdatePlayerRequest {
                    player_id: player,
                    display_name: Some(name),
                    ..Default::default()
                };
                out.list(players.update_player(request).await?.into_inner().player)
            }
            Self::Export { player } => {
                let mut pieces = players
                    .export_player(ExportPlayerRequest { player_id: player })
                    .await?
                    .into_inner();
                let mut document = Vec::new();
                while let Some(piece) = pieces.message().await? {
                    document.extend(piece.json);
                }
                Output::json_line(&String::from_utf8(document)?)
            }
            Self::Delete { player } => {
                players.delete_player(DeletePlayerRequest { player_id: player }).await?;
                out.done("The player is deleted.")
            }
            Self::Pair(pair) => {
                out.list(admin.pair_players(pair.request()?).await?.into_inner().game)
            }
            Self::End { game, result } => {
                let (outcome, winner) = result.outcome_and_winner();
                let view = GameView::Compact.into();
                let request = EndGameRequest {
                    game_id: game,
                    outcome: outcome.into(),
                    winner: winner.into(),
                    view,
                };
                out.list(admin.end_game(request).await?.into_inner().game)
            }
            Self::ExportGames(filter) => {
                let mut games = admin.export_games(filter.request()).await?.into_inner();
                while let Some(game) = games.message().await? {
                    if out.json {
                        Output::json_line(&api::json(&game).to_string())?
                    } else {
                        writeln!(stdout(), "{}", game.pdn)?
                    }
                }
                Ok(())
            }
            Self::Reports { all, most } => {
                let reports = most.collect(async |page_size, page_token| {
                    let page = admin
                        .list_reports(ListReportsRequest {
                            include_closed: all,
                            page_size,
                            page_token,
                        })
                        .await?
                        .into_inner();
                    Ok((page.reports, page.next_page_token))
                });
                out.list(reports.await?)
            }
            Self::CloseReport { report } => {
                admin.close_report(CloseReportRequest { report_id: report }).await?;
                out.done("The report is closed.")
            }
            Self::Statistics { days } => {
                let statistics =
                    admin.get_statistics(GetStatisticsRequest { days }).await?.into_inner();
                let days = statistics.days.clone();
                out.list([statistics])?;
                if out.json { Ok(()) } else { out.done("").and_then(|()| out.list(days)) }
            }
            Self::Audit(most) => {
                let entries = most.collect(async |page_size, page_token| {
                    let page = admin
                        .list_audit_entries(ListAuditEntriesRequest { page_size, page_token })
                        .await?
                        .into_inner();
                    Ok((page.entries, page.next_page_token))
                });
                out.list(entries.await?)
            }
        }
    }
}
