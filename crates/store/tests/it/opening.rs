use std::{fs, thread};

use tactica_store::{Database, OpenError, Options};
use tactica_testkit::{Backend, Cluster, TestDb};
use tactica_training::{AccountId, Store, StoreError, Which};

use crate::raw::{execute, tables};

on_both!(
    openers_that_race_migrate_once,
    a_newer_database_is_refused,
    an_older_database_is_migrated_only_if_asked,
    another_programs_database_is_refused,
    a_missing_database_is_made_only_if_asked,
    it_may_be_called_from_an_async_thread,
    a_refused_write_spares_the_rest_of_its_group,
);

fn openers_that_race_migrate_once(db: &TestDb) {
    thread::scope(|scope| {
        for id in 1..=6 {
            scope.spawn(move || {
                Database::open(db.url())
                    .unwrap()
                    .enroll(AccountId::new(id))
                    .unwrap()
            });
        }
    });
    let database = Database::open(db.url()).unwrap();
    assert!((1..=6).all(|id| {
        database
            .read(AccountId::new(id), Which::Latest)
            .unwrap()
            .is_some()
    }));
}

fn a_newer_database_is_refused(db: &TestDb) {
    drop(Database::open(db.url()).unwrap());
    execute(
        db,
        "INSERT INTO __diesel_schema_migrations (version) VALUES ('9999')",
    );
    let before = fs::read(db.url()).ok();
    let error = Database::open(db.url()).unwrap_err();
    assert!(
        matches!(&error, OpenError::Newer { migration, .. } if migration == "9999"),
        "{error}"
    );
    assert_eq!(fs::read(db.url()).ok(), before);
}

fn an_older_database_is_migrated_only_if_asked(db: &TestDb) {
    drop(Database::open(db.url()).unwrap());
    execute(
        db,
        "DROP TABLE reviews; DELETE FROM __diesel_schema_migrations WHERE version = '0003'",
    );
    let error = Database::open_with(db.url(), &Options::default().migrate(false)).unwrap_err();
    assert!(
        error.to_string().contains("an older release wrote it"),
        "{error}"
    );
    assert!(!tables(db).contains_key("reviews"));
    drop(Database::open(db.url()).unwrap());
    assert!(tables(db).contains_key("reviews"));
}

fn another_programs_database_is_refused(db: &TestDb) {
    execute(
        db,
        "CREATE TABLE __diesel_schema_migrations (version TEXT); INSERT INTO __diesel_schema_migrations VALUES ('2024')",
    );
    let error = Database::open(db.url()).unwrap_err();
    assert!(
        error.to_string().contains("another program's migrations"),
        "{error}"
    );
}

fn a_missing_database_is_made_only_if_asked(db: &TestDb) {
    let existing = Options::default().create(false);
    assert!(matches!(
        Database::open_with(db.url(), &existing),
        Err(OpenError::NotFound(_))
    ));
    assert!(fs::metadata(db.url()).is_err());
    drop(Database::open(db.url()).unwrap());
    Database::open_with(db.url(), &existing)
        .unwrap()
        .enroll(AccountId::new(1))
        .unwrap();
}

fn it_may_be_called_from_an_async_thread(db: &TestDb) {
    tokio::runtime::Builder::new_current_thread()
        .build()
        .unwrap()
        .block_on(async {
            let database = Database::open(db.url()).unwrap();
            database.enroll(AccountId::new(1)).unwrap();
            assert!(
                database
                    .read(AccountId::new(1), Which::Latest)
                    .unwrap()
                    .is_some()
            );
        });
}

fn a_refused_write_spares_the_rest_of_its_group(db: &TestDb) {
    let database = &Database::open(db.url()).unwrap();
    execute(
        db,
        match db.backend() {
            Backend::Sqlite => {
                "CREATE TRIGGER even BEFORE INSERT ON accounts WHEN new.id % 2 = 1 BEGIN SELECT raise(ABORT, 'odd'); END"
            }
            Backend::Postgres => "ALTER TABLE accounts ADD CHECK (id % 2 = 0)",
        },
    );
    thread::scope(|scope| {
        for id in 1..=32 {
            scope.spawn(move || {
                assert_eq!(database.enroll(AccountId::new(id)).is_ok(), id % 2 == 0);
                assert_eq!(
                    database
                        .read(AccountId::new(id), Which::Latest)
                        .unwrap()
                        .is_some(),
                    id % 2 == 0
                );
            });
        }
    });
}

