//! Analyses and reviews for players, and the short queue in which they wait for a search thread.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep, timeout};

use super::{Error, Hub};
use crate::engine::{Analysis, Engine, Review};
use crate::game::PlayerId;
use crate::rules::{Move, Position};

/// An analysis that might have to wait longer than this is refused.
const LONGEST_WAIT: Duration = Duration::from_secs(5);

impl Hub {
    pub async fn analyze(
        &self,
        player: PlayerId,
        start: Position,
        moves: Vec<Move>,
        alternatives: usize,
        time_limit: Duration,
    ) -> Result<Analysis, Error> {
        let budget = time_limit.min(self.options.config.max_analysis_time);
        let search = move |engine: &mut Engine, stop: &mut dyn FnMut() -> bool| {
            engine.analyze(&start, &moves, alternatives, stop)
        };
        let found = self.analyses.run(player, budget, || self.searches.run(budget, None, search));
        found.await?.map_err(|_| Error::SearchFailed)
    }

    /// Judges the move after the first `ply` moves of a game. It is never refused, but waits.
    pub async fn review(
        &self,
        player: PlayerId,
        start: Position,
        moves: Arc<[Move]>,
        ply: usize,
        time_limit: Duration,
    ) -> Result<Review, Error> {
        let budget = time_limit.min(self.options.config.max_analysis_time);
        let search = move |engine: &mut Engine, stop: &mut dyn FnMut() -> bool| {
            engine.review(&start, &moves[..ply], moves[ply], stop)
        };
        let begin = || self.searches.run_patiently(budget, search.clone());
        self.analyses.run_patiently(player, budget, begin).await.map_err(|_| Error::SearchFailed)
    }
}

/// Lets as many analyses run as there are search threads, and the rest wait in order of arrival.
/// Each player has one place to wait in, so nobody can crowd the others out.
///
/// `bookings` guards the list of all that run or wait, from which waits are worked out. One that
/// ends, or whose caller leaves, wakes the next through `threads`.
pub(super) struct AnalysisQueue {
    size: usize,
    threads: Semaphore,
    /// By number, which is the order of arrival.
    bookings: Mutex<BTreeMap<u64, Booking>>,
}

struct Booking {
    player: PlayerId,
    budget: Duration,
    started: Option<Instant>,
}

/// Removes its booking when dropped.
struct Ticket<'a> {
    queue: &'a AnalysisQueue,
    number: u64,
}

impl AnalysisQueue {
    pub fn new(threads: usize) -> Self {
        Self { size: threads, threads: Semaphore::new(threads), bookings: Mutex::default() }
    }

    pub fn waiting(&self) -> usize {
        self.bookings.lock().values().filter(|booking| booking.started.is_none()).count()
    }

    /// Runs `search`, which takes at most `budget`, once a thread is free of other analyses.
    async fn run<Search: Future>(
        &self,
        player: PlayerId,
        budget: Duration,
        search: impl FnOnce() -> Search,
    ) -> Result<Search::Output, Error> {
        let ticket = self.book(player, budget)?;
        let _thread = self.threads.acquire().await;
        if let Some(booking) = self.bookings.lock().get_mut(&ticket.number) {
            booking.started = Some(Instant::now());
        }
        Ok(search().await)
    }

    /// Gives a search that may pause the same share as an analysis. It holds its place for little
    /// more than its `budget`, and then queues again, so that bots cannot hold up analyses through it.
    async fn run_patiently<Search: Future + Unpin>(
        &self,
        player: PlayerId,
        budget: Duration,
        begin: impl Fn() -> Search,
    ) -> Search::Output {
        let (longest, mut search) = (budget + Duration::from_millis(20), None);
        loop {
            let go_on = self.run(player.clone(), longest, || {
                timeout(longest, search.get_or_insert_with(&begin))
            });
            match go_on.await {
                Ok(Ok(found)) => return found,
                Err(Error::EngineBusy { retry_after }) => sleep(retry_after).await,
                _ => {}
            }
        }
    }

