//! Messages that a Crownhead client can read, and tonic's handling of a call.

use std::future::ready;

use bytes::Bytes;
use crownhead::internals::api::Codec;
use futures_util::Stream;
use hyper::body::Incoming;
use prost::Message;
use tonic::body::Body;
use tonic::server::Grpc;
use tonic::{Request, Response};
use tower::service_fn;

/// Any reply that holds a game, which is encoded once for all who get it.
#[derive(Clone, Message)]
pub struct Update {
    #[prost(bytes = "bytes", optional, tag = "1")]
    pub game: Option<Bytes>,
    #[prost(bool, tag = "4")]
    pub caught_up: bool,
}

/// The fields of a game that the benchmark reads, and padding for the rest.
#[derive(Message)]
pub struct Game {
    #[prost(string, tag = "1")]
    pub id: String,
    #[prost(uint32, tag = "2")]
    pub revision: u32,
    #[prost(int32, tag = "4")]
    pub status: i32,
    #[prost(uint32, tag = "9")]
    pub ply: u32,
    #[prost(string, tag = "10")]
    pub player_to_move_id: String,
    #[prost(message, repeated, tag = "11")]
    pub legal_moves: Vec<crownhead::proto::Move>,
    #[prost(bytes = "vec", tag = "100")]
    pub padding: Vec<u8>,
}

pub fn grpc<Reply, Call>() -> Grpc<Codec<Reply, Call>>
where
    Reply: Message + 'static,
    Call: Message + Default + 'static,
{
    Grpc::new(Codec::default())
}

pub async fn unary<Reply, Call>(
    request: http::Request<Incoming>,
    handle: impl Fn(Request<Call>) -> tonic::Result<Reply>,
) -> http::Response<Body>
where
    Reply: Message + 'static,
    Call: Message + Default + 'static,
{
    grpc().unary(service_fn(move |call| ready(handle(call).map(Response::new))), request).await
}

pub async fn server_stream<Updates, Call>(
    request: http::Request<Incoming>,
    handle: impl Fn(Request<Call>) -> tonic::Result<Updates>,
) -> http::Response<Body>
where
    Updates: Stream<Item = tonic::Result<Update>> + Send + 'static,
    Call: Message + Default + 'static,
{
    let service = service_fn(move |call| ready(handle(call).map(Response::new)));
    grpc().server_streaming(service, request).await
}
