//! Creating a tournament.

use std::sync::Arc;

use uuid::Uuid;

use super::contest::{Entry, Event};
use super::stored::Role;
use super::{Error, Header, MOST_ATTEMPTS, Plan, Tournament, Tournaments};
use crate::game::{Code, GameId, PlayerId, Settings, TournamentId};
use crate::hub::REQUEST_ID_LIFE;
use crate::players::PlayerFile;
use crate::store::db::{Digest, Write, sql};
use crate::store::jobs::Job;
use crate::store::log::format::encode_settings;
use crate::store::log::games::tournament_key;
use crate::store::{Claim, ClaimKey, QuotaError, StoreError, WriteError};

pub struct Proposal {
    /// Its capacity is yet to be worked out.
    pub plan: Plan,
    pub games: Settings,
    pub max_entrants: Option<usize>,
    pub invited: Vec<PlayerId>,
}

impl Tournaments {
    /// The tournament that an earlier call with this request has made.
    pub async fn made_for(&self, request: Option<&ClaimKey>) -> Result<Option<Tournament>, Error> {
        let Some(request) = request else { return Ok(None) };
        match self.store.holder(request, self.now()).await? {
            Some(GameId(id)) => self.get(TournamentId(id)).await.map(Some),
            None => Ok(None),
        }
    }

    /// With no `organizer`, it is the operator's. For a day, the same `request` gives the same one.
    pub async fn create(
        &self,
        Proposal { mut plan, games, max_entrants, invited }: Proposal,
        organizer: Option<&PlayerFile>,
        request: Option<&ClaimKey>,
        also: impl Fn(TournamentId) -> Write,
    ) -> Result<Tournament, Error> {
        plan.capacity = plan.capacity_within(&self.options.config, max_entrants)?;
        let (levels, plan) = (self.entries_of_levels(&plan, &games).await?, Arc::new(plan));
        for _ in 0..MOST_ATTEMPTS {
            let (id, now) = (TournamentId(Uuid::new_v4()), self.now());
            let empty = Tournament::new(Header {
                id,
                organizer: organizer.map(|file| file.key),
                plan: plan.clone(),
                games,
                code: Code::from_random_bytes(rand::random()),
                created_at: now,
                secret: rand::random(),
            });
            let (mut created, events) =
                (empty.clone(), Vec::from_iter(levels.iter().copied().map(Event::Entered)));
            created.apply(&events, now)?;

            let mut write = inserting(&empty.header, &invited, request);
            write.extend(created.storing(&empty, &events, now, &self.options.subscription));
            write.add_job(Job::of_tournament(id, None), created.contest.next_due(now));
            levels.iter().for_each(|level| {
                write.extend(empty.header.giving_role(level.player, Role::Entrant))
            });
            organizer
                .into_iter()
                .for_each(|file| write.extend(self.organizing(&empty.header, file)));
            write.extend(also(id));
            match self.store.write(write).await {
                Err(WriteError::ClaimLost) => {}
                outcome => return Ok(outcome.map(|()| created)?),
            }
            // Either a retry was quicker, or the code is taken.
            if let Some(earlier) = self.made_for(request).await? {
                return Ok(earlier);
            }
        }
        Err(WriteError::ClaimLost.into())
    }

    async fn entries_of_levels(
        &self,
        plan: &Plan,
        games: &Settings,
    ) -> Result<Vec<Entry>, StoreError> {
        let mut entries = Vec::new();
        for level in Vec::from_iter(plan.levels()) {
            // A level has no row, and so no key, until it is first needed.
            let (id, mut write) = (PlayerId::bot(level.get()), Write::default());
            write.add_player(&id);
            self.store.write(write).await.map_err(StoreError::new)?;
            let (player, rating) =
                (self.players.file(&id).await?.key, level.estimated_rating(games.variant()));
            entries.push(Entry { player, rating, is_level: true });
        }
        Ok(entries)
    }

    fn organizing(&self, header: &Header, organizer: &PlayerFile) -> Write {
        let mut write = header.giving_role(organizer.key, Role::Organizer);
        write.admit(organizer.id(), header.created_at);
        write.seat_player(organizer.id(), header.created_at);
        if self.options.player_quotas {
            let most = self.options.config.max_tournaments_per_player;
            let has_enough = "select 1 where $2 <= (select count(*) from tournaments where organizer = $1 and status < 2)";
            write.refuse_if(
                sql!(has_enough, organizer.key, most),
                QuotaError::Tournaments(most).into(),
            );
        }
        write
    }
}

fn inserting(header: &Header, invited: &[PlayerId], request: Option<&ClaimKey>) -> Write {
    let (mut write, &Header { id, created_at, .. }) = (Write::default(), header);
    let request =
        request.map(|key| Claim { key: key.clone(), expires: Some(created_at + REQUEST_ID_LIFE) });
    for claim in
        request.into_iter().chain([Claim { key: ClaimKey::code(header.code), expires: None }])
    {
        write.take_claim(&claim, GameId(id.0), created_at);
    }
    write.run(sql!(
        "insert into tournaments (id, organizer, plan, game_settings, code, secret, label, listed, created_at)
         values ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
        id,
        header.organizer,
        serde_json::to_vec(&*header.plan).expect("it has no map"),
        encode_settings(&header.games),
        header.code.to_string(),
        header.secret,
        tournament_key(id),
        !header.games.unlisted,
        created_at,
    ));
    for player in invited {
        write.add_player(player);
        write.run(sql!(
            "insert into tournament_players select key, $2, $3, $4 from players where digest = $1 on conflict do nothing",
            Digest::of_player(player),
            created_at,
            id,
            Role::Invited as u32,
        ));
    }
    write
}
