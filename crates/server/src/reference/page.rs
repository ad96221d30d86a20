//! The OpenAPI document as one page, with no script.

use maud::{DOCTYPE, Markup, html};
use serde_json::Value;

use super::openapi::{Document, Path};
use super::schema::{REFERENCE, Schema};

pub(super) fn of(document: &Document) -> String {
    let calls = |service: &str| {
        let paths = document.paths.iter();
        Vec::from_iter(paths.filter(|(_, path)| path.post["tags"][0] == service))
    };
    // A call shows its own two messages.
    let shared = (document.components.schemas.iter())
        .filter(|(name, _)| !name.ends_with("Request") && !name.ends_with("Response"));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (document.info.title) " API reference" }
                link rel="stylesheet" href="docs.css";
            }
            body {
                header {
                    h1 { (document.info.title) " API " small { (document.info.version) } }
                    (prose(document.info.description))
                    p { a href="openapi.json" { "openapi.json" } " has the same for tools." }
                }
                nav aria-label="Calls" {
                    @for tag in &document.tags {
                        strong { (link(&tag.name)) }
                        @for (_, path) in calls(&tag.name) { (link(text(&path.post["summary"]))) }
                    }
                    strong { (link("Types")) }
                    (link("Error"))
                    (link("ErrorReason"))
                }
                main {
                    @for tag in &document.tags {
                        h2 id=(tag.name) { (tag.name) }
                        (prose(&tag.description))
                        @for (address, path) in calls(&tag.name) { (call(document, address, path)) }
                    }
                    h2 #Types { "Types" }
                    @for (name, schema) in shared {
                        section id=(name) { h3 { (name) } (contents(schema)) }
                    }
                }
            }
        }
    };
    page.into_string()
}

fn call(document: &Document, address: &str, Path { post, get }: &Path) -> Markup {
    let message = |holder: &Value| {
        let reference = text(&holder["content"]["application/json"]["schema"]["$ref"]);
        let name = reference.trim_start_matches(REFERENCE);
        html! { @if let Some(schema) = document.components.schemas.get(name) { (contents(schema)) } }
    };
    html! {
        section id=(text(&post["summary"])) {
            h3 { (text(&post["summary"])) }
            p { code { "POST " @if get.is_some() { "or GET " } (address) } }
            (prose(text(&post["description"])))
            h4 { "Request" }
            (message(&post["requestBody"]))
            h4 { "Answer" }
            (message(&post["responses"]["200"]))
        }
    }
}

fn contents(schema: &Schema) -> Markup {
    html! {
        (prose(&schema.description))
        @if schema.properties.is_empty() && schema.values.is_empty() {
            p { code { "{}" } }
        } @else {
            dl {
                @for (name, field) in &schema.properties {
                    dt { code { (name) } " " small { (kind(field)) } }
                    dd { @if field.properties.is_empty() { (prose(&field.description)) } @else { (contents(field)) } }
                }
                @for (value, about) in schema.values.iter().zip(&schema.value_descriptions) {
                    dt { code { (value) } }
                    dd { (prose(about)) }
                }
            }
        }
    }
}

fn kind(schema: &Schema) -> Markup {
    html! {
        @if let Some(reference) = &schema.reference {
            (link(reference.trim_start_matches(REFERENCE)))
        } @else if let Some(item) = &schema.items {
            "list of " (kind(item))
        } @else {
            (schema.kind.unwrap_or_default())
            @if let (Some("string"), Some(format)) = (schema.kind, schema.format) { " (" (format) ")" }
        }
    }
}

fn link(name: &str) -> Markup {
    html! { a href={ "#" (name) } { (name) } }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A comment's only markup is paragraphs, and code between backticks.
fn prose(comment: &str) -> Markup {
    html! {
        @for paragraph in comment.split_terminator("\n\n") {
            p {
                @for (place, part) in paragraph.split('`').enumerate() {
                    @if place % 2 == 1 { code { (part) } } @else { (part) }
                }
            }
        }
    }
}
