//! What has been counted since measuring began.

use std::time::{Duration, Instant};

use hdrhistogram::Histogram;
use parking_lot::Mutex;

use super::report::Report;

/// The counts that the tasks of all tables and background clients add to, and that the progress
/// line and the report read.
///
/// One mutex guards them all, so that a restart or a report sees one moment. It is never held
/// across an await, and nobody waits for a count to change.
pub struct Tally(Mutex<Counts>);

struct Counts {
    since: Instant,
    /// In microseconds.
    delays: Histogram<u64>,
    moves: u64,
    missed_moves: u64,
    game_bytes: u64,
    finished_games: u64,
    spectator_updates: u64,
    bot_moves: u64,
    seekers_moves: u64,
    finished_tournaments: u64,
}

impl Counts {
    fn new() -> Self {
        const DAY: u64 = 24 * 60 * 60 * 1_000_000;
        Self {
            since: Instant::now(),
            delays: Histogram::new_with_max(DAY, 3).expect("the bounds are valid"),
            moves: 0,
            missed_moves: 0,
            game_bytes: 0,
            finished_games: 0,
            spectator_updates: 0,
            bot_moves: 0,
            seekers_moves: 0,
            finished_tournaments: 0,
        }
    }
}

impl Tally {
    pub fn new() -> Self {
        Self(Mutex::new(Counts::new()))
    }

    pub fn restart(&self) {
        *self.0.lock() = Counts::new();
    }

    pub fn moved(&self, delay: Duration, game_bytes: usize) {
        let mut counts = self.0.lock();
        counts.delays.saturating_record(delay.as_micros() as u64);
        counts.moves += 1;
        counts.game_bytes += game_bytes as u64;
    }

    /// Records how long a move that was never sent has been due. Otherwise a stall at the end of
    /// the run would not show in the delays.
    pub fn missed(&self, wait: Duration) {
        let mut counts = self.0.lock();
        counts.delays.saturating_record(wait.as_micros() as u64);
        counts.missed_moves += 1;
    }

    pub fn finished_game(&self) {
        self.0.lock().finished_games += 1;
    }

    pub fn spectator_update(&self) {
        self.0.lock().spectator_updates += 1;
    }

    pub fn bot_move(&self) {
        self.0.lock().bot_moves += 1;
    }

    pub fn seekers_move(&self) {
        self.0.lock().seekers_moves += 1;
    }

    pub fn finished_tournament(&self) {
        self.0.lock().finished_tournaments += 1;
    }

    pub fn report(&self) -> Report {
        let counts = self.0.lock();
        let seconds = counts.since.elapsed().as_secs_f64();
        let millis = |quantile| counts.delays.value_at_quantile(quantile) as f64 / 1e3;
        Report {
            seconds,
            moves: counts.moves,
            moves_per_second: counts.moves as f64 / seconds,
            missed_moves: counts.missed_moves,
            p50_ms: millis(0.5),
            p99_ms: millis(0.99),
            p999_ms: millis(0.999),
            max_ms: millis(1.0),
            game_bytes: counts.game_bytes / counts.moves.max(1),
            finished_games: counts.finished_games,
            spectator_updates: counts.spectator_updates,
            bot_moves: counts.bot_moves,
            seekers_moves: counts.seekers_moves,
            finished_tournaments: counts.finished_tournaments,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missed_moves_count_as_delays_but_not_as_moves() {
        let tally = Tally::new();
        (0..98).for_each(|_| tally.moved(Duration::from_millis(1), 300));
        (0..2).for_each(|_| tally.missed(Duration::from_millis(2)));
        let Report { moves, missed_moves, p50_ms, p99_ms, game_bytes, .. } = tally.report();
        assert_eq!((moves, missed_moves, game_bytes), (98, 2, 300));
        assert_eq!((p50_ms, p99_ms), (1.0, 2.0));
    }
}
