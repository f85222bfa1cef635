//! Giving the slots of a layout their kinds and their names.

use std::collections::{BTreeMap, BTreeSet};

use super::NoSpec;
use super::layout::{Cell, Count, Cursor, Example, Formula, Layout, Line, Reading, Shape, Slot};
use super::probe::Prober;
use super::statement::{compare, constraint, number};
use crate::decimal::Decimal;
use crate::error::Place;
use crate::limits::MOST_DECIMALS;
use crate::syntax::{
    Alternative, Claim, Comparison, Document, Expression, Item, Name, Operator, Repetition,
    Statement,
};

/// The most words in a list that is inferred.
const MOST_WORDS: usize = 100;

/// So few words are a list of keywords, if they repeat.
const FEW_WORDS: usize = 10;

const SIZE_NAMES: [&str; 5] = ["N", "M", "K", "Q", "L"];
const TEXT_NAMES: [&str; 3] = ["S", "W", "R"];
const VALUE_NAMES: [&str; 10] = ["A", "B", "C", "D", "E", "F", "G", "X", "Y", "Z"];

enum TokenKind {
    Number { decimals: u32 },
    Words(Vec<String>),
    Text(Vec<u8>),
}

/// What the tokens of one slot are like.
struct Tokens<'a> {
    /// An example, and the offset in it of one of the tokens.
    first: (&'a [u8], usize),
    count: usize,
    /// It has these if all are numbers.
    digits: Option<Digits>,
    /// It stops growing past [`MOST_WORDS`].
    words: BTreeSet<&'a [u8]>,
    has_letter: [bool; 256],
    shortest: usize,
    longest: usize,
    /// The scalars that have always been equal to the token's length.
    lengths: Vec<Slot>,
    has_irregular_spaces: bool,
}

/// The most digits that some numbers have on each side of the point.
#[derive(Clone, Copy, Default)]
struct Digits {
    whole: u32,
    decimals: u32,
}

impl Digits {
    fn with(self, number: Decimal) -> Self {
        let all = number.units.unsigned_abs().max(1).ilog10() + 1;
        Self {
            whole: self.whole.max(all.saturating_sub(number.decimals)),
            decimals: self.decimals.max(number.decimals),
        }
    }
}

