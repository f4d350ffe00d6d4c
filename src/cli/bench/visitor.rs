//! Background players who find their own games: against a bot, by a seek, or in a tournament.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::try_join_all;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::client::{Client, is_finished, next};
use super::tally::Tally;
use super::target::Target;
use crate::proto::Game;
use crate::proto::create_game_request::Opponent;

const STRONGEST_BOT: u32 = 8;
const ENTRANTS: usize = 3;
/// Before each move against another guest, or these games would take all that the server has.
const THINKING: Duration = Duration::from_millis(20);

/// Each method goes on until `leaving` is cancelled, and then ends what it has begun.
pub struct Visitor {
    pub target: Arc<Target>,
    pub tally: Arc<Tally>,
    pub leaving: CancellationToken,
    pub number: usize,
}

impl Visitor {
    pub async fn play_bots(self) -> anyhow::Result<()> {
        let client = self.connect().await?;
        while !self.leaving.is_cancelled() {
            let game = client.create(Opponent::BotLevel(STRONGEST_BOT)).await?;
            self.play(&client, game, Duration::ZERO, || self.tally.bot_move()).await?;
        }
        Ok(())
    }

    pub async fn seek_games(self) -> anyhow::Result<()> {
        while !self.leaving.is_cancelled() {
            let client = self.connect().await?;
            if let Some(game) = self.leaving.run_until_cancelled(client.seek()).await {
                self.play(&client, game?, THINKING, || self.tally.seekers_move()).await?;
            }
        }
        Ok(())
    }

    pub async fn hold_tournaments(self) -> anyhow::Result<()> {
        while !self.leaving.is_cancelled() {
            let organizer = self.connect().await?;
            let id = organizer.create_round_robin().await?;
            match self.leaving.run_until_cancelled(self.hold_tournament(&organizer, &id)).await {
                Some(outcome) => outcome?,
                None => organizer.cancel_tournament(&id).await?,
            }
        }
        Ok(())
    }

    async fn hold_tournament(&self, organizer: &Client, id: &str) -> anyhow::Result<()> {
        let entrants = try_join_all((0..ENTRANTS).map(|_| self.connect())).await?;
        try_join_all(entrants.iter().map(|entrant| entrant.join_tournament(id))).await?;
        organizer.start_tournament(id).await?;
        let games = try_join_all(entrants.iter().map(|entrant| self.play_schedule(entrant)));
        tokio::try_join!(games, organizer.watch_tournament_to_its_end(id))?;
        self.tally.finished_tournament();
        Ok(())
    }

    async fn play_schedule(&self, entrant: &Client) -> anyhow::Result<()> {
        for _opponent in 1..ENTRANTS {
            let game = entrant.next_game().await?;
            self.play(entrant, game, THINKING, || {}).await?;
        }
        Ok(())
    }

    async fn connect(&self) -> anyhow::Result<Client> {
        Client::connect(&self.target, self.number).await
    }

    /// Plays a game to its end, or resigns when it is time to leave.
    async fn play(
        &self,
        client: &Client,
        start: Game,
        thinking: Duration,
        opponent_moved: impl Fn(),
    ) -> anyhow::Result<()> {
        let playing = async {
            let (mut game, mut updates) = (start.clone(), client.watch(&start).await?);
            while !is_finished(&game) {
                let own_turn = game.player_to_move_id == client.id;
                if own_turn {
                    sleep(thinking).await;
                    client.play(client.random_move(&game)?).await?;
                }
                game = next("WatchGame", &mut updates).await?.game.unwrap_or(game);
                if !own_turn {
                    opponent_moved();
                }
            }
            Ok(())
        };
        match self.leaving.run_until_cancelled(playing).await {
            Some(outcome) => outcome,
            None => client.leave(&start).await,
        }
    }
}
