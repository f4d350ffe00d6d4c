//! The fields of requests, checked and turned into the game's own types.

use std::time::Duration;

use super::proto::create_game_request::Opponent;
use super::proto::{self, ErrorReason};
use super::{Api, Error, board};
use crate::engine::Level;
use crate::game::{
    Command, GameId, MoveInput, NewClock, OfferKind, Revision, Settings, Stakes, Status,
    TimeControl, Timestamp, Verdict,
};
use crate::hub::{self, Against, Intent, Label, Tags, View};
use crate::rules::{Move, Position, Side, Variant, is_blank};

const MAX_LABEL_CHARS: usize = 128;
/// For a report's note, and for a ban's reason.
pub const MAX_NOTE_CHARS: usize = 1_000;
/// More than any move visits, so a path that is cut here is refused as the whole one would be.
const MAX_PATH_SQUARES: usize = 64;

pub fn game_id(text: &str) -> Result<GameId, Error> {
    text.parse().map_err(|_| hub::Error::GameNotFound.into())
}

/// On the wire, 0 stands for none.
pub fn revision(number: u32) -> Option<Revision> {
    (number != 0).then_some(number)
}

pub fn view(number: i32) -> Result<View, Error> {
    Ok(match known("view", number)? {
        proto::GameView::Unspecified | proto::GameView::Full => View::Full,
        proto::GameView::Compact => View::Compact,
    })
}

pub fn offer_kind(number: i32) -> Result<OfferKind, Error> {
    match known("kind", number)? {
        proto::OfferKind::Unspecified => Err(Error::invalid("kind is required")),
        proto::OfferKind::Draw => Ok(OfferKind::Draw),
        proto::OfferKind::Takeback => Ok(OfferKind::Takeback),
        proto::OfferKind::Abandon => Ok(OfferKind::Abandon),
        proto::OfferKind::ChangeClock => Ok(OfferKind::ChangeClock),
    }
}

pub fn offer(request: &proto::MakeOfferRequest) -> Result<Command, Error> {
    let seen = revision(request.seen_revision);
    match (offer_kind(request.kind)?, request.time_control) {
        (OfferKind::ChangeClock, control) => Ok(Command::OfferClock {
            clock: NewClock(control.map(time_control).transpose()?),
            seen,
        }),
        (kind, None) => Ok(Command::Offer { kind, seen }),
        _ => Err(Error::invalid("time_control goes only with OFFER_KIND_CHANGE_CLOCK")),
    }
}

/// Zero if unset.
pub fn duration(field: &str, span: Option<prost_types::Duration>) -> Result<Duration, Error> {
    let prost_types::Duration { seconds, nanos } = span.unwrap_or_default();
    match (u64::try_from(seconds), u32::try_from(nanos)) {
        (Ok(seconds), Ok(nanos @ ..1_000_000_000)) => Ok(Duration::new(seconds, nanos)),
        (Ok(_), Ok(_)) => Err(Error::invalid(format!("{field} has nanos of a second or more"))),
        _ => Err(Error::invalid(format!("{field} cannot be negative"))),
    }
}

/// How long to search, which is the `usual` time unless the caller says.
pub fn time_limit(
    asked: Option<prost_types::Duration>,
    usual: Duration,
) -> Result<Duration, Error> {
    duration("time_limit", asked).map(|asked| if asked.is_zero() { usual } else { asked })
}

pub fn bounded<'a>(field: &str, text: &'a str, max_chars: usize) -> Result<&'a str, Error> {
    match text.chars().nth(max_chars) {
        Some(_) => Err(Error::invalid(format!("{field} is longer than {max_chars} characters"))),
        None => Ok(text),
    }
}

pub fn known<T: TryFrom<i32>>(field: &str, number: i32) -> Result<T, Error> {
    T::try_from(number).map_err(|_| Error::invalid(format!("{field} has no value {number}")))
}

pub fn variant(number: i32) -> Result<Option<Variant>, Error> {
    let known = Variant::ALL.into_iter().find(|&known| board::variant(known) == number);
    if known.is_none() && number != i32::from(proto::Variant::Unspecified) {
        let message = format!("this server has no variant {number}: ListVariants has its games");
        return Err(Error::new(ErrorReason::UnsupportedVariant, message));
    }
    Ok(known)
}

pub fn side(field: &str, number: i32) -> Result<Option<Side>, Error> {
    Ok(match known(field, number)? {
        proto::Side::Unspecified => None,
        proto::Side::White => Some(Side::White),
        proto::Side::Black => Some(Side::Black),
    })
}

pub fn time(prost_types::Timestamp { seconds, nanos }: prost_types::Timestamp) -> Timestamp {
    Timestamp(seconds.saturating_mul(1_000_000).saturating_add(i64::from(nanos) / 1_000))
}

/// Also gives it in words, for the audit log.
pub fn verdict(outcome: i32, winner: i32) -> Result<(Verdict, String), Error> {
    use proto::Outcome;
    match (known("outcome", outcome)?, side("winner", winner)?) {
        (Outcome::Unspecified, _) => Err(Error::invalid("outcome is required")),
        (Outcome::Win, None) => Err(Error::invalid("winner is required for a win")),
        (Outcome::Win, Some(winner)) => Ok((Verdict::Win(winner), format!("{winner} wins"))),
        (_, Some(_)) => Err(Error::invalid("winner goes only with a win")),
        (Outcome::Draw, None) => Ok((Verdict::Draw, "a draw".to_owned())),
        (Outcome::Void, None) => Ok((Verdict::Void, "void".to_owned())),
    }
}

