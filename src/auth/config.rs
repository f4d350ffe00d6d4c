//! The flags that say who may sign in.

use std::convert::Infallible;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::builder::{BoolishValueParser, RangedU64ValueParser};
use reqwest::Url;

use super::AuthError;
use super::provider::Provider;
use crate::game::PlayerId;

const SHORTEST_SECRET: usize = 32;

#[derive(Clone, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Sign-in")]
pub struct Config {
    /// A source of accounts: name=N,issuer=URL,audience=A[,jwks=URL]; repeat it for more
    // It is taken as text and parsed later, since clap's errors would quote a password in it.
    #[arg(long, env = "CROWNHEAD_PROVIDER", value_name = "PROVIDER", value_delimiter = ';')]
    #[arg(hide_env_values = true)]
    provider: Vec<String>,

    /// Accept the app's tokens signed with this secret, of at least 32 bytes
    #[arg(long, env = "CROWNHEAD_JWT_SECRET", value_name = "SECRET")]
    #[arg(hide_env_values = true, allow_hyphen_values = true)]
    pub(super) jwt_secret: Option<String>,

    /// Accept the app's tokens signed with a key published here; needs an issuer and an audience
    #[arg(long, env = "CROWNHEAD_JWKS_URL", value_name = "URL", hide_env_values = true)]
    jwks_url: Option<String>,

    /// How often to fetch the keys again, and so how long a withdrawn key may go on working
    #[arg(long, env = "CROWNHEAD_JWKS_REFRESH", value_name = "TIME", default_value = "1m")]
    #[arg(value_parser = humantime::parse_duration)]
    pub(super) jwks_refresh: Duration,

    /// The `iss` that the app's tokens must have; repeat it to accept several
    #[arg(long, env = "CROWNHEAD_JWT_ISSUER", value_name = "ISSUER", value_delimiter = ',')]
    #[arg(value_parser = trimmed)]
    pub(super) jwt_issuer: Vec<String>,

    /// The `aud` that the app's tokens must have; repeat it to accept several
    #[arg(long, env = "CROWNHEAD_JWT_AUDIENCE", value_name = "AUDIENCE", value_delimiter = ',')]
    #[arg(value_parser = trimmed)]
    pub(super) jwt_audience: Vec<String>,

    /// Let SignIn take the tokens of --jwt-secret and --jwks-url too
    #[arg(long, env = "CROWNHEAD_SIGN_IN", value_parser = BoolishValueParser::new())]
    pub(super) sign_in: bool,

    /// The operator's token, of at least 32 bytes; repeat it to accept several
    #[arg(long, env = "CROWNHEAD_ADMIN_TOKEN", value_name = "SECRET", value_delimiter = ',')]
    #[arg(hide_env_values = true, allow_hyphen_values = true, value_parser = trimmed)]
    pub(super) admin_token: Vec<String>,

    /// Let in only players who have an account
    #[arg(long, env = "CROWNHEAD_NO_GUESTS", value_parser = BoolishValueParser::new())]
    pub(super) no_guests: bool,
}

fn trimmed(item: &str) -> Result<String, Infallible> {
    Ok(item.trim().to_owned())
}

impl Config {
    /// Refuses flags that would let in strangers, or nobody.
    pub fn check(&self) -> anyhow::Result<()> {
        let (issuers, audiences) = (&self.jwt_issuer, &self.jwt_audience);
        ensure!(
            self.jwt_secret.as_ref().is_none_or(|secret| secret.len() >= SHORTEST_SECRET),
            "--jwt-secret is too short: it needs at least {SHORTEST_SECRET} bytes"
        );
        ensure!(!issuers.iter().any(String::is_empty), "--jwt-issuer cannot be empty");
        ensure!(!audiences.iter().any(String::is_empty), "--jwt-audience cannot be empty");
        ensure!(self.jwks_refresh >= Duration::from_secs(1), "--jwks-refresh must be at least 1s");
        for token in &self.admin_token {
            ensure!(
                token.len() >= SHORTEST_SECRET,
                "--admin-token is too short: it needs at least {SHORTEST_SECRET} bytes, with no comma"
            );
            ensure!(
                token.bytes().all(|c| matches!(c, b' '..=b'~')),
                "--admin-token must be printable ASCII, to fit in a header"
            );
        }
        let has_providers = !self.providers()?.is_empty();
        if self.jwks_url()?.is_some() {
            ensure!(
                !issuers.is_empty() && !audiences.is_empty(),
                "--jwks-url needs --jwt-issuer and --jwt-audience, \
                 or tokens made for other apps would be accepted"
            );
        } else if self.jwt_secret.is_none() {
            ensure!(
                !self.no_guests || has_providers,
                "--no-guests needs --provider, --jwt-secret or --jwks-url, or nobody could sign in"
            );
            ensure!(
                issuers.is_empty() && audiences.is_empty(),
                "--jwt-issuer and --jwt-audience need --jwt-secret or --jwks-url"
            );
        }
        Ok(())
    }

    pub(super) fn providers(&self) -> anyhow::Result<Vec<Provider>> {
        let (mut providers, mut names, mut issuers) = (Vec::new(), Vec::new(), Vec::new());
        if self.jwks_url.is_some() {
            (names, issuers) = (vec![String::new()], self.jwt_issuer.clone());
        }
        for (text, number) in self.provider.iter().filter(|text| !text.trim().is_empty()).zip(1..) {
            let provider: Provider =
                text.parse().with_context(|| format!("--provider number {number} is unfit"))?;
            ensure!(
                !names.contains(&provider.name),
                "two sources of accounts have the name {:?}, so their players could pose as one another",
                provider.name,
            );
            if let Some(issuer) = provider.issuers.iter().find(|&issuer| issuers.contains(issuer)) {
                bail!(
                    "two sources of accounts have the issuer {issuer}; give one of them both audiences"
                );
            }
            names.push(provider.name.clone());
            issuers.extend(provider.issuers.clone());
            providers.push(provider);
        }
        Ok(providers)
    }

    pub(super) fn jwks_url(&self) -> anyhow::Result<Option<Url>> {
        let Some(text) = &self.jwks_url else { return Ok(None) };
        let url = Url::parse(text).context("--jwks-url is not a URL")?;
        ensure!(
            matches!(url.scheme(), "http" | "https"),
            "--jwks-url must begin with https:// or http://"
        );
        Ok(Some(url))
    }
}

#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct TextLimits {
    /// The most characters in a display name
    #[arg(long, env = "CROWNHEAD_MAX_NAME_CHARS", value_name = "N", default_value_t = 64)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=256))]
    pub max_name_chars: usize,

    /// The most characters in a player's id or a request's id
    #[arg(long, env = "CROWNHEAD_MAX_ID_CHARS", value_name = "N", default_value_t = 128)]
    // A guest's id has 42.
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(42..=256))]
    pub max_id_chars: usize,
}

impl TextLimits {
    pub(super) fn check_id_length(&self, id: &PlayerId) -> Result<(), AuthError> {
        let most = self.max_id_chars;
        if id.as_str().chars().count() > most {
            return Err(AuthError::invalid(format!(
                "its `sub` makes an id of more than {most} characters"
            )));
        }
        Ok(())
    }
}
