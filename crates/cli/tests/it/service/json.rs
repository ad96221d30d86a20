//! The Connect protocol, as `curl` and `fetch` speak it.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD, URL_SAFE};
use prost::Message;
use serde_json::{Value, json};
use tactica_proto::v1::{ListThemesRequest, ListThemesResponse};

use super::http::{Answer, send};
use super::{serve, serve_on};
use crate::harness::*;

const JSON: (&str, &str) = ("content-type", "application/json");
const GZIP: (&str, &str) = ("content-encoding", "gzip");
const THEMES: &str = "TrainingService/ListThemes";

fn at(server: &Server, method: &str) -> String {
    format!("{}/tactica.v1.{method}", server.url)
}

fn post(server: &Server, method: &str, headers: &[(&str, &str)], body: impl AsRef<[u8]>) -> Answer {
    let headers = [&[JSON], headers].concat();
    send("POST", &at(server, method), &headers, body.as_ref())
}

#[track_caller]
fn read(answer: &Answer, status: u16) -> Value {
    let text = String::from_utf8_lossy(&answer.body);
    assert_eq!(answer.status, status, "{text}");
    assert_eq!(answer.header("content-type"), Some("application/json"));
    assert_eq!(answer.header("cache-control"), Some("no-store"));
    serde_json::from_str(&text).unwrap()
}

