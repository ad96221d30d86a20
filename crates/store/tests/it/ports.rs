use std::sync::Arc;

use tactica_accounts::{
    AccountId, AccountRecord, Identity, LookupKey, MAX_SESSIONS, PasswordHash, SessionRecord,
    TokenHash, UnixDay, UnixTime,
};
use tactica_store::Database;
use tactica_testkit::TestDb;

on_both!(
    runs,
    sets,
    minings,
    training,
    reviews,
    reports,
    calibration,
    accounts,
    trials,
    sessions_are_bounded,
    jobs
);

fn training(db: &TestDb) {
    let mut kept = Vec::new();
    let mut fresh = || {
        kept.push(TestDb::new(db.backend()).unwrap());
        Database::open(kept.last().unwrap().url()).unwrap()
    };
    tactica_training::testing::conformance(&mut fresh);
    tactica_training::testing::extended_conformance(fresh);
}

fn trials(db: &TestDb) {
    tactica_accounts::testing::trial_conformance(&Database::open(db.url()).unwrap());
}

fn runs(db: &TestDb) {
    let database = Database::open(db.url()).unwrap();
    tactica_runs::testing::conformance(&database, &database);
}

fn sets(db: &TestDb) {
    let database = Arc::new(Database::open(db.url()).unwrap());
    tactica_sets::testing::conformance(database.clone(), database.clone(), database);
}

fn minings(db: &TestDb) {
    let (store, now) = (
        Arc::new(Database::open(db.url()).unwrap()),
        std::time::SystemTime::now,
    );
    let trainer = tactica_training::Trainer::new(store.clone(), now, tactica_training::Seed(1));
    let trainer = Arc::new(trainer.unwrap());
    let sets = tactica_sets::Sets::new(trainer, store.clone(), store.clone(), now, |it| it);
    tactica_sets::testing::mining_conformance(sets, store.clone(), &*store);
    // Only the last Mining is left, and it is under way.
    let rows = crate::raw::contents(db);
    let counts = ["minings", "mining_games", "jobs"].map(|table| rows[table].len());
    assert_eq!(counts, [1, 3, 1]);
}

fn jobs(db: &TestDb) {
    tactica_port::jobs::testing::conformance(&Database::open(db.url()).unwrap());
}

fn reviews(db: &TestDb) {
    let mut kept = Vec::new();
    tactica_training::testing::review_conformance(|| {
        kept.push(TestDb::new(db.backend()).unwrap());
        Database::open(kept.last().unwrap().url()).unwrap()
    });
}

fn reports(db: &TestDb) {
    tactica_training::testing::report_conformance(&Database::open(db.url()).unwrap());
}

fn calibration(db: &TestDb) {
    let mut kept = Vec::new();
    tactica_training::testing::calibration_conformance(|| {
        kept.push(TestDb::new(db.backend()).unwrap());
        Database::open(kept.last().unwrap().url()).unwrap()
    });
}

fn accounts(db: &TestDb) {
    tactica_accounts::testing::conformance(&Database::open(db.url()).unwrap());
}

fn sessions_are_bounded(db: &TestDb) {
    open_too_many_sessions(&Database::open(db.url()).unwrap());
}

#[test]
fn the_memory_store_bounds_sessions_alike() {
    open_too_many_sessions(&tactica_accounts::testing::MemoryStore::default());
}

/// It is not in the suite, which a store written for an earlier release must still pass.
fn open_too_many_sessions(store: &dyn tactica_accounts::Store) {
    let (id, password) = (AccountId::new(1), PasswordHash("hash".into()));
    let account = AccountRecord {
        id,
        key: LookupKey([0; 32]),
        identity: Identity::BuiltIn {
            username: "vera".into(),
            password: password.clone(),
        },
        create_time: UnixTime(0),
    };
    store.create_account(&account, None, None).unwrap();
    let token = |n: usize| TokenHash([(n * 37) as u8; 32]);
    for n in 0..MAX_SESSIONS + 3 {
        let session = SessionRecord {
            token: token(n),
            last_use_day: UnixDay(5),
        };
        assert!(
            store
                .create_session(id, &password, &session, UnixDay(0))
                .unwrap()
        );
        store.touch_session(id, &token(1), UnixDay(6)).unwrap();
    }
    let ended = (0..MAX_SESSIONS + 3).filter(|&n| store.session(id, &token(n)).unwrap().is_none());
    assert_eq!(Vec::from_iter(ended), [0, 2, 3]);
}
