//! Start-up time and memory with many unfinished games, with and without a long history.
//!
//! ```sh
//! cargo bench --features internals --bench startup
//! cargo bench --features internals --bench startup -- --fill games.db --finished 0
//! ```

mod fill;
#[path = "../common/process.rs"]
mod process;
mod start;

use std::path::{Path, PathBuf};

use clap::Parser;

use self::fill::{Counts, fill};
use self::start::{Server, evict_from_page_cache};

#[derive(Parser)]
struct Args {
    #[command(flatten)]
    counts: Counts,
    /// Only create this store, and measure nothing
    #[arg(long, value_name = "FILE")]
    fill: Option<PathBuf>,
    /// Starts of each kind on each store
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// The program to measure
    #[arg(long, default_value = env!("CARGO_BIN_EXE_crownhead"))]
    server: PathBuf,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// What was measured on one store.
#[derive(Default)]
struct Figures {
    cold_seconds: Vec<f64>,
    warm_seconds: Vec<f64>,
    mib_at_start: Vec<f64>,
    file_mib: Vec<f64>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    if let Some(path) = &args.fill {
        return fill(path, args.counts).await;
    }
    let Counts { unfinished, finished } = args.counts;
    anyhow::ensure!(unfinished > 0, "measuring needs at least one unfinished game");

    // Not the system's temporary folder, which may be kept in memory.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let [young, old] = ["young.db", "old.db"].map(|name| folder.path().join(name));
    eprintln!("filling two stores");
    fill(&young, Counts { unfinished, finished: 0 }).await?;
    fill(&old, args.counts).await?;

    let (mut without, mut with) = (Figures::default(), Figures::default());
    for run in 1..=args.runs {
        eprintln!("run {run} of {}", args.runs);
        without.measure(&args, &young).await?;
        with.measure(&args, &old).await?;
    }

    println!("| {unfinished} unfinished games | No history | {finished} finished | Ratio |");
    println!("|---|---|---|---|");
    row("Start, file not in the system's cache (s)", 2, without.cold_seconds, with.cold_seconds);
    row("Start, file cached (s)", 2, without.warm_seconds, with.warm_seconds);
    row("Resident after the start (MiB)", 1, without.mib_at_start, with.mib_at_start);
    row("File (MiB)", 0, without.file_mib, with.file_mib);
    Ok(())
}

impl Figures {
    async fn measure(&mut self, args: &Args, store: &Path) -> anyhow::Result<()> {
        evict_from_page_cache(store).await?;
        let cold = Server::start(&args.server, store).await?;
        self.cold_seconds.push(cold.startup_time.as_secs_f64());
        cold.process.kill().await?;

        let warm = Server::start(&args.server, store).await?;
        self.warm_seconds.push(warm.startup_time.as_secs_f64());
        self.mib_at_start.push(warm.process.resident_mib()?);
        self.file_mib.push(store.metadata()?.len() as f64 / f64::from(1 << 20));
        warm.process.kill().await
    }
}

/// Prints the median and the range on each store, and the ratio of the medians.
fn row(title: &str, digits: usize, without: Vec<f64>, with: Vec<f64>) {
    let [(base, without), (median, with)] = [without, with].map(|mut runs| {
        runs.sort_by(f64::total_cmp);
        let (least, median, most) = (runs[0], runs[runs.len() / 2], runs[runs.len() - 1]);
        (median, format!("{median:.digits$} ({least:.digits$}–{most:.digits$})"))
    });
    println!("| {title} | {without} | {with} | {:.2} |", median / base);
}
