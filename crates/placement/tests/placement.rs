//! The generator and the judge, against rules written out again with no attack tables.

use std::{
    collections::{BTreeSet, HashMap},
    fmt::Write,
    time::{Duration, SystemTime},
};

use proptest::{prelude::*, test_runner::RngSeed};
use tactica_placement::{
    ArrangementError, Day, Generator, ParseDayError, Piece, Placement, PlacementPuzzle, Square,
    Verdict,
};

type Point = (i32, i32);

fn day(text: &str) -> Day {
    text.parse().unwrap()
}

fn days(first: &str, count: u32) -> impl Iterator<Item = PlacementPuzzle> {
    let first = day(first);
    (0..count).map(move |n| Generator::new().puzzle(first.plus(n).unwrap()))
}

fn point(square: Square) -> Point {
    (square.file().into(), square.rank().into())
}

fn is_attacked(target: Point, white: &[Placement]) -> bool {
    white.iter().any(|placed| {
        let from = point(placed.square);
        let (x, y) = (target.0 - from.0, target.1 - from.1);
        let (straight, diagonal) = ((x == 0) != (y == 0), x != 0 && x.abs() == y.abs());
        let is_clear = || {
            (1..x.abs().max(y.abs()))
                .map(|n| (from.0 + n * x.signum(), from.1 + n * y.signum()))
                .all(|on| white.iter().all(|other| point(other.square) != on))
        };
        match placed.piece {
            Piece::Knight => (x * y).abs() == 2,
            Piece::Bishop => diagonal && is_clear(),
            Piece::Rook => straight && is_clear(),
            Piece::Queen => (straight || diagonal) && is_clear(),
            Piece::King => unreachable!(),
        }
    })
}

/// `None` if the king, which is placed first, is not in check.
fn ways_out(arrangement: &[Placement]) -> Option<Vec<Point>> {
    let (king, white) = (point(arrangement[0].square), &arrangement[1..]);
    is_attacked(king, white).then(|| {
        (king.0 - 1..=king.0 + 1)
            .flat_map(|x| (king.1 - 1..=king.1 + 1).map(move |y| (x, y)))
            .filter(|&(x, y)| (0..8).contains(&x) && (0..8).contains(&y))
            .filter(|&next| !is_attacked(next, white))
            .collect()
    })
}

fn is_mate(arrangement: &[Placement]) -> bool {
    ways_out(arrangement).is_some_and(|ways| ways.is_empty())
}

/// Every arrangement, with identical pieces in the order of their squares' names.
fn arrangements(puzzle: &PlacementPuzzle) -> impl Iterator<Item = [Placement; 4]> {
    let (pieces, squares) = (puzzle.pieces(), puzzle.squares());
    let n = squares.len();
    (0..n.pow(4))
        .map(move |code| [code % n, code / n % n, code / n / n % n, code / n / n / n])
        .filter(move |at| {
            (0..4).all(|b| (0..b).all(|a| at[a] < at[b] || at[a] > at[b] && pieces[a] != pieces[b]))
        })
        .map(move |at| {
            [0, 1, 2, 3].map(|i| Placement {
                piece: pieces[i],
                square: squares[at[i]],
            })
        })
}

fn assert_fair(puzzle: &PlacementPuzzle) {
    let solution = puzzle.solution();
    let mates: Vec<_> = arrangements(puzzle).filter(|a| is_mate(a)).collect();
    assert_eq!(mates, [solution], "{puzzle:?}");
    for spared in 1..4 {
        let mut fewer = solution.to_vec();
        fewer.remove(spared);
        assert!(!is_mate(&fewer), "a piece is not needed in {puzzle:?}");
    }
    let on_edge = |square: Square| matches!(point(square), (0 | 7, _) | (_, 0 | 7));
    let edges = puzzle.squares().iter().filter(|&&s| on_edge(s)).count();
    assert!(!on_edge(solution[0].square) || edges >= 3, "{puzzle:?}");
    assert!(
        puzzle
            .squares()
            .is_sorted_by_key(|square| square.to_string())
    );
}

/// The same for a puzzle and for its rotations and reflections.
fn shape(puzzle: &PlacementPuzzle) -> ([Piece; 4], BTreeSet<Point>) {
    let turned = |way: u8| {
        let points = puzzle.squares().iter().map(|&square| point(square));
        points
            .map(|(x, y)| if way & 1 == 0 { (x, y) } else { (7 - x, y) })
            .map(|(x, y)| if way & 2 == 0 { (x, y) } else { (x, 7 - y) })
            .map(|(x, y)| if way & 4 == 0 { (x, y) } else { (y, x) })
            .collect()
    };
    (puzzle.pieces(), (0..8).map(turned).min().unwrap())
}

#[test]
fn ten_years_have_one_solution_each_and_no_repeat() {
    let mut seen = HashMap::new();
    let mut sets = Vec::new();
    for (n, puzzle) in days("2026-01-01", 3652).enumerate() {
        assert_fair(&puzzle);
        // 2026 begins on a Thursday.
        assert_eq!(puzzle.squares().len(), 6 + (n + 3) % 7);
        assert_eq!(
            seen.insert(shape(&puzzle), puzzle.day()),
            None,
            "{puzzle:?}"
        );
        assert_ne!(sets.last(), Some(&puzzle.pieces()));
        sets.push(puzzle.pieces());
    }
    assert!(BTreeSet::from_iter(sets).len() >= 8);
}

