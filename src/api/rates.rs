//! How often each caller may call. A whole minute's allowance may be used at once.
//!
//! A player who has used up its allowance has a reserve of the same size, which is only for the
//! calls that playing needs. So no amount of reading or analysis locks it out of its games.
//!
//! Moves cannot be refused for their rate, since it takes work to learn whether one is legal or a
//! retry. Instead, a player who wastes too many gets a *slow lane*. Its moves wait in line there,
//! except for the plainly legal ones.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::RwLock;
use tokio::time::{Instant, sleep};

use super::caller::Caller;
use super::{Error, Limits};
use crate::game::PlayerId;
use crate::occupancy::Network;
use crate::rate::Rate;

const WRONG_GUESSES_PER_MINUTE: NonZeroU32 = NonZeroU32::new(20).unwrap();
const GUEST_TOURNAMENTS_AN_HOUR: u32 = 60;
const PHRASES_IN_A_ROW: u32 = 5;
const PHRASE_EVERY: Duration = Duration::from_secs(10);
/// How long each move takes to pass through a slow lane.
const SLOW_LANE_PAUSE: Duration = Duration::from_millis(50);
/// It is above the default quota of games, and an honest client has one move in each at most.
const SLOW_LANE_LENGTH: usize = 4_096;
/// How long a player keeps its slow lane after it last went past its rate.
const SLOW_LANE_LIFE: Duration = Duration::from_secs(60);

/// Guards each caller's allowance. A call past it is refused. Only moves wait, in a slow lane,
/// where each wakes the next.
pub struct Rates {
    enforced: bool,
    players: Limit,
    reserves: Limit,
    retries: Limit,
    anonymous: Limit,
    guests: Limit,
    wrong_guesses: Limit,
    wrong_codes: Limit,
    phrases: Limit,
    guest_tournaments: Limit,
    slow_lanes: RwLock<HashMap<PlayerId, (SlowLane, Instant)>>,
}

#[derive(Clone, Default)]
pub struct SlowLane(Arc<tokio::sync::Mutex<()>>);

impl SlowLane {
    /// It stays open past its time for as long as moves wait in it.
    fn is_open(&self, until: Instant) -> bool {
        Instant::now() < until || Arc::strong_count(&self.0) > 1
    }

    pub async fn pass(self) -> Result<(), Error> {
        if Arc::strong_count(&self.0) > SLOW_LANE_LENGTH {
            let message = "too many of your moves are waiting; send one at a time in each game";
            return Err(Error::rate_limited(message, SLOW_LANE_PAUSE));
        }
        let _first_in_line = self.0.lock().await;
        sleep(SLOW_LANE_PAUSE).await;
        Ok(())
    }
}

struct Limit {
    rate: Rate<Caller>,
    in_words: String,
}

impl Rates {
    pub fn new(limits: &Limits) -> Self {
        let rate = |per_minute, counted| Limit {
            rate: Rate::per_minute(per_minute),
            in_words: format!("{per_minute} {counted} a minute"),
        };
        Self {
            enforced: !limits.no_rate_limits,
            players: rate(limits.calls_per_minute, "calls by one player"),
            reserves: rate(limits.calls_per_minute, "calls by one player"),
            retries: rate(limits.calls_per_minute, "retries by one player"),
            slow_lanes: RwLock::default(),
            anonymous: rate(limits.anonymous_calls_per_minute, "anonymous calls from one address"),
            guests: rate(limits.guests_per_minute, "new guests from one address"),
            wrong_guesses: rate(WRONG_GUESSES_PER_MINUTE, "wrong admin tokens"),
            wrong_codes: rate(WRONG_GUESSES_PER_MINUTE, "wrong codes"),
            guest_tournaments: Limit {
                rate: Rate::new(
                    GUEST_TOURNAMENTS_AN_HOUR,
                    Duration::from_secs(3_600) / GUEST_TOURNAMENTS_AN_HOUR,
                ),
                in_words: format!(
                    "{GUEST_TOURNAMENTS_AN_HOUR} new tournaments an hour for the guests at one address"
                ),
            },
            phrases: Limit {
                rate: Rate::new(PHRASES_IN_A_ROW, PHRASE_EVERY),
                in_words: format!(
                    "{PHRASES_IN_A_ROW} phrases in a row, then one every {PHRASE_EVERY:?}"
                ),
            },
        }
    }

