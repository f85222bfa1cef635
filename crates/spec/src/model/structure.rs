//! The scopes and the variables of a spec, and where each is in the text.

use std::iter::successors;

use typed_index_collections::TiVec;

use super::term::Term;
use crate::error::Place;

macro_rules! index_type {
    ($name:ident) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(usize);

        impl From<usize> for $name {
            fn from(index: usize) -> Self {
                Self(index)
            }
        }

        impl From<$name> for usize {
            fn from(id: $name) -> Self {
                id.0
            }
        }
    };
}

index_type!(ScopeId);
index_type!(VariableId);

impl ScopeId {
    pub const FILE: Self = Self(0);
}

#[derive(Debug)]
pub(crate) struct Structure {
    /// Each comes after its parent.
    pub scopes: TiVec<ScopeId, Scope>,
    /// In the order of the layout.
    pub variables: TiVec<VariableId, Variable>,
    pub layout: Vec<Node>,
}

/// Lists that have the same length and the same parent are one scope, so that
/// `A[N]` and `B[N]` are the columns of one table.
#[derive(Debug)]
pub(crate) struct Scope {
    /// The file is its own parent.
    pub parent: ScopeId,
    pub depth: usize,
    /// How many rows it has for one row of its parent. Those are a *group*.
    pub length: Term,
    pub kind: ScopeKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ScopeKind {
    File,
    List,
    Letters,
    /// It has one row where this tag was chosen, and otherwise none.
    Alternative(String),
}

#[derive(Debug)]
pub(crate) struct Variable {
    /// For one that is not printed, the name of a variable that it counts.
    pub name: String,
    pub place: Place,
    pub scope: ScopeId,
    pub notation: Notation,
    /// Its only values, in order. If there are none, it may have any.
    pub members: Vec<i64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    Number {
        decimals: u32,
    },
    Word(Vec<String>),
    /// The length of a string.
    Text {
        letters: VariableId,
    },
    Letter,
    /// The length of an array that takes the rest of its line.
    Elements,
    /// How often a `repeat until` goes round.
    Rounds,
    /// Which alternative is taken.
    Choice,
}

#[derive(Debug)]
pub(crate) enum Node {
    Line(Vec<Field>),
    Repeat {
        scope: ScopeId,
        ending: Ending,
        body: Vec<Node>,
    },
    OneOf {
        choice: VariableId,
        /// The first field of each is its tag.
        alternatives: Vec<(ScopeId, Vec<Field>)>,
    },
}

#[derive(Debug)]
pub(crate) enum Ending {
    Counted,
    /// With no sentinel, it goes on to the end of the file.
    Open {
        rounds: VariableId,
        sentinel: Option<Vec<String>>,
    },
}

#[derive(Debug)]
pub(crate) enum Field {
    Literal(String),
    Value(VariableId),
    Array {
        element: VariableId,
        /// It has one if it takes the rest of the line.
        counter: Option<VariableId>,
    },
}

impl Field {
    /// The tag of the alternative that has these `fields`.
    pub fn tag_of(fields: &[Self]) -> &str {
        match &fields[0] {
            Self::Literal(tag) => tag,
            _ => unreachable!("an alternative starts with its tag"),
        }
    }
}

impl Structure {
    pub fn scope_of(&self, variable: VariableId) -> ScopeId {
        self.variables[variable].scope
    }

    pub fn parent(&self, scope: ScopeId) -> ScopeId {
        self.scopes[scope].parent
    }

    /// `scope`, and then each scope around it.
    pub fn outwards(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        successors(Some(scope), |&inner| {
            (inner != ScopeId::FILE).then(|| self.parent(inner))
        })
    }

    /// A scope encloses itself.
    pub fn encloses(&self, outer: ScopeId, inner: ScopeId) -> bool {
        self.outwards(inner).any(|scope| scope == outer)
    }

    /// The one of the two that the other encloses.
    pub fn inner(&self, first: ScopeId, second: ScopeId) -> Option<ScopeId> {
        if self.encloses(first, second) {
            return Some(second);
        }
        self.encloses(second, first).then_some(first)
    }

    pub fn children(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        let inner = self.scopes.keys().skip(1);
        inner.filter(move |&child| self.parent(child) == scope)
    }

    pub fn variables_in(&self, scope: ScopeId) -> impl Iterator<Item = VariableId> {
        let all = self.variables.keys();
        all.filter(move |&variable| self.scope_of(variable) == scope)
    }

    /// The variables that the layout calls `name`. Only alternatives can share
    /// a name.
    pub fn named(&self, name: &str) -> Vec<VariableId> {
        let all = self.variables.iter_enumerated();
        all.filter(|(_, variable)| variable.is_in_layout() && variable.name == name)
            .map(|(id, _)| id)
            .collect()
    }

    /// Values are chosen in this order: outer scopes first, and then as in the
    /// layout.
    pub fn rank(&self, variable: VariableId) -> (usize, VariableId) {
        (self.scopes[self.scope_of(variable)].depth, variable)
    }

    pub fn in_order(&self) -> Vec<VariableId> {
        let mut all: Vec<VariableId> = self.variables.keys().collect();
        all.sort_by_key(|&variable| self.rank(variable));
        all
    }

    /// The variable of `term` whose value is chosen last.
    pub fn latest(&self, term: &Term) -> Option<VariableId> {
        let variables = term.variables().into_iter();
        variables.max_by_key(|&variable| self.rank(variable))
    }

    pub fn alternative_around(&self, scope: ScopeId) -> Option<ScopeId> {
        self.outwards(scope)
            .find(|&each| matches!(self.scopes[each].kind, ScopeKind::Alternative(_)))
    }

    /// The scope whose rows go when those of `scope` do.
    pub fn deletable(&self, scope: ScopeId) -> ScopeId {
        match self.scopes[scope].kind {
            ScopeKind::Alternative(_) => self.parent(scope),
            _ => scope,
        }
    }

    /// The nearest list at or around `scope`, whose rows `i` numbers.
    pub fn list_around(&self, scope: ScopeId) -> Option<ScopeId> {
        self.outwards(scope)
            .find(|&each| self.scopes[each].kind == ScopeKind::List)
    }
}

impl Variable {
    pub fn is_in_layout(&self) -> bool {
        matches!(
            self.notation,
            Notation::Number { .. } | Notation::Word(_) | Notation::Text { .. }
        )
    }

    /// Whether it only holds a length.
    pub fn is_length(&self) -> bool {
        matches!(
            self.notation,
            Notation::Text { .. } | Notation::Elements | Notation::Rounds
        )
    }

    /// Whether its values have an order and a size that mean something.
    pub fn is_quantity(&self) -> bool {
        self.is_length() || matches!(self.notation, Notation::Number { .. })
    }

    pub fn decimals(&self) -> u32 {
        match self.notation {
            Notation::Number { decimals } => decimals,
            _ => 0,
        }
    }

    /// How a constraint refers to its value.
    pub fn label(&self) -> String {
        if self.is_length() {
            format!("len({})", self.name)
        } else {
            self.name.clone()
        }
    }
}
