//! `NextReview` and `CountReviews`.

use tactica_proto::v1::*;
use tactica_training::{Seed, Trainer};
use tonic::Status;

use super::{account_of, store, yesterday};
use crate::harness::{LINE, Player, Server, TestDb, WRONG, refused, spread};

on_both_databases!(
    a_fresh_failure_is_not_due,
    failed_puzzles_come_back_as_unrated_replays
);

const OPENING: &str = "g8h8";

async fn count(player: &Player) -> CountReviewsResponse {
    let answer = player
        .training()
        .count_reviews(CountReviewsRequest {})
        .await;
    answer.unwrap().into_inner()
}

async fn next(player: &Player) -> Result<NextReviewResponse, Status> {
    let answer = player.training().next_review(NextReviewRequest {}).await?;
    Ok(answer.into_inner())
}

async fn a_fresh_failure_is_not_due(db: TestDb) {
    let server = Server::with_puzzles(&db, &spread(2));
    let ann = server.sign_up("ann").await;
    assert_eq!(count(&ann).await, CountReviewsResponse::default());
    refused(next(&server.player("")).await, ErrorReason::NoSession);

    let id = ann.fail_next("").await;
    let waiting = count(&ann).await;
    let failed = ann.history().await[0].resolve_time.unwrap();
    assert_eq!(waiting.due_count, 0);
    assert_eq!(
        waiting.next_due_time.unwrap().seconds,
        failed.seconds + 20 * 3600
    );
    refused(next(&ann).await, ErrorReason::NoReviewDue);

    ann.solve(&id, Mode::Replay, LINE).await;
    assert_eq!(count(&ann).await, waiting);
}

async fn failed_puzzles_come_back_as_unrated_replays(db: TestDb) {
    let server = Server::with_puzzles(&db, &spread(5));
    let ann = server.sign_up("ann").await;
    let (past, account) = (
        Trainer::new(store(&db), yesterday, Seed(1)).unwrap(),
        account_of(&ann).await,
    );
    let failed = [(); 4].map(|()| {
        let id = past.next_puzzle(account, None).unwrap().puzzle.id;
        past.take_hint(account, &id, tactica_training::Mode::Attempt, &[])
            .unwrap();
        id.as_str().to_owned()
    });
    let rating = ann.rating().await.unwrap();
    let pending = ann.next_id("").await;
    assert_eq!(count(&ann).await.due_count, 4);
    assert_eq!(count(&server.sign_up("bob").await).await.due_count, 0);
    assert!(
        ann.history()
            .await
            .iter()
            .all(|entry| entry.last_replay_time.is_none())
    );

    for (id, due) in failed.iter().zip([4, 3, 2, 1]) {
        let review = next(&ann).await.unwrap();
        let puzzle = review.puzzle.as_ref().unwrap();
        assert_eq!(
            (&puzzle.id, puzzle.mode(), review.due_count),
            (id, Mode::Replay, due)
        );
        // Half a line is no ending.
        ann.play(id, Mode::Replay, OPENING, "a1a2").await.unwrap();
        assert_eq!(next(&ann).await.unwrap(), review);
        match due {
            4 => drop(ann.solve(id, Mode::Replay, LINE).await),
            3 => drop(ann.play(id, Mode::Replay, OPENING, WRONG).await.unwrap()),
            // The resolved Attempt shows the answer too.
            2 => drop(ann.hint(id, Mode::Attempt, OPENING).await.unwrap()),
            _ => drop(ann.solution(id, Mode::Replay, OPENING).await.unwrap()),
        }
        ann.solve(id, Mode::Replay, LINE).await;
    }
    refused(next(&ann).await, ErrorReason::NoReviewDue);
    assert_eq!(
        (ann.rating().await.unwrap(), ann.next_id("").await),
        (rating, pending)
    );

    // Only the first ending counted: one solve, and three misses.
    let export = store(&db).export_account(account).unwrap().unwrap();
    let export: serde_json::Value = export.parse().unwrap();
    let stability = |n: usize| export["reviews"][n]["stability"].as_f64().unwrap();
    assert!(
        stability(0) > 1.0 && (1..4).all(|n| stability(n) < 0.212),
        "{export}"
    );
    ann.delete().await.unwrap();
}
