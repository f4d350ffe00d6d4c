//! All that is durable, in four parts: the [`log`] of games, the other tables in [`db`], the
//! [`jobs`] that wait to be done, and the [`bus`] between nodes.
//!
//! A store only has to keep the log and run SQL. Lists, quotas, claims and jobs are written once.

pub mod bus;
pub mod check;
pub mod db;
mod heartbeat;
pub mod jobs;
mod location;
pub mod log;
mod memory;
mod pace;
pub mod players;
pub mod postgres;
pub mod settings;
pub mod sqlite;

#[cfg(test)]
pub mod tests;

use std::ops::Range;
use std::sync::Arc;

use async_trait::async_trait;
use uuid::Uuid;

use self::bus::Bus;
pub use self::db::{Denial, QuotaError, WriteError};
use self::db::{Row, Statement, Write};
pub use self::heartbeat::{HEARTBEAT_EVERY, Heartbeat, LONGEST_GAP, Outage, Times};
pub use self::location::Location;
pub use self::log::{
    Append, Claim, ClaimKey, Commit, Cursor, Damage, Found, Hint, Loaded, Log, Previous, Query,
    Quota, Summary,
};
use self::log::{claims, games};
pub use self::memory::MemoryStore;
use crate::game::{GameId, Revision, Timestamp};

/// A read sees every write that, before the read began, had succeeded or been seen by another read.
/// It sees none that is not yet durable.
#[async_trait]
pub trait Reader: Send + Sync {
    async fn read(&self, query: Statement) -> Result<Vec<Row>, StoreError>;

    /// Each game's events after a revision (0 for all), in one query.
    async fn load_all(&self, wanted: &[(GameId, Revision)]) -> Result<Vec<Found>, StoreError>;
}

/// Durable storage, shared by all tasks of a node, and with PostgreSQL by several nodes.
///
/// Every method answers within a few seconds, if only with an error, unless a local disk hangs.
#[async_trait]
pub trait Store: Reader + 'static {
    /// Writes all of `commit` or none of it, and returns once it is durable.
    ///
    /// After [`WriteError::Store`] it may or may not have been written. If an event was, the next
    /// successful load shows it, or else a later [`Hint`] does.
    async fn commit(&self, commit: Commit) -> Result<(), WriteError>;

    /// Deadlines that are not after `until`, in order. With several nodes, some that are left out
    /// for `limit` may be earlier than some that are given.
    async fn deadlines(
        &self,
        until: Timestamp,
        limit: usize,
    ) -> Result<Vec<(Timestamp, GameId)>, StoreError>;

    /// The games whose deadline lies in one of these spans.
    async fn deadlines_within(&self, spans: &[Range<Timestamp>])
    -> Result<Vec<GameId>, StoreError>;

    /// Games that have awaited a bot since `since` or earlier, longest waiting first.
    async fn awaiting_bots(
        &self,
        since: Timestamp,
        limit: usize,
    ) -> Result<Vec<GameId>, StoreError>;

    /// How many games are unfinished. With several nodes it may be a few seconds old.
    async fn count_unfinished(&self) -> Result<u64, StoreError>;

    /// Commits a heartbeat, and fails whenever an `append` would. A gap of over [`LONGEST_GAP`]
    /// since the latest heartbeat of any node is recorded as an outage.
    async fn heartbeat(&self, heartbeat: Heartbeat) -> Result<Vec<Outage>, StoreError>;

    /// Whether any node that has written a heartbeat is still running. Ask before writing one.
    async fn others_are_running(&self) -> Result<bool, StoreError> {
        Ok(false)
    }

    /// The latest heartbeat and the database's own time, for a node to check its clock against.
    async fn times(&self) -> Result<Times, StoreError>;

    fn bus(&self) -> &Bus;

    /// Whether other nodes may write too. Only then does an append publish a [`Hint`].
    fn is_shared(&self) -> bool {
        false
    }

    /// Stands for this node in `live_nodes`.
    fn node(&self) -> Uuid {
        Uuid::nil()
    }

    /// This node, and then all others whose heartbeats are current.
    async fn live_nodes(&self) -> Result<Vec<Uuid>, StoreError> {
        Ok(vec![self.node()])
    }

    /// Finishes the writes under way and lets go of the store.
    async fn close(&self) {}

    // No store has its own version of the methods below.

    async fn append(&self, append: Append) -> Result<(), WriteError> {
        self.commit(append.into()).await
    }

    async fn write(&self, write: Write) -> Result<(), WriteError> {
        self.commit(Commit { log: None, write }).await
    }

    /// Takes a damaged game out of lists, quotas, claims and deadlines. Its bytes are kept.
    async fn set_aside(&self, game: GameId) -> Result<(), WriteError> {
        self.commit(games::set_aside(game)).await
    }

    /// Removes a game. It is a conflict if the game is unfinished.
    async fn delete_game(&self, game: GameId) -> Result<(), WriteError> {
        self.commit(games::delete(game)).await
    }

    /// The games that pass the query's filters, in descending order of their cursors.
    async fn list(&self, query: &Query) -> Result<Vec<Cursor>, StoreError> {
        let cursor = |row: &Row| Ok(Cursor { at: row.get("at")?, game: row.get("game")? });
        self.read(query.statement()).await?.iter().map(cursor).collect()
    }

    /// Writes a claim alone. The only refusal is [`WriteError::ClaimLost`].
    async fn claim(&self, claim: Claim, game: GameId, now: Timestamp) -> Result<(), WriteError> {
        let mut write = Write::default();
        write.take_claim(&claim, game, now);
        self.write(write).await
    }

    /// The game that holds a claim, unless the claim has expired or was released.
    async fn holder(&self, key: &ClaimKey, now: Timestamp) -> Result<Option<GameId>, StoreError> {
        self.read(claims::holder(key, now)).await?.pop().map(|row| row.get("game")).transpose()
    }
}

/// The store cannot be reached, read or written. The text is for the operator's log.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct StoreError(Arc<str>);

impl StoreError {
    pub fn new(cause: impl std::fmt::Display) -> Self {
        Self(format!("{cause:#}").into())
    }

    pub fn closed() -> Self {
        Self::new("the store is closed")
    }
}
