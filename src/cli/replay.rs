//! `crownhead replay`: checks each game of a PDN file against the rules.

use std::io::{self, Write};

use anyhow::ensure;

use super::pdn_file::{Args, ignore_broken_pipe, printable, title};
use crate::pdn::{Note, Verdict};

pub fn run(args: Args) -> anyhow::Result<()> {
    let games = args.games()?;
    let mut out = io::BufWriter::new(io::stdout().lock());
    let (mut count, mut faults) = (0, 0);
    for game in games {
        count += 1;
        let verdict = match &game.verdict {
            Verdict::Legal(played) => format!("ok, {} plies, {}", played.moves.len(), played.end),
            Verdict::Stopped(_, fault) | Verdict::Unplayable(_, fault) => {
                faults += 1;
                format!("fault at line {}: {}", fault.line, fault.message)
            }
        };
        let line = printable(&format!("game {count}{}: {verdict}", title(&game)));
        ignore_broken_pipe(writeln!(out, "{line}"))?;
        for Note { message, line } in &game.notes {
            ignore_broken_pipe(writeln!(out, "  note at line {line}: {}", printable(message)))?;
        }
    }
    ignore_broken_pipe(out.flush())?;
    ensure!(faults == 0, "{faults} of {count} games could not be replayed");
    Ok(())
}
