//! A port's method cannot be generic, so one that runs a call takes it with no result.

/// The result of a `call` that `scope` runs. If `scope` does not, the call is run after it.
pub fn within<T>(scope: impl FnOnce(&mut dyn FnMut()), call: impl FnOnce() -> T) -> T {
    let (mut call, mut result) = (Some(call), None);
    scope(&mut || result = result.take().or_else(|| call.take().map(|call| call())));
    (result.or_else(|| call.map(|call| call()))).expect("the call has run, or is still there")
}
