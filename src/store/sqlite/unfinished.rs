//! What the store keeps in memory about each unfinished game.

use std::collections::BTreeMap;

use rusqlite::{Connection, Row};

use super::journal::{Journal, JournalEntry};
use crate::game::{GameId, Revision, Timestamp};
use crate::store::Log;
use crate::store::log::{Head, Unfinished};

/// Every unfinished game as of the last commit. The file has no index of their deadlines.
pub type UnfinishedGames = Unfinished<UnfinishedGame>;

#[derive(Clone)]
pub struct UnfinishedGame {
    pub head: Head,
    /// The revision of the game's row.
    pub row_revision: Revision,
    /// The events after `row_revision`, which on disk are only in the journal.
    pub tail: Log,
    /// It is then long overdue, so that whoever ends overdue games finds it and sets it aside.
    pub is_damaged: bool,
}

impl AsRef<Head> for UnfinishedGame {
    fn as_ref(&self) -> &Head {
        &self.head
    }
}

impl UnfinishedGame {
    /// A game whose row is up to date.
    pub fn new(head: Head) -> Self {
        Self { head, row_revision: head.revision, tail: Log::default(), is_damaged: false }
    }

    fn from_row(row: &Row) -> Self {
        let head = || -> rusqlite::Result<Head> {
            Ok(Head {
                revision: row.get("revision")?,
                updated_at: row.get("updated_at")?,
                deadline: row.get("deadline")?,
                awaits_bot: row.get("awaits_bot")?,
            })
        };
        head().map_or_else(|_| Self::damaged(0), Self::new)
    }

    fn damaged(row_revision: Revision) -> Self {
        let (updated_at, deadline) = (Timestamp::EPOCH, Timestamp::EPOCH);
        let head = Head { revision: row_revision, updated_at, deadline, awaits_bot: false };
        Self { is_damaged: true, ..Self::new(head) }
    }

    pub fn advance(&mut self, entry: &JournalEntry) {
        self.head = entry.head;
        self.tail.extend(&entry.event);
    }
}

/// Reads the rows of unfinished games, and replays the journal onto them.
pub fn recover(db: &Connection) -> anyhow::Result<(UnfinishedGames, Journal)> {
    let mut games = Vec::new();
    let mut rows =
        db.prepare("SELECT id, revision, updated_at, deadline, awaits_bot FROM unfinished")?;
    let mut rows = rows.query([])?;
    while let Some(row) = rows.next()? {
        match row.get::<_, GameId>("id") {
            Ok(id) => games.push((id, UnfinishedGame::from_row(row))),
            Err(_) => tracing::error!("a stored game has a damaged id, and is left out"),
        }
    }
    let mut games = BTreeMap::from_iter(games);
    let journal = Journal::replay(db, |entry| {
        let lacks_it = |game: &&mut UnfinishedGame| game.row_revision < entry.head.revision;
        match games.get_mut(&entry.game).filter(lacks_it) {
            Some(game) if game.is_damaged || entry.head.revision - 1 != game.head.revision => {
                *game = UnfinishedGame::damaged(game.row_revision);
            }
            Some(game) => game.advance(&entry),
            None => {}
        }
    })?;
    Ok((Unfinished::new(games), journal))
}
