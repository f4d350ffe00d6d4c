//! `crownhead tournament`: an organizer's calls to a running server.

mod create;
mod identity;
mod openings;
mod table;

use std::io::{IsTerminal, Write, stdout};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use tonic::Code;
use tonic::transport::Uri;

use self::create::Create;
use super::game_flags::Ending;
use super::output::Output;
use super::remote::{Authorized, Remote, explained};
use crate::proto::game_service_client::GameServiceClient;
use crate::proto::tournament_service_client::TournamentServiceClient;
use crate::proto::*;

/// Over two heartbeats of a stream.
const LONGEST_SILENCE: Duration = Duration::from_secs(20);
const LARGEST_PAGE: i32 = crate::api::MAX_PAGE_SIZE as i32;

type Client = TournamentServiceClient<Authorized>;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    task: Task,
    #[command(flatten)]
    remote: Remote,
    /// Without an admin token: keeps the organizer's own, which `create` gets as a new guest
    #[arg(long, global = true, value_name = "FILE", default_value = "organizer.token")]
    token_file: PathBuf,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Open a tournament, and print the code by which players enter it
    Create(Box<Create>),
    /// Start it, or its next round, and follow it
    Start {
        #[command(flatten)]
        named: Named,
        /// Only show it once
        #[arg(long)]
        no_follow: bool,
    },
    /// Show its table as it changes, to the end
    Follow(Named),
    /// Show its table once
    Show(Named),
    /// List its games, with their ids
    Games(Named),
    /// Write its games or its table as a file
    Export {
        #[command(flatten)]
        named: Named,
        #[arg(ignore_case = true)]
        format: FileFormat,
        /// In place of standard output
        #[arg(long, short, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Decide what one of its games counts for
    Rule {
        game: String,
        #[arg(ignore_case = true)]
        result: Ending,
    },
    /// Take an entrant out of later pairings
    Withdraw {
        #[command(flatten)]
        named: Named,
        player: String,
    },
    /// End it now, and void its unfinished games
    Cancel(Named),
    /// List the newest tournaments
    List,
}

