//! The reference web client of Tactica, as files ready to serve.
//!
//! It knows no chess rules and no HTTP library: [`asset`] turns the path of a `GET` into headers
//! and a body.
//!
//! ```
//! let page = tactica_web::asset("/puzzles/history", "gzip, br").expect("a page of the client");
//! assert!(page.headers().any(|header| header == ("content-encoding", "gzip")));
//! assert!(tactica_web::asset("/assets/missing.js", "").is_none());
//! ```
//!
//! With the feature `web` the client is built with npm. Without it, the files that a package
//! carries are used; if there are none, every page says how to get the client.

include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// `data:` images are the pieces, which the board's style sheet holds.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; font-src 'self'; connect-src 'self'; base-uri 'none'; \
    form-action 'self'; frame-ancestors 'none'";

/// The names of the files in this folder hold a hash of their content.
const HASHED: &str = "/assets/";

struct File {
    path: &'static str,
    plain: &'static [u8],
    gzip: &'static [u8],
}

/// One file of the client, in the encoding that the browser takes.
#[derive(Clone, Copy, Debug)]
pub struct Asset {
    path: &'static str,
    body: &'static [u8],
    gzipped: bool,
}

impl Asset {
    /// The body of the response.
    pub fn body(&self) -> &'static [u8] {
        self.body
    }

    /// The headers of the response, named in lower case: content type and encoding, cache policy,
    /// and the Content-Security-Policy.
    pub fn headers(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        let cache = if self.path.starts_with(HASHED) {
            "public, max-age=31536000, immutable"
        } else {
            "no-cache"
        };
        [
            ("content-type", content_type(self.path)),
            ("cache-control", cache),
            ("vary", "accept-encoding"),
            ("content-security-policy", CONTENT_SECURITY_POLICY),
            ("x-content-type-options", "nosniff"),
            ("referrer-policy", "no-referrer"),
        ]
        .into_iter()
        .chain(self.gzipped.then_some(("content-encoding", "gzip")))
    }
}

/// The answer to a `GET` of `path` (with no query), or `None` for "not found".
///
/// `accept_encoding` is the request's header of that name, empty if absent. The client routes in
/// the browser, so any path that does not look like a file or an RPC gets its one page.
pub fn asset(path: &str, accept_encoding: &str) -> Option<Asset> {
    let is_page = !path.contains('.') && !path.starts_with(HASHED);
    let path = if is_page { "/index.html" } else { path };
    let file = FILES.iter().find(|file| file.path == path)?;
    let gzipped = accepts_gzip(accept_encoding) && file.gzip.len() < file.plain.len();
    Some(Asset {
        path: file.path,
        body: if gzipped { file.gzip } else { file.plain },
        gzipped,
    })
}

fn accepts_gzip(accept_encoding: &str) -> bool {
    accept_encoding.split(',').any(|coding| {
        let (name, weight) = coding.split_once(';').unwrap_or((coding, ""));
        let refused = weight
            .split_once('=')
            .is_some_and(|(_, weight)| weight.trim().parse() == Ok(0.0));
        name.trim().eq_ignore_ascii_case("gzip") && !refused
    })
}

fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("txt") => "text/plain; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("woff2") => "font/woff2",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn header(asset: Asset, name: &str) -> Option<&'static str> {
        asset.headers().find(|h| h.0 == name).map(|h| h.1)
    }

    #[test]
    fn every_route_gets_the_page_and_is_revalidated() {
        for path in ["/", "/index.html", "/puzzles", "/puzzles/replay/00008"] {
            let page = asset(path, "").unwrap();
            assert!(page.body().starts_with(b"<!doctype html>"), "{path}");
            assert_eq!(header(page, "cache-control"), Some("no-cache"));
            let policy = header(page, "content-security-policy").unwrap();
            assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"));
        }
    }

    #[test]
    fn files_and_rpcs_never_fall_back_to_the_page() {
        for path in [
            "/assets/gone",
            "/gone.js",
            "/../Cargo.toml",
            "/tactica.v1.TrainingService/NextPuzzle",
        ] {
            assert!(asset(path, "").is_none(), "{path}");
        }
    }

    #[test]
    fn gzip_is_sent_only_when_accepted() {
        for (accepted, gzipped) in [
            ("", false),
            ("br", false),
            ("gzip;q=0", false),
            ("gzip", true),
            ("br, GZIP; q=0.5", true),
        ] {
            let page = asset("/", accepted).unwrap();
            assert_eq!(header(page, "content-encoding").is_some(), gzipped);
            assert_eq!(page.body().starts_with(&[0x1f, 0x8b]), gzipped);
        }
    }

    #[test]
    fn every_file_has_a_known_type() {
        for file in FILES {
            let known = content_type(file.path) != "application/octet-stream";
            assert!(known, "{}", file.path);
        }
    }

    #[test]
    fn only_a_build_without_the_client_says_how_to_get_it() {
        let page = String::from_utf8_lossy(asset("/", "").unwrap().body());
        assert_eq!(page.contains("--features web"), !BUILT);
    }
}
