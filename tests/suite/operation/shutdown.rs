//! SIGTERM and SIGINT.

use std::time::{Duration, Instant};

use crownhead::proto::ErrorReason;
use futures_util::future::join_all;
use futures_util::stream;
use rustix::process::Signal;
use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;
use tonic::transport::Endpoint;
use tonic_health::pb::health_check_response::ServingStatus;

use super::board::largest_file;
use super::health;
use super::reflection::{Mirror, VERSIONS};
use super::wire::{HTTP2_PREFACE, Table, browser, call, say, url};
use crate::harness::{Client, Outcome, Server, TestStore, checkers, eventually};

const PROMISED: Duration = Duration::from_secs(5);

#[tokio::test]
async fn either_signal_is_heeded_from_the_first_line_of_output() {
    for signal in [Signal::TERM, Signal::INT] {
        let mut server = Server::start().await;
        server.signal(signal);
        assert_eq!(server.exit_status().await.code(), Some(0), "{}", server.log());
    }
}

#[tokio::test]
async fn every_kind_of_stream_ends_with_shutting_down() {
    let mut server = Server::start().await;
    let ada = server.guest("Ada").await;
    let mut inbox = ada.watch_player().await.unwrap();
    let mut table = Table::open(&ada).await.unwrap();
    assert!(inbox.next().await.caught_up);
    let game = server.guest("Bob").await.create(checkers(), None).await.unwrap();
    let mut watcher = ada.watch(&game, game.revision).await.unwrap();
    let mut health = health::watch(&server, "").await;
    assert_eq!(health.next().await.status(), ServingStatus::Serving);
    let mut mirrors = Vec::new();
    for version in VERSIONS {
        mirrors.push(Mirror::open(&server, version).await);
    }

    server.signal(Signal::TERM);
    assert_eq!(inbox.message().await.refusal(), ErrorReason::ShuttingDown);
    assert_eq!(table.updates.message().await.refusal(), ErrorReason::ShuttingDown);
    assert_eq!(watcher.message().await.refusal(), ErrorReason::ShuttingDown);
    assert_eq!(health.next().await.status(), ServingStatus::NotServing);
    assert_eq!(health.message().await.refusal(), ErrorReason::ShuttingDown);
    for mut mirror in mirrors {
        assert_eq!(mirror.answers.message().await.refusal(), ErrorReason::ShuttingDown);
    }
    drop(table);
    assert_eq!(server.exit_status().await.code(), Some(0));
}

#[tokio::test]
async fn it_ends_in_time_whatever_clients_do_and_loses_nothing() {
    let mut server = Server::on(&TestStore::durable().await, &["--silence-timeout", "1h"]).await;
    let ada = server.guest("Ada").await;
    let game = ada.invite(&ada, checkers()).await.unwrap();

    let _silent = say(&server, b"").await;
    let _half_a_head = say(&server, b"GET / HTTP/1.1\r\nhost:").await;
    let _deaf_to_pings = say(&server, HTTP2_PREFACE).await;
    let downloads = format!("GET /{} HTTP/1.1\r\nhost: test\r\n\r\n", largest_file()).repeat(500);
    let mut full_socket = say(&server, downloads.as_bytes()).await;
    full_socket.read_u8().await.unwrap();
    let narrow = Endpoint::try_from(url(&server, "")).unwrap().initial_stream_window_size(16);
    let _never_reads = Client::new(narrow.connect_lazy(), "", None).watch(&game, 1).await.unwrap();
    let path = "/crownhead.v1.GameService/GetGame";
    tokio::spawn(call(ada.channel.clone(), path, stream::pending()));
    let game = ada.play_on(&ada, game, 4).await;

    let signalled = Instant::now();
    server.signal(Signal::TERM);
    eventually(async || TcpStream::connect(server.address).await.is_err()).await;
    assert_eq!(server.exit_status().await.code(), Some(0));
    assert!(signalled.elapsed() < PROMISED, "{:?}", signalled.elapsed());
    assert!(server.log().contains("connections that did not close"), "{}", server.log());

    server.restart().await;
    assert_eq!(server.anonymous().get(&game).await.unwrap(), game);
}

#[tokio::test]
async fn a_draining_server_is_alive_and_plays_on_but_is_not_ready() {
    let mut server = Server::with(&["--drain-delay", "1h", "--no-board"]).await;
    let probes = async || {
        let ask = async |path| browser().get(url(&server, path)).send().await.unwrap().status();
        join_all(["/livez", "/healthz", "/readyz"].map(ask)).await
    };
    let mut health = health::watch(&server, "").await;
    assert_eq!(health.next().await.status(), ServingStatus::Serving);
    assert_eq!(probes().await, [200, 200, 200]);

    server.signal(Signal::TERM);
    assert_eq!(health.next().await.status(), ServingStatus::NotServing);
    assert_eq!(probes().await, [200, 200, 503]);
    let ada = server.guest("Ada").await;
    ada.play_on(&ada, ada.invite(&ada, checkers()).await.unwrap(), 2).await;

    server.signal(Signal::INT);
    assert_eq!(server.exit_status().await.code(), Some(0));
}

#[tokio::test]
async fn the_drain_ends_by_itself_and_a_hangup_ends_nothing() {
    let mut server = Server::with(&["--drain-delay", "100ms"]).await;
    server.signal(Signal::HUP);
    server.log_with("no certificate to reload").await;
    server.signal(Signal::TERM);
    assert_eq!(server.exit_status().await.code(), Some(0));
}
