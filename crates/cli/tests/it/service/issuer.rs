//! A host: its keys, its tokens, and its JWKS on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use jsonwebtoken::jwk::Jwk;
use jsonwebtoken::{Algorithm, EncodingKey, Header, get_current_timestamp};
use serde_json::{Value, json};

pub(crate) const SECRET: &str = "a shared secret of thirty-two bytes or more";
const ISSUER: &str = "https://chess.example";

/// The flags that let this host's tokens in, with these for its keys.
pub(crate) fn flags<'a>(more: &[&'a str]) -> Vec<&'a str> {
    [&["--jwt-issuer", ISSUER, "--jwt-audience", "tactica"], more].concat()
}

pub(crate) struct Key {
    pub(super) header: Header,
    private: EncodingKey,
    pub(super) public_pem: String,
}

impl Key {
    pub(super) fn new(algorithm: Algorithm, private: EncodingKey, public_pem: String) -> Self {
        Self {
            header: Header::new(algorithm),
            private,
            public_pem,
        }
    }

    pub(crate) fn secret(secret: &str) -> Self {
        Self::new(
            Algorithm::HS256,
            EncodingKey::from_secret(secret.as_bytes()).unwrap(),
            String::new(),
        )
    }

    /// A new ES256, ES384 or EdDSA key.
    pub(super) fn generate(algorithm: Algorithm, id: &str) -> Self {
        let (curve, read): (_, fn(&[u8]) -> EncodingKey) = match algorithm {
            Algorithm::ES256 => (&rcgen::PKCS_ECDSA_P256_SHA256, EncodingKey::from_ec_der),
            Algorithm::ES384 => (&rcgen::PKCS_ECDSA_P384_SHA384, EncodingKey::from_ec_der),
            _ => (&rcgen::PKCS_ED25519, EncodingKey::from_ed_der),
        };
        let pair = rcgen::KeyPair::generate_for(curve).unwrap();
        Self::new(
            algorithm,
            read(&pair.serialize_der()),
            pair.public_key_pem(),
        )
        .named(id)
    }

    pub(super) fn named(mut self, id: &str) -> Self {
        self.header.kid = Some(id.to_owned());
        self
    }

    /// A sound token for the subject `42`, but for these claims.
    pub(crate) fn mint(&self, changes: Value) -> String {
        let now = get_current_timestamp();
        let mut claims =
            json!({"iss": ISSUER, "aud": "tactica", "sub": "42", "iat": now, "exp": now + 3600});
        claims
            .as_object_mut()
            .unwrap()
            .extend(changes.as_object().unwrap().clone());
        jsonwebtoken::encode(&self.header, &claims, &self.private).unwrap()
    }

    pub(super) fn token(&self) -> String {
        self.mint(json!({}))
    }

    /// A sound token under a header that the library cannot write.
    pub(super) fn token_with(&self, header: &Value) -> String {
        let (header, token) = (URL_SAFE_NO_PAD.encode(header.to_string()), self.token());
        let signed = format!("{header}.{}", token.split('.').nth(1).unwrap());
        let signature =
            jsonwebtoken::crypto::sign(signed.as_bytes(), &self.private, self.header.alg);
        format!("{signed}.{}", signature.unwrap())
    }

    pub(super) fn jwk(&self) -> Value {
        let mut jwk = Jwk::from_encoding_key(&self.private, self.header.alg).unwrap();
        jwk.common.key_id.clone_from(&self.header.kid);
        json!(jwk)
    }
}

#[derive(Default)]
struct Published {
    /// `None` while the host is down.
    body: Option<String>,
    fetches: usize,
}

pub(super) struct Jwks {
    pub(super) url: String,
    published: Arc<Mutex<Published>>,
}

impl Jwks {
    /// It answers 503 until keys are published.
    pub(super) fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/jwks.json", listener.local_addr().unwrap());
        let published = Arc::<Mutex<Published>>::default();
        let shared = Arc::clone(&published);
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let mut lines = BufReader::new(&stream).lines().map_while(Result::ok);
                lines.find(String::is_empty);
                let mut published = shared.lock().unwrap();
                published.fetches += 1;
                let (status, body) = published
                    .body
                    .as_deref()
                    .map_or(("503 Down", ""), |body| ("200 OK", body));
                let length = body.len();
                write!(stream, "HTTP/1.1 {status}\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n{body}").ok();
            }
        });
        Self { url, published }
    }

    pub(super) fn publish(&self, keys: &[&Key]) {
        self.publish_json(keys.iter().map(|key| key.jwk()).collect());
    }

    pub(super) fn publish_json(&self, keys: Vec<Value>) {
        self.published.lock().unwrap().body = Some(json!({"keys": keys}).to_string());
    }

    pub(super) fn go_down(&self) {
        self.published.lock().unwrap().body = None;
    }

    pub(super) fn fetches(&self) -> usize {
        self.published.lock().unwrap().fetches
    }
}
