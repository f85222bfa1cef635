//! A syntax tree in terms that all the languages share.

mod expression;
mod node;
mod parse;
mod role;

pub(crate) use expression::{Indexed, Operation};
pub(crate) use node::Node;
pub(crate) use parse::parse;
pub(crate) use role::Role;
