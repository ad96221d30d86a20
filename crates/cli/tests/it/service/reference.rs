//! `/openapi.json` and `/docs`.

use serde_json::Value;

use super::http::send;
use super::serve;

#[test]
fn the_reference_has_the_comments_and_no_loose_end() {
    let (server, _db) = serve(&[]);
    let get = |path: &str| {
        let answer = send("GET", &format!("{}{path}", server.url), &[], &[]);
        assert_eq!(answer.status, 200, "{path}");
        String::from_utf8(answer.body).unwrap()
    };
    let text = get("/openapi.json");
    let document: Value = serde_json::from_str(&text).unwrap();
    let schemas = &document["components"]["schemas"];
    let trial = &schemas["Account"]["properties"]["trial"];
    assert_eq!(trial["description"], "True until ClaimTrial.");
    assert_eq!(schemas["MateRound"]["properties"]["id"]["type"], "string");
    for rest in text.split("#/components/schemas/").skip(1) {
        let name = rest.split('"').next().unwrap();
        assert!(schemas[name].is_object(), "{name}");
    }

    let page = get("/docs");
    assert!(page.contains("Checks one Move.") && page.contains("<code>puzzleId</code>"));
    assert!(!page.contains("<script") && !page.contains("src="));
    for rest in page.split("href=\"").skip(1) {
        let link = rest.split('"').next().unwrap();
        match link.strip_prefix('#') {
            Some(id) => assert_eq!(page.matches(&format!("id=\"{id}\"")).count(), 1, "{id}"),
            None => assert!(!get(&format!("/{link}")).is_empty()),
        }
    }
}
