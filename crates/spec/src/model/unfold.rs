//! Making the [`Structure`] of a layout.

use super::declarations::{Declarations, Declared};
use super::lower::Lowering;
use super::structure::{
    Ending, Field, Node, Notation, Scope, ScopeId, ScopeKind, Structure, Variable, VariableId,
};
use super::term::{Operation, Term};
use crate::error::{Mistake, Place};
use crate::limits::MOST_NAMES;
use crate::syntax::{Alternative, Document, Expression, Item, Name, Repetition, Statement};

impl Structure {
    pub fn new(document: &Document) -> Result<Self, Mistake> {
        let file = Scope {
            parent: ScopeId::FILE,
            depth: 0,
            length: Term::Constant(1),
            kind: ScopeKind::File,
        };
        let mut unfolding = Unfolding {
            structure: Self {
                scopes: vec![file].into(),
                variables: Vec::new().into(),
                layout: Vec::new(),
            },
            declarations: Declarations::collect(&document.constraints)?,
        };
        let layout = unfolding.block(&document.layout, ScopeId::FILE)?;
        Ok(Self {
            layout,
            ..unfolding.structure
        })
    }
}

struct Unfolding {
    structure: Structure,
    declarations: Declarations,
}

impl Unfolding {
    fn block(&mut self, statements: &[Statement], scope: ScopeId) -> Result<Vec<Node>, Mistake> {
        let mut nodes = Vec::new();
        for (index, statement) in statements.iter().enumerate() {
            let is_last = scope == ScopeId::FILE && index + 1 == statements.len();
            nodes.push(match statement {
                Statement::Line(items) => Node::Line(self.fields(items, scope)?),
                Statement::OneOf(place, alternatives) => {
                    self.one_of(*place, alternatives, scope)?
                }
                Statement::Repeat(place, Repetition::UntilEnd, _) if !is_last => {
                    let message = "`repeat until EOF` must come last, and not inside a `repeat`";
                    return Err(Mistake::new(*place, message));
                }
                Statement::Repeat(place, repetition, body) => {
                    self.repeat(*place, repetition, body, scope)?
                }
            });
        }
        Ok(nodes)
    }

    fn repeat(
        &mut self,
        place: Place,
        repetition: &Repetition,
        body: &[Statement],
        parent: ScopeId,
    ) -> Result<Node, Mistake> {
        let sentinel = match repetition {
            Repetition::Times(count) => {
                let scope = self.counted_list(count, place, parent)?;
                let body = self.block(body, scope)?;
                return Ok(Node::Repeat {
                    scope,
                    ending: Ending::Counted,
                    body,
                });
            }
            Repetition::UntilLine(tokens) => Some(tokens.clone()),
            Repetition::UntilEnd => None,
        };
        let unnamed = Name {
            text: String::new(),
            place,
        };
        let rounds = self.add(&unnamed, parent, Notation::Rounds, Vec::new());
        let scope = self.scope(parent, Term::Variable(rounds), ScopeKind::List);
        let body = self.block(body, scope)?;

        let variables = &mut self.structure.variables;
        let first = variables[rounds..].iter().find(|each| each.is_in_layout());
        variables[rounds].name = first.map(|each| each.name.clone()).unwrap_or_default();
        Ok(Node::Repeat {
            scope,
            ending: Ending::Open { rounds, sentinel },
            body,
        })
    }

    fn one_of(
        &mut self,
        place: Place,
        alternatives: &[Alternative],
        parent: ScopeId,
    ) -> Result<Node, Mistake> {
        let unnamed = Name {
            text: String::new(),
            place,
        };
        let indices = (0..alternatives.len() as i64).collect();
        let choice = self.add(&unnamed, parent, Notation::Choice, indices);
        let mut unfolded = Vec::new();
        for (index, alternative) in (0..).zip(alternatives) {
            self.ensure_room(alternative.place)?;
            let is_chosen = Term::binary(
                Operation::Equals,
                Term::Variable(choice),
                Term::Constant(index),
            );
            let tag = &alternative.tag;
            let scope = self.scope(parent, is_chosen, ScopeKind::Alternative(tag.clone()));
            let mut fields = vec![Field::Literal(tag.clone())];
            fields.extend(self.fields(&alternative.items, scope)?);
            unfolded.push((scope, fields));
        }
        Ok(Node::OneOf {
            choice,
            alternatives: unfolded,
        })
    }

