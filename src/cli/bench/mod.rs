//! `crownhead bench`: plays real games against a server, and reports how fast it is.
//!
//! Each [`table`] has two [`seat`]s, moves when its [`pace`] allows, and adds to the [`tally`].
//! The [`background`] load is the clients whose moves are not timed.

mod background;
mod client;
mod pace;
mod progress;
mod report;
mod seat;
mod table;
mod tally;
mod target;
mod visitor;

use std::io::{self, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::value_parser;
use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::task::JoinSet;
use tokio::time::sleep_until;

use self::pace::Pace;
use self::progress::Progress;
use self::table::Table;
use self::tally::Tally;
use self::target::Target;

/// How many tables or background clients connect, or leave, at the same time.
const CONCURRENT_SETUPS: usize = 64;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    target: Target,

    /// Games in play at once, each with two connections
    #[arg(long, value_name = "N", default_value_t = 64)]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,

    /// Moves a second in all, each timed from when it was due [default: as many as possible]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    rate: Option<u32>,

    /// How long to measure
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_time)]
    duration: Duration,

    /// How long to play before that
    #[arg(long, value_name = "TIME", default_value = "1s", value_parser = parse_time)]
    warmup: Duration,

    /// Print JSON: a line when measuring starts, and a line with the figures when it ends
    #[arg(long)]
    json: bool,

    #[command(flatten, next_help_heading = "Others on the server")]
    background: background::Config,
}

fn parse_time(text: &str) -> anyhow::Result<Duration> {
    const WEEK: Duration = Duration::from_secs(7 * 24 * 60 * 60);
    let time = humantime::parse_duration(text)?;
    anyhow::ensure!(time <= WEEK, "it must be at most 7days");
    Ok(time)
}

pub async fn run(args: Args) -> anyhow::Result<()> {
    let Args { target, games, rate, duration, warmup, json, background } = args;
    super::process::raise_file_limit();
    let (target, tally) = (Arc::new(target), Arc::new(Tally::new()));
    let progress = Progress::start(tally.clone());

    progress.set_stage("leaving idle games");
    background.create_idle_games(&target).await?;
    progress.set_stage("connecting");
    let tables =
        stream::iter(0..games as usize).map(|n| Table::open(target.clone(), tally.clone(), n));
    let tables: Vec<Table> = tables.buffered(CONCURRENT_SETUPS).try_collect().await?;
    let mut background = background.start(&target, &tally, &tables).await?;

    let start = Instant::now();
    let end = start + warmup + duration;
    let paces = Pace::for_tables(tables.len(), rate, start..end)?;
    let mut playing: JoinSet<_> =
        tables.into_iter().zip(paces).map(|(table, pace)| table.play(pace)).collect();

    let timing = async {
        progress.set_stage("warming up");
        sleep_until((start + warmup).into()).await;
        tally.restart();
        progress.set_stage("measuring");
        if json {
            print(r#"{"measuring":true}"#)?;
        }
        sleep_until(end.into()).await;
        Ok(())
    };
    let stopped = async {
        let mut tables = Vec::new();
        while let Some(table) = playing.join_next().await {
            tables.push(table??);
        }
        anyhow::Ok(tables)
    };
    let (tables, ()) = tokio::select! {
        outcome = async { tokio::try_join!(stopped, timing) } => outcome?,
        error = background.failure() => return Err(error),
    };

    let report = tally.report();
    drop(progress);
    print(&if json { serde_json::to_string(&report)? } else { report.to_string() })?;
    if json {
        // This gives a script time to read the server's CPU and memory before the clients leave.
        tokio::time::sleep(Duration::from_millis(200)).await;
    }

    background.leave().await?;
    stream::iter(tables).map(Table::leave).buffer_unordered(CONCURRENT_SETUPS).try_collect().await
}

fn print(text: &str) -> anyhow::Result<()> {
    writeln!(io::stdout(), "{text}").context("cannot write the report")
}
