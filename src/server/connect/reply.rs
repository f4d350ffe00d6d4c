//! A gRPC reply, made into one for Connect.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use bytes::{Buf, BufMut, Bytes};
use flate2::Compression;
use http::header::{CONTENT_ENCODING, CONTENT_TYPE};
use http::{HeaderMap, HeaderValue, Response};
use http_body::Frame;
use http_body_util::BodyExt;
use tonic::body::Body;
use tonic::{Code, Status};

use super::{Call, Codec, error};
use crate::backlog::Backlog;
use crate::own_task::run_one_at_a_time;
use crate::server::request_body::PREFIX;
use crate::server::{gzip, json, page};

/// The game after a move is smaller as a rule, and zipping it would cost more than the move.
const ZIP_FROM_BYTES: usize = 8 << 10;
/// From this size, a reply is encoded away from the threads that serve moves.
const LONG_BYTES: usize = 64 << 10;

// The flags in a message's prefix.
const ZIPPED: u8 = 1;
const END_OF_STREAM: u8 = 2;

pub async fn single(
    call: Call,
    answer: Response<Body>,
    backlog: Backlog,
) -> Result<Response<Body>, Status> {
    check(answer.headers())?;
    let collected = answer.into_body().collect().await?;
    collected.trailers().map_or(Ok(()), check)?;
    let message = next_message(&mut collected.to_bytes())?;
    let (message, is_zipped) = match message.len() {
        ..LONG_BYTES => call.encode(message)?,
        bytes => {
            let _waiting = backlog.charge(bytes);
            run_one_at_a_time(move || call.encode(message)).await?
        }
    };
    let mut response = page::new(call.codec.content_type(false), message);
    response.headers_mut().extend(is_zipped.then_some((CONTENT_ENCODING, gzip::NAME)));
    Ok(response)
}

/// Its status is 200 whatever happens, and its last message says how it ended.
pub fn stream(call: Call, answer: Response<Body>) -> Response<Body> {
    let content_type = call.codec.content_type(true);
    if let Some(status) = Status::from_header_map(answer.headers()) {
        // The reason goes in no header, since Connect's clients would join the two.
        return page::new(content_type, end_of_stream(&status));
    }
    let mut response = Response::new(Body::new(Replies { call, open: Some(answer.into_body()) }));
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    if call.accepts_gzip {
        response.headers_mut().insert("connect-content-encoding", gzip::NAME);
    }
    response
}

fn check(headers: &HeaderMap) -> Result<(), Status> {
    match headers.get(Status::GRPC_STATUS).map(|code| Code::from_bytes(code.as_bytes())) {
        None | Some(Code::Ok) => Ok(()),
        Some(_) => Status::from_header_map(headers).map_or(Ok(()), Err),
    }
}

/// tonic puts only whole messages in a frame.
fn next_message(frame: &mut Bytes) -> Result<Bytes, Status> {
    let end = frame.get(1..PREFIX).map(|mut length| PREFIX + length.get_u32() as usize);
    let end = end.filter(|&end| end <= frame.len());
    Ok(frame.split_to(end.ok_or_else(|| Status::internal("a reply is cut short"))?).slice(PREFIX..))
}

fn push_with_prefix(frame: &mut Vec<u8>, flags: u8, message: &[u8]) {
    frame.reserve(PREFIX + message.len());
    frame.put_u8(flags);
    frame.put_u32(message.len() as u32);
    frame.extend(message);
}

fn end_of_stream(status: &Status) -> Bytes {
    let mut frame = Vec::new();
    push_with_prefix(&mut frame, END_OF_STREAM, error::ending(status).to_string().as_bytes());
    frame.into()
}

impl Call {
    /// A message as this client wants it, and whether it is zipped.
    fn encode(self, mut message: Bytes) -> Result<(Bytes, bool), Status> {
        if self.codec == Codec::Json {
            let mut text = Vec::with_capacity(2 * message.len() + 1024);
            json::write(&self.method.reply_type, &message, &mut text)
                .map_err(|_| Status::internal("the reply cannot be written as JSON"))?;
            message = text.into();
        }
        if !self.accepts_gzip || message.len() < ZIP_FROM_BYTES {
            return Ok((message, false));
        }
        Ok((gzip::compress(&message, Compression::fast()), true))
    }

    fn encode_all(self, mut messages: Bytes) -> Result<Bytes, Status> {
        let mut frame = Vec::new();
        while !messages.is_empty() {
            let (message, is_zipped) = self.encode(next_message(&mut messages)?)?;
            push_with_prefix(&mut frame, if is_zipped { ZIPPED } else { 0 }, &message);
        }
        Ok(frame.into())
    }
}

struct Replies {
    call: Call,
    /// `None` once the end has been sent.
    open: Option<Body>,
}

impl http_body::Body for Replies {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, Status>>> {
        let Some(replies) = &mut self.open else { return Poll::Ready(None) };
        let unexplained = || Status::internal("the stream ended without a status");
        let data = match ready!(Pin::new(replies).poll_frame(context)) {
            Some(Ok(frame)) => match frame.into_data().map_err(Frame::into_trailers) {
                Ok(messages) => self.call.encode_all(messages),
                Err(trailers) => Err(Status::from_header_map(&trailers.unwrap_or_default())
                    .unwrap_or_else(unexplained)),
            },
            Some(Err(status)) => Err(status),
            None => Err(unexplained()),
        };
        let data = data.unwrap_or_else(|ending| {
            self.open = None;
            end_of_stream(&ending)
        });
        Poll::Ready(Some(Ok(Frame::data(data))))
    }

    fn is_end_stream(&self) -> bool {
        self.open.is_none()
    }
}