    fn fields(&mut self, items: &[Item], scope: ScopeId) -> Result<Vec<Field>, Mistake> {
        let mut fields = Vec::new();
        let mut has_open_array = false;
        for item in items {
            match item {
                Item::Literal(text) if text.is_empty() => {}
                Item::Literal(text) => fields.push(Field::Literal(text.clone())),
                Item::Value(name) => fields.push(Field::Value(self.declare(name, scope)?)),
                Item::Array(name, _) if has_open_array => {
                    let message = "no array can follow one that takes the rest of the line";
                    return Err(Mistake::new(name.place, message));
                }
                Item::Array(name, length) => {
                    has_open_array = length.is_none();
                    fields.push(self.array(name, length.as_ref(), scope)?);
                }
            }
        }
        Ok(fields)
    }

    fn array(
        &mut self,
        name: &Name,
        length: Option<&Expression>,
        parent: ScopeId,
    ) -> Result<Field, Mistake> {
        let (scope, counter) = if let Some(length) = length {
            (self.counted_list(length, name.place, parent)?, None)
        } else {
            let counter = self.add(name, parent, Notation::Elements, Vec::new());
            (
                self.scope(parent, Term::Variable(counter), ScopeKind::List),
                Some(counter),
            )
        };
        Ok(Field::Array {
            element: self.declare(name, scope)?,
            counter,
        })
    }

    fn counted_list(
        &mut self,
        count: &Expression,
        place: Place,
        parent: ScopeId,
    ) -> Result<ScopeId, Mistake> {
        self.ensure_room(place)?;
        let length = Lowering::within(&self.structure, parent).length(count, place)?;
        Ok(self.scope(parent, length, ScopeKind::List))
    }

    fn scope(&mut self, parent: ScopeId, length: Term, kind: ScopeKind) -> ScopeId {
        let scopes = &mut self.structure.scopes;
        let same = scopes.position(|scope| {
            scope.parent == parent && scope.length == length && scope.kind == kind
        });
        let depth = scopes[parent].depth + 1;
        same.unwrap_or_else(|| {
            scopes.push_and_get_key(Scope {
                parent,
                depth,
                length,
                kind,
            })
        })
    }

    fn declare(&mut self, name: &Name, scope: ScopeId) -> Result<VariableId, Mistake> {
        self.ensure_room(name.place)?;
        self.ensure_new(name, scope)?;
        Ok(match self.declarations.kind(&name.text) {
            Declared::Number { decimals } => {
                self.add(name, scope, Notation::Number { decimals }, Vec::new())
            }
            Declared::Listed { decimals, members } => {
                self.add(name, scope, Notation::Number { decimals }, members)
            }
            Declared::Word(words) => {
                let indices = (0..words.len() as i64).collect();
                self.add(name, scope, Notation::Word(words), indices)
            }
            Declared::Text(alphabet) => {
                let length = self.add(name, scope, Notation::Elements, Vec::new());
                let inner = self.scope(scope, Term::Variable(length), ScopeKind::Letters);
                let codes = alphabet.into_iter().map(i64::from).collect();
                let letters = self.add(name, inner, Notation::Letter, codes);
                self.structure.variables[length].notation = Notation::Text { letters };
                length
            }
        })
    }

    fn ensure_room(&self, place: Place) -> Result<(), Mistake> {
        let structure = &self.structure;
        if structure.variables.len().max(structure.scopes.len()) < MOST_NAMES {
            return Ok(());
        }
        let message = format!("a layout may have at most {MOST_NAMES} names and lists");
        Err(Mistake::new(place, message))
    }

    fn ensure_new(&self, name: &Name, scope: ScopeId) -> Result<(), Mistake> {
        let structure = &self.structure;
        for earlier in structure.named(&name.text) {
            let own = structure.alternative_around(scope);
            let other = structure.alternative_around(structure.scope_of(earlier));
            if own.is_none() || other.is_none() || own == other {
                let message = format!("the layout already has {name}; give this one another name");
                return Err(Mistake::new(name.place, message));
            }
        }
        Ok(())
    }

    fn add(
        &mut self,
        name: &Name,
        scope: ScopeId,
        notation: Notation,
        members: Vec<i64>,
    ) -> VariableId {
        self.structure.variables.push_and_get_key(Variable {
            name: name.text.clone(),
            place: name.place,
            scope,
            notation,
            members,
        })
    }
}
