//! The heads of the unfinished games, for a store that keeps them in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use uuid::Uuid;

use super::Head;
use crate::game::{GameId, Timestamp};

/// Each game's head, with whatever else its store keeps of it. The games are also sorted by
/// deadline, and by how long they have awaited a bot.
pub struct Unfinished<T> {
    /// A hash table would take more memory, and hold up every move while it grows.
    games: BTreeMap<GameId, T>,
    deadlines: BTreeSet<(Timestamp, GameId)>,
    awaiting_bots: BTreeSet<(Timestamp, GameId)>,
}

impl AsRef<Head> for Head {
    fn as_ref(&self) -> &Head {
        self
    }
}

impl<T: AsRef<Head>> Unfinished<T> {
    pub fn new(games: BTreeMap<GameId, T>) -> Self {
        let heads = || games.iter().map(|(&id, game)| (game.as_ref(), id));
        let deadlines = heads().map(|(head, id)| (head.deadline, id)).collect();
        let awaiting = heads().filter(|(head, _)| head.awaits_bot);
        let awaiting_bots = awaiting.map(|(head, id)| (head.updated_at, id)).collect();
        Self { games, deadlines, awaiting_bots }
    }

    pub fn get(&self, game: GameId) -> Option<&T> {
        self.games.get(&game)
    }

    /// Replaces a game, or with `None` removes one.
    pub fn set(&mut self, id: GameId, game: Option<T>) {
        let head = game.as_ref().map(|game| *game.as_ref());
        let old = match game {
            Some(game) => self.games.insert(id, game),
            None => self.games.remove(&id),
        };
        if let Some(head) = old.as_ref().map(T::as_ref) {
            self.deadlines.remove(&(head.deadline, id));
            self.awaiting_bots.remove(&(head.updated_at, id));
        }
        if let Some(head) = head {
            self.deadlines.insert((head.deadline, id));
            self.awaiting_bots.extend(head.awaits_bot.then_some((head.updated_at, id)));
        }
    }

    pub fn count(&self) -> u64 {
        self.games.len() as u64
    }

    pub fn deadlines(&self, until: Timestamp, limit: usize) -> Vec<(Timestamp, GameId)> {
        self.deadlines.iter().copied().take_while(|&(at, _)| at <= until).take(limit).collect()
    }

    pub fn deadlines_within(&self, spans: &[Range<Timestamp>]) -> Vec<GameId> {
        let first = GameId(Uuid::nil());
        let within = |span: &Range<_>| self.deadlines.range((span.start, first)..(span.end, first));
        spans.iter().flat_map(within).map(|&(_, game)| game).collect()
    }

    pub fn awaiting_bots(&self, since: Timestamp, limit: usize) -> Vec<GameId> {
        let awaiting = self.awaiting_bots.iter().take_while(|(at, _)| *at <= since);
        awaiting.map(|&(_, game)| game).take(limit).collect()
    }
}
