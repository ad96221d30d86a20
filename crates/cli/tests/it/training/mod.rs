//! The rules of rated training, through the contract, on both databases.

mod accounts;
mod attempts;
mod cases;
mod editions;
mod filters;
mod history;
mod insights;
mod leaks;
mod model;
mod races;
mod replays;
mod selection;
mod snippets;
mod upgrade;

use tactica_proto::v1::Step;

use crate::harness::{Player, Row, Server, TestDb};

/// The board at the Player's first, second and third turn of [`crate::harness::LINE`].
const FIRST: &str = "g8h8";
const SECOND: &str = "g8h8 a1a2 h8g8";
const THIRD: &str = "g8h8 a1a2 h8g8 a2a3 g8h8";

/// A Player with a pending Attempt on the Puzzle `one`. The Puzzle `far` is never served first.
async fn pending(db: &TestDb) -> (Server, Player) {
    let rows = [
        Row::new("one", 1500, "short fork"),
        Row::new("far", 2900, "pin"),
    ];
    let server = Server::with_puzzles(db, &rows);
    let player = newcomer(&server, "ada").await;
    (server, player)
}

/// Another Player like that of [`pending`].
async fn newcomer(server: &Server, name: &str) -> Player {
    let player = server.sign_up(name).await;
    assert_eq!(player.next_id("").await, "one");
    player
}

fn moves(steps: &[Step]) -> String {
    let moves: Vec<_> = steps.iter().map(|step| step.uci.as_str()).collect();
    moves.join(" ")
}
