//! The journal: recent events in the order of their commits, one row for each commit. An ordinary
//! move writes nothing else.

use rusqlite::{Connection, Row};
use uuid::Uuid;

use super::sql::Sql;
use super::statements;
use crate::game::{GameId, Revision, Timestamp};
use crate::store::log::{Head, checksum};
use crate::store::{Log, settings};

/// About 100,000 moves. It bounds the work of starting, and the memory that tails take.
/// Unit tests have a small one, so that they fill it.
pub const CAPACITY: usize = if cfg!(test) { 16 << 10 } else { 4 << 20 };
/// How far below its capacity a full journal is trimmed. Moves wait meanwhile, so this is small.
const TRIM_BYTES: usize = 8 << 10;
/// What a row costs apart from its entries.
const ROW_BYTES: usize = 12;

/// An event, with its game's [`Head`] after that event.
pub struct JournalEntry {
    pub game: GameId,
    pub head: Head,
    pub event: Log,
}

/// An entry as postcard stores it: game, revision, time, deadline, whether a bot is awaited, event.
type Stored<'a> = ([u8; 16], Revision, i64, i64, bool, &'a [u8]);

impl JournalEntry {
    /// Adds the entry to those of a row.
    pub fn encode(&self, row: &mut Vec<u8>) {
        let Head { revision, updated_at, deadline, awaits_bot } = self.head;
        let (game, event) = (self.game.0.into_bytes(), self.event.as_bytes());
        let stored: Stored = (game, revision, updated_at.0, deadline.0, awaits_bot, event);
        postcard::to_io(&stored, row).expect("writing to a vector cannot fail");
    }

    /// `None` if the row is damaged. Format 1 had no checksums.
    fn decode(row: &Row) -> Option<Vec<Self>> {
        let sum: Option<u32> = row.get("checksum").ok()?;
        let (mut row, mut entries) = (entries_of(row), Vec::new());
        sum.is_none_or(|sum| sum == checksum(row)).then_some(())?;
        while !row.is_empty() {
            let ((game, revision, updated_at, deadline, awaits_bot, event), rest) =
                postcard::take_from_bytes::<Stored>(row).ok()?;
            let (updated_at, deadline) = (Timestamp(updated_at), Timestamp(deadline));
            entries.push(Self {
                game: GameId(Uuid::from_bytes(game)),
                head: Head { revision, updated_at, deadline, awaits_bot },
                event: Log::from_bytes(event.to_vec()),
            });
            row = rest;
        }
        Some(entries)
    }
}

/// The number of the journal's last row, and the size of all its rows.
#[derive(Clone, Copy, Default)]
pub struct Journal {
    pub last_row: i64,
    bytes: usize,
    /// How many could not be read when it was replayed.
    pub damaged_rows: u32,
}

impl Journal {
    pub fn replay(db: &Connection, mut apply: impl FnMut(JournalEntry)) -> anyhow::Result<Self> {
        let mut journal = Self::default();
        let mut statement = db.prepare(OLDEST_FIRST)?;
        let mut rows = statement.query([])?;
        while let Some(row) = rows.next()? {
            journal.account_for_row(row.get("number")?, entries_of(row));
            match JournalEntry::decode(row) {
                Some(entries) => entries.into_iter().for_each(&mut apply),
                None => journal.damaged_rows += 1,
            }
        }
        Ok(journal)
    }

    /// Empties the rows that cannot be read. Any game may have lost its last move with one, so that
    /// is like a restore, and begins an epoch.
    pub fn give_up_damaged_rows(&self, db: &Connection) -> rusqlite::Result<()> {
        if self.damaged_rows == 0 {
            return Ok(());
        }
        tracing::error!(rows = self.damaged_rows, "the journal is damaged, so some moves are lost");
        settings::begin_epoch().statements.iter().try_for_each(|set| statements::run(db, set))?;
        let if_damaged =
            |row: &Row| JournalEntry::decode(row).is_none().then(|| row.get("number")).transpose();
        for number in db.rows::<Option<i64>>(OLDEST_FIRST, [], if_damaged)?.into_iter().flatten() {
            db.run("UPDATE journal SET entries = x'', checksum = NULL WHERE number = ?", [number])?;
        }
        Ok(())
    }

    pub fn push(&mut self, db: &Connection, entries: &[u8]) -> rusqlite::Result<()> {
        let number = self.last_row.saturating_add(1);
        db.run("INSERT INTO journal VALUES (?, ?, ?)", (number, entries, checksum(entries)))?;
        self.account_for_row(number, entries);
        Ok(())
    }

    /// Removes the oldest rows if the journal is full, and returns their entries. In the same
    /// transaction, the caller must write those events to any game's row that lacks them.
    pub fn trim(&mut self, db: &Connection) -> anyhow::Result<Vec<JournalEntry>> {
        let mut removed = Vec::new();
        if self.bytes <= CAPACITY {
            return Ok(removed);
        }
        let mut statement = db.prepare_cached(OLDEST_FIRST)?;
        let mut rows = statement.query([])?;
        let mut number = 0_i64;
        while self.bytes > CAPACITY - TRIM_BYTES {
            // Rows that were emptied have left the count too high.
            let Some(row) = rows.next()? else {
                self.bytes = 0;
                break;
            };
            removed.extend(JournalEntry::decode(row).unwrap_or_default());
            self.bytes = self.bytes.saturating_sub(ROW_BYTES + entries_of(row).len());
            number = row.get("number")?;
        }
        drop(rows);
        db.run("DELETE FROM journal WHERE number <= ?", [number])?;
        Ok(removed)
    }

    /// Whether the last row in the file is the last that we know of. If not, a commit that reported
    /// an error was made all the same.
    pub fn is_current(&self, db: &Connection) -> rusqlite::Result<bool> {
        Ok(last_row_in(db)? == self.last_row)
    }

    fn account_for_row(&mut self, number: i64, entries: &[u8]) {
        self.last_row = number;
        self.bytes += ROW_BYTES + entries.len();
    }
}

pub fn last_row_in(db: &Connection) -> rusqlite::Result<i64> {
    db.value("SELECT coalesce(max(number), 0) FROM journal", [])
}

const OLDEST_FIRST: &str = "SELECT * FROM journal ORDER BY number";

fn entries_of<'a>(row: &'a Row) -> &'a [u8] {
    row.get_ref("entries").ok().and_then(|entries| entries.as_bytes().ok()).unwrap_or_default()
}
