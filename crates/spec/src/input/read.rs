//! Reading an input by its layout.
//!
//! Each value must be on its own line of the layout, since a solution may read
//! by lines. The spaces within a line, and blank lines at the end, are free.

use std::sync::Arc;

use typed_index_collections::TiVec;

use super::{Input, Row};
use crate::decimal::Decimal;
use crate::limits::{MOST_INPUT_BYTES, MOST_NESTING};
use crate::model::{Ending, Field, Node, Notation, ScopeId, Structure, Variable, VariableId};

/// Why an input does not meet a spec.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct Violation {
    /// From 1.
    pub line: usize,
    pub message: String,
}

type Result<T> = std::result::Result<T, Violation>;

/// It checks the layout, the alphabets and the lists of words, but no rule.
pub(crate) fn read(structure: &Arc<Structure>, text: &[u8]) -> Result<Input> {
    if text.len() > MOST_INPUT_BYTES {
        let message = format!(
            "a spec reads an input of at most {} MB",
            MOST_INPUT_BYTES >> 20
        );
        return Err(Violation { line: 1, message });
    }
    let mut reader = Reader::new(structure, text);
    reader.file()?;
    Ok(reader.input)
}

/// The line, from 1, of each value of each variable.
pub(crate) type Lines = TiVec<VariableId, Vec<u32>>;

/// `text` must have the layout of `structure`.
pub(crate) fn lines(structure: &Arc<Structure>, text: &[u8]) -> Lines {
    let mut reader = Reader::new(structure, text);
    reader.lines = Some(vec![Vec::new(); structure.variables.len()].into());
    _ = reader.file();
    reader.lines.unwrap_or_default()
}

struct Reader<'a> {
    structure: &'a Structure,
    input: Input,
    /// The lines that have not been started, without the blank ones at the end.
    unread: &'a [u8],
    /// What is left of the current line, from its next token.
    line: &'a [u8],
    /// The line that was looked at last.
    peeked: &'a [u8],
    line_number: usize,
    /// A line with no value need not be there, but only so many rounds may read
    /// nothing. Otherwise a short file could claim any number of rows.
    may_miss: usize,
    /// They are recorded only on request.
    lines: Option<Lines>,
}

impl<'a> Reader<'a> {
    fn new(structure: &'a Arc<Structure>, text: &'a [u8]) -> Self {
        Self {
            structure,
            input: Input::blank(structure.clone()),
            unread: text.trim_ascii_end(),
            line: &[],
            peeked: &[],
            line_number: 0,
            may_miss: (text.len() + 1) * MOST_NESTING,
            lines: None,
        }
    }

    fn file(&mut self) -> Result<()> {
        self.block(&self.structure.layout, Row::FILE)?;
        while !self.unread.is_empty() {
            self.start_line();
            self.end_line("the end of the input")?;
        }
        Ok(())
    }

    fn block(&mut self, nodes: &[Node], row: Row) -> Result<()> {
        for node in nodes {
            match node {
                Node::Line(fields) => self.fields(fields, row)?,
                Node::Repeat {
                    scope,
                    ending: Ending::Counted,
                    body,
                } => {
                    for index in self.open_group(*scope, row)? {
                        self.round(body, Row::new(*scope, index))?;
                    }
                }
                Node::Repeat {
                    scope,
                    ending: Ending::Open { rounds, sentinel },
                    body,
                } => {
                    let count = self.rounds(*scope, sentinel.as_deref(), body)?;
                    self.push(*rounds, count as i64);
                }
                Node::OneOf {
                    choice,
                    alternatives,
                } => self.one_of(*choice, alternatives, row)?,
            }
        }
        Ok(())
    }

    fn round(&mut self, body: &[Node], row: Row) -> Result<()> {
        let before = self.unread.len();
        self.block(body, row)?;
        if self.unread.len() < before {
            return Ok(());
        }
        if self.may_miss == 0 {
            return Err(self.violation("a `repeat` has too many rounds with no line".into()));
        }
        self.may_miss -= 1;
        Ok(())
    }