pub fn status(number: i32) -> Result<Option<Status>, Error> {
    Ok(match known("status", number)? {
        proto::GameStatus::Unspecified => None,
        proto::GameStatus::Waiting => Some(Status::Waiting),
        proto::GameStatus::Playing => Some(Status::Playing),
        proto::GameStatus::Finished => Some(Status::Finished),
    })
}

fn time_control(control: proto::TimeControl) -> Result<TimeControl, Error> {
    Ok(TimeControl::new(
        duration("time_control.initial", control.initial)?,
        duration("time_control.increment", control.increment)?,
        duration("time_control.per_move", control.per_move)?,
    )?)
}

/// `None` if it is empty.
pub fn label(text: &str) -> Result<Label, Error> {
    Ok(Some(bounded("label", text, MAX_LABEL_CHARS)?)
        .filter(|label| !label.is_empty())
        .map(Into::into))
}

/// The fields whose limits are settings.
impl Api {
    /// `None` if it is empty.
    pub(super) fn id<'a>(&self, field: &str, text: &'a str) -> Result<Option<&'a str>, Error> {
        let id = bounded(field, text, self.auth.text_limits().max_id_chars)?;
        Ok(Some(id).filter(|id| !id.is_empty()))
    }

    /// `first_move` settles a `?` for the side to move.
    pub(super) fn start(
        &self,
        variant_number: i32,
        field: &str,
        fen: &str,
        first_move: Option<&str>,
    ) -> Result<Position, Error> {
        let variant =
            variant(variant_number)?.ok_or_else(|| Error::invalid("variant is required"))?;
        if bounded(field, fen, self.limits.max_fen_chars)?.chars().all(is_blank) {
            return Ok(Position::start(variant));
        }
        Ok(Position::from_fen_before(variant, fen, first_move)?)
    }

    /// A start, and the moves to play from it.
    pub(super) async fn line(
        &self,
        variant: i32,
        fen: &str,
        notations: &[String],
    ) -> Result<(Position, Vec<Move>), Error> {
        let within_limit =
            |notation| bounded("a notation", notation, self.limits.max_notation_chars);
        let first_move = notations.first().and_then(|first| within_limit(first).ok());
        let (start, max) =
            (self.start(variant, "fen", fen, first_move)?, self.limits.max_line_moves);
        if notations.len() > max {
            return Err(Error::invalid(format!("moves has more than {max} entries")));
        }
        let (mut position, mut moves, mut pace) = (start, Vec::new(), self.hub.pace_of_a_read());
        for (index, notation) in notations.iter().enumerate() {
            pace.step().await;
            let played = within_limit(notation).and_then(|text| Ok(position.parse_move(text)?));
            let played = played.map_err(|error| error.at(format_args!("moves[{index}]")))?;
            position = position.play(played);
            moves.push(played);
        }
        Ok((start, moves))
    }

    pub(super) fn settings(
        &self,
        settings: &Option<proto::GameSettings>,
    ) -> Result<Settings, Error> {
        let settings =
            settings.as_ref().ok_or_else(|| Error::invalid("settings.variant is required"))?;
        let start = self.start(settings.variant, "start_fen", &settings.start_fen, None)?;
        let time_control = settings.time_control.map(time_control).transpose()?;
        let if_set = |field, time| {
            duration(field, time).map(|time| Some(time).filter(|time| !time.is_zero()))
        };
        let claim_after = if_set("claim_after", settings.claim_after)?;
        let stakes = Stakes { rated: settings.rated, strict: settings.strict, claim_after };
        let plain = Settings::new(start, time_control, settings.unlisted)?;
        Ok(Settings { flexible_clock: settings.flexible_clock, ..plain }
            .with_first_move_time(if_set("first_move_time", settings.first_move_time)?)?
            .with_stakes(stakes)?)
    }

    pub(super) async fn creation(
        &self,
        request: &proto::CreateGameRequest,
    ) -> Result<Intent, Error> {
        let tags = Tags { label: label(&request.label)?, with_code: request.with_code };
        let against = match &request.opponent {
            Some(Opponent::RematchOfGameId(of)) => return Ok(Intent::Rematch(game_id(of)?, tags)),
            None => Against::Anyone,
            Some(Opponent::OpponentId(text)) => Against::Player(self.invitee(text).await?),
            Some(Opponent::BotLevel(level)) => Against::Bot(
                Level::new(*level)
                    .ok_or_else(|| Error::invalid("bot_level must be from 1 to 8"))?,
            ),
        };
        Ok(Intent::Host {
            settings: self.settings(&request.settings)?,
            side: side("side", request.side)?,
            against,
            tags,
        })
    }

    pub(super) fn pairing(&self, request: &proto::QuickMatchRequest) -> Result<Intent, Error> {
        match self.settings(&request.settings)? {
            Settings { unlisted: true, .. } => {
                Err(Error::invalid("a quick match cannot be unlisted"))
            }
            settings => Ok(Intent::QuickMatch(settings)),
        }
    }

    pub(super) fn move_command(
        &self,
        request: &mut proto::PlayMoveRequest,
    ) -> Result<Command, Error> {
        let proto::Move { notation, path, donor, .. } =
            request.r#move.take().ok_or_else(|| Error::invalid("move is required"))?;
        bounded("move.notation", &notation, self.limits.max_notation_chars)?;
        let square = |square: proto::Square| (square.file, square.rank);
        Ok(Command::Play {
            input: MoveInput {
                notation,
                path: path.iter().copied().take(MAX_PATH_SQUARES).map(square).collect(),
                donor: donor.map(square),
            },
            offer_draw: request.offer_draw,
            seen: revision(request.seen_revision),
        })
    }
}
