//! The calls that make, read, change and delete a Set.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use tactica_proto::v1 as wire;
use tactica_sets::Update;

use super::{Call, set_id};
use crate::account::refuse_trial;
use crate::refusal::Refusal;

/// The start of the year 9999.
const LAST_SECOND: u64 = 253_370_764_800;

pub(super) fn create_set(
    call: &Call<'_>,
    request: wire::CreateSetRequest,
) -> Result<wire::CreateSetResponse, Refusal> {
    let (title, description) = (&request.title, &request.description);
    let view = (call.sets).create(call.account, title, description, &request.request_id)?;
    Ok(wire::CreateSetResponse {
        set: Some(call.shown(view)?),
    })
}

pub(super) fn get_set(
    call: &Call<'_>,
    request: wire::GetSetRequest,
) -> Result<wire::GetSetResponse, Refusal> {
    let set = call.set(set_id(&request.set_id)?)?;
    Ok(wire::GetSetResponse { set })
}

pub(super) fn list_sets(
    call: &Call<'_>,
    _: wire::ListSetsRequest,
) -> Result<wire::ListSetsResponse, Refusal> {
    let views = call.sets.list(call.account)?.into_iter();
    let sets = views
        .map(|view| call.shown(view))
        .collect::<Result<_, _>>()?;
    Ok(wire::ListSetsResponse { sets })
}

pub(super) fn update_set(
    call: &Call<'_>,
    request: wire::UpdateSetRequest,
) -> Result<wire::UpdateSetResponse, Refusal> {
    let (id, mut update) = (set_id(&request.set_id)?, Update::default());
    if request.shared == Some(true) {
        refuse_trial(call.accounts, call.account, "share a Set")?;
    }
    update.title = request.title;
    update.description = request.description;
    update.shared = request.shared;
    update.due_time = match (request.due_time, request.clear_due_time) {
        (Some(_), true) => {
            return Err(Refusal::invalid_field(
                "clear_due_time",
                "send it or `due_time`, not both",
            ));
        }
        (Some(time), false) => Some(Some(due_time(time).ok_or_else(|| {
            Refusal::invalid_field("due_time", "it is a time in the years 1970 to 9998")
        })?)),
        (None, clear) => clear.then_some(None),
    };
    call.sets.update(call.account, id, &update)?;
    Ok(wire::UpdateSetResponse { set: call.set(id)? })
}

pub(super) fn delete_set(
    call: &Call<'_>,
    request: wire::DeleteSetRequest,
) -> Result<wire::DeleteSetResponse, Refusal> {
    call.sets.delete(call.account, set_id(&request.set_id)?)?;
    Ok(wire::DeleteSetResponse {})
}

fn due_time(time: prost_types::Timestamp) -> Option<SystemTime> {
    let seconds = u64::try_from(time.seconds)
        .ok()
        .filter(|&it| it < LAST_SECOND)?;
    let nanos = u32::try_from(time.nanos)
        .ok()
        .filter(|&it| it < 1_000_000_000)?;
    UNIX_EPOCH.checked_add(Duration::new(seconds, nanos))
}
