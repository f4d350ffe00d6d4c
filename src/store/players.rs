//! What the log needs of the table `players`: the one place that holds a player's id and name.

use std::collections::HashMap;

use super::db::{Digest, Row, Statement, Write, read_among, sql};
use super::log::games::{SEATED_OR_INVITED, on_shelf};
use super::{Store, StoreError};
use crate::game::{GameId, Player, PlayerId, Profiles, Role, Timestamp};
use crate::name;

/// What other tables know a player by. It stays the same when the player is deleted.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct PlayerKey(pub i64);

impl PlayerKey {
    /// Keys are drawn at random, so that nodes need no counter in common.
    pub fn random() -> Self {
        Self(rand::random_range(1..i64::MAX))
    }
}

/// The player in these columns of a row, as others see it.
pub fn shown(row: &Row, [id, name, bot]: [&str; 3]) -> Option<Player> {
    let unnamed = Player::of(row.get(id).ok()?);
    if unnamed.bot {
        return Some(unnamed);
    }
    // Format 1 stored names as they came.
    let name = name::clean(&row.get::<String>(name).unwrap_or_default());
    Some(Player { name: name.into(), bot: row.get(bot).unwrap_or_default(), ..unnamed })
}

/// The columns `{role}_id`, `{role}_name` and `{role}_bot` of the player whose key is `key`.
pub fn columns(role: &str, key: &str) -> String {
    let column = |name| format!("(select {name} from players where key = {key}) as {role}_{name}");
    ["id", "name", "bot"].map(column).join(", ")
}

/// Reads what [`columns`] gave.
pub fn in_columns(row: &Row, role: &str) -> Result<Player, StoreError> {
    let [id, name, bot] = ["id", "name", "bot"].map(|column| format!("{role}_{column}"));
    shown(row, [&id, &name, &bot]).ok_or_else(|| StoreError::new("a player's row is missing"))
}

/// The players who have these keys, as others see them.
pub async fn with_keys(
    store: &dyn Store,
    keys: &[PlayerKey],
) -> Result<HashMap<PlayerKey, Player>, StoreError> {
    let rows = read_among(store, sql!("select key, id, name, bot from players where key in"), keys);
    let player = |row: &Row| Some((row.get("key").ok()?, shown(row, ["id", "name", "bot"])?));
    Ok(rows.await?.iter().filter_map(player).collect())
}

/// The player's invitations and waiting games, and then those in play, each newest first.
pub async fn unfinished_game_ids(
    store: &dyn Store,
    player: &PlayerId,
) -> Result<Vec<GameId>, StoreError> {
    let own = on_shelf(["(select key from players where digest = $1)", "0"], SEATED_OR_INVITED);
    let sql = format!(
        "select game from ({own}) as own
         order by (select status from games where id = game),
             (select created_at from games where id = game) desc, game desc"
    );
    let rows = store.read(sql!(sql, Digest::of_player(player))).await?;
    rows.iter().map(|row| row.get("game")).collect()
}

/// A player's unfinished games, each with the player's role in it, and the player as it is now.
pub async fn unfinished_games(
    store: &dyn Store,
    player: PlayerKey,
) -> Result<Vec<(GameId, Role, Player)>, StoreError> {
    let sql = format!(
        "select game, (select host from games where id = game) as host, {} from ({}) as unfinished",
        columns("own", "$1"),
        on_shelf(["$1", "0"], SEATED_OR_INVITED),
    );
    let read = |row: &Row| {
        let role = if row.get("host").ok() == Some(player) { Role::Host } else { Role::Opponent };
        Ok((row.get("game")?, role, in_columns(row, "own")?))
    };
    store.read(sql!(sql, player)).await?.iter().map(read).collect()
}

/// The players in a row of `seated_games` or [`pair`], but for one who is only an invited id.
pub fn profiles(game: &Row) -> Profiles {
    let profile = |(columns, since)| {
        let has_profile = game.get::<Timestamp>(since).is_ok();
        shown(game, columns).filter(|player| has_profile || player.id.is_deleted())
    };
    [
        (["host_id", "host_name", "host_bot"], "host_since"),
        (["opponent_id", "opponent_name", "opponent_bot"], "opponent_since"),
    ]
    .map(profile)
}

/// One row with the two players of a game that is not stored with them yet.
pub fn pair(players: [Option<&PlayerId>; 2]) -> Statement {
    let [host, opponent] = players.map(|id| id.map(Digest::of_player));
    sql!(
        "select
             hosts.id as host_id, hosts.name as host_name, hosts.bot as host_bot,
             hosts.created_at as host_since,
             opponents.id as opponent_id, opponents.name as opponent_name,
             opponents.bot as opponent_bot, opponents.created_at as opponent_since
         from (select 1) as one
         left join players as hosts on hosts.digest = $1
         left join players as opponents on opponents.digest = $2",
        host,
        opponent,
    )
}

impl Write {
    /// Gives an id a row, unless it has one.
    pub fn add_player(&mut self, id: &PlayerId) {
        self.run(sql!(
            "insert into players (key, digest, id) values ($1, $2, $3)
             on conflict (digest) do nothing",
            PlayerKey::random(),
            Digest::of_player(id),
            id,
        ));
    }

    /// Notes that a player has a seat in a game or a part in a tournament, and so a past of its own.
    /// An upsert would lock the row each time, and all games of a built-in level share one.
    pub fn seat_player(&mut self, id: &PlayerId, now: Timestamp) {
        self.add_player(id);
        self.run(sql!(
            "update players
             set has_played = 1, created_at = coalesce(created_at, $2), version = version + 1
             where digest = $1 and has_played = 0",
            Digest::of_player(id),
            now,
        ));
    }
}
