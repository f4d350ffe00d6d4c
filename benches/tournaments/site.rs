//! A new server on SQLite, and its callers.

use anyhow::Result;
use crownhead::proto::player_service_client::PlayerServiceClient;
use crownhead::proto::tournament_service_client::TournamentServiceClient;
use crownhead::proto::*;
use tokio::process::Command;
use tonic::Request;
use tonic::transport::{Channel, Endpoint};

use crate::process::{ServerProcess, THIS_BUILD};

const ADMIN_TOKEN: &str = "an admin token that is long enough";

pub struct Site {
    pub server: ServerProcess,
    endpoint: Endpoint,
    pub operator: Caller,
    _folder: tempfile::TempDir,
}

#[derive(Clone)]
pub struct Caller {
    pub id: String,
    pub channel: Channel,
    token: String,
}

impl Caller {
    pub fn ask<T>(&self, message: T) -> Request<T> {
        let (mut request, header) = (Request::new(message), format!("Bearer {}", self.token));
        request.metadata_mut().insert("authorization", header.parse().expect("it is ASCII"));
        request
    }

    pub fn tournaments(&self) -> TournamentServiceClient<Channel> {
        TournamentServiceClient::new(self.channel.clone())
    }

    pub async fn enter(&self, tournament: &str) -> Result<()> {
        let request = self.ask(JoinTournamentRequest { tournament_id: tournament.to_owned() });
        Ok(self.tournaments().join_tournament(request).await.map(drop)?)
    }
}

pub fn game_settings() -> Option<GameSettings> {
    let initial = Some(prost_types::Duration { seconds: 3_600, nanos: 0 });
    let time_control = Some(TimeControl { initial, ..Default::default() });
    Some(GameSettings {
        variant: Variant::Checkers.into(),
        time_control,
        strict: true,
        ..Default::default()
    })
}

impl Site {
    pub async fn start() -> Result<Self> {
        // Not the system's temporary folder, which may be kept in memory.
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        let mut serve = Command::new(THIS_BUILD);
        serve.args(["--admin-token", ADMIN_TOKEN]).current_dir(&folder);
        let server = ServerProcess::start(&mut serve).await?;
        let endpoint = Endpoint::from_shared(server.url())?;
        let operator = Caller {
            id: String::new(),
            channel: endpoint.connect().await?,
            token: ADMIN_TOKEN.to_owned(),
        };
        Ok(Self { server, endpoint, operator, _folder: folder })
    }

    /// With a connection of its own.
    pub async fn guest(&self) -> Result<Caller> {
        let channel = self.endpoint.connect().await?;
        let request = CreateGuestRequest { display_name: "A bot of the benchmark".to_owned() };
        let guest =
            PlayerServiceClient::new(channel.clone()).create_guest(request).await?.into_inner();
        Ok(Caller { id: guest.player.unwrap_or_default().id, channel, token: guest.token })
    }

    /// Gives its id.
    pub async fn organize(&self, settings: TournamentSettings) -> Result<String> {
        let settings = Some(TournamentSettings { game: game_settings(), ..settings });
        let request =
            self.operator.ask(CreateTournamentRequest { settings, request_id: String::new() });
        Ok(self
            .operator
            .tournaments()
            .create_tournament(request)
            .await?
            .into_inner()
            .tournament
            .unwrap_or_default()
            .id)
    }
}
