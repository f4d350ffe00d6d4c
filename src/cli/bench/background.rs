//! The load that is not timed: spectators, idle players and games, and the [`Visitor`]s.

use std::future::pending;
use std::sync::Arc;

use futures_util::future::{BoxFuture, try_join_all};
use futures_util::{FutureExt, StreamExt, TryStreamExt, stream};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use super::CONCURRENT_SETUPS;
use super::client::{Client, is_finished, next};
use super::seat::Seat;
use super::table::Table;
use super::tally::Tally;
use super::target::Target;
use super::visitor::Visitor;
use crate::proto::Game;

const IDLE_PLIES: u32 = 40;
/// Pairs of guests who play the idle games. They share two connections, which is much faster.
const IDLE_PAIRS: usize = 256;

#[derive(clap::Args)]
#[group(skip)]
pub struct Config {
    /// Spectators, spread over the games, each with a connection
    #[arg(long, value_name = "N", default_value_t = 0)]
    spectators: usize,

    /// Players who hold a connection and a stream, and do nothing
    #[arg(long, value_name = "N", default_value_t = 0)]
    idle_players: usize,

    /// Games to play for 40 plies first; they stay on the server, unfinished
    #[arg(long, value_name = "N", default_value_t = 0)]
    idle_games: usize,

    /// Players who keep the strongest bot thinking
    #[arg(long, value_name = "N", default_value_t = 0)]
    bots: usize,

    /// Players who seek a rated game, play it, and give way to a new guest
    #[arg(long, value_name = "N", default_value_t = 0)]
    seekers: usize,

    /// Rated round robins at once, each of three new guests
    #[arg(long, value_name = "N", default_value_t = 0)]
    tournaments: usize,
}

/// One task for each background client. A task runs until it fails, or until [`Self::leave`]
/// cancels `leaving`, which wakes them all.
#[derive(Default)]
pub struct BackgroundLoad {
    tasks: JoinSet<anyhow::Result<()>>,
    leaving: CancellationToken,
}

/// What a client goes on doing once it has connected.
type Activity = BoxFuture<'static, anyhow::Result<()>>;

impl Config {
    pub async fn create_idle_games(&self, target: &Arc<Target>) -> anyhow::Result<()> {
        if self.idle_games == 0 {
            return Ok(());
        }
        let channels = &[target.connect(0).await?, target.connect(1).await?];
        let pairs = (0..IDLE_PAIRS.min(self.idle_games)).map(|pair| async move {
            let host = Client::guest(target, channels[0].clone()).await?;
            let guest = Client::guest(target, channels[1].clone()).await?;
            for _ in (pair..self.idle_games).step_by(IDLE_PAIRS) {
                while is_finished(&play_opening(&host, &guest).await?) {}
            }
            anyhow::Ok(())
        });
        try_join_all(pairs).await.map(drop)
    }

    pub async fn start(
        &self,
        target: &Arc<Target>,
        tally: &Arc<Tally>,
        tables: &[Table],
    ) -> anyhow::Result<BackgroundLoad> {
        let mut background = BackgroundLoad::default();
        background
            .connect_and_spawn((0..self.idle_players).map(|number| idle_player(target, number)))
            .await?;

        let watched = (0..self.spectators).zip(tables.iter().cycle());
        let spectators = watched.map(|(n, table)| spectator(target, tally, n, table.games()));
        background.connect_and_spawn(spectators).await?;

        let leaving = background.leaving.clone();
        let visitor = |number| Visitor {
            target: target.clone(),
            tally: tally.clone(),
            leaving: leaving.clone(),
            number,
        };
        background.tasks.extend((0..self.bots).map(|n| visitor(n).play_bots()));
        background.tasks.extend((0..self.seekers).map(|n| visitor(n).seek_games()));
        background.tasks.extend((0..self.tournaments).map(|n| visitor(n).hold_tournaments()));
        Ok(background)
    }
}

impl BackgroundLoad {
    /// Waits until one of the clients fails.
    pub async fn failure(&mut self) -> anyhow::Error {
        match self.join_all().await {
            Ok(()) => pending().await,
            Err(error) => error,
        }
    }

    pub async fn leave(mut self) -> anyhow::Result<()> {
        self.leaving.cancel();
        self.join_all().await
    }

    async fn join_all(&mut self) -> anyhow::Result<()> {
        while let Some(outcome) = self.tasks.join_next().await {
            outcome??;
        }
        Ok(())
    }

    async fn connect_and_spawn(
        &mut self,
        connecting: impl Iterator<Item = impl Future<Output = anyhow::Result<Activity>>>,
    ) -> anyhow::Result<()> {
        let mut connecting = stream::iter(connecting).buffer_unordered(CONCURRENT_SETUPS);
        while let Some(activity) = connecting.try_next().await? {
            let activity = self.leaving.child_token().run_until_cancelled_owned(activity);
            self.tasks.spawn(activity.map(|outcome| outcome.unwrap_or(Ok(()))));
        }
        Ok(())
    }
}

async fn play_opening(host: &Client, guest: &Client) -> anyhow::Result<Game> {
    let mut game = host.start_against(guest).await?;
    while game.ply < IDLE_PLIES && !is_finished(&game) {
        let mover = if game.player_to_move_id == host.id { host } else { guest };
        game = mover.play(mover.random_move(&game)?).await?;
    }
    Ok(game)
}

async fn idle_player(target: &Arc<Target>, number: usize) -> anyhow::Result<Activity> {
    let mut seat = Seat::take(target, number).await?;
    if target.stream {
        return Ok(Box::pin(async move { seat.next_revision(&Game::default()).await.map(drop) }));
    }
    let mut updates = seat.client.watch_player().await?;
    Ok(Box::pin(async move {
        let _connected = seat;
        loop {
            next("WatchPlayer", &mut updates).await?;
        }
    }))
}

async fn spectator(
    target: &Arc<Target>,
    tally: &Arc<Tally>,
    number: usize,
    mut games: watch::Receiver<Game>,
) -> anyhow::Result<Activity> {
    let (target, tally) = (target.clone(), tally.clone());
    let mut client = Client::connect(&target, number).await?;
    let game = games.borrow_and_update().clone();
    let mut updates = client.watch(&game).await?;
    Ok(Box::pin(async move {
        loop {
            let seen = next("WatchGame", &mut updates).await?.game;
            tally.spectator_update();
            if seen.as_ref().is_some_and(is_finished) {
                games.changed().await?;
                if target.churn {
                    client = Client::connect(&target, number).await?;
                }
                let game = games.borrow_and_update().clone();
                updates = client.watch(&game).await?;
            }
        }
    }))
}
