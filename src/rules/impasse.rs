//! Mark Steere's Impasse.

use super::attempt::Attempt;
use super::board::Naming;
use super::draws::DrawRules;
use super::move_error::{DraftError, illegal, invalid};
use super::resolve::check_origin;
use super::{
    Bitboard, Board, Direction, FenError, Move, MoveFault, MoveKind, Position, Route, Ruleset,
    Side, Square, Win, WinReason,
};

/// The game on a board of `SIZE` by `SIZE` squares.
pub struct Impasse<const SIZE: u8>;

/// The mover's checkers, by the height of their stacks.
#[derive(Clone, Copy)]
struct Stacks {
    singles: Bitboard,
    doubles: Bitboard,
}

impl Stacks {
    fn of(position: &Position) -> Stacks {
        let (own, crowned) = (position.own(), position.crowned());
        Stacks { singles: own - crowned, doubles: own & crowned }
    }
}

impl<const SIZE: u8> Impasse<SIZE> {
    const CHECKERS: u32 = 3 * SIZE as u32 / 2;

    #[inline(always)]
    fn count_moves_in(position: &Position) -> u32 {
        let Stacks { singles, doubles } = Stacks::of(position);
        let empty = Self::empty_squares(position);
        let furthest = Self::BOARD.furthest_row[position.turn()];
        let (mut actions, mut crownings) = (0, 0);
        for forward in Direction::forward(position.turn()) {
            // Slides along one direction never overlap, so each square reached is one action.
            let advances = singles.slide(forward, empty) | singles.step(forward) & doubles;
            actions += advances.len() + doubles.slide(forward.reversed(), empty).len();
            crownings += (advances & furthest).len();
        }
        if actions == 0 || position.enemy().is_empty() {
            let mut removals = 0;
            Self::for_each_move(position, |_| removals += 1);
            return removals;
        }
        // A single that reaches the furthest row can be crowned by any other, so that action is one
        // move for each donor. A single that was waiting there has one donor at most, so it adds
        // no move.
        actions + crownings * singles.len().saturating_sub(2)
    }

    /// The mover's checkers after the move's action and any bearing off, but before any crowning.
    #[inline(always)]
    fn after_action(position: &Position, action: Move) -> Stacks {
        let Stacks { mut singles, mut doubles } = Stacks::of(position);
        let from = Bitboard::from(action.origin());
        let ends = from | action.destination();
        match action.kind() {
            MoveKind::Removal => (singles, doubles) = (singles ^ from, doubles - from),
            MoveKind::Transpose => (singles, doubles) = (singles ^ ends, doubles ^ ends),
            _ if (singles & from).any() => singles ^= ends,
            _ => doubles ^= ends,
        }
        let home = doubles & Self::BOARD.furthest_row[!position.turn()];
        Stacks { singles: singles | home, doubles: doubles - home }
    }

    /// The singles that could crown one in the furthest row.
    #[inline(always)]
    fn donors(singles: Bitboard, side: Side) -> Bitboard {
        let waiting = singles & Self::BOARD.furthest_row[side];
        if waiting.is_empty() {
            Bitboard::EMPTY
        } else if waiting.several() {
            singles
        } else {
            singles - waiting
        }
    }

    /// Visits the action once for each donor, or once if it brings no crowning.
    #[inline(always)]
    fn visit_with_donors(position: &Position, action: Move, visit: &mut impl FnMut(Move)) {
        let donors = Self::donors(Self::after_action(position, action).singles, position.turn());
        if donors.is_empty() {
            visit(action);
        }
        for donor in donors {
            visit(action.with_donor(donor));
        }
    }
}