/// A spec with only the constraints that give each name its kind.
pub(super) fn skeleton(
    layout: &Layout,
    examples: &[Example<'_>],
    mut prober: Option<&mut Prober<'_>>,
) -> Result<Document, NoSpec> {
    let mut seen: BTreeMap<Slot, Tokens<'_>> = BTreeMap::new();
    for example in examples {
        let mut reading = Reading {
            example,
            cursor: &mut Cursor::default(),
            tags: &mut layout.tags.clone(),
            sink: Some(&mut |slot, token, line, cursor| {
                seen.entry(slot)
                    .or_insert_with(|| Tokens::new(example, token, cursor))
                    .add(token, line, cursor);
            }),
        };
        reading.whole(&layout.shapes);
    }

    let mut naming = Naming {
        layout,
        kinds: BTreeMap::new(),
        sizes: Vec::new(),
        names: BTreeMap::new(),
        document: Document::default(),
    };
    for (&slot, tokens) in &seen {
        let kind = tokens.kind(prober.as_deref_mut()).ok_or(NoSpec::FreeText)?;
        if matches!(kind, TokenKind::Text(_)) {
            naming.sizes.extend(tokens.lengths.last());
        }
        naming.kinds.insert(slot, kind);
    }
    naming.find_sizes(&layout.shapes);
    naming.name_case_count();
    naming.document.layout = naming.block(&layout.shapes);
    Ok(naming.document)
}

impl<'a> Tokens<'a> {
    /// `first` is a token of `example`.
    fn new(example: &Example<'a>, first: &[u8], cursor: &Cursor) -> Self {
        Self {
            first: (
                example.text,
                first.as_ptr().addr() - example.text.as_ptr().addr(),
            ),
            count: 0,
            digits: Some(Digits::default()),
            words: BTreeSet::new(),
            has_letter: [false; 256],
            shortest: usize::MAX,
            longest: 0,
            lengths: (0..cursor.numbers.len()).collect(),
            has_irregular_spaces: false,
        }
    }

    fn add(&mut self, token: &'a [u8], line: Line<'a>, cursor: &Cursor) {
        self.count += 1;
        self.shortest = self.shortest.min(token.len());
        self.longest = self.longest.max(token.len());
        if self.words.len() <= MOST_WORDS {
            self.words.insert(token);
        }
        for &byte in token {
            self.has_letter[usize::from(byte)] = true;
        }
        self.lengths
            .retain(|&slot| line.width == 1 && cursor.number(slot) == Some(token.len() as i64));
        let number =
            Decimal::from_token(token).filter(|number| i64::try_from(number.units).is_ok());
        self.digits = self
            .digits
            .zip(number)
            .map(|(most, number)| most.with(number));

        // A line is looked at once, for its first token.
        if line.text.trim_ascii_start().as_ptr() == token.as_ptr() {
            let letters: usize = line.tokens().map(<[u8]>::len).sum();
            self.has_irregular_spaces |= letters + line.width - 1 != line.text.len();
        }
    }

    fn alphabet(&self) -> Vec<u8> {
        (0..=u8::MAX)
            .filter(|&byte| self.has_letter[usize::from(byte)])
            .collect()
    }

    fn kind(&self, prober: Option<&mut Prober<'_>>) -> Option<TokenKind> {
        if let Some(decimals) = self.decimals() {
            return Some(TokenKind::Number { decimals });
        }
        let alphabet = self.alphabet();
        if self.has_irregular_spaces || !alphabet.iter().all(u8::is_ascii_graphic) {
            return None;
        }

        let is_validated = prober.is_some();
        let is_text = self.has_stated_length()
            || self.longest == 1
            || (self.has_free_letters(&alphabet) && !self.are_keywords(prober));
        if !is_text && self.words.len() <= MOST_WORDS {
            let words = self
                .words
                .iter()
                .map(|word| String::from_utf8_lossy(word).into());
            return Some(TokenKind::Words(words.collect()));
        }
        (is_text || is_validated).then_some(TokenKind::Text(alphabet))
    }

    /// The number of decimals, if the tokens are numbers that a spec can hold.
    /// Digits whose count the input states are a string.
    fn decimals(&self) -> Option<u32> {
        /// Any number with so many digits fits in 64 bits.
        const SAFE_DIGITS: u32 = 18;
        let Digits { whole, decimals } = self.digits?;
        let fits = decimals == 0 || (decimals <= MOST_DECIMALS && decimals + whole <= SAFE_DIGITS);
        let is_digit_string =
            self.has_stated_length() && self.alphabet().iter().all(u8::is_ascii_digit);
        (fits && !is_digit_string).then_some(decimals)
    }

    /// Whether an earlier value gives each token's length. For short tokens
    /// that is often a coincidence, though less so if they are binary.
    fn has_stated_length(&self) -> bool {
        let is_binary = self.alphabet().iter().all(|letter| b"01".contains(letter));
        let convincing_length = if is_binary { 2 } else { 3 };
        !self.lengths.is_empty() && self.longest >= convincing_length
    }

    /// Whether a few words repeat and, if there is a validator, it allows no
    /// other.
    fn are_keywords(&self, prober: Option<&mut Prober<'_>>) -> bool {
        if self.words.len() > FEW_WORDS || self.count < 2 * self.words.len() {
            return false;
        }
        let (example, offset) = self.first;
        let mut letters = self.alphabet().into_iter();
        let (Some(prober), Some(other)) =
            (prober, letters.rfind(|&letter| letter != example[offset]))
        else {
            return true;
        };
        let mut changed = example.to_vec();
        changed[offset] = other;
        !prober.accepts_text(&changed)
    }

    /// Whether any letter could probably stand anywhere. That is not so in
    /// `Alice`, in `12:30`, or in a long number, which has no leading zero.
    fn has_free_letters(&self, alphabet: &[u8]) -> bool {
        let has_digit = alphabet.iter().any(u8::is_ascii_digit);
        let is_grid = self.shortest == self.longest
            && !has_digit
            && alphabet.iter().any(u8::is_ascii_punctuation);
        let has_leading_zero = self.words.iter().any(|word| word[0] == b'0');
        let are_free_digits = has_leading_zero || !alphabet.contains(&b'0');
        is_grid
            || alphabet.iter().all(u8::is_ascii_lowercase)
            || alphabet.iter().all(u8::is_ascii_uppercase)
            || alphabet.iter().all(u8::is_ascii_punctuation)
            || (alphabet.iter().all(u8::is_ascii_digit) && are_free_digits)
    }
}

struct Naming<'a> {
    layout: &'a Layout,
    kinds: BTreeMap<Slot, TokenKind>,
    sizes: Vec<Slot>,
    names: BTreeMap<Slot, String>,
    document: Document,
}

