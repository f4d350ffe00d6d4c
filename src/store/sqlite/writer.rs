//! The thread that writes, with group commit: all writes that queue up during one commit share the
//! next.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use parking_lot::RwLock;
use tokio::runtime::Handle;
use tokio::sync::{mpsc, oneshot};

use super::batch::Batch;
use super::committer::{Committer, is_fault_of_one_write};
use super::file::LockedFile;
use super::mirror::Mirror;
use crate::store::StoreError;
use crate::store::pace::interval_after;

const LONGEST_INTERVAL: Duration = Duration::from_millis(2);

/// The handle through which all tasks reach the writer's thread.
///
/// A task queues a [`Job`], which wakes the thread, and waits for the reply, which is sent once the
/// job's batch has been committed or has failed. The lock guards only whether the thread still
/// takes jobs: [`Self::stop`] leaves `None` in it.
pub struct Writer(RwLock<Option<Running>>);

struct Running {
    queue: mpsc::UnboundedSender<Box<dyn Job>>,
    thread: JoinHandle<()>,
}

impl Writer {
    /// Recovers the unfinished games, which the writer then keeps up to date.
    pub fn start(file: Arc<LockedFile>) -> anyhow::Result<(Self, Arc<Mirror>)> {
        let committer = Committer::open(file)?;
        let (unfinished, runtime) = (committer.unfinished(), Handle::current());
        // The queue needs no bound: each caller waits for its write, and a game has only one write
        // under way at a time.
        let (queue, jobs) = mpsc::unbounded_channel();
        let thread = thread::Builder::new().name("sqlite".into());
        let thread = thread.spawn(move || write_batches(committer, jobs, &runtime))?;
        Ok((Self(RwLock::new(Some(Running { queue, thread }))), unfinished))
    }

    /// Runs `work` in the next commit, and gives its result once that is durable. If another write
    /// spoils that commit, it is run again.
    pub async fn write<T: Send + 'static, E: Into<anyhow::Error>>(
        &self,
        work: impl FnMut(&mut Batch) -> Result<T, E> + Send + 'static,
    ) -> Result<T, StoreError> {
        self.write_and_then(work, |_| {}).await
    }

    /// Like [`Self::write`], but `then` sees the outcome first, even if the caller has gone.
    pub async fn write_and_then<T: Send + 'static, E: Into<anyhow::Error>>(
        &self,
        mut work: impl FnMut(&mut Batch) -> Result<T, E> + Send + 'static,
        then: impl FnOnce(&Result<T, StoreError>) + Send + 'static,
    ) -> Result<T, StoreError> {
        let (reply, replied) = oneshot::channel();
        let reply = move |outcome| {
            then(&outcome);
            drop(reply.send(outcome));
        };
        let work = move |batch: &mut Batch| work(batch).map_err(Into::into);
        let job = Box::new(Write { work, result: None, reply });
        self.0
            .read()
            .as_ref()
            .and_then(|running| running.queue.send(job).ok())
            .ok_or_else(StoreError::closed)?;
        replied.await.map_err(|_| StoreError::closed())?
    }

    /// Takes no more writes, and gives a function that blocks until the queued ones are done.
    pub fn stop(&self) -> impl FnOnce() + use<> {
        let thread = self.0.write().take().map(|running| running.thread);
        move || drop(thread.map(JoinHandle::join))
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.stop()();
    }
}

fn write_batches(
    mut committer: Committer,
    mut queue: mpsc::UnboundedReceiver<Box<dyn Job>>,
    runtime: &Handle,
) {
    loop {
        let mut jobs = Vec::new();
        if queue.blocking_recv_many(&mut jobs, usize::MAX) == 0 {
            return;
        }
        let (began, interval) = (Instant::now(), interval_after(jobs.len(), LONGEST_INTERVAL));
        let outcome = commit_all(&mut committer, &mut jobs);
        // One task sends all the replies. Sent from this thread, each would wake the runtime anew.
        runtime.spawn(async move { jobs.into_iter().for_each(|job| job.answer(outcome.clone())) });
        thread::sleep(interval.saturating_sub(began.elapsed()));
    }
}

/// Commits the jobs together. One that fails by its own fault is answered and taken out, and the
/// others are run again without it. That costs a sound batch nothing, as savepoints would.
fn commit_all(committer: &mut Committer, jobs: &mut Vec<Box<dyn Job>>) -> Result<(), StoreError> {
    loop {
        let mut culprit = None;
        let outcome = committer.commit(|batch| {
            let mut all = jobs.iter_mut().enumerate();
            all.try_for_each(|(index, job)| job.run(batch).inspect_err(|_| culprit = Some(index)))
        });
        let Err(error) = outcome else { return Ok(()) };
        let failure = Err(StoreError::new(format_args!("cannot write: {error:#}")));
        match culprit.filter(|_| is_fault_of_one_write(&error)) {
            Some(index) => jobs.remove(index).answer(failure),
            None => return failure,
        }
    }
}

/// A [`Write`] with its types erased, so that all writes fit in one queue.
trait Job: Send {
    fn run(&mut self, batch: &mut Batch) -> anyhow::Result<()>;
    fn answer(self: Box<Self>, commit: Result<(), StoreError>);
}

struct Write<F, T, R> {
    work: F,
    result: Option<T>,
    reply: R,
}

impl<F, T: Send, R> Job for Write<F, T, R>
where
    F: FnMut(&mut Batch) -> anyhow::Result<T> + Send,
    R: FnOnce(Result<T, StoreError>) + Send,
{
    fn run(&mut self, batch: &mut Batch) -> anyhow::Result<()> {
        self.result = Some((self.work)(batch)?);
        Ok(())
    }

    fn answer(self: Box<Self>, commit: Result<(), StoreError>) {
        let Self { result, reply, .. } = *self;
        reply(commit.and_then(|()| result.ok_or_else(StoreError::closed)));
    }
}
