//! The built-in players. A bot plays through the same commands as anyone.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use rand::RngExt;

use super::live::LiveGame;
use super::{Error, Hub};
use crate::engine::{Judge, Level, Skill};
use crate::game::{Command, Game, GameId, OfferKind, PlayerId, TimeControl, Timestamp};

/// Guards the games in which this node is playing a bot's part right now, so that each has one
/// task at most. A commit that makes it a bot's turn starts that task, and so does maintenance.
#[derive(Default)]
pub(super) struct ActiveBots(Mutex<HashSet<GameId>>);

/// A game's entry in [`ActiveBots`], which is removed when this is dropped, even by a panic.
struct Active<'a>(&'a ActiveBots, GameId);

impl Drop for Active<'_> {
    fn drop(&mut self) {
        self.0.0.lock().remove(&self.1);
    }
}

impl Hub {
    pub(super) fn wake_bot(self: &Arc<Self>, game: GameId) {
        if self.bots.0.lock().insert(game) {
            tokio::spawn(self.clone().play_bots_part(game));
        }
    }

    /// Wakes the bots that a restart, a failed write or a node's death has left waiting.
    pub(super) async fn wake_forgotten_bots(self: &Arc<Self>) {
        // Another node may be thinking; if two do, `seen` lets only one of them move.
        let grace = Duration::from_secs(if self.shared { 2 } else { 0 });
        let forgotten = self.store.awaiting_bots(self.clock.now() - grace, 4_096).await;
        forgotten.into_iter().flatten().for_each(|game| self.wake_bot(game));
    }

    async fn play_bots_part(self: Arc<Self>, game: GameId) {
        let played = async {
            let _active = Active(&self.bots, game);
            let live = self.read(game).await?;
            while self.act(&live).await? {}
            Ok::<_, Error>(live)
        };
        match played.await {
            // A change in the last instant found this task still active, and so started none.
            Ok(live) if bot_awaited_in(&live.game()).is_some() => self.wake_bot(game),
            Ok(_) => {}
            Err(error) => {
                tracing::debug!(%game, %error, "a bot could not play, and will try again")
            }
        }
    }

    /// Does the next thing that the game awaits of its bot. Gives false if there is none.
    async fn act(self: &Arc<Self>, live: &Arc<LiveGame>) -> Result<bool, Error> {
        let (changed, game) = (live.changed.notified(), live.game());
        let Some((bot, level)) = bot_awaited_in(&game) else { return Ok(false) };
        let command = tokio::select! {
            biased;
            () = changed => return Ok(true),
            command = self.think(game.clone(), level) => command?,
        };
        match self.execute(self.note_arrival(live.id), bot, command).await {
            Err(Error::Refused(_)) if live.game().revision() > game.revision() => Ok(true),
            outcome => outcome.map(|_| true),
        }
    }

    async fn think(&self, game: Arc<Game>, level: Level) -> Result<Command, Error> {
        let (seen, seed) = (Some(game.revision()), self.random.lock().random());
        let now = self.clock.now();
        let budget = level.think_time().min(time_to_spend(&game, now));
        let skill = level.skill(game.settings().variant());
        let remembered = (skill.judge == Judge::Network).then_some(game.id());
        let search = self.searches.run(budget, remembered, move |engine, stop| {
            let (start, moves) = (&game.settings().start, &game.line().moves());
            let Some(offer) = game.offers().next() else {
                let chosen = engine.choose(start, moves, skill, seed, stop)?;
                let input = game.line().position().notation(chosen).to_string().into();
                return Some(Command::Play { input, offer_draw: false, seen });
            };
            let accept = accepts(offer.kind, &game, now, || {
                let unerring = Skill { judge: skill.judge, ..Skill::FULL };
                let score = engine.best_line(start, moves, unerring, stop).score;
                if game.turn() == offer.side { -score } else { score }
            });
            Some(Command::Answer { kind: offer.kind, accept, seen })
        });
        search.await.ok().flatten().ok_or(Error::SearchFailed)
    }
}

fn bot_awaited_in(game: &Game) -> Option<(PlayerId, Level)> {
    let id = game.awaited_bot()?;
    let level = Level::new(id.bot_level()?.into())?;
    Some((id.clone(), level))
}

/// What the clock can spare for one move.
pub(super) fn time_to_spend(game: &Game, now: Timestamp) -> Duration {
    /// Kept back from the search, since storing the move takes time too.
    const RESERVE: Duration = Duration::from_millis(500);
    let left = game.deadline().unwrap_or_default().since(now).saturating_sub(RESERVE);
    match game.time_control() {
        Some(TimeControl::Bank { increment, .. }) if game.running_clock().is_some() => {
            (left / 30 + increment / 2).min(left / 2)
        }
        _ => left / 2,
    }
}

/// `advantage` is the bot's own, at 100 to a checker.
pub(super) fn accepts(
    offer: OfferKind,
    game: &Game,
    now: Timestamp,
    advantage: impl FnOnce() -> i32,
) -> bool {
    let line = game.line();
    let played_out = line.plies() >= 60 || line.counts().quiet_plies() >= 20;
    match offer {
        OfferKind::Takeback => true,
        OfferKind::ChangeClock => game.clock_offer().is_some_and(|offer| !offer.has_expired(now)),
        OfferKind::Abandon => advantage() < 75,
        OfferKind::Draw => advantage() < if played_out { 30 } else { -60 },
    }
}
