//! The large constants of a source, and what each is used for.

use std::collections::HashSet;
use std::ops::Range;

use crate::dialect::Dialect;
use crate::source::ParsedSource;
use crate::syntax::{Node, Role, parse_integer};

/// A smaller number is a count or an offset, and not a size or an infinity.
pub(crate) const LEAST_LARGE: i64 = 20;

/// A larger modulus is that of a problem's answer.
pub(crate) const LARGEST_RADIX: i64 = 10_000_000;

/// The functions and methods whose first argument is the size of a container.
const SIZING_CALLS: [&str; 3] = ["resize", "assign", "vector"];

/// The casts that a constant may start with.
const CASTS: [&str; 5] = ["(long long)", "(ll)", "(LL)", "(long)", "(int)"];

/// Applies an operator, unless that overflows.
type Operator = fn(i64, i64) -> Option<i64>;

/// From the one that binds least to the one that binds most.
const OPERATORS: [(&str, Operator); 5] = [
    ("<<", |left, right| {
        left.checked_mul(2_i64.checked_pow(right.try_into().ok()?)?)
    }),
    ("+", i64::checked_add),
    ("-", i64::checked_sub),
    ("*", i64::checked_mul),
    ("**", |left, right| left.checked_pow(right.try_into().ok()?)),
];

/// A whole expression of literals, such as `100`, `2e5 + 5` or `10**9`.
#[derive(Clone, Copy)]
pub(crate) struct Constant<'a> {
    pub node: Node<'a>,
    pub value: i64,
    pub usage: Usage,
}

/// What a constant is for, whether it is used directly or by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Usage {
    Size,
    Modulus,
    /// The base in which values are packed, as in `row * 100 + column`.
    Radix,
    /// An infinity, a bound, or anything else.
    Value,
}

impl<'a> Constant<'a> {
    /// Those that are large, and those that are named like an infinity.
    pub fn find_large(source: &'a ParsedSource) -> Vec<Self> {
        let uses = Uses::collect(source);
        let literals = source.find_all(Role::Number).into_iter();
        let mut wholes: Vec<Node<'a>> = literals.map(whole_constant).collect();
        wholes.dedup();

        let mut constants = Vec::new();
        for node in wholes {
            let name = name_of(node);
            if let Some(value) = evaluate(node.text())
                && (value.saturating_abs() >= LEAST_LARGE || name.is_some_and(is_named_infinity))
            {
                let usage = direct_usage(node).unwrap_or_else(|| uses.usage_of(name));
                constants.push(Self { node, value, usage });
            }
        }
        mark_radixes(&mut constants, source);
        constants
    }

    /// Its bytes, without the white space that may end the body of a macro.
    pub fn range(self) -> Range<usize> {
        let start = self.node.start();
        start..start + self.node.text().trim_end().len()
    }

    pub fn is_named_infinity(self) -> bool {
        name_of(self.node).is_some_and(is_named_infinity)
    }
}

/// A value that is both multiplied by and taken as a modulus is a radix.
fn mark_radixes(constants: &mut [Constant<'_>], source: &ParsedSource) {
    let expressions = source.find_all(Role::Binary).into_iter();
    let factors: HashSet<&str> = expressions
        .flat_map(Node::operations)
        .filter(|operation| operation.operator.text() == "*")
        .flat_map(|product| [product.left.text(), product.right.text()])
        .collect();
    let mut multipliers = HashSet::new();
    let mut moduli = HashSet::new();
    for constant in &*constants {
        if factors.contains(name_of(constant.node).unwrap_or(constant.node.text())) {
            multipliers.insert(constant.value);
        }
        if constant.usage == Usage::Modulus {
            moduli.insert(constant.value);
        }
    }
    for constant in constants {
        let is_both = multipliers.contains(&constant.value) && moduli.contains(&constant.value);
        if is_both && constant.usage != Usage::Size && constant.value <= LARGEST_RADIX {
            constant.usage = Usage::Radix;
        }
    }
}

/// The literal for `value`.
pub(crate) fn literal(dialect: Dialect, value: i64) -> String {
    let is_long = i32::try_from(value).is_err();
    match dialect {
        Dialect::C if is_long => format!("{value}LL"),
        Dialect::Java if is_long => format!("{value}L"),
        _ => value.to_string(),
    }
}

pub(crate) fn is_named_infinity(name: &str) -> bool {
    let lowercase = name.to_lowercase();
    lowercase.contains("inf") && !lowercase.contains("info")
}

/// The names that are used as a size, and as a modulus.
#[derive(Default)]
struct Uses<'a> {
    sizes: HashSet<&'a str>,
    moduli: HashSet<&'a str>,
}

impl<'a> Uses<'a> {
    fn collect(source: &'a ParsedSource) -> Self {
        let mut uses = Self::default();
        for name in source.find_all(Role::Name) {
            match direct_usage(name) {
                Some(Usage::Size) => _ = uses.sizes.insert(name.text()),
                Some(Usage::Modulus) => _ = uses.moduli.insert(name.text()),
                Some(Usage::Radix | Usage::Value) | None => {}
            }
        }
        uses
    }

