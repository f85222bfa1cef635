//! The colours and other attributes that all pictures share.

pub(super) const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";
pub(super) const FONT: &str = "system-ui, sans-serif";

/// The background.
pub(super) const PAPER: &str = "#fbfaf7";
/// Text.
pub(super) const INK: &str = "#1c2127";
pub(super) const FLOOR: &str = "#fff";
/// The line around a map.
pub(super) const FRAME: &str = "#b9bec6";
pub(super) const WALL: &str = "#3b434e";
pub(super) const SHUT_DOOR: &str = "#e3c694";
pub(super) const OPENED_DOOR: &str = "#d7263d";
/// The colour of each prisoner's mark and route.
pub(super) const PRISONERS: [&str; 2] = ["#1667d9", "#00a878"];
