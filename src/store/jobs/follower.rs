//! Follows the finished games in the order of their commits.
//!
//! Every node may try. The follower's place is committed along with each effect, and only if it has
//! not moved meanwhile, so each game takes effect once.

use std::time::Duration;

use tokio::time::sleep;

use super::{Job, Runner, back_off};
use crate::game::GameId;
use crate::store::db::{Digest, Write, sql};
use crate::store::{StoreError, WriteError};

const POLL_INTERVAL: Duration = Duration::from_millis(200);
const GAMES_AT_ONCE: usize = 100;
/// A game that fails this often is passed over, and kept as a job that is set aside.
const MOST_ATTEMPTS: u32 = 8;

pub trait Follower: Send + Sync {
    const NAME: &str;

    /// What these games, in this order, do to the tables. It may read what earlier games did.
    fn effect(&self, games: &[GameId]) -> impl Future<Output = anyhow::Result<Write>> + Send;
}

/// The games that come next, each with its number in `endings`.
struct Next {
    after: i64,
    games: Vec<(i64, GameId)>,
}

impl Runner {
    pub async fn follow<F: Follower>(self, follower: F) {
        // After a failure, games go one at a time up to this number, to find the one that fails.
        let (mut suspected_until, mut failures) = (0, 0);
        loop {
            let Ok(Some(mut next)) = self.next_games(F::NAME).await else {
                sleep(POLL_INTERVAL).await;
                continue;
            };
            if next.after < suspected_until {
                next.games.truncate(1);
            }
            let (last, _) = next.games[next.games.len() - 1];
            let games = Vec::from_iter(next.games.iter().map(|&(_, game)| game));
            let error = match self.advance(&follower, next.after, last, &games).await {
                Ok(()) => {
                    failures = 0;
                    // A round costs much the same for one game as for many, so let them gather.
                    if games.len() < GAMES_AT_ONCE && last >= suspected_until {
                        sleep(POLL_INTERVAL).await;
                    }
                    continue;
                }
                Err(error) => error,
            };
            tracing::debug!(follower = F::NAME, "finished games cannot be followed: {error:#}");
            suspected_until = suspected_until.max(last);
            // While the store takes no writes at all, no game is to blame.
            let store_works = self.store.write(move_on(F::NAME, next.after, next.after)).await;
            failures = if store_works.is_ok() && games.len() == 1 { failures + 1 } else { 0 };
            if failures >= MOST_ATTEMPTS {
                self.pass_over(F::NAME, next.after, next.games[0], &error).await;
                failures = 0;
            }
            sleep(back_off(failures) / 10).await;
        }
    }

    async fn next_games(&self, name: &'static str) -> Result<Option<Next>, StoreError> {
        let rows = self.store.read(sql!(
            "with place as (
                 select coalesce(max(last_ending), 0) as last from followers where name = $1
             )
             select number, game, (select last from place) as last from endings
             where number > (select last from place) order by number limit $2",
            name,
            GAMES_AT_ONCE,
        ));
        let rows = rows.await?;
        let Some(first) = rows.first() else { return Ok(None) };
        let games = rows.iter().map(|row| Ok((row.get("number")?, row.get("game")?)));
        Ok(Some(Next {
            after: first.get("last")?,
            games: games.collect::<Result<_, StoreError>>()?,
        }))
    }

    async fn advance<F: Follower>(
        &self,
        follower: &F,
        from: i64,
        to: i64,
        games: &[GameId],
    ) -> anyhow::Result<()> {
        let mut write = move_on(F::NAME, from, to);
        write.extend(follower.effect(games).await?);
        match self.store.write(write).await {
            // Another node was quicker.
            Ok(()) | Err(WriteError::Conflict) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    async fn pass_over(
        &self,
        follower: &'static str,
        from: i64,
        (number, game): (i64, GameId),
        error: &anyhow::Error,
    ) {
        let mut write = move_on(follower, from, number);
        write.add_job(Job { topic: follower, key: game.0.into(), payload: Vec::new() }, None);
        if self.store.write(write).await.is_ok() {
            tracing::error!(follower, %game, "a game keeps failing, and is passed over: {error:#}");
            self.metrics.set_aside.inc();
        }
    }
}

fn move_on(follower: &'static str, from: i64, to: i64) -> Write {
    let has_moved =
        sql!("select 1 from followers where name = $1 and last_ending <> $2", follower, from);
    let mut write = Write::default();
    write.lock(Digest::of(follower)).refuse_if(has_moved, WriteError::Conflict).run(sql!(
        "insert into followers values ($1, $2) on conflict (name) do update set last_ending = $2",
        follower,
        to,
    ));
    write
}
