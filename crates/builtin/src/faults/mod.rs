//! Mistakes that people make in this problem, each as a solver that really
//! makes it.

mod catalogue;
mod exposure;
mod fault;
mod model;

pub use self::catalogue::CATALOGUE;
pub(crate) use self::exposure::Exposures;
pub use self::fault::{Fault, Symptom};
pub(crate) use self::model::{LEAST_INFINITY, Model, Printout, Probe};