fn bearer(server: &Server) -> String {
    let trial = read(&post(server, "AccountService/StartTrial", &[], "{}"), 200);
    format!("Bearer {}", trial["token"].as_str().unwrap())
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn a_puzzle_is_played_in_json() {
    let db = TestDb::new(Backend::Sqlite).unwrap();
    let server = Server::with_puzzles(&db, &[Row::new("one", 1500, "fork")]);
    let token = bearer(&server);
    let call = |method: &str, body: Value, status| {
        let (method, headers) = (
            format!("TrainingService/{method}"),
            [("authorization", &*token)],
        );
        read(&post(&server, &method, &headers, body.to_string()), status)
    };
    let puzzle = &call("NextPuzzle", json!({ "theme": "fork" }), 200)["puzzle"];
    assert_eq!(puzzle["playerColor"], "COLOR_WHITE");
    let illegal = call("PlayMove", json!({ "puzzleId": "one", "uci": "a1b2" }), 400);
    assert_eq!(illegal["code"], "invalid_argument");
    assert_eq!(illegal["details"][0]["debug"]["reason"], "ILLEGAL_MOVE");
    // A field goes by either name.
    let wrong = call("PlayMove", json!({ "puzzle_id": "one", "uci": WRONG }), 200);
    assert_eq!(wrong["verdict"], "VERDICT_WRONG");
    assert_eq!(wrong["outcome"]["ratingChange"], -175);
    assert_eq!(call("NextPuzzle", json!({}), 404)["code"], "not_found");
}

#[test]
fn every_call_of_the_reference_is_answered() {
    let (server, _db) = serve(&[]);
    let document = send("GET", &format!("{}/openapi.json", server.url), &[], &[]);
    let document: Value = serde_json::from_slice(&document.body).unwrap();
    let paths = document["paths"].as_object().unwrap();
    assert!(paths.len() > 55);
    for (path, operations) in paths {
        let url = format!("{}{path}", server.url);
        let posted = send("POST", &url, &[JSON], b"{}");
        assert!(
            [200, 400, 401].contains(&posted.status),
            "{path}: {posted:?}"
        );
        let got = send("GET", &url, &[], &[]);
        let expected = operations.get("get").map_or(405, |_| posted.status);
        assert_eq!(got.status, expected, "{path}");
    }
}

#[test]
fn a_message_comes_in_every_form_of_the_protocol() {
    let (server, _db) = serve(&[]);
    let text = br#"{"languageCode":"fr"}"#;
    let expected = read(&post(&server, THEMES, &[], text), 200);
    assert!(expected.to_string().contains("Fourchette"));
    let get = |query: String| send("GET", &format!("{}?{query}", at(&server, THEMES)), &[], &[]);
    let base64 = |bytes: &[u8]| URL_SAFE.encode(bytes).replace('=', "%3D");
    let charset = [("content-type", "Application/JSON; charset=utf-8")];
    for answer in [
        post(&server, THEMES, &[GZIP], gzip(text)),
        post(&server, THEMES, &[], [b"\xef\xbb\xbf", &text[..]].concat()),
        send("POST", &at(&server, THEMES), &charset, text),
        get("connect=v1&encoding=json&message=%7B%22languageCode%22:+%22fr%22%7D&x=1".into()),
        get(format!(
            "message={}&base64=1&compression=gzip",
            base64(&gzip(text))
        )),
    ] {
        assert_eq!(read(&answer, 200), expected);
    }

    let binary = ListThemesRequest {
        language_code: "fr".into(),
        ..Default::default()
    }
    .encode_to_vec();
    let proto = [("content-type", "application/proto")];
    for answer in [
        send("POST", &at(&server, THEMES), &proto, &binary),
        get(format!(
            "encoding=proto&base64=1&message={}",
            base64(&binary)
        )),
    ] {
        assert_eq!(answer.header("content-type"), Some("application/proto"));
        let themes = ListThemesResponse::decode(&answer.body[..]).unwrap().themes;
        assert_eq!(themes[0].display_name, expected["themes"][0]["displayName"]);
    }
    let health = format!("{}/grpc.health.v1.Health/Check", server.url);
    assert_eq!(
        read(&send("POST", &health, &[JSON], b"{}"), 200)["status"],
        "SERVING"
    );
    assert_eq!(read(&get("encoding=xml".into()), 415)["code"], "unknown");
}

#[test]
fn bad_json_names_its_field() {
    let (server, _db) = serve(&[]);
    let deep = format!(r#"{{"filter":{{"anyThemes":{}"#, "[".repeat(50_000));
    let long_key = format!(r#"{{"{}":1}}"#, "k".repeat(50_000));
    for (body, field) in [
        (r#"{"theme":3}"#, "theme"),
        (r#"{"theem":"fork"}"#, "theem"),
        (r#"{"filter":{"colour":1}}"#, "filter.colour"),
        (
            r#"{"filter":{"anyThemes":["a",{}]}}"#,
            "filter.anyThemes[1]",
        ),
        (r#"{"difficultyOffset":1e99}"#, "difficultyOffset"),
        (&deep, "filter.anyThemes[0]"),
        (&long_key, &"k".repeat(200)),
        ("{} {}", "request"),
        ("{", "request"),
        ("[]", "request"),
    ] {
        let error = read(&post(&server, "TrainingService/NextPuzzle", &[], body), 400);
        assert_eq!(error["details"][0]["debug"]["reason"], "INVALID_FIELD");
        let violation = &error["details"][1]["debug"]["fieldViolations"][0];
        assert_eq!(violation["field"], field, "{error}");
        assert!(error.to_string().len() < 3000);
    }
}

#[test]
fn a_refusal_has_connects_code_and_status() {
    let (server, _db) = serve(&["--rate-limits", "on", "--sign-ups-per-address", "1/hour"]);
    let answer = post(&server, "TrainingService/GetRating", &[], "{}");
    let error = read(&answer, 401);
    assert_eq!(error["code"], "unauthenticated");
    assert_eq!(answer.header("tactica-reason"), Some("NO_SESSION"));
    assert_eq!(error["details"][0]["type"], "google.rpc.ErrorInfo");
    let binary = STANDARD_NO_PAD.decode(error["details"][0]["value"].as_str().unwrap());
    let info = tonic_types::pb::ErrorInfo::decode(&binary.unwrap()[..]).unwrap();
    assert_eq!(info.reason, "NO_SESSION");

    bearer(&server);
    let answer = post(&server, "AccountService/StartTrial", &[], "{}");
    let wait = answer.header("retry-after").unwrap();
    assert_eq!(
        read(&answer, 429)["details"][1]["debug"]["retryDelay"],
        format!("{wait}s")
    );

    assert_eq!(
        read(&post(&server, "No/Such", &[], "{}"), 404)["code"],
        "unimplemented"
    );
    let watch = format!("{}/grpc.health.v1.Health/Watch", server.url);
    read(&send("POST", &watch, &[JSON], b"{}"), 415);
    for (header, status) in [
        (("content-encoding", "br"), 501),
        (GZIP, 400),
        (("connect-protocol-version", "2"), 400),
        (("connect-timeout-ms", "soon"), 400),
        (("connect-timeout-ms", "9999999999"), 200),
    ] {
        read(&post(&server, THEMES, &[header], "{}"), status);
    }
    let hurried = [("connect-timeout-ms", "1")];
    let body = r#"{"username":"ada","password":"a long hash"}"#;
    let late = read(&post(&server, "AccountService/SignIn", &hurried, body), 504);
    assert_eq!(late["code"], "deadline_exceeded");
}

#[test]
fn the_limits_hold_after_unpacking() {
    let (server, _db) = serve(&[]);
    let of_length = |bytes| json!({ "languageCode": "x".repeat(bytes) }).to_string();
    read(&post(&server, THEMES, &[], of_length(65_000)), 200);
    for answer in [
        post(&server, THEMES, &[], of_length(66_000)),
        post(&server, THEMES, &[GZIP], gzip(&vec![b' '; 10 << 20])),
    ] {
        assert_eq!(
            read(&answer, 429)["message"],
            "a request has at most 65536 bytes"
        );
    }

    // A file may be larger, with a Session.
    let token = bearer(&server);
    let session = [("authorization", &*token)];
    let set = post(
        &server,
        "SetService/CreateSet",
        &session,
        r#"{"title":"A"}"#,
    );
    let epd = format!(
        "6k1/5ppp/8/8/8/8/5PPP/4R1K1 w - - bm Re8;{}",
        "\n".repeat(200_000)
    );
    let body = json!({ "setId": read(&set, 200)["set"]["id"], "file": STANDARD.encode(epd) });
    let add = |headers| {
        post(
            &server,
            "SetService/AddSetPuzzles",
            headers,
            body.to_string(),
        )
    };
    assert_eq!(read(&add(&session), 200)["addedCount"], 1);
    read(&add(&[]), 401);
}

#[test]
fn cors_and_logs_are_those_of_grpc() {
    let db = TestDb::new(Backend::Sqlite).unwrap();
    let server = serve_on(&db, &["--cors-origins", "https://club.example"]);
    for (origin, is_allowed) in [
        ("https://club.example", true),
        ("https://other.example", false),
    ] {
        let asking = [("origin", origin), ("access-control-request-method", "GET")];
        for method in ["OPTIONS", "GET"] {
            let answer = send(method, &at(&server, THEMES), &asking, &[]);
            assert_eq!(answer.status, 200);
            let allowed = answer.header("access-control-allow-origin");
            assert_eq!(allowed, is_allowed.then_some(origin));
        }
    }
    post(&server, THEMES, &[], "{");
    let log = server.log();
    assert!(
        log.contains(THEMES) && log.contains("INVALID_FIELD"),
        "{log}"
    );
}
