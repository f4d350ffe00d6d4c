//! The floor: a bare tonic relay with no rules, tokens or storage, on Crownhead's own transport.
//!
//! It answers the calls that `crownhead bench` makes, with messages of a given size, so what
//! Crownhead costs beyond this is the price of refereeing and storing. `benches/run` starts it.

mod relay;
mod wire;

use std::convert::Infallible;
use std::future::ready;
use std::net::SocketAddr;

use clap::Parser;
use crownhead::internals::server::{runtime, serve_service};
use crownhead::proto::play_games_request::Action;
use crownhead::proto::{
    CreateGameRequest, CreateGuestRequest, JoinGameRequest, PlayGamesRequest, PlayMoveRequest,
    ResignGameRequest, WatchGameRequest, WatchPlayerRequest,
};
use futures_util::{FutureExt, Stream, TryStreamExt, stream};
use hyper::body::Incoming;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use tonic::body::Body;
use tonic::{Request, Response, Status, Streaming};
use tower::service_fn;

use self::relay::Relay;
use self::wire::{Update, grpc, server_stream, unary};

#[derive(Parser)]
struct Args {
    /// Where to listen; port 0 picks a free one. Without it, the floor does nothing
    #[arg(long, value_name = "ADDR")]
    listen: Option<SocketAddr>,
    /// The size of the game in each update, as `crownhead bench --json` reports it
    #[arg(long, value_name = "N", default_value_t = 450)]
    game_bytes: usize,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let Some(address) = args.listen else {
        println!("The floor is a server to compare with. Measure it with benches/run.");
        return Ok(());
    };
    runtime(None)?.block_on(serve(address, args.game_bytes))
}

async fn serve(address: SocketAddr, game_bytes: usize) -> anyhow::Result<()> {
    let listener = TcpListener::bind(address).await?;
    println!("listening on {}", listener.local_addr()?);

    let relay: &Relay = Box::leak(Box::new(Relay::new(game_bytes)));
    // Boxed, or each open stream would keep the room that its largest kind of call needs.
    let service =
        service_fn(move |request| Box::pin(answer(relay, request)).map(Ok::<_, Infallible>));
    serve_service(listener, service, CancellationToken::new()).await;
    Ok(())
}

async fn answer(relay: &'static Relay, request: http::Request<Incoming>) -> http::Response<Body> {
    match request.uri().path().rsplit_once('/').unwrap_or_default().1 {
        "PlayMove" => {
            unary(request, |call: Request<PlayMoveRequest>| relay.advance(&call.get_ref().game_id))
                .await
        }
        "PlayGames" => {
            let open = service_fn(|call| ready(play_games(relay, call).map(Response::new)));
            grpc().streaming(open, request).await
        }
        "WatchGame" => {
            let watch = |call: Request<WatchGameRequest>| relay.watch(&call.get_ref().game_id);
            server_stream(request, watch).await
        }
        "WatchPlayer" => {
            let watch = |call: Request<WatchPlayerRequest>| Ok(relay.watch_player(player(&call)?));
            server_stream(request, watch).await
        }
        "CreateGuest" => unary(request, |_: Request<CreateGuestRequest>| Ok(relay.guest())).await,
        "CreateGame" => {
            unary(request, |call: Request<CreateGameRequest>| Ok(relay.create(player(&call)?)))
                .await
        }
        "JoinGame" => {
            let join = |call: Request<JoinGameRequest>| {
                relay.join(&call.get_ref().game_id, player(&call)?)
            };
            unary(request, join).await
        }
        "ResignGame" => {
            unary(request, |call: Request<ResignGameRequest>| relay.end(&call.get_ref().game_id))
                .await
        }
        _ => Status::unimplemented("the floor only relays moves").into_http(),
    }
}

fn play_games(
    relay: &'static Relay,
    call: Request<Streaming<PlayGamesRequest>>,
) -> tonic::Result<impl Stream<Item = tonic::Result<Update>> + use<>> {
    let updates = relay.watch_player(player(&call)?);
    let failures = call.into_inner().try_filter_map(|request| {
        ready(match request.action {
            Some(Action::Play(play)) => relay.advance(&play.game_id).map(|_| None),
            _ => Ok(None),
        })
    });
    Ok(stream::select(updates, failures))
}

/// The caller's number, which its token starts with.
fn player<T>(call: &Request<T>) -> tonic::Result<u64> {
    let header = call.metadata().get("authorization").and_then(|value| value.to_str().ok());
    let number = header.and_then(|text| text.strip_prefix("Bearer ")?.split_once('.'));
    number
        .and_then(|(number, _)| number.parse().ok())
        .ok_or_else(|| Status::unauthenticated("no token"))
}
