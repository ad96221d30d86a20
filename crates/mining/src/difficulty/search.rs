//! What a glance at a position shows: material, exchanges, and mates in one.

use tactica_chess::{Bitboard, Board, Color, Move, Position, Role, Square, material};

/// A score, in pawns, above any that material gives.
pub(super) const MATE: i32 = 60;

/// Captures followed from one position. It also bounds the time that any position can take.
const CAPTURE_DEPTH: u8 = 4;

pub(super) fn value(role: Role) -> i32 {
    material::value(role).unwrap_or(20)
}

pub(super) fn origin(played: Move) -> Square {
    played.from().unwrap_or(played.to())
}

/// The material that the Move itself wins.
pub(super) fn gain(played: Move) -> i32 {
    played.capture().map_or(0, value) + played.promotion().map_or(0, |role| value(role) - 1)
}

/// What the Move wins if both sides go on capturing on its square, cheapest man first, for as
/// long as it pays.
pub(super) fn exchange(position: &Position, played: Move) -> i32 {
    fn retake(board: &Board, square: Square, side: Color, prey: Role, men: Bitboard) -> i32 {
        let attackers = board.attacks_to(square, side, men) & men;
        let cheapest = (Role::ALL.into_iter())
            .find_map(|role| Some((role, (attackers & board.by_role(role)).first()?)));
        cheapest.map_or(0, |(role, from)| {
            (value(prey) - retake(board, square, !side, role, men.without(from))).max(0)
        })
    }
    if played.is_castle() {
        return 0;
    }
    let board = position.board();
    let men = board.occupied().without(origin(played));
    let landed = played.promotion().unwrap_or(played.role());
    gain(played) - retake(board, played.to(), !position.turn(), landed, men)
}

/// The material that the side to move can win by captures alone; `-MATE` if it is mated.
pub(super) fn settle(position: &Position) -> i32 {
    captures(position, -MATE, MATE, CAPTURE_DEPTH)
}

fn captures(position: &Position, floor: i32, ceiling: i32, depth: u8) -> i32 {
    let in_check = position.is_check();
    if !in_check && (ceiling <= 0 || depth == 0) {
        return 0;
    }
    let moves = position.legal_moves();
    if in_check && moves.is_empty() {
        return -MATE;
    }
    // In check, doing nothing stands for any quiet way out.
    let must_capture = in_check && depth > 0 && moves.iter().all(|&played| gain(played) > 0);
    let mut best = if must_capture { -MATE } else { 0 };
    for &played in moves
        .iter()
        .filter(|&&played| depth > 0 && gain(played) > 0)
    {
        let (won, floor) = (gain(played), floor.max(best));
        if floor >= ceiling {
            break;
        }
        if must_capture || won > floor && exchange(position, played) >= 0 {
            let answer = captures(
                &position.after(played),
                won - ceiling,
                won - floor,
                depth - 1,
            );
            best = best.max(won - answer);
        }
    }
    best.clamp(-MATE, MATE)
}

/// What the Move wins once the captures after it have settled.
pub(super) fn glance(played: Move, after: &Position) -> i32 {
    (gain(played) - settle(after)).min(MATE)
}

/// The best that the side to move can do with one Move and the captures after it, counting
/// only checks and captures. It stops at the first result of `enough`.
pub(super) fn best_forcing(position: &Position, enough: i32) -> i32 {
    let mut best = 0;
    for played in position.legal_moves() {
        let (after, won) = (position.after(played), gain(played));
        if won > best || after.is_check() {
            best = best.max(won - captures(&after, -MATE, won - best, CAPTURE_DEPTH - 1));
        }
        if best >= enough {
            break;
        }
    }
    best.min(MATE)
}

/// What a check wins against the best of its few answers, if it is followed up with force.
pub(super) fn follow_up(played: Move, after: &Position) -> i32 {
    let mut worst = MATE;
    for reply in after.legal_moves() {
        let so_far = gain(played) - gain(reply);
        if so_far < worst {
            worst = worst.min(so_far + best_forcing(&after.after(reply), worst - so_far));
        }
    }
    worst
}
