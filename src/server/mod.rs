//! One port for gRPC, gRPC-Web, JSON, health, reflection and the board, and another for metrics.
//!
//! A request goes from the [`listener`] through its [`transport`] to the [`routes`], which hand
//! it to the [`services`], directly or by way of [`web`] or [`connect`], or else to the [`board`].

mod base64_body;
mod board;
mod call_metrics;
mod closures;
mod connect;
mod cors;
mod deadline;
mod exporter;
mod gzip;
mod health;
mod json;
mod listener;
mod method;
mod paced_socket;
mod page;
mod proxy;
mod reply_body;
mod request_body;
mod routes;
mod runtime;
mod services;
mod tls;
mod transport;
mod web;

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use clap::builder::BoolishValueParser;
use http::HeaderValue;
use hyper::service::service_fn;
use ipnet::IpNet;
use prometheus_client::registry::Registry;
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use self::board::Board;
use self::health::Health;
pub use self::health::proto as health_proto;
pub use self::listener::{DEFAULT_ADDRESS, DEFAULT_HOST, ListenAddress, reachable};
use self::proxy::Proxies;
use self::routes::Routes;
pub use self::runtime::runtime;
use self::services::Services;
use self::tls::Tls;
use self::transport::Transport;
use crate::api::Api;
use crate::backlog::{AddressLimits, Addresses};

#[derive(clap::Args)]
#[group(skip)]
pub struct Config {
    /// Where to serve gRPC, gRPC-Web, JSON and the board; without a port, the variable PORT or 50051
    #[arg(long, env = "CROWNHEAD_LISTEN", value_name = "ADDR", default_value = DEFAULT_HOST)]
    listen: ListenAddress,

    /// Where to serve Prometheus metrics, at /metrics
    #[arg(long, env = "CROWNHEAD_METRICS_LISTEN", value_name = "ADDR")]
    #[arg(value_parser = listener::parse_address_with_port)]
    metrics_listen: Option<SocketAddr>,

    #[command(flatten)]
    tls: tls::Config,

    /// A site whose pages may call this server, such as https://app.example, or * for all
    #[arg(long, env = "CROWNHEAD_CORS_ORIGIN", value_name = "ORIGIN")]
    #[arg(value_delimiter = ',', value_parser = cors::parse_origin)]
    cors_origin: Vec<HeaderValue>,

    /// A proxy whose X-Forwarded-For is believed, such as 10.0.0.0/8
    #[arg(long, env = "CROWNHEAD_TRUSTED_PROXY", value_name = "CIDR")]
    #[arg(value_delimiter = ',', value_parser = proxy::parse_network)]
    trusted_proxy: Vec<IpNet>,

    /// Do not serve the web board
    #[arg(long, env = "CROWNHEAD_NO_BOARD", value_parser = BoolishValueParser::new())]
    no_board: bool,

    #[command(flatten)]
    transport: transport::Config,
}

/// What the server serves.
pub struct Backend {
    pub api: Api,
    /// False while games cannot be changed.
    pub health: watch::Receiver<bool>,
    /// Cancelled when a shutdown is announced, which may be some time before it begins.
    pub draining: CancellationToken,
    pub metrics: Registry,
}

/// A server whose ports are bound. Connections queue until [`Server::run`] accepts them.
pub struct Server {
    config: Config,
    tls: Option<Arc<Tls>>,
    transport: Transport,
    listener: TcpListener,
    metrics_listener: Option<TcpListener>,
}

impl Server {
    pub fn bind(config: Config) -> anyhow::Result<Self> {
        let tls = config.tls.load()?;
        Ok(Self {
            transport: Transport::new(config.transport, tls.clone()),
            tls,
            listener: listener::bind(config.listen.completed()?)?,
            metrics_listener: config.metrics_listen.map(listener::bind).transpose()?,
            config,
        })
    }

    /// Gives what reads the certificate again, and logs how that went.
    pub fn certificate_reloader(&self) -> impl Fn() + Send + use<> {
        let tls = self.tls.clone();
        move || match tls.as_ref().map(|tls| tls.reload()) {
            Some(Ok(())) => tracing::info!("the certificate is reloaded"),
            Some(Err(error)) => tracing::error!("the old certificate stays: {error:#}"),
            None => tracing::info!("there is no certificate to reload"),
        }
    }

    /// The lines to print at start-up, one for each address. Scripts read the first.
    pub fn announcement(&self) -> std::io::Result<String> {
        let address = self.listener.local_addr()?;
        let mut lines = format!("listening on {address}\n");
        if !self.config.no_board {
            lines += &format!("board at {}://{}/\n", self.transport.scheme(), reachable(address));
        }
        if let Some(listener) = &self.metrics_listener {
            lines += &format!("metrics at http://{}/metrics\n", reachable(listener.local_addr()?));
        }
        Ok(lines)
    }

    /// Serves until `stop`, then gives the calls under way a short time to finish.
    pub async fn run(self, backend: Backend, stop: CancellationToken) -> anyhow::Result<()> {
        let Self { config, transport, listener, metrics_listener, .. } = self;
        let Backend { api, health, draining, mut metrics } = backend;
        let (health, address_limits) = (Health::new(health, draining), api.address_limits());
        let services = Arc::new(Services::new(api, health.clone(), &config.transport)?);

        services.register_metrics(&mut metrics);
        transport.register_metrics(&mut metrics);
        if let Some(listener) = metrics_listener {
            let transport = Transport::new(config.transport, None);
            tokio::spawn(exporter::run(listener, transport, metrics, stop.clone()));
        }

        let routes = Arc::new(Routes {
            proxies: Proxies::new(config.trusted_proxy),
            cors: cors::layer(config.cors_origin),
            services,
            board: (!config.no_board).then(Board::embedded),
            health,
        });
        let addresses = Addresses::default();
        let admit = |peer: IpAddr| {
            let is_proxy = routes.proxies.trusts(peer.to_canonical());
            let limits = if is_proxy { AddressLimits::NONE } else { address_limits };
            let backlog = addresses.connect(peer.into(), limits)?;
            let (routes, shared) = (routes.clone(), backlog.clone());
            Some((service_fn(move |request| routes.answer(request, peer, shared.clone())), backlog))
        };
        listener::run(listener, transport, admit, stop).await;
        Ok(())
    }
}

/// Serves any service with the default accept loop and HTTP/2 settings. A benchmark uses it to
/// measure what the transport alone costs.
#[cfg(feature = "internals")]
pub async fn serve_service<S>(listener: TcpListener, service: S, stop: CancellationToken)
where
    S: tower::Service<
            http::Request<hyper::body::Incoming>,
            Response = http::Response<tonic::body::Body>,
            Error = std::convert::Infallible,
            Future: Send + 'static,
        > + Clone
        + Send
        + 'static,
{
    let transport = Transport::new(clap::Parser::parse_from(["defaults"]), None);
    let service = hyper_util::service::TowerToHyperService::new(service);
    listener::run_without_limits(listener, transport, service, stop).await;
}
