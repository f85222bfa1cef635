//! The kinds of test file that `stress` and `dataset` draw on, one to a module.

mod generator;
mod open_ground;
mod theme;

pub(crate) mod changing_sizes;
pub(crate) mod corners;
pub(crate) mod damaged;
pub(crate) mod equal_sizes;
pub(crate) mod every_family;
pub(crate) mod extremes;
pub(crate) mod family;
pub(crate) mod full;
pub(crate) mod growing;
pub(crate) mod halls;
pub(crate) mod junctions;
pub(crate) mod large_then_small;
pub(crate) mod largest_answers;
pub(crate) mod late_growth;
pub(crate) mod limits;
pub(crate) mod lock_ups;
pub(crate) mod medium;
pub(crate) mod one_case;
pub(crate) mod sample;
pub(crate) mod small;
pub(crate) mod smallest;
pub(crate) mod thin;
pub(crate) mod tiny;
pub(crate) mod word_sizes;

pub use generator::Scope;
pub use theme::Theme;
pub(crate) use theme::parsed;
