//! Commits one batch after another, and recovers after one has failed.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use rusqlite::{Connection, ErrorCode};

use super::batch::Batch;
use super::file::{BUSY_TIMEOUT, LockedFile, PAGE_BYTES, WAL_BYTES};
use super::file_identity::FileIdentity;
use super::journal::Journal;
use super::mirror::Mirror;
use super::sql::Sql;
use super::unfinished;

/// The size of the write-ahead log is checked once in this many commits.
pub const COMMITS_PER_WAL_CHECK: u64 = 512;

/// Whether a write failed for what it asked, or for damage that it met, so that others may succeed.
pub fn is_fault_of_one_write(error: &anyhow::Error) -> bool {
    use ErrorCode::{ConstraintViolation, DatabaseCorrupt, TooBig, TypeMismatch, Unknown};
    error.downcast_ref::<rusqlite::Error>().is_some_and(|error| {
        error.sqlite_error_code().is_none_or(|code| {
            matches!(code, ConstraintViolation | DatabaseCorrupt | TooBig | TypeMismatch | Unknown)
        })
    })
}

/// The one connection that writes. It belongs to the writer's thread, which shares only
/// `unfinished` with others.
pub struct Committer {
    db: Connection,
    identity: FileIdentity,
    unfinished: Arc<Mirror>,
    journal: Journal,
    commits: u64,
    /// Whether the last commit failed, and would have whatever it held.
    failing: bool,
    _file: Arc<LockedFile>,
}

impl Committer {
    pub fn open(file: Arc<LockedFile>) -> anyhow::Result<Self> {
        let db = file.writer()?;
        let (unfinished, journal) = unfinished::recover(&db).context("its games cannot be read")?;
        journal.give_up_damaged_rows(&db)?;
        let unfinished = Arc::new(Mirror::new(unfinished));
        let identity = FileIdentity::of(file.path())?;
        Ok(Self { db, identity, unfinished, journal, commits: 0, failing: false, _file: file })
    }

    pub fn unfinished(&self) -> Arc<Mirror> {
        self.unfinished.clone()
    }

    /// Commits all that `fill` writes, or fails as a whole.
    pub fn commit(
        &mut self,
        fill: impl FnOnce(&mut Batch) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let outcome = self.attempt(fill);
        self.failing = outcome.as_ref().is_err_and(|error| !is_fault_of_one_write(error));
        // If this fails too, it is repeated before anything more is written.
        if outcome.is_err() && self.reconcile().is_err() {
            self.failing = true;
        }
        outcome
    }

    fn attempt(
        &mut self,
        fill: impl FnOnce(&mut Batch) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        if self.failing {
            self.identity.ensure_unchanged()?;
            self.reconcile()?;
            self.probe_disk_space()?;
        }
        self.commits += 1;
        if self.commits.is_multiple_of(COMMITS_PER_WAL_CHECK) {
            self.restart_wal_if_large()?;
        }
        let mut batch = Batch::begin(&self.db, &self.identity, &self.unfinished, self.journal)?;
        fill(&mut batch)?;
        self.journal = batch.commit()?;
        self.unfinished.advance_to(self.journal.last_row);
        Ok(())
    }

    /// Forces a checkpoint if the write-ahead log has grown to twice its usual size.
    ///
    /// SQLite restarts the log only at a moment when nobody reads it, so under steady reads it
    /// would grow for ever. The checkpoint waits long enough for our own reads to end, but not for
    /// a backup.
    fn restart_wal_if_large(&self) -> rusqlite::Result<()> {
        let pages: i64 = self.db.row("PRAGMA wal_checkpoint(NOOP)", [], |row| row.get("log"))?;
        if pages <= i64::from(2 * WAL_BYTES / PAGE_BYTES) {
            return Ok(());
        }
        self.db.busy_timeout(Duration::from_millis(25))?;
        let restarted = self.db.row("PRAGMA wal_checkpoint(RESTART)", [], |_| Ok(()));
        self.db.busy_timeout(BUSY_TIMEOUT).and(restarted)
    }

    /// Makes memory agree with the file, since a commit that reported failure may have been made.
    fn reconcile(&mut self) -> anyhow::Result<()> {
        if !self.db.is_autocommit() {
            self.db.run("ROLLBACK", [])?;
        }
        if !self.journal.is_current(&self.db)? {
            let (unfinished, journal) = unfinished::recover(&self.db)?;
            self.unfinished.replace(unfinished);
            self.journal = journal;
        }
        Ok(())
    }

    /// Fails unless the disk has space to fill the write-ahead log once and checkpoint it.
    ///
    /// On a nearly full disk, small writes such as heartbeats would otherwise succeed between
    /// failures. No outage would be recorded, and clocks would run although few moves could be
    /// stored.
    fn probe_disk_space(&self) -> rusqlite::Result<()> {
        let checkpoint = || self.db.row("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(()));
        checkpoint()?;
        self.db.run("REPLACE INTO ballast (rowid, bytes) VALUES (1, zeroblob(?))", [WAL_BYTES])?;
        checkpoint()?;
        self.db.run("DELETE FROM ballast", [])
    }
}
