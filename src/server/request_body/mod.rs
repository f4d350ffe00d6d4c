//! A request's body, passed on only in whole messages that are unzipped, binary and within their
//! limits.
//!
//! tonic reserves as much memory as a message's prefix declares, and keeps it for the life of the
//! stream. So it sees no part of a message before all of it has come.

mod budget;
mod decoding;
#[cfg(test)]
mod tests;

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use bytes::{Buf, Bytes};
use futures_util::future::BoxFuture;
use http::Request;
use http_body::{Body, Frame};
use humantime::format_duration;
use tokio::time::{Instant, Sleep, sleep};
use tonic::Status;
use tower::BoxError;

use self::budget::{Budget, NoRoom, Share};
use self::decoding::Decoding;
pub use self::decoding::{PREFIX, Spelling};
use crate::api::{self, Error};
use crate::backlog::call_bytes;
use crate::occupancy::Network;
use crate::own_task::run_one_at_a_time;

const NEEDS_PREFIX: &str = "each message needs a prefix: 0, and its length in 4 bytes";
/// The size of each of the two budgets.
const BUDGET_BYTES: usize = 32 << 20;

type Polled = Poll<Option<Result<Frame<Bytes>, Status>>>;

/// What the bodies of all requests share. Each budget guards itself.
pub struct BodyLimits {
    /// A message of up to this size is small.
    small_bytes: usize,
    /// For small messages that are still on their way. Most come at once, and never touch it.
    small: Arc<Budget>,
    /// For large messages, until they are answered.
    large: Arc<Budget>,
    largest_bytes: usize,
    max_entries: usize,
    silence_timeout: Duration,
    message_timeout: Duration,
}

impl BodyLimits {
    pub fn new(
        small_bytes: usize,
        largest_bytes: usize,
        max_entries: usize,
        silence_timeout: Duration,
        message_timeout: Duration,
    ) -> Arc<Self> {
        let small = Budget::new(BUDGET_BYTES.max(small_bytes.saturating_mul(2)));
        let large = Budget::new(BUDGET_BYTES.max(largest_bytes.saturating_mul(2)));
        Arc::new(Self {
            small_bytes,
            small,
            large,
            largest_bytes,
            max_entries,
            silence_timeout,
            message_timeout,
        })
    }

    /// The limit on the JSON of a message whose binary form has this one. Escapes take three times
    /// the bytes of a character, and base64 makes a file a third longer.
    fn in_json(&self, max_bytes: usize) -> usize {
        let largest = self.largest_bytes.saturating_add(self.largest_bytes / 3 + self.small_bytes);
        max_bytes.saturating_mul(3).min(largest)
    }
}

pub struct RequestBody<B> {
    body: B,
    limits: Arc<BodyLimits>,
    from: Network,
    decoding: Decoding,
    /// Whether the client may send any number of messages, and be quiet between them for ever.
    is_stream: bool,
    call_bytes: usize,
    /// What has been received, and not yet looked at.
    unread: Bytes,
    /// The start of a message that is coming in pieces.
    partial: Vec<u8>,
    /// The length of a call's one message, once it has been passed on. The call holds it while the
    /// end of the body is awaited.
    passed_on: usize,
    /// Present if this method takes large messages. The request's extensions have it too, so that
    /// it lasts until the request is answered.
    large_share: Option<Arc<Share>>,
    /// A message that may be large, while it is decoded away from the threads that serve moves.
    being_decoded: Option<BoxFuture<'static, Result<Bytes, Error>>>,
    waiting: Option<Waiting>,
}

/// The wait for the rest of one message.
struct Waiting {
    began: Instant,
    last_heard: Instant,
    timer: Pin<Box<Sleep>>,
    small_share: Option<Share>,
}

impl<B> RequestBody<B> {
    pub fn wrap(
        request: Request<B>,
        limits: &Arc<BodyLimits>,
        max_binary_bytes: usize,
        is_stream: bool,
        spelling: Spelling,
    ) -> Request<Self> {
        let max_bytes = match spelling.json_of {
            Some(_) => limits.in_json(max_binary_bytes),
            None => max_binary_bytes,
        };
        let from = api::network_in(request.extensions());
        let (mut head, body) = request.into_parts();
        let large_share =
            (max_bytes > limits.small_bytes).then(|| Arc::new(limits.large.share(from)));
        if let Some(share) = &large_share {
            head.extensions.insert(share.clone());
        }
        let body = Self {
            body,
            limits: limits.clone(),
            from,
            decoding: Decoding {
                spelling,
                zipped_with_gzip: head.headers.get("grpc-encoding").is_some_and(|it| it == "gzip"),
                max_bytes,
                max_binary_bytes,
                max_entries: limits.max_entries,
            },
            is_stream,
            call_bytes: call_bytes(&head.headers),
            unread: Bytes::new(),
            partial: if spelling.has_prefixes { Vec::new() } else { vec![0; PREFIX] },
            passed_on: 0,
            large_share,
            being_decoded: None,
            waiting: None,
        };
        Request::from_parts(head, body)
    }

    /// The length, with its prefix, of the message that `start` begins, once that can be known.
    fn declared_length(&self, start: &[u8]) -> Result<Option<usize>, Error> {
        let Some(mut length) = start.get(1..PREFIX) else { return Ok(None) };
        if start[0] == b'{' {
            return Err(Error::invalid(NEEDS_PREFIX));
        }
        Ok(Some(PREFIX + self.decoding.within_limit(length.get_u32() as usize)?))
    }