impl<const SIZE: u8> Ruleset for Impasse<SIZE> {
    const BOARD: Board = Board::with_dark_a1(SIZE, Naming::OnlyCoordinates);
    const START: &'static str = match SIZE {
        8 => "W:WKb8,Kf8,Kc7,Kg7,d2,h2,a1,e1:Bd8,h8,a7,e7,Kb2,Kf2,Kc1,Kg1",
        10 => "W:WKd10,Kh10,Ka9,Ke9,Ki9,d2,h2,a1,e1,i1:Bb10,f10,j10,c9,g9,Kb2,Kf2,Kj2,Kc1,Kg1",
        _ => panic!("Impasse is played on 8x8 or 10x10"),
    };
    const DRAWS: Option<DrawRules> = None;

    #[inline(always)]
    fn for_each_move(position: &Position, mut visit: impl FnMut(Move)) {
        if position.enemy().is_empty() {
            return;
        }
        let Stacks { singles, doubles } = Stacks::of(position);
        let empty = Self::empty_squares(position);
        let mut at_impasse = true;
        let mut visit_action = |kind, from, to| {
            at_impasse = false;
            Self::visit_with_donors(position, Move::new(kind, from, to), &mut visit);
        };
        for forward in Direction::forward(position.turn()) {
            let backward = forward.reversed();
            for (pieces, direction) in [(singles, forward), (doubles, backward)] {
                for from in pieces & empty.step(direction.reversed()) {
                    let mut to = from.step(direction);
                    while empty.contains(to) {
                        visit_action(MoveKind::Slide, from, to);
                        to = to.step(direction);
                    }
                }
            }
            for from in doubles & singles.step(forward) {
                visit_action(MoveKind::Transpose, from, from.step(backward));
            }
        }
        if at_impasse {
            for square in position.own() {
                Self::visit_with_donors(
                    position,
                    Move::new(MoveKind::Removal, square, square),
                    &mut visit,
                );
            }
        }
    }

    #[inline(always)]
    fn count_moves(positions: &[Position]) -> u64 {
        let mut count = 0;
        for position in positions {
            count += u64::from(Self::count_moves_in(position));
        }
        count
    }

    #[inline(always)]
    fn play(position: &Position, legal: Move) -> Position {
        let Stacks { mut singles, mut doubles } = Self::after_action(position, legal);
        if let Some(donor) = legal.donor() {
            let crowned = (singles - donor) & Self::BOARD.furthest_row[position.turn()];
            (singles, doubles) = (singles - donor - crowned, doubles | crowned);
        }
        let enemy = position.enemy();
        position.after_move(singles | doubles, enemy, position.crowned() & enemy | doubles)
    }

    fn win(position: &Position) -> Option<Win> {
        let winner = Side::BOTH.into_iter().find(|&side| position.sides()[side].is_empty())?;
        Some(Win { winner, reason: WinReason::AllRemoved })
    }

    fn crowned_square(position: &Position, legal: Move, _: &Route) -> Option<Square> {
        let donor = legal.donor()?;
        ((Self::after_action(position, legal).singles - donor)
            & Self::BOARD.furthest_row[position.turn()])
        .first()
    }

    fn bears_off(position: &Position, legal: Move) -> bool {
        legal.kind() != MoveKind::Removal
            && Self::BOARD.furthest_row[!position.turn()].contains(legal.destination())
    }

    fn check_pieces(position: &Position, side: Side) -> Result<(), FenError> {
        let pieces = position.sides()[side];
        let (singles, doubles) = (pieces - position.crowned(), pieces & position.crowned());
        let count = singles.len() + 2 * doubles.len();
        if count > Self::CHECKERS {
            return Err(FenError::TooManyCheckers { side, count, most: Self::CHECKERS });
        }
        if let Some(double) = (doubles & Self::BOARD.furthest_row[!side]).first() {
            return Err(FenError::UnborneDouble(side, double));
        }
        match (singles & Self::BOARD.furthest_row[side]).first() {
            Some(single) if singles.several() => Err(FenError::OverdueCrowning(side, single)),
            _ => Ok(()),
        }
    }

    /// Some programs write a move as its squares alone, with the donor last: `f8g7a1`, `a7`.
    fn read_bare_squares(attempt: Attempt, routes: &[(Move, Route)]) -> Option<Attempt> {
        let ends_with_donor = match *attempt.path() {
            _ if attempt.donor().is_some() => false,
            [removed, donor] => routes.iter().any(|&(legal, _)| {
                legal == Move::new(MoveKind::Removal, removed, removed).with_donor(donor)
            }),
            [_, _, _] => true,
            _ => false,
        };
        Some(if ends_with_donor { attempt.ending_with_donor() } else { attempt })
    }

    fn check_shape(attempt: &Attempt) -> Result<(), DraftError> {
        match attempt.path() {
            [_] | [_, _] => Ok(()),
            _ => Err(invalid("a slide or a transpose names two squares, and a removal one")),
        }
    }

    fn explain(position: &Position, attempt: &Attempt, routes: &[(Move, Route)]) -> DraftError {
        let mut legal = routes.iter().map(|(_, route)| route);
        let at_impasse = legal.clone().all(|route| route.kind() == MoveKind::Removal);
        let same_action = legal.find(|route| route.path().eq(attempt.path().iter().copied()));
        match (attempt.path(), same_action.map(|candidate| candidate.donor())) {
            ([_], _) if !at_impasse => DraftError::new(
                MoveFault::NotAtImpasse,
                "a checker may be removed only when no slide or transpose is left",
            ),
            ([_, _], _) if at_impasse => DraftError::new(
                MoveFault::RemovalRequired,
                "no slide or transpose is left, so a checker must be removed",
            ),
            (_, Some(None)) => illegal("that move crowns nothing, so it takes no donor"),
            (_, Some(Some(_))) => illegal("the donor must be another of the mover's singles"),
            _ => check_origin(position, attempt)
                .unwrap_or_else(|| illegal(explain_travel(position, attempt))),
        }
    }
}

fn explain_travel(position: &Position, attempt: &Attempt) -> &'static str {
    let from = attempt.origin();
    let Some((direction, _)) = attempt.path().last().and_then(|&to| Direction::between(from, to))
    else {
        return "checkers move along diagonals";
    };
    let forward = Direction::forward(position.turn()).contains(&direction);
    match (position.crowned().contains(from), forward) {
        (false, false) => "a single slides forward only",
        (true, true) => "a double goes backward only",
        (false, true) => "a single slides over empty squares only",
        (true, false) => {
            "a double slides over empty squares, or transposes with its own next single"
        }
    }
}
