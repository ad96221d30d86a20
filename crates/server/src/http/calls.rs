//! What every call passes through: its span, the limits, the deadline and the metrics.

use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use http::{HeaderMap, Request, Response};
use http_body_util::BodyExt;
use tactica_proto::REASON_TRAILER;
use tokio::sync::Semaphore;
use tonic::body::Body;
use tonic::service::Routes;
use tonic::{Code, Status};
use tower::ServiceExt;
use tracing::Instrument;

use super::client::{ClientAddress, Peer};
use super::message;
use super::upload::Uploads;
use crate::Settings;
use crate::contract::{OTHER_METHOD, method_name};
use crate::metrics::{Counted, Metrics, code_name};
use crate::refusal::Refusal;
use crate::route::Route;

/// It is answered even when there is no room: a busy server is not a dead one.
const HEALTH_CHECK: &str = "grpc.health.v1.Health/Check";
const HEALTH_WATCH: &str = "grpc.health.v1.Health/Watch";
const REFLECTION_PATHS: &str = "/grpc.reflection.";

pub(crate) struct Calls {
    routes: Routes,
    room: Semaphore,
    stream_room: Arc<Semaphore>,
    deadline: Duration,
    max_message_bytes: usize,
    uploads: Uploads,
    trusted_proxies: Vec<crate::Network>,
    metrics: Arc<Metrics>,
}

impl Calls {
    pub(crate) fn new(
        routes: Routes,
        route: Route,
        settings: &Settings,
        metrics: Arc<Metrics>,
    ) -> Self {
        Self {
            routes,
            room: Semaphore::new(settings.max_calls),
            stream_room: Arc::new(Semaphore::new(settings.max_streams)),
            deadline: settings.call_deadline,
            max_message_bytes: settings.max_message_bytes,
            uploads: Uploads::new(
                route,
                settings.max_upload_bytes.max(settings.max_message_bytes),
            ),
            trusted_proxies: settings.trusted_proxies.clone(),
            metrics,
        }
    }

    pub(super) async fn answer(&self, mut request: Request<Body>) -> Response<Body> {
        let method = method_name(request.uri().path());
        let peer = request
            .extensions()
            .get()
            .copied()
            .unwrap_or(Peer(Ipv4Addr::UNSPECIFIED.into()));
        let client = ClientAddress::behind(peer, request.headers(), &self.trusted_proxies);
        request.extensions_mut().insert(client);

        let call = async {
            let mut tally = Tally {
                metrics: &self.metrics,
                method,
                start: Instant::now(),
                code: Code::Cancelled,
                _under_way: Counted::new(&self.metrics.calls_under_way),
            };
            let response = self.within_limits(method, request).await;
            let response = response.unwrap_or_else(|refusal| Status::from(refusal).into_http());
            tally.code = code_of(&response);
            tally.log(response.headers());
            response
        };
        // At the highest level, so that a fault names its call whatever is logged.
        call.instrument(tracing::error_span!("call", method, client = %client.0))
            .await
    }

    async fn within_limits(
        &self,
        method: &str,
        request: Request<Body>,
    ) -> Result<Response<Body>, Refusal> {
        let deadline =
            asked_deadline(request.headers()).map_or(self.deadline, |it| it.min(self.deadline));
        let answer = tokio::time::timeout(deadline, self.admit(method, request)).await;
        answer.map_err(|_| Refusal::too_slow(deadline))?
    }

    async fn admit(
        &self,
        method: &str,
        mut request: Request<Body>,
    ) -> Result<Response<Body>, Refusal> {
        // Reflection is a dialogue, and an unknown method is refused unread.
        let reflection = request.uri().path().starts_with(REFLECTION_PATHS);
        let _upload = match Uploads::carries_file(method) {
            true => Some(self.uploads.receive(&mut request).await?),
            false => None,
        };
        if !reflection && method != OTHER_METHOD && !Uploads::carries_file(method) {
            // Before it takes a place, so that a slow sender keeps nobody out.
            message::receive(&mut request, self.max_message_bytes, 0).await?;
        }
        if reflection || method == HEALTH_WATCH {
            let place = Arc::clone(&self.stream_room).try_acquire_owned();
            let place = place.map_err(|_| Refusal::busy())?;
            let response = self.route(request).await?;
            return Ok(response.map(|body| {
                Body::new(body.map_frame(move |frame| {
                    let _held_by_the_body = &place;
                    frame
                }))
            }));
        }
        let place = self.room.try_acquire();
        if place.is_err() && method != HEALTH_CHECK {
            return Err(Refusal::busy());
        }
        self.route(request).await
    }

    async fn route(&self, request: Request<Body>) -> Result<Response<Body>, Refusal> {
        let Ok(response) = self.routes.clone().oneshot(request).await;
        let status = response.extensions().get::<Status>();
        match status.and_then(|it| Refusal::of_unread_message(it, self.max_message_bytes)) {
            Some(refusal) => Err(refusal),
            None => Ok(response),
        }
    }
}

/// Counts a call when it ends, also if its client cancels it.
struct Tally<'a> {
    metrics: &'a Metrics,
    method: &'static str,
    start: Instant,
    code: Code,
    _under_way: Counted,
}

impl Tally<'_> {
    fn log(&self, headers: &HeaderMap) {
        let (code, micros) = (code_name(self.code), || {
            self.start.elapsed().as_micros() as u64
        });
        if self.code == Code::Ok {
            tracing::debug!(code, micros = micros(), "answered");
        } else {
            let reason = headers.get(REASON_TRAILER).and_then(|it| it.to_str().ok());
            tracing::info!(code, reason, micros = micros(), "refused");
        }
    }
}

impl Drop for Tally<'_> {
    fn drop(&mut self) {
        self.metrics
            .record(self.method, self.code, self.start.elapsed());
    }
}

/// A failed unary call has no message, so its status stands in the headers.
fn code_of(response: &Response<Body>) -> Code {
    response
        .headers()
        .get(Status::GRPC_STATUS)
        .map_or(Code::Ok, |it| Code::from_bytes(it.as_bytes()))
}

/// Reads `grpc-timeout`: digits, then a letter for the unit.
fn asked_deadline(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get("grpc-timeout")?.to_str().ok()?;
    let (digits, unit) = text.split_at_checked(text.len().checked_sub(1)?)?;
    let unit = match unit {
        "H" => Duration::from_secs(3600),
        "M" => Duration::from_secs(60),
        "S" => Duration::from_secs(1),
        "m" => Duration::from_millis(1),
        "u" => Duration::from_micros(1),
        "n" => Duration::from_nanos(1),
        _ => return None,
    };
    unit.checked_mul(digits.parse().ok()?)
}
