//! Waiting for a request's one message.

use bytes::{Bytes, BytesMut};
use http::Request;
use http_body_util::{BodyExt, Full};
use tonic::body::Body;

use super::connect;
use crate::refusal::Refusal;

/// A flag, then the message's length.
pub(super) const PREFIX_BYTES: usize = 5;

/// Leaves the request with a whole gRPC body, whichever protocol it came in. One that is too long
/// is refused as soon as that shows. `spare` bytes beyond the stated limit are let through.
pub(super) async fn receive(
    request: &mut Request<Body>,
    max_bytes: usize,
    spare: usize,
) -> Result<(), Refusal> {
    let limit = Limit {
        stated: max_bytes,
        most: max_bytes.saturating_add(spare),
    };
    let framed = match request.extensions_mut().remove::<connect::Call>() {
        Some(call) => call.framed_message(request, limit).await?,
        None => {
            let check = |so_far: &[u8]| match so_far.split_first_chunk::<PREFIX_BYTES>() {
                Some((&[_, length @ ..], rest)) => {
                    limit.check(rest.len().max(u32::from_be_bytes(length) as usize))
                }
                None => Ok(()),
            };
            arrived(request.body_mut(), check).await?
        }
    };
    *request.body_mut() = Body::new(Full::new(framed));
    Ok(())
}

/// The size of a message, in bytes.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub(super) stated: usize,
    pub(super) most: usize,
}

impl Limit {
    pub(super) fn check(self, length: usize) -> Result<(), Refusal> {
        match length > self.most {
            true => Err(Refusal::too_long(self.stated)),
            false => Ok(()),
        }
    }
}

/// All of a body, unless `check` refuses a start of it.
pub(super) async fn arrived(
    body: &mut Body,
    check: impl Fn(&[u8]) -> Result<(), Refusal>,
) -> Result<Bytes, Refusal> {
    let mut whole = Bytes::new();
    while let Some(frame) = body.frame().await {
        let frame = frame.map_err(|status| Refusal::of_unread_body(&status))?;
        let Ok(piece) = frame.into_data() else {
            continue;
        };
        if whole.is_empty() {
            // Nearly always the only piece, so it is not copied.
            whole = piece;
        } else if !piece.is_empty() {
            let mut joined = BytesMut::from(whole);
            joined.extend_from_slice(&piece);
            whole = joined.freeze();
        }
        check(&whole)?;
    }
    Ok(whole)
}
