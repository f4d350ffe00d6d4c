//! Starts a server once, and measures it. This needs Linux, for `/proc`, and GNU `dd`.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::ensure;
use crownhead::proto::game_service_client::GameServiceClient;
use crownhead::proto::{GameStatus, GameView, GetGameRequest};
use tokio::process::Command;
use tonic::transport::Channel;

use crate::fill::game_id;
use crate::process::ServerProcess;

pub struct Server {
    /// From starting the process to its first answer about a game.
    pub startup_time: Duration,
    pub process: ServerProcess,
}

impl Server {
    pub async fn start(program: &Path, store: &Path) -> anyhow::Result<Self> {
        let began = Instant::now();
        let mut serve = Command::new(program);
        serve.arg(format!("--store=sqlite:{}", store.display()));
        let process = ServerProcess::start(&mut serve).await?;
        let client = GameServiceClient::connect(process.url()).await?;
        read_a_game(client).await?;
        Ok(Self { startup_time: began.elapsed(), process })
    }
}

async fn read_a_game(mut client: GameServiceClient<Channel>) -> anyhow::Result<()> {
    let (game_id, view) = (game_id(0).to_string(), GameView::Compact.into());
    let request = GetGameRequest { game_id, view, ..Default::default() };
    let game = client.get_game(request).await?.into_inner().game.unwrap_or_default();
    ensure!(game.status() == GameStatus::Playing && game.ply == 40, "the game is {game:?}");
    Ok(())
}

/// Drops a file from the system's cache, as a reboot would.
pub async fn evict_from_page_cache(file: &Path) -> anyhow::Result<()> {
    let mut dd = Command::new("dd");
    dd.arg(format!("if={}", file.display())).args(["iflag=nocache", "count=0", "status=none"]);
    ensure!(dd.status().await?.success(), "dd failed");
    Ok(())
}
