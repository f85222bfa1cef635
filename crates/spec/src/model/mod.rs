//! What a spec means.
//!
//! An input is a set of tables. Each [scope](structure::Scope) is one: the
//! whole file has one row, and a `repeat`, an array, a string or an alternative
//! has some number of rows for each row of the scope around it. Each
//! [`Variable`] is a column of one scope. Every value is an integer: a real
//! counts its last decimal place, a letter is its code, and a word is its place
//! in its list.
//!
//! The number of rows is always a [`Term`] over the variables of outer scopes.
//! Where the input does not state it, as for a string, a variable that is not
//! printed holds it. So arrays, grids, strings and test cases all grow, shrink
//! and are checked by the same code.

mod declarations;
mod guide;
mod inequality;
mod interval;
mod lower;
mod properties;
mod ranges;
mod rule;
mod structure;
mod term;
mod unfold;

pub(crate) use self::guide::{Bound, Graph, Guide, Guides, Total};
pub(crate) use self::interval::Interval;
pub(crate) use self::rule::{Demand, Direction, Edges, Matching, Rule, Source};
pub(crate) use self::structure::{
    Ending, Field, Node, Notation, ScopeId, ScopeKind, Structure, Variable, VariableId,
};
pub(crate) use self::term::{Operation, Term};
