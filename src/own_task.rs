//! Work that is not done on its caller's task.

use std::future::pending;
use std::panic::resume_unwind;
use std::thread::available_parallelism;

use tokio::sync::Semaphore;
use tokio::task::{JoinError, spawn_blocking};
use tokio_util::task::AbortOnDropHandle;

/// Runs `work` on a task of its own, and stops it if the caller goes away.
///
/// A stream of replies is not polled while its client does not read, even halfway through a reply.
/// So whatever a stream can reach must use this to hold a lock, a permit or a connection that
/// others wait for.
pub async fn on_own_task<T: Send + 'static>(work: impl Future<Output = T> + Send + 'static) -> T {
    outcome(AbortOnDropHandle::new(tokio::spawn(work)).await).await
}

/// Runs a long computation on a blocking thread. All such take turns, in the order in which they
/// asked, so that together they never use more than one core.
pub async fn run_one_at_a_time<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    static RUNNING: Semaphore = Semaphore::const_new(1);
    let permit = RUNNING.acquire().await;
    let working = spawn_blocking(move || {
        // The work goes on even if the caller is cancelled, so it must own the permit.
        let _permit = permit;
        work()
    });
    outcome(working.await).await
}

/// How many threads a pool has by default. One core is left to everything else.
pub fn all_cores_but_one() -> usize {
    available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1))
}

async fn outcome<T>(joined: Result<T, JoinError>) -> T {
    match joined.map_err(JoinError::try_into_panic) {
        Ok(done) => done,
        Err(Ok(panic)) => resume_unwind(panic),
        // The runtime is shutting down, and drops the caller too.
        Err(Err(_)) => pending().await,
    }
}
