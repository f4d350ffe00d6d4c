//! Deleting a player. Its row becomes that of a nameless stranger, against whom its opponents keep
//! their games.

use super::accounts::{estranging, removing_unless_named};
use super::{Ban, DAY, Error, PlayerFile, Players, TOKEN_LIFETIME, leaders};
use crate::game::Timestamp;
use crate::store::db::{Digest, Write, sql};
use crate::store::players::PlayerKey;

impl PlayerFile {
    /// Takes the player's id, accounts and name out of `players`, and refuses its tokens.
    /// That includes one that claims to be `issued` later, by a clock that is ahead.
    pub fn erasing(&self, now: Timestamp, issued: Option<Timestamp>) -> Result<Write, Error> {
        self.ensure_is_a_caller()?;
        let mut write = Write::default();
        for (key, id) in self.keys().zip(self.ids()) {
            write.run(estranging(key));
            write.run(sql!(
                "insert into erased values ($1, $2, $3) on conflict (digest) do update set at = $2",
                Digest::of_player(id),
                now.max(issued.unwrap_or(now)),
                id.is_guest().then(|| now + TOKEN_LIFETIME + DAY),
            ));
            // The ban stays with each account. Its reason may name the player.
            write.run(match self.ban(now).filter(|_| !id.is_guest()) {
                Some(ban) => Ban { reason: String::new(), ends: ban.ends }.imposing(id),
                None => Ban::lifting(id),
            });
        }
        Ok(write)
    }

    /// Its own row, and those of its accounts.
    pub fn keys(&self) -> impl Iterator<Item = PlayerKey> {
        std::iter::once(self.key).chain(self.linked.iter().map(|&(key, _)| key))
    }
}

impl Players {
    /// Drops some hashes of deleted guests whose tokens have all expired.
    pub async fn forget_expired_guests(&self) -> anyhow::Result<()> {
        let (expired, now) =
            ("select digest from erased where needed_until < $1 limit 1000", self.clock.now());
        if !self.store.read(sql!(expired, now)).await?.is_empty() {
            self.store
                .write(sql!(format!("delete from erased where digest in ({expired})"), now).into())
                .await?;
        }
        Ok(())
    }
}

/// Removes what other tables say of an erased row, and the row too if nothing needs it.
pub fn remove_traces(player: PlayerKey) -> Write {
    const STATEMENTS: [&str; 7] = [
        "delete from blocks where player = $1",
        "delete from blocks where blocked = $1",
        "delete from reports where reported = $1",
        "update reports set note = $2 where reporter = $1",
        "delete from records where player = $1",
        "delete from rating_changes where player = $1",
        "update audit set detail = $2 where player = $1",
    ];
    let mut write = leaders::unlisting(player);
    write.statements.extend(STATEMENTS.map(|statement| sql!(statement, player, String::new())));
    write.run(removing_unless_named(player));
    write
}
