mod alternatives;
mod network;
mod review;
mod training;

use std::collections::HashSet;

use rand::prelude::*;

use super::evaluator::Evaluator;
use super::training::Game;
use super::{Analysis, Engine, Level, Line, Skill};
use crate::rules::{Move, Position, Side, Variant, with_ruleset};

fn checkers(fen: &str) -> Position {
    Position::from_fen(Variant::Checkers, fen).unwrap()
}

fn level(level: u32) -> Skill {
    Level::new(level).unwrap().skill(Variant::Checkers)
}

/// Says to stop at the last of this many polls.
fn after_polls(polls: u32) -> impl FnMut() -> bool {
    let mut left = 1..polls;
    move || left.next().is_none()
}

fn moves(start: &Position, notations: &str) -> Vec<Move> {
    let play = |position: &mut Position, notation| {
        let mv = position.parse_move(notation).unwrap();
        *position = position.play(mv);
        Some(mv)
    };
    notations.split_whitespace().scan(*start, play).collect()
}

fn analyze(start: &Position, played: &str) -> Line {
    analyze_after(start, &moves(start, played))
}

fn analyze_after(start: &Position, played: &[Move]) -> Line {
    Engine::new().analyze(start, played, 0, &mut after_polls(40)).best
}

/// As levels 1 to 7 see it when they do not err.
fn analyze_by_thumb(start: &Position) -> Line {
    Game::new(*start)
        .best_line(&mut Engine::new(), Skill { positions: 10_000, blur: 0, ..level(7) })
}

fn reached(start: &Position, line: &[Move]) -> Position {
    line.iter().fold(*start, |position, &mv| {
        assert!(position.legal_moves().contains(&mv), "{mv:?} in {position}");
        position.play(mv)
    })
}

/// Plays a game out, within the draw rules, and names the winner.
fn winner(
    engine: &mut Engine,
    start: &Position,
    white: Skill,
    black: Skill,
    seed: u64,
) -> Option<Side> {
    let (mut position, mut played) = (*start, Vec::new());
    loop {
        let skill = if position.turn() == Side::White { white } else { black };
        let Some(mv) = engine.choose(start, &played, skill, seed, &mut || false) else {
            return position.win().map(|win| win.winner);
        };
        position = reached(&position, &[mv]);
        played.push(mv);
    }
}

/// The positions of a random game, up to the last in which there is a move to play.
fn random_game(variant: Variant, seed: u64) -> Vec<Position> {
    let mut rng = StdRng::seed_from_u64(seed);
    let next = |position: &Position| Some(position.play(*position.legal_moves().choose(&mut rng)?));
    let positions = std::iter::successors(Some(Position::start(variant)), next);
    positions.take_while(|position| position.win().is_none()).take(500).collect()
}

#[test]
fn there_are_eight_levels_and_none_wants_over_a_second() {
    let levels: Vec<_> = (0..300).filter_map(Level::new).collect();
    assert_eq!(
        levels.iter().map(|level| level.get()).collect::<Vec<_>>(),
        [1, 2, 3, 4, 5, 6, 7, 8]
    );
    assert!(levels.iter().all(|level| level.think_time().as_millis() <= 1000));
}

#[test]
fn a_search_stopped_at_once_still_gives_a_legal_turn() {
    let mut engine = Engine::new();
    for variant in Variant::ALL {
        for position in random_game(variant, 1).iter().step_by(10) {
            let mv = engine.choose(position, &[], level(8), 0, &mut || true).unwrap();
            assert!(position.legal_moves().contains(&mv));
            let line = engine.analyze(position, &[], 0, &mut || true).best.moves;
            assert_ne!(reached(position, &line), *position);
        }
    }
}

#[test]
fn a_forced_turn_takes_no_thought() {
    let start = Position::start(Variant::Checkers);
    let played = moves(&start, "11-15 22-18 15x22");
    let mut stop = || panic!("it went on thinking");
    let mv = Engine::new().choose(&start, &played[..2], level(8), 0, &mut stop);
    assert_eq!(mv, Some(played[2]));
}

#[test]
fn a_finished_game_has_no_turn() {
    let won = checkers("W:W:B18");
    assert_eq!(Engine::new().choose(&won, &[], level(3), 0, &mut || false), None);
    let Line { moves: line, score } = analyze(&won, "");
    assert!(line.is_empty() && score < 0);
}

#[test]
fn it_gives_a_man_to_take_two() {
    let position = checkers("W:W18,19,23,26:B1,4,10,11");
    assert_eq!(analyze(&position, "").moves[..3], moves(&position, "19-15 10x19 23x16x7"));
}

