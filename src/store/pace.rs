//! How soon one commit may follow another.

use std::time::Duration;

/// The least time from the start of a commit of so many `writes` to the start of the next.
///
/// A commit costs as much CPU as several moves, so a busy store saves by making fewer. A quiet one
/// would save little, and never waits.
pub fn interval_after(writes: usize, longest: Duration) -> Duration {
    match writes {
        ..3 => Duration::ZERO,
        3..20 => longest / 2,
        20.. => longest,
    }
}
