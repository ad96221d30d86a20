//! `tactica load URL`, against a server of the test's own.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::thread;

use crate::harness::*;

/// The heads of the requests that it got, in lower case.
type Heard = Arc<Mutex<Vec<String>>>;

/// Answers each connection with the bytes for its number and its `Range`, then hangs up. As a
/// proxy it opens no tunnel, but answers by itself.
fn web_server(answer: impl Fn(usize, usize) -> Vec<u8> + Send + 'static) -> (String, Heard) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (url, heard) = (
        format!("http://{}", listener.local_addr().unwrap()),
        Heard::default(),
    );
    let log = heard.clone();
    let hear = move |stream: &TcpStream| {
        let lines = BufReader::new(stream).lines().map_while(Result::ok);
        let head = Vec::from_iter(lines.take_while(|it| !it.is_empty())).join("\n");
        log.lock().unwrap().push(head.to_lowercase());
        head.to_lowercase()
    };
    thread::spawn(move || {
        for (number, mut stream) in listener.incoming().map_while(Result::ok).enumerate() {
            let mut head = hear(&stream);
            if head.starts_with("connect") {
                stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
                head = hear(&stream);
            }
            let range = head
                .split_once("range: bytes=")
                .and_then(|it| it.1.split_once('-'));
            let from = range.map_or(0, |it| it.0.parse().unwrap());
            stream.write_all(&answer(number, from)).ok();
        }
    });
    (url, heard)
}

fn dump() -> Vec<u8> {
    zstd::encode_all(csv(&spread(3000)).as_bytes(), 1).unwrap()
}

/// The file from byte `from` on, cut after `sent` bytes.
fn part(file: &[u8], tag: &str, from: usize, sent: usize) -> Vec<u8> {
    let (length, rest) = (file.len(), &file[from..]);
    let status = match from {
        0 => "200 OK".to_owned(),
        _ => format!(
            "206 Partial\r\ncontent-range: bytes {from}-{}/{length}",
            length - 1
        ),
    };
    let head = format!(
        "HTTP/1.1 {status}\r\netag: \"{tag}\"\r\ncontent-length: {}\r\n\r\n",
        rest.len()
    );
    [head.as_bytes(), &rest[..sent.min(rest.len())]].concat()
}

fn loading(db: &TestDb) -> Command {
    let mut command = tactica();
    for name in ["all_proxy", "https_proxy", "http_proxy", "no_proxy"] {
        command.env_remove(name).env_remove(name.to_uppercase());
    }
    command.args(["load", "--database", db.url()]);
    command
}

fn load_from(url: &str) -> Output {
    run(loading(&TestDb::new(Backend::Sqlite).unwrap()).arg(url))
}

#[test]
fn a_broken_download_goes_on_by_range() {
    let (file, third) = (dump(), dump().len() / 3 + 1);
    let (url, heard) = web_server(move |number, from| match number {
        1 => b"HTTP/1.1 503 Busy\r\ncontent-length: 0\r\n\r\n".to_vec(),
        _ => part(&file, "a", from, third),
    });
    assert!(load_from(&url).exits(0).stdout.starts_with("3000 added"));
    let heard = heard.lock().unwrap();
    assert_eq!(heard.len(), 4);
    assert!(heard[3].contains(&format!("range: bytes={}-", 2 * third)));
    assert!(heard[3].contains("if-range: \"a\""));
}

#[test]
fn a_server_with_no_ranges_starts_over() {
    let file = dump();
    let (url, _) = web_server(move |number, _| part(&file, "a", 0, [1000, 500, 1 << 30][number]));
    assert!(load_from(&url).exits(0).stdout.starts_with("3000 added"));
}

#[test]
fn two_versions_are_never_joined() {
    let file = dump();
    let (url, _) = web_server(move |number, _| part(&file, ["a", "b"][number], 0, 1000));
    let failed = load_from(&url)
        .exits(1)
        .says("the file changed")
        .says("at byte 1000");
    assert!(!failed.stderr.contains("corrupt"), "{failed:?}");
}

#[test]
fn a_refusal_names_the_address_but_no_secret() {
    let (url, _) = web_server(|_, _| b"HTTP/1.1 404 No\r\ncontent-length: 0\r\n\r\n".to_vec());
    let secret = format!("{}/gone.csv?key=hush", url.replace("//", "//ada:hush@"));
    let failed = load_from(&secret)
        .exits(1)
        .says(&format!("{url}/gone.csv"))
        .says("404");
    assert!(!failed.stderr.contains("hush"));
}

#[test]
fn the_proxy_variables_are_followed() {
    let db = TestDb::new(Backend::Sqlite).unwrap();
    let whole = |_, _| part(&dump(), "a", 0, usize::MAX);
    let ((proxy, proxied), (url, direct)) = (web_server(whole), web_server(whole));
    run(loading(&db).arg(&url).env("http_proxy", &proxy)).exits(0);
    assert!(direct.lock().unwrap().is_empty());
    run(loading(&db)
        .arg(&url)
        .env("http_proxy", &proxy)
        .env("no_proxy", "127.0.0.1"))
    .exits(0);
    assert_eq!(
        (direct.lock().unwrap().len(), proxied.lock().unwrap().len()),
        (1, 2)
    );

    // The proxy passes nothing on, so this reaches no other machine.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let proxy = format!("http://{}", listener.local_addr().unwrap());
    let asked = thread::spawn(move || BufReader::new(listener.accept().unwrap().0).lines().next());
    let failed = run(loading(&db).arg("--lichess").env("HTTPS_PROXY", proxy)).exits(1);
    failed.says("https://database.lichess.org/lichess_db_puzzle.csv.zst");
    let asked = asked.join().unwrap().unwrap().unwrap();
    assert!(
        asked.starts_with("CONNECT database.lichess.org:443"),
        "{asked}"
    );
}

#[test]
fn serve_says_so_while_it_has_only_the_sample() {
    let db = TestDb::new(Backend::Sqlite).unwrap();
    let hints = || {
        Server::spawn(&mut Server::command(&db))
            .log()
            .matches("load --lichess")
            .count()
    };
    assert_eq!((hints(), hints()), (1, 1));
    load(&db, &spread(1));
    assert_eq!(hints(), 0);
}
