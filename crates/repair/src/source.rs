//! A parsed source file.

use std::collections::HashSet;
use std::ops::Range;

use tree_sitter::Tree;

use crate::dialect::Dialect;
use crate::edit::Edit;
use crate::syntax::{self, Node, Role};
use crate::{rewrite, unused};

/// A contest solution is a few kilobytes. The time to list the edits grows with
/// the square of the size.
const MOST_BYTES: usize = 64 * 1024;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A program's source with its syntax tree. It may have syntax errors.
#[derive(Clone)]
pub struct ParsedSource {
    dialect: Dialect,
    bytes: Vec<u8>,
    text: String,
    tree: Tree,
    /// The definitions that the program never uses.
    unused: HashSet<Range<usize>>,
    /// The offset of each line feed.
    line_ends: Vec<usize>,
}

impl ParsedSource {
    /// Whether there are edits for the language of this name.
    pub fn supports(language: &str) -> bool {
        Dialect::from_language(language).is_some()
    }

    /// Returns `None` if the language is not supported, or the source is over
    /// 64 kB.
    pub fn parse(language: &str, bytes: &[u8]) -> Option<Self> {
        let dialect = Dialect::from_language(language)?;
        if bytes.len() > MOST_BYTES {
            return None;
        }
        let text = decode(bytes);
        let tree = syntax::parse(dialect, &text)?;
        let unused = unused::definitions(Node::root(&tree, &text, dialect));
        let line_ends = (0..bytes.len()).filter(|&at| bytes[at] == b'\n').collect();
        Some(Self {
            dialect,
            bytes: bytes.to_vec(),
            text,
            tree,
            unused,
            line_ends,
        })
    }

    /// The source exactly as it was given.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The source with `edit` made.
    pub fn apply(&self, edit: &Edit) -> Vec<u8> {
        edit.apply_within(&self.bytes, 0..self.bytes.len())
    }

    /// The line, from 1, of an edit's first change.
    pub fn line_of(&self, edit: &Edit) -> usize {
        self.line_at(edit.span().start)
    }

    /// The line of an edit's first change, before the edit and after it, without
    /// its indentation. The edit must keep to that line.
    pub fn changed_line(&self, edit: &Edit) -> [String; 2] {
        let span = edit.span();
        let start = span.start - rewrite::line_before(&self.text, span.start).len();
        let end = span.start + rewrite::line_after(&self.text, span.start).len();
        let edited = edit.apply_within(&self.bytes, start..end);
        [&self.bytes[start..end], &edited].map(|line| String::from_utf8_lossy(line).trim().into())
    }

    /// The line, from 1, of the byte at `offset`.
    pub(crate) fn line_at(&self, offset: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < offset)
    }

    pub(crate) fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// The source as valid UTF-8, with the same offsets as [`Self::bytes`].
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn root(&self) -> Node<'_> {
        Node::root(&self.tree, &self.text, self.dialect)
    }

    /// Every node of the code that is in use, in the order of the text.
    pub(crate) fn nodes(&self) -> Vec<Node<'_>> {
        let mut nodes = vec![self.root()];
        for item in self.root().children() {
            if !self.unused.contains(&item.range()) {
                nodes.extend(item.descendants());
            }
        }
        nodes
    }

    /// Those of its [nodes](Self::nodes) that have this role.
    pub(crate) fn find_all(&self, role: Role) -> Vec<Node<'_>> {
        let mut nodes = self.nodes();
        nodes.retain(|node| node.is(role));
        nodes
    }
}

/// Turns `bytes` into text in which every byte keeps its offset. A byte that is
/// not UTF-8 becomes an underscore, and a byte-order mark becomes empty lines.
fn decode(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text += &"_".repeat(chunk.invalid().len());
    }
    if text.starts_with(BYTE_ORDER_MARK) {
        let length = BYTE_ORDER_MARK.len();
        text.replace_range(..length, &"\n".repeat(length));
    }
    text
}