#[derive(clap::Args)]
struct Named {
    /// Its code or id
    tournament: String,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum FileFormat {
    /// The games
    Pdn,
    /// The table, for a spreadsheet
    Csv,
    /// FIDE's report file
    Trf,
}

pub async fn run(Args { task, remote, token_file, output: out }: Args) -> anyhow::Result<()> {
    let work = async {
        let channel = remote.connect().await?;
        let may_sign_up = matches!(task, Task::Create(_));
        let bearer = identity::bearer(&remote, &token_file, &channel, may_sign_up).await?;
        let games = GameServiceClient::with_interceptor(channel.clone(), bearer.clone());
        task.run(
            &mut TournamentServiceClient::with_interceptor(channel, bearer),
            games,
            &remote.server,
            out,
        )
        .await
    };
    explained(work.await)
}

impl Task {
    async fn run(
        self,
        client: &mut Client,
        mut games: GameServiceClient<Authorized>,
        server: &Uri,
        out: Output,
    ) -> anyhow::Result<()> {
        match self {
            Self::Create(create) => {
                let created = client.create_tournament(create.request()?).await?;
                table::announce(created.into_inner().tournament.unwrap_or_default(), server, out)
            }
            Self::Start { named, no_follow } => {
                let Tournament { id, round, settings, .. } = named.find(client).await?;
                let round = if settings.unwrap_or_default().manual_rounds { round + 1 } else { 1 };
                client
                    .start_tournament(StartTournamentRequest { tournament_id: id.clone(), round })
                    .await?;
                if no_follow {
                    show(client, &id, out).await
                } else {
                    follow(client, &id, out).await
                }
            }
            Self::Follow(named) => {
                let id = named.find(client).await?.id;
                follow(client, &id, out).await
            }
            Self::Show(named) => show(client, &named.tournament, out).await,
            Self::Games(named) => {
                let (tournament_id, view) =
                    (named.find(client).await?.id, GameView::Compact.into());
                let mut request = ListGamesRequest {
                    tournament_id,
                    view,
                    page_size: LARGEST_PAGE,
                    ..Default::default()
                };
                let mut all = Vec::new();
                loop {
                    let page = games.list_games(request.clone()).await?.into_inner();
                    all.extend(page.games);
                    request.page_token = page.next_page_token;
                    if request.page_token.is_empty() {
                        return out.list(all);
                    }
                }
            }
            Self::Export { named, format, output } => {
                export(client, named, format, output.as_deref()).await
            }
            Self::Rule { game, result } => {
                let (outcome, winner) = result.outcome_and_winner();
                let request = RuleOnGameRequest {
                    game_id: game,
                    outcome: outcome.into(),
                    winner: winner.into(),
                };
                out.list(client.rule_on_game(request).await?.into_inner().tournament)
            }
            Self::Withdraw { named, player } => {
                let request =
                    LeaveTournamentRequest { tournament_id: named.tournament, player_id: player };
                out.list(client.leave_tournament(request).await?.into_inner().tournament)
            }
            Self::Cancel(named) => {
                let request = CancelTournamentRequest { tournament_id: named.tournament };
                out.list(client.cancel_tournament(request).await?.into_inner().tournament)
            }
            Self::List => out.list(
                client
                    .list_tournaments(ListTournamentsRequest::default())
                    .await?
                    .into_inner()
                    .tournaments,
            ),
        }
    }
}

impl Named {
    async fn find(self, client: &mut Client) -> anyhow::Result<Tournament> {
        let request = GetTournamentRequest {
            tournament_id: self.tournament,
            page_size: 1,
            ..Default::default()
        };
        Ok(client.get_tournament(request).await?.into_inner().tournament.unwrap_or_default())
    }
}

/// The whole table, and a round robin's cross table.
async fn show(client: &mut Client, id_or_code: &str, out: Output) -> anyhow::Result<()> {
    let mut request = GetTournamentRequest {
        tournament_id: id_or_code.to_owned(),
        page_size: LARGEST_PAGE,
        page_token: String::new(),
        include_cross_table: true,
    };
    let mut whole = client.get_tournament(request.clone()).await?.into_inner();
    while !whole.next_page_token.is_empty() {
        request.page_token = whole.next_page_token;
        let page = client.get_tournament(request.clone()).await?.into_inner();
        whole.standings.extend(page.standings);
        whole.next_page_token = page.next_page_token;
    }
    table::print(whole, out)
}

/// It outlasts restarts of the server, and ends with the whole table.
async fn follow(client: &mut Client, id: &str, out: Output) -> anyhow::Result<()> {
    let clear = || match !out.json && stdout().is_terminal() {
        true => write!(stdout(), "\x1b[H\x1b[2J"),
        false => Ok(()),
    };
    let mut watch = async || {
        let request = WatchTournamentRequest { tournament_id: id.to_owned(), heartbeats: true };
        let mut updates = client.watch_tournament(request).await?.into_inner();
        while let Some(update) = tokio::time::timeout(LONGEST_SILENCE, updates.message()).await?? {
            let WatchTournamentResponse { tournament, standings, .. } = update;
            if tournament.as_ref().is_some_and(|it| it.status() <= TournamentStatus::Running) {
                clear()?;
                table::print(
                    GetTournamentResponse { tournament, standings, ..Default::default() },
                    out,
                )?;
            }
        }
        anyhow::Ok(())
    };
    let is_a_lost_connection = |error: &anyhow::Error| match error.downcast_ref::<tonic::Status>() {
        Some(status) => {
            status.code() == Code::Unavailable || !status.metadata().contains_key("error-reason")
        }
        None => error.is::<tokio::time::error::Elapsed>(),
    };
    while let Err(error) = watch().await {
        if !is_a_lost_connection(&error) {
            return Err(error);
        }
        let _ = writeln!(std::io::stderr(), "the server does not answer; trying again");
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
    clear()?;
    show(client, id, out).await
}

async fn export(
    client: &mut Client,
    named: Named,
    format: FileFormat,
    file: Option<&Path>,
) -> anyhow::Result<()> {
    let asked = match format {
        FileFormat::Pdn => TournamentExport::Pdn,
        FileFormat::Csv => TournamentExport::Csv,
        FileFormat::Trf => TournamentExport::Trf,
    };
    let request = ExportTournamentRequest { tournament_id: named.tournament, format: asked.into() };
    let mut pieces = client.export_tournament(request).await?.into_inner();
    // Without a byte-order mark, Excel does not take a CSV file for UTF-8.
    let mut text =
        String::from(if format == FileFormat::Csv && file.is_some() { "\u{feff}" } else { "" });
    while let Some(piece) = pieces.message().await? {
        text += &piece.text;
    }
    match file {
        Some(file) => {
            std::fs::write(file, text).with_context(|| format!("cannot write {}", file.display()))
        }
        None => Ok(stdout().write_all(text.as_bytes())?),
    }
}
