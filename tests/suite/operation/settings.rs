//! Settings as hosts give them and people type them.

use std::net::TcpListener;
use std::process::Stdio;

use crownhead::proto::ErrorReason;
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};

use super::health::PATIENTLY;
use crate::harness::{Outcome, Server, TestStore, checkers, crownhead, soon};
use crate::signin::{AUDIENCE, SECRET, member};

#[tokio::test]
async fn the_variable_port_completes_an_address_that_has_none() {
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port().to_string();
    for (listen, port, ip, is_that_port) in [
        ("", port.as_str(), "127.0.0.1", true),
        ("127.0.0.1", &port, "127.0.0.1", true),
        ("127.0.0.1:0", "no port", "127.0.0.1", false),
    ] {
        let mut command = crownhead();
        command.args(["--store", "memory"]).envs([("CROWNHEAD_LISTEN", listen), ("PORT", port)]);
        let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut lines = BufReader::new(server.stdout.take().unwrap()).lines();
        let first = soon(lines.next_line()).await.unwrap().unwrap();
        assert_eq!(first == format!("listening on {ip}:{port}"), is_that_port, "{first}");
        if is_that_port {
            let probe = crownhead().arg("health").args(PATIENTLY).env("PORT", port).output();
            assert!(soon(probe).await.unwrap().status.success());
        }
        server.kill().await.unwrap();
    }
}

#[tokio::test]
async fn a_variable_port_that_is_no_port_stops_only_a_command_that_needs_it() {
    let run = async |args: &[&str]| {
        soon(crownhead().args(args).env("PORT", "tcp://web:80").output()).await.unwrap()
    };
    assert!(run(&["perft", "checkers", "1"]).await.status.success());
    for args in [&["health"][..], &["serve", "--store", "memory"]] {
        let refused = run(args).await;
        let message = String::from_utf8_lossy(&refused.stderr);
        assert!(!refused.status.success() && message.contains("the variable PORT"), "{message}");
    }
}

#[tokio::test]
async fn an_empty_variable_is_unset_and_any_other_is_trimmed() {
    let variables = [
        ("CROWNHEAD_TLS_CERT", ""),
        ("CROWNHEAD_JWKS_URL", ""),
        ("CROWNHEAD_MAX_STREAMS", " "),
        ("CROWNHEAD_MAX_GAMES", "1\r"),
        ("CROWNHEAD_NO_SPECTATORS", " true\n"),
        // The harness gives this one as a flag too, which must win.
        ("CROWNHEAD_STORE", "nonsense "),
    ];
    let variables = variables.map(|(name, value)| (name, value.to_owned()));
    let server = Server::in_environment(&TestStore::memory(), &variables).await;
    let ada = server.guest("Ada").await;
    let game = ada.invite(&ada, checkers()).await.unwrap();
    assert_eq!(ada.create(checkers(), None).await.refusal(), ErrorReason::QuotaExceeded);
    server.anonymous().get(&game).await.unwrap_err();
}

#[tokio::test]
async fn a_list_may_have_spaces_after_its_commas() {
    let audiences = format!("ios, {AUDIENCE}");
    let server = Server::with(&["--jwt-secret", SECRET, "--jwt-audience", &audiences]).await;
    member(&server, "ada").create(checkers(), None).await.unwrap();
    assert!(!server.log_with("serving").await.contains("--jwt-audience"));
}

#[tokio::test]
async fn settings_that_are_easily_mistaken_get_a_warning() {
    let flags = ["--jwt-secret", SECRET, "--min-patience", "2M", "--invitation-wait", "2m"];
    let log = Server::with(&flags).await.log_with("serving").await;
    assert!(log.contains("--min-patience 2M is read as 2months") && !log.contains("--invitation"));
    assert!(log.contains("without --jwt-audience"), "{log}");
}

#[tokio::test]
async fn a_sqlite_url_loses_its_query_unless_a_file_has_that_name() {
    let folder = TempDir::new().unwrap();
    let (plain, odd) = (folder.path().join("games.db"), folder.path().join("games.db?mode=rwc"));
    let mut store = TestStore::memory();
    store.url = format!("sqlite:{}", odd.display());
    Server::on(&store, &[]).await.kill().await;
    assert!(plain.exists() && !odd.exists());

    std::fs::write(&odd, "").unwrap();
    Server::on(&store, &[]).await.log_with("rename it").await;
    assert!(odd.metadata().unwrap().len() > 0);
}
