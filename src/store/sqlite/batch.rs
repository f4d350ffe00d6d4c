//! The writes that share one transaction. Each write sees the earlier ones of its batch, but
//! readers see none of them until the commit.

use rusqlite::{Connection, Result};

use super::file_identity::FileIdentity;
use super::journal::{Journal, JournalEntry};
use super::mirror::{Changes, Mirror};
use super::sql::Sql;
use super::unfinished::UnfinishedGame;
use super::{installation, logs, statements};
use crate::game::GameId;
use crate::store::log::{Head, LogChange, NextEvent, claims, games};
use crate::store::{Commit, Heartbeat, Log, Outage, QuotaError, WriteError};

/// A game's row is brought up to date once its tail is longer than this: some 20 moves.
const LONGEST_TAIL: usize = 360;

/// Whether a write was made or refused. A refusal has written nothing, whereas an error in the
/// `Result` around this one leaves the batch fit only to be rolled back.
pub type WriteOutcome = Result<(), WriteError>;

pub struct Batch<'a> {
    pub db: &'a Connection,
    identity: &'a FileIdentity,
    unfinished: &'a Mirror,
    changed: Changes,
    /// How many games are unfinished, counting this batch's changes.
    unfinished_count: u64,
    /// The encoded entries of the journal row that this batch will add.
    entries: Vec<u8>,
    journal: Journal,
}

impl<'a> Batch<'a> {
    pub fn begin(
        db: &'a Connection,
        identity: &'a FileIdentity,
        unfinished: &'a Mirror,
        journal: Journal,
    ) -> Result<Self> {
        db.run("BEGIN IMMEDIATE", [])?;
        let (changed, unfinished_count) = (Changes::new(), unfinished.read().count());
        Ok(Self {
            db,
            identity,
            unfinished,
            changed,
            unfinished_count,
            entries: Vec::new(),
            journal,
        })
    }

    pub fn add(&mut self, Commit { log, write }: &Commit) -> Result<WriteOutcome> {
        let (mut earlier, mut max_total) = (None, None);
        if let Some(LogChange::Append(next)) = log {
            (earlier, max_total) = (self.game(next.summary.id), next.max_total_games);
            let is_next = match &earlier {
                Some(game) => game.head.revision == next.follows && !game.is_damaged,
                None => next.follows == 0 && !logs::is_finished(self.db, next.summary.id)?,
            };
            if !is_next {
                return Ok(Err(WriteError::Conflict));
            }
        }
        if let refusal @ Err(_) = statements::ask_guards(self.db, write)? {
            return Ok(refusal);
        }
        if let Some(most) = max_total.filter(|&most| self.unfinished_count >= most) {
            return Ok(Err(QuotaError::TotalGames(most).into()));
        }

        write.statements.iter().try_for_each(|statement| statements::run(self.db, statement))?;
        match log {
            Some(LogChange::Append(next)) => self.append(earlier, next)?,
            &Some(LogChange::SetAside(id)) => {
                if let Some(game) = self.game(id) {
                    let events = self.remove_unfinished(id, &game)?;
                    logs::insert_finished(self.db, id, game.head.revision, &events)?;
                }
            }
            Some(LogChange::Delete(id)) => {
                self.db.run("DELETE FROM finished WHERE id = ?", [id])?
            }
            None => {}
        }
        Ok(Ok(()))
    }

    pub fn heartbeat(&mut self, heartbeat: Heartbeat) -> anyhow::Result<Vec<Outage>> {
        self.identity.ensure_unchanged()?;
        installation::heartbeat(self.db, heartbeat)?;
        statements::run(self.db, &claims::remove_expired(heartbeat.alive))?;
        Ok(installation::outages(self.db, heartbeat.known_until)?)
    }

    /// Makes the batch durable. Its changes to `unfinished` then await [`Mirror::advance_to`].
    pub fn commit(mut self) -> anyhow::Result<Journal> {
        if !self.changed.is_empty() {
            self.trim_journal()?;
            // The row is written even if it is empty: after a commit that reports an error, its
            // number tells whether the commit was made all the same.
            self.journal.push(self.db, &self.entries)?;
            self.unfinished.stage(self.journal.last_row, self.changed);
        }
        self.db.run("COMMIT", [])?;
        Ok(self.journal)
    }

    /// An unfinished game, with this batch's changes so far.
    fn game(&self, id: GameId) -> Option<UnfinishedGame> {
        self.changed.get(&id).cloned().unwrap_or_else(|| self.unfinished.read().get(id).cloned())
    }

    fn append(&mut self, earlier: Option<UnfinishedGame>, next: &NextEvent) -> Result<()> {
        let NextEvent { follows, summary, event, .. } = next;
        let (db, id) = (self.db, summary.id);
        let game = match (earlier, Head::of(summary)) {
            (None, Some(head)) => {
                logs::insert_unfinished(db, id, head, event)?;
                self.unfinished_count += 1;
                UnfinishedGame::new(head)
            }
            (Some(mut game), Some(head)) => {
                let entry = JournalEntry { game: id, head, event: event.clone() };
                game.advance(&entry);
                // In the journal, a skipped revision would look like a lost one.
                if game.tail.as_bytes().len() > LONGEST_TAIL || head.revision - 1 != *follows {
                    logs::flush_tail(db, id, &mut game)?;
                } else {
                    entry.encode(&mut self.entries);
                }
                game
            }
            (earlier, None) => {
                let events = earlier.map(|game| self.remove_unfinished(id, &game));
                let mut events = events.transpose()?.unwrap_or_default();
                events.extend(event);
                logs::insert_finished(db, id, summary.revision, &events)?;
                return statements::run(db, &games::note_ending(id));
            }
        };
        self.changed.insert(id, Some(game));
        Ok(())
    }

    /// Gives all of the game's events.
    fn remove_unfinished(&mut self, id: GameId, game: &UnfinishedGame) -> Result<Log> {
        self.unfinished_count -= 1;
        self.changed.insert(id, None);
        logs::remove_unfinished(self.db, id, game)
    }

    /// Drops the oldest rows of a full journal. Their events must not be lost, so each game whose
    /// row still lacks one has its tail flushed.
    fn trim_journal(&mut self) -> anyhow::Result<()> {
        for JournalEntry { game: id, head, .. } in self.journal.trim(self.db)? {
            let lacks_it =
                |game: &UnfinishedGame| game.row_revision < head.revision && !game.is_damaged;
            if let Some(mut game) = self.game(id).filter(lacks_it) {
                logs::flush_tail(self.db, id, &mut game)?;
                self.changed.insert(id, Some(game));
            }
        }
        Ok(())
    }
}
