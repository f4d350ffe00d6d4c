//! A memory store, and each node's link to it, whose delays and failures are in a test's hands.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::Duration;

use async_trait::async_trait;
use futures_util::FutureExt;
use parking_lot::Mutex;
use tokio::sync::mpsc;
use tokio::task::yield_now;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use uuid::Uuid;

use crate::game::{Game, GameId, Revision, Timestamp};
use crate::store::bus::{Bus, Heard, News};
use crate::store::db::{Row, Statement};
use crate::store::log::LogChange;
use crate::store::tests::sample::Shorthand;
use crate::store::*;

/// How long a call waits for a shared store, as with PostgreSQL. It may still take effect later.
const CALL_TIMEOUT: Duration = Duration::from_secs(2);

/// A machine's wall clock, which follows tokio's paused time until a test steps it.
#[derive(Clone)]
pub struct WallClock {
    started: Instant,
    error_micros: Arc<AtomicI64>,
}

impl WallClock {
    const START: Timestamp = Timestamp(1_900_000_000_000_000);

    pub fn now(&self) -> Timestamp {
        Timestamp(self.true_time().0 + self.error_micros.load(Relaxed))
    }

    pub fn true_time(&self) -> Timestamp {
        Self::START + self.started.elapsed()
    }

    pub fn set_error(&self, seconds: i64) {
        self.error_micros.store(seconds * 1_000_000, Relaxed);
    }

