//! Calls from other sites' pages.

use std::str::FromStr;
use std::time::Duration;

use http::{HeaderName, HeaderValue, Method, Uri};
use tactica_proto::REASON_TRAILER;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

/// A refusal has no body, so gRPC-Web sends its trailers as headers, which a browser would hide.
const EXPOSED: [&str; 5] = [
    "grpc-status",
    "grpc-message",
    "grpc-status-details-bin",
    REASON_TRAILER,
    "retry-after",
];

/// A site, as a browser names it: `https://chess.example`, or `http://localhost:5173`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CorsOrigin(HeaderValue);

/// A text is no [`CorsOrigin`].
#[derive(Debug, thiserror::Error)]
#[error("write an origin as in https://chess.example, with no path and no wildcard")]
#[non_exhaustive]
pub struct CorsOriginError;

impl FromStr for CorsOrigin {
    type Err = CorsOriginError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let uri: Uri = text
            .trim()
            .to_ascii_lowercase()
            .parse()
            .map_err(|_| CorsOriginError)?;
        let (Some(scheme), Some(authority), "/", None) =
            (uri.scheme_str(), uri.authority(), uri.path(), uri.query())
        else {
            return Err(CorsOriginError);
        };
        if authority.as_str().contains(['*', '@']) {
            return Err(CorsOriginError);
        }
        // A browser leaves a default port out.
        let origin = match (scheme, authority.port_u16()) {
            ("http", Some(80)) | ("https", Some(443)) => format!("{scheme}://{}", authority.host()),
            _ => format!("{scheme}://{authority}"),
        };
        origin.parse().map(Self).map_err(|_| CorsOriginError)
    }
}

pub(super) fn layer(origins: &[CorsOrigin]) -> Option<CorsLayer> {
    (!origins.is_empty()).then(|| {
        CorsLayer::new()
            .allow_origin(AllowOrigin::list(
                origins.iter().map(|origin| origin.0.clone()),
            ))
            .allow_methods([Method::GET, Method::POST])
            .allow_headers(AllowHeaders::mirror_request())
            .expose_headers(EXPOSED.map(HeaderName::from_static))
            .max_age(Duration::from_secs(7200))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_origin_is_read_as_a_browser_writes_it() {
        for (text, expected) in [
            ("https://Chess.Example/", Some("https://chess.example")),
            ("https://chess.example:443", Some("https://chess.example")),
            (" http://localhost:5173", Some("http://localhost:5173")),
            ("capacitor://localhost", Some("capacitor://localhost")),
            ("*", None),
            ("https://*.example", None),
            ("chess.example", None),
            ("https://chess.example/puzzles", None),
        ] {
            let origin = text.parse::<CorsOrigin>().ok();
            assert_eq!(
                origin.as_ref().map(|it| it.0.to_str().unwrap()),
                expected,
                "{text}"
            );
        }
    }
}
