//! A spec that has been parsed and checked.

use std::fmt;
use std::sync::Arc;

use crate::error::{Mistake, SpecError};
use crate::model::{Guides, Rule, Structure, Term, VariableId};
use crate::syntax::{self, Document};

/// It displays in one standard spelling, without comments.
pub struct Spec {
    pub(crate) document: Document,
    pub(crate) structure: Arc<Structure>,
    pub(crate) rules: Vec<Rule>,
    pub(crate) guides: Guides,
    /// The order in which values are chosen.
    pub(crate) order: Vec<VariableId>,
}

impl Spec {
    /// It also fails if it can find no input that meets the spec.
    pub fn parse(text: &str) -> Result<Self, SpecError> {
        let spec = Self::parse_unproven(text)?;
        spec.ensure_satisfiable()
            .map_err(|mistake| mistake.locate(text))?;
        Ok(spec)
    }

    /// For a spec that some input is known to meet, such as an inferred one.
    pub fn parse_unproven(text: &str) -> Result<Self, SpecError> {
        syntax::parse(text)
            .and_then(Self::new)
            .map_err(|mistake| mistake.locate(text))
    }

    pub(crate) fn new(document: Document) -> Result<Self, Mistake> {
        let structure = Structure::new(&document)?;
        let mut rules = Vec::new();
        for constraint in &document.constraints {
            rules.extend(Rule::lower(constraint, &document.constraints, &structure)?);
        }
        let guides = Guides::new(&structure, &mut rules)?;
        Ok(Self {
            document,
            order: structure.in_order(),
            structure: Arc::new(structure),
            rules,
            guides,
        })
    }

    /// Whether `variable` can be lowered to make an input smaller: it is a size
    /// that no other fixes, or the bound of an index.
    pub(crate) fn is_dimension(&self, variable: VariableId) -> bool {
        let guide = &self.guides.each[variable];
        let mut lengths = self.guides.lengths.iter();
        let is_free_size =
            guide.is_size && lengths.any(|length| length.contains(&Term::Variable(variable)));
        is_free_size || (guide.is_extent && !guide.is_size)
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.document.fmt(f)
    }
}

impl fmt::Debug for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
