//! `crownhead review`: prints a PDN file again, with the engine's remarks among its own.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::ensure;

use super::pdn_file::{self, ignore_broken_pipe, printable, title};
use crate::engine::{Engine, Judgement, REVIEW_TIME, Review};
use crate::pdn::{Critique, Games, MainLine, Note, Verdict};

/// Further on, a line is little more than a guess.
const SHOWN_PLIES: usize = 6;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    source: pdn_file::Args,
    /// How long to search each turn
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    #[arg(default_value = humantime::format_duration(REVIEW_TIME).to_string())]
    time_limit: Duration,
}

pub fn run(Args { source, time_limit }: Args) -> anyhow::Result<()> {
    let (games, engine) = (source.games()?, Engine::new());
    let mut reviewer = Reviewer { games, engine, time_limit, printed: 0, count: 0, faults: 0 };
    ignore_broken_pipe(reviewer.review_all())?;
    let Reviewer { count, faults, .. } = reviewer;
    ensure!(faults == 0, "{faults} of {count} games could not be reviewed to their end");
    Ok(())
}

struct Reviewer {
    games: Games,
    engine: Engine,
    time_limit: Duration,
    /// How much of the file's text has been printed.
    printed: usize,
    count: usize,
    faults: usize,
}

impl Reviewer {
    fn review_all(&mut self) -> io::Result<()> {
        let tell = |line: String| drop(writeln!(io::stderr(), "{}", printable(&line)));
        while let Some(game) = self.games.next() {
            self.count += 1;
            let mut summary = Vec::new();
            if let Verdict::Legal(played) | Verdict::Stopped(played, _) = &game.verdict {
                summary.push(format!(
                    "{} of {} plies marked",
                    self.review(played)?,
                    played.moves.len()
                ));
            }
            if let Verdict::Stopped(_, fault) | Verdict::Unplayable(_, fault) = &game.verdict {
                self.faults += 1;
                summary.push(format!("fault at line {}: {}", fault.line, fault.message));
            }
            tell(format!("game {}{}: {}", self.count, title(&game), summary.join("; ")));
            for Note { message, line } in &game.notes {
                tell(format!("  note at line {line}: {message}"));
            }
        }
        self.print_up_to(self.games.text().len(), "")
    }

    /// Gives the number of moves that it has marked.
    fn review(&mut self, game: &MainLine) -> io::Result<usize> {
        let (mut marked, mut position) = (0, game.start);
        for (ply, &played) in game.moves.iter().enumerate() {
            let is_forced = position.legal_moves().len() == 1;
            position = position.play(played);
            if is_forced {
                continue;
            }
            let began = Instant::now();
            let stop = &mut || began.elapsed() >= self.time_limit;
            let Review { judgement, chances, mut better_line, .. } =
                self.engine.review(&game.start, &game.moves[..ply], played, stop);
            let (mark, name) = match judgement {
                Judgement::Forced | Judgement::Good => continue,
                Judgement::Inaccuracy => ("?!", "inaccuracy"),
                Judgement::Mistake => ("?", "mistake"),
                Judgement::Blunder => ("??", "blunder"),
            };
            let [best, left] = chances.map(|share| 100.0 * share);
            let comment = &format!("{name}, chances fall from {best:.0}% to {left:.0}%");
            better_line.truncate(SHOWN_PLIES);
            let critique = Critique { mark, comment, better_line: &better_line };
            if let Some((place, insertion)) = critique.insertion(game, ply, self.games.text()) {
                self.print_up_to(place, &insertion)?;
            }
            marked += 1;
        }
        Ok(marked)
    }

    fn print_up_to(&mut self, place: usize, then: &str) -> io::Result<()> {
        let place = place.max(self.printed);
        let from = std::mem::replace(&mut self.printed, place);
        write!(io::stdout(), "{}{then}", &self.games.text()[from..place])?;
        io::stdout().flush()
    }
}
