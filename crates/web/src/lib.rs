//! The reference web client of Tactica, as files ready to serve.
//!
//! It knows no chess rules and no HTTP library: [`asset`] turns the path of a `GET` into headers
//! and a body.
//!
//! ```
//! let page = tactica_web::asset("/puzzles/history", "gzip, br").expect("a page of the client");
//! assert!(page.headers().any(|header| header == ("content-encoding", "gzip")));
//! assert!(tactica_web::asset("/assets/missing.js", "").is_none());
//! assert!(tactica_web::asset("/nowhere", "").is_none());
//! ```
//!
//! With the feature `web` the client is built with npm. Without it, the files that a package
//! carries are used; if there are none, every page says how to get the client.

mod request;

include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// `data:` images are the pieces, which the board's style sheet holds.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; font-src 'self'; connect-src 'self'; base-uri 'none'; \
    form-action 'self'; frame-ancestors 'none'";

/// The names of the files in this folder hold a hash of their content.
const HASHED: &str = "/assets/";
/// Any site may load it, so that it can say when that site may make no calls.
const EMBED: &str = "/embed.js";
const INDEX: &str = "/index.html";

struct File {
    path: &'static str,
    content_type: &'static str,
    plain: &'static [u8],
    gzip: &'static [u8],
}

/// One file of the client, in the encoding that the browser takes.
#[derive(Clone, Copy, Debug)]
pub struct Asset {
    path: &'static str,
    content_type: &'static str,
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
            ("content-type", self.content_type),
            ("cache-control", cache),
            ("vary", "accept-encoding"),
            ("content-security-policy", CONTENT_SECURITY_POLICY),
            ("x-content-type-options", "nosniff"),
            ("referrer-policy", "no-referrer"),
        ]
        .into_iter()
        .chain((self.path == EMBED).then_some(("access-control-allow-origin", "*")))
        .chain(self.gzipped.then_some(("content-encoding", "gzip")))
    }
}

/// The answer to a `GET` of `path` (with no query), or `None` for "not found".
///
/// `accept_encoding` is the request's header of that name, empty if absent. The client routes in
/// the browser, so each of its routes gets its one page.
pub fn asset(path: &str, accept_encoding: &str) -> Option<Asset> {
    let is_page = PAGES.iter().any(|pattern| request::fits(pattern, path));
    file(if is_page { INDEX } else { path }, accept_encoding)
}

/// The body to send a browser with a 404: the client, which then says that there is no such page.
pub fn not_found_page(accept_encoding: &str) -> Option<Asset> {
    file(INDEX, accept_encoding)
}

fn file(path: &str, accept_encoding: &str) -> Option<Asset> {
    let file = FILES.iter().find(|file| file.path == path)?;
    let gzipped = request::prefers_gzip(accept_encoding) && file.gzip.len() < file.plain.len();
    Some(Asset {
        path: file.path,
        content_type: file.content_type,
        body: if gzipped { file.gzip } else { file.plain },
        gzipped,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn header(asset: Asset, name: &str) -> Option<&'static str> {
        asset.headers().find(|h| h.0 == name).map(|h| h.1)
    }

    #[test]
    fn every_route_gets_the_page_and_is_revalidated() {
        let released = "/ /index.html /account /sign-in /sign-up /daily /mates /mates/play /puzzles \
            /puzzles/review /puzzles/history /puzzles/replay/00008 /coach /coach/exercises \
            /coach/moves /coach/drills/lucena /Puzzles/ /puzzles/replay/a.b";
        for path in released.split(' ') {
            let page = asset(path, "").unwrap();
            assert!(page.body().starts_with(b"<!doctype html>"), "{path}");
            assert_eq!(header(page, "cache-control"), Some("no-cache"));
            let policy = header(page, "content-security-policy").unwrap();
            assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"));
        }
    }

    #[test]
    fn no_other_path_falls_back_to_the_page() {
        for path in [
            "/nowhere",
            "/puzzles/nowhere",
            "/puzzles/replay/00008/more",
            "/puzzles/replay//",
            "//puzzles",
            "/pages.txt",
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
            ("*, gzip;q=0", false),
            ("identity, gzip;q=0.5", false),
            ("*", true),
            ("x-gzip", true),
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
            let known = file.content_type != "application/octet-stream";
            assert!(known, "{}", file.path);
        }
    }

    #[test]
    fn only_a_build_without_the_client_says_how_to_get_it() {
        let page = String::from_utf8_lossy(asset("/", "").unwrap().body());
        assert_eq!(page.contains("--features web"), !BUILT);
    }
}
