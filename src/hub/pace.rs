//! Long work on the threads that serve moves, cut into slices so that no move waits for it.

use std::sync::Arc;

use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore, SemaphorePermit};
use tokio::task::yield_now;

use super::Hub;
use crate::own_task::on_own_task;

/// Steps in a slice. A step replays or writes out one event, so a slice takes under a millisecond.
pub(super) const SLICE: u32 = 64;

/// The queues in which all long work of a node waits between slices. Each lets one slice through
/// whenever the runtime has run every other task that is ready. So a move waits for two slices at
/// most, however much long work there is, and a command that needs a replay never waits for reads.
///
/// Work that is half done holds memory. So only a few lists are read at once, and a few long
/// replies built; the end of each wakes the next.
pub(super) struct Pacer {
    reads: Arc<Mutex<()>>,
    commands: Arc<Mutex<()>>,
    lists: Semaphore,
    long_replies: Arc<Semaphore>,
}

impl Default for Pacer {
    fn default() -> Self {
        let (lists, long_replies) = (Semaphore::new(64), Semaphore::new(8).into());
        Self { reads: Arc::default(), commands: Arc::default(), lists, long_replies }
    }
}

/// Counts the steps of one piece of work.
pub struct Pace {
    queue: Arc<Mutex<()>>,
    steps: u32,
    _long_reply: Option<OwnedSemaphorePermit>,
}

impl Hub {
    pub fn pace_of_a_read(&self) -> Pace {
        Pace { queue: self.pacer.reads.clone(), steps: 0, _long_reply: None }
    }

    /// For building a reply of at most so many `steps`. A long one may have to wait its turn.
    pub async fn pace_of_a_reply(&self, steps: usize) -> Pace {
        let mut pace = self.pace_of_a_read();
        if steps > SLICE as usize {
            pace._long_reply = self.pacer.long_replies.clone().acquire_owned().await.ok();
        }
        pace
    }

    pub(super) async fn turn_to_list(&self) -> Option<SemaphorePermit<'_>> {
        self.pacer.lists.acquire().await.ok()
    }

    pub(super) fn pace_of_a_command(&self) -> Pace {
        Pace { queue: self.pacer.commands.clone(), steps: 0, _long_reply: None }
    }
}

impl Pace {
    /// Call this before each step. It waits if a slice is used up.
    pub async fn step(&mut self) {
        if self.steps == SLICE {
            self.end_slice().await;
        }
        self.steps += 1;
    }

    /// Like [`Self::step`], for work that is worth several.
    pub async fn steps(&mut self, count: usize) {
        for _ in 0..count {
            self.step().await;
        }
    }

    /// Says that the work has just waited for something else, which ends a slice as well.
    pub(super) fn rested(&mut self) {
        self.steps = 0;
    }

    pub async fn end_slice(&mut self) {
        let queue = self.queue.clone();
        on_own_task(async move {
            let _first_in_line = queue.lock().await;
            yield_now().await;
        })
        .await;
        self.rested();
    }

    /// Collects `items`, at one step each.
    pub async fn collect<T>(&mut self, items: impl Iterator<Item = T>) -> Vec<T> {
        let mut collected = Vec::new();
        for item in items {
            collected.push(item);
            self.step().await;
        }
        collected
    }
}
