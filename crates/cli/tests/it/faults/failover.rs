//! A primary is lost under load, and its synchronous standby takes over.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tactica_proto::v1::StartTrialRequest;
use tactica_testkit::{Cluster, Relay};

use super::PLENTY;
use super::crowd::Crowd;
use crate::harness::*;

fn fail_over(lose: impl FnOnce(&Cluster, &Relay)) {
    let Some(primary) = Cluster::start() else {
        return;
    };
    let db = primary.database();
    load(&db, &spread(PLENTY));
    let (standby, link) = (primary.standby(), Relay::to(primary.port(), Duration::ZERO));
    let hosts = format!(":{},127.0.0.1:{}/", link.port(), standby.port());
    let url = db.url().replace(&format!(":{}/", primary.port()), &hosts);
    let db = TestDb::at(url + "?target_session_attrs=read-write");
    block_on(async {
        let servers = [Server::start(&db), Server::start(&db)];
        let mut crowd = Crowd::new(&servers);
        crowd.world.with_runs.store(true, Relaxed);
        crowd.add_players(&servers[0], 8).await;
        crowd.wait_for_results(40).await;

        lose(&primary, &link);
        standby.promote();
        crowd.wait_for_results(80).await;
        for server in &servers {
            let newcomer = format!("after{}", server.pid());
            let trial = async || {
                server
                    .player("")
                    .accounts()
                    .start_trial(StartTrialRequest {})
                    .await
                    .ok()
            };
            eventually("each replica", trial).await;
            server.sign_up(&newcomer).await.fail_next("").await;
        }
        crowd.audit(&servers[1]).await;
        assert!(crowd.world.tally.unavailable.load(Relaxed) > 0);
    });
}

#[test]
fn the_primary_is_killed() {
    fail_over(|primary, _| primary.kill());
}

#[test]
fn the_link_to_the_primary_goes_silent() {
    fail_over(|_, link| link.go_silent());
}
