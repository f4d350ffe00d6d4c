//! The command line: one module for each subcommand.

mod admin;
mod backup;
mod bench;
mod check;
mod copy_store;
mod game_flags;
mod health;
mod output;
mod pdn_file;
mod perft;
mod process;
mod remote;
mod replay;
mod restored;
mod review;
mod serve;
mod settings;
mod tournament;

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZero;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt;
use tracing_subscriber::prelude::*;

use crate::server;
use crate::store::Location;

/// A gRPC game server that referees checkers and Impasse. With no command, it serves.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Serve games
    Serve(Box<serve::Args>),
    /// Ask a running server whether it is healthy
    Health(health::Args),
    /// Find, ban and delete players, pair and end games, and read reports, on a running server
    Admin(Box<admin::Args>),
    /// Create, start, follow and export tournaments, on a running server
    Tournament(Box<tournament::Args>),
    /// Copy a SQLite store consistently, even while a server uses it
    Backup(backup::Args),
    /// Say that a store was put back from a backup, so that no revision is used twice
    Restored(restored::Args),
    /// Replay every game of a store, and name what is damaged
    Check(check::Args),
    /// Move an installation from SQLite to PostgreSQL
    CopyStore(copy_store::Args),
    /// Check each game of a PDN file against the rules
    Replay(pdn_file::Args),
    /// Print a PDN file with its mistakes marked, and a better line for each
    Review(review::Args),
    /// Count the move sequences of a given length
    Perft(perft::Args),
    /// Play games against a server and report its speed
    Bench(bench::Args),
}

#[derive(clap::Args)]
struct StoreFlag {
    /// Where games are kept: sqlite:FILE, postgres://… or memory
    #[arg(long, env = "CROWNHEAD_STORE", hide_env_values = true, value_name = "URL")]
    #[arg(default_value = Location::DEFAULT)]
    store: String,
}

impl StoreFlag {
    fn location(&self) -> anyhow::Result<Location> {
        self.store.parse().context("invalid --store")
    }
}

/// Runs the `crownhead` program with the arguments of this process.
pub fn run() -> ExitCode {
    run_with(&Vec::from_iter(std::env::args_os())).into()
}

/// Gives the exit status. The first argument is the program's name.
pub fn run_with(arguments: &[OsString]) -> u8 {
    let matches = settings::with_tidy_variables(Cli::command()).try_get_matches_from(arguments);
    let parsed = matches.and_then(|matches| {
        Ok((Cli::from_arg_matches(&matches)?, settings::doubtful_times(&matches)))
    });
    let (Cli { command, serve }, warnings) = match parsed {
        Ok(parsed) => parsed,
        Err(mistake) if mistake.use_stderr() => {
            print_error(&mistake.to_string(), arguments);
            return 2;
        }
        Err(help) => help.exit(),
    };
    let command = command.unwrap_or_else(|| Command::Serve(Box::new(serve)));
    if matches!(command, Command::Restored(_) | Command::Check(_) | Command::CopyStore(_)) {
        // These may upgrade a store, or meet damage in it.
        log_to_standard_error();
    }
    let outcome = match command {
        Command::Serve(args) => block_on_threads(args.threads, serve::run(*args, warnings)),
        Command::Health(args) => block_on(health::run(args)),
        Command::Admin(args) => block_on(admin::run(*args)),
        Command::Tournament(args) => block_on(tournament::run(*args)),
        Command::Backup(args) => backup::run(args),
        Command::Restored(args) => block_on(restored::run(args)),
        Command::Check(args) => block_on(check::run(args)),
        Command::CopyStore(args) => block_on(copy_store::run(args)),
        Command::Replay(args) => replay::run(args),
        Command::Review(args) => review::run(args),
        Command::Perft(args) => perft::run(args),
        Command::Bench(args) => block_on(bench::run(args)),
    };
    match outcome {
        Ok(()) => 0,
        Err(error) => {
            print_error(&format!("error: {error:#}\n"), arguments);
            1
        }
    }
}

/// Only our own lines, since a library's may quote what it was given.
fn log_to_standard_error() {
    let own = Targets::new().with_target(env!("CARGO_CRATE_NAME"), tracing::Level::INFO);
    let lines = fmt::layer().with_writer(io::stderr).with_ansi(false).with_target(false);
    tracing_subscriber::registry().with(lines).with(own).init();
}

/// Hides any PostgreSQL URL from the arguments that the message repeats, because it may hold a
/// password. That includes a URL given to the wrong flag.
fn print_error(message: &str, arguments: &[OsString]) {
    let mut message = message.to_owned();
    for argument in arguments {
        let argument = argument.to_string_lossy();
        let schemes = ["postgres://", "postgresql://"];
        if let Some(start) = schemes.iter().find_map(|scheme| argument.find(scheme)) {
            message = message.replace(&argument[start..], "postgres://…");
        }
    }
    let _ = io::stderr().write_all(message.as_bytes());
}

fn block_on(command: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    block_on_threads(None, command)
}

fn block_on_threads(
    threads: Option<NonZero<u8>>,
    command: impl Future<Output = anyhow::Result<()>>,
) -> anyhow::Result<()> {
    let runtime = server::runtime(threads)?;
    let outcome = runtime.block_on(command);
    // Dropping the runtime would wait for ever on a stuck blocking task, such as a name lookup.
    runtime.shutdown_timeout(Duration::from_millis(200));
    outcome
}