    /// The clock of another machine, which is right.
    pub fn another(&self) -> Self {
        Self { started: self.started, error_micros: Arc::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    BeforeWriting,
    AfterWriting,
}

/// What all nodes share: the database, or a lone server's file.
pub struct RiggedStore {
    pub memory: MemoryStore,
    pub is_shared: bool,
    pub clock: WallClock,
    pub rig: Mutex<Rig>,
    /// Every event that was stored, in order.
    pub commits: Mutex<Vec<Stored>>,
    /// Every commit that was made, in order, from which a backup of any moment can be made.
    made: Mutex<Vec<(Timestamp, Commit)>>,
    heartbeats: Mutex<Heartbeats>,
    listeners: Mutex<Vec<mpsc::UnboundedSender<(Instant, News)>>>,
}

#[derive(Default)]
pub struct Rig {
    /// Strikes one write or load, after letting this many through.
    pub fault: Option<(u32, Fault)>,
    /// Every write fails.
    pub full: bool,
    /// Holds up all links of a shared store, or the writes of a lone one.
    pub stalled_until: Option<Instant>,
    /// Asking for deadlines panics.
    pub panics: bool,
    /// It does so after writing.
    pub next_commit_panics: bool,
    /// How many reads and loads there have been.
    pub queries: usize,
    /// The last seed that a node was given.
    pub seed: u64,
}

/// As the stores that outlast a node keep them, which the memory store does not.
#[derive(Default)]
struct Heartbeats {
    last: Option<Timestamp>,
    outages: Vec<Outage>,
    senders: Vec<Arc<Mutex<LinkRig>>>,
    /// Each node's last.
    seen: BTreeMap<Uuid, Instant>,
    count: usize,
}

impl Heartbeats {
    fn add(&mut self, sender: Arc<Mutex<LinkRig>>, mut heartbeat: Heartbeat) {
        self.senders.retain(|other| !Arc::ptr_eq(other, &sender) && !other.lock().cut);
        heartbeat.starting &= self.senders.is_empty();
        self.senders.push(sender);
        self.count += 1;
        self.outages.extend(heartbeat.outage_since(self.last));
        self.last = self.last.max(Some(heartbeat.alive));
    }
}

pub struct Stored {
    pub when: Instant,
    pub game: GameId,
    pub event: Log,
    pub is_from_backup: bool,
}

impl RiggedStore {
    /// How many queries there have been, and guards, statements and events in commits.
    pub fn statements(&self) -> usize {
        let size = |(_, Commit { log, write }): &(_, Commit)| {
            usize::from(log.is_some()) + write.guards.len() + write.statements.len()
        };
        self.rig.lock().queries + self.made.lock().iter().map(size).sum::<usize>()
    }

    pub fn own() -> Arc<Self> {
        Self::new(false)
    }

    pub fn shared() -> Arc<Self> {
        Self::new(true)
    }

    fn new(is_shared: bool) -> Arc<Self> {
        let clock = WallClock { started: Instant::now(), error_micros: Arc::default() };
        Self::with_clock(is_shared, clock)
    }

    fn with_clock(is_shared: bool, clock: WallClock) -> Arc<Self> {
        let (memory, rig, commits, made, heartbeats, listeners) = Default::default();
        Arc::new(Self { memory, is_shared, clock, rig, commits, made, heartbeats, listeners })
    }

    pub fn last_write(&self) -> crate::store::db::Write {
        self.made.lock().last().unwrap().1.write.clone()
    }

    pub fn count_commits(&self) -> usize {
        self.made.lock().len()
    }

    /// A store that was put back from a backup, taken after so many commits.
    pub fn restored(&self, commits: usize) -> Arc<Self> {
        let restored = Self::with_clock(self.is_shared, self.clock.another());
        for (time, commit) in &self.made.lock()[..commits] {
            restored.commit(commit.clone()).unwrap();
            restored.made.lock().last_mut().unwrap().0 = *time;
            restored.heartbeats.lock().last = Some(*time);
        }
        restored.commits.lock().iter_mut().for_each(|stored| stored.is_from_backup = true);
        restored.rig.lock().seed = self.next_seed();
        at_once(restored.memory.write(settings::begin_epoch())).unwrap();
        restored
    }

    pub fn stall(&self, time: Duration) {
        let until = &mut self.rig.lock().stalled_until;
        *until = Some(Instant::now() + time).max(*until);
    }

    pub fn next_seed(&self) -> u64 {
        let seed = &mut self.rig.lock().seed;
        *seed = seed.wrapping_add(1);
        *seed
    }

    pub fn stored(&self, id: GameId) -> Game {
        at_once(self.memory.load(id, 0)).unwrap().unwrap().events.replay(id).unwrap()
    }

    pub fn count_heartbeats(&self) -> usize {
        self.heartbeats.lock().count
    }

    pub fn count_unfinished(&self) -> u64 {
        at_once(self.memory.count_unfinished()).unwrap()
    }

    fn commit(&self, commit: Commit) -> Result<(), WriteError> {
        at_once(self.memory.commit(commit.clone()))?;
        if let Some(LogChange::Append(next)) = &commit.log {
            let (when, game, hint) = (Instant::now(), next.summary.id, Hint::news_of(next));
            let event = at_once(self.memory.load(game, next.follows)).unwrap().unwrap().events;
            self.commits.lock().push(Stored { when, game, event, is_from_backup: false });
            self.listeners.lock().retain(|listener| listener.send((when, hint.clone())).is_ok());
        }
        for news in &commit.write.news {
            self.listeners
                .lock()
                .retain(|listener| listener.send((Instant::now(), news.clone())).is_ok());
        }
        self.made.lock().push((self.clock.true_time(), commit));
        Ok(())
    }

    fn fault_for(&self, access: Access) -> Option<Fault> {
        match &mut *self.rig.lock() {
            _ if access == Access::Other => None,
            Rig { full: true, .. } if access == Access::Write => Some(Fault::BeforeWriting),
            Rig { fault: fault @ Some((0, _)), .. } => fault.take().map(|(_, fault)| fault),
            Rig { fault: Some((calls, _)), .. } => {
                *calls -= 1;
                None
            }
            _ => None,
        }
    }
}

fn at_once<T>(call: impl Future<Output = T>) -> T {
    call.now_or_never().expect("the memory store never waits")
}

/// One node's way to the store.
#[derive(Clone)]
pub struct Link {
    store: Arc<RiggedStore>,
    node: Uuid,
    pub rig: Arc<Mutex<LinkRig>>,
    bus: Arc<Bus>,
}

#[derive(Default)]
pub struct LinkRig {
    /// Each way, for every call.
    pub latency: Duration,
    pub stalled_until: Option<Instant>,
    pub hint_delay: Duration,
    pub loses_hints: bool,
    /// How often the node has asked for games' events.
    pub loads: usize,
    /// Its node has crashed. What it has sent to a shared store may still arrive.
    pub cut: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Access {
    Write,
    Load,
    /// What the hub's own tasks ask all the time, which [`Rig::fault`] passes over.
    Other,
}

impl Link {
    pub fn to(store: &Arc<RiggedStore>) -> Self {
        let node = Uuid::from_u64_pair(0, store.next_seed());
        let link = Self { store: store.clone(), node, rig: Arc::default(), bus: Arc::default() };
        if store.is_shared {
            let (listener, sent) = mpsc::unbounded_channel();
            store.listeners.lock().push(listener);
            tokio::spawn(link.clone().pass_on_hints(sent));
        }
        link
    }

    pub fn stall(&self, time: Duration) {
        let until = &mut self.rig.lock().stalled_until;
        *until = Some(Instant::now() + time).max(*until);
    }

    /// Ends a time of losing hints, and says so as a store does.
    pub fn hear_again(&self) {
        self.rig.lock().loses_hints = false;
        self.bus.pass_on(Heard::Missed);
    }

    async fn pass_on_hints(self, mut sent: mpsc::UnboundedReceiver<(Instant, News)>) {
        while let Some((when, hint)) = sent.recv().await {
            let delay = self.rig.lock().hint_delay;
            if !delay.is_zero() {
                sleep_until(when + delay).await;
            }
            self.wait_out_stalls().await;
            match *self.rig.lock() {
                LinkRig { cut: true, .. } => return,
                LinkRig { loses_hints: true, .. } => {}
                _ => self.bus.pass_on(hint.into()),
            }
        }
    }

    async fn wait_out_stalls(&self) {
        let end = || self.store.rig.lock().stalled_until.max(self.rig.lock().stalled_until);
        while let Some(end) = end().filter(|&end| end > Instant::now()) {
            sleep_until(end).await;
        }
    }

    /// One way of a call. Other tasks run meanwhile, as they would with a real store.
    async fn travel(&self, can_stall: bool) {
        let latency = self.rig.lock().latency;
        if latency.is_zero() {
            yield_now().await
        } else {
            sleep(latency).await
        }
        if can_stall {
            self.wait_out_stalls().await;
        }
    }

    async fn call<T: Send + 'static, E: From<StoreError> + Send + 'static>(
        &self,
        access: Access,
        work: impl FnOnce(&RiggedStore) -> Result<T, E> + Send + 'static,
    ) -> Result<T, E> {
        let failure = |cause| Err(StoreError::new(cause).into());
        if self.rig.lock().cut {
            return std::future::pending().await;
        }
        let (link, is_shared) = (self.clone(), self.store.is_shared);
        let round_trip = tokio::spawn(async move {
            link.travel(is_shared || access == Access::Write).await;
            if !is_shared && link.rig.lock().cut {
                return failure("crashed");
            }
            let fault = link.store.fault_for(access);
            let outcome = (fault != Some(Fault::BeforeWriting)).then(|| work(&link.store));
            link.travel(is_shared).await;
            outcome.filter(|_| fault.is_none()).unwrap_or_else(|| failure("rigged"))
        });
        let outcome =
            if is_shared { timeout(CALL_TIMEOUT, round_trip).await } else { Ok(round_trip.await) };
        outcome.map_or_else(|_| failure("timed out"), Result::unwrap)
    }
}

#[async_trait]
impl Reader for Link {
    async fn read(&self, query: Statement) -> Result<Vec<Row>, StoreError> {
        self.store.rig.lock().queries += 1;
        let is_background = ["listings", "settings"].iter().any(|table| query.sql.contains(table));
        let access = if is_background { Access::Other } else { Access::Load };
        self.call(access, move |store| at_once(store.memory.read(query))).await
    }

    async fn load_all(&self, wanted: &[(GameId, Revision)]) -> Result<Vec<Found>, StoreError> {
        self.store.rig.lock().queries += 1;
        self.rig.lock().loads += 1;
        let wanted = wanted.to_vec();
        self.call(Access::Load, move |store| at_once(store.memory.load_all(&wanted))).await
    }
}

#[async_trait]
impl Store for Link {
    async fn commit(&self, commit: Commit) -> Result<(), WriteError> {
        let outcome = self.call(Access::Write, |store| store.commit(commit)).await;
        let panics = std::mem::take(&mut self.store.rig.lock().next_commit_panics);
        assert!(!panics, "a rigged panic");
        outcome
    }

    async fn deadlines(
        &self,
        until: Timestamp,
        limit: usize,
    ) -> Result<Vec<(Timestamp, GameId)>, StoreError> {
        let panics = self.store.rig.lock().panics;
        assert!(!panics, "a rigged panic");
        self.call(Access::Other, move |store| at_once(store.memory.deadlines(until, limit))).await
    }

    async fn deadlines_within(
        &self,
        _: &[std::ops::Range<Timestamp>],
    ) -> Result<Vec<GameId>, StoreError> {
        unreachable!("the hub does not ask for this")
    }

    async fn awaiting_bots(
        &self,
        since: Timestamp,
        limit: usize,
    ) -> Result<Vec<GameId>, StoreError> {
        self.call(Access::Other, move |store| at_once(store.memory.awaiting_bots(since, limit)))
            .await
    }

    async fn count_unfinished(&self) -> Result<u64, StoreError> {
        Ok(self.store.count_unfinished())
    }

    async fn heartbeat(&self, heartbeat: Heartbeat) -> Result<Vec<Outage>, StoreError> {
        let (sender, node) = (self.rig.clone(), self.node);
        let write = move |store: &RiggedStore| {
            let mut heartbeats = store.heartbeats.lock();
            heartbeats.add(sender, heartbeat);
            heartbeats.seen.insert(node, Instant::now());
            let unknown = |outage: &&Outage| outage.end > heartbeat.known_until;
            Ok(heartbeats.outages.iter().filter(unknown).copied().collect())
        };
        self.call(Access::Write, write).await
    }

    async fn others_are_running(&self) -> Result<bool, StoreError> {
        Ok(self.store.heartbeats.lock().senders.iter().any(|link| !link.lock().cut))
    }

    async fn times(&self) -> Result<Times, StoreError> {
        let read = |store: &RiggedStore| {
            let database_clock = store.is_shared.then(|| store.clock.now());
            Ok(Times { last_heartbeat: store.heartbeats.lock().last, database_clock })
        };
        self.call(Access::Other, read).await
    }

    fn node(&self) -> Uuid {
        self.node
    }

    async fn live_nodes(&self) -> Result<Vec<Uuid>, StoreError> {
        let own = self.node;
        let read = move |store: &RiggedStore| {
            let seen = &store.heartbeats.lock().seen;
            let others =
                seen.iter().filter(|&(&node, at)| node != own && at.elapsed() < LONGEST_GAP);
            Ok([own].into_iter().chain(others.map(|(&node, _)| node)).collect())
        };
        self.call(Access::Other, read).await
    }

    fn bus(&self) -> &Bus {
        &self.bus
    }

    fn is_shared(&self) -> bool {
        self.store.is_shared
    }
}
