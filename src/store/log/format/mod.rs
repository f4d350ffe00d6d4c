//! The stored form of an event: its length, one of these records in protobuf, and a CRC-32.
//!
//! The records stand apart from the game's own types so that those are free to change. They may
//! gain fields and kinds of change, but only along with a new format of the stores, so that older
//! releases keep out.

mod creation;
mod squeezed;

use std::sync::Arc;
use std::time::Duration;

use prost::Message;

use self::creation::Creation;
pub use self::creation::{decode_settings, encode_settings};
pub use self::squeezed::Squeezed;
use super::numbers::Numbered;
use crate::game::{
    self, DrawWithMove, NewClock, Offer, OfferKind, PlayerId, Rating, StartRatings, TimeControl,
    Timestamp, Verdict,
};
use crate::rules::{BySide, MoveKind, Route, Side, Square};

/// Times and durations are in microseconds. A square is one byte: its column on the grid of
/// [`Square`], then its rank.
#[derive(Clone, Message)]
pub struct Record {
    #[prost(int64, tag = "1")]
    pub at: i64,
    #[prost(
        oneof = "Change",
        tags = "2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 18, 19, 20"
    )]
    change: Option<Change>,
    /// With the event that starts a rated game: White's rating and deviation, then Black's.
    #[prost(double, repeated, tag = "17")]
    ratings: Vec<f64>,
}

/// An offer is twice the number of its kind, plus that of its side.
#[derive(Clone, prost::Oneof)]
enum Change {
    /// The usual `Moved` in fewer bytes: the two squares of a slide, with no donor and no offer.
    #[prost(uint32, tag = "2")]
    Slid(u32),
    #[prost(message, tag = "3")]
    Moved(Moved),
    #[prost(message, tag = "4")]
    Created(Box<Creation>),
    #[prost(string, tag = "5")]
    Joined(String),
    #[prost(uint32, tag = "6")]
    Offered(u32),
    #[prost(uint32, tag = "7")]
    Declined(u32),
    #[prost(uint32, tag = "8")]
    Accepted(u32),
    #[prost(uint32, tag = "9")]
    Resigned(u32),
    #[prost(uint32, tag = "10")]
    Aborted(u32),
    #[prost(uint64, tag = "11")]
    ClockExtended(u64),
    #[prost(message, tag = "12")]
    DeadlinePassed(()),
    #[prost(message, tag = "13")]
    Restored(Restored),
    #[prost(uint32, tag = "14")]
    Forfeited(u32),
    /// The number of the side that wins, 2 for a draw, or 3 for a void game.
    #[prost(uint32, tag = "15")]
    Adjudicated(u32),
    #[prost(uint32, tag = "16")]
    Claimed(u32),
    #[prost(uint32, tag = "18")]
    Withdrawn(u32),
    #[prost(message, tag = "19")]
    ClockOffered(ClockOffer),
    #[prost(message, tag = "20")]
    ClockChanged(ClockOffer),
}

#[derive(Clone, Message)]
struct ClockOffer {
    #[prost(uint32, tag = "1")]
    side: u32,
    #[prost(uint64, optional, tag = "2")]
    initial: Option<u64>,
    #[prost(uint64, tag = "3")]
    increment: u64,
    #[prost(uint64, optional, tag = "4")]
    per_move: Option<u64>,
}

#[derive(Clone, PartialEq, Message)]
struct Moved {
    #[prost(uint32, tag = "1")]
    kind: u32,
    #[prost(bytes = "vec", tag = "2")]
    path: Vec<u8>,
    #[prost(uint32, optional, tag = "3")]
    donor: Option<u32>,
    #[prost(uint32, tag = "4")]
    draw: u32,
}

#[derive(Clone, Message)]
struct Restored {
    #[prost(uint32, tag = "1")]
    revision: u32,
    #[prost(fixed64, tag = "2")]
    epoch: u64,
}

impl Record {
    pub fn of(event: &game::Event) -> Self {
        let ratings = match &event.change {
            game::Change::Created(creation) => creation.ratings.as_deref(),
            game::Change::Joined(_, ratings) => ratings.as_deref(),
            _ => None,
        };
        let ratings =
            ratings.copied().into_iter().flatten().flat_map(|it| [it.value, it.deviation]);
        Self { at: event.at.0, change: Some(Change::of(&event.change)), ratings: ratings.collect() }
    }

