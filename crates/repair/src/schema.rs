//! Many edits in one program, of which an environment variable chooses one, so
//! that they share a build.
//!
//! Mutation testing calls this a mutant schema. In a language with braces, each
//! edited statement becomes an `if` with a branch for each version of it.

use std::fmt::Write as _;
use std::ops::Range;

use crate::syntax::{Node, Role};
use crate::{Edit, ParsedSource};

/// The number of an edit is that of its statement times this, plus its own.
const EDITS_PER_STATEMENT: usize = 100_000;

/// The bytes of a statement, and the index of an edit within it.
type EditInStatement = (Range<usize>, usize);

pub struct Schema {
    pub text: String,
    /// For each edit, the value of [`Self::VARIABLE`] that chooses it. With 0,
    /// the program is the original.
    pub choices: Vec<usize>,
    /// For each edit, its own lines, from 1, so that a compile error can be
    /// traced to it.
    pub lines: Vec<Range<usize>>,
}

impl Schema {
    pub const VARIABLE: &str = "JAILBREAK_EDIT";

    /// Whether `edit` can be part of a schema. One outside the functions needs
    /// a build of its own.
    pub fn takes(source: &ParsedSource, edit: &Edit) -> bool {
        !source.language.has_braces || unit(source, edit).is_some()
    }

    /// A schema must [take](Self::takes) each of `edits`.
    pub fn new(source: &ParsedSource, edits: &[&Edit]) -> Self {
        (source.language.schema)(source, edits)
    }

    /// `chosen` is an expression for the variable's value, which `prefix` and
    /// `suffix` define.
    pub(crate) fn of_statements(
        source: &ParsedSource,
        edits: &[&Edit],
        chosen: &str,
        [prefix, suffix]: [&str; 2],
    ) -> Self {
        let mut units: Vec<EditInStatement> = edits
            .iter()
            .enumerate()
            .filter_map(|(index, edit)| Some((unit(source, edit)?.range(), index)))
            .collect();
        units.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
        let mut schema = Self {
            text: prefix.into(),
            choices: vec![0; edits.len()],
            lines: vec![0..0; edits.len()],
        };
        // The statements that have begun, each with the edits whose branches
        // follow its end.
        let (mut open, mut copied): (Vec<&[EditInStatement]>, usize) = (Vec::new(), 0);
        let groups = units.chunk_by(|a, b| a.0 == b.0).map(Some).chain([None]);
        for (number, group) in (1..).zip(groups) {
            let start = group.map_or(source.text.len(), |group| group[0].0.start);
            while let Some(ended) = open.pop_if(|innermost| innermost[0].0.end <= start) {
                schema.text += &source.text[copied..ended[0].0.end];
                copied = ended[0].0.end;
                schema.add_branches(
                    source,
                    ended.iter().map(|&(_, index)| (index, edits[index])),
                    &ended[0].0,
                    chosen,
                );
            }
            schema.text += &source.text[copied..start];
            copied = start;
            if let Some(group) = group {
                _ = write!(
                    schema.text,
                    "{{ if ({chosen} / {EDITS_PER_STATEMENT} != {number}) {{ "
                );
                for (own, &(_, index)) in group.iter().enumerate() {
                    schema.choices[index] = number * EDITS_PER_STATEMENT + own;
                }
                open.push(group);
            }
        }
        schema.text += suffix;
        // They were byte offsets until now.
        let ends: Vec<usize> = schema.text.match_indices('\n').map(|(at, _)| at).collect();
        let line = |byte: usize| 1 + ends.partition_point(|&end| end < byte);
        schema
            .lines
            .iter_mut()
            .for_each(|range| *range = line(range.start)..line(range.end));
        schema
    }

    /// The last branch has no condition, so Java sees that one of them runs.
    fn add_branches<'a>(
        &mut self,
        source: &ParsedSource,
        edits: impl ExactSizeIterator<Item = (usize, &'a Edit)>,
        unit: &Range<usize>,
        chosen: &str,
    ) {
        let last = edits.len() - 1;
        self.text += " }\n";
        for (own, (index, edit)) in edits.enumerate() {
            let (start, edited) = (
                self.text.len(),
                edit.apply_within(source.text.as_bytes(), unit.clone()),
            );
            let condition = if own == last {
                String::new()
            } else {
                format!("if ({chosen} == {}) ", self.choices[index])
            };
            _ = writeln!(
                self.text,
                "else {condition}{{ {}\n}}",
                String::from_utf8_lossy(&edited)
            );
            self.lines[index] = start..self.text.len();
        }
        self.text += "} ";
    }
}

/// The smallest statement that holds all of `edit` and can be put in a block of
/// its own.
fn unit<'a>(source: &'a ParsedSource, edit: &Edit) -> Option<Node<'a>> {
    let (span, root) = (edit.span(), source.root());
    let innermost = Node {
        inner: root.inner.descendant_for_byte_range(span.start, span.end)?,
        ..root
    };
    [innermost]
        .into_iter()
        .chain(innermost.ancestors())
        .find(|node| {
            matches!(
                node.role(),
                Role::Statement | Role::Loop | Role::If | Role::Block
            ) && node.enclosing(Role::Function).is_some()
                && node.range().start <= span.start
                && span.end <= node.range().end
        })
}
