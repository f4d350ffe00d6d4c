//! `PlayGames`: a player's moves in, and its games' updates and its refusals out.
//!
//! The moves are read by a task of their own. The stream of replies is polled only while the client
//! reads it, and a move must be timed and played on its arrival even when the client does not.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use futures_util::{FutureExt, Stream, TryStreamExt, stream};
use tokio::sync::{Semaphore, mpsc, oneshot};
use tonic::Streaming;

use super::caller::{Caller, SignedIn};
use super::heartbeats::with_heartbeats;
use super::moves::Received;
use super::proto::play_games_request::Action;
use super::proto::{ErrorReason, MoveRefusal, PlayGamesRequest, PlayMoveRequest};
use super::rates::SlowLane;
use super::streams::{Permit, Replies};
use super::update::Update;
use super::{Api, Error, requests, variants};
use crate::auth::AuthError;
use crate::backlog::{Backlog, Charge};
use crate::game::{PlayerId, Timestamp};
use crate::hub::{Resender, View};
use crate::lobby::Audience;

/// How many of a stream's moves are played at once.
const MOVES_AT_ONCE: usize = 256;
/// How many more are read and timed meanwhile, and how many refusals are kept for a client that is
/// not reading. It is above the default quota of games, and a client has one move in each at most.
const MAX_WAITING: usize = 4_096;
const PLACES: usize = MOVES_AT_ONCE + MAX_WAITING;
/// About what a move that waits, or its refusal, holds.
const MOVE_BYTES: usize = 2 << 10;

/// Returns at once, so that the response's headers do not wait for the first message.
pub fn open(
    api: Api,
    player: &SignedIn,
    permit: Permit,
    backlog: Backlog,
    requests: Streaming<PlayGamesRequest>,
) -> Replies<Update> {
    let watcher = api.hub.watch_player(player.id().clone());
    let (started, start) = oneshot::channel();
    let (answers, unread_answers) = mpsc::channel(MAX_WAITING);
    let (resender, overflowed) = (watcher.resender(), Arc::<AtomicBool>::default());
    let reader = Arc::new(Reader {
        api: api.clone(),
        player: player.id().clone(),
        expires: player.token.expires,
        backlog,
        resender,
        answers,
        overflowed: overflowed.clone(),
        places: Semaphore::new(PLACES).into(),
        turns: Semaphore::new(MOVES_AT_ONCE),
    });
    // The stream counts towards its player's quota until its moves are played, but for any in a slow lane.
    let reading = permit.clone();
    tokio::spawn(reader.run(requests, started).map(|()| drop(reading)));

    let player = player.id().clone();
    let replies = async move {
        let Start { view, heartbeats, presence, remarks, all_variants } =
            start.await.map_err(|_| Error::shutting_down())??;
        let news = variants::only_asked_for(watcher.start().await?, &player, all_variants);
        let news = api.following_all(news, &player, view, presence);
        let audience = remarks.then(|| Audience::Player(player.clone()));
        let news = api.with_remarks(news, audience, &Caller::Player(player));
        let refusals = refusals(api.clone(), unread_answers, overflowed);
        Ok::<_, tonic::Status>(with_heartbeats(
            stream::select(news, refusals),
            heartbeats,
            &api.hub,
        ))
    };
    permit.serve(stream::once(Box::pin(replies)).try_flatten())
}

/// What the first message asks for.
struct Start {
    view: View,
    heartbeats: bool,
    presence: bool,
    remarks: bool,
    all_variants: bool,
}

/// A refused move, or the error that ends the stream. Boxed, so that an idle channel stays small.
type Answer = Box<(tonic::Result<MoveRefusal>, Charge)>;

fn refusals(
    api: Api,
    mut answers: mpsc::Receiver<Answer>,
    overflowed: Arc<AtomicBool>,
) -> impl Stream<Item = tonic::Result<Update>> {
    stream::poll_fn(move |context| {
        if answers.is_empty() && overflowed.load(Relaxed) {
            let message = format!(
                "over {MAX_WAITING} refusals went unread, and some are lost; connect again"
            );
            return Some(Err(Error::new(ErrorReason::QuotaExceeded, message).into())).into();
        }
        let update = |answer: Answer| Ok(Update::refusal(answer.0?, api.hub.clock().now()));
        answers.poll_recv(context).map(|answer| answer.map(update))
    })
}

