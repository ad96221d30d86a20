//! Reaching, copying and maintaining databases.

mod certificates;
mod copy;
mod plans;
mod pooling;
mod round_trips;
mod sharing;
mod urls;
