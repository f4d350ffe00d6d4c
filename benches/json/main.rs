//! The server's CPU for a move over JSON, beside one over gRPC. This needs Linux and two cores.
//!
//! ```sh
//! cargo bench --bench json
//! ```

mod connection;
#[path = "../common/process.rs"]
mod process;

use anyhow::{Result, ensure};
use clap::Parser;
use crownhead::proto::{GameView, Move, PlayMoveRequest, WatchGameRequest};
use crownhead::{Board, Variant};
use futures_util::future::try_join_all;
use rand::prelude::*;
use serde_json::json;
use tokio::process::Command;

use self::connection::{Connection, Protocol, Replies};
use self::process::{ServerProcess, THIS_BUILD};

const TABLES: u64 = 256;
const PLIES: usize = 60;

#[derive(Parser)]
struct Args {
    /// Times to measure each protocol, in turn
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let Args { runs, .. } = Args::parse();
    let subjects = [
        ("gRPC", Protocol::Grpc),
        ("JSON over HTTP/1.1", Protocol::JsonOverHttp1),
        ("JSON over HTTP/2", Protocol::JsonOverHttp2),
    ];
    println!("| View | Protocol | CPU for a move (µs) | ÷ gRPC |\n|---|---|---|---|");
    for view in [GameView::Compact, GameView::Full] {
        let mut samples = vec![Vec::new(); subjects.len()];
        for _ in 0..runs {
            for (samples, (_, protocol)) in samples.iter_mut().zip(&subjects) {
                samples.push(measure(*protocol, view).await?);
            }
        }
        samples.iter_mut().for_each(|samples| samples.sort_by(f64::total_cmp));
        let median = |samples: &[f64]| samples[samples.len() / 2];
        for (own, (name, ..)) in samples.iter().zip(&subjects) {
            let (cost, least, most) = (median(own), own[0], own[own.len() - 1]);
            let ratio = cost / median(&samples[0]);
            println!("| {view:?} | {name} | {cost:.0} ({least:.0}–{most:.0}) | {ratio:.2} |");
        }
    }
    Ok(())
}

/// The microseconds of CPU for a move, in a new server on one core.
async fn measure(protocol: Protocol, view: GameView) -> Result<f64> {
    // Not the system's temporary folder, which may be kept in memory.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let mut serve = Command::new("taskset");
    serve.args(["--cpu-list", "0", THIS_BUILD]).current_dir(&folder);
    let server = ServerProcess::start(&mut serve).await?;

    let mut tables = Vec::new();
    for seed in 0..TABLES {
        tables.push(Table::open(&server.address, protocol, view, seed).await?);
    }
    let before = server.cpu_micros()?;
    try_join_all(tables.iter_mut().map(Table::play)).await?;
    let spent = server.cpu_micros()? - before;
    server.kill().await?;
    Ok(spent / (TABLES as usize * PLIES) as f64)
}

/// Two players, who each watch their game and move by a call. The moves are chosen beforehand, so
/// that the client reads no reply, and is about as fast in each protocol.
struct Table {
    /// Black's first.
    players: Vec<(Connection, Replies)>,
    moves: Vec<PlayMoveRequest>,
}

impl Table {
    async fn open(address: &str, protocol: Protocol, view: GameView, seed: u64) -> Result<Self> {
        let black = Connection::of_a_guest(address, protocol).await?;
        let white = Connection::of_a_guest(address, protocol).await?;
        let game_id = black.start_game_against(&white).await?;
        let (view, mut players) = (view.into(), Vec::new());
        let watch = WatchGameRequest {
            game_id: game_id.clone(),
            after_revision: 2,
            view,
            ..Default::default()
        };
        let in_json = json!({"gameId": game_id, "afterRevision": 2, "view": view});
        for mut player in [black, white] {
            let updates = player.watch(&watch, &in_json).await?;
            players.push((player, updates));
        }
        let request = |(seen_revision, notation)| PlayMoveRequest {
            game_id: game_id.clone(),
            r#move: Some(Move { notation, ..Move::default() }),
            seen_revision,
            view,
            offer_draw: false,
        };
        Ok(Self { players, moves: (2..).zip(random_game(seed)).map(request).collect() })
    }

    async fn play(&mut self) -> Result<()> {
        for (ply, request) in self.moves.iter().enumerate() {
            let in_json = json!({
                "gameId": request.game_id,
                "move": {"notation": request.r#move.as_ref().map(|it| &it.notation)},
                "seenRevision": request.seen_revision,
                "view": request.view,
            });
            self.players[ply % 2].0.play(request, &in_json).await?;
            for (_, updates) in &mut self.players {
                ensure!(updates.skip_message().await?, "a stream ended early");
            }
        }
        Ok(())
    }
}

/// The first moves of a game that goes on after them.
fn random_game(seed: u64) -> Vec<String> {
    let (random, mut board) = (&mut StdRng::seed_from_u64(seed), Board::new(Variant::Checkers));
    while board.moves().len() <= PLIES {
        match board.legal_moves().choose(random) {
            Some(chosen) => board.play(chosen).expect("it is legal"),
            None => board = Board::new(Variant::Checkers),
        }
    }
    board.moves()[..PLIES].iter().map(ToString::to_string).collect()
}
