//! The generator's tests, as one binary.

mod digests;
mod families;
mod properties;
mod strategies;
