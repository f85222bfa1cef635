//! A spec as it is written. [`parse`] reads one, and `Display` prints it.

mod constraint;
mod expression;
mod layout;
mod lexeme;
mod print;
mod sections;

pub(crate) use self::sections::parse;
use crate::decimal::Decimal;
use crate::error::Place;

/// In an expression, this stands for the number of the row, from 1.
pub(crate) const POSITION: &str = "i";

#[derive(Clone, Debug, Default)]
pub(crate) struct Document {
    pub layout: Vec<Statement>,
    pub constraints: Vec<Constraint>,
}

#[derive(Clone, Debug)]
pub(crate) enum Statement {
    Line(Vec<Item>),
    Repeat(Place, Repetition, Vec<Statement>),
    OneOf(Place, Vec<Alternative>),
}

#[derive(Clone, Debug)]
pub(crate) enum Repetition {
    Times(Expression),
    /// Up to a line with these tokens.
    UntilLine(Vec<String>),
    UntilEnd,
}

#[derive(Clone, Debug)]
pub(crate) struct Alternative {
    pub place: Place,
    pub tag: String,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug)]
pub(crate) enum Item {
    Literal(String),
    Value(Name),
    /// With no length, it takes the rest of the line.
    Array(Name, Option<Expression>),
}

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub text: String,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub(crate) struct Constraint {
    pub place: Place,
    pub claim: Claim,
}

#[derive(Clone, Debug)]
pub(crate) enum Claim {
    /// Comparison `k` holds between every operand of list `k` and every operand
    /// of list `k + 1`.
    Chain(Vec<Vec<Expression>>, Vec<Comparison>),
    /// The letters are in order.
    Alphabet(Vec<Name>, Vec<u8>),
    Words(Vec<Name>, Vec<String>),
    Property(Property, Vec<Expression>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Property {
    Distinct,
    Sorted,
    Permutation,
    Tree,
    Connected,
    Simple,
    Matched,
}

#[derive(Clone, Debug)]
pub(crate) enum Expression {
    Number(Decimal),
    Name(Name),
    Quoted(Place, String),
    Negate(Box<Expression>),
    /// `|X|`: the length of a string, or the absolute value of a number.
    Bars(Place, Box<Expression>),
    Binary(Place, Operator, Box<[Expression; 2]>),
    Call(Place, Function, Vec<Expression>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Function {
    Len,
    Sum,
    Count,
    Min,
    Max,
    Abs,
}

impl Name {
    /// One that is not from any text.
    pub fn new(text: &str) -> Self {
        Self {
            text: text.into(),
            place: Place::default(),
        }
    }
}

impl Expression {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(Place::default(), operator, [left, right].into())
    }

    pub fn call(function: Function, arguments: impl Into<Vec<Self>>) -> Self {
        Self::Call(Place::default(), function, arguments.into())
    }

    pub fn offset_by(self, offset: i128) -> Self {
        let amount = Self::Number(Decimal::whole(offset.abs()));
        match offset {
            0 => self,
            1.. => Self::binary(Operator::Add, self, amount),
            ..0 => Self::binary(Operator::Subtract, self, amount),
        }
    }

    /// Every name in it, from left to right.
    pub fn names(&self) -> Vec<&Name> {
        match self {
            Self::Number(_) | Self::Quoted(..) => Vec::new(),
            Self::Name(name) => vec![name],
            Self::Negate(operand) | Self::Bars(_, operand) => operand.names(),
            Self::Binary(_, _, operands) => operands.iter().flat_map(Self::names).collect(),
            Self::Call(_, _, arguments) => arguments.iter().flat_map(Self::names).collect(),
        }
    }
}

impl Claim {
    /// Each comparison between two operands that it makes.
    pub fn links(&self) -> Vec<(&Expression, Comparison, &Expression)> {
        let Self::Chain(lists, comparisons) = self else {
            return Vec::new();
        };
        let mut links = Vec::new();
        for (pair, &comparison) in lists.windows(2).zip(comparisons) {
            for left in &pair[0] {
                links.extend(pair[1].iter().map(|right| (left, comparison, right)));
            }
        }
        links
    }

    /// Every name in it, from left to right.
    pub fn names(&self) -> Vec<&Name> {
        match self {
            Self::Chain(lists, _) => lists.iter().flatten().flat_map(Expression::names).collect(),
            Self::Alphabet(names, _) | Self::Words(names, _) => names.iter().collect(),
            Self::Property(_, arguments) => arguments.iter().flat_map(Expression::names).collect(),
        }
    }
}