    pub fn into_event(self) -> Option<game::Event> {
        let rating = |pair: &[f64]| Rating { value: pair[0], deviation: pair[1] };
        let ratings = match &self.ratings[..] {
            [] => None,
            all @ [_, _, _, _] if all.iter().all(|number| number.is_finite()) => {
                Some(Arc::new(BySide { white: rating(&all[..2]), black: rating(&all[2..]) }))
            }
            _ => return None,
        };
        Some(game::Event { at: Timestamp(self.at), change: self.change?.read(ratings)? })
    }

    pub fn write_to(&self, bytes: &mut Vec<u8>) {
        let start = bytes.len();
        self.encode_length_delimited(bytes).expect("a vector has room");
        bytes.extend(checksum(&bytes[start..]).to_le_bytes());
    }

    /// The first record of `bytes`, and what follows it.
    pub fn read_from(bytes: &[u8]) -> Option<(Self, &[u8])> {
        let mut rest = bytes;
        let record = Self::decode_length_delimited(&mut rest).ok()?;
        let sum = checksum(&bytes[..bytes.len() - rest.len()]);
        Some((record, rest.strip_prefix(&sum.to_le_bytes())?))
    }

    pub fn revision_after(&self, previous: u32) -> u32 {
        match &self.change {
            Some(Change::Restored(restored)) => restored.revision,
            _ => previous.saturating_add(1),
        }
    }

    /// Replaces any ids that it holds.
    pub fn set_players(&mut self, host: &str, opponent: &str) {
        match &mut self.change {
            Some(Change::Joined(player)) => *player = opponent.to_owned(),
            Some(Change::Created(creation)) => {
                creation.host = host.to_owned();
                if creation.other_seat >= 2 {
                    creation.opponent = opponent.to_owned();
                }
            }
            _ => {}
        }
    }
}

pub fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}

impl Change {
    fn of(change: &game::Change) -> Self {
        let square = |square: Square| square.column() << 4 | square.rank();
        let offer = |offer: Offer| 2 * offer.kind.number() + offer.side.number();
        match *change {
            game::Change::Created(ref creation) => Self::Created(Box::new(Creation::of(creation))),
            game::Change::Joined(ref player, _) => Self::Joined(player.as_str().to_owned()),
            game::Change::Moved { played, draw } => {
                let path: Vec<_> = played.path().map(square).collect();
                let donor = played.donor().map(|donor| square(donor).into());
                match (played.kind(), &path[..], donor, draw) {
                    (MoveKind::Slide, &[from, to], None, DrawWithMove::No) => {
                        Self::Slid(u16::from_be_bytes([from, to]).into())
                    }
                    (kind, ..) => {
                        Self::Moved(Moved { kind: kind.number(), path, donor, draw: draw.number() })
                    }
                }
            }
            game::Change::Offered(made) => Self::Offered(offer(made)),
            game::Change::Declined(made) => Self::Declined(offer(made)),
            game::Change::Accepted(made) => Self::Accepted(offer(made)),
            game::Change::Withdrawn(made) => Self::Withdrawn(offer(made)),
            game::Change::ClockOffered(side, clock) => {
                Self::ClockOffered(ClockOffer::of(side, clock))
            }
            game::Change::ClockChanged(side, clock) => {
                Self::ClockChanged(ClockOffer::of(side, clock))
            }
            game::Change::Resigned(side) => Self::Resigned(side.number()),
            game::Change::Aborted(side) => Self::Aborted(side.number()),
            game::Change::ClockExtended(by) => Self::ClockExtended(micros(by)),
            game::Change::DeadlinePassed => Self::DeadlinePassed(()),
            game::Change::Forfeited(side) => Self::Forfeited(side.number()),
            game::Change::Claimed(side) => Self::Claimed(side.number()),
            game::Change::Adjudicated(Verdict::Win(side)) => Self::Adjudicated(side.number()),
            game::Change::Adjudicated(Verdict::Draw) => Self::Adjudicated(2),
            game::Change::Adjudicated(Verdict::Void) => Self::Adjudicated(3),
            game::Change::Restored { revision, epoch } => {
                Self::Restored(Restored { revision, epoch })
            }
        }
    }

