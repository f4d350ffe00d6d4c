//! The figures of a run, for people and for scripts.

use std::fmt;

#[derive(serde::Serialize)]
pub struct Report {
    pub seconds: f64,
    pub moves: u64,
    pub moves_per_second: f64,
    /// Due at the fixed rate, but not sent by the end.
    pub missed_moves: u64,
    pub p50_ms: f64,
    pub p99_ms: f64,
    pub p999_ms: f64,
    pub max_ms: f64,
    /// The mean size of the game in an update.
    pub game_bytes: u64,
    pub finished_games: u64,
    pub spectator_updates: u64,
    pub bot_moves: u64,
    pub seekers_moves: u64,
    pub finished_tournaments: u64,
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { seconds, moves, moves_per_second, p50_ms, p99_ms, p999_ms, max_ms, .. } = self;
        write!(out, "{moves} moves in {seconds:.1} s: {moves_per_second:.0} moves a second")?;
        if *moves > 0 {
            write!(out, "\nmove to opponent: p50 {p50_ms:.2} ms, p99 {p99_ms:.2} ms, ")?;
            write!(out, "p99.9 {p999_ms:.2} ms, longest {max_ms:.2} ms")?;
        }
        let counts = [
            ("games finished", self.finished_games),
            ("updates seen by spectators", self.spectator_updates),
            ("moves by bots", self.bot_moves),
            ("moves by seekers", self.seekers_moves),
            ("tournaments finished", self.finished_tournaments),
            ("moves due but not sent by the end", self.missed_moves),
        ];
        for (what, count) in counts.into_iter().filter(|&(_, count)| count > 0) {
            write!(out, "\n{what}: {count}")?;
        }
        Ok(())
    }
}
