//! Every status that the server sends is built here.

// The domain's errors are non-exhaustive, so each match needs a last arm. This refuses one that
// stands for a case which exists: a new error cannot go unmapped.
#![deny(clippy::wildcard_enum_match_arm)]

use std::collections::HashMap;
use std::error::Error;
use std::fmt::{Display, Write};
use std::time::Duration;

use tactica_accounts::host::TokenError;
use tactica_proto::REASON_TRAILER;
use tactica_proto::v1::ErrorReason;
use tonic::metadata::{MetadataMap, MetadataValue};
use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

const DOMAIN: &str = "tactica";
const CUT_OFF: &str = "the request was cut off";
const INTERNAL: &str = "internal error; the server's log has the cause";

/// Why a call has no answer: one of the contract's refusals, or a fault.
///
/// A fault's cause goes to the log, never to the client.
#[derive(Debug)]
pub(crate) struct Refusal(Status);

impl Refusal {
    /// One of the contract's refusals.
    pub(crate) fn new(reason: ErrorReason, message: impl Display) -> Self {
        Self::with_details(reason, message.to_string(), ErrorDetails::new())
    }

    /// `INVALID_FIELD`, with the `BadRequest` that names the field.
    pub(crate) fn invalid_field(field: &str, why: impl Display) -> Self {
        Self::about_field(ErrorReason::InvalidField, field, why)
    }

    /// `UNKNOWN_THEME`, likewise.
    pub(crate) fn unknown_theme(field: &str, key: &str) -> Self {
        let start: String = key.chars().take(32).collect();
        let why = format_args!("{start:?} is no key from ListThemes");
        Self::about_field(ErrorReason::UnknownTheme, field, why)
    }

    /// `RATE_LIMITED`, with the `RetryInfo` that says how long to wait.
    pub(crate) fn rate_limited(message: &str, wait: Duration) -> Self {
        let seconds = wait.as_secs() + u64::from(wait.subsec_nanos() > 0);
        let details = ErrorDetails::with_retry_info(Some(Duration::from_secs(seconds)));
        let message = format!("{message}; try again in {seconds} s");
        Self::with_details(ErrorReason::RateLimited, message, details)
    }

    /// There is no room for one more call of this kind.
    pub(crate) fn busy() -> Self {
        Self::rate_limited(
            "the server has too many calls under way",
            Duration::from_secs(1),
        )
    }

    /// What to send instead, if tonic made this status for a message that it could not read.
    /// That is the client's fault, and must not pass for the server's.
    pub(crate) fn of_unread_message(status: &Status, max_bytes: usize) -> Option<Self> {
        if status.code() == Code::OutOfRange {
            return Some(Self::too_long(max_bytes));
        }
        (status.code() == Code::Internal && status.message() != INTERNAL)
            .then(|| Self::garbled(status))
    }

    pub(crate) fn too_long(max_bytes: usize) -> Self {
        Self(Status::resource_exhausted(format!(
            "a request has at most {max_bytes} bytes"
        )))
    }

    pub(crate) fn garbled(cause: &Status) -> Self {
        Self::invalid_field("request", cause.message())
    }

    /// The client hung up, or reset the stream, before the end of its request.
    pub(crate) fn cut_off() -> Self {
        Self(Status::cancelled(CUT_OFF))
    }

    /// Why a request's body failed. gRPC-Web keeps only the text of an error that passes it.
    pub(crate) fn of_unread_body(status: &Status) -> Self {
        if status.message().contains(CUT_OFF) {
            Self::cut_off()
        } else {
            Self::garbled(status)
        }
    }

    pub(crate) fn too_slow(deadline: Duration) -> Self {
        let message = format!("the call took more than {deadline:?}; it may still take effect");
        Self(Status::deadline_exceeded(message))
    }

    /// This server was not given what the call needs.
    pub(crate) fn not_served(what: &str) -> Self {
        Self(Status::unimplemented(format!(
            "this server does not serve {what}"
        )))
    }

    /// The request is compressed in a way that the server cannot undo.
    pub(crate) fn unknown_compression() -> Self {
        Self(Status::unimplemented(
            "a request is plain (identity) or gzip",
        ))
    }

    /// No call has this path.
    pub(crate) fn no_such_call() -> Self {
        Self(Status::unimplemented(
            "no call has this path; /docs lists them",
        ))
    }

    /// The call is not made in that way.
    pub(crate) fn wrong_form(advice: &str) -> Self {
        Self(Status::unknown(advice))
    }

