//! Requests without a token that are large, or never end.

use std::io::Write;

use bytes::Bytes;
use crownhead::proto::*;
use flate2::Compression;
use flate2::write::GzEncoder;
use futures_util::StreamExt;
use futures_util::future::join_all;
use futures_util::stream::FuturesUnordered;
use h2::SendStream;
use h2::client::{ResponseFuture, SendRequest};
use tokio::net::TcpStream;

use super::{assert_takes_a_large_request, capped_server, survives};
use crate::harness::{Server, TestStore, soon};

const GET_GAME: &str = "GameService/GetGame";
const LIST_LEGAL_MOVES: &str = "RulesService/ListLegalMoves";
const FOUR_MB: usize = 4_000_000;

fn framed(flags: u8, declared: usize, content: &[u8]) -> Bytes {
    [&[flags][..], &(declared as u32).to_be_bytes(), content].concat().into()
}

/// One connection, and the calls that were begun on it.
struct Flood {
    connection: SendRequest<Bytes>,
    bodies: Vec<SendStream<Bytes>>,
    answers: FuturesUnordered<ResponseFuture>,
}

impl Flood {
    async fn open(server: &Server) -> Self {
        let socket = TcpStream::connect(server.address).await.unwrap();
        let (connection, driver) = h2::client::handshake(socket).await.unwrap();
        tokio::spawn(driver);
        Self { connection, bodies: Vec::new(), answers: FuturesUnordered::new() }
    }

    async fn send(&mut self, calls: usize, method: &str, padding: usize, body: &Bytes, ends: bool) {
        for _ in 0..calls {
            let request = http::Request::post(format!("http://test/crownhead.v1.{method}"))
                .header("content-type", "application/grpc")
                .header("grpc-encoding", "gzip")
                .header("padding", "x".repeat(padding));
            std::future::poll_fn(|context| self.connection.poll_ready(context)).await.unwrap();
            let (answer, mut sender) =
                self.connection.send_request(request.body(()).unwrap(), false).unwrap();
            sender.send_data(body.clone(), ends).unwrap();
            self.bodies.push(sender);
            self.answers.push(answer);
        }
    }

    async fn expect_refusals(&mut self, count: usize, reasons: &[&str]) {
        for _ in 0..count {
            let answer = soon(self.answers.next()).await.unwrap().unwrap();
            let reason = answer.headers()["error-reason"].to_str().unwrap();
            assert!(reasons.contains(&reason), "{answer:?}");
        }
    }
}

#[tokio::test]
async fn calls_that_declare_too_much_are_refused_at_their_prefix() {
    let server = capped_server().await;
    let mut flood = Flood::open(&server).await;
    survives(&server, async {
        flood.send(1_000, LIST_LEGAL_MOVES, 0, &framed(0, FOUR_MB, b""), false).await;
        flood.send(400, GET_GAME, 0, &framed(0, FOUR_MB, b""), false).await;
        flood.expect_refusals(400, &["INVALID_REQUEST"]).await;
    })
    .await;
    assert_takes_a_large_request(&server).await;
}

#[tokio::test]
async fn large_requests_that_never_end_share_a_budget() {
    let server = capped_server().await;
    let mut flood = Flood::open(&server).await;
    survives(&server, async {
        flood
            .send(400, LIST_LEGAL_MOVES, 0, &framed(0, FOUR_MB, &vec![0; FOUR_MB - 1]), false)
            .await;
        flood.expect_refusals(392, &["RATE_LIMITED"]).await;
    })
    .await;
    assert_takes_a_large_request(&server).await;
}

#[tokio::test]
async fn small_requests_that_never_end_keep_no_other_out() {
    let server = capped_server().await;
    let mut floods = join_all((0..8).map(|_| Flood::open(&server))).await;
    survives(&server, async {
        for flood in &mut floods {
            flood.send(3_000, GET_GAME, 100, &framed(0, 14_000, &[0; 13_999]), false).await;
            flood.expect_refusals(1_000, &["RATE_LIMITED"]).await;
        }
    })
    .await;
    assert_takes_a_large_request(&server).await;
}

#[tokio::test]
async fn requests_that_grow_when_they_are_unzipped_and_decoded_do_no_harm() {
    // Each pair of bytes is one more empty entry of `moves`.
    let one_move = ListLegalMovesRequest { moves: vec![String::new()], ..Default::default() };
    let mut zipper = GzEncoder::new(Vec::new(), Compression::fast());
    zipper.write_all(&prost::Message::encode_to_vec(&one_move).repeat(FOUR_MB / 2)).unwrap();
    let bomb = zipper.finish().unwrap();

    // Each worker can decode one at the same time.
    let workers = [("CROWNHEAD_THREADS", "8".to_owned())];
    let server = Server::in_environment(&TestStore::from_env().await, &workers).await;
    let mut flood = Flood::open(&server).await;
    survives(&server, async {
        flood.send(12, LIST_LEGAL_MOVES, 0, &framed(1, bomb.len(), &bomb), true).await;
        flood.expect_refusals(12, &["INVALID_REQUEST", "RATE_LIMITED"]).await;
    })
    .await;
    assert_takes_a_large_request(&server).await;
}
