//! A game written as PDN.

use std::fmt::{self, Display};
use std::time::{Duration, SystemTime};

use super::game_type;
use super::tag::Escaped;
use crate::rules::{BySide, Move, Position, Side, Variant};

const LINE_WIDTH: usize = 79;

/// What is written about a game. `Display` writes it.
pub struct Record<'a> {
    /// The id and the time of creation of a game that a server hosts.
    pub hosted: Option<(&'a str, SystemTime)>,
    pub event: Option<Event<'a>>,
    /// None for an empty seat.
    pub names: BySide<Option<&'a str>>,
    pub time_control: Option<TimeControl>,
    pub start: Position,
    pub moves: &'a [Move],
    /// How long each move took. It may be empty.
    pub move_times: &'a [Duration],
    /// How the game ended and, in a few words, why. None while it goes on.
    pub ending: Option<(Outcome, &'a str)>,
}

/// The tournament that a game is part of.
#[derive(Clone, Copy)]
pub struct Event<'a> {
    pub name: &'a str,
    pub round: Option<usize>,
    /// Names need not differ, so these tell the entrants apart.
    pub player_ids: BySide<&'a str>,
    /// What the game counts for, if the organizer has decided that.
    pub ruling: Option<Outcome>,
}

#[derive(Clone, Copy)]
pub enum Outcome {
    Win(Side),
    Draw,
    Void,
}

#[derive(Clone, Copy)]
pub enum TimeControl {
    Bank { initial: Duration, increment: Duration },
    PerMove(Duration),
}

impl Record<'_> {
    /// The side that starts a usual game: `1-0` is its win, and move numbers count its moves.
    fn first_side(&self) -> Side {
        Position::start(self.start.variant()).turn()
    }

    fn result(&self, outcome: Option<Outcome>) -> &'static str {
        let [first_wins, second_wins, draw] = match self.start.variant() {
            Variant::International => ["2-0", "0-2", "1-1"],
            _ => ["1-0", "0-1", "1/2-1/2"],
        };
        match outcome {
            Some(Outcome::Win(winner)) if winner == self.first_side() => first_wins,
            Some(Outcome::Win(_)) => second_wins,
            Some(Outcome::Draw) => draw,
            Some(Outcome::Void) | None => "*",
        }
    }

    fn write_tags(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut tag = |name: &str, value: &str| writeln!(f, "[{name} \"{}\"]", Escaped(value));
        let variant = self.start.variant();
        let created = self.hosted.map(|(_, at)| humantime::format_rfc3339_seconds(at).to_string());
        let created = created.as_ref().and_then(|at| at.trim_end_matches('Z').split_once('T'));
        let (date, time) = created.unwrap_or(("????-??-??", "??:??:??"));

        tag("Event", self.event.map_or("Crownhead game", |event| event.name))?;
        tag("Site", "?")?;
        tag("Date", &date.replace('-', "."))?;
        let round = self.event.and_then(|event| event.round);
        tag("Round", &round.map_or("?".to_owned(), |round| round.to_string()))?;
        for side in [self.first_side(), !self.first_side()] {
            tag(&side.to_string(), self.names[side].unwrap_or("?"))?;
        }
        tag("Result", self.result(self.ending.map(|(outcome, _)| outcome)))?;
        let (number, name) = game_type::tags_of(variant);
        number.map_or(Ok(()), |number| tag("GameType", number))?;
        name.map_or(Ok(()), |name| tag("Variant", &name))?;
        if self.start != Position::start(variant) {
            // Programs older than PDN 3.0 ignore a FEN without this.
            tag("SetUp", "1")?;
            tag("FEN", &self.start.to_string())?;
        }
        tag("Termination", self.ending.map_or("unterminated", |(_, why)| why))?;
        if let Some(Event { player_ids, ruling, .. }) = self.event {
            Side::BOTH
                .into_iter()
                .try_for_each(|side| tag(&format!("{side}Id"), player_ids[side]))?;
            ruling.map_or(Ok(()), |_| tag("Ruling", self.result(ruling)))?;
        }
        let Some((id, _)) = self.hosted else { return Ok(()) };
        tag("TimeControl", &self.time_control.map_or("-".to_owned(), |time| time.to_string()))?;
        tag("UTCTime", time)?;
        tag("GameId", id)
    }

    /// Each move with its number, where it has one.
    fn numbered_moves(&self) -> impl Iterator<Item = String> {
        numbered(self.start.write_line(self.moves), 1, self.start.turn() != self.first_side())
    }
}

/// Puts move numbers before a line, whose first move may be the reply within its number.
pub(super) fn numbered(
    notations: impl Iterator<Item = String>,
    first: u32,
    is_reply: bool,
) -> impl Iterator<Item = String> {
    let skipped = u32::from(is_reply);
    (skipped..).zip(notations).map(move |(ply, notation)| match ply {
        _ if ply % 2 == 0 => format!("{}. {notation}", first.saturating_add(ply / 2)),
        _ if ply == skipped => format!("{first}... {notation}"),
        _ => notation,
    })
}

/// The standard's command for the elapsed time of a move, which counts in whole seconds.
fn time_comment(time: &Duration) -> String {
    let seconds = (time.as_millis() + 500) / 1_000;
    format!("{{[%emt {}:{:02}:{:02}]}}", seconds / 3_600, seconds / 60 % 60, seconds % 60)
}

impl Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write_tags(f)?;
        // PDN 3.0 ends every game with a star, and leaves the result to its tag.
        let mut column = LINE_WIDTH;
        let mut times = self.move_times.iter().map(time_comment);
        let words = self.numbered_moves().flat_map(|played| [Some(played), times.next()]);
        for word in words.flatten().chain(["*".to_owned()]) {
            column += 1 + word.len();
            if column > LINE_WIDTH {
                column = word.len();
                write!(f, "\n{word}")?;
            } else {
                write!(f, " {word}")?;
            }
        }
        writeln!(f)
    }
}

/// The standard counts in whole seconds.
impl Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Bank { initial, increment: Duration::ZERO } => write!(f, "{}", initial.as_secs()),
            Self::Bank { initial, increment } => {
                write!(f, "{}+{}", initial.as_secs(), increment.as_secs())
            }
            Self::PerMove(allowance) => write!(f, "1/{}", allowance.as_secs()),
        }
    }
}