    /// A passing state, after which the same call may succeed.
    pub(crate) fn try_again(message: impl Display) -> Self {
        Self(Status::unavailable(format!("{message}; try again")))
    }

    pub(crate) fn database_away(cause: &dyn Error) -> Self {
        tracing::warn!(cause = causes(cause), "the database is unavailable");
        Self::try_again("the database is unavailable")
    }

    pub(crate) fn write_failed(cause: &dyn Error) -> Self {
        tracing::error!(cause = causes(cause), "the database cannot be written");
        Self::new(
            ErrorReason::WriteFailed,
            "the database cannot be written, so nothing was stored",
        )
    }

    pub(crate) fn internal(cause: &dyn Error) -> Self {
        tracing::error!(cause = causes(cause), "internal error");
        Self(Status::internal(INTERNAL))
    }

    pub(crate) fn is(&self, reason: ErrorReason) -> bool {
        ErrorReason::of(&self.0) == Some(reason)
    }

    fn about_field(reason: ErrorReason, field: &str, why: impl Display) -> Self {
        let details = ErrorDetails::with_bad_request_violation(field, why.to_string());
        Self::with_details(reason, format!("{field}: {why}"), details)
    }

    fn with_details(reason: ErrorReason, message: String, mut details: ErrorDetails) -> Self {
        details.set_error_info(reason.name(), DOMAIN, HashMap::new());
        let mut trailers = MetadataMap::new();
        trailers.insert(REASON_TRAILER, MetadataValue::from_static(reason.name()));
        Self(Status::with_error_details_and_metadata(
            code(reason),
            message,
            details,
            trailers,
        ))
    }
}

impl From<Refusal> for Status {
    fn from(refusal: Refusal) -> Self {
        refusal.0
    }
}

/// The codes that `errors.proto` gives.
fn code(reason: ErrorReason) -> Code {
    use ErrorReason as R;
    match reason {
        R::NoSession | R::BadCredentials => Code::Unauthenticated,
        R::PuzzleNotFound
        | R::NoPuzzleLeft
        | R::NoReviewDue
        | R::NoMateProblem
        | R::RoundNotFound
        | R::ExerciseNotFound
        | R::RunNotFound
        | R::SetNotFound
        | R::MiningNotFound
        | R::DrillNotFound => Code::NotFound,
        R::NotReplayable
        | R::NoAttempt
        | R::AttemptResolved
        | R::StaleLine
        | R::DayNotBegun
        | R::DayNotEnded
        | R::AttemptPending
        | R::RunEnded
        | R::LimitReached
        | R::MiningUnderWay
        | R::NoEngine => Code::FailedPrecondition,
        R::IllegalMove | R::UnknownTheme | R::InvalidField => Code::InvalidArgument,
        R::UsernameTaken => Code::AlreadyExists,
        R::RateLimited => Code::ResourceExhausted,
        R::NotAllowed => Code::PermissionDenied,
        R::WriteFailed => Code::Unavailable,
        R::Unspecified | _ => Code::Unknown,
    }
}

fn causes(error: &dyn Error) -> String {
    let mut text = error.to_string();
    for cause in std::iter::successors(error.source(), |&cause| cause.source()) {
        write!(text, ": {cause}").ok();
    }
    text
}

impl From<tactica_training::Error> for Refusal {
    fn from(error: tactica_training::Error) -> Self {
        use tactica_training::Error as E;
        let reason = match error {
            E::UnknownAccount => ErrorReason::NoSession,
            E::PuzzleNotFound => ErrorReason::PuzzleNotFound,
            E::NoPuzzleLeft => ErrorReason::NoPuzzleLeft,
            E::NotReplayable => ErrorReason::NotReplayable,
            E::NoAttempt | E::NotMet => ErrorReason::NoAttempt,
            E::AttemptPending => ErrorReason::AttemptPending,
            E::AttemptResolved => ErrorReason::AttemptResolved,
            E::StaleLine => ErrorReason::StaleLine,
            E::IllegalMove => ErrorReason::IllegalMove,
            E::EmptyLine => return Self::invalid_field("line", error),
            E::UnknownOpening => return Self::invalid_field("opening", error),
            E::PageToken => return Self::invalid_field("page_token", error),
            E::Unsupported(what) => return Self::not_served(what),
            E::Contended => return Self::try_again(error),
            E::Store(error) => return error.into(),
            _ => return Self::internal(&error),
        };
        Self::new(reason, error)
    }
}

