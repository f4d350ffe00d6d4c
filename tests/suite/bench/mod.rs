//! `crownhead bench` against real servers. Nothing here depends on how fast they are.

use std::process::{Output, Stdio};

use crownhead::proto::{Game, GameStatus, ListGamesRequest};
use rustix::process::Signal;
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::net::TcpListener;
use tokio::process::Command;

use crate::harness::{Server, crownhead, soon};

fn bench(address: impl ToString, flags: &str) -> Command {
    let mut command = crownhead();
    command.args(["bench", &address.to_string(), "--warmup", "0s"]).args(flags.split_whitespace());
    command
}

async fn output(mut command: Command) -> Output {
    soon(command.output()).await.unwrap()
}

async fn printed(command: Command) -> String {
    let Output { status, stdout, stderr } = output(command).await;
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

async fn error(command: Command) -> String {
    let Output { status, stderr, .. } = output(command).await;
    assert!(!status.success());
    String::from_utf8(stderr).unwrap()
}

/// Runs for longer each time, until the machine has been fast enough for `count` to reach `least`.
async fn report_with(server: &Server, flags: &str, count: &str, least: u64) -> Value {
    for millis in [250, 1_000, 4_000, 16_000, 64_000] {
        let flags = format!("{flags} --json --duration {millis}ms");
        let printed = printed(bench(server.address, &flags)).await;
        let report: Value = serde_json::from_str(printed.lines().last().unwrap()).unwrap();
        if report[count].as_u64().unwrap() >= least {
            return report;
        }
    }
    panic!("{count} never reached {least}");
}

#[tokio::test]
async fn both_ways_of_playing_finish_games_and_start_new_ones() {
    let server = Server::start().await;
    for flags in ["--games 1", "--games 1 --stream --churn --spectators 1 --idle-players 1"] {
        let report = report_with(&server, flags, "finished_games", 2).await;
        let figure = |name: &str| report[name].as_f64().unwrap();
        assert!(figure("moves") > 20.0);
        assert!(0.0 < figure("p50_ms") && figure("p50_ms") <= figure("p99_ms"));
    }
}

#[tokio::test]
async fn a_fixed_rate_is_never_exceeded() {
    let server = Server::start().await;
    let printed = printed(bench(server.address, "--games 2 --rate 20 --duration 500ms")).await;
    let moves: u32 = printed.split_once(" moves in ").unwrap().0.parse().unwrap();
    assert!(moves <= 10, "{printed}");
}

#[tokio::test]
async fn the_full_view_is_larger() {
    let server = Server::start().await;
    let compact = report_with(&server, "--games 1 --idle-players 1", "moves", 1).await;
    let full = report_with(&server, "--games 1 --view full", "moves", 1).await;
    assert!(full["game_bytes"].as_u64() > compact["game_bytes"].as_u64());
}

#[tokio::test]
async fn spectators_and_bots_take_part() {
    let server = Server::start().await;
    report_with(&server, "--games 1 --rate 20 --spectators 3", "spectator_updates", 3).await;
    report_with(&server, "--games 1 --rate 1 --bots 8", "bot_moves", 1).await;
}

#[tokio::test]
async fn seekers_and_tournaments_take_part() {
    let server = Server::start().await;
    report_with(&server, "--games 1 --rate 1 --seekers 3", "seekers_moves", 2).await;
    report_with(&server, "--games 1 --rate 1 --tournaments 2", "finished_tournaments", 1).await;
}

#[tokio::test]
async fn only_the_idle_games_are_left_unfinished_and_none_is_listed() {
    // On PostgreSQL, batches that are written side by side may pass the limit together.
    let server = Server::on(&crate::harness::TestStore::sqlite(), &["--max-games", "5"]).await;
    for flags in ["--games 3 --bots 1", "--games 3 --idle-games 2"] {
        printed(bench(server.address, &format!("{flags} --duration 0s"))).await;
    }
    let playing = ListGamesRequest { status: GameStatus::Playing.into(), ..Default::default() };
    assert_eq!(server.anonymous().list(playing).await.unwrap().games, [] as [Game; 0]);
    let error = error(bench(server.address, "--games 4 --duration 0s")).await;
    assert!(error.contains("CreateGame failed"), "{error}");
}

#[tokio::test]
async fn the_players_of_a_game_use_different_addresses() {
    let (one, stranger) = (Server::start().await, Server::start().await);
    let error = error(bench(one.address, &format!("{} --games 1", stranger.address))).await;
    assert!(error.contains("Game failed"), "{error}");
}

#[tokio::test]
async fn a_rate_limited_server_is_told_how_to_lift_its_limits() {
    let server = Server::limited(&["--guests-per-minute", "1"]).await;
    let error = error(bench(server.address, "")).await;
    assert!(error.contains("CreateGuest failed") && error.contains("--no-rate-limits"), "{error}");
}

#[tokio::test]
async fn a_server_that_dies_ends_the_run_with_an_error() {
    let server = Server::start().await;
    let mut command = bench(server.address, "--games 1 --rate 20 --duration 1h --json");
    let mut running = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(running.stdout.take().unwrap()).lines();
    assert_eq!(soon(lines.next_line()).await.unwrap().unwrap(), r#"{"measuring":true}"#);
    server.signal(Signal::KILL);
    let Output { status, stderr, .. } = soon(running.wait_with_output()).await.unwrap();
    assert!(!status.success());
    assert!(String::from_utf8_lossy(&stderr).contains(" failed: "));
}

#[tokio::test]
async fn a_server_that_never_answers_is_given_up_on() {
    let silent = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let error = error(bench(silent.local_addr().unwrap(), "--games 1 --timeout 50ms")).await;
    assert!(error.contains("did not answer in 50ms"), "{error}");
}

#[tokio::test]
async fn bad_flags_are_named() {
    let server = Server::start().await;
    for flag in ["--games 0", "--rate 0", "--duration 9years", "--view some", "--variant chess"] {
        let error = error(bench(server.address, flag)).await;
        assert!(error.contains(flag.split(' ').next().unwrap()), "{error}");
    }
    assert!(error(bench(format!("ftp://{}", server.address), "")).await.contains("HOST:PORT"));
}
