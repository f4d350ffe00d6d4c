//! Plays a match: level openings, each from both sides, to the end under the server's rules.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::Result;
use crownhead::internals::engine::Engine;
use crownhead::internals::engine::training::{Game, Tally};
use crownhead::internals::rules::{Side, Variant};
use rand::prelude::*;

use crate::player::Player;
use crate::threads;

/// The time that a player took over the moves for which it had a choice.
#[derive(Clone, Copy, Default)]
pub struct Thinking {
    total: Duration,
    pub moves: u32,
}

impl Thinking {
    pub fn mean_millis(self) -> f64 {
        self.total.as_secs_f64() * 1e3 / f64::from(self.moves.max(1))
    }
}

pub type Players = [Box<dyn Player>; 2];

/// The first player's tally. Each thread gets `players` of its own.
pub fn play_match(
    variant: Variant,
    games: usize,
    threads: usize,
    players: impl Fn() -> Result<Players> + Sync,
) -> Result<(Tally, [Thinking; 2])> {
    let openings = &openings(variant, games / 2);
    let table = || {
        let mut players = players().map_err(|error| format!("{error:#}"));
        move |pair: u64| {
            let opening = openings.get(pair as usize)?;
            let players = players.as_mut().map_err(|error| anyhow::anyhow!("{error}"));
            Some(players.and_then(|players| {
                let mut play = |side, number| play(opening.clone(), side, players, number);
                Ok([play(Side::White, 2 * pair)?, play(Side::Black, 2 * pair + 1)?])
            }))
        }
    };
    let mut pairs = Vec::new();
    threads::in_order(threads, table, |pair| {
        let goes_on = matches!(pair, Some(Ok(_)));
        pairs.extend(pair);
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });

    let (mut tally, mut thinking) = (Tally::default(), [Thinking::default(); 2]);
    for pair in pairs {
        let pair = pair?;
        tally.add(pair.map(|(half_points, _)| half_points));
        for (player, part) in pair.into_iter().flat_map(|(_, parts)| (0..).zip(parts)) {
            let Thinking { total, moves }: Thinking = thinking[player];
            thinking[player] = Thinking { total: total + part.total, moves: moves + part.moves };
        }
    }
    Ok((tally, thinking))
}

/// The half points of the first player, who has this side. `number` seeds the game.
pub fn play(
    game: Game,
    side: Side,
    players: &mut Players,
    number: u64,
) -> Result<(usize, [Thinking; 2])> {
    players.iter_mut().try_for_each(|player| player.forget())?;
    let mut thinking = [Thinking::default(); 2];
    let half_points = game.play_out(side, |game, mover| {
        let (chosen, time) = players[mover].choose(game, number << 32 | game.moves.len() as u64)?;
        thinking[mover].total += time;
        thinking[mover].moves += 1;
        anyhow::Ok(chosen)
    })?;
    Ok((half_points, thinking))
}

/// All different. They are four plies long, and longer once those get scarce.
fn openings(variant: Variant, count: usize) -> Vec<Game> {
    let (random, engine) = (&mut StdRng::seed_from_u64(0), &mut Engine::new());
    let drawn = (0..).map(|tries| Game::level_opening(variant, 4 + tries / 400, random, engine));
    let mut seen = HashSet::new();
    drawn.filter(|game| seen.insert(game.position)).take(count).collect()
}
