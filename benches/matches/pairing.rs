//! Who plays whom, and the score that is expected.

use std::fmt;
use std::time::Duration;

use anyhow::Result;
use crownhead::internals::rules::Variant;

use crate::player::{Bot, Player, RandomMover};
use crate::process::THIS_BUILD;
use crate::rapid::RapidDraughts;
use crate::server::{self, Server};

#[derive(Clone, Copy)]
pub enum Contender {
    Random,
    Level(u32),
    RapidDraughts {
        depth: u32,
    },
    /// This build's `AnalyzePosition`.
    Analysis,
    FirstRelease {
        times_the_time: u32,
    },
    /// The search of levels 1 to 7, without blur or a budget of positions.
    RulesOfThumb,
}

pub struct Pairing {
    pub variant: Variant,
    pub contenders: [Contender; 2],
    /// The score in percent that the first should reach.
    pub target: f64,
}

pub fn all(rapid_depth: u32) -> Vec<Pairing> {
    use Contender::*;
    let mut pairings = Vec::new();
    let mut add =
        |variant, contenders, target| pairings.push(Pairing { variant, contenders, target });
    for variant in Variant::all().filter(|&variant| variant != Variant::Impasse10) {
        add(variant, [Level(1), Random], 50.0);
        (2..=8).for_each(|level| add(variant, [Level(level), Level(level - 1)], 60.0));
    }
    add(Variant::Checkers, [Level(4), RapidDraughts { depth: 4 }], 50.0);
    add(Variant::Checkers, [Level(8), RapidDraughts { depth: rapid_depth }], 90.0);
    for variant in Variant::all() {
        let first = FirstRelease { times_the_time: 1 };
        match variant {
            Variant::Checkers => add(variant, [Analysis, first], 70.0),
            Variant::Impasse | Variant::Impasse10 => add(variant, [Analysis, first], 85.0),
            _ => add(variant, [Analysis, RulesOfThumb], 70.0),
        }
    }
    add(Variant::Checkers, [Analysis, FirstRelease { times_the_time: 16 }], 50.0);
    pairings
}

impl Pairing {
    /// Whether its players have a time for each move, and no budget of positions.
    pub fn is_timed(&self) -> bool {
        matches!(self.contenders[0], Contender::Analysis)
    }

    /// Keeps a pairing to about two minutes.
    pub fn usual_scale(&self) -> u64 {
        match self.contenders[0] {
            Contender::Level(8) => 50,
            Contender::Level(7) => 4,
            _ => 1,
        }
    }
}

impl Contender {
    pub fn player(self, variant: Variant, scale: u64, time: Duration) -> Result<Box<dyn Player>> {
        Ok(match self {
            Self::Random => Box::new(RandomMover),
            Self::Level(level) => Box::new(Bot::of_level(level, variant, scale)?),
            Self::RapidDraughts { depth } => Box::new(RapidDraughts::start(depth)?),
            Self::Analysis => Box::new(Server::new(THIS_BUILD.as_ref(), time)),
            Self::FirstRelease { times_the_time } => {
                Box::new(Server::new(&server::first_release()?, time * times_the_time))
            }
            Self::RulesOfThumb => Box::new(Bot::with_rules_of_thumb(time)),
        })
    }
}

impl fmt::Display for Pairing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} | {} | {}", self.variant, self.contenders[0], self.contenders[1])
    }
}

impl fmt::Display for Contender {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Random => write!(f, "random turns"),
            Self::Level(level) => write!(f, "level {level}"),
            Self::RapidDraughts { depth } => write!(f, "rapid-draughts, depth {depth}"),
            Self::Analysis => write!(f, "analysis"),
            Self::FirstRelease { times_the_time } => {
                write!(f, "first release, {times_the_time}x the time")
            }
            Self::RulesOfThumb => write!(f, "rules of thumb"),
        }
    }
}
