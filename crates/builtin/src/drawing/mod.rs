//! Drawings of maps: in characters for a terminal, and as SVG.

pub mod distances;
pub mod escape;
pub mod picture;
