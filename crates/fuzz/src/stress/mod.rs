//! Stress testing: find a failure, shrink it, explain it.

pub mod diagnose;
pub mod search;
pub mod shrink;
