//! The calls that carry a file. Only a caller with a Session may send more than any other message.

use std::time::Duration;

use http::{Request, Version};
use http_body_util::{BodyExt, Limited};
use tokio::sync::OwnedSemaphorePermit;
use tonic::body::Body;
use tonic::metadata::MetadataMap;

use super::message;
use crate::auth::Credentials;
use crate::refusal::Refusal;
use crate::route::Route;
use crate::turns::Turns;

const METHODS: [&str; 2] = [
    "tactica.v1.SetService/AddSetPuzzles",
    "tactica.v1.SetService/StartMining",
];
/// For the fields beside the file.
pub(crate) const SPARE_BYTES: usize = 1024;
/// How much of a refused file is read and dropped, and for how long. The web client sends no more.
const DRAIN_BYTES: usize = 32 << 20;
const DRAIN_TIME: Duration = Duration::from_secs(30);

pub(super) struct Uploads {
    route: Route,
    max_bytes: usize,
    /// Apart from the route's, which the call takes too.
    turns: Turns,
}

impl Uploads {
    pub(super) fn new(route: Route, max_bytes: usize) -> Self {
        Self {
            route,
            max_bytes,
            turns: Turns::default(),
        }
    }

    pub(super) fn carries_file(method: &str) -> bool {
        METHODS.contains(&method)
    }

    /// Checks the token, and only then waits for the message. While the permit is kept, it counts
    /// among the few files that one token may have in memory.
    pub(super) async fn receive(
        &self,
        request: &mut Request<Body>,
    ) -> Result<OwnedSemaphorePermit, Refusal> {
        let received = self.admit(request).await;
        if received.is_err() && request.version() < Version::HTTP_2 {
            let rest = drain(std::mem::take(request.body_mut()));
            tokio::spawn(tokio::time::timeout(DRAIN_TIME, rest));
        }
        received
    }

    async fn admit(&self, request: &mut Request<Body>) -> Result<OwnedSemaphorePermit, Refusal> {
        let credentials = Credentials::read(&MetadataMap::from_headers(request.headers().clone()))?;
        let turn = self.turns.take(&credentials).await?;
        let check = self
            .route
            .on_worker(move |services| credentials.check(services).map(drop));
        check.await?;
        message::receive(request, self.max_bytes, SPARE_BYTES).await?;
        Ok(turn)
    }
}

/// Over HTTP/1 a browser sends its whole file before it reads. Closing the connection sooner
/// would turn the refusal into a network error.
async fn drain(body: Body) {
    let mut rest = Limited::new(body, DRAIN_BYTES);
    while let Some(Ok(_)) = rest.frame().await {}
}
