//! The server under test, and how its players talk to it.

use std::time::Duration;

use anyhow::anyhow;
use tokio::time::timeout;
use tonic::transport::{Channel, Uri};

use super::parse_time;
use crate::api;
use crate::cli::remote::{connect, parse_address};
use crate::game::TimeControl;
use crate::proto::{GameSettings, GameView};
use crate::rules::Variant;
use crate::server::DEFAULT_ADDRESS;

#[derive(clap::Args)]
pub struct Target {
    /// HOST:PORT or https://HOST. With several, the two players of a game use different ones
    #[arg(value_name = "ADDR", default_value = DEFAULT_ADDRESS, value_parser = parse_address)]
    addresses: Vec<Uri>,

    /// Play on one PlayGames stream for each player, instead of PlayMove and WatchGame
    #[arg(long)]
    pub stream: bool,

    /// How much each update spells out
    #[arg(long, value_enum, default_value_t = View::Compact)]
    view: View,

    #[arg(long, default_value = "checkers", help = Variant::keys())]
    variant: Variant,

    /// After each game, its players and spectators disconnect and new ones come
    #[arg(long)]
    pub churn: bool,

    /// Give up when the server takes this long over anything
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = parse_time)]
    timeout: Duration,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum View {
    Compact,
    Full,
}

impl Target {
    /// A new connection. Callers with consecutive numbers reach different addresses.
    pub async fn connect(&self, number: usize) -> anyhow::Result<Channel> {
        let address = &self.addresses[number % self.addresses.len()];
        let outcome = self.with_timeout(connect(address)).await;
        outcome.map_err(|error| anyhow!("cannot connect to {address}: {}", error.root_cause()))
    }

    pub async fn with_timeout<T>(
        &self,
        step: impl Future<Output = anyhow::Result<T>>,
    ) -> anyhow::Result<T> {
        timeout(self.timeout, step).await.unwrap_or_else(|_| {
            let waited = humantime::format_duration(self.timeout);
            Err(anyhow!("the server did not answer in {waited} (--timeout)"))
        })
    }

    pub fn view(&self) -> i32 {
        i32::from(match self.view {
            View::Compact => GameView::Compact,
            View::Full => GameView::Full,
        })
    }

    /// Unlisted, so that the games stay out of a real lobby.
    pub fn settings(&self) -> GameSettings {
        GameSettings { variant: api::variant(self.variant), unlisted: true, ..Default::default() }
    }

    /// With a clock that nobody else is likely to seek.
    pub fn rated_settings(&self) -> GameSettings {
        let clock = api::time_control(TimeControl::PerMove(Duration::from_secs(127)));
        GameSettings { rated: true, time_control: Some(clock), ..self.settings() }
    }
}
