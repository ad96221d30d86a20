//! Tactica's gRPC contract in Rust: messages, clients and servers.
//!
//! The code is generated from `proto/` and checked in, so a build needs no `protoc`.
//! It knows nothing of chess, storage or the rules behind the calls.
//!
//! A later release may add fields to any message, so end a literal with `..Default::default()`
//! and a pattern with `..`. The types are those of tonic and prost 0.14.
//!
//! ```
//! use tactica_proto::v1::{ErrorReason, NextPuzzleRequest};
//!
//! let message = NextPuzzleRequest { theme: "fork".to_owned(), ..Default::default() };
//! let mut request = tonic::Request::new(message);
//! request.metadata_mut().insert("authorization", "Bearer TOKEN".parse()?);
//! // Send it with `v1::training_service_client::TrainingServiceClient`. If it is refused:
//! # let mut status = tonic::Status::not_found("");
//! # status.metadata_mut().insert("tactica-reason", "NO_PUZZLE_LEFT".parse()?);
//! assert_eq!(ErrorReason::of(&status), Some(ErrorReason::NoPuzzleLeft));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[allow(missing_docs, clippy::all)]
mod generated;

pub use generated::{DESCRIPTORS, v1};

/// The trailer that names why a call was refused.
pub const REASON_TRAILER: &str = "tactica-reason";

/// The metadata in which a host's backend names the subject that it acts for.
pub const SUBJECT_METADATA: &str = "tactica-subject";

/// Its form for a subject that is not ASCII, which gRPC libraries cannot send as text.
pub const SUBJECT_METADATA_BINARY: &str = "tactica-subject-bin";

const REASON_PREFIX: &str = "ERROR_REASON_";

impl v1::ErrorReason {
    /// Reads why a call was refused. `None` for a fault, or a reason newer than this crate.
    pub fn of(status: &tonic::Status) -> Option<Self> {
        let name = status.metadata().get(REASON_TRAILER)?.to_str().ok()?;
        Self::from_str_name(&format!("{REASON_PREFIX}{name}"))
    }

    /// The name that error details carry, such as `STALE_LINE`.
    pub fn name(self) -> &'static str {
        self.as_str_name().trim_start_matches(REASON_PREFIX)
    }
}
