//! The unfinished games that are in memory.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasherDefault, DefaultHasher};
use std::iter::from_fn;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use parking_lot::RwLock;
use tokio::time::sleep;

use super::live::LiveGame;
use super::packed::PackedGame;
use super::{Hub, Pace};
use crate::game::GameId;

/// A game is packed when nobody has used it from one look to the next.
pub(super) const LOOK_EVERY: Duration = Duration::from_secs(10);

/// Guards the maps of games, not the games themselves, and wakes nobody. A game leaves when it
/// finishes, and leaves or is packed when nobody else holds it. So all who hold an unfinished game
/// hold the same copy.
#[derive(Default)]
pub(super) struct Cache(RwLock<Games>);

/// No game is in both.
#[derive(Default)]
struct Games {
    /// The server draws the ids at random, so the hasher needs no random key of its own. Without
    /// one, a simulation visits the games in the same order each time.
    live: HashMap<GameId, Arc<LiveGame>, BuildHasherDefault<DefaultHasher>>,
    /// There may be millions, and a tree of them takes less memory than a hash table.
    packed: BTreeMap<GameId, PackedGame>,
}

impl Cache {
    /// The game, if it is live.
    pub fn get(&self, id: GameId) -> Option<Arc<LiveGame>> {
        self.0.read().live.get(&id).inspect(|live| live.recently_used.store(true, Relaxed)).cloned()
    }

    /// For one who has news of the game. A packed copy cannot take that in, so it is dropped.
    pub fn get_to_update(&self, id: GameId) -> Option<Arc<LiveGame>> {
        self.get(id).or_else(|| {
            let mut games = self.0.write();
            games.packed.remove(&id);
            games.live.get(&id).cloned()
        })
    }

    /// Makes a packed game live. It gives nothing if the game is not cached.
    pub async fn unpack(&self, id: GameId, pace: &mut Pace) -> Option<Arc<LiveGame>> {
        let packed = self.0.read().packed.get(&id).cloned();
        if let Some(packed) = packed
            && let Some(unpacked) = packed.unpack(id, pace).await
        {
            // Somebody else may have been quicker, or had news of it.
            let mut games = self.0.write();
            if games.packed.get(&id) == Some(&packed) {
                games.packed.remove(&id);
                games.live.insert(id, unpacked);
            }
        }
        self.get(id)
    }

    /// Gives the copy that is now cached, which is another if somebody else was quicker.
    pub fn insert(&self, live: Arc<LiveGame>) -> Arc<LiveGame> {
        // Until now it could not hear of what was written.
        live.raise_doubt();
        let mut games = self.0.write();
        games.packed.remove(&live.id);
        games.live.entry(live.id).or_insert(live).clone()
    }

    pub fn remove(&self, id: GameId) {
        let mut games = self.0.write();
        games.live.remove(&id);
        games.packed.remove(&id);
    }

    pub fn len(&self) -> usize {
        let games = self.0.read();
        games.live.len() + games.packed.len()
    }

    #[cfg(test)]
    pub fn is_packed(&self, id: GameId) -> bool {
        self.0.read().packed.contains_key(&id)
    }

    /// The games that a watcher holds, or a call that may be about to become one.
    pub fn watched(&self) -> Vec<GameId> {
        self.0.read().live.values().filter(|live| is_held(live)).map(|live| live.id).collect()
    }

    /// Drops every game that nobody holds, and gives the others.
    pub fn drop_all_idle(&self) -> Vec<GameId> {
        let _packed = std::mem::take(&mut self.0.write().packed);
        let _live: Vec<_> = self.0.write().live.extract_if(|_, live| !is_held(live)).collect();
        let games = self.0.read();
        games.live.keys().chain(games.packed.keys()).copied().collect()
    }

    /// Once over `capacity`, drops the excess and a tenth of `capacity` more, so that this is rare.
    /// Packed games go first.
    pub fn trim(&self, capacity: usize) {
        let Some(excess @ 1..) = self.len().checked_sub(capacity) else { return };
        let mut games = self.0.write();
        let Games { live, packed } = &mut *games;
        let packed = Vec::from_iter(from_fn(|| packed.pop_first()).take(excess + capacity / 10));
        let rest = excess + capacity / 10 - packed.len();
        let _live: Vec<_> = live.extract_if(|_, live| has_stayed_idle(live)).take(rest).collect();
        // They were collected so that they are freed after this.
        drop(games);
    }

    /// Gives the number of events that it has packed.
    fn pack_if_idle(&self, id: GameId, is_followed: impl Fn(&LiveGame) -> bool) -> Option<u32> {
        let mut games = self.0.write();
        let idle =
            games.live.get(&id).filter(|live| has_stayed_idle(live) && !is_followed(live))?;
        let (packed, events) = (PackedGame::of(idle)?, idle.game().event_count());
        games.live.remove(&id);
        games.packed.insert(id, packed);
        Some(events)
    }
}

fn is_held(live: &Arc<LiveGame>) -> bool {
    Arc::strong_count(live) > 1
}

/// Whether it is neither held, nor used since this was last asked.
fn has_stayed_idle(live: &Arc<LiveGame>) -> bool {
    !is_held(live) && !live.recently_used.swap(false, Relaxed)
}

impl Hub {
    /// A game stays live while one of its players has a stream on this node. It is likely to move
    /// soon, and its memory is little beside that connection's.
    pub(super) async fn pack_idle_games(self: Arc<Self>) {
        let is_followed = |live: &LiveGame| self.inboxes.is_open_for_any(live.game().players());
        loop {
            sleep(LOOK_EVERY).await;
            let (live, mut pace) =
                (Vec::from_iter(self.cache.0.read().live.keys().copied()), self.pace_of_a_read());
            for id in live {
                pace.steps(self.cache.pack_if_idle(id, is_followed).unwrap_or(1) as usize).await;
            }
        }
    }
}
