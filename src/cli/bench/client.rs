//! One guest's calls, each with a time limit and an error that says what to do.

use std::sync::Arc;

use anyhow::{Context, anyhow};
use futures_util::Stream;
use rand::seq::IndexedRandom;
use tonic::metadata::AsciiMetadataValue;
use tonic::transport::Channel;
use tonic::{Code, Request, Response, Status, Streaming};

use super::target::Target;
use crate::proto::create_game_request::Opponent;
use crate::proto::game_service_client::GameServiceClient;
use crate::proto::player_service_client::PlayerServiceClient;
use crate::proto::tournament_service_client::TournamentServiceClient;
use crate::proto::{
    CancelTournamentRequest, CreateGameRequest, CreateGuestRequest, CreateTournamentRequest, Game,
    GameStatus, JoinGameRequest, JoinTournamentRequest, Move, PlayGamesRequest, PlayGamesResponse,
    PlayMoveRequest, ResignGameRequest, SeekRequest, StartTournamentRequest, TournamentFormat,
    TournamentSettings, WatchGameRequest, WatchGameResponse, WatchPlayerRequest,
    WatchPlayerResponse, WatchTournamentRequest,
};

#[derive(Clone)]
pub struct Client {
    pub id: String,
    target: Arc<Target>,
    channel: Channel,
    authorization: AsciiMetadataValue,
}

impl Client {
    /// A new guest on a connection of its own.
    pub async fn connect(target: &Arc<Target>, number: usize) -> anyhow::Result<Self> {
        Self::guest(target, target.connect(number).await?).await
    }

    pub async fn guest(target: &Arc<Target>, channel: Channel) -> anyhow::Result<Self> {
        let request = CreateGuestRequest { display_name: "Benchmark".to_owned() };
        let mut players = PlayerServiceClient::new(channel.clone());
        let guest = call(target, "CreateGuest", players.create_guest(request)).await?;
        Ok(Self {
            id: guest.player.context("the server made a guest without a player")?.id,
            target: target.clone(),
            channel,
            authorization: format!("Bearer {}", guest.token).parse()?,
        })
    }

    pub async fn create(&self, opponent: Opponent) -> anyhow::Result<Game> {
        let request = self.request(CreateGameRequest {
            settings: Some(self.target.settings()),
            opponent: Some(opponent),
            view: self.target.view(),
            ..Default::default()
        });
        require_game(
            call(&self.target, "CreateGame", self.games().create_game(request)).await?.game,
        )
    }

    pub async fn start_against(&self, other: &Self) -> anyhow::Result<Game> {
        let game_id = self.create(Opponent::OpponentId(other.id.clone())).await?.id;
        let view = self.target.view();
        let request = other.request(JoinGameRequest { game_id, view, accept_claims: false });
        require_game(call(&self.target, "JoinGame", other.games().join_game(request)).await?.game)
    }

    pub fn random_move(&self, game: &Game) -> anyhow::Result<PlayMoveRequest> {
        let legal = game.legal_moves.choose(&mut rand::rng());
        let notation = legal.context("the server offered no move")?.notation.clone();
        Ok(PlayMoveRequest {
            game_id: game.id.clone(),
            r#move: Some(Move { notation, ..Default::default() }),
            seen_revision: game.revision,
            offer_draw: false,
            view: self.target.view(),
        })
    }

    pub async fn play(&self, request: PlayMoveRequest) -> anyhow::Result<Game> {
        let request = self.request(request);
        require_game(call(&self.target, "PlayMove", self.games().play_move(request)).await?.game)
    }

    /// Resigns, unless the game is over.
    pub async fn leave(&self, game: &Game) -> anyhow::Result<()> {
        let request =
            self.request(ResignGameRequest { game_id: game.id.clone(), view: self.target.view() });
        self.unless_over("ResignGame", self.games().resign_game(request)).await
    }

    /// Waits for an opponent, however long that takes.
    pub async fn seek(&self) -> anyhow::Result<Game> {
        let (settings, view) = (Some(self.target.rated_settings()), self.target.view());
        let request = self.request(SeekRequest { settings, view, ..Default::default() });
        let mut updates = call(&self.target, "Seek", self.games().seek(request)).await?;
        loop {
            if let Some(game) = next("Seek", &mut updates).await?.game {
                return Ok(game);
            }
        }
    }

    /// Waits until it has a game in play.
    pub async fn next_game(&self) -> anyhow::Result<Game> {
        let mut updates = self.watch_player().await?;
        loop {
            let game = next("WatchPlayer", &mut updates).await?.game;
            if let Some(game) = game.filter(|game| game.status() == GameStatus::Playing) {
                return Ok(game);
            }
        }
    }

    /// Opens a stream of the revisions after that of `game`.
    pub async fn watch(&self, game: &Game) -> anyhow::Result<Streaming<WatchGameResponse>> {
        let request = self.request(WatchGameRequest {
            game_id: game.id.clone(),
            after_revision: game.revision,
            view: self.target.view(),
            ..Default::default()
        });
        call(&self.target, "WatchGame", self.games().watch_game(request)).await
    }

