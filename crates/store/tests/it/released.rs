//! Databases as each release wrote them must open, whole, in this one.

use std::{env, fs, path::PathBuf, process::Command, sync::Arc};

use serde_json::Value;
use tactica_accounts::Accounts;
use tactica_store::{Database, synthetic};
use tactica_testkit::{Backend, TestDb};
use tactica_trail::play::{MateTrail, RoundKind, TrailStore};
use tactica_training::{AccountId, HistoryQuery, Mode, Seed, Trainer, Verdict, review::Reviews};

use crate::{
    populated::{NAME, PASSWORD, day, populate},
    raw,
};

on_both!(
    each_opens_whole,
    migrations_count_as_triggers_do,
    mined_puzzles_that_are_no_longer_built_in_are_retired
);

fn releases() -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../fixtures/released"]
        .iter()
        .collect()
}

/// Later releases may add tables and columns.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => then
            .iter()
            .all(|(key, then)| now.get(key).is_some_and(|now| holds(now, then))),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| holds(now, then))
        }
        _ => now == then,
    }
}

fn each_opens_whole(kind: &TestDb) {
    let folders: Vec<_> = releases()
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert!(!folders.is_empty());
    for folder in folders {
        let read = |name| fs::read_to_string(folder.join(name)).unwrap();
        let db = TestDb::new(kind.backend()).unwrap();
        raw::execute(
            &db,
            &read(if db.backend() == Backend::Sqlite {
                "sqlite.sql"
            } else {
                "postgres.sql"
            }),
        );
        let before = raw::contents(&db);
        let store = Arc::new(Database::open(db.url()).unwrap());
        let after = raw::contents(&db);
        assert!(
            before
                .iter()
                .all(|(table, rows)| after[table].len() == rows.len())
        );

        let accounts = Accounts::new(store.clone());
        let account = accounts.find_username(NAME).unwrap().unwrap();
        // Through text, as the frozen one came.
        let export =
            serde_json::from_str(&store.export_account(account).unwrap().unwrap()).unwrap();
        assert!(
            holds(
                &export,
                &serde_json::from_str(&read("export.json")).unwrap()
            ),
            "{export:#}"
        );
        accounts.sign_in(NAME, PASSWORD, day(3)).unwrap();

        let trainer = Arc::new(Trainer::new(store.clone(), || day(400), Seed(1)).unwrap());
        assert_eq!(trainer.puzzle_count(None), 5);
        assert_eq!(
            trainer
                .history(account, &HistoryQuery::default())
                .unwrap()
                .entries
                .len(),
            3
        );
        let pending = trainer.attempt(account, None).unwrap().puzzle;
        let answer = trainer.play_move(
            account,
            &pending.id,
            Mode::Attempt,
            &[],
            "e7e8".parse().unwrap(),
        );
        assert_eq!(answer.unwrap().verdict, Verdict::Solved);
        assert_eq!(
            Reviews::new(trainer, store.clone())
                .queue(account)
                .unwrap()
                .due_count,
            2
        );
        assert_eq!(
            MateTrail::new(store, || day(400))
                .next_round(account, None)
                .unwrap()
                .kind,
            RoundKind::Review
        );
    }
}

fn write_as_first_release(db: &TestDb) {
    let file = match db.backend() {
        Backend::Sqlite => "0.1.0/sqlite.sql",
        Backend::Postgres => "0.1.0/postgres.sql",
    };
    raw::execute(db, &fs::read_to_string(releases().join(file)).unwrap());
}

