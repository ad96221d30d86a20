//! The JSON Schema of the contract's messages, as ProtoJSON writes them.

use indexmap::IndexMap;
use prost_reflect::{EnumDescriptor, FieldDescriptor, FileDescriptor, Kind, MessageDescriptor};
use serde::Serialize;

pub(super) const REFERENCE: &str = "#/components/schemas/";

#[derive(Default, Serialize)]
pub(super) struct Schema {
    #[serde(rename = "$ref", skip_serializing_if = "Option::is_none")]
    pub(super) reference: Option<String>,
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub(super) kind: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) format: Option<&'static str>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(super) description: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) items: Option<Box<Schema>>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub(super) properties: IndexMap<String, Schema>,
    #[serde(rename = "enum", skip_serializing_if = "Vec::is_empty")]
    pub(super) values: Vec<String>,
    /// One for each of `values`.
    #[serde(rename = "x-enum-descriptions", skip_serializing_if = "Vec::is_empty")]
    pub(super) value_descriptions: Vec<String>,
}

impl Schema {
    pub(super) fn named(name: &str) -> Self {
        Self {
            reference: Some(format!("{REFERENCE}{name}")),
            ..Self::default()
        }
    }

    pub(super) fn plain(kind: &'static str, format: Option<&'static str>) -> Self {
        Self {
            kind: Some(kind),
            format,
            ..Self::default()
        }
    }

    pub(super) fn list(self) -> Self {
        Self {
            items: Some(Box::new(self)),
            ..Self::plain("array", None)
        }
    }

    pub(super) fn object<N: Into<String>>(fields: impl IntoIterator<Item = (N, Self)>) -> Self {
        Self {
            properties: (fields.into_iter().map(|(name, it)| (name.into(), it))).collect(),
            ..Self::plain("object", None)
        }
    }

    pub(super) fn described(self, description: impl Into<String>) -> Self {
        Self {
            description: description.into(),
            ..self
        }
    }

    pub(super) fn of_message(message: &MessageDescriptor) -> Self {
        let fields = message.fields();
        Self::object(fields.map(|field| (field.json_name().to_owned(), Self::of_field(&field))))
            .described(comment(&message.parent_file(), message.path()))
    }

    pub(super) fn of_enum(choice: &EnumDescriptor) -> Self {
        let file = choice.parent_file();
        let values = choice.values();
        let (values, value_descriptions) = values
            .map(|value| (value.name().to_owned(), comment(&file, value.path())))
            .unzip();
        Self {
            values,
            value_descriptions,
            ..Self::plain("string", None).described(comment(&file, choice.path()))
        }
    }

    fn of_field(field: &FieldDescriptor) -> Self {
        let mut description = comment(&field.parent_file(), field.path());
        if let Some(group) = field.containing_oneof().filter(|it| it.fields().len() > 1) {
            let names = Vec::from_iter(group.fields().map(|it| format!("`{}`", it.json_name())));
            description = format!("{description} At most one of {}.", names.join(", "));
        }
        let one = Self::of_kind(&field.kind());
        (if field.is_list() { one.list() } else { one }).described(description.trim())
    }

    fn of_kind(kind: &Kind) -> Self {
        let text = |format| Self::plain("string", Some(format));
        match kind {
            Kind::Message(message) => match message.full_name() {
                "google.protobuf.Timestamp" => text("date-time"),
                "google.protobuf.Duration" => text("google-duration"),
                _ => Self::named(message.name()),
            },
            Kind::Enum(choice) => Self::named(choice.name()),
            Kind::Bool => Self::plain("boolean", None),
            Kind::String => Self::plain("string", None),
            Kind::Bytes => text("byte"),
            Kind::Double | Kind::Float => Self::plain("number", None),
            Kind::Int32 | Kind::Sint32 | Kind::Sfixed32 => Self::plain("integer", Some("int32")),
            Kind::Uint32 | Kind::Fixed32 => Self::plain("integer", Some("uint32")),
            Kind::Int64 | Kind::Sint64 | Kind::Sfixed64 => text("int64"),
            Kind::Uint64 | Kind::Fixed64 => text("uint64"),
        }
    }
}

/// The comment above the item at `path`, with each paragraph on one line.
pub(super) fn comment(file: &FileDescriptor, path: &[i32]) -> String {
    let places = file.file_descriptor_proto().source_code_info.iter();
    let place = (places.flat_map(|it| &it.location)).find(|it| it.path == path);
    let paragraphs = place.map_or("", |it| it.leading_comments()).split("\n\n");
    let lines = paragraphs.map(|it| Vec::from_iter(it.split_whitespace()).join(" "));
    Vec::from_iter(lines).join("\n\n")
}
