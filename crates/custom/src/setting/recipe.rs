//! Which files a dataset has: the samples, and then every style of values and
//! every shape of graph, from the least sizes to the greatest.

use jailbreak_fuzz::dataset::{Draft, DraftKind, Publishable, Purpose, Recipes, distinct};
use jailbreak_harness::{Cancel, Error, Result, Test, parallel};
use jailbreak_spec::Scale::{self, AllMaximum, Large, Medium, Minimum, Small, Tiny};
use jailbreak_spec::{Span, Style, Theme, TreeShape};

use super::inputs::Source;
use super::version::ProblemVersion;
use crate::spec_generator::subseed;
use crate::test::{CustomTest, Origin};

/// A medium input finds most mistakes of logic, and costs little. The largest
/// ones have the styles that bear on time and on overflow.
pub(crate) const DATASET_THEMES: [Theme; 28] = [
    Theme::new(Minimum, Style::Least),
    Theme::new(Minimum, Style::Varied),
    Theme::new(Tiny, Style::Ties),
    Theme::new(Tiny, Style::Varied),
    Theme::new(Small, Style::Ties),
    Theme::new(Small, Style::Palindrome),
    Theme::new(Small, Style::Uniform),
    Theme::new(Medium, Style::Ties),
    Theme::new(Medium, Style::Few).shaped(TreeShape::Caterpillar),
    Theme::new(Medium, Style::Walk),
    Theme::new(Medium, Style::Sparse).shaped(TreeShape::Broom),
    Theme::new(Medium, Style::LogUniform),
    Theme::new(Medium, Style::Uniform),
    Theme::new(Medium, Style::Varied),
    Theme::new(Medium, Style::Varied),
    Theme::new(Large, Style::Runs),
    Theme::new(Large, Style::Periodic),
    Theme::new(Large, Style::Varied),
    Theme::new(AllMaximum, Style::Uniform).shaped(TreeShape::Shallow),
    Theme::new(AllMaximum, Style::Greatest).shaped(TreeShape::Path),
    Theme::new(AllMaximum, Style::Extremes).shaped(TreeShape::Star),
    Theme::new(AllMaximum, Style::Ties).shaped(TreeShape::Deep),
    Theme::new(AllMaximum, Style::Ascending).shaped(TreeShape::Path),
    Theme::new(AllMaximum, Style::Descending).shaped(TreeShape::Binary),
    Theme::new(AllMaximum, Style::Constant),
    Theme::new(AllMaximum, Style::NearGreatest),
    Theme::new(AllMaximum, Style::Crossed),
    Theme::new(AllMaximum, Style::Varied),
];

/// The files that `--minimize` starts from. A medium one comes first, since it
/// catches most of the mutants at little cost.
const PACKED_THEMES: [Theme; 8] = [
    Theme::new(Medium, Style::Ties),
    Theme::new(Minimum, Style::Least),
    Theme::new(AllMaximum, Style::Uniform).shaped(TreeShape::Shallow),
    Theme::new(AllMaximum, Style::Greatest).shaped(TreeShape::Path),
    Theme::new(AllMaximum, Style::Extremes).shaped(TreeShape::Star),
    Theme::new(Medium, Style::Uniform),
    Theme::new(Small, Style::Ties),
    Theme::new(AllMaximum, Style::Ascending),
];

/// At most so many sizes get a file in which only they are large.
const MOST_LOPSIDED: usize = 3;

// The files from a problem's generators, if it also has a spec and if not.
const GENERATED_WITH_SPEC: usize = 8;
const GENERATED: usize = 30;

// Random inputs often share a trivial answer, such as 0 or "No", which wrong
// solutions also give. So a file whose answer is not new is made again, up to
// so many times, and the rarest answer is kept.
const ATTEMPTS: u64 = 6;
const ATTEMPTS_IF_LARGE: u64 = 2;

/// One file of the recipe.
struct Slot {
    source: Source,
    seed: u64,
    best: Option<CustomTest>,
    /// The digest of that test's answer.
    answer: u64,
}

impl Recipes for ProblemVersion {
    fn recipe(&self, seed: u64, rounds: u32, cancel: Cancel<'_>) -> Result<Vec<Draft<CustomTest>>> {
        let mut themes = Vec::from(DATASET_THEMES);
        themes.extend(self.lopsided_themes().into_iter().take(MOST_LOPSIDED));
        if let Some(spec) = &self.spec_generator {
            themes.extend(spec.own_themes());
        }
        let mut drafts = self.own_samples()?;
        for round in 0..rounds {
            let seed = subseed(seed, round.into());
            drafts.extend(self.drafts(&themes, self.generated_files(), seed, cancel)?);
        }
        if drafts.iter().all(|draft| draft.kind == DraftKind::Sample) {
            return Err(self.lack_of_tests());
        }
        distinct(drafts, cancel)
    }

