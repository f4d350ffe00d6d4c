//! How good a checkers position is. The weights were fitted to the results of self-play.

use super::Weight;
use crate::engine::score::Score;
use crate::rules::{Bitboard, Checkers, Direction, Position, Ruleset, Side, Square};

/// A man on each square, as White sees the board: from the seventh rank down to the first.
#[rustfmt::skip]
const MAN: [[Weight; 4]; 7] = [
    [Weight(105, 117), Weight(133, 104), Weight(141, 98), Weight(134, 98)],
    [Weight(54, 123), Weight(73, 119), Weight(87, 110), Weight(90, 105)],
    [Weight(80, 110), Weight(76, 106), Weight(97, 97), Weight(76, 105)],
    [Weight(85, 98), Weight(104, 91), Weight(105, 91), Weight(101, 111)],
    [Weight(100, 94), Weight(101, 83), Weight(119, 82), Weight(107, 82)],
    [Weight(114, 70), Weight(128, 75), Weight(131, 74), Weight(109, 96)],
    [Weight(109, 92), Weight(155, 79), Weight(147, 96), Weight(147, 83)],
];

/// For a White man on each square, what it is worth and the squares that it could still reach.
const MEN: [(Weight, Bitboard); Square::INDICES] = {
    let mut men = [(Weight(0, 0), Bitboard::EMPTY); Square::INDICES];
    let mut place = 0;
    while place < 28 {
        let (row, column) = (place / 4, place % 4);
        let square = Square::new(2 * column + 1 + row % 2, 7 - row).unwrap();
        men[square.index()] = (MAN[row as usize][column as usize], Bitboard::cone_above(square));
        place += 1;
    }
    men
};

const BOARD: Bitboard = Checkers::BOARD.squares;
const INNER: Bitboard = Bitboard::rectangle((2, 2), (7, 7));
const CENTRE: Bitboard = Bitboard::rectangle((3, 3), (6, 6));
const LEFT_WING: Bitboard = Bitboard::rectangle((1, 1), (4, 8));
const UP: [Direction; 2] = Direction::forward(Side::White);

const C1: Square = Square::new(3, 1).unwrap();
const G1: Square = Square::new(7, 1).unwrap();
const H2: Square = Square::new(8, 2).unwrap();

// These three count only for the side that has more pieces.
/// Multiplied by its lead as a share of all pieces, so that it gains by trading.
const TRADING: Score = 400;
/// For every two steps that one of its kings needs to reach an enemy.
pub const HUNTING: Score = -5;
/// For each safe step that is left to the enemy's kings.
const CONFINING: Score = -4;

/// The board as one side sees it, rotated so that its men go up.
#[derive(Clone, Copy)]
struct View {
    own: Bitboard,
    enemy: Bitboard,
    kings: Bitboard,
}

impl View {
    fn of_mover_and_enemy(position: &Position) -> [View; 2] {
        let (sides, kings) = (position.sides(), position.crowned());
        let white = View { own: sides.white, enemy: sides.black, kings };
        let black = View {
            own: sides.black.rotated(),
            enemy: sides.white.rotated(),
            kings: kings.rotated(),
        };
        if position.turn() == Side::White { [white, black] } else { [black, white] }
    }

    #[inline(always)]
    fn weight(self) -> Weight {
        let men = (self.own - self.kings).into_iter().map(|man| MEN[man.index()].0);
        men.sum::<Weight>() + Weight::total(self.features())
    }

