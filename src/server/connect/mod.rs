//! The [Connect protocol](https://connectrpc.com/docs/protocol): calls as plain HTTP, in JSON or
//! binary. Each is turned into a gRPC call to the same [`Services`], and its reply is turned back.

mod error;
mod reply;
mod request;

use std::sync::Arc;

use http::header::CACHE_CONTROL;
use http::{HeaderValue, Request, Response};
use hyper::body::Incoming;
use tonic::body::Body;

pub use self::request::is_call;
use super::method::Method;
use super::services::Services;
use crate::api::backlog_in;

/// How the messages of one call are sent.
#[derive(Clone, Copy)]
struct Call {
    method: &'static Method,
    codec: Codec,
    accepts_gzip: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Codec {
    Json,
    Binary,
}

impl Codec {
    const ALL: [Self; 2] = [Self::Json, Self::Binary];

    fn content_type(self, streams: bool) -> &'static str {
        match (self, streams) {
            (Self::Json, false) => "application/json",
            (Self::Binary, false) => "application/proto",
            (Self::Json, true) => "application/connect+json",
            (Self::Binary, true) => "application/connect+proto",
        }
    }
}

pub async fn answer(services: Arc<Services>, request: Request<Incoming>) -> Response<Body> {
    let is_get = request.method() == http::Method::GET;
    let backlog = backlog_in(request.extensions());
    let (call, translated) = match request::translate(request) {
        Ok(read) => read,
        Err(mismatch) => return mismatch.into(),
    };
    let Ok(answer) = match translated {
        Ok((request, spelling)) => services.call(request, spelling).await,
        Err(refusal) => Ok(refusal.into_http()),
    };
    let mut response = match call.method.streams() {
        true => reply::stream(call, answer),
        false => reply::single(call, answer, backlog)
            .await
            .unwrap_or_else(|status| error::reply(&status)),
    };
    if is_get {
        // Games change, and a reply may be for its caller alone.
        response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    }
    response
}
