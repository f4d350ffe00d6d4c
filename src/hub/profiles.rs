//! Keeping the players' profiles in live games current, as they are renamed and deleted.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use super::Hub;
use crate::game::{GameId, PlayerId, Profiles, Role};
use crate::players::Changed;
use crate::store::StoreError;
use crate::store::db::sql;
use crate::store::players::{self, PlayerKey};
use crate::worklist::Worklist;

/// Guards what has to be read again. News of a player adds to it, which wakes one task.
#[derive(Default)]
pub(super) struct ProfileNews {
    heard: AtomicU64,
    stale: Worklist<Stale>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stale {
    Player(PlayerKey),
    Game(GameId),
}

/// How much news had been heard when a read of profiles began.
#[derive(Clone, Copy)]
pub(super) struct AsOf(u64);

impl ProfileNews {
    pub fn as_of_now(&self) -> AsOf {
        AsOf(self.heard.load(SeqCst))
    }

    /// Call this once a cached game has the profiles that were read. News may have overtaken them.
    pub fn confirm(&self, game: GameId, AsOf(heard): AsOf) {
        if self.heard.load(SeqCst) != heard {
            self.stale.add([Stale::Game(game)]);
        }
    }
}

impl Hub {
    /// Shows a change of a player in this node's games, without waiting for the news of it.
    pub async fn show_change_of(&self, player: PlayerKey) {
        self.profile_news.heard.fetch_add(1, SeqCst);
        // If this fails, the news will do it.
        let _ = self.refresh(vec![Stale::Player(player)]).await;
    }

    /// The profiles of a host and an opponent who are about to be seated or invited.
    pub(super) async fn read_profiles(
        &self,
        ids: [Option<&PlayerId>; 2],
    ) -> Result<(Profiles, AsOf), StoreError> {
        let as_of = self.profile_news.as_of_now();
        let row = self.store.read(players::pair(ids)).await?.pop();
        Ok((row.as_ref().map(players::profiles).unwrap_or_default(), as_of))
    }

    pub(super) async fn follow_profiles(self: Arc<Self>) {
        let (ProfileNews { heard, stale }, mut news) =
            (&self.profile_news, self.store.bus().listen(Changed::TOPIC));
        let listen = async {
            loop {
                let changed = Changed::in_news(&news.next().await);
                heard.fetch_add(1, SeqCst);
                match changed {
                    Some(changed) => stale.add([Stale::Player(changed.key)]),
                    None => stale.add(self.cache.drop_all_idle().into_iter().map(Stale::Game)),
                }
            }
        };
        tokio::join!(listen, stale.work_off(|batch| self.refresh(batch)));
    }

    async fn refresh(&self, batch: Vec<Stale>) -> Result<(), StoreError> {
        for stale in batch {
            let as_of = self.profile_news.as_of_now();
            for (game, profiles) in self.read_again(stale).await? {
                if let Some(live) = self.cache.get_to_update(game) {
                    live.learn(&profiles);
                    self.profile_news.confirm(game, as_of);
                }
            }
        }
        Ok(())
    }

    async fn read_again(&self, stale: Stale) -> Result<Vec<(GameId, Profiles)>, StoreError> {
        Ok(match stale {
            Stale::Game(game) => {
                let rows =
                    self.store.read(sql!("select * from seated_games where id = $1", game)).await?;
                rows.iter().map(|row| (game, players::profiles(row))).collect()
            }
            Stale::Player(key) => {
                let in_role = |(game, role, player)| match role {
                    Role::Host => (game, [Some(player), None]),
                    Role::Opponent => (game, [None, Some(player)]),
                };
                players::unfinished_games(&*self.store, key)
                    .await?
                    .into_iter()
                    .map(in_role)
                    .collect()
            }
        })
    }
}