    /// A refusal names the time after which the same call is admitted, unless others come first.
    fn book(&self, player: PlayerId, budget: Duration) -> Result<Ticket<'_>, Error> {
        let (now, mut bookings) = (Instant::now(), self.bookings.lock());
        // How long each thread will be busy if every analysis uses its whole budget.
        let mut busy_for = BinaryHeap::from(vec![Reverse(Duration::ZERO); self.size]);
        let mut own_wait = Duration::ZERO;
        for booking in bookings.values() {
            let Some(mut soonest) = busy_for.peek_mut() else { break };
            if booking.player == player && booking.started.is_none() {
                own_wait = soonest.0;
            }
            soonest.0 += booking.budget.saturating_sub(now - booking.started.unwrap_or(now));
        }
        let wait = busy_for.peek().map_or(Duration::ZERO, |soonest| soonest.0);
        let retry_after = own_wait.max(wait.saturating_sub(LONGEST_WAIT));
        if !retry_after.is_zero() {
            return Err(Error::EngineBusy { retry_after });
        }
        let number = bookings.last_key_value().map_or(0, |(last, _)| last + 1);
        bookings.insert(number, Booking { player, budget, started: None });
        Ok(Ticket { queue: self, number })
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        self.queue.bookings.lock().remove(&self.number);
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;

    use super::*;

    /// Asks for an analysis that takes `millis`. Gives the milliseconds until its answer, or else
    /// those that its refusal names.
    async fn ask(queue: &AnalysisQueue, player: &str, millis: u64) -> Result<u128, u128> {
        let (asked, budget) = (Instant::now(), Duration::from_millis(millis));
        match queue.run(player.into(), budget, || sleep(budget)).await {
            Ok(()) => Ok(asked.elapsed().as_millis()),
            Err(Error::EngineBusy { retry_after }) => Err(retry_after.as_millis()),
            Err(other) => panic!("{other}"),
        }
    }

    #[tokio::test(start_paused = true)]
    async fn ten_players_who_ask_at_once_are_served_in_order() {
        let (queue, players) = (AnalysisQueue::new(2), "abcdefghij".split_inclusive(|_| true));
        let answered = join_all(players.map(|player| ask(&queue, player, 500))).await;
        assert_eq!(answered, [1, 1, 2, 2, 3, 3, 4, 4, 5, 5].map(|round| Ok(round * 500)));
    }

    #[tokio::test(start_paused = true)]
    async fn one_player_cannot_crowd_out_another() {
        let queue = AnalysisQueue::new(1);
        let asks = ["ada", "ada", "ada", "ada", "bob"].map(|player| ask(&queue, player, 200));
        assert_eq!(join_all(asks).await, [Ok(200), Ok(400), Err(200), Err(200), Ok(600)]);
    }

    #[tokio::test(start_paused = true)]
    async fn the_delay_in_a_refusal_is_the_least_that_is_enough() {
        let queue = AnalysisQueue::new(1);
        let ahead = join_all(["a", "b", "c"].map(|player| ask(&queue, player, 2_000)));
        let last = async {
            sleep(Duration::from_millis(300)).await;
            assert_eq!(ask(&queue, "d", 100).await, Err(700));
            sleep(Duration::from_millis(699)).await;
            assert_eq!(ask(&queue, "d", 100).await, Err(1));
            sleep(Duration::from_millis(1)).await;
            assert_eq!(ask(&queue, "d", 100).await, Ok(5_100));
        };
        tokio::join!(ahead, last);
    }

    /// The milliseconds until a turn of a review is answered that has 80 and takes `millis`.
    async fn review(queue: &AnalysisQueue, player: &str, millis: u64) -> u128 {
        let (asked, search) = (Instant::now(), || Box::pin(sleep(Duration::from_millis(millis))));
        queue.run_patiently(player.into(), Duration::from_millis(80), search).await;
        asked.elapsed().as_millis()
    }

    #[tokio::test(start_paused = true)]
    async fn many_reviews_of_one_player_wait_and_crowd_nobody_out() {
        let queue = AnalysisQueue::new(1);
        let reviews = join_all([(); 4].map(|()| review(&queue, "ada", 80)));
        let (reviews, other) = tokio::join!(biased; reviews, ask(&queue, "bob", 10));
        assert_eq!((reviews.len(), other), (4, Ok(170)));
    }

    #[tokio::test(start_paused = true)]
    async fn a_review_that_bots_hold_up_does_not_hold_up_an_analysis() {
        let queue = AnalysisQueue::new(1);
        let answered = tokio::join!(biased; review(&queue, "ada", 9_000), ask(&queue, "bob", 10));
        assert_eq!(answered, (9_000, Ok(110)));
    }

    #[tokio::test(start_paused = true)]
    async fn a_caller_who_leaves_frees_its_place() {
        let queue = AnalysisQueue::new(1);
        let endless = tokio::time::timeout(Duration::from_secs(1), ask(&queue, "ada", 3_600_000));
        assert!(endless.await.is_err());
        assert_eq!(ask(&queue, "bob", 100).await, Ok(100));
    }
}
