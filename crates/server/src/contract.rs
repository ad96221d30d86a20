//! The contract as data: its descriptors, and its calls by path.

use std::collections::HashMap;
use std::sync::LazyLock;

use prost::Message;
use prost_reflect::{DescriptorPool, MethodDescriptor};
use prost_types::FileDescriptorSet;
use prost_types::method_options::IdempotencyLevel;

pub(crate) const OTHER_METHOD: &str = "other";

pub(crate) static POOL: LazyLock<DescriptorPool> = LazyLock::new(|| {
    let sets = descriptors().filter_map(|set| FileDescriptorSet::decode(set).ok());
    let mut pool = DescriptorPool::global();
    let added = pool.add_file_descriptor_protos(sets.flat_map(|set| set.file));
    added.expect("the built-in descriptors are whole");
    pool
});

/// By `package.Service/Method`.
static METHODS: LazyLock<HashMap<String, MethodDescriptor>> = LazyLock::new(|| {
    let methods = POOL.services().flat_map(|it| Vec::from_iter(it.methods()));
    methods.map(|method| (name_of(&method), method)).collect()
});

/// With `google.rpc`, so that a tool such as grpcurl can show a refusal's details.
pub(crate) fn descriptors() -> impl Iterator<Item = &'static [u8]> {
    let standard = [
        tonic_health::pb::FILE_DESCRIPTOR_SET,
        tonic_types::pb::FILE_DESCRIPTOR_SET,
    ];
    tactica_proto::DESCRIPTORS.iter().copied().chain(standard)
}

/// A call's path, less the first slash.
pub(crate) fn name_of(method: &MethodDescriptor) -> String {
    format!("{}/{}", method.parent_service().full_name(), method.name())
}

pub(crate) fn method(path: &str) -> Option<&'static MethodDescriptor> {
    METHODS.get(path.strip_prefix('/')?)
}

/// The name under which a path is counted and logged. A client cannot make up new ones.
pub(crate) fn method_name(path: &str) -> &'static str {
    let found = METHODS.get_key_value(path.trim_start_matches('/'));
    found.map_or(OTHER_METHOD, |(name, _)| name)
}

pub(crate) fn has_no_side_effects(method: &MethodDescriptor) -> bool {
    let options = method.method_descriptor_proto().options.as_ref();
    options.is_some_and(|it| it.idempotency_level() == IdempotencyLevel::NoSideEffects)
}
