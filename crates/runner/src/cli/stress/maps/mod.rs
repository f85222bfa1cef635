//! Everything in the output of `stress` that knows that a case is a map.

pub mod counterexample;
pub mod coverage;
pub mod json;
pub mod size;
