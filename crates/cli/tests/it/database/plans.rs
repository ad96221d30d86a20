//! What keeps PostgreSQL quick at any size: no call scans a table, and Accounts can be sharded.

use std::collections::{BTreeSet, HashMap};
use std::fs;

use serde_json::Value;
use tactica_proto::v1::mate_trail_service_client::MateTrailServiceClient;
use tactica_proto::v1::*;
use tactica_testkit::{Cluster, psql};

use crate::harness::*;

/// One row, one a day, and one for each depth or file of mate problems.
const SMALL: [&str; 4] = [
    "catalogue",
    "daily_puzzles",
    "mate_problem_counts",
    "mate_shards",
];

/// Each statement's plan goes to the log. A scan is chosen only where no index serves.
const EXPLAINING: [&str; 5] = [
    "session_preload_libraries = auto_explain",
    "auto_explain.log_min_duration = 0",
    "auto_explain.log_nested_statements = on",
    "auto_explain.log_format = json",
    "enable_seqscan = off",
];

async fn make_calls(server: &Server) {
    let (ada, ben) = (server.sign_up("ada").await, server.sign_up("ben").await);
    server.sign_in("ada").await;
    let failed = ada.fail_next("fork").await;
    ada.solve(&ada.next_id("").await, Mode::Attempt, LINE).await;
    ada.solve(&failed, Mode::Replay, LINE).await;
    call!(
        ada.training().start_replay,
        StartReplayRequest { puzzle_id: &failed }
    )
    .unwrap();
    for failed_only in [false, true] {
        call!(
            ada.training().list_history,
            ListHistoryRequest {
                failed_only: failed_only
            }
        )
        .unwrap();
    }
    call!(ada.training().get_insights, GetInsightsRequest {}).unwrap();
    call!(ada.training().count_reviews, CountReviewsRequest {}).unwrap();
    call!(
        ada.training().report_puzzle,
        ReportPuzzleRequest {
            puzzle_id: &failed,
            reason: 1
        }
    )
    .unwrap();

    let set = ada.set_of_lines(3).await;
    let shared = call!(
        ada.sets().update_set,
        UpdateSetRequest {
            set_id: &set,
            shared: true
        }
    );
    call!(
        ben.sets().join_set,
        JoinSetRequest {
            join_code: shared.unwrap().set.unwrap().join_code
        }
    )
    .unwrap();
    for (kind, set) in [
        (RunKind::Storm, ""),
        (RunKind::Daily, ""),
        (RunKind::Set, &set),
    ] {
        let run = ben.solve_in(&ben.run(kind, set).await).await;
        ben.get_run(&ben.end(&run).await).await.unwrap();
        call!(
            ben.runs().list_runs,
            ListRunsRequest {
                kind: kind,
                set_id: set
            }
        )
        .unwrap();
    }
    call!(ben.sets().list_sets, ListSetsRequest {}).unwrap();
    call!(
        ada.sets().list_set_results,
        ListSetResultsRequest { set_id: &set }
    )
    .unwrap();
    call!(
        ada.sets().list_set_puzzles,
        ListSetPuzzlesRequest { set_id: &set }
    )
    .unwrap();

    let mut trail = MateTrailServiceClient::new(ada.connection());
    trail
        .list_mate_depths(ListMateDepthsRequest::default())
        .await
        .unwrap();
    trail
        .next_mate_round(NextMateRoundRequest::default())
        .await
        .ok();
    ada.delete().await.unwrap();
}

/// A plan's node, and all those under it.
fn nodes(plan: &Value) -> Vec<&Value> {
    let children = plan["Plans"].as_array().into_iter().flatten();
    children.flat_map(nodes).chain([plan]).collect()
}

fn text<'a>(node: &'a Value, key: &str) -> &'a str {
    node[key].as_str().unwrap_or_default()
}

/// The table or index that a node reads whole, if it does.
fn scanned(node: &Value, first_columns: &HashMap<&str, &str>) -> Option<String> {
    let (relation, index) = (text(node, "Relation Name"), text(node, "Index Name"));
    let is_whole = match first_columns.get(index) {
        Some(column) => !text(node, "Index Cond").contains(column),
        None => text(node, "Node Type") == "Seq Scan",
    };
    let is_of = |table: &&str| relation == *table || index.starts_with(table);
    (is_whole && !SMALL.iter().any(is_of)).then(|| format!("{relation} {index}"))
}

