//! The limits of a problem, with the time worked out if it states none.

use std::time::Duration;

use jailbreak_harness::table::{self, Runs};
use jailbreak_harness::text::duration;
use jailbreak_harness::{
    Cancel, ChosenLimits, Error, Fingerprint, Program, Result, Run, Solution, parallel,
};
use jailbreak_package::problem::{StoredTest, TimeRule};

use crate::jury::Jury;
use crate::test::CustomTest;

/// The file, in an entry of the cache, with the slowest time in microseconds.
const CACHED_TIME: &str = "microseconds";

impl Jury {
    /// The problem's own limits, but for those that are `replaced`. `note` is
    /// told how a time limit was worked out.
    pub fn own_limits(
        &self,
        replaced: ChosenLimits,
        note: &dyn Fn(String),
        cancel: Cancel<'_>,
    ) -> Result<ChosenLimits> {
        if replaced.time.is_some() && replaced.megabytes.is_some() {
            return Ok(ChosenLimits::default());
        }
        let mut limits = self.parts.limits.stated.clone().map_err(Error::broken)?;
        limits.megabytes.take_if(|_| replaced.megabytes.is_some());
        if replaced.time.is_some() {
            limits.time = None;
        } else if limits.time.is_none()
            && let Some(rule) = &self.parts.limits.time_rule
        {
            let slowest = self.slowest_accepted_time(rule, cancel)?;
            limits.time = slowest.map(|slowest| rule.limit_for(slowest));
            note(explanation(rule, slowest));
        }
        Ok(limits)
    }

    fn slowest_accepted_time(
        &self,
        rule: &TimeRule,
        cancel: Cancel<'_>,
    ) -> Result<Option<Duration>> {
        let built = parallel::map(&rule.accepted, |file| self.builder.tool(file, cancel).ok());
        let programs: Vec<Program> = built.into_iter().flatten().collect();
        let Some(cache) = &self.builder.settings.cache else {
            return self.measure(&programs, cancel);
        };
        let sources = rule.accepted.iter().map(|program| program.path.as_path());
        let inputs = self.parts.tests.iter().filter_map(StoredTest::path);
        let files: Vec<Fingerprint> = sources
            .chain(inputs)
            .flat_map(Fingerprint::all_at)
            .collect();
        let languages: Vec<_> = programs
            .iter()
            .map(|program| program.executable.language)
            .collect();
        let allowed = self.builder.settings.tool_time;
        let key = format!("slowest accepted {files:?} {languages:?} {allowed:?}");

        let cached = cache.get_text(&key, CACHED_TIME);
        if let Some(microseconds) = cached.and_then(|text| text.parse().ok()) {
            return Ok(Some(Duration::from_micros(microseconds)));
        }
        let slowest = self.measure(&programs, cancel)?;
        if let Some(time) = slowest {
            cache.put_text(&key, CACHED_TIME, &time.as_micros().to_string());
        }
        Ok(slowest)
    }

    /// The slowest run of those of `programs` that finish every test.
    fn measure(&self, programs: &[Program], cancel: Cancel<'_>) -> Result<Option<Duration>> {
        let solutions: Vec<&dyn Solution<CustomTest>> =
            programs.iter().map(|program| program as _).collect();
        let tests = &self.parts.tests;
        let load = |index: usize| self.load(&tests[index], cancel).map(Into::into);
        let results = table::run_all(&solutions, tests.len(), load, cancel)?;
        let finishing = results
            .iter()
            .flatten()
            .filter(|runs| runs.0.iter().all(Run::finished));
        Ok(finishing.map(Runs::slowest).max())
    }
}

fn explanation(rule: &TimeRule, slowest: Option<Duration>) -> String {
    let Some(slowest) = slowest else {
        return "the package states no time limit, and has no accepted submission that runs here, \
                so each language has its default"
            .into();
    };
    format!(
        "the package states no time limit, so it is {} s: {} times the {} of \
         the slowest accepted submission, rounded up",
        rule.limit_for(slowest).as_secs_f64(),
        rule.multiplier,
        duration(slowest)
    )
}
