//! The embedded store: one SQLite file, written by one thread of one process.
//!
//! Updating an index costs several times as much as the rest of a move, so an ordinary move updates
//! none. Its event is written to the [`journal`], and added in memory to the game's *tail*: the
//! events that the game's row still lacks (see [`unfinished`]). The row in [`logs`] is written only
//! when the game is created or ends, when its tail grows long, or when the journal is about to drop
//! its events. So a game's whole log is always the events in its row followed by its tail.

mod backup;
mod batch;
mod columns;
mod committer;
mod export;
mod file;
mod file_identity;
mod installation;
mod journal;
mod logs;
mod mirror;
mod readers;
mod schema;
mod snapshot;
mod sql;
pub(super) mod statements;
mod unfinished;
mod upgrade;
mod wal;
mod writer;

#[cfg(test)]
mod tests;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use async_trait::async_trait;
use rusqlite::Connection;
use tokio::task::spawn_blocking;

pub use self::backup::backup;
pub use self::export::Export;
use self::file::{LockedFile, cannot_open};
use self::logs::Wanted;
use self::mirror::Mirror;
use self::readers::Readers;
pub use self::snapshot::Snapshot;
use self::writer::Writer;
use super::bus::{Bus, Heard};
use super::db::{Row, Statement};
use super::{Commit, Found, Heartbeat, Outage, Reader, Store, StoreError, Times, WriteError};
use crate::game::{GameId, Revision, Timestamp};

/// Shared by all tasks. They queue their writes for the thread of the [`Writer`], which wakes them
/// after the commit, and read either from `unfinished` or through a connection of [`Readers`].
pub struct SqliteStore {
    unfinished: Arc<Mirror>,
    readers: Readers,
    writer: Writer,
    bus: Arc<Bus>,
}

impl SqliteStore {
    /// Opens the file, creating it if there is none, and keeps other servers out of it.
    pub async fn open(path: &Path) -> anyhow::Result<Self> {
        Self::start(path, |path| {
            let file = LockedFile::open_or_create(path)?;
            file.ensure_log_is_sound().map(|()| file)
        })
        .await
    }

    /// Opens a file that must exist, and gives up what a damaged write-ahead log has lost.
    pub async fn open_what_is_left(path: &Path) -> anyhow::Result<Self> {
        Self::start(path, LockedFile::open).await
    }

    async fn start(
        path: &Path,
        lock: fn(&Path) -> anyhow::Result<LockedFile>,
    ) -> anyhow::Result<Self> {
        file::catch_file_size_signal()?;
        let owned = path.to_owned();
        let opening = spawn_blocking(move || {
            let file = Arc::new(lock(&owned)?);
            let (writer, unfinished) = Writer::start(file.clone())?;
            anyhow::Ok(Self {
                unfinished,
                readers: Readers::open(&file)?,
                writer,
                bus: Arc::default(),
            })
        });
        opening.await?.with_context(|| cannot_open(path))
    }

    /// Runs `work` on one snapshot of the file. Memory is afterwards no older than that snapshot.
    async fn read_file<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        let unfinished = self.unfinished.clone();
        let read = move |db: &Connection| {
            let found = work(db)?;
            unfinished.catch_up(db).map(|()| found)
        };
        self.readers.read(read).await
    }
}

#[async_trait]
impl Reader for SqliteStore {
    async fn read(&self, query: Statement) -> Result<Vec<Row>, StoreError> {
        self.read_file(move |db| statements::query(db, &query)).await
    }

    async fn load_all(&self, wanted: &[(GameId, Revision)]) -> Result<Vec<Found>, StoreError> {
        let wanted = Wanted::all(wanted, &self.unfinished.read());
        match wanted.iter().map(Wanted::known).collect() {
            Some(all_known) => Ok(all_known),
            None => self.read_file(move |db| logs::load_all(db, &wanted)).await,
        }
    }
}

#[async_trait]
impl Store for SqliteStore {
    async fn commit(&self, mut commit: Commit) -> Result<(), WriteError> {
        let (news, bus) = (std::mem::take(&mut commit.write.news), self.bus.clone());
        let tell = move |outcome: &Result<_, _>| match outcome {
            Ok(Ok(())) => news.into_iter().for_each(|news| bus.pass_on(news.into())),
            // It may have been written after all.
            Err(_) if !news.is_empty() => bus.pass_on(Heard::Missed),
            _ => {}
        };
        self.writer.write_and_then(move |batch| batch.add(&commit), tell).await?
    }

    async fn deadlines(
        &self,
        until: Timestamp,
        limit: usize,
    ) -> Result<Vec<(Timestamp, GameId)>, StoreError> {
        Ok(self.unfinished.read().deadlines(until, limit))
    }

    async fn deadlines_within(
        &self,
        spans: &[Range<Timestamp>],
    ) -> Result<Vec<GameId>, StoreError> {
        Ok(self.unfinished.read().deadlines_within(spans))
    }

    async fn awaiting_bots(
        &self,
        since: Timestamp,
        limit: usize,
    ) -> Result<Vec<GameId>, StoreError> {
        Ok(self.unfinished.read().awaiting_bots(since, limit))
    }

    async fn count_unfinished(&self) -> Result<u64, StoreError> {
        Ok(self.unfinished.read().count())
    }

    async fn heartbeat(&self, heartbeat: Heartbeat) -> Result<Vec<Outage>, StoreError> {
        self.writer.write(move |batch| batch.heartbeat(heartbeat)).await
    }

    async fn times(&self) -> Result<Times, StoreError> {
        let last_heartbeat = self.read_file(installation::last_heartbeat).await?;
        Ok(Times { last_heartbeat, database_clock: None })
    }

    fn bus(&self) -> &Bus {
        &self.bus
    }

    async fn close(&self) {
        // The last connection to close checkpoints the write-ahead log. That must be the writer's,
        // so the readers close first.
        self.readers.close().await;
        let _ = spawn_blocking(self.writer.stop()).await;
    }
}
