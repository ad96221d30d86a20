//! The HTTP under the calls: one listener for gRPC, gRPC-Web, Connect and the web client.

mod calls;
mod client;
mod connect;
mod cors;
mod listener;
mod message;
mod pages;
mod tls;
pub(crate) mod upload;

use std::convert::Infallible;
use std::sync::Arc;

use http::header::{ACCEPT, CONTENT_TYPE};
use http::{HeaderMap, HeaderValue, Request, Response};
use tonic::body::Body;
use tonic_web::GrpcWebLayer;
use tower::util::BoxCloneSyncService;
use tower::{Layer, ServiceExt, service_fn};

pub(crate) use calls::Calls;
pub(crate) use client::ClientAddress;
pub use client::{Network, NetworkError, Peer};
pub use cors::{CorsOrigin, CorsOriginError};
pub(crate) use listener::Listener;
pub use tls::{Tls, TlsError};

use crate::Settings;
use crate::health::Health;
use crate::metrics::Metrics;

const MAX_HEADER_BYTES: u32 = 32 * 1024;
const GRPC_WEB_TEXT: &str = "application/grpc-web-text";

/// Answers the requests of one listener.
pub(crate) type Handler = BoxCloneSyncService<Request<Body>, Response<Body>, Infallible>;

pub(crate) fn service_handler(calls: Calls, health: Health, settings: &Settings) -> Handler {
    let (calls, health) = (Arc::new(calls), Arc::new(health));
    let rpcs = GrpcWebLayer::new().layer(service_fn({
        let calls = Arc::clone(&calls);
        move |request| {
            let calls = Arc::clone(&calls);
            async move { Ok::<_, Infallible>(calls.answer(request).await) }
        }
    }));
    let handler = service_fn(move |mut request: Request<Body>| {
        let (rpcs, calls, health) = (rpcs.clone(), Arc::clone(&calls), Arc::clone(&health));
        async move {
            let content_type = request.headers().get(CONTENT_TYPE);
            if header_bytes(request.headers()) > MAX_HEADER_BYTES as usize {
                Ok(pages::headers_too_large(&request))
            } else if content_type.is_some_and(|it| it.as_bytes().starts_with(b"application/grpc"))
            {
                // tonic-web goes by `Accept` alone, but a client that sends text reads text.
                if content_type
                    .is_some_and(|it| it.as_bytes().starts_with(GRPC_WEB_TEXT.as_bytes()))
                {
                    request
                        .headers_mut()
                        .insert(ACCEPT, HeaderValue::from_static(GRPC_WEB_TEXT));
                }
                rpcs.oneshot(request).await
            } else if let Some(probe) = pages::probe(&request, &health) {
                Ok(probe)
            } else if connect::is_meant(&request) {
                Ok(connect::answer(&calls, request).await)
            } else {
                Ok(pages::get(&request))
            }
        }
    });
    match cors::layer(&settings.cors_origins) {
        Some(cors) => Handler::new(cors.layer(handler)),
        None => Handler::new(handler),
    }
}

/// On HTTP/1.1, hyper holds to the limit only roughly.
fn header_bytes(headers: &HeaderMap) -> usize {
    headers
        .iter()
        .map(|(name, value)| name.as_str().len() + value.len())
        .sum()
}

pub(crate) fn metrics_handler(metrics: Arc<Metrics>, health: Health) -> Handler {
    Handler::new(service_fn(move |request| {
        let probe = pages::probe(&request, &health);
        std::future::ready(Ok(
            probe.unwrap_or_else(|| pages::metrics(&request, &metrics))
        ))
    }))
}
