//! Getting a player into a game: new ones, quick matches and rematches.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;
use std::time::Duration;

use rand::RngExt;
use tokio::sync::{Mutex, MutexGuard};

use super::commands::{Act, Call};
use super::commit::{Along, Attempt, retry_until_stored};
use super::tasks::detached;
use super::{Error, Hub, Snapshot, Viewer};
use crate::engine::Level;
use crate::game::GameResult::Void;
use crate::game::{
    Code, Command, Creation, Game, GameId, Joiner, Opponent, PlayerId, Refusal, Settings, Status,
};
use crate::occupancy::Network;
use crate::players::admission::first_in_queue;
use crate::rules::Side;
use crate::store::db::Write;
use crate::store::{Claim, ClaimKey, Denial, StoreError, WriteError};

pub const REQUEST_ID_LIFE: Duration = Duration::from_secs(24 * 60 * 60);

pub enum Intent {
    /// With no `side`, it is drawn at random.
    Host {
        settings: Settings,
        side: Option<Side>,
        against: Against,
        tags: Tags,
    },
    QuickMatch(Settings),
    Rematch(GameId, Tags),
}

/// What a new game can be found by, besides its id.
#[derive(Clone, Default)]
pub struct Tags {
    pub label: Label,
    pub with_code: bool,
}

pub type Label = Option<Arc<str>>;

pub enum Against {
    Anyone,
    Player(PlayerId),
    Bot(Level),
}

/// Makes this node's quick matches for the same settings go one at a time; each wakes the next.
/// It guards no data. The claims would keep them right without it, but a crowd would spend its
/// time losing races.
#[derive(Default)]
pub(super) struct QuickMatchQueues([Mutex<()>; 32]);

impl QuickMatchQueues {
    async fn wait_in_line(&self, settings: &Settings) -> MutexGuard<'_, ()> {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(settings);
        self.0[hash as usize % self.0.len()].lock().await
    }
}

/// Somebody who wants a seat, with the claim on its `request_id` if it sent one.
struct Entrant {
    player: PlayerId,
    from: Option<Network>,
    request: Option<Claim>,
}

/// A game that is yet to be created.
struct Plan {
    settings: Settings,
    side: Option<Side>,
    opponent: Opponent,
    rematch_of: Option<GameId>,
    tags: Tags,
}

impl Hub {
    /// Seats `player`. For a day, the same `request_id` gives the same game. `from` is the address
    /// of a guest.
    pub async fn enter(
        self: &Arc<Self>,
        player: PlayerId,
        from: Option<Network>,
        intent: Intent,
        request_id: Option<&str>,
    ) -> Result<Arc<Snapshot>, Error> {
        let request = request_id.map(|id| self.claim_on_request(ClaimKey::request(&player, id)));
        let (hub, entrant) = (self.clone(), Entrant { player, from, request });
        detached(async move {
            let _first_in_line = match &intent {
                Intent::QuickMatch(settings) => hub.queue_for(settings).await,
                _ => None,
            };
            retry_until_stored(|| hub.try_to_enter(&entrant, &intent)).await
        })
        .await
    }

