//! One round of training: play, fit, and test.

use std::convert::Infallible;
use std::io::IsTerminal;
use std::ops::ControlFlow;

use anyhow::Result;
use crownhead::internals::engine::training::{Game, Learner, Network, Sample, Tally, self_play};
use crownhead::internals::engine::{Engine, Skill};
use crownhead::internals::rules::Side;
use rand::prelude::*;

use crate::folder::Folder;
use crate::{Args, threads};

/// One in so many of the new samples is kept out of the fit, to measure it.
const HELD_OUT: usize = 50;
/// The gain that the match looks for: about 14 Elo.
const BETTER: f64 = 0.52;
const OPENING_PLIES: usize = 8;

pub struct Generation<'a> {
    pub args: &'a Args,
    pub folder: &'a Folder,
    pub number: u32,
    pub threads: usize,
}

impl Generation<'_> {
    /// Prints the generation's row.
    pub fn run(&self) -> Result<()> {
        let Generation { args, folder, number, .. } = *self;
        let (_, champion) = folder.champion()?;
        let mut samples = folder.samples(number)?.map_or_else(|| self.play(&champion), Ok)?;
        let held_out = samples.split_off(samples.len() - samples.len().div_ceil(HELD_OUT));
        for earlier in (1..number).rev().take(args.window.get() as usize - 1) {
            samples.extend(folder.samples(earlier)?.into_iter().flatten());
        }

        let mut learner = Learner::new(&*folder.latest()?);
        let before = learner.error(&held_out);
        self.fit(&mut learner, &mut samples);
        let (after, mut network) = (learner.error(&held_out), learner.network());

        let tally = self.contest(&network, &champion);
        let passed = tally.is_better(BETTER).unwrap_or(tally.score() > (0.5 + BETTER) / 2.0);
        folder.end_generation(number, &mut network, passed)?;
        let (fitted, verdict) = (samples.len(), if passed { "passed" } else { "failed" });
        show(format_args!(""));
        println!("| {number} | {fitted} | {before:.5} | {after:.5} | {tally} | {verdict} |");
        Ok(())
    }

    fn play(&self, network: &Network) -> Result<Vec<Sample>> {
        let (Args { variant, positions, samples: wanted, .. }, seed) = (self.args, self.seed(0));
        let player = || {
            let mut engine = Engine::in_training(network);
            move |game| self_play(&mut engine, *variant, *positions, seed ^ game)
        };
        let mut samples = Vec::new();
        threads::in_order(self.threads, player, |of_a_game| {
            samples.extend(of_a_game);
            show(format_args!("playing: {} of {wanted} samples", samples.len()));
            stop_if(samples.len() >= wanted.get())
        });
        self.folder.write_samples(self.number, &samples)?;
        Ok(samples)
    }

    fn fit(&self, learner: &mut Learner, samples: &mut [Sample]) {
        let (random, epochs) = (&mut StdRng::seed_from_u64(self.seed(1)), self.args.epochs.get());
        let size = self.args.batch.get();
        let (steps, mut step) = (epochs * samples.len().div_ceil(size), 0);
        for _ in 0..epochs {
            samples.shuffle(random);
            for batch in samples.chunks(size) {
                learner.learn(batch, self.args.rate * (1.0 - step as f32 / steps as f32));
                step += 1;
                if step % 100 == 0 {
                    show(format_args!("fitting: {} %", 100 * step / steps));
                }
            }
        }
    }

    fn contest(&self, challenger: &Network, champion: &Network) -> Tally {
        let (Args { variant, positions, games, .. }, seed) = (self.args, self.seed(2));
        let skill = Skill { positions: *positions, ..Skill::FULL };
        let referee = || {
            let mut engines = [challenger, champion].map(Engine::in_training);
            move |pair| {
                let random = &mut StdRng::seed_from_u64(seed ^ pair);
                let opening = Game::level_opening(*variant, OPENING_PLIES, random, &mut engines[0]);
                Side::BOTH.map(|side| {
                    engines.iter_mut().for_each(Engine::forget);
                    let Ok(half_points) = opening.clone().play_out(side, |game, mover| {
                        Ok::<_, Infallible>(game.best_line(&mut engines[mover], skill).moves[0])
                    });
                    half_points
                })
            }
        };
        let mut tally = Tally::default();
        threads::in_order(self.threads, referee, |pair| {
            tally.add(pair);
            show(format_args!("testing: {tally}"));
            stop_if(tally.is_better(BETTER).is_some() || tally.games() >= *games)
        });
        tally
    }

    fn seed(&self, stage: u64) -> u64 {
        StdRng::seed_from_u64(self.args.seed << 32 | u64::from(self.number) << 2 | stage).random()
    }
}

fn stop_if(is_done: bool) -> ControlFlow<()> {
    if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// Replaces the line of progress.
fn show(progress: std::fmt::Arguments) {
    if std::io::stderr().is_terminal() {
        eprint!("\r\x1b[K{progress}");
    }
}
