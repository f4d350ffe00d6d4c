//! Group commit: whatever arrives while one batch is under way goes into the next.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Mutex, mpsc, oneshot};
use tokio::time::{Instant, sleep_until, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use uuid::Uuid;

use super::address::Address;
use super::entry::Submission;
use super::pool::{Failure, Parameters, Pool, QUERY_TIMEOUT, timed_out};
use super::rewind::{RewindDetector, Source, Stamp};
use crate::store::StoreError;
use crate::store::db::tables::FORMAT;
use crate::store::pace::interval_after;

/// With two, one batch can execute while the other waits for the disk. More would gain nothing,
/// since PostgreSQL commits transactions that notify one at a time.
const WORKERS: usize = 2;
/// A commit costs PostgreSQL several times what it costs SQLite.
const LONGEST_INTERVAL: Duration = Duration::from_millis(6);
const QUEUE_CAPACITY: usize = 4_096;

type Reply = oneshot::Sender<Result<i32, StoreError>>;
type Request = (Submission, Reply);

/// A queue through which a node's tasks send their commits.
///
/// The workers share its receiving end behind an async mutex, and a queued write wakes the worker
/// that holds the mutex. That worker takes a batch, releases the mutex, commits, and wakes each
/// caller with its verdict.
pub struct Writer {
    queue: mpsc::Sender<Request>,
    workers: TaskTracker,
    stop: CancellationToken,
}

impl Writer {
    pub fn start(address: &Address, detector: &RewindDetector, largest_batch: usize) -> Self {
        let (queue, requests) = mpsc::channel(QUEUE_CAPACITY);
        let requests = Arc::new(Mutex::new(Queue { requests, next_batch_at: Instant::now() }));
        let (workers, stop) = (TaskTracker::new(), CancellationToken::new());
        let pool = Pool::new(address, detector, WORKERS);
        for _ in 0..WORKERS {
            let worker = Worker {
                pool: pool.clone(),
                detector: detector.clone(),
                id: Uuid::new_v4(),
                largest_batch,
                batches: 0,
                stamp: 0,
            };
            workers.spawn(worker.run(requests.clone(), stop.clone()));
        }
        workers.close();
        Self { queue, workers, stop }
    }

    /// Queues a write, and returns the database's verdict on it once its batch is committed.
    pub async fn write(&self, write: Submission) -> Result<i32, StoreError> {
        let (reply, verdict) = oneshot::channel();
        let written = async {
            self.queue.send((write, reply)).await.map_err(|_| StoreError::closed())?;
            verdict.await.map_err(|_| StoreError::closed())?
        };
        timeout(QUERY_TIMEOUT, written).await.map_err(|_| timed_out())?
    }

    pub fn is_running(&self) -> bool {
        self.workers.len() == WORKERS
    }

    /// Takes no more writes, and waits for the queued ones.
    pub async fn close(&self) {
        self.stop.cancel();
        self.workers.wait().await;
    }
}

struct Queue {
    requests: mpsc::Receiver<Request>,
    next_batch_at: Instant,
}

/// A task that commits one batch at a time, and has a row in the table `writers`. It numbers its
/// batches, so that the database can recognise one that is sent again and repeat its verdicts.
struct Worker {
    pool: Pool,
    detector: RewindDetector,
    id: Uuid,
    largest_batch: usize,
    batches: i64,
    stamp: i64,
}

impl Worker {
    async fn run(mut self, queue: Arc<Mutex<Queue>>, stop: CancellationToken) {
        // An empty batch connects and prepares the statement, so that the first move need not. If
        // it fails, the first real batch tries again and reports the error.
        drop(self.commit(&[]).await);
        while let Some(batch) = next_batch(&queue, self.largest_batch, &stop).await {
            self.commit_or_split(batch).await;
        }
    }

    /// A batch that fails by the fault of one write is sent again in halves, until that one is
    /// alone. That costs a sound batch nothing, as a savepoint for each write would.
    async fn commit_or_split(&mut self, batch: Vec<Request>) {
        let mut parts = vec![batch];
        while let Some(mut part) = parts.pop() {
            let verdicts = match self.commit(&part).await {
                Ok(verdicts) => verdicts.into_iter().map(Ok).collect(),
                Err(Failure::Faulty(_)) if part.len() > 1 => {
                    parts.extend([part.split_off(part.len() / 2), part]);
                    continue;
                }
                Err(failure) => vec![Err(failure.into()); part.len()],
            };
            for ((_, reply), verdict) in part.into_iter().zip(verdicts) {
                drop(reply.send(verdict));
            }
        }
    }

    async fn commit(&mut self, batch: &[Request]) -> Result<Vec<i32>, Failure> {
        self.batches += 1;
        let stripes: BTreeSet<_> = batch.iter().flat_map(|(write, _)| &write.stripes).collect();
        let (stripes, format) = (Vec::from_iter(stripes), i64::from(FORMAT));
        let entries = Vec::from_iter(batch.iter().map(|(write, _)| &write.entry));
        let preparations = Vec::from_iter(batch.iter().flat_map(|(write, _)| &write.preparations));
        let sql = "select * from write_batch($1, $2, $3, $4, $5, $6)";
        let parameters: Parameters =
            &[&format, &self.id, &self.batches, &self.stamp, &stripes, &entries];
        let rows = self.pool.rows_after(&preparations, sql, parameters).await?;
        let answer = rows
            .first()
            .and_then(|row| row.try_get("verdicts").ok().zip(row.try_get("stamp").ok()));
        let (verdicts, stamp): (Vec<i32>, _) =
            answer.ok_or_else(|| Failure::Other(StoreError::new("a batch got no verdicts")))?;
        if verdicts.contains(&0) {
            self.stamp = stamp;
            self.detector
                .note_committed(Source::Worker(self.id), Stamp { writer: self.id, count: stamp });
        }
        Ok(verdicts)
    }
}

/// Waits for writes, and sorts them by game, which is the order in which games must be locked.
/// Returns `None` once the queue is closed and empty.
async fn next_batch(
    queue: &Mutex<Queue>,
    largest: usize,
    stop: &CancellationToken,
) -> Option<Vec<Request>> {
    let Queue { requests: queue, next_batch_at } = &mut *queue.lock().await;
    // A timer rounds up to the next millisecond, even if its time has passed.
    if Instant::now() < *next_batch_at {
        sleep_until(*next_batch_at).await;
    }
    let mut batch = Vec::new();
    while batch.is_empty() {
        tokio::select! {
            biased;
            () = stop.cancelled(), if !queue.is_closed() => queue.close(),
            count = queue.recv_many(&mut batch, largest) => if count == 0 { return None },
        }
        // A caller that has given up would be surprised to find its write made after all.
        batch.retain(|(_, reply)| !reply.is_closed());
    }
    // More are waiting behind a full batch.
    if batch.len() < largest {
        *next_batch_at = Instant::now() + interval_after(batch.len(), LONGEST_INTERVAL);
    }
    batch.sort_by(|(one, _), (other, _)| one.entry.game.cmp(&other.entry.game));
    Some(batch)
}
