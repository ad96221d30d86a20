//! The contract's reference: `/openapi.json`, and the page made from it.
//!
//! Both come from the descriptors that the server answers by, so neither can be stale.

mod openapi;
mod page;
mod schema;

use std::sync::LazyLock;

use self::openapi::Document;

/// Any site's tools may read them.
pub(crate) const HEADERS: [(&str, &str); 4] = [
    ("access-control-allow-origin", "*"),
    ("cache-control", "no-cache"),
    (
        "content-security-policy",
        "default-src 'none'; style-src 'self'",
    ),
    ("x-content-type-options", "nosniff"),
];

static TEXTS: LazyLock<(String, String)> = LazyLock::new(|| {
    let document = Document::of_contract();
    let json = serde_json::to_string_pretty(&document).expect("every key is text");
    (json, page::of(&document))
});

/// The content type and the text at a path.
pub(crate) fn file(path: &str) -> Option<(&'static str, &'static str)> {
    match path {
        "/openapi.json" => Some(("application/json", &TEXTS.0)),
        "/docs" => Some(("text/html; charset=utf-8", &TEXTS.1)),
        "/docs.css" => Some(("text/css; charset=utf-8", include_str!("page.css"))),
        _ => None,
    }
}