#[test]
fn the_puzzles_of_2026_never_change() {
    let mut year = String::new();
    for puzzle in days("2026-01-01", 365) {
        let solution = puzzle
            .solution()
            .map(|p| format!("{}{}", p.piece.letter(), p.square));
        let squares: Vec<_> = puzzle.squares().iter().map(Square::to_string).collect();
        writeln!(
            year,
            "{} {} {}",
            puzzle.day(),
            solution.join(","),
            squares.join(",")
        )
        .unwrap();
    }
    assert!(year.lines().eq(include_str!("2026.txt").lines()));
}

#[test]
fn a_salt_gives_another_sequence_that_never_changes_either() {
    let date = day("2026-03-14");
    let salted = Generator::salted(b"pepper").puzzle(date);
    let solution = salted
        .solution()
        .map(|p| format!("{}{}", p.piece.letter(), p.square));
    assert_eq!(solution.join(","), "kh2,Rh3,Be3,Bf1");
    assert_ne!(salted, Generator::new().puzzle(date));
    assert_eq!(
        Generator::salted(b"").puzzle(date),
        Generator::new().puzzle(date)
    );
}

#[test]
fn most_added_squares_allow_a_near_mate() {
    let (mut added, mut decoys) = (0, 0);
    for puzzle in days("2026-01-01", 140) {
        let near_mates =
            arrangements(&puzzle).filter(|a| ways_out(a).is_some_and(|w| w.len() == 1));
        let used: BTreeSet<_> = near_mates.flatten().map(|placed| placed.square).collect();
        let is_added = |square: &&Square| puzzle.solution().iter().all(|p| p.square != **square);
        added += puzzle.squares().len() - 4;
        decoys += used.iter().filter(is_added).count();
    }
    assert!(decoys * 10 >= added * 9, "{decoys} of {added}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_day_and_salt_agree_with_a_plain_count(n in 0..3_652_425u32, salt: Vec<u8>) {
        let puzzle = Generator::salted(&salt).puzzle(day("0000-01-01").plus(n).unwrap());
        assert_fair(&puzzle);
        assert!(puzzle.solution().contains(&puzzle.hint()));
        for arrangement in arrangements(&puzzle) {
            let mut reversed = arrangement;
            reversed.reverse();
            let explained = match puzzle.check(&reversed).unwrap() {
                Verdict::NoCheck => None,
                Verdict::Mate => Some(Vec::new()),
                Verdict::Escape(escape) => {
                    let is_taken = |square: &Square| arrangement.iter().any(|p| p.square == *square);
                    assert!(!escape.checkers.is_empty() && escape.checkers.iter().all(is_taken));
                    assert!(escape.captures.iter().all(is_taken));
                    assert!(!escape.flights.iter().any(is_taken));
                    let ways = [escape.flights, escape.captures].concat();
                    Some(Vec::from_iter(BTreeSet::from_iter(ways.into_iter().map(point))))
                }
            };
            assert_eq!(explained, ways_out(&arrangement));
        }
    }

    #[test]
    fn a_day_reads_back_as_it_was_written(text in "[0-9]{4}-[01][0-9]-[0-3][0-9]|.{0,12}") {
        if let Ok(day) = text.parse::<Day>() {
            assert_eq!(day.to_string(), text);
        }
    }
}

#[test]
fn what_is_no_arrangement_is_refused_with_its_cause() {
    use ArrangementError::*;
    let puzzle = Generator::new().puzzle(day("2026-01-04"));
    let [king, a, b, c] = puzzle.solution();
    let refusal = |placements: &[Placement]| puzzle.check(placements).unwrap_err();
    let outside = *Square::ALL
        .iter()
        .find(|s| !puzzle.squares().contains(s))
        .unwrap();

    assert_eq!(refusal(&[]), Missing(Piece::King));
    assert_eq!(refusal(&[king, a, b]), Missing(c.piece));
    assert_eq!(refusal(&[king, a, b, c, c]), PlacedTwice(c.piece));
    assert_eq!(
        refusal(&[
            king,
            a,
            b,
            Placement {
                piece: Piece::King,
                ..c
            }
        ]),
        PlacedTwice(Piece::King)
    );
    assert_eq!(
        refusal(&[
            king,
            a,
            b,
            Placement {
                piece: Piece::Queen,
                ..c
            }
        ]),
        NotInSet(Piece::Queen)
    );
    assert_eq!(
        refusal(&[
            king,
            a,
            b,
            Placement {
                square: outside,
                ..c
            }
        ]),
        NotHighlighted(outside)
    );
    assert_eq!(
        refusal(&[
            king,
            a,
            b,
            Placement {
                square: a.square,
                ..c
            }
        ]),
        SharedSquare(a.square)
    );
}

#[test]
fn a_bad_date_is_refused_with_its_cause() {
    for text in [
        "",
        "today",
        "20260314",
        "2026-3-14",
        "14/03/2026",
        "2026-03-14T00:00",
        "-026-03-14",
    ] {
        assert_eq!(text.parse::<Day>(), Err(ParseDayError::Form), "{text}");
    }
    for text in ["2026-02-29", "2026-14-03", "2026-00-01"] {
        assert_eq!(text.parse::<Day>(), Err(ParseDayError::NoSuchDay), "{text}");
    }
    assert_eq!(day("9999-12-31").plus(1), None);
    assert_eq!(day("2026-01-01").plus(u32::MAX), None);
}

#[test]
fn a_day_lasts_fifty_hours() {
    let date = day("1970-01-02");
    let second = Duration::from_secs(1);
    let begins = SystemTime::UNIX_EPOCH + Duration::from_hours(10);
    let ends = begins + Duration::from_hours(50);
    assert!(!date.has_begun_anywhere(begins - second) && date.has_begun_anywhere(begins));
    assert!(!date.has_ended_everywhere(ends - second) && date.has_ended_everywhere(ends));
    assert_eq!(Day::in_utc(begins), Some(day("1970-01-01")));
}