impl Naming<'_> {
    fn find_sizes(&mut self, shapes: &[Shape]) {
        for shape in shapes {
            match shape {
                Shape::Line(cells) => {
                    for cell in cells {
                        if let Cell::Array(_, Some(length)) = cell {
                            self.sizes.extend(length.slots());
                        }
                    }
                }
                Shape::Repeat(count, body) => {
                    if let Count::Times(formula) = count {
                        self.sizes.extend(formula.slots());
                    }
                    self.find_sizes(body);
                }
                Shape::Tagged => {}
            }
        }
    }

    fn name_case_count(&mut self) {
        if let [Shape::Line(cells), Shape::Repeat(Count::Times(_), body)] = &self.layout.shapes[..]
            && let [Cell::Scalar(slot)] = cells[..]
            && body.len() > 1
        {
            self.names.insert(slot, "T".into());
        }
    }

    fn block(&mut self, shapes: &[Shape]) -> Vec<Statement> {
        shapes.iter().map(|shape| self.statement(shape)).collect()
    }

    fn statement(&mut self, shape: &Shape) -> Statement {
        let place = Place::default();
        match shape {
            Shape::Line(cells) if cells.is_empty() => {
                Statement::Line(vec![Item::Literal(String::new())])
            }
            Shape::Line(cells) => {
                Statement::Line(cells.iter().map(|cell| self.item(cell)).collect())
            }
            Shape::Repeat(count, body) => {
                let repetition = match count {
                    Count::Times(formula) => Repetition::Times(self.expression(*formula)),
                    Count::UntilLine(line) => {
                        let line = String::from_utf8_lossy(line);
                        Repetition::UntilLine(line.split(' ').map(String::from).collect())
                    }
                    Count::UntilEnd => Repetition::UntilEnd,
                };
                Statement::Repeat(place, repetition, self.block(body))
            }
            Shape::Tagged => {
                let mut tags: Vec<_> = self.layout.tags.iter().enumerate().collect();
                tags.sort_by_key(|(_, tag)| &tag.text);
                let alternatives = tags.into_iter().map(|(index, tag)| Alternative {
                    place,
                    tag: String::from_utf8_lossy(&tag.text).into(),
                    items: tag
                        .slots(index)
                        .map(|slot| Item::Value(self.declare(slot)))
                        .collect(),
                });
                Statement::OneOf(place, alternatives.collect())
            }
        }
    }

    fn item(&mut self, cell: &Cell) -> Item {
        match *cell {
            Cell::Scalar(slot) => Item::Value(self.declare(slot)),
            Cell::Array(slot, length) => {
                Item::Array(self.declare(slot), length.map(|each| self.expression(each)))
            }
        }
    }

    fn declare(&mut self, slot: Slot) -> Name {
        let choices: &[&str] = match self.kinds.get(&slot) {
            Some(TokenKind::Text(_) | TokenKind::Words(_)) => &TEXT_NAMES,
            _ if self.sizes.contains(&slot) => &SIZE_NAMES,
            _ => &VALUE_NAMES,
        };
        let unused = self.unused_name(choices);
        self.names.entry(slot).or_insert(unused);

        let name = self.name(slot);
        let claim = match self.kinds.remove(&slot) {
            Some(TokenKind::Text(alphabet)) => Claim::Alphabet(vec![name.clone()], alphabet),
            Some(TokenKind::Words(words)) => Claim::Words(vec![name.clone()], words),
            // This bound only shows the decimals. The facts replace it.
            Some(TokenKind::Number { decimals }) => {
                let zero = Expression::Number(Decimal { units: 0, decimals });
                compare(zero, Comparison::AtMost, Expression::Name(name.clone()))
            }
            None => return name,
        };
        self.document.constraints.push(constraint(claim));
        name
    }

    fn unused_name(&self, choices: &[&str]) -> String {
        let suffixes =
            std::iter::once(String::new()).chain((2..).map(|round: usize| round.to_string()));
        let mut all = suffixes.flat_map(|suffix| {
            choices
                .iter()
                .map(move |choice| format!("{choice}{suffix}"))
        });
        all.find(|name| !self.names.values().any(|taken| taken == name))
            .unwrap_or_default()
    }

    fn name(&self, slot: Slot) -> Name {
        Name::new(&self.names[&slot])
    }

    fn expression(&self, formula: Formula) -> Expression {
        let operands: Vec<Expression> = formula
            .slots()
            .into_iter()
            .map(|slot| Expression::Name(self.name(slot)))
            .collect();
        let [first, second] = [0, 1].map(|index| operands.get(index).cloned().unwrap_or(number(0)));
        match formula {
            Formula::Constant(value) => number(value.into()),
            Formula::Linear {
                factor: 1, offset, ..
            } => first.offset_by(offset.into()),
            Formula::Linear { factor, offset, .. } => {
                Expression::binary(Operator::Multiply, number(factor.into()), first)
                    .offset_by(offset.into())
            }
            Formula::Sum(..) => Expression::binary(Operator::Add, first, second),
            Formula::Product(..) => Expression::binary(Operator::Multiply, first, second),
            Formula::PowerOfTwo(_) => Expression::binary(Operator::Power, number(2), first),
        }
    }
}
