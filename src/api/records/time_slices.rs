//! Replays run one at a time, in short slices, so that together they never use more than one core.
//!
//! Each stream has a task that computes a batch of replies and puts it in a channel with space for
//! one. The client's reading empties the channel, which wakes the task to compute the next batch.

use std::time::{Duration, Instant};

use futures_util::{Stream, StreamExt, future, stream};
use tokio::sync::mpsc;
use tokio::time::timeout;

use crate::own_task::run_one_at_a_time;

/// A slice ends with the game during which this time runs out.
const SLICE_TIME: Duration = Duration::from_millis(2);
/// Or with this many games, which bounds the memory of a batch that nobody reads.
const SLICE_GAMES: usize = 32;
/// How long a file is kept for a caller who has stopped reading.
const READ_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the replies were not read for {} s; call again, and keep reading", READ_TIMEOUT.as_secs())]
pub struct ReadTimedOut;

/// Computes `items` on a blocking thread, and only while the stream is being read.
pub fn in_time_slices<T: Send + 'static>(
    items: impl Iterator<Item = T> + Send + 'static,
) -> impl Stream<Item = Result<T, ReadTimedOut>> {
    let (sender, mut batches) = mpsc::channel(1);
    // A stream is not polled once its client stops reading, so the timeout needs a task of its own.
    let feeding = tokio::spawn(feed(items, sender));
    let failure = stream::once(feeding).filter_map(|ended| {
        future::ready(ended.expect("reading a record does not panic").err().map(Err))
    });
    stream::poll_fn(move |cx| batches.poll_recv(cx)).flat_map(stream::iter).map(Ok).chain(failure)
}

async fn feed<T: Send + 'static>(
    mut items: impl Iterator<Item = T> + Send + 'static,
    batches: mpsc::Sender<Vec<T>>,
) -> Result<(), ReadTimedOut> {
    while let Ok(slot) = timeout(READ_TIMEOUT, batches.reserve()).await.map_err(|_| ReadTimedOut)? {
        let slice = run_one_at_a_time(move || {
            let (started, mut batch) = (Instant::now(), vec![items.next()?]);
            while started.elapsed() < SLICE_TIME
                && batch.len() < SLICE_GAMES
                && let Some(item) = items.next()
            {
                batch.push(item);
            }
            Some((batch, items))
        });
        let Some((batch, rest)) = slice.await else { break };
        slot.send(batch);
        items = rest;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use tokio::sync::oneshot;

    use super::*;

    /// Endless items, and a receiver that fails when they are dropped.
    fn endless() -> (impl Iterator<Item = u64>, oneshot::Receiver<()>) {
        let (held, dropped) = oneshot::channel();
        ((0..).inspect(move |_| _ = held.is_closed()), dropped)
    }

    #[tokio::test]
    async fn work_stops_when_its_caller_leaves() {
        let (items, dropped) = endless();
        let mut replies = in_time_slices(items).boxed();
        assert_eq!(replies.next().await, Some(Ok(0)));
        drop(replies);
        assert!(timeout(READ_TIMEOUT / 2, dropped).await.is_ok());
    }

    #[tokio::test]
    async fn a_stream_that_nobody_reads_holds_up_no_other() {
        let _stalled = in_time_slices(0_u64..);
        assert_eq!(in_time_slices(0..3).collect::<Vec<_>>().await, [Ok(0), Ok(1), Ok(2)]);
    }

    #[tokio::test(start_paused = true)]
    async fn a_stream_that_nobody_reads_loses_its_file_and_says_so() {
        let (items, dropped) = endless();
        let stalled = in_time_slices(items);
        dropped.await.unwrap_err();
        assert_eq!(stalled.collect::<Vec<_>>().await.pop(), Some(Err(ReadTimedOut)));
    }
}
