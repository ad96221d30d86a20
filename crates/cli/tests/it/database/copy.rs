//! `tactica copy` and `tactica retire`.

use tactica_proto::v1::{ErrorReason, Mode};

use crate::harness::{Backend, LINE, Output, Server, TestDb, load, refused, run, spread, tactica};

on_both_databases!(
    a_copy_serves_on_where_the_source_stood,
    retiring_is_all_or_nothing
);

fn copy(from: &str, to: &str) -> Output {
    run(tactica().args(["copy", "--from", from, "--to", to]))
}

async fn a_copy_serves_on_where_the_source_stood(source: TestDb) {
    let server = Server::with_puzzles(&source, &spread(2500));
    let player = server.sign_up("ann").await;
    let solved = player.next_id("").await;
    player.solve(&solved, Mode::Attempt, LINE).await;
    player.fail_next("").await;
    let pending = player.next_id("").await;
    player
        .play(&pending, Mode::Attempt, "", "a1a2")
        .await
        .unwrap();

    for target in [Backend::Sqlite, Backend::Postgres]
        .into_iter()
        .filter_map(TestDb::new)
    {
        let printed = copy(source.url(), target.url()).exits(0).stdout;
        assert!(
            printed.contains("puzzles: 2500 rows\n") && printed.contains("attempts: 3 rows\n"),
            "{printed}"
        );
        copy(source.url(), target.url())
            .exits(1)
            .says("the target is not empty");

        let moved = Server::start(&target);
        assert_eq!(player.on(&moved).history().await, player.history().await);
        let again = moved.sign_in("ann").await;
        assert_eq!(
            again.next("").await.unwrap(),
            player.next("").await.unwrap()
        );
        again.solve(&pending, Mode::Attempt, LINE).await;
        assert_eq!(load(&target, &spread(2501))["added"], 1);
    }
    copy(source.url(), source.url())
        .exits(1)
        .says("the target is not empty");
}

#[test]
fn a_source_that_is_not_there_makes_no_file() {
    let folder = tempfile::tempdir().unwrap();
    run(tactica()
        .current_dir(&folder)
        .args(["copy", "--from", "a.db", "--to", "b.db"]))
    .exits(1)
    .says("a.db: there is no Tactica database");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

async fn retiring_is_all_or_nothing(db: TestDb) {
    let rows = spread(2);
    let retire = |ids: &[&str]| run(tactica().args(["retire", "--database", db.url()]).args(ids));
    load(&db, &rows);
    retire(&[&rows[0].id, "typo"])
        .exits(1)
        .says("has no Puzzle typo");
    retire(&["not an id"]).exits(2);
    assert_eq!(
        retire(&[&rows[1].id, &rows[1].id]).exits(0).stdout,
        "retired 1\n"
    );

    let server = Server::with_puzzles(&db, &rows);
    let player = server.sign_up("ann").await;
    assert_eq!(player.fail_next("").await, rows[0].id);
    refused(player.next("").await, ErrorReason::NoPuzzleLeft);
}
