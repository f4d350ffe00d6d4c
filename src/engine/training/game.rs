//! A game between engines, under the server's rules.

use rand::prelude::*;

use crate::engine::history::History;
use crate::engine::score::{self, Score};
use crate::engine::{Engine, Judge, Line, Skill};
use crate::rules::{Move, Position, Side, Variant};

/// An opening that a short search rates beyond this is decided already, and tells nothing.
const LEVEL_SCORE: Score = 50;

#[derive(Clone)]
pub struct Game {
    pub start: Position,
    pub moves: Vec<Move>,
    pub position: Position,
    history: History,
}

impl Game {
    pub fn new(start: Position) -> Game {
        let (position, history) = History::replay(&start, &[]);
        Game { start, moves: Vec::new(), position, history }
    }

    /// It may be over already.
    pub fn after_random_moves(variant: Variant, plies: usize, random: &mut impl Rng) -> Game {
        let mut game = Game::new(Position::start(variant));
        for _ in 0..plies {
            if let Some(&chosen) = game.position.legal_moves().choose(random) {
                game.play(chosen);
            }
        }
        game
    }

    /// Random moves after which the game is about level. Rules of thumb judge that, so a seed gives
    /// the same opening whatever has been trained.
    pub fn level_opening(
        variant: Variant,
        plies: usize,
        random: &mut impl Rng,
        engine: &mut Engine,
    ) -> Game {
        let skill = Skill { judge: Judge::RulesOfThumb, positions: 10_300, ..Skill::FULL };
        loop {
            let game = Game::after_random_moves(variant, plies, random);
            if game.best_line(engine, skill).score.abs() <= LEVEL_SCORE {
                return game;
            }
        }
    }

    pub fn best_line(&self, engine: &mut Engine, skill: Skill) -> Line {
        engine.best_line(&self.start, &self.moves, skill, &mut || false)
    }

    pub fn play(&mut self, legal: Move) {
        self.position = self.history.play(&self.position, legal);
        self.moves.push(legal);
    }

    /// Plays to the end, and gives the half points of `side`. Where there is a choice, `choose` is
    /// asked for it, with 0 for a move of that side and 1 for one of the other.
    pub fn play_out<E>(
        mut self,
        side: Side,
        mut choose: impl FnMut(&Game, usize) -> Result<Move, E>,
    ) -> Result<usize, E> {
        loop {
            if let Some(half_points) = self.half_points(side) {
                return Ok(half_points);
            }
            self.play(match self.position.legal_moves()[..] {
                [forced] => forced,
                _ => choose(&self, usize::from(self.position.turn() != side))?,
            });
        }
    }

    pub fn quiet_plies(&self) -> u32 {
        self.history.counts().quiet_plies()
    }

    /// Whether half of the quiet plies that the rules allow are gone.
    pub fn nears_a_draw(&self) -> bool {
        self.position.draws().is_some_and(|draws| 2 * self.quiet_plies() >= draws.quiet_plies)
    }

    /// What a search would have scored without the quiet plies so far, which a network cannot see.
    pub fn unfaded(&self, score: Score) -> Score {
        let limit = self.position.draws().map_or(1, |draws| draws.quiet_plies);
        score * 1_000 / score::faded(1_000, self.quiet_plies(), limit)
    }

    /// Once the game is over, 2 for a win of this side, 1 for a draw and 0 for a loss.
    pub fn half_points(&self, side: Side) -> Option<usize> {
        let won = self.position.win().map(|win| 2 * usize::from(win.winner == side));
        won.or(self.history.is_drawn(self.position.draws()).then_some(1))
    }
}