    /// Nobody queues while the store fails: each would wait out all the failures ahead of it.
    async fn queue_for(&self, settings: &Settings) -> Option<MutexGuard<'_, ()>> {
        tokio::select! {
            biased;
            first_in_line = self.quick_matches.wait_in_line(settings) => Some(first_in_line),
            () = self.health.store_fails() => None,
        }
    }

    pub(super) fn claim_on_request(&self, key: ClaimKey) -> Claim {
        Claim { key, expires: Some(self.clock.now() + REQUEST_ID_LIFE) }
    }

    /// The game that holds a claim, such as an earlier call's on its `request_id`.
    pub async fn holder(self: &Arc<Self>, key: &ClaimKey) -> Result<Option<Arc<Snapshot>>, Error> {
        let Some(game) = self.store.holder(key, self.clock.now()).await? else { return Ok(None) };
        // The call that took the claim may not have published its revision yet.
        self.cache.get(game).inspect(|live| live.raise_doubt());
        Ok(Some(self.read(game).await?.latest()))
    }

    /// The game that waits under a code. Once it has stopped waiting, only its own players find it.
    pub async fn game_with_code(
        self: &Arc<Self>,
        code: Code,
        viewer: Viewer<'_>,
    ) -> Result<GameId, Error> {
        let serves = |game: &Game| game.code().is_some() || viewer.has_a_part_in(game);
        match self.holder(&ClaimKey::code(code)).await {
            Ok(Some(snapshot)) if serves(&snapshot.game) => Ok(snapshot.game.id()),
            Ok(_) | Err(Error::GameNotFound) => Err(Error::CodeNotFound),
            Err(error) => Err(error),
        }
    }

    async fn try_to_enter(
        self: &Arc<Self>,
        entrant: &Entrant,
        intent: &Intent,
    ) -> Result<Attempt<Arc<Snapshot>>, Error> {
        if let Some(request) = &entrant.request
            && let Some(earlier) = self.holder(&request.key).await?
        {
            return Ok(Attempt::Done(earlier));
        }
        let (host, now) = (&entrant.player, self.clock.now());
        let (plan, existing) = match intent {
            &Intent::Host { settings, side, ref against, ref tags } => {
                let opponent = match against {
                    Against::Anyone => Opponent::Anyone,
                    Against::Player(other) => challenge(host, other),
                    Against::Bot(level) => Opponent::Seated(PlayerId::bot(level.get())),
                };
                (Plan { settings, side, opponent, rematch_of: None, tags: tags.clone() }, None)
            }
            &Intent::QuickMatch(settings) => {
                let first = self.store.read(first_in_queue(&settings, host, now)).await?;
                let plan = Plan {
                    settings,
                    side: None,
                    opponent: Opponent::QuickMatch,
                    rematch_of: None,
                    tags: Tags::default(),
                };
                (plan, first.first().map(|row| row.get("game")).transpose()?)
            }
            Intent::Rematch(of, tags) => (
                plan_rematch(&self.read(*of).await?.game(), host, tags.clone())?,
                self.store.holder(&ClaimKey::rematch(*of), now).await?,
            ),
        };
        let Some(game) = existing else { return self.create(entrant, plan).await };
        match self.take_seat(entrant, game).await {
            // The next look at the queue passes over that game.
            Err(Error::Denied(Denial::OpponentUnavailable))
                if plan.opponent == Opponent::QuickMatch =>
            {
                Ok(Attempt::LostRace)
            }
            outcome => outcome,
        }
    }

    async fn create(
        self: &Arc<Self>,
        Entrant { player, from, request }: &Entrant,
        Plan { settings, side, opponent, rematch_of, tags }: Plan,
    ) -> Result<Attempt<Arc<Snapshot>>, Error> {
        let other = match &opponent {
            Opponent::Invited(other) | Opponent::Seated(other) => Some(other),
            Opponent::Anyone | Opponent::QuickMatch => None,
        };
        other.map_or(Ok(()), |other| settings.ensure_they_suit(player, other))?;
        let profiles = Some(self.read_profiles([Some(player), other]).await?);
        let (id, now) = (self.new_game_id(), self.clock.now());
        let coin: bool = self.random.lock().random();

        let mut also = Write::default();
        also.admit(player, now);
        match (&opponent, rematch_of) {
            (Opponent::Invited(other), None) => {
                _ = also.let_meet(player, other, now).let_invite(other)
            }
            (Opponent::Invited(other), Some(_)) => _ = also.let_meet(player, other, now),
            (Opponent::QuickMatch, _) => {
                let queue = ClaimKey::quick_match(&settings);
                also.join_queue(&queue, id, now, first_in_queue(&settings, player, now));
            }
            (Opponent::Anyone | Opponent::Seated(_), _) => {}
        }
        let waits = !matches!(opponent, Opponent::Seated(_));
        let code =
            (tags.with_code && waits).then(|| Code::from_random_bytes(self.random.lock().random()));
        let lasting = [rematch_of.map(ClaimKey::rematch), code.map(ClaimKey::code)];
        let lasting = lasting.into_iter().flatten().map(|key| Claim { key, expires: None });
        let claims = request.iter().cloned().chain(lasting).collect();
        let quota = Some(self.options.quota_to_create(player, &opponent));
        let creation = Creation {
            terms: self.options.config.terms(&settings, &opponent),
            host: player.clone(),
            host_side: side.unwrap_or(Side::BOTH[usize::from(coin)]),
            settings,
            opponent,
            rematch_of,
            label: tags.label,
            code,
            fixture: None,
            is_paired: false,
            ratings: None,
        };
        let game = Game::create(id, Arc::new(creation), now);
        self.commit_new_from(*from, game, Along { claims, quota, also, profiles }).await
    }

    pub(super) fn new_game_id(&self) -> GameId {
        GameId(uuid::Builder::from_random_bytes(self.random.lock().random()).into_uuid())
    }

    pub(super) async fn along_with_joining(
        &self,
        game: &Game,
        player: &PlayerId,
        claims: &[Claim],
    ) -> Result<Along, StoreError> {
        let (mut also, now) = (Write::default(), self.clock.now());
        also.admit(player, now).let_meet(player, &game.creation().host, now);
        let profiles = Some(self.read_profiles([None, Some(player)]).await?);
        Ok(Along {
            claims: claims.into(),
            quota: Some(self.options.quota_to_join(player)),
            also,
            profiles,
        })
    }

    /// Joins the game that holds a claim, unless the entrant is in it already.
    async fn take_seat(
        self: &Arc<Self>,
        Entrant { player, request, .. }: &Entrant,
        game: GameId,
    ) -> Result<Attempt<Arc<Snapshot>>, Error> {
        let (arrival, claims) = (self.note_arrival(game), request.iter().cloned().collect());
        let join = Command::Join(Joiner::WILLING);
        let call = Call { arrival, act: Act::Command(player.clone(), join, claims) };
        let joined = match self.attempt(&call).await {
            Ok(Attempt::Done(joined)) => joined,
            // A game that is found to be damaged gives up its claim.
            Ok(Attempt::LostRace)
            | Err(Error::Damaged | Error::Refused(Refusal::SeatTaken | Refusal::Finished)) => {
                return Ok(Attempt::LostRace);
            }
            Err(error) => return Err(error),
        };
        let seated_in = &joined.snapshot.game;
        if seated_in.status() == Status::Finished && seated_in.opponent().is_none() {
            return Ok(Attempt::LostRace);
        }
        let Some(request) = request.clone().filter(|_| !joined.changed) else {
            return Ok(Attempt::Done(joined.snapshot));
        };
        // No event carries the claim, yet a retry must find this game even after it has started.
        match self.store.claim(request, game, call.arrival.at).await {
            Ok(()) => Ok(Attempt::Done(joined.snapshot)),
            Err(WriteError::Store(error)) => Err(error.into()),
            Err(_) => Ok(Attempt::LostRace),
        }
    }
}

fn challenge(host: &PlayerId, other: &PlayerId) -> Opponent {
    let starts_at_once = other == host || other.is_bot();
    if starts_at_once { Opponent::Seated(other.clone()) } else { Opponent::Invited(other.clone()) }
}

fn plan_rematch(game: &Game, host: &PlayerId, tags: Tags) -> Result<Plan, Error> {
    let side = game.side_of(host).ok_or(Refusal::NotAPlayer)?;
    if game.status() != Status::Finished {
        return Err(Error::RematchTooEarly);
    }
    let other = game.seated(!side).ok_or(Refusal::NotStarted)?;
    // Otherwise a player could abort each rated game in which it has the worse side.
    let keeps_sides = game.settings().stakes.rated && matches!(game.result(), Some(Void(_)));
    Ok(Plan {
        settings: *game.settings(),
        side: Some(if keeps_sides { side } else { !side }),
        opponent: challenge(host, other),
        rematch_of: Some(game.id()),
        tags,
    })
}
