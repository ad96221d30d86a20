//! A database that release 0.1.0 stored.

use tactica_proto::v1::Mode;
use tactica_testkit::psql;

use super::filters::{count, filter};
use crate::harness::*;

fn restore(db: &TestDb) {
    let released = include_str!("../../../../../fixtures/released/0.1.0/postgres.sql");
    // A dump empties `search_path`, which a pooler would hand on.
    psql(db.url(), &format!("{released}RESET ALL"));
}

#[test]
fn puzzles_gain_every_theme_and_the_built_in_ones_their_games_and_dropped_themes() {
    on(Backend::Postgres, async |db| {
        restore(&db);
        // The sample's first Puzzle, as that release stored it.
        psql(
            db.url(),
            "INSERT INTO puzzles VALUES (7, '00008', 8, 1811, 80, 1024, true, false,
                 'r6k/pp2r2p/4Rp1Q/3p4/8/1N1P2R1/PqP2bPP/7K b - - 0 24',
                 'f2g3 e6e7 b2b1 b3c1 b1c1 h6c1', 'hangingPiece');
             UPDATE catalogue SET revision = 8, last_key = 7",
        );
        let server = Server::spawn(&mut Server::command(&db));
        let player = server.sign_up("ada").await;
        player.fail_next("short").await;

        assert_eq!(
            player.puzzle_count("hangingPiece").await,
            1,
            "none is added"
        );
        for dropped in ["long", "middlegame", "crushing"] {
            let counted = count(&player, filter(dropped, "", "")).await;
            assert_eq!(counted.unwrap(), 1, "{dropped}");
        }
        let id = player.next_id("hangingPiece").await;
        let details = player.hint(&id, Mode::Attempt, "").await.unwrap().details;
        let game = "https://lichess.org/787zsVup/black#48";
        assert_eq!(details.unwrap().game_url, game);
    });
}

#[test]
fn attempts_keep_a_copy_for_an_hour_so_that_old_replicas_can_read_them() {
    on(Backend::Postgres, async |db| {
        restore(&db);
        let server = Server::spawn(&mut Server::command(&db));
        let player = server.sign_up("ada").await;
        let pointers = || psql(db.url(), "SELECT count(*) FROM attempts WHERE fen = ''");
        let pass = |minutes: i64| {
            let earlier = format!("copies_until - {}", minutes * 60_000_000);
            psql(
                db.url(),
                &format!("UPDATE catalogue SET copies_until = {earlier}"),
            );
        };
        pass(50);
        player.fail_next("").await;
        assert_eq!(pointers(), "0");
        pass(10);
        player.fail_next("").await;
        assert_eq!(pointers(), "1");
    });
}
