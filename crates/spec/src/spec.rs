//! A spec that has been parsed and checked.

use std::fmt;
use std::sync::Arc;

use crate::decimal::Decimal;
use crate::error::{Mistake, SpecError};
use crate::input::{self, Input, Row, Violation};
use crate::model::{Guides, Rule, Structure, Term, VariableId};
use crate::syntax::{self, Document};

/// It displays in one standard spelling, without comments.
pub struct Spec {
    document: Document,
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

    /// Checks only the layout of `text`, and its letters and words.
    pub fn check_layout(&self, text: &[u8]) -> Result<(), Violation> {
        input::read(&self.structure, text).map(drop)
    }

    /// Validates `text`.
    pub fn read(&self, text: &[u8]) -> Result<Input, Violation> {
        let input = input::read(&self.structure, text)?;
        for rule in &self.rules {
            if let Some(index) = input.rows_breaking(rule).next() {
                return Err(self.violation(&input, text, rule, index));
            }
        }
        Ok(input)
    }

    /// Row `index` of `input`, which was read from `text`, breaks `rule`.
    fn violation(&self, input: &Input, text: &[u8], rule: &Rule, index: usize) -> Violation {
        let structure = &self.structure;
        let mut involved = rule.demand.variables();
        involved.retain(|&each| structure.encloses(structure.scope_of(each), rule.scope));
        involved.sort_by_key(|&each| structure.rank(each));
        involved.dedup();

        let mut values = Vec::new();
        let mut last = None;
        for id in involved {
            let variable = &structure.variables[id];
            let row = input.above(Row::new(rule.scope, index), variable.scope);
            last = Some((id, row));
            if variable.is_quantity() {
                let value = Decimal {
                    units: input.columns[id][row].into(),
                    decimals: variable.decimals(),
                };
                values.push(format!("{} = {value}", variable.label()));
            }
        }
        let mut message = format!("`{}` does not hold", rule.source.text);
        if !values.is_empty() {
            message = format!("{message} for {}", values.join(", "));
        }
        let line = last.map_or(1, |(id, row)| input::line_of(structure, text, id, row));
        Violation { line, message }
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
