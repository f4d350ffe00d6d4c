//! The hub on paused time, over a store that can fail and that several hubs can share.

mod bots;
mod cache;
mod clock_steps;
mod damage;
mod deadlines;
mod failures;
mod long_games;
mod lost_time;
mod nodes;
mod players;
mod presence;
mod restores;
mod rigged;
mod simulation;
mod watchers;

use std::sync::Arc;
use std::time::Duration;

use clap::Parser;
use futures_util::{FutureExt, Stream, StreamExt};
use rand::SeedableRng;
use tokio::time::{sleep, timeout};
use tokio_util::sync::{CancellationToken, DropGuard};

use self::rigged::{Fault, Link, RiggedStore, WallClock};
use super::*;
use crate::game::tests::JOIN;
use crate::game::{
    Change, Command, Game, GameId, GameResult, PlayerId, Settings, TimeControl, Timestamp, WinCause,
};
use crate::notification::{Kind, Subscription};
use crate::rules::{Move, Position, Side, Variant};

const DAY: u64 = 24 * 60 * 60;
/// After this, a game that nobody uses has been packed.
const LONG_IDLE: Duration = super::cache::LOOK_EVERY.saturating_mul(3);
const BLACK_OUT_OF_TIME: Option<GameResult> = Some(GameResult::Win(Side::White, WinCause::Timeout));

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    config: Config,
}

/// A hub whose tasks end when it is dropped, as they would in a crash.
struct Node {
    hub: Arc<Hub>,
    link: Link,
    host_clock: WallClock,
    running: DropGuard,
}

impl Drop for Node {
    fn drop(&mut self) {
        self.link.rig.lock().cut = true;
    }
}

const fn millis(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

const fn secs(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

fn player(id: &str) -> PlayerId {
    id.into()
}

fn checkers(initial: Option<Duration>) -> Settings {
    let control = initial.map(|initial| TimeControl::Bank { initial, increment: Duration::ZERO });
    Settings::new(Position::start(Variant::Checkers), control, false).unwrap()
}

/// A move in `game`, safe to retry.
fn move_command(game: &Game, legal: Move) -> Command {
    let input = game.line().position().notation(legal).to_string().into();
    Command::Play { input, offer_draw: false, seen: Some(game.revision()) }
}

/// Repeats a call for as long as the store fails it, as a client would.
async fn retried<T, F: Future<Output = Result<T, Error>>>(
    pause: Duration,
    mut call: impl FnMut() -> F,
) -> T {
    loop {
        match call().await {
            Err(Error::Store(_)) => sleep(pause).await,
            outcome => return outcome.unwrap(),
        }
    }
}

/// A watcher's next revision, which must come within a second. Without a limit, paused time would
/// run on until some deadline woke the watcher, and so hide that nothing else did.
async fn next_soon(watcher: &mut GameWatcher) -> Arc<Game> {
    timeout(secs(1), watcher.next()).await.expect("a revision").expect("no end yet").game.clone()
}

/// The id and revision of each game that the stream has ready, once all tasks are idle.
async fn drain(news: &mut (impl Stream<Item = PlayerNews> + Unpin)) -> Vec<(GameId, u32)> {
    let mut games = Vec::new();
    while let Ok(Some(news)) = timeout(secs(1), news.next()).await {
        if let PlayerNews::Game(snapshot) = news {
            games.push((snapshot.game.id(), snapshot.game.revision()));
        }
    }
    games
}

impl Node {
    async fn start(store: &Arc<RiggedStore>) -> Self {
        Self::with(store, &[]).await
    }

    async fn with(store: &Arc<RiggedStore>, flags: &[&str]) -> Self {
        Self::on_host(store, store.clock.another(), flags).await
    }

    async fn on_host(store: &Arc<RiggedStore>, host_clock: WallClock, flags: &[&str]) -> Self {
        let Flags { config } = Flags::parse_from(["crownhead"].iter().chain(flags));
        Self::try_start(store, host_clock, config).await.unwrap()
    }

    async fn try_start(
        store: &Arc<RiggedStore>,
        host_clock: WallClock,
        config: Config,
    ) -> Result<Self, StoreError> {
        let options = Options {
            config,
            player_quotas: true,
            subscription: Subscription(
                Kind::ALL.into_iter().filter(|kind| kind.tells_the_state()).collect(),
            ),
        };
        let (link, host, stop) = (Link::to(store), host_clock.clone(), CancellationToken::new());
        let environment = Environment {
            clock: ServerClock::new(move || host.now()),
            random: StdRng::seed_from_u64(store.next_seed()),
            searches: SearchPool::start(0).unwrap(),
        };
        let hub = Hub::start(Arc::new(link.clone()), options, environment, stop.clone()).await?;
        Ok(Self { hub, link, host_clock, running: stop.drop_guard() })
    }

    fn now(&self) -> Timestamp {
        self.hub.clock.now()
    }

    /// Ada opens a game as Black.
    async fn open(&self, settings: Settings, request_id: Option<&str>) -> Result<Arc<Game>, Error> {
        let intent = Intent::Host {
            settings,
            side: Some(Side::Black),
            against: Against::Anyone,
            tags: Default::default(),
        };
        Ok(self.hub.enter(player("ada"), None, intent, request_id).await?.game.clone())
    }

    async fn run(&self, game: &Game, by: &str, command: Command) -> Result<Arc<Game>, Error> {
        Ok(self
            .hub
            .execute(self.hub.note_arrival(game.id()), player(by), command)
            .await?
            .snapshot
            .game
            .clone())
    }

    /// A game of Ada's that Bob has joined, after some moves.
    async fn begin(&self, settings: Settings, plies: usize) -> Arc<Game> {
        let open = self.open(settings, None).await.unwrap();
        let mut game = self.run(&open, "bob", JOIN).await.unwrap();
        for _ in 0..plies {
            game = self.play(&game).await.unwrap();
        }
        game
    }

    /// Plays the first legal move, safe to retry.
    async fn play(&self, game: &Game) -> Result<Arc<Game>, Error> {
        let command = move_command(game, game.line().position().legal_moves()[0]);
        self.run(game, game.player_to_move().unwrap().as_str(), command).await
    }

    async fn get(&self, game: &Game) -> Arc<Game> {
        self.hub.get(game.id(), Viewer::Anonymous).await.unwrap().game.clone()
    }

    async fn watch(&self, game: &Game) -> GameWatcher {
        self.hub.watch_game(game.id(), Viewer::Anonymous, Some(game.revision())).await.unwrap()
    }

    async fn follow(&self, id: &str) -> impl Stream<Item = PlayerNews> + Unpin + use<> {
        self.hub.watch_player(id.into()).start().await.unwrap().boxed()
    }
}
