//! A file of openings: a FEN or a list of moves on each line, or games in PDN.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, bail, ensure};

use crate::cli::output::as_text;
use crate::cli::pdn_file::load;
use crate::pdn::{self, FileError, Replayed, Verdict};
use crate::rules::{Position, Variant, is_blank};
use crate::tournament::MOST_OPENINGS;

/// The FEN after each opening.
pub fn read(file: &Path, variant: Variant) -> anyhow::Result<Vec<String>> {
    let read = || {
        let bytes = load(file)?;
        ensure!(bytes.len() <= pdn::MAX_FILE_BYTES, FileError::TooLarge);
        positions_in(&pdn::decode(&bytes), variant)
    };
    read().with_context(|| {
        format!("cannot read the openings in {}", as_text(&file.to_string_lossy()))
    })
}

fn positions_in(text: &str, variant: Variant) -> anyhow::Result<Vec<String>> {
    let text = text.replace("\r\n", "\n");
    let lines = (0..).zip(text.split(['\n', '\r']).map(|line| line.trim_matches(is_blank)));
    let mut lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let mut positions = Vec::new();
    let mut add = |position: Position| {
        ensure!(positions.len() < MOST_OPENINGS, "it has over {MOST_OPENINGS}, which is the limit");
        positions.push(position.to_string());
        Ok(())
    };
    if lines.clone().any(|(_, line)| line.starts_with('[')) {
        pdn::read(text.as_bytes(), Some(variant))?
            .try_for_each(|game| add(end_of(game, 0, variant)?))?;
    } else {
        lines
            .try_for_each(|(lines_before, line)| add(position_on(line, lines_before, variant)?))?;
    }
    ensure!(!positions.is_empty(), "it has none");
    Ok(positions)
}

fn position_on(line: &str, lines_before: u32, variant: Variant) -> anyhow::Result<Position> {
    let as_a_fen = match Position::from_fen(variant, line) {
        Ok(position) => return Ok(position),
        Err(error) => error,
    };
    let mut games = pdn::read(line.as_bytes(), Some(variant)).into_iter().flatten();
    match (games.next(), games.next()) {
        (Some(game), None) => end_of(game, lines_before, variant),
        (Some(_), Some(_)) => bail!("line {} has more than one opening", lines_before + 1),
        (None, _) => bail!(
            "line {} has no moves, and is no FEN: {}",
            lines_before + 1,
            as_text(&as_a_fen.to_string())
        ),
    }
}

fn end_of(
    Replayed { verdict, notes, .. }: Replayed,
    lines_before: u32,
    variant: Variant,
) -> anyhow::Result<Position> {
    let end = match verdict {
        Verdict::Legal(played) => played.end,
        Verdict::Stopped(_, fault) | Verdict::Unplayable(_, fault) => {
            bail!("line {}: {}", lines_before + fault.line, as_text(&fault.message))
        }
    };
    ensure!(
        end.variant() == variant,
        "it has a game of {}, but --variant is {variant}",
        end.variant()
    );
    for note in notes {
        let _ = writeln!(
            std::io::stderr(),
            "note at line {}: {}",
            lines_before + note.line,
            as_text(&note.message)
        );
    }
    Ok(end)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> anyhow::Result<Vec<String>> {
        positions_in(text, Variant::Checkers)
    }

    #[test]
    fn fens_lists_of_moves_and_pdn_give_the_same_positions() {
        let fens = read("11-15 23-19\n9-13").unwrap();
        assert!(fens.len() == 2 && fens[0].starts_with("B:W19,21") && fens[1].starts_with("W:"));
        for text in [
            fens.join("\r\n"),
            format!("# Ballot\r\r 1. 11–15 23–19 \r\"{}\"\r", fens[1]),
            "11-15, 23-19\n\n1. 9-13 *\n".to_owned(),
            "[Event \"a\"]\n1. 11-15\n23-19 *\n\n[Event \"b\"]\n1. 9-13 *".to_owned(),
        ] {
            assert_eq!(read(&text).unwrap(), fens, "{text}");
        }
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        for (text, cause) in [
            ("11-15\n\n11-15 23-20", "line 3"),
            ("11-15\nB:W99:B1", "line 2"),
            ("opening\n11-15", "line 1"),
            ("# none", "none"),
            (&"11-15\n".repeat(501), "limit"),
            ("[GameType \"20\"]\n1. 32-28 *", "international"),
        ] {
            let error = read(text).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
