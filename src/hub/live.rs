//! One game in memory: its latest stored revision, its past, and who is watching.

use std::collections::VecDeque;
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use parking_lot::Mutex;
use tokio::sync::{MutexGuard, Notify};

use super::Pace;
use super::inbox::Inboxes;
use super::snapshot::{SharedProfiles, Snapshot};
use crate::game::{Event, Game, GameId, Profiles, Revision, Timestamp};
use crate::store::Log;

/// The most revisions that are kept ready for a game's watchers.
const MOST_RECENT: usize = 32;

/// A game as this node knows it, which is never ahead of the store.
///
/// `state` guards all that changes, and is held only for a moment. `writer` makes this node's
/// commands go one at a time; readers never wait for it. A revision that another node stored comes
/// in without it. Whoever adds a revision wakes all who wait on `changed`: the game's watchers, its
/// bot, and late commands.
pub(super) struct LiveGame {
    pub id: GameId,
    /// The revision with which this copy began. It told its players' streams only of later ones.
    pub loaded_at: Revision,
    pub changed: Notify,
    pub recently_used: AtomicBool,
    writer: tokio::sync::Mutex<()>,
    state: Mutex<State>,
}

struct State {
    game: Arc<Game>,
    /// The events after the first, which `game` holds anyway.
    log: Log,
    profiles: SharedProfiles,
    watchers: u32,
    /// The latest revisions, oldest first, so that watchers share their encodings.
    recent: VecDeque<Arc<Snapshot>>,
    /// How often the store was suspected of holding more revisions than `game`.
    doubts_raised: u32,
    /// How many of those suspicions a later look at the store has settled.
    doubts_resolved: u32,
    overdue: Option<Box<Overdue>>,
    is_damaged: bool,
}

/// A deadline that has passed, and when this node first saw that the store had no move to meet it.
struct Overdue {
    deadline: Timestamp,
    found: Timestamp,
}

/// The right to store a game's next revision, held from a decision until it is published.
pub(super) struct WriteLock<'a> {
    live: &'a LiveGame,
    _guard: MutexGuard<'a, ()>,
}

impl Deref for WriteLock<'_> {
    type Target = LiveGame;

    fn deref(&self) -> &LiveGame {
        self.live
    }
}

impl Drop for WriteLock<'_> {
    fn drop(&mut self) {
        // The panic may have come between storing an event and publishing it.
        if std::thread::panicking() {
            self.raise_doubt();
        }
    }
}

/// A place in a game's history, from which the next revision takes one step to reach.
pub(super) struct Bookmark {
    pub game: Arc<Game>,
    /// Where in the log the next event starts.
    offset: usize,
}

/// The doubts raised so far, which a look at the store that begins now will resolve.
pub(super) struct Doubts(u32);

impl LiveGame {
    pub fn new(game: Game, history: &Log, players: &Profiles) -> Arc<Self> {
        let mut profiles = SharedProfiles::default();
        profiles.learn(players);
        Arc::new(Self {
            id: game.id(),
            loaded_at: game.revision(),
            changed: Notify::new(),
            recently_used: AtomicBool::new(true),
            writer: tokio::sync::Mutex::new(()),
            state: Mutex::new(State {
                game: Arc::new(game),
                log: history.without_first(),
                profiles,
                watchers: 0,
                recent: VecDeque::new(),
                doubts_raised: 0,
                doubts_resolved: 0,
                overdue: None,
                is_damaged: false,
            }),
        })
    }