    pub async fn watch_player(&self) -> anyhow::Result<Streaming<WatchPlayerResponse>> {
        let request = self.request(self.watch_player_request());
        call(&self.target, "WatchPlayer", self.games().watch_player(request)).await
    }

    pub async fn play_games(
        &self,
        requests: impl Stream<Item = PlayGamesRequest> + Send + 'static,
    ) -> anyhow::Result<Streaming<PlayGamesResponse>> {
        call(&self.target, "PlayGames", self.games().play_games(self.request(requests))).await
    }

    pub fn watch_player_request(&self) -> WatchPlayerRequest {
        WatchPlayerRequest { view: self.target.view(), ..Default::default() }
    }

    /// Gives its id.
    pub async fn create_round_robin(&self) -> anyhow::Result<String> {
        let settings = Some(TournamentSettings {
            format: TournamentFormat::RoundRobin.into(),
            game: Some(self.target.rated_settings()),
            unlisted: true,
            ..Default::default()
        });
        let request = self.request(CreateTournamentRequest { settings, ..Default::default() });
        let mut tournaments = self.tournaments();
        let reply = call(&self.target, "CreateTournament", tournaments.create_tournament(request));
        Ok(reply.await?.tournament.context("the server's reply has no tournament")?.id)
    }

    pub async fn join_tournament(&self, id: &str) -> anyhow::Result<()> {
        let request = self.request(JoinTournamentRequest { tournament_id: id.into() });
        call(&self.target, "JoinTournament", self.tournaments().join_tournament(request)).await?;
        Ok(())
    }

    pub async fn start_tournament(&self, id: &str) -> anyhow::Result<()> {
        let request = self.request(StartTournamentRequest { tournament_id: id.into(), round: 1 });
        call(&self.target, "StartTournament", self.tournaments().start_tournament(request)).await?;
        Ok(())
    }

    pub async fn cancel_tournament(&self, id: &str) -> anyhow::Result<()> {
        let request = self.request(CancelTournamentRequest { tournament_id: id.into() });
        self.unless_over("CancelTournament", self.tournaments().cancel_tournament(request)).await
    }

    pub async fn watch_tournament_to_its_end(&self, id: &str) -> anyhow::Result<()> {
        const METHOD: &str = "WatchTournament";
        let request =
            self.request(WatchTournamentRequest { tournament_id: id.into(), heartbeats: false });
        let mut updates =
            call(&self.target, METHOD, self.tournaments().watch_tournament(request)).await?;
        while updates.message().await.map_err(|status| failure(METHOD, &status))?.is_some() {}
        Ok(())
    }

    /// Makes a call that ends something, which may have ended already.
    async fn unless_over<T>(
        &self,
        method: &str,
        reply: impl Future<Output = tonic::Result<T>>,
    ) -> anyhow::Result<()> {
        let ending = async {
            match reply.await {
                Err(status) if status.code() == Code::FailedPrecondition => Ok(()),
                outcome => outcome.map(drop).map_err(|status| failure(method, &status)),
            }
        };
        self.target.with_timeout(ending).await
    }

    fn tournaments(&self) -> TournamentServiceClient<Channel> {
        TournamentServiceClient::new(self.channel.clone())
    }

    fn games(&self) -> GameServiceClient<Channel> {
        GameServiceClient::new(self.channel.clone())
    }

    fn request<T>(&self, message: T) -> Request<T> {
        let mut request = Request::new(message);
        request.metadata_mut().insert("authorization", self.authorization.clone());
        request
    }
}

pub fn is_finished(game: &Game) -> bool {
    game.status() == GameStatus::Finished
}

/// The next message of a stream that must not end yet.
pub async fn next<T>(method: &str, stream: &mut Streaming<T>) -> anyhow::Result<T> {
    let message = stream.message().await.map_err(|status| failure(method, &status))?;
    message.with_context(|| format!("the server ended {method} early"))
}

async fn call<T>(
    target: &Target,
    method: &str,
    reply: impl Future<Output = tonic::Result<Response<T>>>,
) -> anyhow::Result<T> {
    let reply = async { reply.await.map_err(|status| failure(method, &status)) };
    Ok(target.with_timeout(reply).await?.into_inner())
}

fn require_game(game: Option<Game>) -> anyhow::Result<Game> {
    game.context("the server's reply has no game")
}

fn failure(method: &str, status: &Status) -> anyhow::Error {
    let advice = match status.code() {
        Code::ResourceExhausted => "\nStart the server with --no-rate-limits, or ask for less.",
        Code::PermissionDenied => "\nThe benchmark needs guests, and spectators if it has any.",
        Code::Unauthenticated => "\nAll the addresses must be nodes of one installation.",
        _ => "",
    };
    anyhow!("{method} failed: {} ({:?}){advice}", status.message(), status.code())
}
