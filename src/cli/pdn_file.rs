//! Reading a PDN file for a command, and telling a terminal about it.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::pdn::{self, Games, Replayed, Verdict};
use crate::rules::{Position, Side, Variant};

#[derive(clap::Args)]
pub struct Args {
    /// The PDN file, or - for standard input
    file: PathBuf,
    #[arg(long, help = format!("For games that do not say what they are: {}", Variant::keys()))]
    variant: Option<Variant>,
}

impl Args {
    pub fn games(&self) -> anyhow::Result<Games> {
        let cannot_read = || format!("cannot read {}", printable(&self.file.to_string_lossy()));
        pdn::read(&load(&self.file).with_context(cannot_read)?, self.variant)
            .with_context(cannot_read)
    }
}

/// Stops one byte past the limit, since the file may be a pipe without an end.
pub fn load(file: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if file == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(file)?) };
    let mut bytes = Vec::new();
    source.take(pdn::MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A reader such as `head` may leave early, which is no failure.
pub fn ignore_broken_pipe(written: io::Result<()>) -> io::Result<()> {
    written.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}

/// The game's event and players in parentheses, as far as they are known.
pub fn title(game: &Replayed) -> String {
    let variant = match &game.verdict {
        Verdict::Legal(played) | Verdict::Stopped(played, _) => Some(played.start.variant()),
        Verdict::Unplayable(variant, _) => *variant,
    };
    let opener =
        variant.filter(|it| it.is_draughts()).map_or(Side::Black, |it| Position::start(it).turn());
    let players = match [opener, !opener].map(|side| game.tag(&side.to_string())) {
        [None, None] => None,
        [first, second] => Some(format!("{} v {}", first.unwrap_or("?"), second.unwrap_or("?"))),
    };
    let parts: Vec<&str> = game.tag("Event").into_iter().chain(players.as_deref()).collect();
    if parts.is_empty() { String::new() } else { format!(" ({})", parts.join(": ")) }
}

/// Escapes any character that could control a terminal, break the line or reverse its text.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}
