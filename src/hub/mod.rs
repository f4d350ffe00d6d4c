//! Live games: commands, watchers, deadlines, the lobby and bots.
//!
//! The store is the truth and the hub's memory a cache of it, filled on demand. That one rule
//! serves a restart, a failed write and a second node alike. `docs/architecture.md` lists the
//! invariants that a change here must keep, and `tests/simulation` checks them.

mod analysis;
mod arrivals;
mod bots;
mod cache;
mod catch_up;
mod commands;
mod commit;
mod config;
mod deadlines;
mod game_watcher;
mod guest_games;
mod health;
mod heartbeat;
mod hints;
mod inbox;
mod live;
mod lobby;
mod lost_time;
mod metrics;
mod pace;
mod packed;
mod pairing;
mod pauses;
mod player_watcher;
mod profiles;
mod reads;
mod rechecks;
mod restore;
mod search_pool;
mod snapshot;
mod sweep;
mod tasks;

#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use prometheus_client::registry::Registry;
use rand::rngs::StdRng;
use tokio::sync::{Notify, watch};
use tokio_util::sync::CancellationToken;

pub use self::arrivals::Arrival;
pub use self::commands::Executed;
pub use self::config::{Config, Options};
pub use self::deadlines::GRACE;
pub use self::game_watcher::GameWatcher;
pub use self::lobby::{Against, Intent, Label, REQUEST_ID_LIFE, Tags};
pub use self::pace::Pace;
pub use self::pairing::Pairing;
pub use self::player_watcher::{PlayerNews, Resender};
pub use self::reads::Viewer;
use self::search_pool::SearchPool;
pub use self::snapshot::{Snapshot, View};
use crate::game::{Refusal, SettingsError};
use crate::server_clock::ServerClock;
use crate::store::{Denial, QuotaError, Store, StoreError};
use crate::wall_clock;

/// How many games background work asks the store about at once.
const AT_ONCE: usize = 64;
/// The pause before background work tries a failing store again.
const RETRY_PAUSE: Duration = Duration::from_millis(250);

/// One node's referee. All calls and the hub's own tasks (see [`tasks`]) share it.
///
/// It has no lock of its own. Each game has one for its writer, and each field below guards its
/// own state with a plain mutex, which is never held across an await. A call that changes a game
/// wakes that game's watchers, its players' streams and, if it is now a bot's turn, the bot.
pub struct Hub {
    store: Arc<dyn Store>,
    /// Whether other nodes write to the store too.
    shared: bool,
    options: Options,
    clock: ServerClock,
    /// Draws game ids, sides and the seeds of bots.
    random: Mutex<StdRng>,
    cache: cache::Cache,
    inboxes: inbox::Inboxes,
    arrivals: arrivals::Arrivals,
    delays: lost_time::Delays,
    pauses: pauses::Pauses,
    rechecks: rechecks::Rechecks,
    profile_news: profiles::ProfileNews,
    heartbeats: heartbeat::Heartbeats,
    health: health::Health,
    /// Wakes the sweep when a deadline is set that may come before its next look.
    deadline_soon: Notify,
    guest_games: guest_games::GuestGames,
    quick_matches: lobby::QuickMatchQueues,
    pacer: pace::Pacer,
    bots: bots::ActiveBots,
    analyses: analysis::AnalysisQueue,
    searches: SearchPool,
    metrics: metrics::Metrics,
}

/// All that a hub takes from outside besides its store and tokio's timers. A simulation replaces
/// it, so that one seed always gives the same run.
pub struct Environment {
    clock: ServerClock,
    random: StdRng,
    searches: SearchPool,
}

impl Environment {
    /// This machine's clock, randomness and threads.
    pub fn real(config: &Config) -> std::io::Result<Self> {
        Ok(Self {
            clock: ServerClock::new(wall_clock::now),
            random: rand::make_rng(),
            searches: SearchPool::start(config.search_threads())?,
        })
    }
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no game with this id")]
    GameNotFound,
    #[error("no game waits under this code; check it, or ask for a new one")]
    CodeNotFound,
    #[error("this server shows a game only to its own players")]
    NoSpectators,
    #[error("rematch_of_game_id names a game that is not finished yet")]
    RematchTooEarly,
    #[error("guests at your address have opened {0} unfinished games, which is the limit")]
    GuestGames(u32),
    #[error("the engine is busy with other analyses; wait, and retry")]
    EngineBusy { retry_after: Duration },
    #[error("the search failed; the server's log has the cause")]
    SearchFailed,
    #[error("the stored game cannot be read; the server's log has the cause")]
    Damaged,
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error(transparent)]
    Quota(#[from] QuotaError),
    #[error(transparent)]
    Denied(#[from] Denial),
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl Hub {
    /// Deals with any restore or outage that came before this start, and runs the hub's own tasks
    /// until `stop`.
    pub async fn start(
        store: Arc<dyn Store>,
        options: Options,
        Environment { clock, random, searches }: Environment,
        stop: CancellationToken,
    ) -> Result<Arc<Self>, StoreError> {
        let mut others_run = store.others_are_running().await?;
        clock.start(&*store, others_run).await?;
        if restore::enter_new_epoch(&*store, &options, &clock).await? {
            others_run = store.others_are_running().await?;
        }
        let hub = Arc::new(Self {
            shared: store.is_shared(),
            random: Mutex::new(random),
            cache: Default::default(),
            inboxes: Default::default(),
            arrivals: Default::default(),
            delays: Default::default(),
            pauses: Default::default(),
            rechecks: Default::default(),
            profile_news: Default::default(),
            heartbeats: heartbeat::Heartbeats::new((!others_run).then(|| clock.now())),
            health: Default::default(),
            deadline_soon: Notify::new(),
            guest_games: Default::default(),
            quick_matches: Default::default(),
            pacer: Default::default(),
            bots: Default::default(),
            analyses: analysis::AnalysisQueue::new(options.config.search_threads()),
            metrics: Default::default(),
            store,
            options,
            clock,
            searches,
        });
        // If this fails, reads are served until the store can write.
        hub.send_heartbeat().await;
        hub.start_tasks(&stop);
        Ok(hub)
    }

    pub fn clock(&self) -> &ServerClock {
        &self.clock
    }

    /// Whether this node may be missing what other nodes store.
    pub fn is_cut_off(&self) -> bool {
        self.shared && !self.heartbeats.are_current(self.clock.now())
    }

    /// False while the store cannot write, or one of the hub's tasks has just panicked.
    pub fn health(&self) -> watch::Receiver<bool> {
        self.health.subscribe()
    }

    pub fn register_metrics(&self, registry: &mut Registry) {
        self.metrics.register(registry);
    }
}
