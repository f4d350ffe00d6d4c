//! The unfinished games in memory, kept in step with what the file has shown to anybody.
//!
//! A commit shows in the file a moment before the writer's thread learns that it is made. A task
//! could then read that a game has ended, or find the webhook's job for a move, and yet load the
//! game as it was before. So the writer stages a batch's changes before it commits, and whoever
//! first finds that commit in the file puts them into effect.

use std::collections::HashMap;

use parking_lot::{Mutex, RwLock, RwLockReadGuard};
use rusqlite::Connection;

use super::journal;
use super::unfinished::{UnfinishedGame, UnfinishedGames};
use crate::game::GameId;

/// The games that a batch has changed, with `None` for those that it has finished.
pub type Changes = HashMap<GameId, Option<UnfinishedGame>>;

/// Shared by the writer's thread and all tasks. It shows only what is durable, and wakes nobody.
pub struct Mirror {
    games: RwLock<UnfinishedGames>,
    /// It stays locked while its changes take effect, so `None` means that `games` has them.
    staged: Mutex<Option<Staged>>,
}

struct Staged {
    /// The number of the row that the commit adds to the journal.
    row: i64,
    changes: Changes,
}

impl Mirror {
    pub fn new(games: UnfinishedGames) -> Self {
        Self { games: RwLock::new(games), staged: Mutex::new(None) }
    }

    pub fn read(&self) -> RwLockReadGuard<'_, UnfinishedGames> {
        self.games.read()
    }

    /// Takes the place of anything that a failed commit has left staged.
    pub fn stage(&self, row: i64, changes: Changes) {
        *self.staged.lock() = Some(Staged { row, changes });
    }

    /// Puts the staged changes into effect, if they belong to a row of the journal up to this one.
    pub fn advance_to(&self, last_row: i64) {
        let mut staged = self.staged.lock();
        if let Some(made) = staged.take_if(|staged| staged.row <= last_row) {
            let mut games = self.games.write();
            made.changes.into_iter().for_each(|(id, game)| games.set(id, game));
        }
    }

    /// Advances as far as a reader's snapshot of the file.
    pub fn catch_up(&self, snapshot: &Connection) -> rusqlite::Result<()> {
        let has_staged = self.staged.lock().is_some();
        if has_staged {
            self.advance_to(journal::last_row_in(snapshot)?);
        }
        Ok(())
    }

    /// Starts afresh from games that were read from the file.
    pub fn replace(&self, games: UnfinishedGames) {
        let mut staged = self.staged.lock();
        (*staged, *self.games.write()) = (None, games);
    }
}