#[test]
fn work_in_a_group_counts_only_once_it_is_committed() {
    let db = TestDb::new(Backend::Sqlite).unwrap();
    let database = Database::open(db.url()).unwrap();
    let exists = |database: &Database, id| {
        database
            .read(AccountId::new(id), Which::Latest)
            .unwrap()
            .is_some()
    };
    let enroll = |id, panics: bool| {
        let (inside, (fate, ended)) = (database.clone(), std::sync::mpsc::channel());
        let work = move || {
            inside.enroll(AccountId::new(id)).unwrap();
            assert!(exists(&inside, id), "the work reads its own write");
            assert!(
                !thread::scope(|scope| scope.spawn(|| exists(&inside, id)).join().unwrap()),
                "and nobody else does"
            );
            assert!(!panics);
        };
        database.group_commit().unwrap().submit(
            Box::new(work),
            Box::new(move |result| fate.send(result).unwrap()),
        );
        ended.recv().unwrap()
    };
    assert!(enroll(1, true).is_err() && !exists(&database, 1));
    let writer = database.group_commit().unwrap();
    writer.submit(Box::new(|| ()), Box::new(|_| panic!("in `done`")));
    assert!(enroll(2, false).is_ok() && exists(&database, 2));
}

#[test]
fn a_file_of_another_kind_is_named_and_left_alone() {
    let db = TestDb::new(Backend::Sqlite).unwrap();
    let text = "PuzzleId,FEN,Moves\n".repeat(100);
    fs::write(db.url(), &text).unwrap();
    assert_eq!(
        Database::open(db.url()).unwrap_err().to_string(),
        format!("cannot open {}: file is not a database", db.url())
    );
    assert_eq!(fs::read_to_string(db.url()).unwrap(), text);
}

#[test]
fn no_error_shows_a_password() {
    let folder = tempfile::tempdir().unwrap();
    let socket = format!("host={}", folder.path().display());
    for location in [
        format!("postgres://ann:hunter2@/db?{socket}"),
        format!("postgresql://ann:hun@ter2@/db?{socket}"),
        format!("postgres://ann:hun?ter2@/db?{socket}"),
        format!("postgres://ann:hun/ter2@/db?{socket}"),
        format!("postgres://ann:hun/ter2?x@/db?{socket}"),
        format!("postgres:///db?{socket}&password=hunter2"),
        format!("postgres://ann:hunter2@/db?{socket}&sslmode=maybe"),
        format!("postgres://ann:hunter2@/db?{socket}&colour=blue"),
        format!("{socket} password=hunter2"),
        "postgres://?user=ann&password=hunter2@place".to_owned(),
        format!("postgres://ann:x@hun/ter2@/db?{socket}"),
        "postgres:/ann:hunter2@place/db".to_owned(),
        "mysql://ann:hunter2@place/db".to_owned(),
    ] {
        let error = Database::open(&location).unwrap_err();
        let text = format!("{error} {error:?}").replace(&folder.path().display().to_string(), "");
        assert!(
            !text.contains("hun") && !text.contains("ter2"),
            "{location}: {text}"
        );
    }
}

#[test]
fn a_database_in_memory_is_refused() {
    for location in ["", ":memory:", "file:x?mode=memory"] {
        assert!(
            matches!(Database::open(location), Err(OpenError::Location(_))),
            "{location}"
        );
    }
}

#[test]
fn a_restart_of_postgresql_fails_no_later_call() {
    let Some(cluster) = Cluster::start() else {
        return;
    };
    let database = Database::open(cluster.url()).unwrap();
    cluster.stop();
    cluster.resume();
    database.enroll(AccountId::new(1)).unwrap();
    cluster.stop();
    let away = database.enroll(AccountId::new(2));
    assert!(matches!(away, Err(StoreError::Unavailable(_))));
    cluster.resume();
    database.enroll(AccountId::new(2)).unwrap();
}