    /// The rows of `scope` under `parent`. Lists of one length share them.
    fn open_group(&mut self, scope: ScopeId, parent: Row) -> Result<std::ops::Range<usize>> {
        if self.input.starts[scope].len() == parent.index + 1 {
            let length = self
                .input
                .evaluate(&self.structure.scopes[scope].length, parent);
            if !(0..=MOST_INPUT_BYTES as i128).contains(&length) {
                return Err(self.violation(format!("a list cannot have the length {length}")));
            }
            let end = self.input.rows(scope) + length as usize;
            self.input.starts[scope].push(end);
        }
        Ok(self.input.group(scope, parent.index))
    }

    /// Reads a `repeat until`, and returns how often it went round.
    fn rounds(
        &mut self,
        scope: ScopeId,
        sentinel: Option<&[String]>,
        body: &[Node],
    ) -> Result<usize> {
        let first = self.input.rows(scope);
        self.input.starts[scope].push(first);
        let group = self.input.starts[scope].len() - 1;
        let mut next = first;
        while !self.take_ending(sentinel)? {
            self.input.starts[scope][group] = next + 1;
            self.round(body, Row::new(scope, next))?;
            next += 1;
        }
        Ok(next - first)
    }

    fn take_ending(&mut self, sentinel: Option<&[String]>) -> Result<bool> {
        let Some(sentinel) = sentinel else {
            return Ok(self.unread.is_empty());
        };
        if tokens(self.next_line()).eq(sentinel.iter().map(String::as_bytes)) {
            self.start_line();
            return Ok(true);
        }
        if self.unread.is_empty() {
            self.start_line();
            return Err(self.expected(&format!("the line `{}`", sentinel.join(" ")), b""));
        }
        Ok(false)
    }

    fn one_of(
        &mut self,
        choice: VariableId,
        alternatives: &[(ScopeId, Vec<Field>)],
        row: Row,
    ) -> Result<()> {
        let found = tokens(self.next_line()).next().unwrap_or_default();
        let tags = alternatives.iter().map(|(_, fields)| Field::tag_of(fields));
        let Some(chosen) = tags.clone().position(|tag| tag.as_bytes() == found) else {
            self.start_line();
            let tags: Vec<&str> = tags.collect();
            return Err(self.expected(&format!("one of {{{}}}", tags.join(" ")), found));
        };
        self.push(choice, chosen as i64);
        for (scope, fields) in alternatives {
            for index in self.open_group(*scope, row)? {
                self.fields(fields, Row::new(*scope, index))?;
            }
        }
        Ok(())
    }

    fn fields(&mut self, fields: &[Field], row: Row) -> Result<()> {
        let before = self.unread;
        self.start_line();
        let whole = self.line;
        for (index, field) in fields.iter().enumerate() {
            match *field {
                Field::Literal(ref literal) => {
                    let token = self.token();
                    if token != literal.as_bytes() {
                        return Err(self.expected(&format!("`{literal}`"), token));
                    }
                }
                Field::Value(variable) => self.value(variable)?,
                Field::Array { element, counter } => {
                    if let Some(counter) = counter {
                        let after = fields.len() - index - 1;
                        let count = tokens(self.line).count().saturating_sub(after);
                        self.push(counter, count as i64);
                    }
                    for _ in self.open_group(self.structure.scope_of(element), row)? {
                        if self.line.is_empty() {
                            return Err(
                                self.expected(&describe(&self.structure.variables[element]), b"")
                            );
                        }
                        self.value(element)?;
                    }
                }
            }
        }

        let is_missing = before.is_empty() || (!whole.is_empty() && self.line.len() == whole.len());
        if !is_missing {
            return self.end_line("the end of the line");
        }
        self.unread = before;
        self.line_number -= 1;
        Ok(())
    }