    pub fn count_call(&self, caller: &Caller) -> Result<(), Error> {
        match caller {
            Caller::Player(_) => self.count(&self.players, caller),
            Caller::Anonymous(_) => self.count(&self.anonymous, caller),
            Caller::Operator => Ok(()),
        }
    }

    pub fn count_call_to_play(&self, player: &PlayerId) -> Result<(), Error> {
        let caller = Caller::Player(player.clone());
        self.count(&self.players, &caller).or_else(|_| self.count(&self.reserves, &caller))
    }

    pub fn count_refused_move(&self, player: &PlayerId) -> Result<(), Error> {
        self.count_wasted_move(&self.players, player)
    }

    pub fn count_retried_move(&self, player: &PlayerId) {
        let _ = self.count_wasted_move(&self.retries, player);
    }

    fn count_wasted_move(&self, limit: &Limit, player: &PlayerId) -> Result<(), Error> {
        self.count(limit, &Caller::Player(player.clone())).inspect_err(|_| {
            let (until, mut lanes) = (Instant::now() + SLOW_LANE_LIFE, self.slow_lanes.write());
            lanes.entry(player.clone()).or_insert_with(|| (SlowLane::default(), until)).1 = until;
        })
    }

    pub fn slow_lane(&self, player: &PlayerId) -> Option<SlowLane> {
        let lanes = self.slow_lanes.read();
        let (lane, until) = lanes.get(player)?;
        lane.is_open(*until).then(|| lane.clone())
    }

    pub fn count_guest(&self, network: Network) -> Result<(), Error> {
        self.count(&self.guests, &Caller::Anonymous(network))
    }

    pub fn count_guest_tournament(&self, network: Network) -> Result<(), Error> {
        self.count(&self.guest_tournaments, &Caller::Anonymous(network))
    }

    pub fn count_wrong_guess(&self, guesser: &Caller) -> Result<(), Error> {
        self.count(&self.wrong_guesses, guesser)
    }

    /// Past the rate a right code is refused too, or the answers would still tell which is right.
    pub async fn guess_code<T>(
        &self,
        guesser: &Caller,
        look_up: impl Future<Output = Result<T, Error>>,
    ) -> Result<T, Error> {
        self.count(&self.wrong_codes, guesser)?;
        let found = look_up.await;
        if !found.as_ref().is_err_and(Error::is_refusal) {
            self.wrong_codes.rate.give_back(guesser);
        }
        found
    }

    /// A phrase counts only if it may have been said.
    pub async fn say(
        &self,
        speaker: &Caller,
        say: impl Future<Output = Result<(), Error>>,
    ) -> Result<(), Error> {
        self.count(&self.phrases, speaker)?;
        let said = say.await;
        if said.as_ref().is_err_and(Error::is_refusal) {
            self.phrases.rate.give_back(speaker);
        }
        said
    }

    fn count(&self, Limit { rate, in_words }: &Limit, caller: &Caller) -> Result<(), Error> {
        if !self.enforced || *caller == Caller::Operator {
            return Ok(());
        }
        let refusal =
            |wait| Error::rate_limited(format!("the limit is {in_words}; wait, and retry"), wait);
        rate.take(caller).map_err(refusal)
    }

    /// Forgets the callers whose allowance is whole again.
    pub async fn forget_idle_callers(self: Arc<Self>) {
        loop {
            sleep(Duration::from_secs(30)).await;
            (self.slow_lanes.write()).retain(|_, (lane, until)| lane.is_open(*until));
            let Self { players, reserves, retries, anonymous, guests, .. } = &*self;
            let rare = [&self.wrong_guesses, &self.wrong_codes, &self.guest_tournaments];
            for limit in
                [players, reserves, retries, anonymous, guests, &self.phrases].iter().chain(&rare)
            {
                limit.rate.forget_the_idle();
            }
        }
    }
}
