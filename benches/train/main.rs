//! Trains a variant's network by self-play. See docs/training.md.
//!
//! ```sh
//! cargo bench --features internals --bench train -- checkers --generations 10
//! ```

mod folder;
mod generation;
#[path = "../common/threads.rs"]
mod threads;

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use crownhead::internals::engine::training::Learner;
use crownhead::internals::rules::Variant;
use rand::prelude::*;

use self::folder::Folder;
use self::generation::Generation;

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

#[derive(Parser)]
struct Args {
    variant: Variant,
    /// Go on until the folder has this many generations
    #[arg(long, default_value_t = 10)]
    generations: u32,
    /// New samples in each generation
    #[arg(long, default_value = "1000000")]
    samples: NonZero<usize>,
    /// Positions to search for each move
    #[arg(long, default_value_t = 1_000, value_parser = clap::value_parser!(u64).range(256..))]
    positions: u64,
    /// Fit to the samples of this many generations
    #[arg(long, default_value = "8")]
    window: NonZero<u32>,
    /// Times to go through those samples
    #[arg(long, default_value = "4")]
    epochs: NonZero<usize>,
    /// Samples for each step of the weights
    #[arg(long, default_value = "1024")]
    batch: NonZero<usize>,
    /// The largest step of a weight
    #[arg(long, default_value_t = 0.003)]
    rate: f32,
    /// The most games of the match that tests a new network
    #[arg(long, default_value_t = 2_000, value_parser = clap::value_parser!(u32).range(2..))]
    games: u32,
    /// In a new folder, start from the weights of this relative
    #[arg(long, value_name = "VARIANT")]
    from: Option<Variant>,
    /// In a new folder, start knowing only material
    #[arg(long, conflicts_with = "from")]
    from_nothing: bool,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// For games; the result does not depend on it [default: one for each core]
    #[arg(long)]
    threads: Option<NonZero<usize>>,
    /// Where each variant's samples and networks are kept
    #[arg(long, default_value = format!("{PROJECT}/target/training"))]
    folder: PathBuf,
    /// Where weights are read at the start, and where the best so far are written
    #[arg(long, default_value = format!("{PROJECT}/src/engine/network/weights"))]
    weights: PathBuf,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let weights_of = |variant: Variant| args.weights.join(format!("{variant}.bin"));
    let folder =
        Folder::open(args.folder.join(args.variant.to_string()), || match args.from_nothing {
            true => Ok(Learner::untrained(&mut StdRng::seed_from_u64(args.seed)).network()),
            false => folder::read_network(&weights_of(args.from.unwrap_or(args.variant))),
        })?;
    let threads = args.threads.map_or_else(std::thread::available_parallelism, Ok)?.get();
    println!("| Generation | Samples | Error before | After | Won–drawn–lost | Score | Verdict |");
    println!("|---|---|---|---|---|---|---|");
    loop {
        if let (1.., mut best) = folder.champion()? {
            folder::write_network(&weights_of(args.variant), &mut best)?;
        }
        let number = folder.generations() + 1;
        if number > args.generations {
            return Ok(());
        }
        Generation { args: &args, folder: &folder, number, threads }.run()?;
    }
}
