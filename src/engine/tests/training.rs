//! Self-play, fitting, and the test of a match.

use super::*;
use crate::engine::network::Estimator;
use crate::engine::score;
use crate::engine::training::{Learner, Network, Sample, Tally, self_play};

#[test]
fn a_seed_decides_a_game_of_self_play() {
    let mut engine = Engine::in_training(Network::built_in(Variant::Russian));
    let [one, other, again] =
        [1, 2, 1].map(|seed| self_play(&mut engine, Variant::Russian, 256, seed));
    assert!(one.len() > 5 && one == again && one != other);
}

#[test]
fn a_network_learns_its_lessons_and_gives_them_in_play() {
    let positions = &random_game(Variant::Checkers, 0)[..8];
    let lessons = || positions.iter().zip([0.2, 0.9, 0.6, 0.3].into_iter().cycle());
    let samples =
        Vec::from_iter(lessons().map(|(position, chances)| Sample::new(position, chances)));
    let mut learner = Learner::untrained(&mut StdRng::seed_from_u64(0));
    assert!(learner.error(&samples) > 0.03);
    (0..150).for_each(|step| learner.learn(&samples, 0.02 * (1.0 - step as f32 / 150.0)));
    assert!(learner.error(&samples) < 0.000_5);

    let network = learner.network();
    for (position, wanted) in lessons() {
        let given = score::chances(Estimator::new(&network, position).estimate(position));
        assert!((given - wanted).abs() < 0.04, "{given} for {wanted}");
    }
    assert!(Learner::new(&network).error(&samples) < 0.001);
}

#[test]
fn an_opening_is_level_and_its_game_ends_by_the_rules() {
    let (random, engine) = (&mut StdRng::seed_from_u64(0), &mut Engine::new());
    let opening = Game::level_opening(Variant::Checkers, 6, random, engine);
    assert_eq!(opening.moves.len(), 6);
    assert!(opening.best_line(engine, level(5)).score.abs() < 100);

    let mut game = Game::new(checkers("W:WK29:BK4"));
    for played in moves(&game.start, &"29-25 4-8 25-29 8-4 ".repeat(2)) {
        assert_eq!(game.half_points(Side::White), None);
        game.play(played);
    }
    assert_eq!(game.half_points(Side::White), Some(1));
    assert_eq!(
        Side::BOTH.map(|side| Game::new(checkers("W:W:B18")).half_points(side)),
        [Some(0), Some(2)]
    );
}

#[test]
fn a_game_is_played_out_by_asking_only_where_there_is_a_choice() {
    let mut asked = Vec::new();
    let half_points = Game::new(checkers("B:W22:B9,10")).play_out(Side::White, |game, mover| {
        asked.push(mover);
        game.position.parse_move(["22-18", "10-15"][mover])
    });
    assert_eq!((half_points, asked), (Ok(0), vec![1, 0]));
}

#[test]
fn a_tally_gives_its_score_with_the_error_of_its_pairs() {
    let mut tally = Tally::default();
    [[2, 2], [2, 0], [1, 1], [2, 2]].repeat(25).into_iter().for_each(|pair| tally.add(pair));
    // The pairs score 1 or 1/2, so their deviation is 1/4, and that of the mean of 100 is 1/40.
    assert_eq!(tally.to_string(), "125–50–25 | 75.0 ± 4.9 %");
}

#[test]
fn the_sequential_test_seldom_errs_either_way() {
    let random = &mut StdRng::seed_from_u64(0);
    let mut passes = |wins: f64| {
        let mut tally = Tally::default();
        loop {
            tally.add([(); 2].map(|()| 2 * usize::from(random.random_bool(wins))));
            if let Some(verdict) = tally.is_better(0.6) {
                return verdict;
            }
        }
    };
    let [equal, better] = [0.5, 0.6].map(|wins| (0..200).filter(|_| passes(wins)).count());
    assert!(equal <= 20 && better >= 180, "{equal} and {better} of 200 passed");
}
