//! A syntax tree in terms that all the languages share.

use std::ops::Range;

use crate::ParsedSource;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Function,
    Block,
    Loop,
    /// A `for` clause in a Python comprehension.
    Comprehension,
    If,
    /// Of variables. Its names are visible after it, so it cannot be put in a
    /// block of its own.
    Declaration,
    /// A name with a value, within a declaration.
    Declarator,
    /// Any other statement.
    Statement,
    Assignment,
    Binary,
    Unary,
    Subscript,
    Call,
    Arguments,
    /// Values in braces, brackets or a tuple.
    List,
    /// The size of an array.
    Dimension,
    Parentheses,
    Name,
    Number,
    /// A character or a string.
    Text,
    Comment,
    Other,
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub source: &'a ParsedSource,
    pub inner: tree_sitter::Node<'a>,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.inner == other.inner
    }
}

impl<'a> Node<'a> {
    fn with(self, inner: tree_sitter::Node<'a>) -> Self {
        Self { inner, ..self }
    }

    pub fn kind(self) -> &'a str {
        self.inner.kind()
    }

    pub fn role(self) -> Role {
        if self.is_loop_macro() {
            Role::Loop
        } else {
            (self.source.language.role)(self.kind())
        }
    }

    /// Whether it is a use of a macro such as `rep(i, n)`, which was parsed as
    /// an `if`.
    pub fn is_loop_macro(self) -> bool {
        self.kind() == "if_statement" && !self.text().starts_with("if")
    }

    pub fn is(self, role: Role) -> bool {
        self.role() == role
    }

    pub fn is_statement(self) -> bool {
        matches!(
            self.role(),
            Role::Statement | Role::Loop | Role::If | Role::Declaration
        )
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

    pub fn text(self) -> &'a str {
        &self.source.text[self.range()]
    }

    pub fn parent(self) -> Option<Self> {
        self.inner.parent().map(|parent| self.with(parent))
    }

    pub fn is_in(self, role: Role) -> bool {
        self.parent().is_some_and(|parent| parent.is(role))
    }

    /// From the parent outwards.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    pub fn enclosing(self, role: Role) -> Option<Self> {
        self.ancestors().find(|node| node.is(role))
    }

    pub fn field(self, name: &str) -> Option<Self> {
        self.inner
            .child_by_field_name(name)
            .map(|child| self.with(child))
    }

    /// Operators and punctuation included.
    pub fn tokens(self) -> Vec<Self> {
        self.inner
            .children(&mut self.inner.walk())
            .map(|child| self.with(child))
            .filter(|child| !child.is(Role::Comment))
            .collect()
    }

    pub fn children(self) -> Vec<Self> {
        self.tokens()
            .into_iter()
            .filter(|child| child.inner.is_named())
            .collect()
    }

    /// Itself and all that is in it, in the order of the text.
    pub fn descendants(self) -> Vec<Self> {
        let (mut found, mut stack) = (Vec::new(), vec![self]);
        while let Some(node) = stack.pop() {
            found.push(node);
            stack.extend(node.children().into_iter().rev());
        }
        found
    }

    pub fn all(self, role: Role) -> Vec<Self> {
        self.descendants()
            .into_iter()
            .filter(|node| node.is(role))
            .collect()
    }

    pub fn mentions(self, name: &str) -> bool {
        self.descendants()
            .iter()
            .any(|node| node.is(Role::Name) && node.text() == name)
    }

    /// Each operator with its two operands. Python's `a <= b < c` has two.
    pub fn operations(self) -> Vec<[Self; 3]> {
        let tokens = if self.is(Role::Binary) || self.is(Role::Assignment) {
            self.tokens()
        } else {
            Vec::new()
        };
        tokens
            .windows(3)
            .step_by(2)
            .map(|three| [three[0], three[1], three[2]])
            .collect()
    }

    pub fn operator(self) -> Option<&'a str> {
        self.operations()
            .first()
            .map(|[_, operator, _]| operator.text())
    }

    /// The value of a number, with its sign, if it is whole.
    pub fn value(self) -> Option<i64> {
        let text = self.text().trim().replace(['_', '\''], "");
        let (sign, digits) = text
            .strip_prefix('-')
            .map_or((1, &text[..]), |digits| (-1, digits));
        let digits = digits.trim_end_matches(['l', 'L', 'u', 'U']);
        let magnitude = match digits.strip_prefix("0x") {
            _ if !digits.starts_with(|first: char| first.is_ascii_digit()) => None,
            Some(hexadecimal) => i64::from_str_radix(hexadecimal, 16).ok(),
            None => digits
                .parse::<f64>()
                .ok()
                .filter(|value| value.fract() == 0.0 && *value < 4e18)
                .map(|value| value as i64),
        };
        Some(sign * magnitude?)
    }

    /// For `a[i][j]`, the node of `a` and those of `i` and `j`. Anything else
    /// is its own base.
    pub fn indexed(self) -> (Self, Vec<Self>) {
        let children = self.children();
        let (true, [array, index, ..]) = (self.is(Role::Subscript), &children[..]) else {
            return (self, Vec::new());
        };
        let (base, mut indices) = array.indexed();
        let inner = index
            .children()
            .first()
            .copied()
            .filter(|_| index.is(Role::Arguments));
        indices.push(inner.unwrap_or(*index));
        (base, indices)
    }

    /// For a call, the name of the function or the method, and the object that
    /// it is called on.
    pub fn callee(self) -> Option<(Self, Option<Self>)> {
        let function = self
            .field("function")
            .or_else(|| self.field("name"))
            .or_else(|| self.field("type"));
        let function = function.filter(|_| self.is(Role::Call))?;
        Some(
            match function
                .field("field")
                .or_else(|| function.field("attribute"))
            {
                Some(method) => (method, function.children().first().copied()),
                None => (
                    function.field("name").unwrap_or(function),
                    self.field("object"),
                ),
            },
        )
    }

    pub fn called(self) -> Option<&'a str> {
        self.callee().map(|(name, _)| name.text())
    }

    /// The statement that it is part of, or itself.
    pub fn statement(self) -> Option<Self> {
        [self]
            .into_iter()
            .chain(self.ancestors())
            .find(|node| node.is_statement())
    }

    /// The first statement of a function's or a loop's block.
    pub fn first_in_body(self) -> Option<Self> {
        let body = self.field("body").or_else(|| self.field("consequence"));
        body.filter(|body| body.is(Role::Block))?
            .children()
            .first()
            .copied()
    }
}
