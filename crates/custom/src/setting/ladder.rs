//! Inputs for timing: a few families, each at sizes that double up to the greatest.

use jailbreak_harness::text::counted;
use jailbreak_harness::{Cancel, Error, Problem, Result, Test};
use jailbreak_spec::{Scale, Style, Theme, TreeShape};

use super::inputs::{Source, no_legal_input};
use super::version::ProblemVersion;
use crate::spec_generator::{SpecGenerator, subseed};
use crate::test::{CustomInput, CustomTest, Origin};

/// The sizes span a factor of 128, which is enough to show growth.
const RUNGS: u32 = 8;

/// The styles that most often decide a running time.
const STYLES: [Style; 6] = [
    Style::Uniform,
    Style::Ascending,
    Style::Descending,
    Style::Ties,
    Style::Greatest,
    Style::Extremes,
];

const LARGEST: Theme = Theme::new(Scale::AllMaximum, Style::Uniform);

/// The deepest and the shallowest graph, each with the name of its family.
const SHAPES: [(&str, TreeShape); 2] = [("path", TreeShape::Path), ("star", TreeShape::Star)];

/// Sizes that share a bound divide it at random, so the greatest size is that of
/// the largest of so many inputs.
const PROBES: u64 = 3;

/// A typical number has about so many, with its separator.
const BYTES_IN_A_VALUE: u64 = 6;

/// The first cases are the samples. The rest go up the sizes of one family, and then
/// those of the next.
pub struct Ladder {
    pub problem: ProblemVersion,
    seed: u64,
    families: Vec<Family>,
    /// The most values at each rung, smallest first. With no spec, there are none.
    sizes: Vec<usize>,
    /// The bound for the top rung, which may be more than the spec allows.
    most_values: usize,
}

struct Family {
    name: String,
    maker: Maker,
}

#[derive(Clone, Copy)]
enum Maker {
    Spec(Theme),
    /// The index of a generator, which chooses its own sizes.
    Generator(usize),
}

/// One case of a ladder.
pub struct LadderCase {
    /// It has no answer if it is too much for the reference.
    pub test: CustomTest,
    /// `None` for a sample, which has no seed either.
    pub family: Option<String>,
    pub seed: Option<u64>,
    /// Its values, or its bytes if the problem has no spec.
    pub size: u64,
}

impl Ladder {
    /// With no `styles`, it has the usual families. `most_values` lowers the
    /// greatest size.
    pub fn new(
        problem: ProblemVersion,
        seed: u64,
        styles: &[Style],
        most_values: Option<usize>,
        cancel: Cancel<'_>,
    ) -> Result<Self> {
        if problem.spec().is_none() && (!styles.is_empty() || most_values.is_some()) {
            return Err(Error::broken("--style and --max-values need a spec"));
        }
        let mut ladder = Self {
            families: families(&problem, styles),
            problem,
            seed,
            sizes: Vec::new(),
            most_values: most_values.unwrap_or(Scale::AllMaximum.most_values()),
        };
        ladder.sizes = ladder.find_sizes(cancel)?;
        Ok(ladder)
    }

    pub fn family_names(&self) -> impl Iterator<Item = &str> {
        self.families.iter().map(|family| family.name.as_str())
    }