    fn packed_recipe(&self, seed: u64, cancel: Cancel<'_>) -> Result<Vec<Draft<CustomTest>>> {
        let generated = self.generated_files().min(PACKED_THEMES.len());
        distinct(
            self.drafts(&PACKED_THEMES, generated, seed, cancel)?,
            cancel,
        )
    }
}

impl ProblemVersion {
    fn generated_files(&self) -> usize {
        match self.spec() {
            _ if self.whole.generators.all.is_empty() => 0,
            Some(_) => GENERATED_WITH_SPEC,
            None => GENERATED,
        }
    }

    /// A file for each of `themes` that can be made, and then so many from the
    /// generators.
    fn drafts(
        &self,
        themes: &[Theme],
        generated: usize,
        set_seed: u64,
        cancel: Cancel<'_>,
    ) -> Result<Vec<Draft<CustomTest>>> {
        let from_spec = themes.iter().copied().map(Source::ThemeIfLegal);
        let sources = from_spec.chain((0..generated).map(Source::Generators));
        let mut slots: Vec<Slot> = (0..)
            .zip(sources)
            .map(|(number, source)| Slot {
                source,
                seed: Self::seed_for(set_seed, &format!("{number}")),
                best: None,
                answer: 0,
            })
            .collect();
        for attempt in 0..ATTEMPTS {
            self.improve(&mut slots, attempt, cancel)?;
        }
        Ok(slots
            .into_iter()
            .filter_map(|slot| self.draft(slot))
            .collect())
    }

    /// Makes one more test for each slot that is empty or repeats an answer.
    fn improve(&self, slots: &mut [Slot], attempt: u64, cancel: Cancel<'_>) -> Result<()> {
        let mut pending: Vec<usize> = (0..slots.len()).collect();
        pending.retain(|&index| {
            let slot = &slots[index];
            let repeats = slot.best.is_none() || slot.rivals(&slots[..index], slot.answer) > 0;
            repeats && (attempt < ATTEMPTS_IF_LARGE || !slot.is_large())
        });
        // They start in order, so that a slow reference meets the small ones first.
        let made = parallel::try_map(&pending, |&index| {
            let Slot { source, seed, .. } = slots[index];
            self.make_test(source, subseed(seed, attempt), cancel)
        })?;

        for (index, test) in pending.into_iter().zip(made) {
            let Some(test) = test else { continue };
            let answer = test.answer().digest()?;
            let slot = &slots[index];
            // The slot is among the rivals for its own answer.
            if slot.best.is_none()
                || slot.rivals(slots, answer) + 1 < slot.rivals(slots, slot.answer)
            {
                slots[index].best = Some(test);
                slots[index].answer = answer;
            }
        }
        Ok(())
    }

    fn draft(&self, slot: Slot) -> Option<Draft<CustomTest>> {
        let kind = if slot.is_large() {
            DraftKind::Costly
        } else {
            DraftKind::Ordinary
        };
        let test = slot.best?;
        let (name, purpose) = match (slot.source, &test.input.origin) {
            (Source::ThemeIfLegal(theme), Origin::Spec(made)) if made.scale.is_some() => {
                let sizes: Vec<String> = made.coverage.sizes().map(Span::to_string).collect();
                let name = format!("{}-{}", theme.scale, theme.style);
                (name, self.describe(theme, &sizes))
            }
            (_, Origin::Spec(_)) => (
                "variation".into(),
                "a legal input after small changes".into(),
            ),
            _ => ("generated".into(), test.input.origin.to_string()),
        };
        Some(Draft::ready(name, Purpose::Recipe(purpose), slot.seed, test).with_kind(kind))
    }

    fn describe(&self, theme: Theme, sizes: &[String]) -> String {
        let has_graph = self
            .spec()
            .is_some_and(|spec| spec.spec.has_connected_graph());
        let mut phrases = vec![theme.style.description().to_owned()];
        let shape = theme.shape.filter(|_| has_graph || theme == Theme::FAN);
        phrases.extend(shape.map(|shape| format!("a graph built on {shape}")));
        phrases.extend_from_slice(sizes);
        phrases.join(", ")
    }

    pub(super) fn lack_of_tests(&self) -> Error {
        let cause = self.whole.why_unanswered();
        let cause = cause.unwrap_or("too few inputs meet the spec and the validators");
        Error::broken(format!("no test could be made, because {cause}"))
    }
}

impl Slot {
    fn is_large(&self) -> bool {
        matches!(self.source, Source::ThemeIfLegal(theme) if theme.scale >= Scale::Large)
    }

    /// How many of `slots` are about as large as this one, and have `answer`.
    fn rivals(&self, slots: &[Self], answer: u64) -> usize {
        let alike = slots
            .iter()
            .filter(|other| other.is_large() == self.is_large());
        alike
            .filter(|other| other.best.is_some() && other.answer == answer)
            .count()
    }
}
