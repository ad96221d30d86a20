//! The answers that are not to calls.

use bytes::Bytes;
use http::header::{ACCEPT, ACCEPT_ENCODING, ALLOW, CACHE_CONTROL, CONTENT_LENGTH, CONTENT_TYPE};
use http::{HeaderValue, Method, Request, Response, StatusCode};
use http_body_util::Full;
use tonic::body::Body;

use crate::health::Health;
use crate::metrics::Metrics;
use crate::reference;

const PLAIN: &str = "text/plain; charset=utf-8";
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// The answer for an orchestrator or a load balancer, if one is asking.
pub(super) fn probe(request: &Request<Body>, health: &Health) -> Option<Response<Body>> {
    let obstacle = match request.uri().path() {
        "/livez" => None,
        "/readyz" | "/healthz" | "/health" => health.obstacle(),
        _ => return None,
    };
    let (status, text) = match obstacle {
        None => (StatusCode::OK, "ok"),
        Some(obstacle) => (StatusCode::SERVICE_UNAVAILABLE, obstacle),
    };
    let mut response = page(request, status, PLAIN, format!("{text}\n"));
    (response.headers_mut()).insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    Some(response)
}

/// A file of the reference or of the web client.
pub(super) fn get(request: &Request<Body>) -> Response<Body> {
    if !matches!(*request.method(), Method::GET | Method::HEAD) {
        let mut response = page(request, StatusCode::METHOD_NOT_ALLOWED, PLAIN, "");
        (response.headers_mut()).insert(ALLOW, HeaderValue::from_static("GET, HEAD, POST"));
        return response;
    }
    let Some((content_type, text)) = reference::file(request.uri().path()) else {
        return web_client(request);
    };
    let mut response = page(request, StatusCode::OK, content_type, text);
    add_headers(&mut response, reference::HEADERS);
    response
}

fn web_client(request: &Request<Body>) -> Response<Body> {
    let header = |name| {
        let value = request.headers().get(name);
        value.and_then(|it| it.to_str().ok()).unwrap_or_default()
    };
    let encodings = header(ACCEPT_ENCODING);
    let (status, asset) = match tactica_web::asset(request.uri().path(), encodings) {
        None if header(ACCEPT).contains("text/html") => (
            StatusCode::NOT_FOUND,
            tactica_web::not_found_page(encodings),
        ),
        found => (StatusCode::OK, found),
    };
    let Some(asset) = asset else {
        return page(request, StatusCode::NOT_FOUND, PLAIN, "Not found.\n");
    };
    let mut response = page(request, status, PLAIN, asset.body());
    add_headers(&mut response, asset.headers());
    response
}

pub(super) fn add_headers(
    response: &mut Response<Body>,
    headers: impl IntoIterator<Item = (&'static str, &'static str)>,
) {
    for (name, value) in headers {
        (response.headers_mut()).insert(name, HeaderValue::from_static(value));
    }
}

pub(super) fn headers_too_large(request: &Request<Body>) -> Response<Body> {
    page(
        request,
        StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE,
        PLAIN,
        "",
    )
}

pub(super) fn metrics(request: &Request<Body>, metrics: &Metrics) -> Response<Body> {
    if request.uri().path() != "/metrics" {
        return page(
            request,
            StatusCode::NOT_FOUND,
            PLAIN,
            "The metrics are at /metrics.\n",
        );
    }
    match metrics.render() {
        Ok(text) => page(request, StatusCode::OK, OPEN_METRICS, text),
        Err(_) => page(request, StatusCode::INTERNAL_SERVER_ERROR, PLAIN, ""),
    }
}

fn page(
    request: &Request<Body>,
    status: StatusCode,
    content_type: &'static str,
    body: impl Into<Bytes>,
) -> Response<Body> {
    let body = body.into();
    let length = body.len();
    let is_head = request.method() == Method::HEAD;
    let mut response = Response::new(if is_head {
        Body::empty()
    } else {
        Body::new(Full::new(body))
    });
    *response.status_mut() = status;
    response
        .headers_mut()
        .insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    response.headers_mut().insert(CONTENT_LENGTH, length.into());
    response
}
