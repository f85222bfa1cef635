//! Reading a node as an operation, a number, a subscript or a call.

use super::node::Node;
use super::role::Role;

/// Twice a number below this still fits in an `i64`.
const DECIMAL_LIMIT: f64 = 4e18;

/// An operator with its two operands.
#[derive(Clone, Copy)]
pub(crate) struct Operation<'a> {
    pub left: Node<'a>,
    pub operator: Node<'a>,
    pub right: Node<'a>,
}

/// The parts of `base[i][j]`.
pub(crate) struct Indexed<'a> {
    pub base: Node<'a>,
    pub indices: Vec<Node<'a>>,
}

/// The parts of `object.name(..)` or `name(..)` before the arguments.
#[derive(Clone, Copy)]
pub(crate) struct Callee<'a> {
    pub name: Node<'a>,
    pub object: Option<Node<'a>>,
}

impl<'a> Node<'a> {
    /// The operations of a binary expression or an assignment. There is usually
    /// one, but Python's `a <= b < c` has two.
    pub fn operations(self) -> Vec<Operation<'a>> {
        if !matches!(self.role(), Role::Binary | Role::Assignment) {
            return Vec::new();
        }
        let tokens = self.tokens();
        let mut operations = Vec::new();
        let mut rest = &tokens[..];
        while let [left, operator, right, ..] = *rest {
            operations.push(Operation {
                left,
                operator,
                right,
            });
            // The right operand is also the left one of the next operation.
            rest = &rest[2..];
        }
        operations
    }

    /// The first of its [operations](Self::operations).
    pub fn operation(self) -> Option<Operation<'a>> {
        self.operations().first().copied()
    }

    pub fn operator(self) -> Option<&'a str> {
        Some(self.operation()?.operator.text())
    }

    /// The operator of which it is an operand.
    pub fn parent_operator(self) -> Option<&'a str> {
        self.parent()?.operator()
    }

    /// Its value, if it is a whole number with or without a minus sign.
    pub fn integer(self) -> Option<i64> {
        parse_integer(self.text())
    }

    pub fn is_integer(self) -> bool {
        self.integer().is_some()
    }

    /// Splits `a[i][j]` into its base and its indices. Anything else is its own
    /// base.
    pub fn indexed(self) -> Indexed<'a> {
        if self.is(Role::Subscript)
            && let [array, index, ..] = self.children()[..]
        {
            let mut indexed = array.indexed();
            indexed.indices.push(without_brackets(index));
            return indexed;
        }
        Indexed {
            base: self,
            indices: Vec::new(),
        }
    }

    /// For a call, the function, method or constructor that is called.
    pub fn callee(self) -> Option<Callee<'a>> {
        if !self.is(Role::Call) {
            return None;
        }
        let function = self
            .field("function")
            .or_else(|| self.field("name"))
            .or_else(|| self.field("type"))?;

        // In C++ and Python, the object is part of the function's expression.
        let method = function
            .field("field")
            .or_else(|| function.field("attribute"));
        if let Some(name) = method {
            let object = function.first_child();
            return Some(Callee { name, object });
        }

        Some(Callee {
            // This drops a qualifier such as `std::`.
            name: function.field("name").unwrap_or(function),
            object: self.field("object"),
        })
    }

    /// For a call, the name of what is called.
    pub fn called_name(self) -> Option<&'a str> {
        Some(self.callee()?.name.text())
    }

    /// The arguments of a call or a template.
    pub fn arguments(self) -> Option<Vec<Self>> {
        Some(self.field("arguments")?.children())
    }

    /// The variables and members whose values it is computed from. Indices are
    /// left out, and so are the arguments of any function but `min`, `max` and
    /// `abs`, since its type does not depend on those.
    pub fn value_names(self) -> Vec<&'a str> {
        let parts = match self.role() {
            Role::Name => return vec![self.text()],
            Role::Subscript => Vec::from_iter(self.first_child()),
            Role::Call if matches!(self.called_name(), Some("min" | "max" | "abs")) => {
                self.arguments().unwrap_or_default()
            }
            Role::Call => {
                let callee = self.callee();
                Vec::from_iter(callee.map(|callee| callee.object.unwrap_or(callee.name)))
            }
            _ => self.children(),
        };
        parts.into_iter().flat_map(Self::value_names).collect()
    }

    /// The name of the method in each call on `variable` within this node.
    pub fn methods_called_on(self, variable: &str) -> Vec<Self> {
        let calls = self.find_all(Role::Call);
        calls
            .into_iter()
            .filter_map(Self::callee)
            .filter(|callee| callee.object.map(Self::text) == Some(variable))
            .map(|callee| callee.name)
            .collect()
    }
}

/// The grammar of C++ puts an index and its brackets in a list of arguments.
fn without_brackets(index: Node<'_>) -> Node<'_> {
    if index.is(Role::Arguments) {
        index.first_child().unwrap_or(index)
    } else {
        index
    }
}

/// Reads a whole number with or without a minus sign.
pub(crate) fn parse_integer(text: &str) -> Option<i64> {
    let literal = text.trim().replace(['_', '\''], "");
    match literal.strip_prefix('-') {
        Some(magnitude) => Some(-parse_magnitude(magnitude)?),
        None => parse_magnitude(&literal),
    }
}

/// Reads a literal such as `12`, `12LL`, `0x3f` or `1e9`.
fn parse_magnitude(literal: &str) -> Option<i64> {
    let digits = literal.trim_end_matches(['l', 'L', 'u', 'U']);
    // Otherwise a name such as `inf` would be read as a number.
    if !digits.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    if let Some(hexadecimal) = digits.strip_prefix("0x") {
        return i64::from_str_radix(hexadecimal, 16).ok();
    }
    let value: f64 = digits.parse().ok()?;
    (value.fract() == 0.0 && value < DECIMAL_LIMIT).then_some(value as i64)
}
