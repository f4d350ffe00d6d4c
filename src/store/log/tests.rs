use std::sync::Arc;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use uuid::Uuid;

use super::*;
use crate::game::tests::long_line;
use crate::game::{
    Change, DrawWithMove, Event, NewClock, Offer, OfferKind, Rating, TimeControl, Timestamp,
    Verdict, positions,
};
use crate::rules::{BySide, Position, Side, Variant};

#[track_caller]
fn reads_back(change: Change) {
    let event = Event { at: Timestamp(1_900_000_000_123_457), change };
    let mut log = Log::of(&event);
    assert_eq!(log.events().next().as_ref(), Some(&event));
    for at in [Timestamp(1_900_000_005_000_000), Timestamp::EPOCH] {
        log.extend(&Log::of(&Event { at, ..event.clone() }));
    }
    assert_eq!(Log::from_squeezed(&log.squeezed()), log);
}

#[test]
fn a_slide_or_a_single_jump_after_a_second_is_squeezed_into_six_bytes() {
    let (mut log, mut position) = (Log::default(), Position::start(Variant::Checkers));
    for (second, notation) in (1..).zip(["11-15", "22-18", "15x22"]) {
        let legal = position.parse_move(notation).unwrap();
        let change = Change::Moved { played: position.route(legal), draw: DrawWithMove::No };
        log.extend(&Log::of(&Event { at: Timestamp(second * 1_000_000), change }));
        position = position.play(legal);
    }
    assert_eq!(log.squeezed().len(), 3 * 6);
}

#[test]
fn the_moves_of_every_variant_read_back() {
    let mut rng = SmallRng::seed_from_u64(0);
    for variant in Variant::all() {
        let mut position = Position::start(variant);
        for _ in 0..1_000 {
            let moves = position.legal_moves();
            for &legal in moves.iter() {
                for draw in [DrawWithMove::No, DrawWithMove::Offers, DrawWithMove::Accepts] {
                    reads_back(Change::Moved { played: position.route(legal), draw });
                }
            }
            let next = moves.choose(&mut rng).map(|&legal| position.play(legal));
            position = next.unwrap_or(Position::start(variant));
        }
    }
}

#[test]
fn every_other_change_to_a_game_reads_back() {
    let (short, long) = (Duration::from_millis(1_500), Duration::from_secs(3 * 86_400));
    let clocks = [
        None,
        Some(TimeControl::PerMove(long)),
        Some(TimeControl::Bank { initial: long, increment: short }),
        Some(TimeControl::Bank { initial: short, increment: Duration::ZERO }),
    ];
    for side in Side::BOTH {
        for kind in
            [OfferKind::Draw, OfferKind::Takeback, OfferKind::Abandon, OfferKind::ChangeClock]
        {
            for change in [Change::Offered, Change::Declined, Change::Accepted, Change::Withdrawn] {
                reads_back(change(Offer { kind, side }));
            }
        }
        for clock in clocks.map(NewClock) {
            reads_back(Change::ClockOffered(side, clock));
            reads_back(Change::ClockChanged(side, clock));
        }
        for change in [Change::Resigned, Change::Aborted, Change::Forfeited, Change::Claimed] {
            reads_back(change(side));
        }
        reads_back(Change::Adjudicated(Verdict::Win(side)));
    }
    reads_back(Change::Adjudicated(Verdict::Draw));
    reads_back(Change::Adjudicated(Verdict::Void));
    reads_back(Change::Joined("bob".into(), None));
    let rating = |side: Side| Rating { value: 1_500.1 + f64::from(side.number()), deviation: 80.7 };
    reads_back(Change::Joined("bob".into(), Some(Arc::new(BySide::from_fn(rating)))));
    reads_back(Change::ClockExtended(short));
    reads_back(Change::DeadlinePassed);
    reads_back(Change::Restored { revision: 86_400_000, epoch: 1 << 50 });
}

#[test]
fn any_flipped_bit_and_any_missing_end_is_noticed() {
    let (mut log, id) = (Log::default(), Uuid::nil().to_string().as_str().into());
    let moves = long_line(6);
    for (before, &played) in positions(Position::start(Variant::Checkers), &moves).zip(&moves) {
        let played = before.route(played);
        let (at, change) =
            (Timestamp(1_900_000_000_000_000), Change::Moved { played, draw: DrawWithMove::No });
        log.extend(&Log::of(&Event { at, change }));
    }
    let read = |bytes: &[u8]| Log::from_bytes(bytes.into()).with_ids([&id, &id], [0, 6], 0);
    assert_eq!(read(log.as_bytes()).as_ref(), Ok(&log));
    assert!(log.as_bytes().len() <= 6 * 18);
    for bit in 0..8 * log.as_bytes().len() {
        let mut bytes = log.as_bytes().to_vec();
        assert!(read(&bytes[..bit / 8]).is_err());
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(read(&bytes), Err(Damage::Unreadable));
    }
}
