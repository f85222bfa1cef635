//! The schema for C, C++ and Java. Each edited statement becomes an `if` with a
//! branch for each version of it:
//!
//! ```text
//! { if (choice / 100000 != 1) { ORIGINAL }
//! else if (choice == 100000) { FIRST EDIT
//! }
//! else { SECOND EDIT
//! }
//! }
//! ```
//!
//! The original may contain other edited statements, which are treated alike.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::ops::Range;

use crate::edit::Edit;
use crate::source::ParsedSource;
use crate::syntax::{Node, Role};

/// An edit's choice is the number of its statement times this, plus its
/// position among the edits of that statement.
const EDITS_PER_STATEMENT: usize = 100_000;

/// The code with which a program finds out which edit is chosen.
pub(super) struct ChoiceCode {
    /// An expression for the choice.
    choice: &'static str,
    /// The definitions that go before the source.
    prefix: String,
    /// The definitions that go after the source.
    suffix: String,
}

impl ChoiceCode {
    pub fn for_c(variable: &str) -> Self {
        let prefix = format!(
            "#include <stdlib.h>\n\
             static int jailbreak_edit;\n\
             __attribute__((constructor)) static void jailbreak_choose(void) \
             {{ jailbreak_edit = atoi(getenv(\"{variable}\")); }}\n"
        );
        Self {
            choice: "jailbreak_edit",
            prefix,
            suffix: String::new(),
        }
    }

    pub fn for_java(variable: &str) -> Self {
        // A JVM that is kept running gets the variable as a property.
        let suffix = format!(
            "\nclass JailbreakEdit {{ static final int CHOSEN = Integer.parseInt(\
             System.getProperty(\"{variable}\", System.getenv(\"{variable}\"))); }}\n"
        );
        Self {
            choice: "JailbreakEdit.CHOSEN",
            prefix: String::new(),
            suffix,
        }
    }
}

/// A program with a branch for each edit.
pub(super) struct Branched {
    pub text: String,
    /// For each edit, the choice that runs its branch.
    pub choices: Vec<usize>,
    /// For each edit, the lines of its branch, from 1.
    pub lines: Vec<Range<usize>>,
}

/// Writes `source` with a branch for each of `edits`.
pub(super) fn write(source: &ParsedSource, edits: &[&Edit], choice_code: &ChoiceCode) -> Branched {
    let mut writer = BranchWriter::new(source.text(), edits, choice_code);
    for statement in edited_statements(source, edits) {
        writer.advance_to(statement.range.start);
        writer.open(statement);
    }
    writer.finish()
}

/// The smallest statement that contains all of `edit` and can be put in a block
/// of its own.
pub(super) fn host_statement<'a>(source: &'a ParsedSource, edit: &Edit) -> Option<Node<'a>> {
    let span = edit.span();
    let innermost = source.root().smallest_covering(&span)?;
    innermost.self_and_ancestors().find(|&node| {
        let covers_edit = node.start() <= span.start && span.end <= node.end();
        covers_edit && can_be_branch(node)
    })
}

fn can_be_branch(node: Node<'_>) -> bool {
    let is_self_contained = matches!(
        node.role(),
        Role::Statement | Role::Loop | Role::If | Role::Block
    );
    is_self_contained && node.is_inside(Role::Function)
}

/// A statement that is the host of some edits.
struct EditedStatement {
    /// Statements count from 1, so that the choice 0 selects none of them.
    number: usize,
    range: Range<usize>,
    /// The positions of its edits in the list of all edits.
    edit_indices: Vec<usize>,
}

/// The hosts of `edits` in the order of the text, each before those within it.
fn edited_statements(source: &ParsedSource, edits: &[&Edit]) -> Vec<EditedStatement> {
    let mut by_host: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, edit) in edits.iter().enumerate() {
        if let Some(host) = host_statement(source, edit) {
            let position = (host.start(), Reverse(host.end()));
            by_host.entry(position).or_default().push(index);
        }
    }

    let mut statements = Vec::new();
    for ((start, Reverse(end)), edit_indices) in by_host {
        statements.push(EditedStatement {
            number: statements.len() + 1,
            range: start..end,
            edit_indices,
        });
    }
    statements
}

