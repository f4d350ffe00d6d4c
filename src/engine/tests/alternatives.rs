//! The next-best moves of an analysis, and what one search leaves to the next.

use super::*;

#[test]
fn alternatives_are_other_legal_moves_with_the_best_first() {
    for variant in [Variant::Checkers, Variant::Impasse, Variant::International] {
        let start = Position::start(variant);
        for (asked, polls) in [(3, 20), (8, 20), (3, 23)] {
            let found = Engine::new().analyze(&start, &[], asked, &mut after_polls(polls));
            let lines = Vec::from_iter([found.best].into_iter().chain(found.alternatives));
            assert_eq!(lines.len(), start.legal_moves().len().min(1 + asked), "{variant}");
            assert!(lines.is_sorted_by_key(|line| -line.score));
            assert_eq!(
                HashSet::<_>::from_iter(lines.iter().map(|it| it.moves[0])).len(),
                lines.len()
            );
            assert!(lines.iter().all(|line| reached(&start, &line.moves) != start));
        }
    }
}

#[test]
fn each_alternative_has_its_own_true_score() {
    // One step traps the king, and the other three let it out.
    let start = checkers("W:WK26:BK29");
    let found = Engine::new().analyze(&start, &[], 8, &mut after_polls(40));
    assert_eq!(found.alternatives.len(), 3);
    for line in [found.best].into_iter().chain(found.alternatives) {
        let reply = analyze_after(&start, &line.moves[..1]).plies_to_end();
        assert_eq!(line.plies_to_end(), -(reply + reply.signum()), "{:?}", line.moves);
    }
}

#[test]
fn a_search_builds_on_the_last_until_it_is_told_to_forget() {
    let (start, mut engine) = (Position::start(Variant::Checkers), Engine::new());
    let fresh = engine.analyze(&start, &[], 0, &mut after_polls(6));
    engine.analyze(&start, &[], 0, &mut after_polls(80));
    // A weak level's search comes between, and spoils nothing.
    engine.choose(&start, &[], level(4), 0, &mut || false);
    assert!(engine.analyze(&start, &[], 0, &mut after_polls(6)).depth > fresh.depth);
    engine.forget();
    assert_eq!(engine.analyze(&start, &[], 0, &mut after_polls(6)), fresh);
}

#[test]
fn one_variant_does_not_use_what_was_found_in_another() {
    let [strict, casual] = [Variant::Checkers, Variant::CasualCheckers].map(Position::start);
    let mut used = Engine::new();
    used.analyze(&casual, &[], 0, &mut after_polls(20));
    let analyze = |engine: &mut Engine| engine.analyze(&strict, &[], 0, &mut after_polls(6));
    assert_eq!(analyze(&mut used), analyze(&mut Engine::new()));
}

#[test]
fn a_draw_in_one_game_does_not_mislead_another_with_the_same_position() {
    let (start, mut used) = (checkers("W:WK29,K30,K31,K32:BK1,K2,K3"), Engine::new());
    let played = shuffle(&start, 74);
    assert!(used.analyze(&start, &played, 0, &mut after_polls(80)).best.score < 10);
    let (start, played) = (reached(&start, &played[..70]), &played[70..]);
    let analyze = |engine: &mut Engine| engine.analyze(&start, played, 0, &mut after_polls(4));
    assert_eq!(analyze(&mut used), analyze(&mut Engine::new()));
}
