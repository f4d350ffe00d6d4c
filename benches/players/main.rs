//! The time of the calls about players, among a thousand and among a million.
//!
//! ```sh
//! scripts/postgres cargo bench --bench players
//! ```
//!
//! Without `scripts/postgres` it measures SQLite alone.

mod fill;
#[path = "../common/process.rs"]
mod process;

use std::time::{Duration, Instant};

use anyhow::ensure;
use clap::Parser;
use crownhead::proto::admin_service_client::AdminServiceClient;
use crownhead::proto::player_service_client::PlayerServiceClient;
use crownhead::proto::{
    GetPlayerRequest, ListLeadersRequest, SearchPlayersRequest, SignInRequest, Variant,
};
use jsonwebtoken::{EncodingKey, Header};
use tokio::process::Command;
use tonic::Request;
use tonic::transport::Channel;

use self::process::{ServerProcess, THIS_BUILD};

const SECRET: &str = "a secret that is long enough to use";
const FEW: u32 = 1_000;

#[derive(Parser)]
struct Args {
    /// How many players the large store has
    #[arg(long, default_value_t = 1_000_000)]
    players: u32,
    /// Calls of each kind on each store
    #[arg(long, default_value_t = 2_000)]
    calls: u32,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, Debug)]
enum Call {
    /// With its rank.
    GetPlayer,
    /// The page around a player.
    ListLeaders,
    SearchPlayers,
    SignIn,
    FirstSignIn,
}

struct Server {
    players: u32,
    channel: Channel,
    process: ServerProcess,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    println!("| Store | Call | {FEW} players (µs) | {} players (µs) | Ratio |", args.players);
    println!("|---|---|---|---|---|");
    // Not the system's temporary folder, which may be kept in memory.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let files =
        ["few", "many"].map(|name| format!("sqlite:{}", folder.path().join(name).display()));
    compare("SQLite", files, &args).await?;
    let Ok(server) = std::env::var("CROWNHEAD_TEST_POSTGRES") else { return Ok(()) };
    compare(
        "PostgreSQL",
        [fill::new_database(&server).await?, fill::new_database(&server).await?],
        &args,
    )
    .await
}

async fn compare(name: &str, [few, many]: [String; 2], args: &Args) -> anyhow::Result<()> {
    let servers = [Server::filled(&few, FEW).await?, Server::filled(&many, args.players).await?];
    for call in
        [Call::GetPlayer, Call::ListLeaders, Call::SearchPlayers, Call::SignIn, Call::FirstSignIn]
    {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..args.calls {
            for (server, times) in servers.iter().zip(&mut times) {
                times.push(server.time(call).await?);
            }
        }
        let [few, many] = times.map(|mut times| {
            times.sort();
            times[times.len() / 2].as_secs_f64() * 1e6
        });
        println!("| {name} | {call:?} | {few:.0} | {many:.0} | {:.2} |", many / few);
    }
    Ok(())
}

impl Server {
    async fn filled(store: &str, players: u32) -> anyhow::Result<Self> {
        // Its first start makes the tables.
        Self::start(store, 0).await?.process.kill().await?;
        fill::fill(store, players).await?;
        Self::start(store, players).await
    }

    async fn start(store: &str, players: u32) -> anyhow::Result<Self> {
        let mut serve = Command::new(THIS_BUILD);
        serve.args([
            "--sign-in",
            "--store",
            store,
            "--jwt-secret",
            SECRET,
            "--admin-token",
            SECRET,
        ]);
        let process = ServerProcess::start(&mut serve).await?;
        Ok(Self {
            players,
            channel: Channel::from_shared(process.url())?.connect().await?,
            process,
        })
    }

    /// Each call is about players drawn at random.
    async fn time(&self, call: Call) -> anyhow::Result<Duration> {
        let id = match call {
            Call::FirstSignIn => uuid::Uuid::new_v4().to_string(),
            _ => format!("user-{}", rand::random_range(1..=self.players)),
        };
        let claims = serde_json::json!({ "sub": id, "exp": u32::MAX });
        let id_token = jsonwebtoken::encode(
            &Header::default(),
            &claims,
            &EncodingKey::from_secret(SECRET.as_bytes())?,
        )?;
        // As long a start of a name as still fills a page, so that the searches spread over all
        // names.
        let digits = (self.players / 50).ilog(16) as usize;
        let query = format!("Player {:.digits$}", uuid::Uuid::new_v4().to_string());
        let mut search =
            Request::new(SearchPlayersRequest { query, page_size: 10, ..Default::default() });
        search.metadata_mut().insert("authorization", format!("Bearer {SECRET}").parse()?);

        let (mut players, began) = (PlayerServiceClient::new(self.channel.clone()), Instant::now());
        let is_right = match call {
            Call::GetPlayer => {
                let profile = players
                    .get_player(GetPlayerRequest { player_id: id })
                    .await?
                    .into_inner()
                    .profile;
                profile.is_some_and(|profile| profile.records[0].rank > 0)
            }
            Call::ListLeaders => {
                let (variant, around_player_id) = (Variant::Checkers.into(), id.clone());
                let around = ListLeadersRequest { variant, around_player_id, ..Default::default() };
                let leaders = players.list_leaders(around).await?.into_inner().leaders;
                leaders.iter().flat_map(|leader| &leader.player).any(|player| player.id == id)
            }
            Call::SearchPlayers => {
                AdminServiceClient::new(self.channel.clone())
                    .search_players(search)
                    .await?
                    .into_inner()
                    .players
                    .len()
                    == 10
            }
            Call::SignIn | Call::FirstSignIn => players
                .sign_in(SignInRequest { id_token })
                .await?
                .into_inner()
                .player
                .is_some_and(|player| player.id == id),
        };
        ensure!(is_right, "{call:?} gave a wrong answer");
        Ok(began.elapsed())
    }
}
