//! Printing an input.

use std::io::Write;

use super::{Input, Row};
use crate::decimal::Decimal;
use crate::model::{Ending, Field, Node, Notation, VariableId};

impl Input {
    /// With one space between tokens, and LF after every line.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut text = Vec::new();
        self.write_block(&self.structure.layout, Row::FILE, &mut text);
        text
    }

    fn write_block(&self, nodes: &[Node], row: Row, text: &mut Vec<u8>) {
        for node in nodes {
            match node {
                Node::Line(fields) => self.write_line(fields, row.index, text),
                Node::Repeat {
                    scope,
                    ending,
                    body,
                } => {
                    for index in self.group(*scope, row.index) {
                        self.write_block(body, Row::new(*scope, index), text);
                    }
                    if let Ending::Open {
                        sentinel: Some(tokens),
                        ..
                    } = ending
                    {
                        text.extend(tokens.join(" ").bytes());
                        text.push(b'\n');
                    }
                }
                Node::OneOf {
                    choice,
                    alternatives,
                } => {
                    let (scope, fields) = &alternatives[self.columns[*choice][row.index] as usize];
                    self.write_line(fields, self.group(*scope, row.index).start, text);
                }
            }
        }
    }

    fn write_line(&self, fields: &[Field], row: usize, text: &mut Vec<u8>) {
        let start = text.len();
        for field in fields {
            match *field {
                Field::Literal(ref token) => {
                    text.extend(token.bytes());
                    text.push(b' ');
                }
                Field::Value(variable) => self.write_value(variable, row, text),
                Field::Array { element, .. } => {
                    for index in self.group(self.structure.scope_of(element), row) {
                        self.write_value(element, index, text);
                    }
                }
            }
        }
        text.truncate(start + text[start..].trim_ascii_end().len());
        text.push(b'\n');
    }

    /// With a space after it.
    fn write_value(&self, variable: VariableId, row: usize, text: &mut Vec<u8>) {
        let value = self.columns[variable][row];
        match self.structure.variables[variable].notation {
            Notation::Word(ref words) => text.extend(words[value as usize].bytes()),
            Notation::Text { letters } => {
                let codes =
                    &self.columns[letters][self.group(self.structure.scope_of(letters), row)];
                text.extend(codes.iter().map(|&code| code as u8));
            }
            Notation::Number {
                decimals: decimals @ 1..,
            } => {
                // A vector takes every write.
                _ = write!(
                    text,
                    "{}",
                    Decimal {
                        units: value.into(),
                        decimals
                    }
                );
            }
            _ => text.extend_from_slice(itoa::Buffer::new().format(value).as_bytes()),
        }
        text.push(b' ');
    }
}