fn mined_puzzles_that_are_no_longer_built_in_are_retired(db: &TestDb) {
    let rows = |name: &str| -> Vec<Vec<String>> {
        let text = fs::read_to_string(releases().with_file_name(name)).unwrap();
        let cells = |row: &str| row.split(',').map(String::from).collect();
        text.lines().skip(1).map(cells).collect()
    };
    let (then, now) = (rows("mined_0.1.0.csv"), rows("mined.csv"));
    let (pointless, vouched_for) = ("mMmlSkeiviPE", &then[0][0]);
    write_as_first_release(db);
    let values = (8..).zip(&then).map(|(key, row)| {
        let (id, fen, line, built_in) = (&row[0], &row[1], &row[2], row[0] != *vouched_for);
        format!("({key}, '{id}', {key}, 1500, 80, 0, {built_in}, false, '{fen}', '{line}', '')")
    });
    raw::execute(
        db,
        &format!(
            "INSERT INTO puzzles VALUES {};
             UPDATE catalogue SET revision = 300, last_key = 300;
             UPDATE attempts SET (puzzle_key, puzzle_id, fen, line) =
                 (SELECT key, id, fen, line FROM puzzles WHERE id = '{pointless}')
             WHERE number = 3",
            values.collect::<Vec<_>>().join(", ")
        ),
    );
    let attempts = "puzzle_id || line || rating FROM attempts WHERE ending IS NOT NULL";
    let before = raw::select(db, attempts);

    let store = Arc::new(Database::open(db.url()).unwrap());
    let mut expected: Vec<_> = (then.iter().map(|row| row[0].as_str()))
        .filter(|id| id != vouched_for && now.iter().all(|row| row[0] != *id))
        .collect();
    expected.sort_unstable();
    assert!(expected.contains(&pointless));
    assert!(now.iter().all(|row| row[0] != *vouched_for));
    // A replica that is still running learns of each by a new revision of its own.
    let news = "MIN(id) FROM puzzles WHERE retired AND revision > 300
                AND revision <= (SELECT revision FROM catalogue) GROUP BY revision";
    assert_eq!(raw::select(db, news), expected);
    assert_eq!(raw::select(db, attempts), before);

    let account = Accounts::new(store.clone()).find_username(NAME);
    let account = account.unwrap().unwrap();
    let trainer = Trainer::new(store, || day(400), Seed(1)).unwrap();
    assert_eq!(trainer.puzzle_count(None), 5 + then.len() - expected.len());
    let history = trainer.history(account, &HistoryQuery::default()).unwrap();
    assert_eq!(history.entries.len(), 3);
    let (id, played) = (pointless.parse().unwrap(), "d8d2".parse().unwrap());
    let line = ["e4e5".parse().unwrap()];
    let replay = trainer.play_move(account, &id, Mode::Replay, &line, played);
    assert_eq!(replay.unwrap().verdict, Verdict::Solved);
}

fn migrations_count_as_triggers_do(db: &TestDb) {
    write_as_first_release(db);
    let account = AccountId::new(1);
    raw::execute(db, &synthetic::long_past_sql(account, 300, day(9)));
    raw::execute(
        db,
        "DELETE FROM mate_rounds WHERE number = 200;
         UPDATE mate_problems SET diagram = NULL, gate_version = NULL WHERE key = 1;
         UPDATE mate_rounds SET kind = 'review', result = NULL WHERE number = 100",
    );
    let migrated = Database::open(db.url()).unwrap();

    let copy = TestDb::new(db.backend()).unwrap();
    migrated
        .copy_to(&Database::open(copy.url()).unwrap())
        .unwrap();
    assert_eq!(raw::contents(&copy), raw::contents(db));
    let depths = migrated.depths(account, day(9)).unwrap();
    assert_eq!((depths[0].seen, depths[0].missed), (296, 296));
    assert_eq!(migrated.unseen(account, 1).unwrap().unwrap().0.0, 1_000_200);
}

#[test]
#[ignore = "`cargo xtask release` runs it"]
fn freeze_this_release() {
    let Some(folder) = env::var_os("TACTICA_FREEZE_INTO").map(PathBuf::from) else {
        return;
    };
    let [sqlite, postgres] =
        [Backend::Sqlite, Backend::Postgres].map(|kind| TestDb::new(kind).unwrap());
    let (database, account) = populate(&sqlite);
    database
        .copy_to(&Database::open(postgres.url()).unwrap())
        .unwrap();

    let dump = |name: &str, command: &mut Command| {
        let output = command.output().unwrap();
        assert!(output.status.success(), "{output:?}");
        let text = String::from_utf8(output.stdout).unwrap();
        // Blank lines stay: a stored game has one.
        let statements =
            (text.lines()).filter(|line| !line.starts_with("--") && !line.starts_with('\\'));
        fs::write(
            folder.join(name),
            statements.flat_map(|line| [line, "\n"]).collect::<String>(),
        )
        .unwrap();
    };
    dump(
        "sqlite.sql",
        Command::new("sqlite3").args([sqlite.url(), ".dump"]),
    );
    dump(
        "postgres.sql",
        Command::new("pg_dump").args(["--inserts", "--no-owner", postgres.url()]),
    );
    fs::write(
        folder.join("export.json"),
        format!("{}\n", database.export_account(account).unwrap().unwrap()),
    )
    .unwrap();
}
