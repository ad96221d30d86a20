//! The [Connect protocol](https://connectrpc.com/docs/protocol) for unary calls: plain HTTP, with
//! JSON or binary bodies. A call is turned into gRPC, takes the one route, and is turned back.

mod codec;
mod error;
mod request;

use http::header::CONTENT_TYPE;
use http::{Method, Request, Response, StatusCode};
use http_body_util::{BodyExt, Full};
use prost_reflect::MethodDescriptor;
use tonic::body::Body;
use tonic::{Code, Status};

use self::codec::Codec;
pub(super) use self::request::Call;
use super::Calls;
use super::message::PREFIX_BYTES;
use super::pages::add_headers;
use crate::contract;
use crate::refusal::Refusal;

/// No page takes a POST, so each is answered as a call.
pub(super) fn is_meant(request: &Request<Body>) -> bool {
    request.method() == Method::POST || contract::method(request.uri().path()).is_some()
}

pub(super) async fn answer(calls: &Calls, mut request: Request<Body>) -> Response<Body> {
    let mut response = match call_of(&request) {
        Ok(call) => {
            let (method, codec) = (call.method, call.codec);
            call.attach_to(&mut request);
            let answer = converted(calls.answer(request).await, method, codec).await;
            answer.unwrap_or_else(|status| error::response(&status))
        }
        Err(response) => *response,
    };
    let headers = [
        ("cache-control", "no-store"),
        ("x-content-type-options", "nosniff"),
    ];
    add_headers(&mut response, headers);
    response
}

/// The call, or else the answer that HTTP itself has for such a request.
fn call_of(request: &Request<Body>) -> Result<Call, Box<Response<Body>>> {
    let refuse = |status, refusal: Refusal, header: Option<_>| {
        let mut response = error::response(&refusal.into());
        *response.status_mut() = status;
        add_headers(&mut response, header);
        Box::new(response)
    };
    let unsupported = |advice| {
        let accepted = ("accept-post", "application/json, application/proto");
        let status = StatusCode::UNSUPPORTED_MEDIA_TYPE;
        refuse(status, Refusal::wrong_form(advice), Some(accepted))
    };
    let method = contract::method(request.uri().path())
        .ok_or_else(|| refuse(StatusCode::NOT_FOUND, Refusal::no_such_call(), None))?;
    if method.is_client_streaming() || method.is_server_streaming() {
        return Err(unsupported("this call is a stream, which needs gRPC"));
    }
    let takes_get = contract::has_no_side_effects(method);
    match *request.method() {
        Method::POST => Call::of_post(method, request)
            .ok_or_else(|| unsupported("send the header `content-type: application/json`")),
        Method::GET if takes_get => Call::of_get(method, request)
            .ok_or_else(|| unsupported("`encoding` is `json` or `proto`")),
        _ => {
            let allowed = ("allow", if takes_get { "GET, POST" } else { "POST" });
            let refusal = Refusal::wrong_form("send this call as a POST");
            Err(refuse(
                StatusCode::METHOD_NOT_ALLOWED,
                refusal,
                Some(allowed),
            ))
        }
    }
}

async fn converted(
    grpc: Response<Body>,
    method: &MethodDescriptor,
    codec: Codec,
) -> Result<Response<Body>, Status> {
    let failure = |headers: &_| Status::from_header_map(headers).filter(|it| it.code() != Code::Ok);
    if let Some(status) = failure(grpc.headers()) {
        return Err(status);
    }
    let body = grpc.into_body().collect().await?;
    if let Some(status) = body.trailers().and_then(failure) {
        return Err(status);
    }
    let framed = body.to_bytes();
    let message = framed.slice(PREFIX_BYTES.min(framed.len())..);
    let body = codec.write(method.output(), message)?;
    let mut response = Response::new(Body::new(Full::new(body)));
    (response.headers_mut()).insert(CONTENT_TYPE, codec.content_type());
    Ok(response)
}