impl From<tactica_runs::Error> for Refusal {
    fn from(error: tactica_runs::Error) -> Self {
        use tactica_runs::Error as E;
        let reason = match error {
            E::RunNotFound => ErrorReason::RunNotFound,
            E::RunEnded => ErrorReason::RunEnded,
            E::SetNotFound => ErrorReason::SetNotFound,
            E::AttemptPending => ErrorReason::AttemptPending,
            E::Throttled(wait) => {
                return Self::rate_limited("too many Runs started or Puzzles added", wait);
            }
            E::Training(error) => return error.into(),
            _ => return Self::internal(&error),
        };
        Self::new(reason, error)
    }
}

impl From<tactica_sets::Error> for Refusal {
    fn from(error: tactica_sets::Error) -> Self {
        use tactica_sets::Error as E;
        match error {
            E::NotOwner => Self::new(ErrorReason::NotAllowed, error),
            E::Limit(_) => Self::new(ErrorReason::LimitReached, error),
            E::Invalid(field, why) => Self::invalid_field(field, why),
            E::MiningNotFound => Self::new(ErrorReason::MiningNotFound, error),
            E::MiningUnderWay => Self::new(ErrorReason::MiningUnderWay, error),
            E::MiningThrottled(wait) => Self::rate_limited(&error.to_string(), wait),
            E::Runs(error) => error.into(),
            _ => Self::internal(&error),
        }
    }
}

impl From<tactica_trail::play::Error> for Refusal {
    fn from(error: tactica_trail::play::Error) -> Self {
        use tactica_trail::play::Error as E;
        let reason = match error {
            E::UnknownAccount => ErrorReason::NoSession,
            E::NoProblem => ErrorReason::NoMateProblem,
            E::RoundNotFound => ErrorReason::RoundNotFound,
            E::StaleLine => ErrorReason::StaleLine,
            E::IllegalMove => ErrorReason::IllegalMove,
            E::Contended => return Self::try_again(error),
            E::Store(error) => return error.into(),
            _ => return Self::internal(&error),
        };
        Self::new(reason, error)
    }
}

impl From<tactica_training::StoreError> for Refusal {
    fn from(error: tactica_training::StoreError) -> Self {
        match error {
            tactica_training::StoreError::Unavailable(_) => Self::database_away(&error),
            tactica_training::StoreError::WriteFailed(_) => Self::write_failed(&error),
            tactica_training::StoreError::Other(_) | _ => Self::internal(&error),
        }
    }
}

impl From<tactica_accounts::Error> for Refusal {
    fn from(error: tactica_accounts::Error) -> Self {
        use tactica_accounts::Error as E;
        let reason = match error {
            E::NoSession | E::IssuedBeforeDeletion => ErrorReason::NoSession,
            E::BadCredentials => ErrorReason::BadCredentials,
            E::UsernameTaken => ErrorReason::UsernameTaken,
            E::NoPassword | E::NoTrials | E::NotATrial => ErrorReason::NotAllowed,
            E::Contended => return Self::try_again(error),
            E::Store(error) => return error.into(),
            E::UnknownAccount | E::Crypto(_) | _ => return Self::internal(&error),
        };
        Self::new(reason, error)
    }
}

impl From<TokenError> for Refusal {
    fn from(error: TokenError) -> Self {
        use TokenError as E;
        match error {
            E::KeysUnavailable => Self::try_again(error),
            E::Malformed
            | E::UnknownKey
            | E::Signature
            | E::Expired
            | E::NotYetValid
            | E::Claim(_)
            | E::Algorithm
            | _ => Self::new(ErrorReason::NoSession, error),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{ErrorReason, code};

    #[test]
    fn every_reason_has_the_code_that_the_contract_gives() {
        let contract = include_str!("../errors.proto");
        let (mut promised, mut checked) = (String::new(), 0);
        for line in contract.lines().map(str::trim) {
            let comment = line
                .strip_prefix("// ")
                .and_then(|text| text.split_once(':'));
            if let Some((name, _)) = comment.filter(|(name, _)| !name.contains(' ')) {
                promised = name.replace('_', "");
            }
            let reason = line.split(' ').next().and_then(ErrorReason::from_str_name);
            if let Some(reason) = reason.filter(|&reason| reason != ErrorReason::Unspecified) {
                assert_eq!(
                    format!("{:?}", code(reason)).to_uppercase(),
                    promised,
                    "{line}"
                );
                checked += 1;
            }
        }
        assert!(ErrorReason::try_from(checked + 1).is_err());
    }
}
