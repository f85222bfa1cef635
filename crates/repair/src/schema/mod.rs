//! Many edits in one program, so that they share a build. An environment
//! variable chooses the edit that takes effect.
//!
//! Mutation testing calls this a mutant schema.

mod branches;
mod python;

use std::ops::Range;

use self::branches::{Branched, ChoiceCode};
use crate::dialect::Dialect;
use crate::edit::Edit;
use crate::source::ParsedSource;

/// A program that can behave as any one of several edits of a source.
pub struct Schema {
    /// The program's source.
    pub text: String,
    /// For each edit, the value of [`Self::VARIABLE`] that chooses it. With 0,
    /// the program is the original.
    pub choices: Vec<usize>,
    /// For each edit, its own lines, from 1, so that a compile error can be
    /// traced to it.
    pub lines: Vec<Range<usize>>,
}

impl Schema {
    /// The environment variable that chooses an edit.
    pub const VARIABLE: &str = "JAILBREAK_EDIT";

    /// Whether `edit` can be part of a schema. In a compiled language, an edit
    /// outside the functions needs a build of its own.
    pub fn can_hold(source: &ParsedSource, edit: &Edit) -> bool {
        match source.dialect() {
            Dialect::C | Dialect::Java => branches::host_statement(source, edit).is_some(),
            Dialect::Python => true,
        }
    }

    /// Combines `edits`, each of which a schema must be able to
    /// [hold](Self::can_hold).
    pub fn new(source: &ParsedSource, edits: &[&Edit]) -> Self {
        let choice_code = match source.dialect() {
            Dialect::C => ChoiceCode::for_c(Self::VARIABLE),
            Dialect::Java => ChoiceCode::for_java(Self::VARIABLE),
            Dialect::Python => return Self::for_python(source, edits),
        };
        let Branched {
            text,
            choices,
            lines,
        } = branches::write(source, edits, &choice_code);
        Self {
            text,
            choices,
            lines,
        }
    }

    fn for_python(source: &ParsedSource, edits: &[&Edit]) -> Self {
        Self {
            text: python::write(source, edits, Self::VARIABLE),
            choices: (1..=edits.len()).collect(),
            // There is no build, and so no compile error to trace.
            lines: vec![0..0; edits.len()],
        }
    }
}