/// The plan and the text of each statement that `calls` lead to.
fn plans_of(cluster: &Cluster, db: &TestDb, calls: impl AsyncFnOnce(&Server)) -> Vec<Value> {
    for setting in EXPLAINING {
        psql(db.url(), &format!("ALTER ROLE tactica SET {setting}"));
    }
    let server = Server::start(db);
    let log = || fs::read_to_string(cluster.folder().join("log")).unwrap();
    let start = log().len();
    block_on(calls(&server));
    let plan = |text| {
        serde_json::Deserializer::from_str(text)
            .into_iter()
            .next()?
            .ok()
    };
    let log = log();
    log[start..]
        .split("plan:\n")
        .skip(1)
        .filter_map(plan)
        .collect()
}

#[test]
fn no_call_scans_a_table() {
    let Some(cluster) = Cluster::start() else {
        return;
    };
    let db = cluster.database();
    load(&db, &spread(3000));
    let plans = plans_of(&cluster, &db, make_calls);

    let indexes = "SELECT indexrelid::regclass, pg_get_indexdef(indexrelid, 1, true) FROM pg_index";
    let indexes = psql(db.url(), indexes);
    let first_columns = indexes
        .lines()
        .filter_map(|it| it.split_once('|'))
        .collect();
    let mut scanning = BTreeSet::new();
    for plan in &plans {
        let found = (nodes(&plan["Plan"]).into_iter()).filter_map(|it| scanned(it, &first_columns));
        scanning.extend(found.map(|it| format!("{it} in {}", plan["Query Text"])));
    }
    let count = plans.len();
    assert!(
        count > 200 && scanning.is_empty(),
        "of {count}: {scanning:#?}"
    );
}

#[test]
fn a_move_reads_one_attempt_although_most_accounts_have_no_more() {
    let Some(cluster) = Cluster::start() else {
        return;
    };
    let db = cluster.database();
    load(&db, &spread(3000));
    psql(
        db.url(),
        "INSERT INTO accounts (id, version, last_attempt) SELECT key, 0, 1 FROM puzzles;
         INSERT INTO attempts (account_id, number, puzzle_key, puzzle_id, fen, line, difficulty, deviation,
             themes, progress, serve_time)
         SELECT key, 1, key, id, '', '', difficulty, deviation, '', 1, 0 FROM puzzles;
         ANALYZE",
    );
    let plans = plans_of(&cluster, &db, async |server| {
        let ada = server.sign_up("ada").await;
        ada.fail_next("fork").await;
        ada.solve(&ada.next_id("").await, Mode::Attempt, LINE).await;
    });
    let all: Vec<_> = (plans.iter().flat_map(|it| nodes(&it["Plan"])))
        .filter(|it| text(it, "Index Name").starts_with("attempts_"))
        .filter_map(|it| it["Index Cond"].as_str())
        .collect();
    let is_exact = |it: &&str| it.contains("number =") || it.contains("puzzle_key =");
    assert!(all.len() > 10 && all.iter().all(is_exact), "{all:#?}");
}

#[test]
fn the_schema_shards_by_account() {
    let Some(db) = TestDb::new(Backend::Postgres) else {
        return;
    };
    load(&db, &spread(1));
    let of_accounts = "(SELECT attrelid FROM pg_attribute WHERE attname = 'account_id'
        AND attrelid <> 'lookups'::regclass UNION SELECT 'accounts'::regclass)";
    let unique = format!(
        "SELECT DISTINCT pg_get_indexdef(indexrelid, 1, true) FROM pg_index
         WHERE indisunique AND indrelid IN {of_accounts} AND indrelid <> 'accounts'::regclass"
    );
    assert_eq!(psql(db.url(), &unique), "account_id");
    // Those to a Set, which is kept with its owner, are the only keys from one Account to another.
    let crossing = format!(
        "SELECT DISTINCT pg_get_constraintdef(oid) FROM pg_constraint WHERE confrelid IN {of_accounts}
         AND pg_get_constraintdef(oid) NOT LIKE 'FOREIGN KEY (account_id%'"
    );
    let to_a_set =
        "FOREIGN KEY (owner_id, set_id) REFERENCES sets(account_id, id) ON DELETE CASCADE";
    assert_eq!(psql(db.url(), &crossing), to_a_set);
}
