//! `crownhead serve`: puts the parts together, and takes them down in time.

mod logging;

use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use prometheus_client::registry::Registry;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::StoreFlag;
use super::process::{self, Shutdown};
use crate::api::{self, Api};
use crate::auth::{self, Auth};
use crate::hub::{self, Hub};
use crate::lobby::Lobby;
use crate::notification::{Kind, Subscription};
use crate::operator::{Operator, Retention};
use crate::players::records::Records;
use crate::players::{self, Players, RefusedNames};
use crate::server::{self, Backend, Server};
use crate::store::jobs::Runner;
use crate::store::{Store, settings};
use crate::tournament::{self, Steps, Tournaments};
use crate::webhook::{self, Courier, Reminders};

/// With the 2 s that connections get, and the second that the log may take, this stays under five.
const CLOSING_TIME: Duration = Duration::from_millis(1_500);

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    store: StoreFlag,
    /// How long to go on serving after SIGTERM while reporting not ready, so that balancers notice
    #[arg(long, env = "CROWNHEAD_DRAIN_DELAY", value_name = "TIME", default_value = "0s")]
    #[arg(value_parser = humantime::parse_duration)]
    drain_delay: Duration,
    /// Threads that answer calls [default: one less than the cores, and at least one]
    #[arg(long, env = "CROWNHEAD_THREADS", value_name = "N")]
    pub threads: Option<NonZero<u8>>,
    #[command(flatten, next_help_heading = "Network")]
    server: server::Config,
    #[command(flatten, next_help_heading = "Logs")]
    logging: logging::Config,
    #[command(flatten)]
    webhook: webhook::Config,
    #[command(flatten)]
    games: Games,
}

#[derive(clap::Args)]
struct Games {
    #[command(flatten)]
    auth: auth::Config,
    /// A file of words that no display name may hold, one on each line
    #[arg(long, env = "CROWNHEAD_REFUSED_NAMES", value_name = "FILE")]
    refused_names: Option<PathBuf>,
    #[command(flatten)]
    hub: hub::Config,
    #[command(flatten)]
    features: api::Features,
    #[command(flatten)]
    retention: Retention,
    #[command(flatten)]
    tournaments: tournament::Config,
    #[command(flatten)]
    limits: api::Limits,
    #[command(flatten)]
    text: auth::TextLimits,
}

pub async fn run(args: Args, warnings: Vec<String>) -> anyhow::Result<()> {
    let _flushed_on_return = args.logging.install();
    warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    let shutdown =
        process::shut_down_on_signal(args.drain_delay).context("cannot listen for signals")?;
    let stop = &shutdown.stop;
    process::raise_file_limit();

    // A mistake in the flags must not leave a new store behind, or disturb an old one.
    let location = args.store.location()?;
    args.games.auth.check()?;
    let prepared = Prepared {
        endpoint: args.webhook.endpoint()?,
        subscription: args.webhook.subscription(),
        refused_names: args
            .games
            .refused_names
            .as_deref()
            .map(RefusedNames::read)
            .transpose()?
            .unwrap_or_default(),
    };
    let server = Server::bind(args.server)?;
    process::on_hangup(server.certificate_reloader()).context("cannot listen for signals")?;

    let Some(store) = stop.run_until_cancelled(location.open()).await.transpose()? else {
        return Ok(());
    };
    let outcome = serve(server, args.games, prepared, &store, &shutdown).await;
    stop.cancel();
    if timeout(CLOSING_TIME, store.close()).await.is_err() {
        tracing::warn!("the store did not close in time; what was acknowledged is safe");
    }
    outcome
}

/// What the flags have brought from outside.
struct Prepared {
    endpoint: Option<webhook::Endpoint>,
    subscription: Subscription,
    refused_names: RefusedNames,
}

