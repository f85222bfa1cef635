//! The crate's tests, as one binary.

mod answers;
mod reading;
mod validating;
