//! What a request for a list asks for: its filters, and its page.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use prost::Message;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::caller::Caller;
use super::game::game;
use super::page_token::PageToken;
use super::requests::{label, status, variant};
use super::{Api, Error, page_token, proto, variants};
use crate::hub::View;
use crate::rules::is_blank;
use crate::store::db::Paging;
use crate::store::{Query, Summary};

const DEFAULT_PAGE_SIZE: usize = 50;
pub const MAX_PAGE_SIZE: usize = 200;
/// A page of games ends early past this, to stay below the 4 MiB that clients accept by default.
/// Only set-up positions, in which flying kings have hundreds of moves, come near it.
pub const FULL_PAGE_BYTES: usize = 2 << 20;
const LEGAL_MOVES_IN_A_STEP: usize = 16;

/// Any list but that of games. Its name goes into its tokens, so that no other list takes them.
#[derive(Clone, Copy)]
pub struct List(pub &'static str);

impl List {
    pub fn paging<Place: DeserializeOwned>(
        self,
        size: i32,
        token: &str,
    ) -> Result<Paging<Place>, Error> {
        Ok(Paging { after: self.place("page_token", token)?, size: page_size(size)? })
    }

    /// `None` if the token is empty.
    pub fn place<Place: DeserializeOwned>(
        self,
        field: &str,
        token: &str,
    ) -> Result<Option<Place>, Error> {
        let decode = || {
            let bytes = URL_SAFE_NO_PAD.decode(token.trim_matches(is_blank)).ok()?;
            let (place, rest) =
                postcard::take_from_bytes(bytes.strip_prefix(self.0.as_bytes())?).ok()?;
            rest.is_empty().then_some(place)
        };
        (!token.is_empty()).then(|| decode().ok_or_else(|| not_of_this_list(field))).transpose()
    }

    /// It is empty for no place.
    pub fn token(self, place: Option<impl Serialize>) -> String {
        let bytes = place.map(|place| postcard::to_extend(&place, self.0.as_bytes().to_vec()));
        URL_SAFE_NO_PAD
            .encode(bytes.transpose().expect("writing to a vector cannot fail").unwrap_or_default())
    }
}

fn not_of_this_list(field: &str) -> Error {
    let given_as = if field == "page_token" { "next_page_token" } else { field };
    Error::invalid(format!("{field} is not a {given_as} of this list"))
}

fn page_size(asked: i32) -> Result<usize, Error> {
    match usize::try_from(asked) {
        Ok(0) => Ok(DEFAULT_PAGE_SIZE),
        Ok(size) => Ok(size.min(MAX_PAGE_SIZE)),
        Err(_) => Err(Error::invalid("page_size cannot be negative")),
    }
}

impl Api {
    pub(super) async fn query(
        &self,
        caller: &Caller,
        request: &proto::ListGamesRequest,
    ) -> Result<Query, Error> {
        if request.player_id.is_empty() && !request.opponent_id.is_empty() {
            return Err(Error::invalid("opponent_id needs a player_id"));
        }
        let viewer = if let Caller::Player(id) = caller { Some(id.clone()) } else { None };
        let is_own = viewer.as_ref().is_some_and(|id| id.as_str() == request.player_id);
        let mut query = Query {
            status: status(request.status)?,
            variant: variant(request.variant)?,
            label: label(&request.label)?,
            limit: page_size(request.page_size)?,
            player: if is_own {
                viewer.clone()
            } else {
                self.player_to_filter_by("player_id", &request.player_id).await?
            },
            opponent: self.player_to_filter_by("opponent_id", &request.opponent_id).await?,
            everything: *caller == Caller::Operator,
            first_variants_only: !variants::asks_for_any(caller, request),
            viewer,
            ..Query::default()
        };
        if !request.tournament_id.is_empty() {
            let tournament = self.tournament(caller, &request.tournament_id).await?;
            // Those who have a part in an unlisted tournament are no outsiders to its games.
            query.everything |=
                self.hub.has_spectators() && tournament.involves(self.actor(caller).await?);
            (query.tournament, query.first_variants_only) = (Some(tournament.header.id), false);
        }
        if !request.page_token.is_empty() {
            let token = page_token::decode(request.page_token.trim_matches(is_blank));
            let token = token.filter(|token| token.by_end == query.by_end());
            query.before = Some(token.ok_or_else(|| not_of_this_list("page_token"))?.cursor);
        }
        Ok(query)
    }

    pub(super) async fn page_of_games(
        &self,
        query: Query,
        view: View,
    ) -> Result<proto::ListGamesResponse, Error> {
        let page = self.hub.list(query.clone()).await?;
        let (found, mut next) = (page.games, page.next);
        let mut pace = self.hub.pace_of_a_reply(found.len()).await;
        let (mut games, mut bytes) = (Vec::new(), 0);
        for (place, snapshot) in found.iter().enumerate() {
            if query.first_variants_only
                && !variants::is_asked_for(&snapshot.game, query.viewer.as_ref())
            {
                continue;
            }
            let game = game(snapshot, view);
            bytes += game.encoded_len();
            pace.steps(1 + game.legal_moves.len() / LEGAL_MOVES_IN_A_STEP).await;
            games.push(game);
            if bytes > FULL_PAGE_BYTES && place + 1 < found.len() {
                next = Some(query.cursor_of(&Summary::of(&snapshot.game)));
                break;
            }
        }
        let token = |cursor| page_token::encode(PageToken { by_end: query.by_end(), cursor });
        Ok(proto::ListGamesResponse { games, next_page_token: next.map(token).unwrap_or_default() })
    }
}
