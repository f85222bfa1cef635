//! Finding a spec that fits some example inputs.
//!
//! 1. `search` finds the simplest layouts that read every example.
//! 2. `typing` decides what kind of value each name has.
//! 3. `facts` holds the ranges that the examples show, and every relation that
//!    they all meet, even by coincidence. An illegal input fails silently, so
//!    with no validator this is the spec.
//! 4. With one, `probe` looks for inputs that break a fact and are accepted.
//!    Those are further examples.

mod cost;
mod facts;
mod layout;
mod probe;
mod relation;
mod search;
mod statement;
mod tags;
mod typing;

use self::facts::Facts;
use self::layout::{Example, Layout};
use self::probe::Prober;
use crate::limits::MOST_EXAMPLE_BYTES;
use crate::spec::Spec;

/// Decides whether an input is legal.
pub trait Validator {
    fn accepts(&mut self, input: &[u8]) -> bool;

    /// Once this holds, probing ends, and the spec has what is known so far.
    fn must_stop(&self) -> bool;
}

#[derive(Debug)]
pub struct Inferred {
    /// It accepts every example.
    pub spec: Spec,
    /// Whether a validator was probed. One that accepts nonsense is not.
    pub is_probed: bool,
}

/// Why no spec was inferred.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoSpec {
    #[error("there is no example input")]
    NoExample,
    #[error("the examples have more than {} MB in all", MOST_EXAMPLE_BYTES >> 20)]
    TooLarge,
    #[error("no layout of counts, arrays and lines fits all the examples")]
    NoLayout,
    #[error("the examples have free text, or text in which the spaces matter")]
    FreeText,
    #[error("the examples have more constraints than a spec can hold")]
    TooComplex,
}

/// Whether a validator will check what the spec leaves open.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Caution {
    Validated,
    ExamplesOnly,
}

impl Caution {
    fn with(prober: Option<&Prober<'_>>) -> Self {
        match prober {
            Some(_) => Self::Validated,
            None => Self::ExamplesOnly,
        }
    }
}

/// The `examples` must be legal inputs.
pub fn infer(
    examples: &[&[u8]],
    validator: Option<&mut dyn Validator>,
) -> Result<Inferred, NoSpec> {
    if examples.iter().map(|text| text.len()).sum::<usize>() > MOST_EXAMPLE_BYTES {
        return Err(NoSpec::TooLarge);
    }
    if examples.iter().all(|text| text.trim_ascii().is_empty()) {
        return Err(NoSpec::NoExample);
    }
    let mut examples: Vec<Example<'_>> = examples.iter().map(|text| Example::new(text)).collect();
    examples.sort_by_key(|example| example.text.len());

    let mut prober = validator.and_then(Prober::new);
    let mut readings = readings(&examples, prober.as_mut())?;
    let facts = match &mut prober {
        Some(prober) => prober.probe(readings),
        None => readings.swap_remove(0),
    };
    let text = facts.document().to_string();
    let spec = Spec::parse_unproven(&text).map_err(|_| NoSpec::TooComplex)?;
    Ok(Inferred {
        spec,
        is_probed: prober.is_some(),
    })
}

/// The facts under each likely layout, the likeliest first. There is at least
/// one.
fn readings(
    examples: &[Example<'_>],
    mut prober: Option<&mut Prober<'_>>,
) -> Result<Vec<Facts>, NoSpec> {
    let layouts = search::layouts(examples, Caution::with(prober.as_deref()));
    let mut each = layouts.iter().map(|layout| {
        let facts = facts_under(layout, examples, prober.as_deref_mut())?;
        let tagged = tags::in_place_of_table(layout, &facts, examples);
        tagged.map_or(Ok(facts), |tagged| {
            facts_under(&tagged, examples, prober.as_deref_mut())
        })
    });
    let likeliest = each.next().ok_or(NoSpec::NoLayout)??;
    Ok([likeliest].into_iter().chain(each.flatten()).collect())
}

fn facts_under(
    layout: &Layout,
    examples: &[Example<'_>],
    prober: Option<&mut Prober<'_>>,
) -> Result<Facts, NoSpec> {
    let caution = Caution::with(prober.as_deref());
    Facts::gather(
        typing::skeleton(layout, examples, prober)?,
        examples,
        caution,
    )
}
