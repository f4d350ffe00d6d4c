//! Players' ratings, and what each game has done to them.

use std::collections::HashMap;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::Players;
use super::leaders::relisting;
use super::records::{Category, Records};
use crate::game::{Game, GameId, GameResult, PlayerId, Rating, Settings, Timestamp};
use crate::rating::{Score, Strength};
use crate::rules::{BySide, Side};
use crate::store::db::{Digest, Page, Paging, Row, Write, sql};
use crate::store::jobs::follower::Follower;
use crate::store::log::Numbered;
use crate::store::players::PlayerKey;
use crate::store::{Store, StoreError};

/// How long a read waits for a game to be counted. That takes a fifth of a second as a rule.
const LONGEST_WAIT: Duration = Duration::from_secs(3);
const LOOK_AGAIN: Duration = Duration::from_millis(40);

/// The rating of a player for games with these settings. One who has none counts as new.
pub async fn current(
    store: &dyn Store,
    player: &PlayerId,
    settings: &Settings,
    now: Timestamp,
) -> Result<Rating, StoreError> {
    let Category { variant, turn_based } = Category::of(settings);
    let sql = "select * from records where variant = $2 and turn_based = $3
                   and player = (select key from players where digest = $1)";
    let rows = store.read(sql!(sql, Digest::of_player(player), variant, turn_based)).await?;
    Ok(rows.first().map(strength_in).transpose()?.flatten().unwrap_or(Strength::NEW).at(now))
}

/// That of a row of `records`, if it has one.
pub(super) fn strength_in(row: &Row) -> Result<Option<Strength>, StoreError> {
    let Some(value) = row.get("rating")? else { return Ok(None) };
    Ok(Some(Strength {
        rating: Rating { value, deviation: row.get("deviation")? },
        volatility: row.get("volatility")?,
        rated_at: row.get("rated_at")?,
    }))
}

/// Rates finished games in order. It remembers what it has worked out, since that is stored only
/// after the last.
pub(super) struct Rater<'a> {
    store: &'a dyn Store,
    latest: HashMap<(PlayerKey, Category), Strength>,
}

impl<'a> Rater<'a> {
    pub fn new(store: &'a dyn Store) -> Self {
        Self { store, latest: HashMap::new() }
    }

    /// It must follow the write that gives both players a row in `records`.
    pub async fn rate(&mut self, game: &Game, now: Timestamp) -> Result<Write, StoreError> {
        let (category, ended) = (Category::of(game.settings()), game.updated_at());
        let (white, black) =
            tokio::try_join!(self.player(game, Side::White), self.player(game, Side::Black))?;
        let (players, mut write) = (BySide { white, black }, Write::default());
        // Nothing is left of a deleted player but the rating with which it began the game.
        let at_start = game.ratings().unwrap_or(BySide::from_fn(|_| Strength::NEW.rating));
        let before =
            BySide::from_fn(|side| players[side].map_or(at_start[side], |it| it.1.at(ended)));
        for side in Side::BOTH {
            let Some((player, strength)) = players[side] else { continue };
            let score = match game.result() {
                Some(GameResult::Win(winner, _)) if winner == side => Score::Win,
                Some(GameResult::Win(..)) => Score::Loss,
                _ => Score::Draw,
            };
            let after = strength.after(&[(before[!side], score)], ended);
            self.latest.insert((player, category), after);
            let Category { variant, turn_based } = category;
            let own = "player = $1 and variant = $2 and turn_based = $3";
            let update = sql!(
                format!(
                    "update records set rated_games = rated_games + 1, rating = $4, deviation = $5,
                         volatility = $6, rated_at = $7, points = $8, settled_until = $9
                     where {own}"
                ),
                player,
                variant,
                turn_based,
                after.rating.value,
                after.rating.deviation,
                after.volatility,
                ended,
                super::leaders::points(after.rating.value),
                after.settled_until(),
            );
            write.extend(relisting(player, now, [update]));
            write.run(sql!(
                format!(
                    "insert into rating_changes
                     select player, variant, turn_based, rated_games, $4, $5, $6,
                         cast($7 as bigint), rated_at, $8, $9, rating, deviation
                     from records where {own}"
                ),
                player,
                variant,
                turn_based,
                game.id(),
                side.number(),
                game.is_listed(),
                players[!side].map(|(opponent, _)| opponent),
                before[side].value,
                before[side].deviation,
            ));
        }
        Ok(write)
    }

