//! The statements that keep `games` and `listings` in step with a game's status.

use super::{Commit, LogChange, Summary};
use crate::game::{GameId, Status, TournamentId};
use crate::store::db::{Digest, Statement, Write, WriteError, sql};

/// The `status` of a game that is damaged.
pub const SET_ASIDE: i64 = 3;

impl Write {
    /// Records that a game was created, has started or has ended.
    pub(super) fn record_status(&mut self, previous: Option<Status>, game: &Summary) {
        match previous {
            None => self.add_game(game),
            Some(previous) => self.move_game_on(previous, game),
        }
        self.run(sql!(
            "insert into listings select * from due_listings where game = $1 on conflict do nothing",
            game.id,
        ));
    }

    fn add_game(&mut self, game: &Summary) {
        self.seat_player(&game.host, game.created_at);
        match &game.opponent {
            Some(invited) if game.status == Status::Waiting => self.add_player(invited),
            Some(seated) => self.seat_player(seated, game.created_at),
            None => {}
        }
        self.run(sql!(
            "insert into games values (
                 $1, $2, $3, $4, (select key from players where digest = $5),
                 (select key from players where digest = $6), $7, $8, $9
             )",
            game.id,
            game.status,
            game.variant,
            game.listed,
            Digest::of_player(&game.host),
            game.opponent.as_ref().map(Digest::of_player),
            label_or_tournament(game),
            game.created_at,
            game.updated_at,
        ));
    }

    /// Of the summary's ids it uses only that of a player who joins. The others may have been
    /// erased.
    fn move_game_on(&mut self, previous: Status, game: &Summary) {
        let joining = game.opponent.as_ref().filter(|_| game.status == Status::Playing);
        joining.inspect(|player| self.seat_player(player, game.updated_at));
        let shelves = shelves(game.opponent.is_some(), label_or_tournament(game).is_some());
        self.unlist(game.id, shelves, Section::OfStatus, None);
        // An invitation that is accepted may become listed.
        if previous == Status::Waiting && game.opponent.is_some() {
            self.unlist(game.id, shelves, Section::All, Some(game.listed));
        }
        self.run(sql!(
            "update games set status = $2, listed = $3, changed_at = $4,
                 opponent = coalesce(opponent, (select key from players where digest = $5))
             where id = $1",
            game.id,
            game.status,
            game.listed,
            game.updated_at,
            joining.map(Digest::of_player),
        ));
    }

    /// Removes a game from one section of these shelves, unless it is `listed_as` so there.
    ///
    /// Each row has a statement of its own. For a join, PostgreSQL could keep a plan that reads the
    /// whole table, made while that was small. With the shelf in the SQL, the plan drops the others.
    fn unlist(&mut self, game: GameId, shelves: &[u32], section: Section, listed_as: Option<bool>) {
        let by_status = u8::from(section == Section::OfStatus);
        for shelf in shelves {
            let sql = format!(
                "delete from listings where (one, other, listed, section, variant, at, game) = (
                     select one, other, listed, section, variant, at, game from placed_listings
                     where game = $1 and shelf = {shelf} and by_status = {by_status}
                         and listed is distinct from $2
                 )"
            );
            self.run(sql!(sql, game, listed_as));
        }
    }

    /// Takes a game out of all lists and quotas, and frees the claims that it would hold for ever.
    fn withdraw(&mut self, game: GameId) -> &mut Self {
        self.unlist(game, shelves(true, true), Section::All, None);
        self.unlist(game, shelves(true, true), Section::OfStatus, None);
        self.run(sql!("delete from claims where game = $1 and expires is null", game))
    }
}

/// The sections of a player's shelf that have the unfinished games in which it is seated.
pub const SEATED: &[u32] = &[0, 1];
/// The same, with the invitations that it has got.
pub const SEATED_OR_INVITED: &[u32] = &[0, 1, 4];

/// SQL that gives the column `game` for these sections of a shelf, listed or not.
///
/// Each range has a query of its own. For `section in (…)`, PostgreSQL could keep a plan that reads
/// the whole shelf, made while that was small.
pub fn on_shelf([one, other]: [&str; 2], sections: &[u32]) -> String {
    let range = |listed, section| {
        format!(
            "select game from listings
             where one = {one} and other = {other} and listed = {listed} and section = {section}"
        )
    };
    Vec::from_iter(sections.iter().flat_map(|section| [range(0, section), range(1, section)]))
        .join(" union all ")
}

/// The shelves of `placed_listings` that a game stands on.
fn shelves(has_opponent: bool, has_label: bool) -> &'static [u32] {
    match (has_opponent, has_label) {
        (false, false) => &[0, 1],
        (true, false) => &[0, 1, 2, 3],
        (false, true) => &[0, 1, 4, 5],
        (true, true) => &[0, 1, 2, 3, 4, 5, 6],
    }
}

/// What stands for a label in `games` and `listings`. It is negative, so no player has it as its
/// key.
pub fn label_key(label: &str) -> i64 {
    negative_key(Digest::of(label))
}

/// A tournament's games are shelved as a label's are. No label has the byte 255, which is not UTF-8.
pub fn tournament_key(id: TournamentId) -> i64 {
    negative_key(Digest::of([&[255], &id.0.as_bytes()[..]].concat()))
}

fn negative_key(Digest(digest): Digest) -> i64 {
    i64::from_be_bytes(*digest.first_chunk().expect("a digest is longer")) | i64::MIN
}

fn label_or_tournament(game: &Summary) -> Option<i64> {
    game.label.as_deref().map(label_key).or(game.tournament.map(tournament_key))
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    All,
    OfStatus,
}

pub fn set_aside(game: GameId) -> Commit {
    let mut write = Write::default();
    write.withdraw(game).run(sql!("update games set status = $2 where id = $1", game, SET_ASIDE));
    Commit { log: Some(LogChange::SetAside(game)), write }
}

pub fn delete(game: GameId) -> Commit {
    let mut write = Write::default();
    let is_unfinished = sql!("select 1 from games where id = $1 and status < 2", game);
    write.refuse_if(is_unfinished, WriteError::Conflict);
    write.withdraw(game).run(sql!("delete from games where id = $1", game));
    // The last ending stays, or its number would be given out again.
    write.run(sql!(
        "delete from endings where game = $1 and number < (select max(number) from endings)",
        game,
    ));
    Commit { log: Some(LogChange::Delete(game)), write }
}

/// Gives a game that has just finished the next place in `endings`. It needs a store with one
/// writer; PostgreSQL does the same under a lock.
pub fn note_ending(game: GameId) -> Statement {
    sql!(
        "insert into endings (number, game) select coalesce(max(number), 0) + 1, $1 from endings",
        game
    )
}