    /// Takes the next message out of what has been received, if all of it is there.
    fn next_message(&mut self) -> Result<Option<Bytes>, Error> {
        if !self.decoding.spelling.has_prefixes {
            self.decoding.within_limit(self.partial.len() - PREFIX + self.unread.len())?;
            self.partial.extend_from_slice(&self.unread);
            return Ok(None);
        }
        if self.partial.is_empty()
            && let Some(length) = self.declared_length(&self.unread)?
            && length <= self.unread.len()
        {
            return Ok(Some(self.unread.split_to(length)));
        }
        while !self.unread.is_empty() {
            let length = self.declared_length(&self.partial)?.unwrap_or(PREFIX);
            let piece = self.unread.len().min(length - self.partial.len());
            self.partial.extend_from_slice(&self.unread.split_to(piece));
            if self.declared_length(&self.partial)? == Some(self.partial.len()) {
                return Ok(Some(std::mem::take(&mut self.partial).into()));
            }
        }
        Ok(None)
    }

    /// Only a method that takes large messages waits in line for a thread, so a move never does.
    fn poll_decode(&mut self, message: Bytes, context: &mut Context) -> Polled {
        if self.passed_on > 0 {
            Err(Error::invalid("this call takes one message, not several"))?;
        }
        let (decoding, small_bytes) = (self.decoding, self.limits.small_bytes);
        if decoding.max_binary_bytes <= small_bytes || !decoding.has_work_with(&message) {
            return self.pass_on(decoding.decode(message)?);
        }
        self.charge_if_large(message.len())?;
        self.being_decoded = Some(Box::pin(run_one_at_a_time(move || decoding.decode(message))));
        context.waker().wake_by_ref();
        Poll::Pending
    }

    fn pass_on(&mut self, message: Bytes) -> Polled {
        self.charge_if_large(message.len())?;
        if self.is_stream {
            self.waiting = None;
        } else {
            self.passed_on = message.len();
        }
        Poll::Ready(Some(Ok(Frame::data(message))))
    }

    /// Counts a whole message against the large budget, from which it cannot be pushed out.
    fn charge_if_large(&self, length: usize) -> Result<(), Error> {
        self.large_share_for(length).map_or(Ok(()), |share| Ok(share.hold(length, None)?))
    }

    /// The share of the large budget, if a message of this length needs it.
    fn large_share_for(&self, length: usize) -> Option<&Share> {
        self.large_share.as_deref().filter(|_| length > PREFIX + self.limits.small_bytes)
    }

    /// Waits for the client, and gives the refusal if that takes too long or too much memory.
    fn poll_refusal(&mut self, context: &mut Context) -> Poll<Status> {
        if self.is_stream && self.partial.is_empty() {
            return Poll::Pending;
        }
        let BodyLimits { silence_timeout, message_timeout, .. } = *self.limits;
        let mut waiting = self.waiting.take().unwrap_or_else(|| Waiting {
            began: Instant::now(),
            last_heard: Instant::now(),
            timer: Box::pin(sleep(silence_timeout)),
            small_share: None,
        });
        let held = self.partial.len().max(self.passed_on);
        let share = match self.large_share_for(held) {
            Some(large) => {
                waiting.small_share = None;
                large
            }
            None => waiting.small_share.get_or_insert_with(|| self.limits.small.share(self.from)),
        };
        if let Err(full) = share.hold(self.call_bytes + held, Some(context.waker())) {
            return Poll::Ready(Error::from(full).into());
        }

        let waiting = self.waiting.insert(waiting);
        let (give_up, limit) = (waiting.last_heard + silence_timeout, silence_timeout)
            .min((waiting.began + message_timeout, message_timeout));
        waiting.timer.as_mut().reset(give_up);
        ready!(waiting.timer.as_mut().poll(context));
        let limit = format_duration(limit);
        let message = format!("the rest of the request did not come in {limit}: repeat the call");
        Poll::Ready(Status::deadline_exceeded(message))
    }
}

impl From<NoRoom> for Error {
    fn from(_: NoRoom) -> Self {
        let message = "the server has too many unfinished requests; wait, and retry";
        Self::rate_limited(message, Duration::from_secs(1))
    }
}

impl<B: Body<Data = Bytes, Error: Into<BoxError>> + Unpin> Body for RequestBody<B> {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context) -> Polled {
        if let Some(decoding) = &mut self.being_decoded {
            let decoded = ready!(decoding.as_mut().poll(context));
            self.being_decoded = None;
            return self.pass_on(decoded?);
        }
        if !self.decoding.spelling.has_prefixes {
            if self.passed_on > 0 {
                return Poll::Ready(None);
            }
            // A content-length says at once that there will be too much.
            self.decoding.within_limit(self.body.size_hint().lower() as usize)?;
        }
        loop {
            if let Some(message) = self.next_message()? {
                return self.poll_decode(message, context);
            }
            // An empty slice would keep the connection's whole read buffer alive.
            self.unread = Bytes::new();
            let Poll::Ready(frame) = Pin::new(&mut self.body).poll_frame(context) else {
                return self.poll_refusal(context).map(|refusal| Some(Err(refusal)));
            };
            match frame.transpose().map_err(|error| Status::from_error(error.into()))? {
                Some(frame) => self.unread = frame.into_data().unwrap_or_default(),
                None if !self.decoding.spelling.has_prefixes => {
                    let message = std::mem::take(&mut self.partial);
                    let message = self.decoding.with_prefix(message);
                    return self.poll_decode(message, context);
                }
                None if self.partial.is_empty() && self.passed_on == 0 && !self.is_stream => {
                    Err(Error::invalid(format!("the request has no message; {NEEDS_PREFIX}")))?;
                }
                None if self.partial.is_empty() => {
                    self.charge_if_large(self.passed_on)?;
                    return Poll::Ready(None);
                }
                None => Err(Error::invalid("the request ends in the middle of a message"))?,
            }
            if let Some(waiting) = &mut self.waiting {
                waiting.last_heard = Instant::now();
            }
        }
    }
}
