//! The gRPC services: who is calling, what they ask, and how the answer goes on the wire.

mod admin_service;
pub mod board;
mod caller;
mod codec;
mod error;
mod features;
mod game;
mod game_service;
mod heartbeats;
mod json;
mod limits;
mod lists;
mod moves;
mod named_players;
pub mod page_token;
mod play_stream;
mod player;
mod player_export;
mod player_service;
mod presence;
mod rates;
mod ratings;
mod records;
mod remarks;
mod requests;
mod reviews;
mod rules_service;
mod seeks;
mod streams;
mod tournaments;
mod update;
mod variants;

/// The generated servers. They use [`codec::Codec`], and [`update::Update`] for some replies.
mod servers {
    include!(concat!(env!("OUT_DIR"), "/servers/crownhead.v1.rs"));
}

use std::ops::Deref;
use std::sync::Arc;

use prometheus_client::registry::Registry;
use tokio_util::sync::CancellationToken;
use tonic::codec::CompressionEncoding::Gzip;

pub use self::board::variant;
pub use self::caller::{Origin, backlog_in, network_in};
#[cfg(feature = "internals")]
pub use self::codec::Codec;
pub use self::error::Error;
pub use self::features::Features;
pub use self::game::{game, time_control};
pub use self::json::json;
pub use self::limits::{Limits, RequestSizes};
pub use self::lists::MAX_PAGE_SIZE;
pub use self::player::report_kind;
pub use self::servers::admin_service_server::AdminServiceServer;
pub use self::servers::game_service_server::GameServiceServer;
pub use self::servers::player_service_server::PlayerServiceServer;
pub use self::servers::rules_service_server::RulesServiceServer;
pub use self::servers::tournament_service_server::TournamentServiceServer;
use self::streams::Permit;
pub use self::tournaments::status as tournament_status;
use crate::auth::Auth;
use crate::backlog::AddressLimits;
use crate::hub::Hub;
use crate::lobby::Lobby;
use crate::occupancy::Network;
use crate::operator::Operator;
use crate::players::Players;
use crate::proto;
use crate::tournament::Tournaments;

/// The contract as an encoded `FileDescriptorSet`.
pub const DESCRIPTORS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.bin"));

/// What each handler returns.
type Reply<T> = tonic::Result<tonic::Response<T>>;

/// The handlers of all services. Every call holds a clone, and clones share their parts.
#[derive(Clone)]
pub struct Api(Arc<Parts>);

/// What all calls share. It has no lock, since each part guards its own state. Cancelling `stop`
/// wakes every open stream, which then ends.
pub struct Parts {
    hub: Arc<Hub>,
    players: Arc<Players>,
    operator: Operator,
    lobby: Lobby,
    tournaments: Arc<Tournaments>,
    tables: tournaments::Tables,
    auth: Auth,
    limits: Limits,
    features: Features,
    rates: Arc<rates::Rates>,
    streams: streams::Streams,
    stop: CancellationToken,
}

impl Deref for Api {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}

/// The generated servers have these methods in common, but no trait. The server checks each
/// message's size before they see it.
macro_rules! serve {
    ($server:ident, $api:expr) => {
        $server::new($api.clone()).accept_compressed(Gzip).max_decoding_message_size(usize::MAX)
    };
}

impl Api {
    /// `stop` ends streams with `SHUTTING_DOWN`, and refuses new calls likewise.
    pub fn new(
        operator: Operator,
        lobby: Lobby,
        auth: Auth,
        limits: Limits,
        features: Features,
        stop: CancellationToken,
    ) -> Self {
        let rates = Arc::new(rates::Rates::new(&limits));
        tokio::spawn(stop.clone().run_until_cancelled_owned(rates.clone().forget_idle_callers()));
        let streams = streams::Streams::new(&limits, stop.clone());
        let (hub, players) = (operator.hub.clone(), operator.players.clone());
        Self(Arc::new(Parts {
            hub,
            players,
            tournaments: operator.tournaments.clone(),
            tables: Default::default(),
            operator,
            lobby,
            auth,
            limits,
            features,
            rates,
            streams,
            stop,
        }))
    }

    pub fn admin(&self) -> AdminServiceServer<Self> {
        serve!(AdminServiceServer, self)
    }

    pub fn games(&self) -> GameServiceServer<Self> {
        serve!(GameServiceServer, self)
    }

    pub fn players(&self) -> PlayerServiceServer<Self> {
        serve!(PlayerServiceServer, self)
    }

    pub fn rules(&self) -> RulesServiceServer<Self> {
        serve!(RulesServiceServer, self)
    }

    pub fn tournaments(&self) -> TournamentServiceServer<Self> {
        serve!(TournamentServiceServer, self)
    }

    pub fn request_sizes(&self) -> RequestSizes {
        self.limits.request_sizes(self.auth.text_limits())
    }

    pub fn address_limits(&self) -> AddressLimits {
        let limits = AddressLimits {
            connections: self.limits.max_connections_per_address,
            backlog_bytes: self.limits.max_backlog_bytes_per_address,
        };
        if self.limits.no_rate_limits { AddressLimits::NONE } else { limits }
    }

    /// Admits a stream of health or reflection.
    pub fn admit_standard_stream(&self, from: Network) -> Result<Permit, Error> {
        self.streams.admit_standard(from)
    }

    pub fn register_metrics(&self, registry: &mut Registry) {
        self.streams.register_metrics(registry);
        self.tables.register_metrics(registry);
    }
}
