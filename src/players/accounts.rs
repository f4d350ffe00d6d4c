//! How a player comes to be, and how it gains an account.

use uuid::Uuid;

use super::{Error, MOST_ATTEMPTS, PlayerFile, Players, Subject};
use crate::game::PlayerId;
use crate::store::db::{Digest, Statement, Write, sql};
use crate::store::players::PlayerKey;
use crate::store::{Denial, WriteError};

impl Players {
    /// Gives the token's player a profile, unless it has one.
    pub async fn register(&self, subject: &Subject) -> Result<(), Error> {
        let registration = |file: &PlayerFile| {
            let (mut write, now) = (Write::default(), self.clock.now());
            file.ensure_was_not_erased(subject, now)?;
            if file.last_seen.is_none() {
                let sql = "update players set created_at = coalesce(created_at, $2), last_seen = $2
                           where key = $1";
                write.run(sql!(sql, file.key, now)).extend(self.naming_by_token(file, subject));
                write.count_new_player(now);
            }
            Ok(write)
        };
        self.change(&subject.id, registration).await.map(drop)
    }

    /// Makes an account sign in as `player` from now on, unless it has a past of its own.
    /// `same_source` says whether another account is from the same provider.
    ///
    /// If the account had a row, `also` is written along with the link, and the row's key is given.
    pub async fn link(
        &self,
        account: &Subject,
        player: &PlayerId,
        same_source: impl Fn(&PlayerId) -> bool,
        also: impl Fn(PlayerKey) -> Write,
    ) -> Result<Option<PlayerKey>, Error> {
        for _ in 0..MOST_ATTEMPTS {
            let (own, other, now) =
                (self.file(player).await?, self.file(&account.id).await?, self.clock.now());
            other.ensure_was_not_erased(account, now)?;
            // Or a banned account could go on as a new guest.
            other.ensure_not_banned(now)?;
            if other.has_played || !other.linked.is_empty() || other.key == own.key {
                return Ok(None);
            } else if !own.exists() {
                return Err(Denial::Deleted.into());
            } else if own.accounts().any(&same_source) {
                return Err(Error::AlreadyLinked);
            }
            let (mut write, old_row) = (own.linking(&other), other.version.map(|_| other.key));
            write.extend(old_row.map(&also).unwrap_or_default());
            if self.try_change(&[&own, &other], write).await? {
                return Ok(old_row);
            }
        }
        Err(WriteError::Conflict.into())
    }
}

/// Empties the columns of a profile, in an `update`.
const NO_PROFILE: &str = "
    name = null, folded_name = null, chose_name = 0, bot = 0, refuses_invitations = 0,
    created_at = null, last_seen = null, version = version + 1";

/// Makes a row that of a nameless stranger.
pub(super) fn estranging(row: PlayerKey) -> Statement {
    let stranger = PlayerId::deleted(Uuid::new_v4());
    let sql = format!(
        "update players set id = $2, digest = $3, linked_to = null, {NO_PROFILE} where key = $1"
    );
    sql!(sql, row, stranger, Digest::of_player(&stranger))
}

/// Removes a stranger's row, unless another table needs it.
pub(super) fn removing_unless_named(row: PlayerKey) -> Statement {
    sql!(
        "delete from players where key = $1 and has_played = 0
             and not exists (select 1 from listings where one = $1)
             and not exists (select 1 from reports where reporter = $1)
             and not exists (select 1 from audit where player = $1)
             and not exists (select 1 from tournament_players where player = $1)",
        row
    )
}

impl PlayerFile {
    /// The player takes over whatever the account has done to others, and others to it.
    fn linking(&self, account: &Self) -> Write {
        const TAKING_OVER: [&str; 7] = [
            "insert into blocks select $2, blocked from blocks where player = $1 and blocked <> $2
             on conflict do nothing",
            "insert into blocks select player, $2 from blocks where blocked = $1 and player <> $2
             on conflict do nothing",
            "delete from blocks where player = $1",
            "delete from blocks where blocked = $1",
            "update reports set reporter = $2 where reporter = $1",
            "update reports set reported = $2 where reported = $1",
            "update audit set player = $2 where player = $1",
        ];
        // An account needs no profile to be invited to a tournament.
        const INVITATIONS: [&str; 2] = [
            "insert into tournament_players
             select $2, created_at, tournament, role from tournament_players where player = $1
             on conflict do nothing",
            "delete from tournament_players where player = $1",
        ];
        let link = format!("update players set linked_to = $2, {NO_PROFILE} where key = $1");
        let mut write = Write::from(sql!(link, account.key, self.key));
        if account.created_at.is_some() {
            write
                .statements
                .extend(TAKING_OVER.map(|statement| sql!(statement, account.key, self.key)));
        }
        if account.version.is_some() {
            write.statements.extend(INVITATIONS.map(|it| sql!(it, account.key, self.key)));
        }
        if account.refuses_invitations {
            write.run(sql!("update players set refuses_invitations = 1 where key = $1", self.key));
        }
        write
    }

    /// The account's id is forgotten. Its row stays only if an old invitation names it.
    pub(super) fn unlinking(&self, account: &PlayerId) -> Result<Write, Error> {
        if account == self.id() {
            return Err(Error::Invalid(
                "unlink_account_id is the player's own id, which never changes",
            ));
        }
        let mut write = Write::default();
        if let Some(&(row, _)) = self.linked.iter().find(|(_, id)| id == account) {
            write.run(estranging(row)).run(removing_unless_named(row));
        }
        Ok(write)
    }
}
