//! A mark, a comment and a better line, to be put into a file beside a move that it already has.

use super::record::numbered;
use super::replay::{MainLine, Place, turn_round};
use crate::rules::characters::{MOVE_MARKS, split_digits};
use crate::rules::{Move, Position};

/// By this a move is known to have its critique already.
const OPENING: &str = " {Crownhead: ";

pub struct Critique<'a> {
    /// Such as `??`. A move keeps any mark of its own instead.
    pub mark: &'a str,
    /// It has no braces.
    pub comment: &'a str,
    pub better_line: &'a [Move],
}

impl Critique<'_> {
    /// A place in the file's `text` and what to insert there, for the move after `ply` others.
    /// `None` if it has a critique already.
    pub fn insertion(&self, game: &MainLine, ply: usize, text: &str) -> Option<(usize, String)> {
        let place @ Place { end, .. } = game.places[ply];
        let rest = skip_marks(&text[end..]);
        if rest.starts_with(OPENING) {
            return None;
        }
        let after_marks = text.len() - rest.len();
        let has_mark = after_marks > end || text[..end].ends_with(MOVE_MARKS);
        let mark = if has_mark { "" } else { self.mark };
        let variation = self.variation(game, ply, place);
        Some((after_marks, format!("{mark}{OPENING}{}}} ({variation})", self.comment)))
    }

    /// On the board and with the move numbers of the record.
    fn variation(
        &self,
        game: &MainLine,
        ply: usize,
        Place { number, is_reply, .. }: Place,
    ) -> String {
        let after =
            |start, moves: &[Move]| moves.iter().fold(start, |at: Position, &it| at.play(it));
        let (mut before, mut line) =
            (after(game.start, &game.moves[..ply]), self.better_line.to_vec());
        if game.is_turned {
            let written =
                turn_round(&mut game.moves[..ply].to_vec(), game.start, game.start.passed());
            turn_round(&mut line, std::mem::replace(&mut before, written), written);
        }
        let notations = before.write_line(&line);
        match number {
            0 => Vec::from_iter(notations).join(" "),
            _ => Vec::from_iter(numbered(notations, number, is_reply)).join(" "),
        }
    }
}

/// The text after what an author has put behind a move: a note's letter, `!`, `(?)` or `$4`.
fn skip_marks(text: &str) -> &str {
    let mut rest = text.trim_start_matches(char::is_alphabetic);
    loop {
        let next = rest.trim_start_matches([' ', '\t']);
        let in_brackets = next.strip_prefix('(').map(|it| it.trim_start_matches(['!', '?']));
        rest = match (in_brackets.and_then(|it| it.strip_prefix(')')), next.strip_prefix('$')) {
            (Some(after), _) => after,
            (_, Some(glyph)) => split_digits(glyph).1,
            _ if next.starts_with(['!', '?']) => &next[1..],
            _ => return rest,
        };
    }
}