    fn value(&mut self, id: VariableId) -> Result<()> {
        let variable = &self.structure.variables[id];
        let token = self.token();
        let value = match variable.notation {
            Notation::Text { letters } => Some(self.letters(letters, token)?),
            Notation::Word(ref words) => {
                let index = words.iter().position(|word| word.as_bytes() == token);
                index.map(|index| index as i64)
            }
            _ => Decimal::from_token(token)
                .and_then(|number| number.units_at(variable.decimals()))
                .filter(|value| variable.members.is_empty() || variable.members.contains(value)),
        };
        let Some(value) = value else {
            return Err(self.expected(&describe(variable), token));
        };
        self.push(id, value);
        Ok(())
    }

    /// Returns the length of `token`.
    fn letters(&mut self, id: VariableId, token: &[u8]) -> Result<i64> {
        let variable = &self.structure.variables[id];
        let stray = token
            .iter()
            .position(|&byte| variable.members.binary_search(&byte.into()).is_err());
        if let Some(index) = stray {
            let letter = String::from_utf8_lossy(&token[index..token.len().min(index + 4)]);
            let letter = letter.chars().next().unwrap_or_default().escape_debug();
            return Err(self.violation(format!(
                "`{letter}` is not in the alphabet of {}",
                variable.name
            )));
        }
        for &byte in token {
            self.push(id, byte.into());
        }
        self.input.starts[variable.scope].push(self.input.columns[id].len());
        Ok(token.len() as i64)
    }

    fn push(&mut self, variable: VariableId, value: i64) {
        self.input.columns[variable].push(value);
        if let Some(lines) = &mut self.lines {
            lines[variable].push(self.line_number.max(1) as u32);
        }
    }

    /// It remembers its result, since many missing lines may come before one
    /// long line.
    fn next_line(&mut self) -> &'a [u8] {
        if self.peeked.as_ptr() != self.unread.as_ptr() {
            let mut lines = self.unread.split(|&byte| byte == b'\n');
            self.peeked = lines.next().unwrap_or_default();
        }
        self.peeked
    }

    fn start_line(&mut self) {
        let line = self.next_line();
        self.unread = self.unread.get(line.len() + 1..).unwrap_or_default();
        self.line = line.trim_ascii();
        self.line_number += 1;
    }

    fn end_line(&mut self, expected: &str) -> Result<()> {
        match self.token() {
            [] => Ok(()),
            extra => Err(self.expected(expected, extra)),
        }
    }

    /// It is empty at the end of the line.
    fn token(&mut self) -> &'a [u8] {
        let end = self.line.iter().position(u8::is_ascii_whitespace);
        let (token, rest) = self.line.split_at(end.unwrap_or(self.line.len()));
        self.line = rest.trim_ascii_start();
        token
    }

    fn expected(&self, what: &str, found: &[u8]) -> Violation {
        const SHOWN: usize = 30;
        let found = if !found.is_empty() {
            let start = String::from_utf8_lossy(&found[..found.len().min(SHOWN)]);
            format!("`{}`", start.escape_debug())
        } else if self.unread.is_empty() {
            "the end of the input".into()
        } else {
            "the end of the line".into()
        };
        self.violation(format!("expected {what}, but found {found}"))
    }

    fn violation(&self, message: String) -> Violation {
        Violation {
            line: self.line_number.max(1),
            message,
        }
    }
}

pub(crate) fn tokens(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace)
        .filter(|token| !token.is_empty())
}

fn describe(variable: &Variable) -> String {
    let kind = match variable.decimals() {
        _ if variable.is_length() => "a string".into(),
        _ if !variable.members.is_empty() => "one of its list".into(),
        0 => "a whole number".into(),
        decimals => format!("a number with at most {decimals} decimals"),
    };
    format!("{}, {kind}", variable.name)
}
