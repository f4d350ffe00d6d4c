//! What entrants and organizers can ask of a tournament, and who may ask it.

use std::sync::Arc;

use super::contest::{Command, Entry};
use super::stored::{self, Role};
use super::{
    Actor, Admission, Error, Live, MOST_ATTEMPTS, Refusal, Status, Tournament, Tournaments,
};
use crate::game::{self, GameId, TournamentId, Verdict};
use crate::hub::{self, Viewer};
use crate::players::{PlayerFile, ratings};
use crate::store::db::Write;
use crate::store::jobs::Job;
use crate::store::players::PlayerKey;
use crate::store::{StoreError, WriteError};

impl Tournaments {
    pub async fn join(&self, id: TournamentId, player: &PlayerFile) -> Result<Tournament, Error> {
        let (live, now) = (self.find(id).await?, self.now());
        let header = live.latest.lock().header.clone();
        if !player.exists() {
            return Err(StoreError::new("the player could not be registered").into());
        }
        let is_invited =
            !header.plan.is_by_invitation || header.invites(&*self.store, player).await?;
        let rating = ratings::current(&*self.store, player.id(), &header.games, now).await?.value;
        let mut also = header.giving_role(player.key, Role::Entrant);
        also.admit(player.id(), now);
        also.seat_player(player.id(), now);
        let admitted = match (header.plan.admission, player.player.bot) {
            _ if !is_invited => Err(Refusal::NotInvited),
            (Admission::People, true) => Err(Refusal::OnlyPeople),
            (Admission::Bots, false) => Err(Refusal::OnlyBots),
            _ => Ok(()),
        };
        self.change(&live, also, |tournament| {
            if tournament.contest.place_of(player.key).is_none() {
                admitted?;
            }
            Ok(Command::Enter(Entry { player: player.key, rating, is_level: false }))
        })
        .await
    }

    /// In this and the next three, `also` is written along with the change, if there is one.
    pub async fn withdraw(
        &self,
        id: TournamentId,
        player: PlayerKey,
        by: Actor,
        also: Write,
    ) -> Result<Tournament, Error> {
        self.change(&*self.find(id).await?, also, |tournament| {
            if by != Actor::Player(player) {
                tournament.ensure_is_run_by(by)?;
            }
            Ok(Command::Withdraw(player))
        })
        .await
    }

    pub async fn start(
        self: &Arc<Self>,
        id: TournamentId,
        round: usize,
        by: Actor,
        also: Write,
    ) -> Result<Tournament, Error> {
        self.organize(id, by, also, Command::Start(round)).await
    }

    pub async fn cancel(
        self: &Arc<Self>,
        id: TournamentId,
        by: Actor,
        also: Write,
    ) -> Result<Tournament, Error> {
        self.organize(id, by, also, Command::Cancel).await
    }

    pub async fn rule(
        self: &Arc<Self>,
        game: GameId,
        verdict: Verdict,
        by: Actor,
        also: Write,
    ) -> Result<Tournament, Error> {
        let game = &self.hub.get(game, Viewer::Operator).await?.game;
        let game::Fixture { tournament, board } =
            game.creation().fixture.ok_or(Refusal::NoSuchBoard)?;
        if verdict == Verdict::Draw && !game.settings().variant().has_draws() {
            return Err(hub::Error::from(game::Refusal::NoDraws).into());
        }
        self.organize(tournament, by, also, Command::Rule { board, outcome: verdict.into() }).await
    }

    /// Withdraws a player who can play no more, and cancels what it has yet to start.
    pub async fn dismiss(&self, player: PlayerKey) -> Result<(), Error> {
        for (id, role) in stored::unfinished_of(&*self.store, player).await? {
            let command =
                if role == Role::Organizer { Command::Abandon } else { Command::Withdraw(player) };
            self.change(&*self.find(id).await?, Write::default(), |_| Ok(command)).await?;
        }
        Ok(())
    }

    /// Carries out an organizer's command, and then at once the steps that follow from it, so that
    /// the answer shows them. If that fails, the command's job will take them.
    async fn organize(
        self: &Arc<Self>,
        id: TournamentId,
        by: Actor,
        also: Write,
        command: Command,
    ) -> Result<Tournament, Error> {
        let live = self.find(id).await?;
        let decide = |tournament: &Tournament| {
            tournament.ensure_is_run_by(by)?;
            tournament.ensure_ends_no_rated_game_of(by, command).map(|()| command)
        };
        let changed = match self.change(&live, also.clone(), decide).await {
            // The games that stand in its way may have ended a moment ago.
            Err(Error::OwnRatedGame | Error::Refused(Refusal::RoundInPlay(_))) => {
                let in_play = Vec::from_iter(live.latest.lock().contest.boards_in_play());
                self.step_detached(id, in_play).await?;
                self.change(&live, also, decide).await?
            }
            outcome => outcome?,
        };
        Ok(self.step_detached(id, Vec::new()).await.unwrap_or(changed))
    }

    async fn change(
        &self,
        live: &Live,
        also: Write,
        command: impl Fn(&Tournament) -> Result<Command, Error>,
    ) -> Result<Tournament, Error> {
        let _writer = live.writer.lock().await;
        for _ in 0..MOST_ATTEMPTS {
            let (before, now) = (self.catch_up(live).await?, self.now());
            let Some(event) = before.contest.decide(command(&before)?, now)? else {
                return Ok(before);
            };
            let (mut after, mut also) = (before.clone(), also.clone());
            after.apply(std::slice::from_ref(&event), now)?;
            if after.contest.status() != Status::Open {
                also.add_urgent_job(Job::of_tournament(before.header.id, None), now);
            }
            if self.commit(live, [&before, &after], &[event], now, also).await? {
                return Ok(after);
            }
        }
        Err(WriteError::Conflict.into())
    }
}

impl Tournament {
    /// Whether the asker is the operator, the organizer or an entrant.
    pub fn involves(&self, asker: Option<Actor>) -> bool {
        let has_entered =
            |asker| matches!(asker, Actor::Player(key) if self.contest.place_of(key).is_some());
        asker.is_some_and(|asker| self.header.is_run_by(asker) || has_entered(asker))
    }

    fn ensure_is_run_by(&self, actor: Actor) -> Result<(), Error> {
        self.header.is_run_by(actor).then_some(()).ok_or(Error::NotOrganizer)
    }

    /// Otherwise an organizer could keep a loss off its rating.
    fn ensure_ends_no_rated_game_of(&self, actor: Actor, command: Command) -> Result<(), Error> {
        let is_ended = |in_play: &usize| match command {
            Command::Rule { board, .. } => board == *in_play,
            other => matches!(other, Command::Cancel),
        };
        let mut players = self
            .contest
            .boards_in_play()
            .filter(is_ended)
            .flat_map(|board| self.contest.players_on(board));
        let ends_one =
            self.header.games.stakes.rated && players.any(|player| Actor::Player(player) == actor);
        if ends_one { Err(Error::OwnRatedGame) } else { Ok(()) }
    }
}
