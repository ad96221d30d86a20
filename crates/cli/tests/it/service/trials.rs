//! Trials, from their start to their claim or their end.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use tactica_accounts::Accounts;
use tactica_proto::v1::set_service_client::SetServiceClient;
use tactica_proto::v1::{self as wire, ErrorReason as R};
use tactica_store::Database;
use tactica_training::calibration::CalibrationStore;
use tonic::Status;

use super::{serve, serve_on};
use crate::harness::*;

on_both_databases!(
    a_claim_keeps_everything_and_lifts_the_limits,
    a_trial_ends_with_its_session,
    a_job_deletes_the_expired_trials,
);

async fn start(server: &Server) -> Result<(Player, wire::Account), Status> {
    let mut nobody = server.player("").accounts();
    let answer = nobody
        .start_trial(wire::StartTrialRequest {})
        .await?
        .into_inner();
    Ok((server.player(&answer.token), answer.account.unwrap()))
}

async fn claim(player: &Player, username: &str, password: &str) -> Result<wire::Account, Status> {
    let request = wire::ClaimTrialRequest {
        username: username.into(),
        password: password.into(),
    };
    let answer = player.accounts().claim_trial(request).await?;
    Ok(answer.into_inner().account.unwrap())
}

fn is_stored(db: &TestDb, id: impl ToString) -> bool {
    let flags = ["--database", db.url(), "--id", &id.to_string()];
    run(tactica().args(["account", "export"]).args(flags)).code == Some(0)
}

async fn a_claim_keeps_everything_and_lifts_the_limits(db: TestDb) {
    let server = Server::with_puzzles(&db, &spread(5));
    let vera = server.sign_up("vera").await;
    let (player, account) = start(&server).await.unwrap();
    assert!(account.trial && account.username.is_empty());
    let read = player
        .accounts()
        .get_account(wire::GetAccountRequest {})
        .await;
    assert_eq!(read.unwrap().into_inner().account.unwrap(), account);
    let failed = player.fail_next("").await;
    let counted = || {
        let (mut tries, database) = (0, Database::open(db.url()).unwrap());
        database.each_first_try(&mut |_| tries += 1).unwrap();
        tries
    };
    assert_eq!(tokio::task::block_in_place(counted), 0);

    let mut sets = SetServiceClient::new(player.connection());
    let create = wire::CreateSetRequest {
        title: "Mine".into(),
        ..Default::default()
    };
    let set_id = sets
        .create_set(create)
        .await
        .unwrap()
        .into_inner()
        .set
        .unwrap()
        .id;
    let share = wire::UpdateSetRequest {
        set_id: set_id.clone(),
        shared: Some(true),
        ..Default::default()
    };
    refused(sets.update_set(share.clone()).await, R::NotAllowed);
    let mine = wire::StartMiningRequest {
        set_id,
        ..Default::default()
    };
    refused(sets.start_mining(mine).await, R::NotAllowed);
    let change = wire::ChangePasswordRequest {
        old_password: String::new(),
        new_password: PASSWORD.into(),
    };
    refused(
        player.accounts().change_password(change).await,
        R::NotAllowed,
    );

    refused(claim(&player, "VERA", PASSWORD).await, R::UsernameTaken);
    invalid_field(claim(&player, "ada", "short").await, "password");
    let both = tokio::join!(
        claim(&player, "ada", PASSWORD),
        claim(&player, "ada", PASSWORD)
    );
    for claimed in [both.0, both.1, claim(&player, "ada", PASSWORD).await] {
        let claimed = claimed.unwrap();
        assert_eq!(
            (&claimed.id, &*claimed.username, claimed.trial),
            (&account.id, "ada", false)
        );
    }
    refused(
        claim(&player, "ada", "another password").await,
        R::NotAllowed,
    );
    refused(claim(&vera, "other", PASSWORD).await, R::NotAllowed);

    sets.update_set(share).await.unwrap();
    assert_eq!(tokio::task::block_in_place(counted), 1);
    let mut elsewhere = server.sign_in("ada").await.training();
    let history = elsewhere
        .list_history(wire::ListHistoryRequest::default())
        .await;
    assert_eq!(history.unwrap().into_inner().entries[0].puzzle_id, failed);
}

async fn a_trial_ends_with_its_session(db: TestDb) {
    let server = Server::with_puzzles(&db, &spread(5));
    for signs_out in [true, false] {
        let (player, account) = start(&server).await.unwrap();
        player.fail_next("").await;
        assert!(is_stored(&db, &account.id));
        let mut accounts = player.accounts();
        if signs_out {
            accounts.sign_out(wire::SignOutRequest {}).await.unwrap();
        } else {
            accounts
                .delete_account(wire::DeleteAccountRequest::default())
                .await
                .unwrap();
        }
        refused(player.next("").await, R::NoSession);
        assert!(!is_stored(&db, &account.id));
    }
}

async fn a_job_deletes_the_expired_trials(db: TestDb) {
    let [expired, open] = tokio::task::block_in_place(|| {
        let store = Arc::new(Database::open(db.url()).unwrap());
        let accounts = Accounts::new(store.clone()).with_trials(store);
        let ago = |days: u64| SystemTime::now() - Duration::from_hours(24 * days);
        [31, 29].map(|days| accounts.start_trial(ago(days)).unwrap().account.id)
    });
    let _server = serve_on(&db, &["--no-trials"]);
    eventually("the deletion", async || {
        (!is_stored(&db, expired)).then_some(())
    })
    .await;
    assert!(is_stored(&db, open));
}

#[test]
fn trials_share_the_limit_and_the_switch_of_sign_ups() {
    block_on(async {
        for flag in ["--no-trials", "--no-sign-up"] {
            let (server, _db) = serve(&[flag]);
            refused(start(&server).await, R::NotAllowed);
        }
        let (server, _db) = serve(&["--rate-limits", "on", "--sign-ups-per-address", "2/hour"]);
        server.sign_up("vera").await;
        start(&server).await.unwrap();
        refused(start(&server).await, R::RateLimited);
    });
}
