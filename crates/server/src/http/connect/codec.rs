//! A message's two forms on the wire.

use bytes::Bytes;
use http::HeaderValue;
use prost::Message;
use prost_reflect::{DynamicMessage, MessageDescriptor};
use serde_path_to_error::Track;

use crate::refusal::Refusal;

/// A parser's complaint quotes the input, which may be long.
const QUOTED_CHARS: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Codec {
    Json,
    Proto,
}

impl Codec {
    pub(super) fn named(name: &str) -> Option<Self> {
        match name {
            "json" => Some(Self::Json),
            "proto" => Some(Self::Proto),
            _ => None,
        }
    }

    pub(super) fn content_type(self) -> HeaderValue {
        HeaderValue::from_static(match self {
            Self::Json => "application/json",
            Self::Proto => "application/proto",
        })
    }

    /// A client's message, in binary. No bytes are the empty message.
    pub(super) fn read(self, kind: MessageDescriptor, sent: Bytes) -> Result<Bytes, Refusal> {
        if self == Self::Proto || sent.is_empty() {
            return Ok(sent);
        }
        let mut parser = serde_json::Deserializer::from_slice(tactica_input::without_bom(&sent));
        let mut track = Track::new();
        let tracked = serde_path_to_error::Deserializer::new(&mut parser, &mut track);
        let message = DynamicMessage::deserialize(kind, tracked);
        match message.and_then(|message| parser.end().map(|()| message)) {
            Ok(message) => Ok(message.encode_to_vec().into()),
            Err(error) => Err(complaint(track, &error)),
        }
    }

    /// A binary message, for the client.
    pub(super) fn write(self, kind: MessageDescriptor, binary: Bytes) -> Result<Bytes, Refusal> {
        if self == Self::Proto {
            return Ok(binary);
        }
        let mut text = Vec::with_capacity(3 * binary.len());
        let message = DynamicMessage::decode(kind, binary).map_err(|it| Refusal::internal(&it))?;
        serde_json::to_writer(&mut text, &message).map_err(|it| Refusal::internal(&it))?;
        Ok(text.into())
    }
}

fn complaint(track: Track, error: &serde_json::Error) -> Refusal {
    let short = |text: &str| String::from_iter(text.chars().take(QUOTED_CHARS));
    let (path, why) = (track.path().to_string(), error.to_string());
    // A path has `?` where a key could not be read.
    let path = path.trim_end_matches(['.', '?']);
    // An unknown key fails the object around it, and only the text says which it is.
    let unknown = why.strip_prefix("unrecognized field name '");
    let field = match (path, unknown.and_then(|rest| rest.rsplit_once('\''))) {
        ("", Some((key, _))) => key,
        ("", None) => "request",
        (path, Some((key, _))) => &format!("{path}.{key}"),
        (path, None) => path,
    };
    Refusal::invalid_field(&short(field), short(&why))
}