/// Whether the side to move can force a win within this many plies, by trying everything.
fn wins_within(position: &Position, plies: i32) -> bool {
    let outcomes =
        |position: Position| position.legal_moves().into_iter().map(move |mv| position.play(mv));
    let mover = position.turn();
    match position.win() {
        Some(win) => win.winner == mover,
        None => {
            plies > 0
                && outcomes(*position).any(|next| match next.win() {
                    Some(win) => win.winner == mover,
                    None => plies > 1 && outcomes(next).all(|reply| wins_within(&reply, plies - 2)),
                })
        }
    }
}

#[test]
fn it_finds_the_shortest_win_and_shows_it_to_the_end() {
    let mut engine = Engine::new();
    // Random games of casual checkers end blocked on a full board, where the search may well take
    // pieces and miss the shortest win.
    for variant in Variant::ALL.into_iter().filter(|&it| it != Variant::CasualCheckers) {
        let endings = (0..8).flat_map(|seed| random_game(variant, seed).into_iter().rev().take(7));
        let shortest = |position| Some((position, (1..=5).find(|&it| wins_within(&position, it))?));
        let wins: Vec<_> = endings.filter_map(shortest).collect();
        assert!(wins.iter().any(|&(_, plies)| plies == 5), "no long win in {variant}");
        for (position, plies) in wins {
            let Analysis { best, .. } = engine.analyze(&position, &[], 0, &mut after_polls(1_000));
            let (plies_to_end, line) = (best.plies_to_end(), best.moves);
            assert_eq!((plies_to_end, line.len()), (plies, plies as usize), "{position}");
            assert_eq!(reached(&position, &line).win().unwrap().winner, position.turn());
            let reply = engine.analyze(&position, &line[..1], 0, &mut || false).best;
            assert_eq!(reply.plies_to_end(), 1 - plies, "{position}");
        }
    }
}

#[test]
fn the_third_repetition_ends_the_game() {
    let (start, round) = (checkers("W:WK29,K30:BK4"), "29-25 4-8 25-29 8-4 ");
    assert!(analyze(&start, round).score > 100);
    assert_eq!(analyze(&start, &round.repeat(2)), Line::default());
}

#[test]
fn the_side_behind_takes_a_draw_by_repetition() {
    let start = checkers("W:WK29,K30:BK4");
    let analysis = analyze(&start, "29-25 4-8 25-29 8-4 29-25 4-8 25-29");
    assert_eq!((analysis.score, format!("{:?}", analysis.moves)), (0, "[Slide g7-h8]".to_owned()));
}

/// Steps of kings that offer no capture and repeat no position.
fn shuffle(start: &Position, plies: usize) -> Vec<Move> {
    let (mut position, mut seen) = (*start, HashSet::from([*start]));
    let mut rng = StdRng::seed_from_u64(0);
    let mut step = || {
        let harmless = |&mv: &Move| {
            let next = position.play(mv);
            let home = if position.turn() == Side::White { 1..=3 } else { 6..=8 };
            position.is_quiet(mv)
                && home.contains(&mv.destination().rank())
                && !seen.contains(&next)
        };
        let mv = position.legal_moves().into_iter().filter(harmless).choose(&mut rng).unwrap();
        position = position.play(mv);
        seen.insert(position);
        mv
    };
    (0..plies).map(|_| step()).collect()
}

#[test]
fn a_lead_is_worth_nothing_when_eighty_quiet_plies_are_nearly_up() {
    let start = checkers("W:WK29,K30,K31,K32:BK2,K3");
    let played = shuffle(&start, 80);
    let analyze = |plies| analyze_after(&start, &played[..plies]);
    assert!(analyze(2).score > 100);
    let nearly = analyze(78);
    assert_eq!((nearly.score, nearly.moves.len()), (0, 2));
    assert_eq!(analyze(80), Line::default());
}

#[test]
fn a_man_moves_to_put_off_the_draw() {
    let start = checkers("W:W21,K29,K30,K31:BK2,K3");
    let analysis = analyze_after(&start, &shuffle(&start, 78));
    assert_eq!(format!("{:?}", analysis.moves[0]), "Slide a3-b4");
}

#[test]
fn a_lead_is_worth_nothing_when_an_ending_allows_too_few_plies() {
    let analyze = |fen| analyze(&Position::from_fen(Variant::International, fen).unwrap(), "");
    assert!(analyze("W:WK47,K48,K49,K50:BK2").score > 300);
    let start = Position::from_fen(Variant::International, "W:WK47,K48:BK2").unwrap();
    let played = "47-41 2-7 41-36 7-1 36-47 1-6 47-41 6-1";
    assert_eq!(self::analyze(&start, played).score, 0);
    assert_eq!(self::analyze(&start, &format!("{played} 41-36 1-6")), Line::default());
}