    /// About how many values each rung has. There are none without a spec.
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }

    /// A phrase that says so, if the validators keep it well under the spec's
    /// greatest size.
    pub fn warning(&self) -> Option<String> {
        let greatest = *self.sizes.last()?;
        let allowed = self
            .problem
            .spec()?
            .spec
            .generate_up_to(0, LARGEST, self.most_values)?;
        (2 * greatest < allowed.values()).then(|| {
            format!(
                "the inputs have at most {}, because the validators reject larger \
                 ones; add their rule to the spec, or give a --generator",
                counted(greatest, "value")
            )
        })
    }

    pub fn samples(&self) -> impl Iterator<Item = &CustomTest> {
        let tests = self.problem.whole.tests.iter();
        tests.filter(|test| matches!(test.input.origin, Origin::Sample(_)))
    }

    /// How many generated cases it takes to have every family at every size.
    pub fn cycle_length(&self) -> u64 {
        (self.families.len() * self.sizes.len().max(1)) as u64
    }

    /// Cases are counted from 1.
    pub fn case(&self, number: u64, cancel: Cancel<'_>) -> Result<LadderCase> {
        let Some(sample) = self.samples().nth(number as usize - 1) else {
            return self.generated_case(number - self.samples().count() as u64, cancel);
        };
        Ok(LadderCase {
            test: sample.clone(),
            family: None,
            seed: None,
            size: self.size_of(&sample.input),
        })
    }

    fn generated_case(&self, number: u64, cancel: Cancel<'_>) -> Result<LadderCase> {
        let rungs = self.sizes.len().max(1) as u64;
        let rung = ((number - 1) % rungs) as usize;
        let climb = (number - 1) / rungs;
        let family = &self.families[(climb % self.families.len() as u64) as usize];
        // The rungs of one climb share a seed, so that they differ mostly in size.
        let seed = subseed(self.seed, climb);

        let (input, name) = match (family.maker, &self.problem.spec_generator) {
            (Maker::Spec(theme), Some(spec)) => {
                match nearest_legal(spec, seed, theme, self.bound_at(rung), cancel)? {
                    Some(input) => (Some(input), family.name.clone()),
                    None => (spec.variation(seed, cancel)?, Style::Varied.to_string()),
                }
            }
            (Maker::Spec(_), None) => (None, family.name.clone()),
            (Maker::Generator(index), _) => {
                (self.generated(index, number, cancel)?, family.name.clone())
            }
        };
        let input = input.ok_or_else(|| no_legal_input(number))?;
        Ok(LadderCase {
            size: self.size_of(&input),
            test: self.answer(input, cancel)?,
            family: Some(name),
            seed: Some(seed),
        })
    }

    /// The smallest input that can be found, with no answer.
    pub fn least_test(&self, cancel: Cancel<'_>) -> Result<Option<CustomTest>> {
        let whole = &self.problem.whole;
        let least = Source::Theme(Theme::new(Scale::Minimum, Style::Least));
        let input = self
            .problem
            .make_input(least, self.seed, cancel)?
            .or_else(|| {
                let smallest = whole.tests.iter().min_by_key(|test| test.size());
                smallest.map(|test| test.input.clone())
            });
        Ok(input.map(|input| whole.jury.test_with(input, None)))
    }

    fn find_sizes(&self, cancel: Cancel<'_>) -> Result<Vec<usize>> {
        let Some(spec) = &self.problem.spec_generator else {
            return Ok(Vec::new());
        };
        let mut greatest = 1;
        for probe in 0..PROBES {
            let input = nearest_legal(spec, probe, LARGEST, self.most_values, cancel)?;
            greatest = greatest.max(input.map_or(0, |input| self.size_of(&input) as usize));
        }
        let sizes = (0..RUNGS).rev().map(|halvings| greatest >> halvings);
        Ok(sizes.filter(|&size| size > 0).collect())
    }

    /// A spec only estimates the values of an input, so a bound of exactly the
    /// greatest size could keep the top rung just under its maximum.
    fn bound_at(&self, rung: usize) -> usize {
        let size = self.sizes[rung];
        if rung + 1 < self.sizes.len() {
            size
        } else {
            self.most_values.min(size + size / 2)
        }
    }

    /// The generators take turns, so this picks the turn of the one at `index`.
    fn generated(
        &self,
        index: usize,
        number: u64,
        cancel: Cancel<'_>,
    ) -> Result<Option<CustomInput>> {
        let turn = (number as usize - 1) * self.problem.whole.generators.all.len() + index;
        self.problem
            .make_input(Source::Generators(turn), self.seed, cancel)
    }

    fn size_of(&self, input: &CustomInput) -> u64 {
        if let Some(made) = input.spec_origin() {
            return made.bulk.values;
        }
        let Some(spec) = &self.problem.spec_generator else {
            return input.text.len();
        };
        match spec.read(input) {
            Some(read) => read.values() as u64,
            // An inferred spec may be too narrow for a generator's input.
            None => input.text.len() / BYTES_IN_A_VALUE,
        }
    }

    fn answer(&self, input: CustomInput, cancel: Cancel<'_>) -> Result<CustomTest> {
        let whole = &self.problem.whole;
        let text = input.text.clone();
        whole.answer_proposed(input, cancel)?.ok_or_else(|| {
            let cause = whole
                .suspect_input()
                .unwrap_or("the checker rejects the reference's answer");
            Error::broken_on(
                &text,
                format!("{cause}. It has a mistake, or the spec lacks a rule"),
            )
        })
    }
}

/// A legal input of this `theme`, as near to `most_values` as the validators allow.
fn nearest_legal(
    spec: &SpecGenerator,
    seed: u64,
    theme: Theme,
    mut most_values: usize,
    cancel: Cancel<'_>,
) -> Result<Option<CustomInput>> {
    /// Each further attempt is this many times as small.
    const RETREAT: usize = 4;
    while most_values > 0 {
        if let Some(input) = spec.first_legal(seed, theme, Some(most_values), cancel)? {
            return Ok(Some(input));
        }
        most_values /= RETREAT;
    }
    Ok(None)
}

fn families(problem: &ProblemVersion, styles: &[Style]) -> Vec<Family> {
    if !styles.is_empty() {
        return styles.iter().copied().map(Family::from).collect();
    }
    let mut families = Vec::new();
    if let Some(spec) = problem.spec() {
        families.extend(STYLES.map(Family::from));
        if spec.spec.has_connected_graph() {
            families.extend(SHAPES.map(|(name, shape)| Family {
                name: name.into(),
                maker: Maker::Spec(LARGEST.shaped(shape)),
            }));
        }
    }
    let generators = problem.whole.generator_names().into_iter().enumerate();
    families.extend(generators.map(|(index, name)| Family {
        name: name.into(),
        maker: Maker::Generator(index),
    }));
    families
}

impl From<Style> for Family {
    fn from(style: Style) -> Self {
        Self {
            name: style.to_string(),
            maker: Maker::Spec(Theme::new(Scale::AllMaximum, style)),
        }
    }
}
