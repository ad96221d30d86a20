//! Loading mate problems through the gate, and Mate Trail and reviews under a moving clock.

use std::{
    sync::{Arc, Mutex},
    thread,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use tactica_store::Database;
use tactica_testkit::TestDb;
use tactica_trail::{
    Problem, collection,
    play::{Error, LoadError, MateTrail, RoundKind, RoundView, Stage, load, prepare},
};
use tactica_training::{
    AccountId, Clock, Mode, Origin, Puzzle, PuzzleStore, Seed, Store, Trainer, Verdict,
    review::{ReviewStore, Reviews},
    testing::MemoryStore,
};

use crate::raw::execute;

on_both!(
    a_failing_problem_is_named_and_the_rest_loads,
    a_shard_that_fails_whole_stores_nothing,
    a_changed_gate_proves_stored_problems_again,
    replicas_that_start_together_load_once,
    due_reviews_come_before_new_problems_and_those_before_seen_ones,
    a_failed_puzzle_comes_back_at_growing_intervals,
);

const ANN: AccountId = AccountId::new(1);

#[derive(Clone, Default)]
struct Hours(Arc<Mutex<u64>>);

impl Hours {
    fn set(&self, hours: u64) {
        *self.0.lock().unwrap() = hours;
    }
}

impl Clock for Hours {
    fn now(&self) -> SystemTime {
        at(*self.0.lock().unwrap())
    }
}

fn at(hours: u64) -> SystemTime {
    UNIX_EPOCH + Duration::from_hours(hours)
}

fn open(db: &TestDb) -> (Database, MateTrail, Hours) {
    let (database, clock) = (Database::open(db.url()).unwrap(), Hours::default());
    database.enroll(ANN).unwrap();
    let trail = MateTrail::new(Arc::new(database.clone()), clock.clone());
    (database, trail, clock)
}

fn originals(plies: u32, count: usize) -> Vec<Problem> {
    let shard = collection::built_in()
        .iter()
        .find(|shard| shard.plies == plies)
        .unwrap();
    let all = collection::read(shard.text.as_bytes()).map(|(_, row)| row.unwrap());
    all.filter(|problem| problem.credit() == "original")
        .take(count)
        .collect()
}

fn totals(trail: &MateTrail) -> Vec<(u32, u32)> {
    let depths = trail.depths(ANN).unwrap();
    depths
        .iter()
        .map(|depth| (depth.plies, depth.problems))
        .collect()
}

fn a_failing_problem_is_named_and_the_rest_loads(db: &TestDb) {
    let (database, trail, _) = open(db);
    let [stored, new, other] = &originals(3, 3)[..] else {
        unreachable!()
    };
    load(&database, stored.to_json().as_bytes()).unwrap();

    let mirror = stored.line().iter().map(|mv| mv.mirrored()).collect();
    let rows = [
        stored.to_json(),
        new.to_json(),
        Problem::new(stored.position().mirrored(), mirror, "original").to_json(),
        Problem::new(
            other.position().clone(),
            other.line()[..1].to_vec(),
            "original",
        )
        .to_json(),
        other.to_json().replace(other.id(), stored.id()),
        "{".to_owned(),
    ];
    let report = load(&database, rows.join("\n").as_bytes()).unwrap();
    assert_eq!(
        (report.added, report.unchanged, report.rejected.len()),
        (1, 1, 4)
    );
    for (rejection, (line, cause)) in
        report
            .rejected
            .iter()
            .zip([(3, "rule 6"), (4, "rule 2"), (5, "this id"), (6, "JSON")])
    {
        assert_eq!(rejection.line_number, line);
        assert!(rejection.cause.contains(cause), "{rejection}");
    }

    let again = load(&database, rows.join("\n").as_bytes()).unwrap();
    assert_eq!((again.added, again.unchanged), (0, 2));
    assert_eq!(totals(&trail), [(3, 2)]);
}

fn a_shard_that_fails_whole_stores_nothing(db: &TestDb) {
    let (database, trail, _) = open(db);
    let unsound = originals(3, 1)[0].to_json().replace(" w ", " b ");
    for shard in [unsound.as_str(), ""] {
        let error = load(&database, shard.as_bytes()).unwrap_err();
        assert!(matches!(error, LoadError::NothingPassed(_)), "{error}");
    }
    assert_eq!(totals(&trail), []);
    assert!(matches!(trail.next_round(ANN, None), Err(Error::NoProblem)));
}

fn a_changed_gate_proves_stored_problems_again(db: &TestDb) {
    let (database, trail, _) = open(db);
    let problems = [originals(1, 2), originals(5, 1)].concat();
    load(&database, collection::write(&problems).as_bytes()).unwrap();
    let round = trail.next_round(ANN, None).unwrap();

    // An older gate admitted them all, and one that it should not have.
    execute(db, "UPDATE mate_problems SET gate_version = 0");
    execute(
        db,
        "UPDATE mate_problems SET body = replace(body, ' w ', ' b ') WHERE key = 1",
    );
    assert_eq!(totals(&trail), []);
    prepare(&database, &[], Stage::Shallow).unwrap();
    assert_eq!(totals(&trail), [(1, 1)]);
    prepare(&database, &[], Stage::Deep).unwrap();
    assert_eq!(totals(&trail), [(1, 1), (5, 1)]);

    assert!(matches!(
        trail.round(ANN, round.id),
        Err(Error::RoundNotFound)
    ));
    let next = trail.next_round(ANN, None).unwrap();
    assert!(next.id > round.id && next.start == *problems[1].position());
    assert_eq!(
        load(&database, problems[0].to_json().as_bytes())
            .unwrap()
            .added,
        1
    );
}

fn replicas_that_start_together_load_once(db: &TestDb) {
    let (_, trail, _) = open(db);
    thread::scope(|scope| {
        for _ in 0..2 {
            let replica = Database::open(db.url()).unwrap();
            scope.spawn(move || prepare(&replica, collection::built_in(), Stage::Shallow).unwrap());
        }
    });
    let shallow = collection::built_in()
        .iter()
        .filter(|shard| shard.plies <= 3);
    let rows: Vec<_> = shallow
        .map(|s| (s.plies, s.text.lines().count() as u32))
        .collect();
    assert_eq!(totals(&trail), rows);
}

fn due_reviews_come_before_new_problems_and_those_before_seen_ones(db: &TestDb) {
    let (database, trail, clock) = open(db);
    let mut problems = originals(1, 3);
    let last = problems.pop().unwrap();
    problems.push(Problem::new(
        last.position().clone(),
        last.line().to_vec(),
        "classical:book#1",
    ));
    load(&database, collection::write(&problems).as_bytes()).unwrap();
    let next = |kind, index: usize| {
        let round = trail.next_round(ANN, None).unwrap();
        assert_eq!(
            (round.kind, &round.start),
            (kind, problems[index].position())
        );
        round
    };
    let miss = |round: RoundView| {
        trail
            .take_hint(ANN, round.id, &[])
            .unwrap()
            .outcome
            .due_time
    };
    let solve = |round: RoundView| {
        let problem = problems
            .iter()
            .find(|p| *p.position() == round.start)
            .unwrap();
        let answer = trail
            .play_move(ANN, round.id, &[], problem.line()[0])
            .unwrap();
        answer.outcome.unwrap().due_time
    };

    // The book's problem was loaded last, and is met first.
    assert_eq!(miss(next(RoundKind::New, 2)), Some(at(20)));
    clock.set(19);
    assert_eq!(solve(next(RoundKind::New, 0)), None);
    clock.set(20);
    assert_eq!(trail.depths(ANN).unwrap()[0].due_count, 1);
    assert_eq!(solve(next(RoundKind::Review, 2)), Some(at(64)));
    solve(next(RoundKind::New, 1));
    assert_eq!(miss(next(RoundKind::Seen, 0)), Some(at(40)));
    assert_eq!(solve(next(RoundKind::Seen, 2)), Some(at(64)));

    clock.set(99);
    let depth = trail.depths(ANN).unwrap()[0];
    assert_eq!((depth.seen, depth.solved, depth.due_count), (3, 3, 2));
    miss(next(RoundKind::Review, 0));
    miss(next(RoundKind::Review, 2));
    next(RoundKind::Seen, 1);
}

fn a_failed_puzzle_comes_back_at_growing_intervals(db: &TestDb) {
    review_failed_puzzles(Database::open(db.url()).unwrap());
}

#[test]
fn the_memory_store_brings_puzzles_back_alike() {
    review_failed_puzzles(MemoryStore::default());
}

fn review_failed_puzzles(database: impl Store + PuzzleStore + ReviewStore + 'static) {
    let clock = Hours::default();
    database.enroll(ANN).unwrap();
    let fen = "6k1/p4ppp/8/8/8/8/5PPP/4R1K1 b - - 0 1";
    let puzzle = |id| Puzzle::parse(id, fen, "a7a6 e1e8", 1500, 80, "").unwrap();
    database
        .upsert(&["a", "b", "c", "d"].map(puzzle), Origin::Operator)
        .unwrap();
    let store = Arc::new(database);
    let trainer = Arc::new(Trainer::new(store.clone(), clock.clone(), Seed(1)).unwrap());
    let reviews = Reviews::new(trainer.clone(), store);
    let attempt = |uci: &str| {
        let id = trainer.next_puzzle(ANN, None).unwrap().puzzle.id;
        trainer
            .play_move(ANN, &id, Mode::Attempt, &[], uci.parse().unwrap())
            .unwrap();
        id
    };
    let queue = || {
        let queue = reviews.queue(ANN).unwrap();
        (queue.due_count, queue.first, queue.next_due_time)
    };

    let (solved, first) = (attempt("e1e8"), attempt("e1e2"));
    clock.set(5);
    let second = attempt("e1e2");
    let pending = trainer.next_puzzle(ANN, None).unwrap().puzzle.id;
    reviews
        .after_move(ANN, &first, Mode::Replay, Verdict::Solved)
        .unwrap();
    assert_eq!(queue(), (0, None, Some(at(20))));
    assert!(reviews.next(ANN).unwrap().is_none());

    clock.set(25);
    assert_eq!(queue(), (2, Some(first.clone()), None));
    for id in [&first, &first, &solved, &pending] {
        reviews
            .after_move(ANN, id, Mode::Replay, Verdict::Solved)
            .unwrap();
    }
    assert_eq!(queue(), (1, Some(second.clone()), Some(at(69))));
    reviews.after_help(ANN, &second).unwrap();
    assert_eq!(queue(), (0, None, Some(at(45))));

    clock.set(69);
    reviews
        .after_move(ANN, &first, Mode::Replay, Verdict::Solved)
        .unwrap();
    assert_eq!(queue(), (1, Some(second), Some(at(69 + 6 * 24 - 4))));
}