    /// `None` if it has been deleted.
    async fn player(
        &self,
        game: &Game,
        side: Side,
    ) -> Result<Option<(PlayerKey, Strength)>, StoreError> {
        let category = Category::of(game.settings());
        let role = if side == game.creation().host_side { "host" } else { "opponent" };
        let sql = format!(
            "select key, records.* from players
             left join records on player = key and variant = $2 and turn_based = $3
             where key = (select {role} from games where id = $1) and created_at is not null"
        );
        let rows = self.store.read(sql!(sql, game.id(), category.variant, category.turn_based));
        let Some(row) = rows.await?.pop() else { return Ok(None) };
        let (key, stored) = (row.get("key")?, strength_in(&row)?.unwrap_or(Strength::NEW));
        Ok(Some((key, self.latest.get(&(key, category)).copied().unwrap_or(stored))))
    }
}

/// What one game did to one player's rating.
pub struct RatingChange {
    pub player: PlayerId,
    /// `None` if it was deleted before the game was counted.
    pub opponent: Option<PlayerId>,
    pub game: GameId,
    pub is_listed: bool,
    pub at: Timestamp,
    pub before: Rating,
    pub after: Rating,
}

const CHANGES: &str = "
    select *, (select id from players where key = player) as player_id,
        (select id from players where key = opponent) as opponent_id
    from rating_changes";

impl RatingChange {
    fn in_row(row: &Row) -> Result<Self, StoreError> {
        let rating = |value, deviation| {
            Ok::<_, StoreError>(Rating { value: row.get(value)?, deviation: row.get(deviation)? })
        };
        Ok(Self {
            player: row.get("player_id")?,
            opponent: row.get("opponent_id")?,
            game: row.get("game")?,
            is_listed: row.get("listed")?,
            at: row.get("at")?,
            before: rating("rating_before", "deviation_before")?,
            after: rating("rating_after", "deviation_after")?,
        })
    }
}

impl Players {
    /// White's and then Black's. For a game that has just finished, it waits until they are there.
    pub async fn rating_changes_in(&self, game: GameId) -> Result<Vec<RatingChange>, StoreError> {
        let is_pending = "select 1 from endings where game = $1 and number > (
                              select coalesce(max(last_ending), 0) from followers where name = $2
                          )";
        let give_up = Instant::now() + LONGEST_WAIT;
        while !self.store.read(sql!(is_pending, game, Records::NAME)).await?.is_empty() {
            if Instant::now() >= give_up {
                return Ok(Vec::new());
            }
            sleep(LOOK_AGAIN).await;
        }
        let mut rows = self.store.read(sql!(format!("{CHANGES} where game = $1"), game)).await?;
        rows.sort_by_key(|row| row.get::<u32>("side").ok() != Some(Side::White.number()));
        rows.iter().map(RatingChange::in_row).collect()
    }

    /// Newest first.
    pub async fn rating_changes_of(
        &self,
        player: PlayerKey,
        Category { variant, turn_based }: Category,
        paging: Paging<(i64, i64)>,
    ) -> Result<Page<RatingChange, (i64, i64)>, StoreError> {
        let sql = format!(
            "{CHANGES} where player = $1 and variant = $2 and turn_based = $3 and number < $4
             order by number desc limit $5"
        );
        let below = paging.after.map_or(i64::MAX, |(number, _)| number);
        let rows = self.store.read(sql!(sql, player, variant, turn_based, below, paging.size + 1));
        paging.page(&rows.await?, ["number", "number"], RatingChange::in_row)
    }
}
