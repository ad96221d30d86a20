//! A small database with rows in every table, made as a service would make them.

use std::{
    sync::Arc,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use tactica_accounts::Accounts;
use tactica_port::jobs::JobStore;
use tactica_runs::{Kind, unlimited};
use tactica_sets::{
    Addition, Sets, Update,
    mining::{Minings, Order},
};
use tactica_store::Database;
use tactica_testkit::TestDb;
use tactica_trail::{
    collection,
    play::{MateTrail, Stage, prepare},
};
use tactica_training::{
    AccountId, Mode, Origin, Puzzle, PuzzleId, PuzzleStore, Seed, Trainer,
    report::{Reason, Reports},
    review::Reviews,
};

use crate::raw;

pub(crate) const NAME: &str = "Zoé";
pub(crate) const PASSWORD: &str = "correct horse battery";

pub(crate) fn day(days: u64) -> SystemTime {
    UNIX_EPOCH + Duration::from_hours(24 * (20_000 + days))
}

/// The Account has solved one Puzzle, failed two, and stands in the middle of a fourth.
pub(crate) fn populate(db: &TestDb) -> (Database, AccountId) {
    let database = Database::open(db.url()).unwrap();
    let fen = "6k1/p4ppp/8/8/8/8/5PPP/4R1K1 b - - 0 1";
    let puzzles = ["a", "b", "c", "d", "e", "f"].map(|id| {
        Puzzle::parse(id, fen, "a7a6 e1e7 a6a5 e7e8", 1500, 80, "mateIn2 short").unwrap()
    });
    let earlier = Puzzle::parse("a", fen, "a7a6 e1e8", 1500, 80, "mateIn1").unwrap();
    database.upsert(&[earlier], Origin::Sample).unwrap();
    database.upsert(&puzzles[..3], Origin::Sample).unwrap();
    database.upsert(&puzzles[3..], Origin::Operator).unwrap();
    database.retire(&[puzzles[5].id().clone()]).unwrap();

    let store = Arc::new(database.clone());
    let accounts = Accounts::new(store.clone()).with_trials(store.clone());
    accounts.start_trial(day(0)).unwrap();
    let gone = accounts
        .admit_subject(&"gone".parse().unwrap(), None, day(0))
        .unwrap();
    accounts.delete(gone, day(0)).unwrap();
    let guest = accounts
        .admit_subject(&"guest".parse().unwrap(), None, day(0))
        .unwrap();
    let signed_up = accounts.sign_up(&NAME.parse().unwrap(), &PASSWORD.parse().unwrap(), day(0));
    let account = signed_up.unwrap().account.id;

    let trainer = Trainer::new(store.clone(), || day(0), Seed(1)).unwrap();
    let next = || trainer.next_puzzle(account, None).unwrap().puzzle.id;
    let play = |uci: &str| {
        trainer
            .play_move(account, &next(), Mode::Attempt, &[], uci.parse().unwrap())
            .unwrap()
    };
    play("e1e8");
    play("e1e2");
    let hinted = next();
    trainer
        .take_hint(account, &hinted, Mode::Attempt, &[])
        .unwrap();
    play("e1e7");

    let later = Arc::new(Trainer::new(store.clone(), || day(2), Seed(1)).unwrap());
    later.start_replay(account, &hinted).unwrap();
    Reviews::new(later, store.clone())
        .after_move(
            account,
            &hinted,
            Mode::Replay,
            tactica_training::Verdict::Solved,
        )
        .unwrap();

    let comment = "Re7 gagne aussi, n'est-ce pas ?".parse().unwrap();
    (Reports::new(Arc::new(trainer), store.clone()))
        .report(account, &hinted, Reason::SecondSolution, comment)
        .unwrap();

    play_sets(&store, account, guest, &hinted);

    let mut shard = collection::built_in()[0];
    shard.text = shard.text.lines().next().unwrap();
    prepare(&database, &[shard], Stage::Shallow).unwrap();
    let trail = MateTrail::new(store, || day(2));
    trail
        .take_hint(account, trail.next_round(account, None).unwrap().id, &[])
        .unwrap();

    database.enqueue("greeting", "").unwrap();

    for (table, rows) in raw::contents(db) {
        assert!(!rows.is_empty(), "give the new table {table} a row here");
    }
    (database, account)
}

/// The Account owns a Set, and is in the middle of the guest's. The guest has the daily Run.
fn play_sets(store: &Arc<Database>, account: AccountId, guest: AccountId, met: &PuzzleId) {
    let trainer = Arc::new(Trainer::new(store.clone(), || day(2), Seed(1)).unwrap());
    let sets = Sets::new(trainer, store.clone(), store.clone(), || day(2), |it| it);
    let epd = "6k1/5ppp/8/8/8/8/5PPP/4R1K1 w - - bm Re8;";
    let [own, id] = [account, guest].map(|owner| {
        let id = sets.create(owner, "Week 1", "", "").unwrap().record.key.id;
        let file = tactica_sets::PuzzleFile::read(epd.into()).unwrap();
        for addition in [Addition::Ids(vec![met.clone()]), Addition::File(file)] {
            sets.add(owner, id, addition, unlimited).unwrap();
        }
        id
    });
    let mut update = Update::default();
    update.shared = Some(true);
    sets.update(guest, id, &update).unwrap();
    let code = sets.get(guest, id).unwrap().record.join_code.unwrap();
    sets.join(account, &code, "Z").unwrap();
    let start = |account, kind: Kind| sets.runs().start(account, &kind.into(), unlimited).unwrap();
    let run = start(account, Kind::Set(id)).view.run;
    sets.runs().skip(account, run.id, 0).unwrap();
    start(guest, Kind::Daily);

    let order = Order::of("[White \"Z\"]\n1. e4 *".into());
    let minings = Minings::new(Arc::new(sets), store.clone());
    minings.start(account, own, order, unlimited).unwrap();
}
