//! A syntax tree in terms that all the languages share.

mod expression;
mod node;
mod parse;
mod role;

pub(crate) use expression::{Indexed, Operation, parse_integer};
pub(crate) use node::Node;
pub(crate) use parse::{is_outside_name, parse};
pub(crate) use role::Role;

/// The names, keywords and numbers in `code`.
pub(crate) fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(is_outside_name).filter(|word| !word.is_empty())
}