    fn read(self, ratings: StartRatings) -> Option<game::Change> {
        let square = |byte: u8| Square::new(byte >> 4, byte & 0xf);
        let offer = |number: u32| {
            let (kind, side) =
                (OfferKind::from_number(number / 2)?, Side::from_number(number % 2)?);
            Some(Offer { kind, side })
        };
        Some(match self {
            Self::Created(creation) => game::Change::Created(Arc::new(creation.read(ratings)?)),
            Self::Joined(player) => game::Change::Joined(PlayerId::stored(&player), ratings),
            Self::Slid(squares) => {
                let [from, to] = u16::try_from(squares).ok()?.to_be_bytes().map(square);
                let played = Route::from_parts(MoveKind::Slide, &[from?, to?], None)?;
                game::Change::Moved { played, draw: DrawWithMove::No }
            }
            Self::Moved(Moved { kind, path, donor, draw }) => {
                let path: Vec<_> = path.into_iter().map(square).collect::<Option<_>>()?;
                let donor = match donor {
                    Some(byte) => Some(square(byte.try_into().ok()?)?),
                    None => None,
                };
                let played = Route::from_parts(MoveKind::from_number(kind)?, &path, donor)?;
                game::Change::Moved { played, draw: DrawWithMove::from_number(draw)? }
            }
            Self::Offered(made) => game::Change::Offered(offer(made)?),
            Self::Declined(made) => game::Change::Declined(offer(made)?),
            Self::Accepted(made) => game::Change::Accepted(offer(made)?),
            Self::Withdrawn(made) => game::Change::Withdrawn(offer(made)?),
            Self::ClockOffered(made) => {
                game::Change::ClockOffered(Side::from_number(made.side)?, made.clock())
            }
            Self::ClockChanged(made) => {
                game::Change::ClockChanged(Side::from_number(made.side)?, made.clock())
            }
            Self::Resigned(side) => game::Change::Resigned(Side::from_number(side)?),
            Self::Aborted(side) => game::Change::Aborted(Side::from_number(side)?),
            Self::ClockExtended(by) => game::Change::ClockExtended(Duration::from_micros(by)),
            Self::DeadlinePassed(()) => game::Change::DeadlinePassed,
            Self::Forfeited(side) => game::Change::Forfeited(Side::from_number(side)?),
            Self::Claimed(side) => game::Change::Claimed(Side::from_number(side)?),
            Self::Adjudicated(2) => game::Change::Adjudicated(Verdict::Draw),
            Self::Adjudicated(3) => game::Change::Adjudicated(Verdict::Void),
            Self::Adjudicated(side) => {
                game::Change::Adjudicated(Verdict::Win(Side::from_number(side)?))
            }
            Self::Restored(Restored { revision, epoch }) => {
                game::Change::Restored { revision, epoch }
            }
        })
    }
}

impl ClockOffer {
    fn of(side: Side, NewClock(control): NewClock) -> Self {
        let (initial, increment, per_move) = times_of(control);
        Self { side: side.number(), initial, increment, per_move }
    }

    fn clock(&self) -> NewClock {
        NewClock(time_control((self.initial, self.increment, self.per_move)))
    }
}

/// A time control as `initial`, `increment` and `per_move`.
type Times = (Option<u64>, u64, Option<u64>);

fn times_of(control: Option<TimeControl>) -> Times {
    match control {
        None => (None, 0, None),
        Some(TimeControl::Bank { initial, increment }) => {
            (Some(micros(initial)), micros(increment), None)
        }
        Some(TimeControl::PerMove(per_move)) => (None, 0, Some(micros(per_move))),
    }
}

fn time_control((initial, increment, per_move): Times) -> Option<TimeControl> {
    let span = Duration::from_micros;
    let bank = |initial| TimeControl::Bank { initial: span(initial), increment: span(increment) };
    initial.map(bank).or(per_move.map(span).map(TimeControl::PerMove))
}

fn micros(span: Duration) -> u64 {
    span.as_micros().try_into().unwrap_or(u64::MAX)
}
