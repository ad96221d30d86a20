//! What the one port speaks: gRPC-Web, pages, CORS, reflection and TLS.

use std::fs;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use prost::Message;
use tactica_proto::v1::training_service_client::TrainingServiceClient;
use tactica_proto::v1::*;
use tonic::transport::{Certificate, ClientTlsConfig, Endpoint};

use super::http::{self, GRPC_WEB, frame};
use super::serve;
use crate::harness::{Backend, PASSWORD, Server, TestDb, block_on, run, spread};

on_both_databases!(a_browser_signs_up_and_trains_over_grpc_web);

async fn a_browser_signs_up_and_trains_over_grpc_web(db: TestDb) {
    let server = Server::with_puzzles(&db, &spread(1));
    let request = SignUpRequest {
        username: "vera".into(),
        password: PASSWORD.into(),
    };
    let signed_up: SignUpResponse =
        http::call(&server, "AccountService/SignUp", &[], &request).message();
    let bearer = format!("Bearer {}", signed_up.token);
    let next = |theme: &str| {
        let request = NextPuzzleRequest {
            theme: theme.into(),
            ..Default::default()
        };
        http::call(
            &server,
            "TrainingService/NextPuzzle",
            &[("authorization", &bearer)],
            &request,
        )
    };
    let served: NextPuzzleResponse = next("fork").message();
    assert_eq!(
        served.puzzle,
        server
            .player(&signed_up.token)
            .attempt("")
            .await
            .unwrap()
            .puzzle
    );

    let refusal = next("no such Theme");
    assert_eq!(
        (refusal.status, refusal.header("grpc-status")),
        (200, Some("3"))
    );
    assert_eq!(refusal.header("tactica-reason"), Some("UNKNOWN_THEME"));
    assert!(refusal.header("grpc-status-details-bin").is_some());
}

#[test]
fn the_port_tells_calls_from_pages() {
    let (server, _db) = serve(&[]);
    let url = |path: &str| format!("{}{path}", server.url);
    let page = http::send("GET", &url("/puzzles/history"), &[], &[]);
    assert_eq!(
        (page.status, page.header("content-type")),
        (200, Some("text/html; charset=utf-8"))
    );
    assert!(page.header("content-security-policy").is_some());
    let head = http::send("HEAD", &url("/puzzles/history"), &[], &[]);
    assert_eq!(
        head.header("content-length"),
        Some(&*page.body.len().to_string())
    );

    let themes = url("/tactica.v1.TrainingService/ListThemes");
    assert_eq!(
        http::send("POST", &themes, &[("content-type", "text/plain")], b"{}").status,
        415
    );
    assert_eq!(http::send("DELETE", &url("/"), &[], &[]).status, 405);
    let unknown = http::send("POST", &url("/no.Such/Method"), &[GRPC_WEB], &frame(&()));
    assert_eq!(unknown.header("grpc-status"), Some("12"));

    let garbled = http::send("POST", &themes, &[GRPC_WEB], b"\0\0\0\0\x02\xff\xff");
    assert_eq!(garbled.header("grpc-status"), Some("3"));
    assert_eq!(garbled.header("tactica-reason"), Some("INVALID_FIELD"));

    let text = "application/grpc-web-text";
    let body = STANDARD.encode(frame(&ListThemesRequest::default()));
    for accept in [text, "*/*", "application/grpc-web-text, */*"] {
        let headers = [("content-type", text), ("accept", accept)];
        let mut answer = http::send("POST", &themes, &headers, body.as_bytes());
        // Each piece of the answer is padded by itself.
        answer.body = answer
            .body
            .chunks(4)
            .flat_map(|it| STANDARD.decode(it).unwrap())
            .collect();
        assert_eq!(answer.message::<ListThemesResponse>().themes.len(), 20);
    }
    let garbled = http::send("POST", &themes, &[("content-type", text)], b"!!!!!!!!");
    assert_eq!(garbled.header("tactica-reason"), Some("INVALID_FIELD"));
}

#[test]
fn only_named_origins_may_call() {
    const SITE: &str = "https://chess.example";
    let preflight = |server: &Server, origin| {
        let url = format!("{}/tactica.v1.TrainingService/GetRating", server.url);
        let asks = [
            ("origin", origin),
            ("access-control-request-method", "POST"),
            (
                "access-control-request-headers",
                "authorization,content-type,x-grpc-web",
            ),
        ];
        http::send("OPTIONS", &url, &asks, &[])
    };
    let (closed, _db) = serve(&[]);
    assert_eq!(
        preflight(&closed, SITE).header("access-control-allow-origin"),
        None
    );

    let (server, _db) = serve(&[
        "--cors-origins",
        "http://localhost:5173, https://chess.example/",
    ]);
    assert_eq!(
        preflight(&server, "https://chess.example.org").header("access-control-allow-origin"),
        None
    );
    let allowed = preflight(&server, SITE);
    assert_eq!(
        (
            allowed.status,
            allowed.header("access-control-allow-origin")
        ),
        (200, Some(SITE))
    );
    assert!(
        allowed
            .header("access-control-allow-headers")
            .unwrap()
            .contains("authorization")
    );

    let refusal = http::call(
        &server,
        "TrainingService/GetRating",
        &[("origin", SITE)],
        &(),
    );
    assert_eq!(refusal.header("access-control-allow-origin"), Some(SITE));
    for trailer in [
        "grpc-status",
        "grpc-message",
        "grpc-status-details-bin",
        "tactica-reason",
    ] {
        assert!(refusal.header(trailer).is_some());
        assert!(
            refusal
                .header("access-control-expose-headers")
                .unwrap()
                .split(',')
                .any(|it| it == trailer)
        );
    }
}

