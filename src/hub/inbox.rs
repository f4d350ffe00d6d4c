//! What waits to be sent on each stream that follows a player.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use parking_lot::{Mutex, RwLock};
use tokio::sync::Notify;

use super::Snapshot;
use crate::game::{GameId, PlayerId, Revision, Timestamp};

/// Past this many unsent revisions, an inbox keeps only the ids of the games that changed.
const CAPACITY: usize = 256;

/// Guards the list of each player's open inboxes on this node, one for each of its streams.
#[derive(Default)]
pub(super) struct Inboxes(RwLock<HashMap<PlayerId, Vec<Arc<Inbox>>>>);

impl Inboxes {
    pub fn open(&self, player: &PlayerId) -> Arc<Inbox> {
        let inbox = Arc::<Inbox>::default();
        self.0.write().entry(player.clone()).or_default().push(inbox.clone());
        inbox
    }

    pub fn close(&self, player: &PlayerId, inbox: &Arc<Inbox>) {
        let mut all = self.0.write();
        let Some(own) = all.get_mut(player) else { return };
        own.retain(|other| !Arc::ptr_eq(other, inbox));
        if own.is_empty() {
            all.remove(player);
        }
    }

    pub fn is_open_for_any<'a>(&self, mut players: impl Iterator<Item = &'a PlayerId>) -> bool {
        players.any(|player| self.0.read().contains_key(player))
    }

    pub fn deliver(&self, snapshot: &Arc<Snapshot>) {
        self.put(snapshot.game.players(), || Notice::Revision(snapshot.clone()));
    }

    /// Says that a game may have changed, without saying how.
    pub fn mention<'a>(&self, game: GameId, players: impl IntoIterator<Item = &'a PlayerId>) {
        self.mention_revision(game, Revision::MAX, players);
    }

    /// Says that a game has reached a revision, so that a stream that has sent it need not look.
    pub fn mention_revision<'a>(
        &self,
        game: GameId,
        revision: Revision,
        players: impl IntoIterator<Item = &'a PlayerId>,
    ) {
        self.put(players, || Notice::LookUp(game, Wanted::AllMissed { unless_sent: revision }));
    }

    /// Says that any game may have changed since then.
    pub fn relist(&self, since: Timestamp) {
        let all = self.0.read();
        // Sorted, so that a simulation wakes the streams in the same order each time.
        let mut players: Vec<_> = all.iter().collect();
        players.sort_unstable_by_key(|&(player, _)| player);
        for inbox in players.into_iter().flat_map(|(_, inboxes)| inboxes) {
            inbox.put(Notice::Relist { since });
        }
    }

    fn put<'a>(
        &self,
        players: impl IntoIterator<Item = &'a PlayerId>,
        notice: impl Fn() -> Notice,
    ) {
        let all = self.0.read();
        for inbox in players.into_iter().filter_map(|player| all.get(player)).flatten() {
            inbox.put(notice());
        }
    }
}

pub(super) enum Notice {
    Revision(Arc<Snapshot>),
    LookUp(GameId, Wanted),
    /// List the player's games again, with those that finished since then.
    Relist {
        since: Timestamp,
    },
}

/// What to send of a game that is looked up. If it is asked for twice, the later variant wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Wanted {
    AllMissed {
        unless_sent: Revision,
    },
    /// Only its latest revision: the stream has just opened, or its reader is too slow for more.
    Latest,
    LatestEvenIfSent,
}

impl Wanted {
    pub const ALL_MISSED: Self = Self::AllMissed { unless_sent: Revision::MAX };
}

/// Guards the notices for one stream. Anybody adds one, which wakes that stream.
#[derive(Default)]
pub(super) struct Inbox {
    pending: Mutex<Pending>,
    arrived: Notify,
}

#[derive(Default)]
struct Pending {
    revisions: VecDeque<Arc<Snapshot>>,
    /// The keys of `wanted` in the order of their mention, so that none waits for ever.
    look_ups: VecDeque<GameId>,
    wanted: HashMap<GameId, Wanted>,
    relist_since: Option<Timestamp>,
    /// `look_ups` and `revisions` alternate, so that neither can starve the other.
    look_up_is_next: bool,
}

impl Inbox {
    pub fn put(&self, notice: Notice) {
        self.pending.lock().put(notice);
        self.arrived.notify_one();
    }

    /// Drops what is still here about a game whose final revision has been sent.
    pub fn forget(&self, game: GameId) {
        let mut pending = self.pending.lock();
        pending.revisions.retain(|snapshot| snapshot.game.id() != game);
        if pending.wanted.get(&game).is_some_and(|&wanted| wanted != Wanted::LatestEvenIfSent) {
            pending.wanted.remove(&game);
            pending.look_ups.retain(|mentioned| *mentioned != game);
        }
    }

    pub async fn take(&self) -> Notice {
        loop {
            if let Some(notice) = self.pending.lock().take() {
                return notice;
            }
            self.arrived.notified().await;
        }
    }
}

impl Pending {
    fn put(&mut self, notice: Notice) {
        match notice {
            Notice::Revision(snapshot) if self.revisions.len() < CAPACITY => {
                self.revisions.push_back(snapshot);
            }
            Notice::Revision(unkept) => self.put(Notice::LookUp(unkept.game.id(), Wanted::Latest)),
            Notice::LookUp(game, wanted) => {
                let earlier = self.wanted.get(&game).copied();
                self.wanted.insert(game, earlier.map_or(wanted, |earlier| earlier.max(wanted)));
                self.look_ups.extend(earlier.is_none().then_some(game));
            }
            Notice::Relist { since } => {
                self.relist_since = Some(self.relist_since.map_or(since, |was| was.min(since)));
            }
        }
    }

    fn take(&mut self) -> Option<Notice> {
        if let Some(since) = self.relist_since.take() {
            return Some(Notice::Relist { since });
        }
        self.look_up_is_next = !self.look_up_is_next;
        if self.look_up_is_next {
            self.take_look_up().or_else(|| self.take_revision())
        } else {
            self.take_revision().or_else(|| self.take_look_up())
        }
    }

    fn take_revision(&mut self) -> Option<Notice> {
        self.revisions.pop_front().map(Notice::Revision)
    }

    fn take_look_up(&mut self) -> Option<Notice> {
        let game = self.look_ups.pop_front()?;
        Some(Notice::LookUp(game, self.wanted.remove(&game)?))
    }
}
