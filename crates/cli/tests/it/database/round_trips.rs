//! What the hot calls cost across a network, counted on the link.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::json;
use tactica_proto::v1::{ErrorReason, Mode, Run, RunKind};
use tactica_testkit::{Cluster, Relay};

use crate::harness::*;
use crate::service::issuer::{self, Key, SECRET};

/// The fewest round trips that each kind of call took. A chore may add to any one call's.
struct Counts<'a>(&'a Relay, BTreeMap<String, usize>);

impl Counts<'_> {
    async fn of<T>(
        &mut self,
        kind: &str,
        call: impl Future<Output = Result<T, tonic::Status>>,
    ) -> T {
        let before = self.0.trips();
        let answer = call.await.unwrap();
        let fewest = self.1.entry(kind.to_owned()).or_insert(usize::MAX);
        *fewest = (self.0.trips() - before).min(*fewest);
        answer
    }

    async fn play(&mut self, player: &Player) {
        let moves = Vec::from_iter(LINE.split(' '));
        let id = self
            .of("NextPuzzle", player.next("fork"))
            .await
            .puzzle
            .unwrap()
            .id;
        for (turn, kind) in [(1, "correct"), (3, "correct"), (5, "solving")] {
            let line = moves[..turn].join(" ");
            self.of(kind, player.play(&id, Mode::Attempt, &line, moves[turn]))
                .await;
        }
        let id = player.next_id("").await;
        self.of("wrong", player.play(&id, Mode::Attempt, "", WRONG))
            .await;
    }

    async fn run(&mut self, player: &Player, mut run: Run) {
        let (name, index) = (run.kind().as_str_name(), run.index);
        for (uci, kind) in [
            ("a1a2", "correct"),
            ("a2a3", "correct"),
            ("a3a4", "solving"),
        ] {
            run = self
                .of(&format!("{name} {kind}"), player.play_in(&run, uci))
                .await
                .run
                .unwrap();
        }
        assert!(run.index == index + 1 && run.puzzle.is_some());
        self.of(&format!("{name} wrong"), player.play_in(&run, WRONG))
            .await;
        player.end(&run).await;
    }
}

#[test]
fn a_move_takes_two_round_trips_and_the_next_puzzle_three() {
    let Some(cluster) = Cluster::start() else {
        return;
    };
    let link = Relay::to(cluster.port(), Duration::ZERO);
    for schema in [&[][..], &["--database-schema", "Own"]] {
        let port = |port| format!(":{port}/");
        let db = TestDb::at(
            cluster
                .database()
                .url()
                .replace(&port(cluster.port()), &port(link.port())),
        );
        let puzzles = csv(&spread(3000));
        run_with_input(
            tactica()
                .args(["load", "-", "--database", db.url()])
                .args(schema),
            puzzles,
        )
        .exits(0);
        let host = issuer::flags(&["--jwt-secret", SECRET, "--no-sample"]);
        let servers =
            [(); 2].map(|()| Server::spawn(Server::command(&db).args(schema).args(&host)));
        block_on(async {
            let hosted = servers[0].player(&Key::secret(SECRET).mint(json!({})));
            for player in [servers[0].sign_up("ada").await, hosted] {
                let set = player.set_of_lines(3).await;
                let mut counts = Counts(&link, BTreeMap::new());
                for _ in 0..8 {
                    counts.play(&player).await;
                    for (kind, set) in [
                        (RunKind::Storm, ""),
                        (RunKind::Streak, ""),
                        (RunKind::Set, &set),
                    ] {
                        counts.run(&player, player.run(kind, set).await).await;
                    }
                }
                assert_eq!(counts.1.remove("NextPuzzle"), Some(3));
                assert!(
                    counts.1.len() == 12 && counts.1.values().all(|&it| it == 2),
                    "{:?}",
                    counts.1
                );
            }

            // Nothing is remembered of a Session.
            let ada = servers[0].sign_in("ada").await;
            let id = ada.next_id("").await;
            ada.on(&servers[1])
                .accounts()
                .sign_out(tactica_proto::v1::SignOutRequest {})
                .await
                .unwrap();
            refused(
                ada.play(&id, Mode::Attempt, "", WRONG).await,
                ErrorReason::NoSession,
            );
        });
    }
}
