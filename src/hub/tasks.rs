//! The tasks that a hub runs, and what happens when one panics.

use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use tokio::runtime::Handle;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::{Error, Hub};
use crate::store::StoreError;

const RESTART_AFTER: Duration = Duration::from_secs(1);
/// A restarted task counts as healthy once it has run this long.
const PROBATION: Duration = Duration::from_secs(10);

impl Hub {
    pub(super) fn start_tasks(self: &Arc<Self>, stop: &CancellationToken) {
        self.supervise("heartbeats", Self::send_heartbeats, stop);
        self.supervise("pauses", Self::watch_for_pauses, stop);
        self.supervise("deadlines", Self::sweep_deadlines, stop);
        self.supervise("rechecks", Self::run_rechecks, stop);
        self.supervise("maintenance", Self::run_maintenance, stop);
        self.supervise("packing", Self::pack_idle_games, stop);
        self.supervise("guest games", Self::forget_old_guest_games, stop);
        self.supervise("profiles", Self::follow_profiles, stop);
        if self.shared {
            self.supervise("hints", Self::follow_hints, stop);
        }
    }

    /// Runs `task` until `stop`. If it panics, it is restarted, and the hub is unhealthy meanwhile.
    fn supervise<Task: Future<Output = ()> + Send + 'static>(
        self: &Arc<Self>,
        name: &'static str,
        task: fn(Arc<Self>) -> Task,
        stop: &CancellationToken,
    ) {
        let hub = self.clone();
        tokio::spawn(stop.clone().run_until_cancelled_owned(async move {
            loop {
                // The hub's state stays sound: its mutexes guard only steps that cannot fail.
                let mut running = pin!(AssertUnwindSafe(task(hub.clone())).catch_unwind());
                if timeout(PROBATION, &mut running).await.is_err() {
                    hub.health.task_recovered(name);
                    let _ = running.await;
                }
                hub.health.task_failed(name);
                sleep(RESTART_AFTER).await;
            }
        }));
    }

    /// The work that no call brings on, once a second.
    async fn run_maintenance(self: Arc<Self>) {
        loop {
            self.wake_forgotten_bots().await;
            self.cache.trim(self.options.config.max_cached_games);
            self.metrics.set_games(self.store.count_unfinished().await.ok(), self.cache.len());
            self.metrics.set_search_queue(self.searches.waiting() + self.analyses.waiting());
            sleep(Duration::from_secs(1)).await;
            self.clock.compare_with(self.shared.then_some(&*self.store)).await;
        }
    }
}

/// Runs `write` on a task of its own, so that a caller who goes away cannot stop it halfway.
pub(super) async fn detached<T: Send + 'static>(
    write: impl Future<Output = Result<T, Error>> + Send + 'static,
) -> Result<T, Error> {
    tokio::spawn(write).await.map_err(StoreError::new)?
}

/// Like [`detached`], but `write` gets a task only if its caller goes away. So the caller must not
/// leave it unpolled, as a stream does whose client has stopped reading.
pub(super) async fn detached_if_dropped<T: Send + 'static>(
    write: impl Future<Output = Result<T, Error>> + Send + 'static,
) -> Result<T, Error> {
    let mut unfinished = FinishedOnDrop(None);
    let outcome = unfinished.0.insert(Box::pin(AssertUnwindSafe(write).catch_unwind())).await;
    unfinished.0 = None;
    outcome.map_err(|_panic| StoreError::new("the write panicked"))?
}

struct FinishedOnDrop<F: Future<Output: Send> + Send + 'static>(Option<F>);

impl<F: Future<Output: Send> + Send + 'static> Drop for FinishedOnDrop<F> {
    fn drop(&mut self) {
        if let (Some(rest), Ok(runtime)) = (self.0.take(), Handle::try_current()) {
            runtime.spawn(rest);
        }
    }
}
