//! Reading a Connect request's message.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use bytes::Bytes;
use flate2::read::MultiGzDecoder;
use http::header::{CONTENT_ENCODING, CONTENT_LENGTH, CONTENT_TYPE};
use http::{HeaderValue, Request};
use prost_reflect::MethodDescriptor;
use tonic::body::Body;

use super::Codec;
use crate::http::message::{Limit, arrived};
use crate::refusal::Refusal;

const TIMEOUT: &str = "connect-timeout-ms";
const VERSION: &str = "connect-protocol-version";
/// A longer message is converted on a thread that may block.
const QUICK_BYTES: usize = 16 * 1024;

/// How a request carries its message.
#[derive(Clone)]
pub(crate) struct Call {
    pub(super) method: &'static MethodDescriptor,
    pub(super) codec: Codec,
    compression: String,
    /// What a GET has in place of a body.
    query: Option<Query>,
}

#[derive(Clone)]
struct Query {
    message: String,
    is_base64: bool,
}

impl Call {
    /// `None` for a content type that is not Connect's.
    pub(super) fn of_post(
        method: &'static MethodDescriptor,
        request: &Request<Body>,
    ) -> Option<Self> {
        let content_type = header(request, CONTENT_TYPE.as_str())?.to_ascii_lowercase();
        let essence = content_type.split(';').next()?.trim();
        let compression = header(request, CONTENT_ENCODING.as_str()).unwrap_or_default();
        Some(Self {
            method,
            codec: Codec::named(essence.strip_prefix("application/")?)?,
            compression: compression.to_ascii_lowercase(),
            query: None,
        })
    }

    /// `None` for an unknown `encoding`. With no query, it is the empty message in JSON.
    pub(super) fn of_get(
        method: &'static MethodDescriptor,
        request: &Request<Body>,
    ) -> Option<Self> {
        let pairs = form_urlencoded::parse(request.uri().query().unwrap_or_default().as_bytes());
        let value = |name| pairs.clone().find(|it| it.0 == name).map(|it| it.1);
        Some(Self {
            method,
            codec: value("encoding").map_or(Some(Codec::Json), |name| Codec::named(&name))?,
            compression: value("compression").unwrap_or_default().into_owned(),
            query: Some(Query {
                message: value("message").unwrap_or_default().into_owned(),
                is_base64: value("base64").is_some_and(|it| it == "1"),
            }),
        })
    }

    /// Gives the request its deadline as gRPC has it, and leaves the message for the route to
    /// ask for: it may refuse the call unread.
    pub(super) fn attach_to(self, request: &mut Request<Body>) {
        let timeout = header(request, TIMEOUT).map(|it| HeaderValue::try_from(format!("{it}m")));
        if let Some(Ok(timeout)) = timeout {
            request.headers_mut().insert("grpc-timeout", timeout);
        }
        request.extensions_mut().insert(self);
    }

    /// The message as the body of a gRPC request.
    pub(crate) async fn framed_message(
        self,
        request: &mut Request<Body>,
        limit: Limit,
    ) -> Result<Bytes, Refusal> {
        check_headers(request)?;
        let is_packed = match self.compression.as_str() {
            "" | "identity" => false,
            "gzip" => true,
            _ => return Err(Refusal::unknown_compression()),
        };
        // Names, and a file in base64, make JSON longer than the message that it stands for.
        let times = if self.codec == Codec::Json { 2 } else { 1 };
        let text_limit = Limit {
            most: limit.most.saturating_mul(times),
            ..limit
        };
        let sent = match self.query {
            Some(query) => query.bytes()?,
            None => {
                let length = header(request, CONTENT_LENGTH.as_str());
                text_limit.check(length.and_then(|it| it.parse().ok()).unwrap_or(0))?;
                arrived(request.body_mut(), |it| text_limit.check(it.len())).await?
            }
        };
        let is_quick = !is_packed && sent.len() <= QUICK_BYTES;
        let convert = move || {
            let text = match is_packed && !sent.is_empty() {
                true => unpacked(&sent, text_limit)?,
                false => sent,
            };
            let binary = self.codec.read(self.method.input(), text)?;
            limit.check(binary.len())?;
            let length =
                u32::try_from(binary.len()).map_err(|_| Refusal::too_long(limit.stated))?;
            Ok([&[0][..], &length.to_be_bytes(), &binary].concat().into())
        };
        if is_quick {
            return convert();
        }
        let converted = tokio::task::spawn_blocking(convert).await;
        converted.map_err(|error| Refusal::internal(&error))?
    }
}

impl Query {
    fn bytes(self) -> Result<Bytes, Refusal> {
        if !self.is_base64 {
            return Ok(self.message.into());
        }
        let bytes = URL_SAFE_NO_PAD.decode(self.message.trim_end_matches('='));
        let why = "it is not base64 in the alphabet for URLs";
        (bytes.map(Bytes::from)).map_err(|_| Refusal::invalid_field("message", why))
    }
}

fn header<'a>(request: &'a Request<Body>, name: &str) -> Option<&'a str> {
    Some(request.headers().get(name)?.to_str().unwrap_or("?"))
}

fn check_headers(request: &Request<Body>) -> Result<(), Refusal> {
    let is_count = |text: &str| text.len() <= 10 && text.parse::<u64>().is_ok();
    if header(request, VERSION).is_some_and(|it| it != "1") {
        Err(Refusal::invalid_field(VERSION, "only version 1 is known"))
    } else if !header(request, TIMEOUT).is_none_or(is_count) {
        Err(Refusal::invalid_field(TIMEOUT, "it is 1 to 10 digits"))
    } else {
        Ok(())
    }
}

fn unpacked(packed: &[u8], limit: Limit) -> Result<Bytes, Refusal> {
    let mut text = Vec::new();
    let mut within = MultiGzDecoder::new(packed).take((limit.most as u64).saturating_add(1));
    (within.read_to_end(&mut text))
        .map_err(|error| Refusal::invalid_field("request", format_args!("bad gzip: {error}")))?;
    limit.check(text.len())?;
    Ok(text.into())
}
