//! A node of a syntax tree, and the ways to move from it to others.

use std::iter;
use std::ops::Range;

use tree_sitter::Tree;

use super::role::Role;
use crate::dialect::Dialect;

/// A node of a syntax tree, which knows its text and its language.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    inner: tree_sitter::Node<'a>,
    file_text: &'a str,
    dialect: Dialect,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.inner == other.inner
    }
}

impl<'a> Node<'a> {
    pub fn root(tree: &'a Tree, file_text: &'a str, dialect: Dialect) -> Self {
        Self {
            inner: tree.root_node(),
            file_text,
            dialect,
        }
    }

    /// Wraps another node of the same tree.
    fn wrap(self, inner: tree_sitter::Node<'a>) -> Self {
        Self { inner, ..self }
    }

    pub fn dialect(self) -> Dialect {
        self.dialect
    }

    /// The text of the whole file.
    pub fn file_text(self) -> &'a str {
        self.file_text
    }

    pub fn text(self) -> &'a str {
        &self.file_text[self.range()]
    }

    pub fn range(self) -> Range<usize> {
        self.inner.byte_range()
    }

    pub fn start(self) -> usize {
        self.inner.start_byte()
    }

    pub fn end(self) -> usize {
        self.inner.end_byte()
    }

    /// What the grammar calls it, such as `for_statement`.
    pub fn kind(self) -> &'a str {
        self.inner.kind()
    }

    pub fn role(self) -> Role {
        if self.is_loop_macro() {
            Role::Loop
        } else {
            Role::from_kind(self.dialect, self.kind())
        }
    }

    pub fn is(self, role: Role) -> bool {
        self.role() == role
    }

    /// Whether it is a use of a macro such as `rep(i, n)`, which was parsed as
    /// an `if`.
    pub fn is_loop_macro(self) -> bool {
        self.kind() == "if_statement" && !self.text().starts_with("if")
    }

    /// Whether it is a statement of any sort, other than a block.
    pub fn is_statement(self) -> bool {
        matches!(
            self.role(),
            Role::Statement | Role::Loop | Role::If | Role::Declaration
        )
    }

    /// Whether it is a whole comprehension, such as `[f(x) for x in xs]`.
    pub fn has_comprehension_clause(self) -> bool {
        self.children()
            .iter()
            .any(|child| child.is(Role::Comprehension))
    }

    pub fn parent(self) -> Option<Self> {
        self.inner.parent().map(|parent| self.wrap(parent))
    }

    pub fn is_child_of(self, role: Role) -> bool {
        self.parent().is_some_and(|parent| parent.is(role))
    }

    /// The nodes around it, from its parent outwards.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        iter::successors(self.parent(), |node| node.parent())
    }

    pub fn self_and_ancestors(self) -> impl Iterator<Item = Self> {
        iter::once(self).chain(self.ancestors())
    }

    /// The nearest ancestor with this role.
    pub fn enclosing(self, role: Role) -> Option<Self> {
        self.ancestors().find(|node| node.is(role))
    }

    /// Whether any ancestor has this role.
    pub fn is_inside(self, role: Role) -> bool {
        self.enclosing(role).is_some()
    }

    /// The statement that it is part of, or itself if it is one.
    pub fn statement(self) -> Option<Self> {
        self.self_and_ancestors().find(|node| node.is_statement())
    }

    /// The first child of its parent that starts at `offset` or later.
    pub fn sibling_from(self, offset: usize) -> Option<Self> {
        let siblings = self.parent()?.children();
        siblings.into_iter().find(|node| node.start() >= offset)
    }

    /// The child that the grammar calls `name`, such as `condition`.
    pub fn field(self, name: &str) -> Option<Self> {
        let child = self.inner.child_by_field_name(name)?;
        Some(self.wrap(child))
    }

    /// Its children with the keywords, operators and punctuation between them.
    /// Comments are left out.
    pub fn tokens(self) -> Vec<Self> {
        self.inner
            .children(&mut self.inner.walk())
            .map(|child| self.wrap(child))
            .filter(|child| !child.is(Role::Comment))
            .collect()
    }

    /// Its children, without keywords, operators, punctuation or comments.
    pub fn children(self) -> Vec<Self> {
        let mut children = self.tokens();
        children.retain(|child| child.inner.is_named());
        children
    }

    pub fn first_child(self) -> Option<Self> {
        self.children().first().copied()
    }

    pub fn last_child(self) -> Option<Self> {
        self.children().last().copied()
    }

    /// The parts of a declaration other than its type.
    pub fn declarators(self) -> Vec<Self> {
        let declared_type = self.field("type");
        let mut parts = self.children();
        parts.retain(|&part| Some(part) != declared_type);
        parts
    }

    /// The body of a function, a loop or an `if`.
    pub fn body(self) -> Option<Self> {
        self.field("body").or_else(|| self.field("consequence"))
    }

    /// The first statement of its body, if that is a block.
    pub fn first_in_body(self) -> Option<Self> {
        let block = self.body().filter(|body| body.is(Role::Block))?;
        block.first_child()
    }

    /// The node itself and all that is in it, in the order of the text.
    pub fn descendants(self) -> Vec<Self> {
        let mut found = Vec::new();
        let mut stack = vec![self];
        while let Some(node) = stack.pop() {
            found.push(node);
            stack.extend(node.children().into_iter().rev());
        }
        found
    }

    /// Those of its [descendants](Self::descendants) that have this role.
    pub fn find_all(self, role: Role) -> Vec<Self> {
        let mut found = self.descendants();
        found.retain(|node| node.is(role));
        found
    }

    /// The first name in it.
    pub fn first_name(self) -> Option<Self> {
        let mut nodes = self.descendants().into_iter();
        nodes.find(|node| node.is(Role::Name))
    }

    /// Whether `name` is one of the names in it.
    pub fn mentions(self, name: &str) -> bool {
        self.descendants()
            .iter()
            .any(|node| node.is(Role::Name) && node.text() == name)
    }

    /// The smallest node in it that covers `range`.
    pub fn smallest_covering(self, range: &Range<usize>) -> Option<Self> {
        let Range { start, end } = *range;
        let inner = self.inner.descendant_for_byte_range(start, end)?;
        Some(self.wrap(inner))
    }
}
