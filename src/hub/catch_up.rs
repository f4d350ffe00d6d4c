//! Bringing memory in step with the store: after a restart, a failed write or another node's move.

use std::sync::Arc;

use super::live::LiveGame;
use super::profiles::AsOf;
use super::{Error, Hub, Pace, Snapshot};
use crate::game::{Game, GameId, Profiles, Status};
use crate::store::{Damage, Found, Loaded, Log, Store, StoreError, WriteError};

impl Hub {
    /// The game in memory, loaded if need be. It may be behind the store.
    pub(super) async fn find(&self, id: GameId, pace: Pace) -> Result<Arc<LiveGame>, Error> {
        match self.cache.get(id) {
            Some(live) => Ok(live),
            // Boxed, so that the usual call does not carry the rare one's state around.
            None => Box::pin(self.load(id, pace)).await,
        }
    }

    async fn load(&self, id: GameId, mut pace: Pace) -> Result<Arc<LiveGame>, Error> {
        if let Some(unpacked) = self.cache.unpack(id, &mut pace).await {
            return Ok(unpacked);
        }
        let as_of = self.profile_news.as_of_now();
        let found = self.store.load_all(&[(id, 0)]).await?.remove(0);
        let live = self.replay(id, found, pace).await?;
        if live.game().status() == Status::Finished {
            self.guest_games.release(id);
            return Ok(live);
        }
        let live = self.cache.insert(live);
        self.profile_news.confirm(id, as_of);
        Ok(live)
    }

    /// The game that a whole log describes, which is not put in the cache. If the log is damaged,
    /// the game is set aside.
    pub(super) async fn replay(
        &self,
        id: GameId,
        found: Found,
        mut pace: Pace,
    ) -> Result<Arc<LiveGame>, Error> {
        let damage = match found {
            Ok(None) => return Err(Error::GameNotFound),
            Ok(Some(Loaded { events, players })) => match apply_all(id, &events, &mut pace).await {
                Ok(game) => return Ok(LiveGame::new(game, &events, &players)),
                Err(damage) => damage,
            },
            Err(damage) => damage,
        };
        // If this fails, the next call that meets the game tries again.
        let _ = set_aside(&*self.store, id, damage).await;
        self.cache.get(id).inspect(|live| live.mark_damaged());
        self.cache.remove(id);
        self.guest_games.release(id);
        Err(Error::Damaged)
    }

    /// Takes in what the store has and memory lacks.
    pub(super) async fn catch_up(&self, live: &LiveGame) -> Result<(), Error> {
        let (doubts, game) = (live.doubts_so_far(), live.game());
        if game.status() != Status::Finished {
            let as_of = self.profile_news.as_of_now();
            let found = self.store.load_all(&[(live.id, game.revision())]).await?.remove(0);
            self.take_in(live, game, found, as_of).await?;
        }
        live.resolve(doubts);
        Ok(())
    }

    /// Publishes what the store has found after the revision `game`.
    pub(super) async fn take_in(
        &self,
        live: &LiveGame,
        game: Arc<Game>,
        found: Found,
        as_of: AsOf,
    ) -> Result<(), Error> {
        match found {
            Ok(None) => Err(Error::GameNotFound),
            Ok(Some(news)) if self.publish_all(live, game, &news.events, &news.players).is_ok() => {
                if news.players != [None, None] {
                    self.profile_news.confirm(live.id, as_of);
                }
                Ok(())
            }
            _ => Err(Box::pin(self.judge_misfit(live.id)).await),
        }
    }

    /// Only its whole log can tell whether a game is damaged, or whether memory is wrong.
    async fn judge_misfit(&self, id: GameId) -> Error {
        let replayed = async {
            let found = self.store.load_all(&[(id, 0)]).await?.remove(0);
            self.replay(id, found, self.pace_of_a_read()).await
        };
        let rewound = || StoreError::new("the store has lost events that this node holds").into();
        replayed.await.err().unwrap_or_else(rewound)
    }

    /// Publishes each of the stored events that follow `game`.
    pub(super) fn publish_all(
        &self,
        live: &LiveGame,
        mut game: Arc<Game>,
        events: &Log,
        players: &Profiles,
    ) -> Result<(), Damage> {
        let mut events = events.events();
        for event in events.by_ref() {
            let (encoded, next) = (Log::of(&event), Game::clone(&game).apply(event)?);
            game = self.publish(live, next, &encoded, players).game.clone();
        }
        events.expect_end()
    }

    /// Makes a stored revision known to readers and watchers.
    pub(super) fn publish(
        &self,
        live: &LiveGame,
        next: Game,
        event: &Log,
        players: &Profiles,
    ) -> Arc<Snapshot> {
        let snapshot = live.advance(next, event, players, &self.inboxes);
        if snapshot.game.status() == Status::Finished {
            self.cache.remove(live.id);
            self.guest_games.release(live.id);
        }
        snapshot
    }
}

pub(super) async fn apply_all(id: GameId, log: &Log, pace: &mut Pace) -> Result<Game, Damage> {
    let mut events = log.events();
    let mut game = Game::from_first_event(id, events.next().ok_or(Damage::Unreadable)?)?;
    for event in events.by_ref() {
        pace.step().await;
        game = game.apply(event)?;
    }
    events.expect_end().map(|()| game)
}

pub(super) async fn set_aside(
    store: &dyn Store,
    game: GameId,
    damage: Damage,
) -> Result<(), WriteError> {
    if damage == Damage::SetAside {
        return Ok(());
    }
    tracing::error!(%game, %damage, "a stored game is damaged, and is set aside");
    store.set_aside(game).await
}