#[test]
fn in_casual_checkers_it_refuses_a_capture_that_loses_two() {
    let takes = |variant, fen| {
        analyze(&Position::from_fen(variant, fen).unwrap(), "").moves[0].taken().any()
    };
    let bait = "B:W14,21,22,25,29:B1,2,3,9,11";
    assert!(takes(Variant::Checkers, bait) && !takes(Variant::CasualCheckers, bait));
    assert!(takes(Variant::CasualCheckers, "B:W14,32:B1,4,9"));
}

fn assert_white_wins(fens: &[&str], positions: u64) {
    let (mut engine, skill) = (Engine::new(), Skill { positions, blur: 1, ..level(7) });
    for fen in fens {
        assert_eq!(
            winner(&mut engine, &checkers(fen), skill, skill, 0),
            Some(Side::White),
            "{fen}"
        );
    }
}

#[test]
fn two_kings_beat_one() {
    assert_white_wins(&["W:WK4,K23:BK2", "B:WK11,K12:BK32"], 6_000);
}

#[test]
fn three_kings_beat_one() {
    assert_white_wins(&["W:WK29,K30,K31:BK1", "B:WK1,K2,K3:BK28"], 2_000);
}

#[test]
fn three_kings_beat_two_in_the_double_corners() {
    assert_white_wins(&["W:WK14,K18,K19:BK1,K32"], 10_000);
}

#[test]
#[ignore = "takes minutes without --release"]
fn more_kings_beat_fewer_from_any_safe_placement() {
    let mut rng = StdRng::seed_from_u64(0);
    for (white, black) in [(2, 1), (3, 1), (3, 2), (4, 2)] {
        let placement = || {
            let mut kings: Vec<_> = (1..=32).map(|square| format!("K{square}")).collect();
            kings.shuffle(&mut rng);
            format!("W:W{}:B{}", kings[..white].join(","), kings[white..][..black].join(","))
        };
        // In a few placements the side behind wins a king back by force.
        let safe = |fen: &String| analyze_by_thumb(&checkers(fen)).score > 100;
        for fen in std::iter::repeat_with(placement).filter(safe).take(10) {
            assert_white_wins(&[&fen], 100_000);
        }
    }
}

#[test]
fn a_middling_level_finishes_a_won_ending() {
    let (start, skill) = (checkers("W:WK26,K30:BK1"), level(3));
    assert_eq!(winner(&mut Engine::new(), &start, skill, skill, 0), Some(Side::White));
}

#[test]
fn both_sides_are_judged_alike() {
    let turned = |position: &Position| {
        let board = position.variant().board();
        let list = |side| {
            let pieces = position.pieces().filter(|piece| piece.side == side).map(|piece| {
                let square = board.name(board.opposite(piece.square));
                format!("{}{}", if piece.crowned { "K" } else { "" }, square)
            });
            pieces.collect::<Vec<_>>().join(",")
        };
        let side = if position.turn() == Side::White { "B" } else { "W" };
        let fen = format!("{side}:W{}:B{}", list(Side::Black), list(Side::White));
        Position::from_fen(position.variant(), &fen).unwrap()
    };
    for variant in Variant::ALL {
        for position in random_game(variant, 2).into_iter().step_by(3) {
            let evaluate = with_ruleset!(variant, E => E::rules_of_thumb);
            assert_eq!(evaluate(&position), evaluate(&turned(&position)), "{position}");
            assert_eq!(network::estimate(&position), network::estimate(&turned(&position)));
        }
    }
}

#[test]
fn in_impasse_rules_of_thumb_count_the_race_for_more_than_material() {
    // White has a checker more, but its doubles are a step from home and Black has yet to set out.
    let position = Position::from_fen(Variant::Impasse, "W:WKb2,Kd2:Bb8,d8,f8").unwrap();
    assert!(analyze_by_thumb(&position).score > 0);
}

#[test]
fn the_seed_alone_varies_the_opening() {
    let mut used = Engine::new();
    for variant in Variant::ALL {
        let start = Position::start(variant);
        used.analyze(&start, &[], 0, &mut after_polls(4));
        let choices = |engine: &mut Engine| -> Vec<_> {
            (0..8).map(|seed| engine.choose(&start, &[], level(4), seed, &mut || false)).collect()
        };
        let fresh = choices(&mut Engine::new());
        assert_eq!(choices(&mut used), fresh);
        assert!(HashSet::<_>::from_iter(fresh).len() > 1, "games of {variant} do not vary");
    }
}

#[test]
fn level_three_beats_level_one() {
    let mut engine = Engine::new();
    for variant in Variant::ALL {
        let (start, weak, strong) = (Position::start(variant), level(1), level(3));
        assert_eq!(winner(&mut engine, &start, strong, weak, 1), Some(Side::White), "{variant}");
        assert_eq!(winner(&mut engine, &start, weak, strong, 2), Some(Side::Black), "{variant}");
    }
}
