//! The solver agrees with a plain minimax.

use std::fmt::Debug;

use tactica_mate::{Game, Options, Solver, Verdict};

use crate::{minimax, random};

fn assert_same<M: PartialEq + Debug>(ours: &[M], theirs: &[M], position: &impl Debug) {
    let same = ours.len() == theirs.len() && theirs.iter().all(|mv| ours.contains(mv));
    assert!(same, "{position:?}: {ours:?} against {theirs:?}");
}

/// Compares the length, the keys, and every step of the line. Also with a table
/// of one bucket, in which entries are always being lost.
fn agree<G: Game<Move: Debug> + Debug>(
    positions: impl Iterator<Item = G>,
    max_plies: u32,
    checks_only: bool,
) {
    let options = Options::default().checks_only(checks_only);
    let mut solvers = [Solver::new(options), Solver::new(options.memory(0))];
    let (mut deepest, mut none) = (0, 0);
    for position in positions {
        let expected = minimax::solve(&position, max_plies, checks_only);
        for solver in &mut solvers {
            match (solver.solve(&position, max_plies), &expected) {
                (Verdict::None, None) => none += 1,
                (Verdict::Mate(mate), Some((plies, keys))) => {
                    assert_eq!(mate.plies, *plies, "{position:?}");
                    assert_same(&mate.keys, keys, &position);
                    assert_longest_defence(&position, &mate.line, *plies, checks_only);
                    deepest += usize::from(*plies == max_plies);
                }
                (verdict, _) => panic!("{position:?}: {verdict:?} against {expected:?}"),
            }
        }
    }
    assert!(
        deepest >= 6 && none >= 10,
        "a poor sample: {deepest} deepest, {none} none"
    );
}

fn assert_longest_defence<G: Game<Move: Debug> + Debug>(
    start: &G,
    line: &[G::Move],
    plies: u32,
    checks_only: bool,
) {
    assert_eq!(line.len(), plies as usize, "{start:?}");
    let mut position = start.clone();
    for (left, &mv) in (1..=plies).rev().zip(line) {
        assert!(
            minimax::moves(&position).contains(&mv),
            "{start:?}: {line:?}"
        );
        if left % 2 == 1 && left < plies {
            let (shortest, keys) = minimax::solve(&position, left, checks_only).unwrap();
            assert!(
                shortest == left && keys.contains(&mv),
                "{start:?}: {line:?}"
            );
        }
        position = position.after(mv);
    }
    assert!(position.in_check() && minimax::moves(&position).is_empty());
}

#[test]
fn xiangqi_by_checks() {
    agree(random::xiangqi(1).take(4000), 7, true);
}

#[test]
fn xiangqi_by_any_moves() {
    agree(random::xiangqi(2).take(2000), 3, false);
    agree(random::xiangqi(3).take(300), 5, false);
}

#[test]
fn chess_by_checks() {
    agree(random::chess(4).take(3000), 7, true);
}

#[test]
fn chess_by_any_moves() {
    agree(random::chess(5).take(2000), 3, false);
    agree(random::chess_games(6, 10).into_iter(), 3, false);
    agree(random::chess(7).take(150), 5, false);
}

fn assert_shortcuts<G: Game<Move: Debug> + Debug>(position: &G) {
    let mut expected = minimax::moves(position);
    assert_eq!(position.has_move(), !expected.is_empty(), "{position:?}");
    expected.retain(|&mv| position.after(mv).in_check());
    let mut checks = Vec::new();
    position.push_checks(&mut checks);
    assert_same(&checks, &expected, position);
    for mv in checks {
        let next = position.after(mv);
        assert_eq!(
            next.has_move(),
            !minimax::moves(&next).is_empty(),
            "{next:?}"
        );
    }
}

/// Offers each position the moves of the one `distance` before it.
fn assert_no_false_legality<G: Game<Move: Debug> + Debug>(positions: &[G], distance: usize) {
    let mut accepted = 0;
    for (earlier, position) in positions.iter().zip(&positions[distance..]) {
        let legal = minimax::moves(position);
        for mv in minimax::moves(earlier)
            .into_iter()
            .filter(|&mv| position.is_surely_legal(mv))
        {
            assert!(legal.contains(&mv), "{position:?}: {mv:?}");
            accepted += 1;
        }
    }
    assert!(accepted > 100);
}

#[test]
fn a_move_that_is_surely_parried_does_not_mate_in_two() {
    let games = random::chess_games(13, 25);
    let (mut parried, mut keys) = (0, 0);
    for position in random::chess(14)
        .take(8000)
        .chain(random::crowded(15).take(3000))
        .chain(games)
    {
        let mut likely = None;
        for mv in minimax::moves(&position) {
            let is_key = minimax::is_key(&position, mv, 3, false);
            if position.is_surely_parried(mv, likely) {
                assert!(!is_key, "{position:?}: {mv:?} after {likely:?}");
                parried += 1;
            }
            keys += usize::from(is_key);
            let replies = minimax::moves(&position.after(mv));
            likely = replies.get(parried % replies.len().max(1)).copied();
        }
    }
    assert!(parried > 100_000 && keys > 2000, "{parried} and {keys}");
}

#[test]
fn a_move_from_elsewhere_is_taken_only_if_it_is_legal() {
    let games = random::chess_games(11, 200);
    for distance in [2, 4, 10] {
        assert_no_false_legality(&games, distance);
    }
    assert_no_false_legality(&random::xiangqi(12).take(5000).collect::<Vec<_>>(), 1);
}

#[test]
fn each_games_shortcuts_match_its_legal_moves() {
    random::xiangqi(8)
        .take(20_000)
        .for_each(|position| assert_shortcuts(&position));
    random::chess(9)
        .take(20_000)
        .for_each(|position| assert_shortcuts(&position));
    random::chess_games(10, 500)
        .iter()
        .for_each(assert_shortcuts);
}
