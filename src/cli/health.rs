//! `crownhead health`: asks a server for its health. The container image has no other gRPC client.

use std::io::Write;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{anyhow, bail};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{DigitallySignedStruct, SignatureScheme};
use tokio::time::timeout;
use tonic::transport::{ClientTlsConfig, Endpoint};

use crate::server::health_proto::HealthCheckRequest;
use crate::server::health_proto::health_check_response::ServingStatus;
use crate::server::health_proto::health_client::HealthClient;
use crate::server::{DEFAULT_HOST, ListenAddress, reachable};

#[derive(clap::Args)]
pub struct Args {
    /// The address that the server listens on, with or without TLS
    #[arg(long, env = "CROWNHEAD_LISTEN", value_name = "ADDR", default_value = DEFAULT_HOST)]
    listen: ListenAddress,

    /// How long to wait for the answer
    #[arg(long, value_name = "TIME")]
    #[arg(default_value = "4s", value_parser = humantime::parse_duration)]
    timeout: Duration,
}

pub async fn run(args: Args) -> anyhow::Result<()> {
    let address = reachable(args.listen.completed()?);
    let status = match timeout(args.timeout, probe(address)).await {
        Ok(Ok(status)) => status,
        Ok(Err(error)) => bail!("no answer from {address}: {}", error.root_cause()),
        Err(_) => bail!("no answer from {address} in {}", humantime::format_duration(args.timeout)),
    };
    if status != ServingStatus::Serving {
        bail!("the server at {address} is {}", status.as_str_name());
    }
    // The exit code is the answer, whether or not anybody reads this.
    let _ = writeln!(std::io::stdout(), "{}", status.as_str_name());
    Ok(())
}

/// Tries without TLS and then with it, because our environment may lack the server's flags.
async fn probe(address: SocketAddr) -> anyhow::Result<ServingStatus> {
    if let Ok(status) = ask(Endpoint::try_from(format!("http://{address}"))?).await {
        return Ok(status);
    }
    let tls = ClientTlsConfig::new().domain_name("localhost");
    let endpoint = Endpoint::try_from(format!("https://{address}"))?;
    ask(endpoint.tls_config_with_verifier(tls, Arc::new(AnyCertificate))?).await
}

async fn ask(endpoint: Endpoint) -> anyhow::Result<ServingStatus> {
    let mut client = HealthClient::new(endpoint.connect().await?);
    let answer = client.check(HealthCheckRequest::default()).await;
    Ok(answer.map_err(|status| anyhow!("{}", status.message()))?.get_ref().status())
}

/// Accepts any certificate. The server's is for its public name, not for the address that a probe
/// uses, and the probe sends nothing that needs protection.
#[derive(Debug)]
struct AnyCertificate;

impl ServerCertVerifier for AnyCertificate {
    fn verify_server_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn verify_tls13_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        let provider = rustls::crypto::aws_lc_rs::default_provider();
        provider.signature_verification_algorithms.supported_schemes()
    }
}
