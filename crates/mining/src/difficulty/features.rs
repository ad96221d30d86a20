//! The numbers from which a difficulty is estimated. They come from the position and the line
//! alone. Any change here calls for new weights: `cargo xtask fit`.

use tactica_chess::material::{self, balance};
use tactica_chess::{Bitboard, Board, Color, Move, Role, Square, attacks};
use tactica_themes::{Line, Theme};
use tactica_training::Puzzle;

use super::{
    search::{exchange, glance, origin, settle},
    turn::{DETAILS, HURDLES, Turn, advance, role_number},
};

/// Feature values are stored in a byte, with this added.
const ZERO: i32 = 64;

/// The Themes that the weights know. The tagger may learn more.
const THEMES: [Theme; 16] = [
    Theme::Attraction,
    Theme::BackRankMate,
    Theme::Deflection,
    Theme::DiscoveredAttack,
    Theme::DoubleCheck,
    Theme::EnPassant,
    Theme::Endgame,
    Theme::Fork,
    Theme::HangingPiece,
    Theme::Pin,
    Theme::Promotion,
    Theme::QuietMove,
    Theme::Sacrifice,
    Theme::Skewer,
    Theme::SmotheredMate,
    Theme::TrappedPiece,
];

const OVERALL: usize = 22;
const SIDE: usize = 14;

/// How many features a line has.
pub(super) const WIDTH: usize = OVERALL + THEMES.len() + 3 * SIDE + 4 * DETAILS + 2 * HURDLES;

pub(super) fn of(puzzle: &Puzzle) -> Vec<u8> {
    let line = &crate::labels::line_of(puzzle);
    let (moves, positions) = (line.moves(), line.positions());
    let (start, end) = (&positions[1], &positions[moves.len()]);
    let turns: Vec<Turn> = (1..moves.len())
        .step_by(2)
        .map(|at| {
            Turn::of(
                &positions[at],
                moves[at - 1],
                moves[at],
                moves.get(at + 1).copied(),
            )
        })
        .collect();
    let themes = tactica_themes::tag(line);

    let mut features = Vec::with_capacity(WIDTH);
    features.extend(overall(line));
    features.extend(THEMES.map(|theme| i32::from(themes.contains(theme))));
    features.extend(side(start.board(), start.turn()));
    features.extend(side(start.board(), !start.turn()));
    features.extend(side(end.board(), !start.turn()));
    for turn in [turns.first(), turns.get(1), turns.get(2), turns.last()] {
        features.extend(turn.map_or([-ZERO; DETAILS], |turn| turn.details));
    }
    for hurdle in 0..HURDLES {
        let heights = turns.iter().map(|turn| turn.hurdles[hurdle]);
        features.extend([heights.clone().sum(), heights.max().unwrap_or(0)]);
    }
    (features.into_iter())
        .map(|feature| (feature + ZERO).clamp(0, 255) as u8)
        .collect()
}

fn overall(line: &Line) -> [i32; OVERALL] {
    let (moves, positions) = (line.moves(), line.positions());
    let (start, end) = (&positions[1], &positions[moves.len()]);
    let (solver, setup) = (start.turn(), moves[0]);
    let own_moves = || moves[1..].iter().copied().step_by(2);
    let opening_balance = balance(start.board(), solver);
    let swings = (positions[1..].iter()).map(|p| balance(p.board(), solver) - opening_balance);
    let won = balance(end.board(), solver) - opening_balance;
    let touched: Bitboard = moves[1..]
        .iter()
        .flat_map(|&m| [origin(m), m.to()])
        .collect();
    let files = touched.into_iter().map(|square| i32::from(square.file()));
    let changes_of_man =
        (own_moves().zip(own_moves().skip(1))).filter(|&(first, next)| origin(next) != first.to());
    let by_role = |role| {
        own_moves()
            .filter(|played: &Move| played.role() == role)
            .count() as i32
    };
    [
        moves.len() as i32 / 2,
        end.is_checkmate().into(),
        opening_balance,
        won,
        won - settle(end),
        opening_balance + won - settle(end),
        swings.min().unwrap_or(0),
        touched.count() as i32,
        files.clone().max().unwrap_or(0) - files.min().unwrap_or(0),
        changes_of_man.count() as i32,
        by_role(Role::Pawn),
        by_role(Role::Knight),
        by_role(Role::Bishop),
        by_role(Role::Rook),
        by_role(Role::Queen),
        by_role(Role::King),
        role_number(Some(setup.role())),
        role_number(setup.capture()),
        positions[0].is_check().into(),
        advance(&positions[0], setup),
        exchange(&positions[0], setup),
        glance(setup, start),
    ]
}

/// One side's men and the safety of its king.
fn side(board: &Board, side: Color) -> [i32; SIDE] {
    let (own, enemy) = (board.by_color(side), board.by_color(!side));
    let reach = |men: Bitboard| {
        (men.into_iter()).fold(Bitboard::EMPTY, |all, man| all | board.attacks_from(man))
    };
    let (guarded, attacked) = (reach(own), reach(enemy));
    let king = board.king_of(side);
    let zone = king.map_or(Bitboard::EMPTY, attacks::king_attacks);
    let rank = |square: Square| i32::from(side.relative_rank(square.rank()));
    let size = |squares: Bitboard| squares.count() as i32;
    [
        material::total(board, side),
        size(own & board.pawns()),
        size(own & board.knights()),
        size(own & board.bishops()),
        size(own & board.rooks()),
        size(own & board.queens()),
        (own & board.pawns())
            .into_iter()
            .map(rank)
            .max()
            .unwrap_or(0),
        king.map_or(0, rank),
        size(zone),
        size(zone & own),
        size(zone & attacked),
        size(zone & !own & !attacked),
        size(own & attacked),
        size(own & !board.pawns() & !board.kings() & !guarded),
    ]
}
