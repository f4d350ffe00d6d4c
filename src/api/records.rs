//! Games to and from Portable Draughts Notation.

mod memory_budget;
mod time_slices;

use std::sync::LazyLock;
use std::time::{Duration, UNIX_EPOCH};

use futures_util::{Stream, TryStreamExt};

use self::memory_budget::MemoryBudget;
use self::time_slices::in_time_slices;
use super::caller::Caller;
use super::proto::{ErrorReason, PdnFault, PdnNote, ReplayPdnResponse};
use super::{Error, board};
use crate::backlog::Backlog;
use crate::game::{GameResult, TimeControl, Timestamp};
use crate::hub::Snapshot;
use crate::own_task::run_one_at_a_time;
use crate::pdn::{self, Cause, Fault, MainLine, Note, Outcome, Record, Replayed, Verdict};
use crate::rules::{BySide, Variant};

static MEMORY: LazyLock<MemoryBudget> = LazyLock::new(MemoryBudget::default);

pub fn export(snapshot: &Snapshot) -> String {
    export_with(snapshot, &[], None)
}

pub fn export_with(
    snapshot: &Snapshot,
    move_times: &[Duration],
    event: Option<pdn::Event>,
) -> String {
    let game = &snapshot.game;
    let ending = game.result().map(ending);
    let players = BySide::from_fn(|side| snapshot.seated(side));
    let created = UNIX_EPOCH + game.created_at().since(Timestamp::EPOCH);
    let record = Record {
        hosted: Some((&game.id().to_string(), created)),
        names: BySide::from_fn(|side| {
            players[side].as_ref().map(|player| &*player.name).filter(|name| !name.is_empty())
        }),
        time_control: game.settings().time_control.map(|control| match control {
            TimeControl::Bank { initial, increment } => {
                pdn::TimeControl::Bank { initial, increment }
            }
            TimeControl::PerMove(allowance) => pdn::TimeControl::PerMove(allowance),
        }),
        start: game.settings().start,
        moves: &game.line().moves(),
        move_times,
        event,
        ending: ending.as_ref().map(|(outcome, why)| (*outcome, why.as_str())),
    };
    record.to_string()
}

pub fn outcome(result: GameResult) -> Outcome {
    match result {
        GameResult::Win(winner, _) => Outcome::Win(winner),
        GameResult::Draw(_) => Outcome::Draw,
        GameResult::Void(_) => Outcome::Void,
    }
}

/// The outcome, and the contract's name for its reason in plain words.
fn ending(result: GameResult) -> (Outcome, String) {
    let reason = board::result(result).reason().as_str_name().trim_start_matches("END_REASON_");
    (outcome(result), reason.to_lowercase().replace('_', " "))
}

pub async fn replay(
    caller: Caller,
    backlog: Backlog,
    file: Vec<u8>,
    variant: Option<Variant>,
) -> Result<impl Stream<Item = tonic::Result<ReplayPdnResponse>> + Send + 'static, Error> {
    // A file over the size limit is counted as if it were at the limit. Its caller then learns that
    // the file is too large, instead of being told to wait for memory.
    let mut lease = MEMORY.lease(caller, file.len().min(pdn::MAX_FILE_BYTES) * pdn::MAX_GROWTH)?;
    let _file = backlog.charge(file.len());
    let games =
        run_one_at_a_time(move || pdn::read(&file, variant)).await.map_err(Error::invalid)?;
    lease.shrink_to(games.text().len());
    let counted = (lease, backlog.charge(games.text().len()));
    let replies = games.map(move |game| {
        // The closure owns it, so the memory stays counted until the text is dropped.
        let _counted = &counted;
        reply(game)
    });
    Ok(in_time_slices(replies)
        .map_err(|error| Error::new(ErrorReason::QuotaExceeded, error).into()))
}

fn reply(Replayed { tags, verdict, notes }: Replayed) -> ReplayPdnResponse {
    let reply = match verdict {
        Verdict::Legal(played) => main_line(&played),
        Verdict::Stopped(played, cause) => {
            ReplayPdnResponse { fault: Some(fault(cause)), ..main_line(&played) }
        }
        Verdict::Unplayable(variant, cause) => ReplayPdnResponse {
            variant: variant.map_or(0, board::variant),
            fault: Some(fault(cause)),
            ..Default::default()
        },
    };
    ReplayPdnResponse {
        tags: tags.into_iter().map(|tag| (tag.name, tag.value)).collect(),
        notes: notes.into_iter().map(|Note { message, line }| PdnNote { message, line }).collect(),
        ..reply
    }
}

fn main_line(MainLine { start, moves, end, .. }: &MainLine) -> ReplayPdnResponse {
    ReplayPdnResponse {
        variant: board::variant(start.variant()),
        start_fen: start.to_string(),
        moves: start.write_line(moves).collect(),
        final_fen: end.to_string(),
        ..Default::default()
    }
}

fn fault(Fault { cause, message, line }: Fault) -> PdnFault {
    let reason = match cause {
        Cause::Malformed => ErrorReason::InvalidRequest,
        Cause::OtherGame => ErrorReason::UnsupportedVariant,
        Cause::Position => ErrorReason::InvalidPosition,
        Cause::Move(fault) => fault.into(),
    };
    PdnFault { reason: reason.into(), message, line }
}
