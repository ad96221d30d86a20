//! Tests of the commands and of the contract, against the real binary and real databases.
//!
//! They are one program, because linking is slow.

#[macro_use]
mod harness;

mod calibration;
mod coach;
mod database;
mod downloads;
mod encodings;
mod faults;
mod games;
mod help;
mod labels;
mod loading;
mod mates;
mod mining;
mod placement;
mod proofs;
mod reports;
mod runs;
mod saved_files;
mod service;
mod sets;
mod trail;
mod training;
