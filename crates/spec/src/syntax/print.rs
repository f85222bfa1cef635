//! Printing a spec in one standard spelling, which parses to the same spec.

use std::fmt::{self, Display, Formatter, Write};

use super::{Claim, Comparison, Document, Expression, Item, Name, Operator, Repetition, Statement};
use crate::decimal::Decimal;

const INDENT: &str = "    ";

/// How tightly an expression holds together, from the loosest up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Sum,
    Product,
    Sign,
    Power,
    Operand,
}

impl Display for Document {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_block(f, &self.layout, 0)?;
        if !self.constraints.is_empty() {
            writeln!(f)?;
        }
        for constraint in &self.constraints {
            writeln!(f, "{}", constraint.claim)?;
        }
        Ok(())
    }
}

fn write_block(f: &mut Formatter<'_>, block: &[Statement], depth: usize) -> fmt::Result {
    for statement in block {
        f.write_str(&INDENT.repeat(depth))?;
        write_statement(f, statement, depth)?;
    }
    Ok(())
}

fn write_statement(f: &mut Formatter<'_>, statement: &Statement, depth: usize) -> fmt::Result {
    match statement {
        Statement::Line(items) => writeln!(f, "{}", joined(items, " ")),
        Statement::Repeat(_, repetition, body) => {
            if let [only @ (Statement::Line(_) | Statement::OneOf(..))] = &body[..] {
                write!(f, "repeat {repetition}: ")?;
                return write_statement(f, only, depth);
            }
            writeln!(f, "repeat {repetition}:")?;
            write_block(f, body, depth + 1)
        }
        Statement::OneOf(_, alternatives) => {
            writeln!(f, "one of:")?;
            for alternative in alternatives {
                write!(
                    f,
                    "{}{}",
                    INDENT.repeat(depth + 1),
                    literal(&alternative.tag)
                )?;
                for item in &alternative.items {
                    write!(f, " {item}")?;
                }
                writeln!(f)?;
            }
            Ok(())
        }
    }
}

impl Display for Repetition {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Times(count) => count.fmt(f),
            Self::UntilEnd => f.write_str("until EOF"),
            Self::UntilLine(tokens) => {
                write!(
                    f,
                    "until {}",
                    joined(tokens.iter().map(|token| literal(token)), " ")
                )
            }
        }
    }
}

impl Display for Item {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Literal(text) => f.write_str(&literal(text)),
            Self::Value(name) => name.fmt(f),
            Self::Array(name, None) => write!(f, "{name}[]"),
            Self::Array(name, Some(length)) => write!(f, "{name}[{length}]"),
        }
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Display for Claim {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Chain(lists, comparisons) => {
                f.write_str(&joined(&lists[0], ", "))?;
                for (comparison, list) in comparisons.iter().zip(&lists[1..]) {
                    write!(f, " {comparison} {}", joined(list, ", "))?;
                }
                Ok(())
            }
            Self::Alphabet(names, letters) => {
                write!(f, "{} in [", joined(names, ", "))?;
                write_letters(f, letters)?;
                f.write_char(']')
            }
            Self::Words(names, words) => {
                let words = joined(words.iter().map(|each| word(each)), " ");
                write!(f, "{} in {{{words}}}", joined(names, ", "))
            }
            Self::Property(property, arguments) => {
                write!(f, "{property}({})", joined(arguments, ", "))
            }
        }
    }
}

fn write_letters(f: &mut Formatter<'_>, letters: &[u8]) -> fmt::Result {
    let runs = letters
        .chunk_by(|a, b| a + 1 == *b && a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric());
    for run in runs {
        if let [first, _, .., last] = *run {
            write!(f, "{}-{}", char::from(first), char::from(last))?;
            continue;
        }
        for &letter in run {
            if b"]\\-".contains(&letter) {
                f.write_char('\\')?;
            }
            f.write_char(letter.into())?;
        }
    }
    Ok(())
}

impl Display for Comparison {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Equal => "=",
            Self::Unequal => "!=",
            Self::AtLeast => ">=",
            Self::Greater => ">",
        })
    }
}

impl Display for Expression {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => f.write_str(&shortened(*number)),
            Self::Name(name) => name.fmt(f),
            Self::Quoted(_, text) => f.write_str(&quoted(text)),
            Self::Negate(operand) => write!(f, "-{}", operand.at_least(Binding::Sign)),
            Self::Bars(_, operand) => write!(f, "|{operand}|"),
            Self::Call(_, function, arguments) => {
                write!(f, "{function}({})", joined(arguments, ", "))
            }
            Self::Binary(_, operator, operands) => {
                let (symbol, right) = match operator {
                    Operator::Add => ("+", Binding::Product),
                    Operator::Subtract => ("-", Binding::Product),
                    Operator::Multiply => ("*", Binding::Sign),
                    Operator::Divide => ("/", Binding::Sign),
                    Operator::Remainder => (" % ", Binding::Sign),
                    Operator::Power => ("^", Binding::Sign),
                };
                let left = match operator {
                    Operator::Power => Binding::Operand,
                    _ => self.binding(),
                };
                write!(
                    f,
                    "{}{symbol}{}",
                    operands[0].at_least(left),
                    operands[1].at_least(right)
                )
            }
        }
    }
}

impl Expression {
    fn binding(&self) -> Binding {
        match self {
            Self::Binary(_, Operator::Add | Operator::Subtract, _) => Binding::Sum,
            Self::Binary(_, Operator::Power, _) => Binding::Power,
            Self::Binary(..) => Binding::Product,
            Self::Negate(_) => Binding::Sign,
            _ => Binding::Operand,
        }
    }

    /// Its text, in brackets unless it binds so tightly.
    fn at_least(&self, binding: Binding) -> String {
        if self.binding() < binding {
            format!("({self})")
        } else {
            self.to_string()
        }
    }
}

/// 200000 becomes `2e5`.
fn shortened(number: Decimal) -> String {
    const LEAST_ZEROS: usize = 4;
    let text = number.to_string();
    let digits = text.trim_end_matches('0');
    let zeros = text.len() - digits.len();
    if number.decimals == 0 && zeros >= LEAST_ZEROS && digits.trim_start_matches('-').len() == 1 {
        return format!("{digits}e{zeros}");
    }
    text
}

fn literal(text: &str) -> String {
    match Decimal::from_token(text.as_bytes()) {
        Some(_) => text.into(),
        None => quoted(text),
    }
}

fn word(text: &str) -> String {
    if text.contains([',', '}', '\\', '"', '“', '$', '\u{200b}']) {
        quoted(text)
    } else {
        text.into()
    }
}

fn quoted(text: &str) -> String {
    let mut result = String::from('"');
    for letter in text.chars() {
        if matches!(letter, '"' | '”' | '\\') {
            result.push('\\');
        }
        result.push(letter);
    }
    result + "\""
}

fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    let texts: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    texts.join(separator)
}
