//! Who is calling, and whether they may.

use std::sync::Arc;

use tonic::{Extensions, Request};

use super::proto::ErrorReason;
use super::streams::Permit;
use super::{Api, Error};
use crate::auth::{AuthError, Identity};
use crate::backlog::Backlog;
use crate::game::PlayerId;
use crate::hub::Viewer;
use crate::occupancy::Network;
use crate::operator::By;
use crate::players::PlayerFile;

/// Where a request came from. The server attaches it.
#[derive(Clone)]
pub struct Origin {
    /// The client's, once trusted proxies are seen through.
    pub network: Network,
    pub backlog: Backlog,
}

pub fn network_in(extensions: &Extensions) -> Network {
    extensions.get::<Origin>().map_or(Network::UNKNOWN, |origin| origin.network)
}

pub fn network_of<T>(request: &Request<T>) -> Network {
    network_in(request.extensions())
}

pub fn backlog_of<T>(request: &Request<T>) -> Backlog {
    backlog_in(request.extensions())
}

pub fn backlog_in(extensions: &Extensions) -> Backlog {
    let origin = extensions.get::<Origin>();
    origin.map_or_else(Backlog::unlimited, |origin| origin.backlog.clone())
}

/// Whom rates and quotas are counted against.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Caller {
    Player(PlayerId),
    Anonymous(Network),
    /// Nothing is counted against it.
    Operator,
}

impl Caller {
    pub fn viewer(&self) -> Viewer<'_> {
        match self {
            Self::Player(player) => Viewer::Player(player),
            Self::Anonymous(_) => Viewer::Anonymous,
            Self::Operator => Viewer::Operator,
        }
    }
}

/// A caller with a player's token. The token's own id may be that of a linked account.
#[derive(Clone)]
pub struct SignedIn {
    pub file: Arc<PlayerFile>,
    pub token: Identity,
}

impl SignedIn {
    pub fn id(&self) -> &PlayerId {
        self.file.id()
    }

    pub fn caller(&self) -> Caller {
        Caller::Player(self.id().clone())
    }
}

/// Whether a call is open to a player who is banned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Banned {
    Refused,
    Admitted,
}

pub fn authorization<T>(request: &Request<T>) -> Option<&[u8]> {
    request.metadata().get("authorization").map(|header| header.as_encoded_bytes())
}

impl Api {
    /// Admits a call that needs no token. A bad one is still refused.
    pub(super) async fn anyone<T>(&self, request: &Request<T>) -> Result<Caller, Error> {
        self.require_running()?;
        match authorization(request) {
            Some(header) if self.auth.is_operator(header) => Ok(Caller::Operator),
            Some(_) => Ok(self.player(request).await?.caller()),
            None => {
                let caller = Caller::Anonymous(network_of(request));
                self.rates.count_call(&caller).map(|()| caller)
            }
        }
    }

    /// Admits a call that needs a player's token.
    pub(super) async fn player<T>(&self, request: &Request<T>) -> Result<SignedIn, Error> {
        let player = self.authenticate(request, Banned::Refused).await?;
        self.rates.count_call(&player.caller()).map(|()| player)
    }

    /// Admits a call that playing needs, which may draw on the [reserve](super::rates).
    pub(super) async fn player_with_reserve<T>(
        &self,
        request: &Request<T>,
    ) -> Result<SignedIn, Error> {
        let player = self.authenticate(request, Banned::Refused).await?;
        self.rates.count_call_to_play(player.id()).map(|()| player)
    }

    /// Admits a call that needs the operator's token. The right one is never refused for a rate.
    pub(super) async fn operator<T>(&self, request: &Request<T>) -> Result<(), Error> {
        self.require_running()?;
        let Some(header) = authorization(request) else {
            self.rates.count_call(&Caller::Anonymous(network_of(request)))?;
            return Err(AuthError::Missing.into());
        };
        if self.auth.is_operator(header) {
            return Ok(());
        }
        let verified = self.auth.verify(header, self.hub.clock().plausible_times()).await;
        let guesser = verified.map_or(Caller::Anonymous(network_of(request)), |token| {
            Caller::Player(token.subject.id)
        });
        self.rates.count_wrong_guess(&guesser)?;
        Err(self.not_admin())
    }

