//! What an import keeps, and what it says of the rest.

use tactica_trail::Problem;
use tactica_trail::import::{Imported, Importer, Part};
use tactica_xiangqi::{Move, book};

use crate::collection::built_in;

fn row(fen: &str, verdict: &str, line: &str) -> String {
    format!("primer\t12\tA title\t{fen}\t{verdict}\t{line}\n")
}

fn row_of(problem: &Problem) -> String {
    let line: Vec<_> = problem.line().iter().map(Move::to_string).collect();
    row(&problem.position().to_string(), "红胜", &line.join(" "))
}

fn import(mut importer: Importer, rows: &str) -> Vec<Imported> {
    let table = format!("book\tnumber\ttitle\tfen\tverdict\tline\n{rows}");
    let entries = book::read(table.as_bytes()).unwrap().entries;
    entries
        .iter()
        .map(|entry| importer.import("file", entry))
        .collect()
}

fn mate_in(plies: u32) -> Problem {
    built_in().find(|problem| problem.plies() == plies).unwrap()
}

#[test]
fn the_ceiling_decides_between_the_whole_and_an_ending() {
    let source = mate_in(9);
    for (ceiling, plies, part, credit) in [
        (21, 9, Part::Whole, "classical:primer#12"),
        (9, 9, Part::Whole, "classical:primer#12"),
        (8, 7, Part::Ending, "after:primer#12"),
        (1, 1, Part::Ending, "after:primer#12"),
    ] {
        let outcome = import(Importer::new(ceiling), &row_of(&source)).remove(0);
        let (kept, kept_part) = outcome.kept.unwrap();
        assert_eq!(
            (kept_part, kept.credit(), kept.title()),
            (part, credit, Some("A title"))
        );
        assert_eq!(kept.line(), &source.line()[9 - plies..]);
    }
}

#[test]
fn a_flawed_start_is_cut_off_and_never_mended() {
    let rows = row("3k5/9/9/9/9/9/9/9/R8/4K4 w", "红胜", "a1b1 d9d8 b1d1");
    let outcome = import(Importer::new(7), &rows).remove(0);
    assert_eq!(
        outcome.flaws[0].to_string(),
        "as a mate in 3, rule 2 (checks to mate): at ply 1, a1b1 gives no check"
    );
    let (kept, part) = outcome.kept.unwrap();
    assert_eq!(
        kept.position().to_string(),
        "9/3k5/9/9/9/9/9/9/1R7/4K4 w - - 0 1"
    );
    assert_eq!((kept.plies(), part), (1, Part::Ending));
}

#[test]
fn a_diagram_gets_the_solvers_line_if_it_is_within_the_ceiling() {
    let source = mate_in(5);
    let rows = row(&source.position().to_string(), "红胜", "");
    let (kept, part) = import(Importer::new(7), &rows).remove(0).kept.unwrap();
    assert_eq!(
        (kept.line(), kept.credit(), part),
        (source.line(), "diagram:primer#12", Part::Diagram)
    );
    let too_deep = import(Importer::new(3), &rows).remove(0);
    assert_eq!(
        too_deep.flaws[0].to_string(),
        "there is no mate by checks within 3 plies"
    );
}

#[test]
fn a_problem_met_twice_is_kept_once_and_its_endings_never() {
    let outcomes = import(Importer::new(7), &row_of(&mate_in(7)).repeat(2));
    assert!(outcomes[0].kept.is_some() && outcomes[1].kept.is_none());
    assert_eq!(outcomes[1].flaws[0].rule().unwrap().number(), 6);
}

#[test]
fn only_red_wins_are_tried() {
    let verdicts = ["和棋", "黑胜", ""];
    let rows = verdicts
        .map(|verdict| row_of(&mate_in(1)).replace("红胜", verdict))
        .concat();
    for (unscored, expected) in [(false, [false; 3]), (true, [false, false, true])] {
        let outcomes = import(Importer::new(7).unscored(unscored), &rows);
        let kept: Vec<_> = outcomes
            .iter()
            .map(|outcome| outcome.kept.is_some())
            .collect();
        assert_eq!(kept, expected);
    }
}

#[test]
fn what_is_left_out_has_its_rule() {
    for (fen, line, rule) in [
        ("4k4/9/9/9/9/9/9/9/R8/4K4 w", "a1d1", 1),
        ("3k5/9/9/9/9/9/9/9/R8/4K4 b", "", 1),
        ("3k5/9/9/9/9/9/9/9/R8/4K4 w", "a1d2", 2),
        ("3k5/9/9/9/9/9/9/9/R8/4K4 w", "a1a9 d9d8", 2),
        ("3k5/9/9/9/9/9/9/R8/1R7/4K4 w", "b1d1", 4),
    ] {
        let outcome = import(Importer::new(7), &row(fen, "红胜", line)).remove(0);
        assert!(outcome.red_win && outcome.kept.is_none(), "{fen}");
        assert_eq!(outcome.flaws[0].rule().unwrap().number(), rule, "{fen}");
    }
}
