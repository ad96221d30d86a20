//! The contract's calls in JSON, as OpenAPI 3.1.

use indexmap::IndexMap;
use prost_reflect::MethodDescriptor;
use serde::Serialize;
use serde_json::{Value, json};

use super::schema::{Schema, comment};
use crate::contract::{self, POOL};

const PACKAGE: &str = "tactica.v1";
const ABOUT: &str = "Each call is a POST of a JSON object, with `content-type: application/json`. \
    One with no side effects is also a GET, with that object in the parameter `message`.\n\n\
    StartTrial, SignUp and SignIn answer with a token. Send it as `authorization: Bearer TOKEN`.\n\n\
    An answer leaves out a field that is 0, false, empty or the first value of its enum. Comments \
    name fields as the protos do: `puzzle_id` is `puzzleId`. A refusal is an `Error`.";

#[derive(Serialize)]
pub(super) struct Document {
    openapi: &'static str,
    pub(super) info: Info,
    servers: Value,
    security: Value,
    pub(super) tags: Vec<Tag>,
    pub(super) paths: IndexMap<String, Path>,
    pub(super) components: Components,
}

#[derive(Serialize)]
pub(super) struct Info {
    pub(super) title: &'static str,
    pub(super) version: &'static str,
    pub(super) description: &'static str,
}

/// A service.
#[derive(Serialize)]
pub(super) struct Tag {
    pub(super) name: String,
    pub(super) description: String,
}

#[derive(Serialize)]
pub(super) struct Path {
    pub(super) post: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) get: Option<Value>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Components {
    pub(super) schemas: IndexMap<String, Schema>,
    security_schemes: Value,
}

impl Document {
    pub(super) fn of_contract() -> Self {
        let mut services =
            Vec::from_iter(POOL.services().filter(|it| it.package_name() == PACKAGE));
        // What a first client needs comes first.
        services.sort_by_key(|it| !matches!(it.name(), "AccountService" | "TrainingService"));
        let tags = services.iter().map(|service| Tag {
            name: service.name().to_owned(),
            description: comment(&service.parent_file(), service.path()),
        });
        let methods = services.iter().flat_map(|service| service.methods());
        let paths = methods.map(|it| (format!("/{}", contract::name_of(&it)), Path::of(&it)));
        Self {
            openapi: "3.1.0",
            info: Info {
                title: "Tactica",
                version: env!("CARGO_PKG_VERSION"),
                description: ABOUT,
            },
            servers: json!([{ "url": "." }]),
            // A few calls need no token.
            security: json!([{ "token": [] }, {}]),
            tags: tags.collect(),
            paths: paths.collect(),
            components: Components {
                schemas: schemas(),
                security_schemes: json!({ "token": { "type": "http", "scheme": "bearer" } }),
            },
        }
    }
}

impl Path {
    fn of(method: &MethodDescriptor) -> Self {
        let content = |name: &str| json!({ "application/json": { "schema": Schema::named(name) } });
        let request = content(method.input().name());
        let operation = |id: &str, (key, value): (&str, Value)| {
            json!({
                "operationId": id,
                "summary": method.name(),
                "description": comment(&method.parent_file(), method.path()),
                "tags": [method.parent_service().name()],
                key: value,
                "responses": {
                    "200": { "description": "The answer.", "content": content(method.output().name()) },
                    "default": { "description": "A refusal or a fault.", "content": content("Error") },
                },
            })
        };
        let body = json!({ "required": true, "content": request });
        // As text, because generated clients differ in how they write an object into a query.
        let message = Schema::plain("string", None);
        let about = format!("A {} as JSON.", method.input().name());
        let query =
            json!([{ "name": "message", "in": "query", "description": about, "schema": message }]);
        Self {
            post: operation(method.name(), ("requestBody", body)),
            get: contract::has_no_side_effects(method)
                .then(|| operation(&format!("{}ByGet", method.name()), ("parameters", query))),
        }
    }
}

fn schemas() -> IndexMap<String, Schema> {
    let messages = (POOL
        .all_messages()
        .filter(|it| it.package_name() == PACKAGE))
    .map(|it| (it.name().to_owned(), Schema::of_message(&it)));
    let enums = (POOL.all_enums().filter(|it| it.package_name() == PACKAGE))
        .map(|it| (it.name().to_owned(), Schema::of_enum(&it)));
    let mut all: IndexMap<_, _> = messages.chain(enums).chain(errors()).collect();
    all.sort_keys();
    all
}

fn errors() -> [(String, Schema); 2] {
    let text = |about: &str| Schema::plain("string", None).described(about);
    let error = Schema::object([
        (
            "code",
            text("Connect's name for the gRPC code, such as `not_found`."),
        ),
        (
            "message",
            text("For a developer. Act on the reason instead."),
        ),
        (
            "details",
            (Schema::named("ErrorDetail").list()).described("A refusal's reason is in the first."),
        ),
    ]);
    let violation = Schema::object([("field", text("")), ("description", text(""))]);
    let debug = Schema::object([
        (
            "reason",
            text("An `ErrorReason` without its prefix, such as `NO_SESSION`."),
        ),
        (
            "retryDelay",
            text("With `RATE_LIMITED`, how long to wait, such as `60s`."),
        ),
        (
            "fieldViolations",
            violation
                .list()
                .described("With `INVALID_FIELD`, which field."),
        ),
    ]);
    let detail = Schema::object([
        ("type", text("A message of `google.rpc`.")),
        ("value", text("That message, in binary and base64.")),
        ("debug", debug.described("The same as JSON.")),
    ]);
    [("Error".into(), error), ("ErrorDetail".into(), detail)]
}
