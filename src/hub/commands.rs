//! Carrying out a player's command, or an order of the server's.

use std::sync::Arc;

use tokio::time::timeout;

use super::commit::{Along, Attempt, retry_until_stored};
use super::deadlines::Settled;
use super::live::{Bookmark, WriteLock};
use super::tasks::{detached, detached_if_dropped};
use super::{Arrival, Error, Hub, Snapshot};
use crate::game::{
    Change, Command, Decision, Event, Game, GameId, Order, Past, PlayerId, Revision,
};
use crate::rules::BySide;
use crate::store::Claim;
use crate::store::db::Write;

pub struct Executed {
    pub snapshot: Arc<Snapshot>,
    /// False for a retry, and for a command that had nothing to do.
    pub changed: bool,
}

pub(super) struct Call {
    pub arrival: Arrival,
    pub act: Act,
}

pub(super) enum Act {
    /// The claims are to be won along with a seat.
    Command(PlayerId, Command, Vec<Claim>),
    /// The write is made along with any change.
    Order(Order, Box<Write>),
}

impl Act {
    fn past_needed(&self, game: &Game) -> Option<Revision> {
        match self {
            Self::Command(player, command, _) => game.past_needed(player, command),
            Self::Order(..) => None,
        }
    }
}

impl Call {
    async fn carry_out(self) -> Result<Executed, Error> {
        retry_until_stored(|| self.arrival.hub.attempt(&self)).await
    }
}

impl Hub {
    /// Carries out a command as of its arrival.
    pub async fn execute(
        &self,
        arrival: Arrival,
        player: PlayerId,
        command: Command,
    ) -> Result<Executed, Error> {
        let call = Call { arrival, act: Act::Command(player, command, Vec::new()) };
        detached_if_dropped(call.carry_out()).await
    }

    /// `also` is written along with the change, if there is one.
    pub async fn order(
        self: &Arc<Self>,
        game: GameId,
        order: Order,
        also: Write,
    ) -> Result<Executed, Error> {
        let call = Call { arrival: self.note_arrival(game), act: Act::Order(order, also.into()) };
        detached(call.carry_out()).await
    }

    /// The game, if it is live. With several nodes, it may be behind.
    pub fn peek(&self, game: GameId) -> Option<Arc<Game>> {
        self.cache.get(game).map(|live| live.game())
    }

    /// Whether memory alone shows, at little cost, that a command would change its game.
    pub fn is_plainly_allowed(&self, game: GameId, player: &PlayerId, command: &Command) -> bool {
        let Some(game) = self.peek(game) else { return false };
        let no_past = None::<Past<std::iter::Empty<Event>>>;
        game.past_needed(player, command).is_none()
            && matches!(
                game.decide(player, command, game.updated_at(), no_past),
                Ok(Decision::Change(_))
            )
    }

    /// Tries a command once. If the store fails, the time since its arrival is owed to the game.
    pub(super) async fn attempt(self: &Arc<Self>, call: &Call) -> Result<Attempt<Executed>, Error> {
        let outcome = self.settle_and_decide(call).await;
        if let Err(Error::Store(_)) = outcome {
            call.arrival.was_held_up();
        }
        outcome
    }

    async fn settle_and_decide(self: &Arc<Self>, call: &Call) -> Result<Attempt<Executed>, Error> {
        let live = self.find(call.arrival.game, self.pace_of_a_command()).await?;
        // Before the lock is taken, so that retries of old moves cannot hold up a new one.
        // It looks at the game once: after a second look, the bookmark could lie past what was seen.
        let latest = live.bookmark_latest();
        let seen = match call.act.past_needed(&latest.game) {
            Some(seen) => Box::pin(live.replay_to(seen, &mut self.pace_of_a_command())).await,
            None => latest,
        };
        loop {
            let lock = live.lock().await;
            if live.is_in_doubt() {
                self.catch_up(&live).await?;
            }
            let changed = live.changed.notified();
            let until = match self.settle(&lock, call.arrival.at).await? {
                Settled::At(revision) => {
                    return self.decide_and_commit(&lock, revision, &seen, call).await;
                }
                Settled::FlagWaitsUntil(until) => until,
            };
            // This command is late, and a move that was in time may be waiting for the lock.
            drop(lock);
            let _ = timeout(until.since(self.clock.now()), changed).await;
        }
    }

    async fn decide_and_commit(
        self: &Arc<Self>,
        live: &WriteLock<'_>,
        settled: Revision,
        seen: &Bookmark,
        call: &Call,
    ) -> Result<Attempt<Executed>, Error> {
        let game = live.game();
        let needed = call.act.past_needed(&game);
        let unseen = needed.map(|_| live.events_after(seen));
        // The game may have reached the revision that was seen only after the bookmark was taken.
        let first_unseen = unseen.as_ref().and_then(|later| later.events().next());
        let is_too_early = first_unseen
            .is_some_and(|event| Some(event.change.revision_after(seen.game.revision())) <= needed);
        if game.revision() != settled || is_too_early {
            return Ok(Attempt::LostRace);
        }
        let past = (unseen.as_ref())
            .map(|later| Past { seen: Game::clone(&seen.game), later: later.events() });
        let at = call.arrival.at.max(game.updated_at());
        let decision = match &call.act {
            Act::Command(player, command, _) => game.decide(player, command, at, past),
            Act::Order(order, _) => game.obey(*order),
        };
        // A change made from an old revision is caught by the append. Any other answer is not.
        if self.shared && !matches!(decision, Ok(Decision::Change(_))) {
            self.catch_up(live).await?;
        }
        if live.game().revision() != settled {
            return Ok(Attempt::LostRace);
        }
        let unchanged = |snapshot| Ok(Attempt::Done(Executed { snapshot, changed: false }));
        let mut change = match decision? {
            Decision::Change(change) => change,
            Decision::Nothing => return unchanged(live.latest()),
            Decision::AlreadyPlayed(then) => return unchanged(live.with_profiles(Arc::new(*then))),
        };
        let along = match (&call.act, &mut change) {
            (Act::Command(player, _, claims), Change::Joined(_, ratings)) => {
                let players = BySide::from_fn(|side| game.seated(side).unwrap_or(player));
                *ratings = Box::pin(self.start_ratings(game.settings(), players)).await?;
                Some(Box::new(Box::pin(self.along_with_joining(&game, player, claims)).await?))
            }
            (Act::Command(..), _) => None,
            (Act::Order(_, also), _) => {
                Some(Box::new(Along { also: Write::clone(also), ..Along::default() }))
            }
        };
        let committed = self.commit(live, &game, Event { at, change }, along).await?;
        Ok(committed.map(|snapshot| Executed { snapshot, changed: true }))
    }
}
