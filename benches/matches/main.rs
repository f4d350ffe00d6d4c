//! Matches between the engine's levels, and against other engines. See docs/engine.md.
//!
//! A level's budget is counted in positions and everything is seeded, so its score is the same on
//! every run. Analysis plays by the clock, and needs a quiet machine.

mod endings;
mod pairing;
mod player;
#[path = "../common/process.rs"]
mod process;
mod rapid;
mod ratings;
mod referee;
mod server;
#[path = "../common/threads.rs"]
mod threads;

use std::num::NonZero;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::Parser;

use self::pairing::{Contender, Pairing};

#[derive(Parser)]
struct Args {
    /// Play the pairings whose row contains this text, such as "impasse | level 3" or "analysis"
    #[arg(default_value = "| level")]
    only: String,
    /// Play the classic endings of checkers instead
    #[arg(long, conflicts_with = "only")]
    endings: bool,
    /// Games in each pairing, two from each opening [default: 100, or 400 for analysis]
    #[arg(long, value_parser = clap::value_parser!(u32).range(2..))]
    games: Option<u32>,
    /// Divide every budget by this, in place of each pairing's usual figure; 1 is full strength
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    scale: Option<u64>,
    /// For each move of analysis
    #[arg(long, default_value = "20ms", value_parser = humantime::parse_duration)]
    time: Duration,
    /// Games to play at once [default: one for each core]
    #[arg(long)]
    threads: Option<NonZero<usize>>,
    /// The depth of rapid-draughts against level 8. Raise it with the scale, until its time is ours
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..=12))]
    rapid_depth: u32,
    /// Renew the levels' estimated ratings, in each variant that has all its pairings played
    #[arg(long, conflicts_with_all = ["games", "scale"])]
    write_ratings: bool,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<ExitCode> {
    let args = Args::parse();
    let all_met =
        if args.endings { endings::play(args.scale.unwrap_or(1))? } else { play_all(&args)? };
    Ok(if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Says whether every score met its target.
fn play_all(args: &Args) -> Result<bool> {
    let mut chosen = pairing::all(args.rapid_depth);
    chosen.retain(|pairing| pairing.to_string().contains(&args.only));
    anyhow::ensure!(!chosen.is_empty(), "no pairing contains {:?}", args.only);
    if chosen.iter().any(|it| matches!(it.contenders[1], Contender::FirstRelease { .. })) {
        server::first_release()?;
    }
    println!("| Game | Player | Opponent | Scale | Won–drawn–lost | Score | Target | ms a turn |");
    println!("|---|---|---|---|---|---|---|---|");
    let (mut all_met, mut steps) = (true, Vec::new());
    for pairing in chosen {
        let score = play(&pairing, args)?;
        all_met &= score >= pairing.target;
        if let Contender::Level(_) = pairing.contenders[1] {
            steps.push((pairing.variant, score));
        }
    }
    if args.write_ratings {
        ratings::write(&steps)?;
    }
    Ok(all_met)
}

/// Prints the pairing's row, and gives its score in percent.
fn play(pairing: &Pairing, args: &Args) -> Result<f64> {
    let Pairing { variant, contenders: [first, second], target } = *pairing;
    let games = args.games.unwrap_or(if pairing.is_timed() { 400 } else { 100 }) as usize;
    let scale = args.scale.filter(|_| !pairing.is_timed()).unwrap_or(pairing.usual_scale());
    let threads = args.threads.map_or_else(std::thread::available_parallelism, Ok)?.get();
    let player = |contender: Contender| contender.player(variant, scale, args.time);
    let players = || Ok([player(first)?, player(second)?]);
    let (tally, thinking) = referee::play_match(variant, games, threads, players)?;
    let [ours, theirs] = thinking.map(referee::Thinking::mean_millis);
    println!("| {pairing} | 1/{scale} | {tally} | {target} % | {ours:.2} / {theirs:.2} |");
    Ok(100.0 * tally.score())
}
