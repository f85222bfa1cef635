//! A syntax tree in terms that all the languages share.

mod expression;
mod node;
mod parse;
mod role;

pub(crate) use expression::{Indexed, Operation};
pub(crate) use node::Node;
pub(crate) use parse::parse;
pub(crate) use role::Role;

/// The names, keywords and numbers in `code`.
pub(crate) fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|each: char| !each.is_alphanumeric() && each != '_')
        .filter(|word| !word.is_empty())
}
