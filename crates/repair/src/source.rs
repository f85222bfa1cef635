//! A parsed source file.

use std::collections::HashSet;
use std::ops::Range;

use tree_sitter::{Parser, Tree};

use crate::languages::{self, Dialect};
use crate::scope::Variables;
use crate::syntax::{Node, Role};
use crate::{Edit, EditKind, edits};

/// A contest solution is a few kilobytes. The time to list the edits grows with
/// the square of the size.
const MOST_BYTES: usize = 64 << 10;

pub struct ParsedSource {
    pub(crate) language: &'static Dialect,
    pub(crate) bytes: Vec<u8>,
    /// The same, byte for byte, but with a stand-in for a byte-order mark and
    /// for whatever is not UTF-8.
    pub(crate) text: String,
    tree: Tree,
}

impl ParsedSource {
    /// Whether there are edits for the language of this name.
    pub fn supports(language: &str) -> bool {
        languages::by_name(language).is_some()
    }

    /// `None` if the language is not supported, or the source is over 64 kB.
    pub fn parse(language: &str, bytes: &[u8]) -> Option<Self> {
        let language = languages::by_name(language).filter(|_| bytes.len() <= MOST_BYTES)?;
        let text: String = bytes
            .utf8_chunks()
            .flat_map(|chunk| [chunk.valid().into(), "_".repeat(chunk.invalid().len())])
            .collect();
        let text = text
            .strip_prefix('\u{feff}')
            .map(|rest| format!("\n\n\n{rest}"))
            .unwrap_or(text);
        let mut parser = Parser::new();
        parser.set_language(&(language.grammar)()).ok()?;
        let tree = parser.parse((language.parsable)(&text), None)?;
        Some(Self {
            language,
            bytes: bytes.into(),
            text,
            tree,
        })
    }

    /// Every edit that is worth a try. Within a kind, those that a person would
    /// like better come first.
    pub fn edits(&self) -> Vec<Edit> {
        let (mut seen, variables) = (HashSet::new(), Variables::of(self));
        let changes = |edit: &Edit| {
            edit.replacements
                .iter()
                .any(|each| self.text[each.range.clone()] != each.text)
        };
        let mut edits = edits::all(self);
        edits.retain(|edit| {
            edit.is_well_formed()
                && changes(edit)
                && variables.allow(self, edit)
                && seen.insert(edit.replacements.clone())
        });
        edits
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn apply(&self, edit: &Edit) -> Vec<u8> {
        edit.apply_within(&self.bytes, 0..self.bytes.len())
    }

    /// The line, from 1, of an edit's first change.
    pub fn line_of(&self, edit: &Edit) -> usize {
        self.line_at(edit.span().start)
    }

    /// The line that adds three distances inside a loop, if just one loop does
    /// that.
    pub fn line_of_sum(&self) -> Option<usize> {
        let sums = edits::sums_of_distances(self);
        let first = sums.first()?;
        let is_unique = sums
            .iter()
            .all(|sum| sum.enclosing(Role::Loop) == first.enclosing(Role::Loop));
        is_unique.then(|| self.line_at(first.start()))
    }

    pub(crate) fn line_at(&self, byte: usize) -> usize {
        self.bytes[..byte].split(|&byte| byte == b'\n').count()
    }

    pub(crate) fn root(&self) -> Node<'_> {
        Node {
            source: self,
            inner: self.tree.root_node(),
        }
    }

    pub(crate) fn all(&self, role: Role) -> Vec<Node<'_>> {
        self.root().all(role)
    }

    pub(crate) fn newline(&self) -> &'static str {
        if self.text.contains("\r\n") {
            "\r\n"
        } else {
            "\n"
        }
    }

    /// The white space before `node`, if that is the first thing on its line.
    pub(crate) fn indentation(&self, node: Node<'_>) -> Option<&str> {
        let before = self.text[..node.start()].rsplit('\n').next()?;
        before.trim().is_empty().then_some(before)
    }

    /// What separates `statement` from one that is put before it.
    pub(crate) fn separator(&self, statement: Node<'_>) -> String {
        self.indentation(statement).map_or_else(
            || self.language.same_line.into(),
            |indent| [self.newline(), indent].concat(),
        )
    }

    /// Puts the statement `text` before `statement`, with the same indentation.
    pub(crate) fn insert_before(&self, kind: EditKind, statement: Node<'_>, text: &str) -> Edit {
        Edit::new(
            kind,
            statement.start()..statement.start(),
            format!("{text}{}", self.separator(statement)),
        )
    }

    /// The change that deletes `statement`, with its lines if it has those to
    /// itself.
    pub(crate) fn deletion(&self, statement: Node<'_>) -> (Range<usize>, String) {
        let block = statement.parent().filter(|parent| parent.is(Role::Block));
        if block.is_none_or(|block| !self.language.has_braces && block.children().len() == 1) {
            return (statement.range(), self.language.empty_statement.into());
        }
        let rest = self.text[statement.end()..]
            .split_inclusive('\n')
            .next()
            .unwrap_or_default();
        match self
            .indentation(statement)
            .filter(|_| rest.trim().is_empty())
        {
            Some(indent) => (
                statement.start() - indent.len()..statement.end() + rest.len(),
                String::new(),
            ),
            None if self.language.has_braces => (statement.range(), String::new()),
            None => (statement.range(), self.language.empty_statement.into()),
        }
    }
}
