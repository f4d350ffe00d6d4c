//! The listening socket and its accept loop.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::transport::{HttpService, Transport};
use crate::backlog::Backlog;

pub const DEFAULT_HOST: &str = "127.0.0.1";
pub const DEFAULT_ADDRESS: &str = "127.0.0.1:50051";
const DEFAULT_PORT: u16 = 50_051;

/// The accept queue is long because all clients reconnect at once after a restart.
const BACKLOG: u32 = 4096;
const FIRST_BACKOFF: Duration = Duration::from_millis(20);
const LONGEST_BACKOFF: Duration = Duration::from_millis(500);
/// How long a stopping server waits for its connections to end.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(2);

/// `HOST:PORT`, or `HOST` alone. Of a name's addresses, it prefers IPv4, which more clients can reach.
#[derive(Clone, Copy, Debug)]
pub enum ListenAddress {
    Whole(SocketAddr),
    Host(IpAddr),
}

impl FromStr for ListenAddress {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let is_ipv6 = text.trim_matches(['[', ']']).parse::<Ipv6Addr>().is_ok();
        if text.contains(':') && !is_ipv6 {
            return resolve(text).map(Self::Whole);
        }
        // A bare number would be read as an IPv4 address.
        if text.parse::<u32>().is_ok() {
            return Err(format!("expected a host before the port, such as 0.0.0.0:{text}"));
        }
        Ok(Self::Host(resolve((text.trim_matches(['[', ']']), 0))?.ip()))
    }
}

impl ListenAddress {
    /// A host alone takes its port from the variable `PORT`. It is read here, not while parsing,
    /// because every command parses the default address.
    pub fn completed(self) -> anyhow::Result<SocketAddr> {
        Ok(match (self, std::env::var("PORT").unwrap_or_default().trim()) {
            (Self::Whole(address), _) => address,
            (Self::Host(host), "") => (host, DEFAULT_PORT).into(),
            (Self::Host(host), port) => {
                let refusal = || format!("the variable PORT is {port:?}, not a port");
                (host, port.parse().with_context(refusal)?).into()
            }
        })
    }
}

/// Reads `HOST:PORT`.
pub fn parse_address_with_port(text: &str) -> Result<SocketAddr, String> {
    resolve(text.trim())
}

fn resolve(address: impl ToSocketAddrs) -> Result<SocketAddr, String> {
    let expected = format!("expected an address such as {DEFAULT_ADDRESS}");
    let addresses = address.to_socket_addrs().map_err(|error| format!("{expected}: {error}"))?;
    addresses.min_by_key(SocketAddr::is_ipv6).ok_or(expected)
}

/// Where a client on this machine finds a server that listens on `address`.
pub fn reachable(address: SocketAddr) -> SocketAddr {
    match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => (Ipv4Addr::LOCALHOST, address.port()).into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => (Ipv6Addr::LOCALHOST, address.port()).into(),
        _ => address,
    }
}

pub fn bind(address: SocketAddr) -> anyhow::Result<TcpListener> {
    let listen = || -> io::Result<TcpListener> {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // This lets a restart bind while the last run's sockets are in TIME_WAIT. On Windows the
        // option would also let another program take the port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    listen().with_context(|| format!("cannot listen on {address}"))
}

pub async fn run_without_limits(
    listener: TcpListener,
    transport: Transport,
    service: impl HttpService + Clone,
    stop: CancellationToken,
) {
    run(listener, transport, move |_| Some((service.clone(), Backlog::unlimited())), stop).await;
}

/// Serves each connection whose peer is admitted, and closes the others. After `stop`, it waits a
/// short time for the open connections to end.
pub async fn run<S: HttpService>(
    listener: TcpListener,
    transport: Transport,
    admit: impl Fn(IpAddr) -> Option<(S, Backlog)>,
    stop: CancellationToken,
) {
    let transport = Arc::new(transport);
    let connections = TaskTracker::new();
    while let Some((socket, peer)) = stop.run_until_cancelled(accept(&listener)).await {
        let Some((service, backlog)) = admit(peer.ip()) else {
            transport.closures.note(peer.ip().into(), "--max-connections-per-address");
            continue;
        };
        // Every poll of a token takes its lock, so connections would contend for a shared one.
        transport.spawn(&connections, socket, service, backlog, stop.child_token());
    }
    drop(listener);

    connections.close();
    if timeout(DRAIN_TIMEOUT, connections.wait()).await.is_err() {
        tracing::info!(connections = connections.len(), "leaving connections that did not close");
    }
}

async fn accept(listener: &TcpListener) -> (TcpStream, SocketAddr) {
    let mut backoff = FIRST_BACKOFF;
    loop {
        match listener.accept().await {
            Ok(connection) => return connection,
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            // With no descriptor free, the listener stays ready and every try fails at once.
            Err(error) => {
                if backoff == FIRST_BACKOFF {
                    tracing::warn!(%error, "cannot accept connections for now");
                }
                sleep(backoff).await;
                backoff = LONGEST_BACKOFF.min(backoff * 2);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn completed(listen: &str) -> SocketAddr {
        listen.parse::<ListenAddress>().unwrap().completed().unwrap()
    }

    fn reached_at(listen: &str) -> String {
        reachable(completed(listen)).to_string()
    }

    #[test]
    fn a_server_on_every_address_is_reached_on_loopback() {
        assert_eq!(reached_at("0.0.0.0:7"), "127.0.0.1:7");
        assert_eq!(reached_at("[::]:7"), "[::1]:7");
        assert_eq!(reached_at("192.0.2.1:7"), "192.0.2.1:7");
    }

    #[test]
    fn an_address_may_be_a_name_or_lack_its_port_but_not_its_host() {
        assert_eq!(reached_at(" localhost:7 "), "127.0.0.1:7");
        for (host, ip) in [("0.0.0.0", "0.0.0.0"), ("[::]", "::"), ("::1", "::1")] {
            assert_eq!(completed(host).ip().to_string(), ip);
        }
        assert!("8080".parse::<ListenAddress>().unwrap_err().contains("0.0.0.0:8080"));
        assert!(parse_address_with_port("127.0.0.1").unwrap_err().contains(DEFAULT_ADDRESS));
    }
}
