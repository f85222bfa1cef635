//! Comparing an output with an answer token by token, in constant memory.

mod difference;
mod rules;
mod scanner;

pub use self::difference::{Difference, Place};
pub use self::rules::{TokenRules, Tolerance};
pub use self::scanner::{Scanner, Token};