async fn serve(
    server: Server,
    games: Games,
    prepared: Prepared,
    store: &Arc<dyn Store>,
    shutdown: &Shutdown,
) -> anyhow::Result<()> {
    let (jobs, stop) = (TaskTracker::new(), &shutdown.stop);
    let starting = games.start(store, prepared, &jobs, shutdown);
    let Some(backend) = stop.run_until_cancelled(starting).await.transpose()? else {
        return Ok(());
    };
    // That nobody reads the output is no reason not to serve.
    let _ = std::io::stdout().write_all(server.announcement()?.as_bytes());
    tracing::info!(version = env!("CARGO_PKG_VERSION"), "serving");
    server.run(backend, stop.clone()).await?;
    // They end within a second of `stop`, and need the store to record what they did last.
    jobs.close();
    jobs.wait().await;
    Ok(())
}

impl Games {
    async fn start(
        self,
        store: &Arc<dyn Store>,
        Prepared { endpoint, subscription, refused_names }: Prepared,
        jobs: &TaskTracker,
        Shutdown { draining, stop }: &Shutdown,
    ) -> anyhow::Result<Backend> {
        let Self { auth, hub, features, retention, tournaments, limits, text, .. } = self;
        let key = settings::signing_key(&**store, rand::random())
            .await
            .context("cannot keep the signing key")?;
        let auth = Auth::new(auth, text, key).await?;

        let environment = hub::Environment::real(&hub)?;
        let options = hub::Options {
            config: hub,
            player_quotas: !limits.no_rate_limits,
            subscription: subscription.clone(),
        };
        let hub = Hub::start(store.clone(), options, environment, stop.clone()).await?;
        let options = players::Options {
            refused_names,
            last_seen_precision: retention.last_seen_precision(),
        };
        let players = Players::start(store.clone(), hub.clock().clone(), options, stop);
        let options = tournament::Options {
            config: tournaments,
            player_quotas: !limits.no_rate_limits,
            subscription: subscription.clone(),
        };
        let tournaments = Tournaments::new(store.clone(), hub.clone(), players.clone(), options);
        let operator =
            Operator { store: store.clone(), hub: hub.clone(), players, tournaments, subscription };

        let mut metrics = Registry::with_prefix("crownhead");
        start_jobs(&operator, retention, endpoint, jobs, &mut metrics, stop);
        hub.register_metrics(&mut metrics);
        operator.players.register_metrics(&mut metrics);
        let lobby = Lobby::start(store.clone(), hub.clone(), stop);
        lobby.seeks.register_metrics(&mut metrics);
        let api = Api::new(operator, lobby, auth, limits, features, stop.clone());
        api.register_metrics(&mut metrics);
        Ok(Backend { api, health: hub.health(), draining: draining.clone(), metrics })
    }
}

fn start_jobs(
    operator: &Operator,
    retention: Retention,
    endpoint: Option<webhook::Endpoint>,
    jobs: &TaskTracker,
    metrics: &mut Registry,
    stop: &CancellationToken,
) {
    let (store, clock) = (&operator.store, operator.hub.clock().clone());
    let runner = Runner::new(store.clone(), move || clock.now());
    runner.register_metrics(metrics);
    jobs.spawn(runner.clone().run(operator.clone(), stop.clone()));
    jobs.spawn(runner.clone().run(Steps(operator.tournaments.clone()), stop.clone()));
    jobs.spawn(stop.clone().run_until_cancelled_owned(operator.tournaments.clone().forget_idle()));
    let records = Records { store: store.clone(), clock: operator.hub.clock().clone() };
    jobs.spawn(stop.clone().run_until_cancelled_owned(runner.clone().follow(records)));
    jobs.spawn(stop.clone().run_until_cancelled_owned(operator.clone().apply_retention(retention)));
    if operator.subscription.0.contains(&Kind::DeadlineNear) {
        jobs.spawn(runner.clone().run(Reminders(store.clone()), stop.clone()));
    }
    if let Some(endpoint) = endpoint {
        let courier = Courier::new(endpoint, store.clone(), operator.players.clone());
        courier.register_metrics(metrics);
        jobs.spawn(runner.run(courier, stop.clone()));
    } else {
        let clock = operator.hub.clock().clone();
        let dropping = webhook::drop_stranded(store.clone(), move || clock.now());
        jobs.spawn(stop.clone().run_until_cancelled_owned(dropping));
    }
}
