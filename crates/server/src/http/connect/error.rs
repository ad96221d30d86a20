//! A gRPC status as Connect's error.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use bytes::Bytes;
use http::header::{CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use http::{HeaderValue, Response, StatusCode};
use http_body_util::Full;
use prost::Message;
use prost_reflect::DynamicMessage;
use serde_json::{Value, json};
use tactica_proto::REASON_TRAILER;
use tonic::body::Body;
use tonic::{Code, Status};
use tonic_types::{ErrorInfo, StatusExt};

use super::Codec;
use crate::contract::POOL;

pub(super) fn response(status: &Status) -> Response<Body> {
    let (code, http_status) = code(status.code());
    let sent = tonic_types::pb::Status::decode(status.details());
    let mut details = sent.unwrap_or_default().details;
    // So that the reason is in the first.
    details.sort_by_key(|it| it.type_url != ErrorInfo::TYPE_URL);
    let details = Vec::from_iter(details.iter().map(detail));
    let error = json!({ "code": code, "message": status.message(), "details": details });

    let mut response = Response::new(Body::new(Full::new(Bytes::from(error.to_string()))));
    *response.status_mut() = StatusCode::from_u16(http_status).unwrap_or_default();
    let headers = response.headers_mut();
    headers.insert(CONTENT_TYPE, Codec::Json.content_type());
    if let Some(reason) = status.metadata().as_ref().get(REASON_TRAILER) {
        headers.insert(REASON_TRAILER, reason.clone());
    }
    if let Some(wait) = (status.get_details_retry_info()).and_then(|it| it.retry_delay) {
        headers.insert(RETRY_AFTER, wait.as_secs().into());
    }
    if status.code() == Code::Unauthenticated {
        headers.insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
    response
}

fn detail(any: &prost_types::Any) -> Value {
    let name = any.type_url.rsplit('/').next().unwrap_or_default();
    let kind = POOL.get_message_by_name(name);
    let readable = kind.and_then(|kind| DynamicMessage::decode(kind, &any.value[..]).ok());
    json!({ "type": name, "value": STANDARD_NO_PAD.encode(&any.value), "debug": readable })
}

/// Its name and HTTP status in the protocol.
fn code(code: Code) -> (&'static str, u16) {
    match code {
        Code::Cancelled => ("canceled", 499),
        Code::Ok | Code::Unknown => ("unknown", 500),
        Code::InvalidArgument => ("invalid_argument", 400),
        Code::DeadlineExceeded => ("deadline_exceeded", 504),
        Code::NotFound => ("not_found", 404),
        Code::AlreadyExists => ("already_exists", 409),
        Code::PermissionDenied => ("permission_denied", 403),
        Code::ResourceExhausted => ("resource_exhausted", 429),
        Code::FailedPrecondition => ("failed_precondition", 400),
        Code::Aborted => ("aborted", 409),
        Code::OutOfRange => ("out_of_range", 400),
        Code::Unimplemented => ("unimplemented", 501),
        Code::Internal => ("internal", 500),
        Code::Unavailable => ("unavailable", 503),
        Code::DataLoss => ("data_loss", 500),
        Code::Unauthenticated => ("unauthenticated", 401),
    }
}