/// Reads one stream's moves, and starts a task for each. Those wake the stream of replies by sending
/// it `answers`. The reading stops once that stream is dropped.
struct Reader {
    api: Api,
    player: PlayerId,
    expires: Timestamp,
    backlog: Backlog,
    resender: Resender,
    answers: mpsc::Sender<Answer>,
    /// Set once an answer was dropped for lack of room.
    overflowed: Arc<AtomicBool>,
    /// A permit for each move that is read and not yet answered, unless it is in a slow lane.
    places: Arc<Semaphore>,
    /// A permit for each move that is being played.
    turns: Semaphore,
}

impl Reader {
    async fn run(
        self: Arc<Self>,
        mut requests: Streaming<PlayGamesRequest>,
        started: oneshot::Sender<tonic::Result<Start>>,
    ) {
        let read = async {
            let start = read_start(&mut requests).await;
            let is_valid = start.is_ok();
            if started.send(start).is_ok()
                && is_valid
                && let Err(error) = self.read_moves(requests).await
            {
                self.answer(Err(error), self.backlog.charge(0));
            }
        };
        tokio::select! {
            () = read => {}
            () = self.answers.closed() => {}
        }
        // Moves that were read are played, even if the client has gone by then.
        let _all_played = self.places.acquire_many(PLACES as u32).await;
    }

    async fn read_moves(
        self: &Arc<Self>,
        mut requests: Streaming<PlayGamesRequest>,
    ) -> tonic::Result<()> {
        while let Some(request) = requests.message().await? {
            if *self.api.hub.clock().plausible_times().start() >= self.expires {
                return Err(AuthError::Expired.into());
            }
            let Some(Action::Play(mut request)) = request.action else {
                return Err(Error::invalid("after start, each message must be play").into());
            };
            let received = self.api.receive_move(&mut request);
            let lane = self.api.slow_lane_for(&self.player, &received);
            let charge = self.backlog.charge(MOVE_BYTES);
            let (reader, queued) =
                (self.clone(), Box::new(QueuedMove { received, echo: echo(request), charge }));
            match lane {
                None => {
                    let place = self.places.clone().acquire_owned().await;
                    tokio::spawn(reader.play_in_turn(queued).map(|()| drop(place)));
                }
                // It takes no place or turn, so that no legal move is read or played behind it.
                Some(lane) => drop(tokio::spawn(reader.play_in_lane(queued, lane))),
            }
        }
        Ok(())
    }

    async fn play_in_turn(self: Arc<Self>, queued: Box<QueuedMove>) {
        let _turn = self.turns.acquire().await;
        // Boxed, or a move that waits would hold as much as one that is being played.
        Box::pin(self.play(queued, None)).await;
    }

    async fn play_in_lane(self: Arc<Self>, queued: Box<QueuedMove>, lane: SlowLane) {
        tokio::select! {
            () = self.play(queued, Some(lane)) => {}
            () = self.backlog.evicted() => {}
        }
    }

    /// A move that is played needs no answer but its game's update.
    async fn play(&self, queued: Box<QueuedMove>, lane: Option<SlowLane>) {
        let QueuedMove { received, echo, charge } = *queued;
        match self.api.play(self.player.clone(), received, lane).await {
            Ok(played) if played.changed => {}
            Ok(retried) => self.resender.send_again(retried.snapshot.game.id()),
            Err(error) => self.answer(Ok(error.explain_in(echo)), charge),
        }
    }

    fn answer(&self, answer: tonic::Result<MoveRefusal>, charge: Charge) {
        if self.answers.try_send(Box::new((answer, charge))).is_err() {
            self.overflowed.store(true, Relaxed);
        }
    }
}

struct QueuedMove {
    received: Received,
    echo: MoveRefusal,
    charge: Charge,
}

async fn read_start(requests: &mut Streaming<PlayGamesRequest>) -> tonic::Result<Start> {
    match requests.message().await?.and_then(|request| request.action) {
        Some(Action::Start(start)) => Ok(Start {
            view: requests::view(start.view)?,
            heartbeats: start.heartbeats,
            presence: start.presence,
            remarks: start.remarks,
            all_variants: start.all_variants,
        }),
        _ => Err(Error::invalid("the first message of PlayGames must be start").into()),
    }
}

/// The fields by which a refusal says which move it is about.
fn echo(request: PlayMoveRequest) -> MoveRefusal {
    /// Longer than any spelling of a UUID.
    const MAX_ID_CHARS: usize = 64;
    let game_id = match request.game_id {
        id if id.len() <= MAX_ID_CHARS => id,
        long => long.chars().take(MAX_ID_CHARS).collect(),
    };
    MoveRefusal { game_id, seen_revision: request.seen_revision, ..Default::default() }
}
