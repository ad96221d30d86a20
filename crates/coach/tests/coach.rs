//! Grades, the built-in content, and drills against a real Stockfish.

use std::collections::HashSet;

use tactica_chess::pgn::Game;
use tactica_chess::{Position, Uci};
use tactica_coach::{
    Assessment, AssessmentVerdict, Drill, Exercise, Grade, Status, grade_game, grade_move,
};
use tactica_engine::{Engine, Launcher, Score, Search, SearchError};

const NODES: u64 = 60_000;

fn stockfish() -> Option<Engine> {
    let Ok(launcher) = Launcher::find(None) else {
        tactica_testkit::missing("Stockfish", "apt install stockfish");
        return None;
    };
    Some(launcher.start().unwrap())
}

#[test]
fn grades_follow_win_probability() {
    use Score::{Centipawns, MateIn, MatedIn};
    let at_equality = |lost: i32| Grade::between(Centipawns(0), Centipawns(-lost));
    assert_eq!([5, 21, 54, 110, 230, 231].map(at_equality), Grade::ALL);
    assert_eq!([6, 22, 55, 111].map(at_equality), Grade::ALL[1..5]);
    assert_eq!(Grade::between(MateIn(2), MateIn(9)), Grade::Best);
    assert_eq!(Grade::between(MateIn(1), Score::DRAW), Grade::Blunder);
    assert_eq!(Grade::between(MatedIn(9), MatedIn(1)), Grade::Best);
}

#[test]
fn assessments_turn_at_35_and_120() {
    use Assessment::*;
    let expected = [
        BlackClearlyBetter,
        BlackBetter,
        BlackBetter,
        Equal,
        Equal,
        WhiteBetter,
        WhiteBetter,
        WhiteClearlyBetter,
    ];
    assert_eq!(
        [-121, -120, -36, -35, 35, 36, 120, 121].map(Assessment::of),
        expected
    );
    assert_eq!(Equal.judge(BlackBetter), AssessmentVerdict::Close);
    assert_eq!(WhiteBetter.judge(BlackBetter), AssessmentVerdict::Wrong);
}

#[test]
fn each_built_in_exercise_has_no_tactic_and_a_score_for_every_move() {
    let mut positions = HashSet::new();
    for exercise in Exercise::built_in() {
        let (position, moves) = (exercise.position(), exercise.moves().collect::<Vec<_>>());
        let [Score::Centipawns(best), Score::Centipawns(fourth)] = [moves[0].score, moves[3].score]
        else {
            panic!("{exercise}");
        };
        assert!(best.abs() <= 300 && best - fourth <= 90, "{exercise}");
        assert!(
            !position.san(moves[0].played).contains(['x', '+', '=']),
            "{exercise}"
        );
        let white = position.turn().fold_wb(best, -best);
        assert_eq!(exercise.assessment(), Assessment::of(white));

        let text = exercise.to_string();
        assert_eq!(text.parse::<Exercise>().unwrap(), *exercise);
        assert!(
            text.rsplit_once(' ')
                .unwrap()
                .0
                .parse::<Exercise>()
                .is_err()
        );
        assert!(positions.insert(position));
    }
    assert!(positions.len() >= 120);
}

#[test]
fn each_drill_is_playable_and_no_recorded_verdict_is_stale() {
    for drill in Drill::built_in() {
        assert!(drill.start().legal_moves().len() > 1, "{}", drill.id);
        assert_eq!(Drill::find(drill.id), Some(drill));
    }
    let verdicts = include_str!("../fixtures/drills.tsv").lines().skip(1);
    assert_eq!(
        verdicts.clone().count(),
        Drill::built_in().len(),
        "run `cargo xtask drills`"
    );
    for verdict in verdicts {
        let drill = Drill::find(verdict.split('\t').next().unwrap()).unwrap();
        let claim = format!("{}\t{}\t{:?}\t", drill.id, drill.start(), drill.goal);
        assert!(verdict.starts_with(&claim), "run `cargo xtask drills`");
    }
}

#[test]
fn good_play_achieves_a_drill() {
    let Some(mut engine) = stockfish() else {
        return;
    };
    for id in [
        "queen-mate",
        "opposition",
        "reti",
        "bishop-pawn-against-queen",
    ] {
        let drill = Drill::find(id).unwrap();
        let mut moves = Vec::new();
        loop {
            let best = engine
                .search_after(&drill.start(), &moves, &Search::nodes(NODES))
                .unwrap();
            let line: Vec<Uci> = moves.iter().map(|&played| Uci::from(played)).collect();
            let turn = drill
                .play(&mut engine, &line, best.best().first().into(), NODES)
                .unwrap();
            moves.extend([turn.played].into_iter().chain(turn.reply));
            match turn.status {
                Status::Playing => {}
                Status::Achieved => break,
                Status::Slipped(slip) => panic!("{id}: {slip:?}"),
            }
        }
    }
}

#[test]
fn a_drill_names_the_move_at_which_the_result_slipped() {
    let Some(mut engine) = stockfish() else {
        return;
    };
    for (id, moves, number, played) in [
        // The queen is left to be taken.
        ("queen-mate", "e1e2 e5e4 d1d4", 2, "Qd4+"),
        // The line is played on past the Move that lost it.
        ("opposition-defence", "e7e8 e4e5 e8e7 e3e4 e7e8", 1, "Ke8"),
        // A queen allows stalemate, where a rook wins.
        (
            "saavedra",
            "c6c7 d5d6 b6b5 d6d5 b5b4 d5d4 b4b3 d4d3 b3c2 d3d4 c7c8q",
            6,
            "c8=Q",
        ),
    ] {
        let mut line: Vec<Uci> = moves.split(' ').map(|uci| uci.parse().unwrap()).collect();
        let last = line.pop().unwrap();
        let turn = Drill::find(id)
            .unwrap()
            .play(&mut engine, &line, last, NODES)
            .unwrap();
        let Status::Slipped(slip) = turn.status else {
            panic!("{id}: {turn:?}")
        };
        assert_eq!(
            (slip.number, &*slip.before.san(slip.played)),
            (number, played)
        );
        assert!(slip.better.is_some());
    }
}

#[test]
fn an_illegal_move_gets_no_grade() {
    let Some(mut engine) = stockfish() else {
        return;
    };
    let start = Position::default();
    let blacks = start.passed().unwrap().legal_moves()[0];
    let grading = grade_move(&mut engine, &start, blacks, NODES);
    assert!(
        matches!(grading, Err(SearchError::IllegalMove)),
        "{grading:?}"
    );
}

#[test]
fn a_second_grading_takes_back_its_own_glyph_and_no_other() {
    let Some(mut engine) = stockfish() else {
        return;
    };
    let e4 = Position::default().legal("e2e4".parse().unwrap()).unwrap();
    for (comment, left) in [("Blunder. Mine", &[14][..]), ("Mine", &[4, 14])] {
        let mut game = Game::from_moves(vec![e4]);
        let ply = game.plies_mut().next().unwrap();
        (ply.comment, ply.nags) = (comment.into(), vec![4, 14]);
        grade_game(&mut engine, &mut game, NODES).unwrap();
        assert_eq!(game.plies()[0].nags, left);
        assert!(game.plies()[0].comment.ends_with(". Mine"));
    }
}