    fn usage_of(&self, name: Option<&str>) -> Usage {
        match name {
            Some(name) if self.sizes.contains(name) => Usage::Size,
            Some(name) if self.moduli.contains(name) => Usage::Modulus,
            _ => Usage::Value,
        }
    }
}

/// What the code right around `value` shows it to be for.
fn direct_usage(value: Node<'_>) -> Option<Usage> {
    let parent = value.parent()?;
    if let Some(operation) = parent.operation().filter(|each| each.right == value) {
        match operation.operator.text() {
            "%" | "%=" => return Some(Usage::Modulus),
            "*" if operation.left.is(Role::List) => return Some(Usage::Size),
            _ => {}
        }
    }
    match parent.role() {
        Role::Dimension if parent.field("declarator") != Some(value) => Some(Usage::Size),
        Role::Arguments if is_size_argument(parent, value) => Some(Usage::Size),
        Role::Binary | Role::Parentheses => {
            direct_usage(parent).filter(|&outer| outer == Usage::Size)
        }
        _ => None,
    }
}

fn is_size_argument(arguments: Node<'_>, value: Node<'_>) -> bool {
    let Some(user) = arguments.parent() else {
        return false;
    };
    let takes_size = match user.called_name() {
        Some("range") => user.is_child_of(Role::Comprehension),
        Some(name) => SIZING_CALLS.contains(&name),
        None => user.is(Role::Declarator),
    };
    takes_size && arguments.first_child() == Some(value)
}

/// The largest constant expression around `literal`.
fn whole_constant(literal: Node<'_>) -> Node<'_> {
    let around = literal.ancestors().take_while(|outer| {
        matches!(outer.role(), Role::Binary | Role::Unary | Role::Parentheses)
            && evaluate(outer.text()).is_some()
    });
    let operations = around.filter(|outer| !outer.is(Role::Parentheses));
    operations.last().unwrap_or(literal)
}

/// The variable or the macro that is set to `constant`.
fn name_of(constant: Node<'_>) -> Option<&str> {
    let mut around = constant.ancestors();
    let setter = around.find(|outer| !is_conversion(*outer))?;
    let name = ["name", "declarator", "left"]
        .into_iter()
        .find_map(|field| setter.field(field))?;
    let is_setter = matches!(setter.role(), Role::Declarator | Role::Assignment)
        || setter.kind() == "preproc_def";
    (is_setter && name.is(Role::Name)).then(|| name.text())
}

/// Whether `node` only passes on the value inside it.
fn is_conversion(node: Node<'_>) -> bool {
    let call = if node.is(Role::Arguments) {
        node.parent()
    } else {
        Some(node)
    };
    node.is(Role::Parentheses)
        || node.kind() == "cast_expression"
        || call.and_then(Node::called_name) == Some("int")
}

/// The value of `code`, if that is a whole number made of literals. The body of
/// a macro has no syntax tree, so this reads the text.
pub(crate) fn evaluate(code: &str) -> Option<i64> {
    let code = code.trim();
    for (symbol, apply) in OPERATORS {
        if let Some((left, right)) = split_at_last(code, symbol) {
            return apply(evaluate(left)?, evaluate(right)?);
        }
    }
    if let Some(operand) = code.strip_prefix('-') {
        return evaluate(operand)?.checked_neg();
    }
    let uncast = CASTS.iter().find_map(|cast| code.strip_prefix(cast));
    match uncast.or_else(|| code.strip_prefix('(')?.strip_suffix(')')) {
        Some(inner) => evaluate(inner),
        None => parse_integer(code),
    }
}

/// The operands of the last binary `symbol` that is outside all parentheses.
fn split_at_last<'a>(code: &'a str, symbol: &str) -> Option<(&'a str, &'a str)> {
    code.rmatch_indices(symbol).find_map(|(at, _)| {
        let left = &code[..at];
        let right = &code[at + symbol.len()..];
        let is_outside = left.matches('(').count() == left.matches(')').count();
        let follows_operand = left
            .trim_end()
            .ends_with(|last: char| last.is_alphanumeric() || last == ')');
        let is_exponent_sign = left.ends_with(['e', 'E']) && !left.contains("0x");
        let is_whole_symbol = !right.starts_with('*');
        (is_outside && follows_operand && is_whole_symbol && !is_exponent_sign)
            .then_some((left, right))
    })
}

#[cfg(test)]
mod tests {
    use super::evaluate;

    #[test]
    fn constants_are_read_as_people_write_them() {
        for (code, value) in [
            ("2e5 + 5", 200_005),
            ("1e+9", 1_000_000_000),
            ("2 * 10**9 + 7", 2_000_000_007),
            ("(1LL << 40) - 1", (1 << 40) - 1),
            ("(long long)1e1+8 ", 18),
            ("-0x3f", -63),
        ] {
            assert_eq!(evaluate(code), Some(value), "{code}");
        }
        for code in ["n + 1", "1e-9", "10**30", "0.5", ""] {
            assert_eq!(evaluate(code), None, "{code}");
        }
    }
}
