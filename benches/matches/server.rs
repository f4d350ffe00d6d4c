//! A server as a player, asked through `AnalyzePosition`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use crownhead::internals::api::board;
use crownhead::internals::engine::training::Game;
use crownhead::internals::rules::Move;
use crownhead::proto::player_service_client::PlayerServiceClient;
use crownhead::proto::rules_service_client::RulesServiceClient;
use crownhead::proto::{AnalyzePositionRequest, CreateGuestRequest};
use tokio::runtime::Runtime;
use tonic::transport::Channel;

use crate::player::Player;
use crate::process::ServerProcess;

const FIRST_RELEASE: &str = "45cd0f0";

pub struct Server {
    program: PathBuf,
    time: Duration,
    running: Option<Running>,
}

struct Running {
    // First, so that it is dropped while its runtime lives.
    _process: ServerProcess,
    runtime: Runtime,
    rules: RulesServiceClient<Channel>,
    token: String,
}

impl Server {
    pub fn new(program: &Path, time: Duration) -> Server {
        Server { program: program.to_owned(), time, running: None }
    }
}

impl Player for Server {
    /// Only a new process has an empty table.
    fn forget(&mut self) -> Result<()> {
        let mut serve = tokio::process::Command::new(&self.program);
        serve.args(["--store", "memory", "--search-threads", "1", "--max-analysis-time", "1h"]);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let process = runtime.block_on(ServerProcess::start(&mut serve))?;
        let channel = runtime.block_on(Channel::from_shared(process.url())?.connect())?;
        let mut players = PlayerServiceClient::new(channel.clone());
        let guest = runtime.block_on(players.create_guest(CreateGuestRequest::default()))?;
        let (rules, token) = (RulesServiceClient::new(channel), guest.into_inner().token);
        self.running = Some(Running { _process: process, runtime, rules, token });
        Ok(())
    }

    fn choose(&mut self, game: &Game, _seed: u64) -> Result<(Move, Duration)> {
        let Running { runtime, rules, token, .. } = self.running.as_mut().context("no server")?;
        let mut request = tonic::Request::new(AnalyzePositionRequest {
            variant: board::variant(game.start.variant()),
            fen: game.start.to_string(),
            moves: game.start.write_line(&game.moves).collect(),
            time_limit: Some(self.time.try_into()?),
            ..Default::default()
        });
        request.metadata_mut().insert("authorization", format!("Bearer {token}").parse()?);
        let asked = Instant::now();
        let line = runtime.block_on(rules.analyze_position(request))?.into_inner().line;
        let best = line.first().context("a server gave no move")?;
        Ok((game.position.parse_move(&best.notation)?, asked.elapsed()))
    }
}

/// Builds it from git, unless that has been done.
pub fn first_release() -> Result<PathBuf> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(FIRST_RELEASE);
    let program = folder.join("target/release/crownhead");
    if !program.exists() {
        let script = r#"mkdir -p "$1" && git archive "$2" | tar -x -C "$1" && cd "$1" &&
            cargo build --release --locked --target-dir target"#;
        let mut build = Command::new("sh");
        build.args(["-c", script, "sh"]).arg(&folder).arg(FIRST_RELEASE);
        ensure!(build.status()?.success(), "cannot build the first release from git");
    }
    Ok(program)
}
