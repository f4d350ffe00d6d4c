//! Records in under half of their stored size, for memory alone: with no checksums, with each time
//! counted from the one before, and with the commonest moves in a short form.

use prost::Message;
use serde::{Deserialize, Serialize};

use super::{Change, Moved, Numbered, Record};
use crate::game::DrawWithMove;
use crate::rules::MoveKind;

/// The microseconds since the record before, and the rest of the record.
#[derive(Serialize, Deserialize)]
pub struct Squeezed(u64, Form);

#[derive(Serialize, Deserialize)]
enum Form {
    Slide([u8; 2]),
    /// With one hop, and no offer.
    Jump([u8; 2]),
    /// The record in protobuf, without its time.
    Other(Vec<u8>),
}

impl Squeezed {
    pub fn of(record: Record, time_before: i64) -> Self {
        // A move has no ratings, so its change is all that there is to keep.
        let short = match &record.change {
            &Some(Change::Slid(squares)) => {
                u16::try_from(squares).ok().map(|squares| Form::Slide(squares.to_be_bytes()))
            }
            Some(Change::Moved(moved)) => (moved.path[..].try_into().ok())
                .filter(|&squares| *moved == jump(squares))
                .map(Form::Jump),
            _ => None,
        };
        let later_by = record.at.wrapping_sub(time_before).cast_unsigned();
        let other = || Form::Other(Record { at: 0, ..record }.encode_to_vec());
        Self(later_by, short.unwrap_or_else(other))
    }

    pub fn into_record(self, time_before: i64) -> Option<Record> {
        let of = |change| Record { change: Some(change), ..Record::default() };
        let record = match self.1 {
            Form::Slide(squares) => of(Change::Slid(u16::from_be_bytes(squares).into())),
            Form::Jump(squares) => of(Change::Moved(jump(squares))),
            Form::Other(bytes) => Record::decode(&bytes[..]).ok()?,
        };
        Some(Record { at: time_before.wrapping_add_unsigned(self.0), ..record })
    }
}

fn jump(squares: [u8; 2]) -> Moved {
    let (kind, draw) = (MoveKind::Jump.number(), DrawWithMove::No.number());
    Moved { kind, path: squares.into(), donor: None, draw }
}
