//! Embeds the Trainer with no server: a Player fails one Puzzle, solves another, and looks back.
//!
//! Run it with `cargo run -p tactica-training --example embed`. To keep the data, put a
//! `tactica_store::Database` in place of the store in memory.

use std::{error::Error, sync::Arc, time::SystemTime};

use tactica_training::{
    AccountId, HistoryQuery, Mode, Origin, Puzzle, PuzzleStore, Seed, Theme, Trainer, Verdict,
    testing::MemoryStore,
};

fn main() -> Result<(), Box<dyn Error>> {
    let store = Arc::new(MemoryStore::default());
    let puzzles = [
        Puzzle::parse(
            "rank",
            "6k1/p4ppp/8/8/8/8/5PPP/4R1K1 b - -",
            "a7a6 e1e8",
            1200,
            80,
            "backRankMate mateIn1",
        )?,
        Puzzle::parse(
            "knight",
            "8/2q1P1k1/p7/8/8/8/8/7K b - -",
            "a6a5 e7e8n g7f8 e8c7",
            1600,
            80,
            "fork promotion",
        )?,
    ];
    store.upsert(&puzzles, Origin::Operator)?;
    let trainer = Trainer::new(store, SystemTime::now, Seed(1))?;

    // The id is the embedder's own for this Player.
    let account = AccountId::new(42);
    trainer.enroll(account)?;

    let fork = trainer.next_puzzle(account, Some(Theme::Fork))?.puzzle;
    let answer = trainer.play_move(account, &fork.id, Mode::Attempt, &[], "e7e8q".parse()?)?;
    let right = answer
        .right_move
        .ok_or("the queen should have been wrong")?;
    println!(
        "{}: {} is wrong; {} wins",
        fork.id, answer.played.san, right.san
    );

    let mate = trainer.next_puzzle(account, None)?.puzzle;
    let answer = trainer.play_move(account, &mate.id, Mode::Attempt, &[], "e1e8".parse()?)?;
    assert_eq!(answer.verdict, Verdict::Solved);
    println!("{}: {} solves it", mate.id, answer.played.san);

    for entry in trainer.history(account, &HistoryQuery::default())?.entries {
        let outcome = entry.outcome;
        println!(
            "{}: {:?}, {:+} to {}",
            entry.puzzle_id,
            outcome.result,
            outcome.rating_change,
            outcome.rating.value()
        );
    }
    Ok(())
}
