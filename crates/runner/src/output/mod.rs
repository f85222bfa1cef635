//! Writing results without losing what a user has.

pub mod dataset;
pub mod folder;