    #[inline(always)]
    fn features(self) -> [(Weight, u32); 13] {
        let View { own, enemy, .. } = self;
        let (men, kings, enemy_kings) = (own - self.kings, own & self.kings, enemy & self.kings);
        let has_bridge = men.contains(C1) && men.contains(G1) && enemy_kings.is_empty();
        let [man_steps, king_steps] = self.safe_steps();
        let runaways = men.into_iter().filter(|man| (MEN[man.index()].1 & enemy).is_empty());
        let [left, right] = UP.map(|up| own.step(up));
        [
            (Weight(161, 116), kings.len()),
            // The first king, whose steps spare the men from having to advance.
            (Weight(-7, 28), kings.any().into()),
            (Weight(6, 0), (kings & INNER).len()),
            (Weight(10, 2), (kings & CENTRE).len()),
            // A king with no safe step.
            (Weight(-80, 17), (kings - around(king_steps, BOARD)).len()),
            (Weight(11, -4), king_steps.len()),
            (Weight(3, 10), man_steps.len()),
            // No safe step at all.
            (Weight(-33, -57), (man_steps | king_steps).is_empty().into()),
            // Men that nothing stands ahead of.
            (Weight(30, -2), runaways.count() as u32),
            // Men with a friend behind them.
            (Weight(1, 5), (men & (left | right)).len()),
            // Lopsided wings.
            (Weight(1, -5), (2 * (men & LEFT_WING).len()).abs_diff(men.len())),
            // The "bridge" of men on c1 and g1, which keeps enemy men from being crowned.
            (Weight(-20, 40), has_bridge.into()),
            // An enemy man stuck on h2, the "dog hole", behind our man on g1.
            (Weight(64, -8), (men.contains(G1) && (enemy - enemy_kings).contains(H2)).into()),
        ]
    }

    /// The squares that men, and kings, can step to without being jumped there.
    fn safe_steps(self) -> [Bitboard; 2] {
        let empty = BOARD - self.own - self.enemy;
        let (kings, enemy_kings) = (self.own & self.kings, self.enemy & self.kings);
        let [left, right] = UP;
        // By direction: the squares next to an enemy piece that could jump against it.
        let facing = |direction: Direction| {
            (if UP.contains(&direction) { self.enemy } else { enemy_kings })
                .step(direction.reversed())
        };
        let safe = |pieces: Bitboard, direction: Direction, across: Direction| {
            let flanked = facing(across) & empty.step(across)
                | facing(across.reversed()) & empty.step(across.reversed());
            (pieces.step(direction) & empty) - facing(direction) - flanked
        };
        let men = self.own - kings;
        let forward = |pieces| safe(pieces, left, right) | safe(pieces, right, left);
        let backward = safe(kings, left.reversed(), right) | safe(kings, right.reversed(), left);
        [forward(men), forward(kings) | backward]
    }

    /// What a lead in pieces is worth beyond the pieces themselves. This term makes the side that
    /// is ahead trade and close in, and so finish a won ending.
    #[inline(always)]
    fn lead(self, opposite: View) -> Score {
        let (own, enemy) = (self.own.len() as Score, self.enemy.len() as Score);
        if own <= enemy {
            return 0;
        }
        let [_, escapes] = opposite.safe_steps();
        TRADING * (own - enemy) / (own + enemy)
            + HUNTING * distance(BOARD, self.own & self.kings, self.enemy)
            + CONFINING * escapes.len() as Score
    }
}

/// The squares of a board that are next to any of these.
fn around(squares: Bitboard, board: Bitboard) -> Bitboard {
    Bitboard::from_iter(Direction::ALL.map(|direction| squares.step(direction))) & board
}

/// How many times the `hunters` would have to take two steps until each is near some `prey`, of
/// which there is at least one.
#[inline(always)]
pub fn distance(board: Bitboard, mut hunters: Bitboard, prey: Bitboard) -> Score {
    let (mut near, mut distance) = (prey, 0);
    while hunters.any() {
        near |= around(near | around(near, board), board);
        hunters = hunters - near;
        distance += hunters.len() as Score;
    }
    distance
}

#[inline(always)]
pub fn evaluate(position: &Position) -> Score {
    let [own, enemy] = View::of_mover_and_enemy(position);
    let left = position.occupied().len();
    (own.weight() - enemy.weight()).at(left, 24) + own.lead(enemy) - enemy.lead(own)
}
