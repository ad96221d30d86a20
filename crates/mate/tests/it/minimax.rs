//! A plain minimax: no table, no ordering, and no generator of checks.

use tactica_mate::Game;

pub(crate) fn moves<G: Game>(position: &G) -> Vec<G::Move> {
    let mut moves = Vec::new();
    position.push_moves(&mut moves);
    moves
}

pub(crate) fn is_key<G: Game>(position: &G, mv: G::Move, plies: u32, checks_only: bool) -> bool {
    let next = position.after(mv);
    if (checks_only || plies == 1) && !next.in_check() {
        return false;
    }
    let replies = moves(&next);
    if replies.is_empty() {
        return next.in_check();
    }
    plies > 1
        && replies.into_iter().all(|reply| {
            let next = next.after(reply);
            moves(&next)
                .into_iter()
                .any(|mv| is_key(&next, mv, plies - 2, checks_only))
        })
}

/// The length and the keys of the shortest mate.
pub(crate) fn solve<G: Game>(
    position: &G,
    max_plies: u32,
    checks_only: bool,
) -> Option<(u32, Vec<G::Move>)> {
    (1..=max_plies).step_by(2).find_map(|plies| {
        let mut keys = moves(position);
        keys.retain(|&mv| is_key(position, mv, plies, checks_only));
        (!keys.is_empty()).then_some((plies, keys))
    })
}