/// Copies a source from start to end, and adds the branches on the way.
struct BranchWriter<'a> {
    original: &'a str,
    edits: &'a [&'a Edit],
    choice_code: &'a ChoiceCode,
    /// How many bytes of the original have been copied.
    copied: usize,
    /// The statements that have begun and not ended, the innermost last.
    open_statements: Vec<EditedStatement>,
    text: String,
    choices: Vec<usize>,
    /// For each edit, the bytes of its branch in `text`.
    branches: Vec<Range<usize>>,
}

impl<'a> BranchWriter<'a> {
    fn new(original: &'a str, edits: &'a [&'a Edit], choice_code: &'a ChoiceCode) -> Self {
        Self {
            original,
            edits,
            choice_code,
            copied: 0,
            open_statements: Vec::new(),
            text: choice_code.prefix.clone(),
            choices: vec![0; edits.len()],
            branches: vec![0..0; edits.len()],
        }
    }

    /// Copies the original up to `offset`, and closes each statement that ends
    /// on the way.
    fn advance_to(&mut self, offset: usize) {
        while let Some(ended) = self
            .open_statements
            .pop_if(|innermost| innermost.range.end <= offset)
        {
            self.copy_to(ended.range.end);
            self.close(&ended);
        }
        self.copy_to(offset);
    }

    fn copy_to(&mut self, offset: usize) {
        self.text += &self.original[self.copied..offset];
        self.copied = offset;
    }

    /// Begins the branch that runs `statement` as it was.
    fn open(&mut self, statement: EditedStatement) {
        _ = write!(
            self.text,
            "{{ if ({} / {EDITS_PER_STATEMENT} != {}) {{ ",
            self.choice_code.choice, statement.number
        );
        self.open_statements.push(statement);
    }

    /// Ends the branch that runs `statement` as it was, and adds one for each
    /// of its edits.
    fn close(&mut self, statement: &EditedStatement) {
        let chosen = self.choice_code.choice;
        self.text += " }\n";
        for (position, &index) in statement.edit_indices.iter().enumerate() {
            let start = self.text.len();
            let choice = statement.number * EDITS_PER_STATEMENT + position;

            self.text += "else ";
            // The last branch has no condition, so that Java sees that one of
            // them runs.
            if position + 1 < statement.edit_indices.len() {
                _ = write!(self.text, "if ({chosen} == {choice}) ");
            }
            let edited = self.edited_text(statement, self.edits[index]);
            _ = writeln!(self.text, "{{ {edited}\n}}");

            self.choices[index] = choice;
            self.branches[index] = start..self.text.len();
        }
        self.text += "} ";
    }

    fn edited_text(&self, statement: &EditedStatement, edit: &Edit) -> String {
        let original = self.original.as_bytes();
        let edited = edit.apply_within(original, statement.range.clone());
        String::from_utf8_lossy(&edited).into_owned()
    }

    fn finish(mut self) -> Branched {
        self.advance_to(self.original.len());
        self.text += &self.choice_code.suffix;
        Branched {
            lines: line_ranges(&self.text, &self.branches),
            text: self.text,
            choices: self.choices,
        }
    }
}

/// Turns ranges of bytes in `text` into ranges of lines, from 1.
fn line_ranges(text: &str, byte_ranges: &[Range<usize>]) -> Vec<Range<usize>> {
    let newlines: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
    let mut lines = Vec::new();
    for bytes in byte_ranges {
        let start = 1 + newlines.partition_point(|&at| at < bytes.start);
        let end = 1 + newlines.partition_point(|&at| at < bytes.end);
        lines.push(start..end);
    }
    lines
}