macro_rules! reflection_test {
    ($name:ident, $version:ident) => {
        #[test]
        fn $name() {
            use tonic_reflection::pb::$version::ServerReflectionRequest;
            use tonic_reflection::pb::$version::server_reflection_client::ServerReflectionClient;
            use tonic_reflection::pb::$version::server_reflection_request::MessageRequest;
            use tonic_reflection::pb::$version::server_reflection_response::MessageResponse;

            let (server, _db) = serve(&[]);
            let ask = async |question| {
                let request = ServerReflectionRequest {
                    host: String::new(),
                    message_request: Some(question),
                };
                let mut client = ServerReflectionClient::new(server.channel());
                let answers = client
                    .server_reflection_info(tonic::codegen::tokio_stream::once(request))
                    .await;
                answers
                    .unwrap()
                    .into_inner()
                    .message()
                    .await
                    .unwrap()
                    .unwrap()
                    .message_response
                    .unwrap()
            };
            block_on(async {
                let MessageResponse::ListServicesResponse(list) =
                    ask(MessageRequest::ListServices(String::new())).await
                else {
                    panic!("no list");
                };
                let names: Vec<_> = list.service.into_iter().map(|it| it.name).collect();
                for expected in [
                    "tactica.v1.AccountService",
                    "tactica.v1.TrainingService",
                    "grpc.health.v1.Health",
                ] {
                    assert!(names.iter().any(|name| name == expected), "{names:?}");
                }
                let symbols = names.into_iter().chain(["google.rpc.ErrorInfo".to_owned()]);
                let mut questions: Vec<_> =
                    symbols.map(MessageRequest::FileContainingSymbol).collect();
                while let Some(question) = questions.pop() {
                    let MessageResponse::FileDescriptorResponse(files) =
                        ask(question.clone()).await
                    else {
                        panic!("no file for {question:?}");
                    };
                    let file =
                        prost_types::FileDescriptorProto::decode(&*files.file_descriptor_proto[0])
                            .unwrap();
                    questions.extend(
                        file.dependency
                            .into_iter()
                            .map(MessageRequest::FileByFilename),
                    );
                }
            });
        }
    };
}

reflection_test!(reflection_describes_every_service_with_its_imports, v1);
reflection_test!(the_older_reflection_does_too, v1alpha);

#[test]
fn tls_is_served_from_pem_files() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, pem: String| {
        let path = folder.path().join(name);
        fs::write(&path, pem.replace('\n', "\r\n")).unwrap();
        path.to_str().unwrap().to_owned()
    };
    let made = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
    let (chain, key) = (
        write("chain.pem", made.cert.pem()),
        write("key.pem", made.signing_key.serialize_pem()),
    );

    let (server, _db) = serve(&["--tls-cert", &chain, "--tls-key", &key]);
    assert!(server.url.starts_with("https://127.0.0.1:"));
    block_on(async {
        let plain = Endpoint::from_shared(format!("http://{}", server.address())).unwrap();
        TrainingServiceClient::new(plain.connect_lazy())
            .list_themes(ListThemesRequest::default())
            .await
            .unwrap_err();

        let trust = ClientTlsConfig::new()
            .ca_certificate(Certificate::from_pem(made.cert.pem()))
            .domain_name("localhost");
        let secure = Endpoint::from_shared(server.url.clone())
            .unwrap()
            .tls_config(trust)
            .unwrap();
        let answer = TrainingServiceClient::new(secure.connect_lazy())
            .list_themes(ListThemesRequest::default())
            .await;
        assert_eq!(answer.unwrap().into_inner().themes.len(), 20);
    });

    let other = write(
        "other.pem",
        rcgen::KeyPair::generate().unwrap().serialize_pem(),
    );
    let db = TestDb::new(Backend::Sqlite).unwrap();
    for (chain, key, why) in [
        (&*chain, &*other, "cannot be used together"),
        (&*key, &*key, "PEM certificates"),
        (&*chain, &*chain, "PEM private key"),
        (&*chain, "missing.pem", "cannot read missing.pem"),
    ] {
        run(Server::command(&db).args(["--tls-cert", chain, "--tls-key", key]))
            .exits(1)
            .says(why);
    }
}
