//! Judging the moves of a game.

use super::*;
use crate::engine::{Judgement, Review};

fn review(start: &Position, notations: &str) -> Review {
    let played = moves(start, notations);
    let (last, earlier) = played.split_last().unwrap();
    Engine::new().review(start, earlier, *last, &mut || true)
}

#[test]
fn the_move_that_allows_a_shot_is_a_blunder_and_the_shot_is_good() {
    let start = checkers("B:W18,19,23,26,30:B1,4,5,6,11");
    let blunder = review(&start, "6-10");
    assert_eq!(blunder.judgement, Judgement::Blunder);
    assert!(blunder.white_score > 50 && blunder.better_line[0] != moves(&start, "6-10")[0]);
    let shot = review(&start, "6-10 19-15");
    assert_eq!((shot.judgement, shot.better_line), (Judgement::Good, vec![]));
}

#[test]
fn a_piece_that_is_thrown_away_in_a_won_game_is_no_mistake() {
    let found = review(&checkers("W:WK18,K29,K30,K31,K32,K28:BK10"), "18-14");
    assert!(found.judgement == Judgement::Good && !found.better_line.is_empty());
}

#[test]
fn a_forced_move_still_gets_a_score_for_white() {
    let found = review(&checkers("B:W14,32:B9,1,2,3"), "9x18");
    assert!(found.judgement == Judgement::Forced && found.white_score < -100);
}

#[test]
fn a_game_that_went_on_past_a_draw_is_still_judged() {
    let played = "29-25 4-8 25-29 8-4 ".repeat(2) + "29-25";
    assert!(review(&checkers("W:WK29,K30:BK4"), &played).white_score > 100);
}

/// The engine played both sides of these games to the end, but for the move that is marked `??`.
#[test]
fn the_one_planted_blunder_is_the_worst_move_of_the_side_that_lost() {
    for game in include_str!("blunders.txt").split("\n\n") {
        let (variant, notations) = game.split_once('\n').unwrap();
        let start = Position::start(variant.parse().unwrap());
        let played = moves(&start, notations);
        let planted = notations.split_whitespace().position(|it| it.ends_with("??")).unwrap();
        let loser = reached(&start, &played[..planted]).turn();
        assert_eq!(reached(&start, &played).win().unwrap().winner, !loser);

        let mut engine = Engine::new();
        let reviews = (planted % 2..played.len())
            .step_by(2)
            .map(|ply| (ply, engine.review(&start, &played[..ply], played[ply], &mut || true)));
        let loss = |(_, found): &(_, Review)| found.chances[0] - found.chances[1];
        let (ply, worst) = reviews.max_by(|one, other| loss(one).total_cmp(&loss(other))).unwrap();
        assert_eq!((ply, worst.judgement), (planted, Judgement::Blunder), "{variant}");
    }
}
