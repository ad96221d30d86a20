//! An Attempt points at its Puzzle, and still stays as it was served.

use tactica_proto::v1::*;
use tactica_testkit::psql;

use crate::harness::*;

on_both_databases!(attempts_outlast_every_change_of_their_puzzle);

async fn attempts_outlast_every_change_of_their_puzzle(db: TestDb) {
    let editions = [
        Row::new("one", 1500, "fork"),
        Row::new("one", 1500, "pin"),
        Row::new("one", 1500, "").playing("7k/8/8/8/8/8/8/R3K3 b - - 0 1", "h8g8 a1a7"),
    ];
    let server = Server::with_puzzles(&db, &editions[..1]);
    let mut players = Vec::new();
    for (number, row) in editions.iter().enumerate() {
        load(&db, std::slice::from_ref(row));
        players.push(server.sign_up(&format!("player{number}")).await);
        players[number].next_id("").await;
    }
    load(&db, &editions[..1]);

    let copy = TestDb::new(Backend::Sqlite).unwrap();
    run(tactica().args(["copy", "--from", db.url(), "--to", copy.url()])).exits(0);
    for (server, db) in [(server, &db), (Server::start(&copy), &copy)] {
        for (number, (player, row)) in players.iter().zip(&editions).enumerate() {
            let player = player.on(&server);
            assert_eq!(
                player
                    .solve("one", Mode::Attempt, &row.line)
                    .await
                    .verdict(),
                Verdict::Solved
            );
            let history = call!(player.training().list_history, ListHistoryRequest {});
            assert_eq!(
                history.unwrap().entries[0]
                    .details
                    .as_ref()
                    .unwrap()
                    .themes
                    .concat(),
                row.themes
            );
            let export = [
                "account",
                "export",
                &format!("player{number}"),
                "--database",
                db.url(),
            ];
            let attempt = &run(tactica().args(export)).exits(0).json()["attempts"][0];
            assert_eq!([&attempt["fen"], &attempt["line"]], [&row.fen, &row.line]);
        }
    }
    if db.backend() == Backend::Postgres {
        assert_eq!(
            psql(
                db.url(),
                "SELECT count(*) FROM attempts WHERE fen || line || themes = ''"
            ),
            "3"
        );
        let deletion = "DO $$ BEGIN DELETE FROM puzzles WHERE id = 'one';
            EXCEPTION WHEN raise_exception THEN NULL; END $$; SELECT id FROM puzzles";
        assert_eq!(psql(db.url(), deletion), "one");
    }
}
