//! The job of delivering a notification, which is tried until it succeeds or is too old.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::registry::Registry;
use reqwest::StatusCode;
use tokio::time::sleep;

use super::endpoint::Endpoint;
use super::message::{Author, Message};
use super::throttle::Throttle;
use crate::game::Timestamp;
use crate::notification::Notification;
use crate::players::Players;
use crate::store::Store;
use crate::store::db::{Write, sql};
use crate::store::jobs::{Handler, Job, NotBefore};

const GIVE_UP_AFTER: Duration = Duration::from_secs(4 * 24 * 60 * 60);

/// Shared by the tasks of all POSTs under way. Apart from the throttle it has only atomics, and it
/// wakes nobody.
pub struct Courier {
    endpoint: Endpoint,
    author: Author,
    throttle: Throttle,
    /// Set for good once the receiver has answered 410.
    is_gone: AtomicBool,
    /// Whether the last POST to end had failed.
    failing: AtomicBool,
    delivered: Counter,
    failed: Counter,
    dropped: Counter,
}

impl Handler for Courier {
    const TOPIC: &str = Notification::TOPIC;
    /// More than four days have room for.
    const MOST_ATTEMPTS: u32 = 1_000;

    fn at_once(&self) -> usize {
        self.throttle.at_once()
    }

    async fn run(&self, job: &Job, now: Timestamp) -> anyhow::Result<Write> {
        let notification = Notification::in_job(job).context("a stored webhook cannot be read")?;
        if now.since(Timestamp(notification.at)) >= GIVE_UP_AFTER {
            tracing::warn!(
                r#type = notification.kind.name(),
                "dropped a webhook that was not delivered in four days"
            );
            self.dropped.inc();
        } else if self.is_gone.load(Relaxed) {
            // It is kept, for a node that is started anew, and tried as seldom as after a failure.
            bail!("the receiver is gone");
        } else if let Some(message) = self.author.write(&notification).await? {
            let id = message.id.clone();
            let outcome = self.post(message).await;
            self.report(&id, &outcome);
            outcome?;
        }
        Ok(Write::default())
    }
}

impl Courier {
    pub fn new(endpoint: Endpoint, store: Arc<dyn Store>, players: Arc<Players>) -> Self {
        let ([delivered, failed, dropped], [is_gone, failing], throttle) = Default::default();
        Self {
            endpoint,
            author: Author { store, players },
            throttle,
            is_gone,
            failing,
            delivered,
            failed,
            dropped,
        }
    }

    pub fn register_metrics(&self, registry: &mut Registry) {
        for (name, help, counter) in [
            ("webhooks_delivered", "Webhooks that the receiver accepted", &self.delivered),
            ("webhooks_failed", "Attempts to deliver a webhook that failed", &self.failed),
            ("webhooks_dropped", "Webhooks given up after four days", &self.dropped),
        ] {
            registry.register(name, help, counter.clone());
        }
    }

    async fn post(&self, message: Message) -> anyhow::Result<()> {
        let answer = self.endpoint.post(message).await?;
        self.throttle.heed(&answer);
        if answer.status.is_success() {
            return Ok(());
        }
        if answer.status == StatusCode::GONE && !self.is_gone.swap(true, Relaxed) {
            tracing::error!(
                "the receiver answered 410 Gone, so this node sends no webhooks until it is restarted"
            );
        }
        let failure = format!("the receiver answered {}", answer.status);
        Err(match answer.retry_after {
            Some(wait) => anyhow!(NotBefore(wait)).context(failure),
            None => anyhow!(failure),
        })
    }

    /// Counts the outcome, and logs when deliveries start or stop failing. Each further failure is
    /// logged only at debug level, or a dead receiver would fill the log.
    fn report(&self, id: &str, outcome: &anyhow::Result<()>) {
        if outcome.is_ok() { &self.delivered } else { &self.failed }.inc();
        match (self.failing.swap(outcome.is_err(), Relaxed), outcome) {
            (false, Ok(())) => {}
            (false, Err(error)) => tracing::warn!(id, "webhooks are failing: {error:#}"),
            (true, Err(error)) => tracing::debug!(id, "a webhook failed: {error:#}"),
            (true, Ok(())) => tracing::info!("webhooks are being delivered again"),
        }
    }
}

/// For a server without an endpoint: gives up on what an earlier one has left, as a courier would.
pub async fn drop_stranded(store: Arc<dyn Store>, now: impl Fn() -> Timestamp) {
    let old = "select key from jobs where topic = $1 and first_due <= $2 limit 1000";
    let remove = format!("delete from jobs where topic = $1 and key in ({old})");
    loop {
        let before = now() - GIVE_UP_AFTER;
        while let Ok([_, ..]) = store.read(sql!(old, Notification::TOPIC, before)).await.as_deref()
            && store.write(sql!(remove.clone(), Notification::TOPIC, before).into()).await.is_ok()
        {
        }
        sleep(Duration::from_secs(60 * 60)).await;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::MemoryStore;

    #[tokio::test(start_paused = true)]
    async fn without_an_endpoint_only_webhooks_are_dropped_and_only_after_four_days() {
        let store: Arc<dyn Store> = Arc::new(MemoryStore::default());
        let mut write = Write::default();
        for (topic, key, due) in [(Courier::TOPIC, 0, 0), (Courier::TOPIC, 1, 1), ("other", 2, 0)] {
            write.add_job(Job { topic, key: vec![key], payload: Vec::new() }, Some(Timestamp(due)));
        }
        store.write(write).await.unwrap();

        tokio::spawn(drop_stranded(store.clone(), || Timestamp::EPOCH + GIVE_UP_AFTER));
        sleep(Duration::from_secs(1)).await;
        let left = store.read(sql!("select key from jobs order by key")).await.unwrap();
        let left = Vec::from_iter(left.iter().map(|row| row.get::<Vec<u8>>("key").unwrap()));
        assert_eq!(left, [[1], [2]]);
    }
}