    /// Whether a token that is not the operator's can only have been meant as that, being no JWT.
    fn is_a_wrong_guess<T>(&self, request: &Request<T>) -> bool {
        self.auth.has_operator()
            && authorization(request).is_some_and(|header| !header.contains(&b'.'))
    }

    fn not_admin(&self) -> Error {
        let message = match self.auth.has_operator() {
            true => "this needs the server's admin token",
            false => "this needs an admin token, and the server runs without --admin-token",
        };
        Error::new(ErrorReason::NotAdmin, message)
    }

    /// Admits a call about one player, by that player or by the operator, and gives whom it is
    /// about.
    pub(super) async fn owner_or_operator<T>(
        &self,
        request: &Request<T>,
        player_id: &str,
        banned: Banned,
    ) -> Result<(PlayerFile, By), Error> {
        if authorization(request).is_some_and(|header| self.auth.is_operator(header)) {
            self.require_running()?;
            return Ok((self.existing_player("player_id", player_id).await?, By::Operator));
        }
        if !player_id.is_empty() && self.is_a_wrong_guess(request) {
            self.rates.count_wrong_guess(&Caller::Anonymous(network_of(request)))?;
            return Err(self.not_admin());
        }
        let caller = self.authenticate(request, banned).await?;
        self.rates.count_call(&caller.caller())?;
        let named = match player_id {
            "" => Ok(self.players.file(caller.id()).await?),
            text => self.named_player("player_id", text).await?,
        };
        let own = named.ok().filter(|file| file.id() == caller.id());
        Ok((
            own.ok_or_else(|| self.not_admin())?,
            By::Player { token_issued: caller.token.subject.issued_at },
        ))
    }

    /// Checks a call's token. Unless it is refused, the call does not count towards any rate.
    pub(super) async fn authenticate<T>(
        &self,
        request: &Request<T>,
        banned: Banned,
    ) -> Result<SignedIn, Error> {
        self.require_running()?;
        let (header, now) =
            (authorization(request).unwrap_or_default(), self.hub.clock().plausible_times());
        let token = match self.auth.verify(header, now).await {
            Ok(token) => token,
            Err(_) if self.auth.is_operator(header) => {
                return Err(Error::new(
                    ErrorReason::TokenInvalid,
                    "the admin token is no player's; this call needs a player's",
                ));
            }
            Err(error) => {
                if self.is_a_wrong_guess(request) {
                    self.rates.count_wrong_guess(&Caller::Anonymous(network_of(request)))?;
                }
                return Err(self.counted(error.into(), &Caller::Anonymous(network_of(request))));
            }
        };
        let admitted =
            self.players.admit(&token.subject).await.map_err(Error::from).and_then(|file| {
                if file.is_guest() {
                    self.auth.ensure_guests_are_taken()?;
                }
                if banned == Banned::Refused {
                    file.ensure_not_banned(self.hub.clock().now())?;
                }
                Ok(file)
            });
        match admitted {
            Ok(file) => Ok(SignedIn { file, token }),
            Err(error) => Err(self.counted(error, &Caller::Player(token.subject.id))),
        }
    }

    /// A refusal counts against its caller. Past the rate, that becomes the error.
    fn counted(&self, error: Error, caller: &Caller) -> Error {
        if error.is_refusal() {
            self.rates.count_call(caller).err().unwrap_or(error)
        } else {
            error
        }
    }

    /// Admits a stream. A player is online while it lasts, and it ends if the player is sent away.
    pub(super) async fn open_stream(
        &self,
        caller: &Caller,
        from: Network,
    ) -> Result<Permit, Error> {
        let Caller::Player(player) = caller else { return self.streams.admit(caller, None, None) };
        let (attendance, file) = self.players.attend(player).await?;
        self.streams.admit(caller, file.is_guest().then_some(from), Some(attendance))
    }

    pub(super) fn require_running(&self) -> Result<(), Error> {
        if self.stop.is_cancelled() { Err(Error::shutting_down()) } else { Ok(()) }
    }
}