    pub async fn lock(&self) -> WriteLock<'_> {
        WriteLock { live: self, _guard: self.writer.lock().await }
    }

    pub fn game(&self) -> Arc<Game> {
        self.state.lock().game.clone()
    }

    pub fn latest(&self) -> Arc<Snapshot> {
        self.state.lock().latest()
    }

    /// The latest revision, and its events after the first.
    pub fn latest_with_log(&self) -> (Arc<Snapshot>, Log) {
        let state = self.state.lock();
        (state.latest(), state.log.clone())
    }

    /// Any revision of this game, with the players' profiles.
    pub fn with_profiles(&self, game: Arc<Game>) -> Arc<Snapshot> {
        let state = self.state.lock();
        state
            .recent(game.event_count())
            .unwrap_or_else(|| Snapshot::new(game, state.profiles.clone()))
    }

    pub fn learn(&self, players: &Profiles) {
        self.state.lock().learn(players);
    }

    /// Moves on to a stored revision and tells everybody, unless that has been done already.
    pub fn advance(
        &self,
        next: Game,
        event: &Log,
        players: &Profiles,
        inboxes: &Inboxes,
    ) -> Arc<Snapshot> {
        let mut state = self.state.lock();
        state.learn(players);
        let snapshot = Snapshot::new(Arc::new(next), state.profiles.clone());
        if snapshot.game.event_count() == state.game.event_count() + 1 {
            state.game = snapshot.game.clone();
            state.log.extend(event);
            state.keep_recent(&snapshot);
            // Under the lock, so that each inbox gets a game's revisions in order.
            inboxes.deliver(&snapshot);
            drop(state);
            self.changed.notify_waiters();
        }
        snapshot
    }

    pub fn bookmark_latest(&self) -> Bookmark {
        let state = self.state.lock();
        Bookmark { game: state.game.clone(), offset: state.log.as_bytes().len() }
    }

    /// The game at a revision that it has reached. If a restore has skipped that, it is the game at
    /// the last one before.
    pub async fn replay_to(&self, revision: Revision, pace: &mut Pace) -> Bookmark {
        let latest = self.bookmark_latest();
        if revision >= latest.game.revision() {
            return latest;
        }
        let log = self.state.lock().log.clone();
        let (mut game, mut events) = (latest.game.at_first_revision(), log.events());
        let mut offset = 0;
        while let Some(event) = events.next()
            && event.change.revision_after(game.revision()) <= revision
        {
            pace.step().await;
            (game, offset) = (apply_again(game, event), events.offset());
        }
        Bookmark { game: Arc::new(game), offset }
    }

    pub fn events_after(&self, bookmark: &Bookmark) -> Log {
        Log::from_bytes(self.state.lock().log.as_bytes()[bookmark.offset..].to_vec())
    }

    /// Moves a bookmark on by one revision and gives that, unless it is at the latest.
    pub fn step(&self, bookmark: &mut Bookmark) -> Option<Arc<Snapshot>> {
        let state = self.state.lock();
        let mut events = state.log.events_from(bookmark.offset);
        let event = events.next()?;
        bookmark.offset = events.offset();
        let ready = state.recent(bookmark.game.event_count() + 1);
        drop(state);

        let snapshot = ready.unwrap_or_else(|| {
            self.with_profiles(Arc::new(apply_again(Game::clone(&bookmark.game), event)))
        });
        bookmark.game = snapshot.game.clone();
        Some(snapshot)
    }

    pub fn add_watcher(&self) {
        let state = &mut *self.state.lock();
        state.watchers += 1;
        if state.recent.is_empty() {
            state.keep_recent(&state.latest());
        }
    }

    pub fn remove_watcher(&self) {
        let mut state = self.state.lock();
        state.watchers -= 1;
        if state.watchers == 0 {
            state.recent = VecDeque::new();
        }
    }

    /// Tells the watchers that no further revision will come.
    pub fn mark_damaged(&self) {
        self.state.lock().is_damaged = true;
        self.changed.notify_waiters();
    }

    pub fn is_damaged(&self) -> bool {
        self.state.lock().is_damaged
    }

    /// Notes that the store may hold revisions that memory lacks.
    pub fn raise_doubt(&self) {
        self.state.lock().doubts_raised += 1;
    }

    pub fn is_in_doubt(&self) -> bool {
        let state = self.state.lock();
        state.doubts_resolved < state.doubts_raised
    }

    pub fn doubts_so_far(&self) -> Doubts {
        Doubts(self.state.lock().doubts_raised)
    }

    pub fn resolve(&self, Doubts(raised): Doubts) {
        let resolved = &mut self.state.lock().doubts_resolved;
        *resolved = raised.max(*resolved);
    }

    /// When this node first found that `deadline` had passed unmet, which it does `now`.
    pub fn first_found_overdue(&self, deadline: Timestamp, now: Timestamp) -> Timestamp {
        let overdue = &mut self.state.lock().overdue;
        overdue.take_if(|earlier| earlier.deadline != deadline);
        overdue.get_or_insert_with(|| Box::new(Overdue { deadline, found: now })).found
    }
}

impl State {
    fn learn(&mut self, players: &Profiles) {
        if self.profiles.learn(players) {
            for snapshot in &mut self.recent {
                *snapshot = Snapshot::new(snapshot.game.clone(), self.profiles.clone());
            }
        }
    }

    fn latest(&self) -> Arc<Snapshot> {
        let fresh = || Snapshot::new(self.game.clone(), self.profiles.clone());
        self.recent.back().cloned().unwrap_or_else(fresh)
    }

    fn recent(&self, event_count: u32) -> Option<Arc<Snapshot>> {
        let age = self.game.event_count().checked_sub(event_count)?;
        self.recent.iter().nth_back(age as usize).cloned()
    }

    /// A crowd takes a while to tell, so the larger it is, the more revisions are kept for it.
    fn keep_recent(&mut self, latest: &Arc<Snapshot>) {
        if self.watchers > 0 {
            let older = (self.watchers as usize / 4).clamp(1, MOST_RECENT - 1);
            self.recent.drain(..self.recent.len().saturating_sub(older));
            self.recent.push_back(latest.clone());
        }
    }
}

fn apply_again(game: Game, event: Event) -> Game {
    game.apply(event).expect("an event enters a live game's log only after it has been applied")
}
