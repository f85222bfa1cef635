//! Mutants: copies of a right program with one planted mistake each. They stand
//! in for the wrong solutions of a problem that has no catalogue of faults.

use std::borrow::Cow;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use jailbreak_harness::{
    Cancel, Instrumentation, PerInput, Program, Result, Run, RunOptions, Solution, SourceFile,
    StartPolicy, Test, Verdict,
};
use jailbreak_repair::{Edit, EditKind, ParsedSource, Schema, propose_mutations};

use crate::builds::{Builder, Built, Candidate};

/// An edit outside the functions needs a build of its own, which takes seconds.
/// One mutant in so many may be such an edit.
const MUTANTS_PER_OWN_BUILD: usize = 20;

// Many mutants never end, and waiting for the time limit would take most of the
// time. One is stopped once it has taken this many times as long as the
// original, plus a margin.
const SLOWDOWN: u32 = 5;
const MARGIN: Duration = Duration::from_millis(100);

pub struct Mutant {
    /// The original's name, the line, and a number to tell it from the others.
    name: String,
    /// The changed line, from 1.
    pub line: usize,
    /// That line in the original.
    pub before: String,
    /// It is empty if the line is deleted.
    pub after: String,
    kind: EditKind,
    source: Vec<u8>,
    /// It may share its build with other mutants.
    candidate: Candidate,
    /// Once there is such a build, it takes the place of the other.
    own_build: OnceLock<Candidate>,
    original: Arc<Original>,
}

struct Original {
    name: String,
    file: Arc<SourceFile>,
    candidate: Candidate,
    time_limit: Duration,
    has_slow_language: bool,
    /// Its time on each input that it passes.
    times: PerInput<Option<Duration>>,
}

/// Up to `most` mutants of `program` that compile. There are none unless it is
/// source in a language that has edits.
pub fn mutants_of(program: &Program, most: usize, cancel: Cancel<'_>) -> Result<Vec<Mutant>> {
    let Some(file) = program.executable.source() else {
        return Ok(Vec::new());
    };
    let Some(source) = ParsedSource::parse(file.language.name, &file.bytes) else {
        return Ok(Vec::new());
    };
    let builder = Builder::new(program, file, Instrumentation::None);
    let edits = propose_mutations(&source);
    let built = build_first(&builder, &source, &edits, most, cancel)?;

    let unedited = match built.iter().find_map(|(_, each)| each.unedited()) {
        None if !built.is_empty() => builder.build_alone(file.bytes.clone(), cancel)?,
        unedited => unedited,
    };
    let Some(candidate) = unedited else {
        return Ok(Vec::new());
    };
    let original = Arc::new(Original {
        name: program.name().into(),
        file: file.clone(),
        candidate,
        time_limit: program.limits.time,
        has_slow_language: program.has_slow_language(),
        times: PerInput::default(),
    });
    let mutants = (1..).zip(built).map(|(number, (edit, candidate))| {
        Mutant::new(&original, &source, edit, candidate, number)
    });
    Ok(mutants.collect())
}

/// Those of the first `most` of `edits` that compile, in the order of the
/// source.
fn build_first<'e>(
    builder: &Builder<'_>,
    source: &ParsedSource,
    edits: &'e [Edit],
    most: usize,
    cancel: Cancel<'_>,
) -> Result<Built<'e>> {
    let (mut shared, mut alone): (Vec<&Edit>, Vec<&Edit>) = edits
        .iter()
        .partition(|edit| Schema::can_hold(source, edit));
    alone.truncate(most.div_ceil(MUTANTS_PER_OWN_BUILD));
    shared.truncate(most - alone.len());
    let mut built = builder.build_edits(source, &[shared, alone].concat(), cancel)?;
    built.sort_by_key(|(edit, _)| source.line_of(edit));
    Ok(built)
}

impl Mutant {
    fn new(
        original: &Arc<Original>,
        source: &ParsedSource,
        edit: &Edit,
        candidate: Candidate,
        number: usize,
    ) -> Self {
        let line = source.line_of(edit);
        let [before, after] = source.changed_line(edit);
        Self {
            name: format!("{}:{line} (mutant {number})", original.name),
            line,
            before,
            after,
            kind: edit.kind,
            source: source.apply(edit),
            candidate,
            own_build: OnceLock::new(),
            original: original.clone(),
        }
    }

    /// That of the program that it is made from.
    pub fn original_name(&self) -> &str {
        &self.original.name
    }

    /// The same without its folder.
    pub fn original_file(&self) -> Cow<'_, str> {
        let path = Path::new(self.original_name());
        path.file_name().unwrap_or_default().to_string_lossy()
    }

    pub fn has_slow_language(&self) -> bool {
        self.original.has_slow_language
    }

    /// Whether its mistake is one of room, such as a narrow type or a short
    /// array, which may show only on a large input.
    pub fn lacks_capacity(&self) -> bool {
        matches!(
            self.kind,
            EditKind::Size | EditKind::Width | EditKind::Headroom
        )
    }

    /// Whether it fails `test` as a submission would: built by itself, which can
    /// change what undefined behaviour does, and given the whole time limit.
    pub fn fails_as_submitted(&self, test: &dyn Test, cancel: Cancel<'_>) -> Result<bool> {
        let Original {
            file, time_limit, ..
        } = &*self.original;
        if self.own_build.get().is_none() {
            let builder = Builder::new(self.candidate.program(), file, Instrumentation::None);
            let Some(built) = builder.build_alone(self.source.clone(), cancel)? else {
                return Ok(false);
            };
            self.own_build.get_or_init(|| built);
        }
        Ok(!self
            .build()
            .run_for(test, *time_limit, cancel.into())?
            .passed())
    }

    fn build(&self) -> &Candidate {
        self.own_build.get().unwrap_or(&self.candidate)
    }
}

impl Original {
    fn time_on(&self, test: &dyn Test, cancel: Cancel<'_>) -> Result<Option<Duration>> {
        self.times.get(&test.input(), || {
            let run = self
                .candidate
                .run_for(test, self.time_limit, cancel.into())?;
            Ok(run.passed().then_some(run.time))
        })
    }
}

impl<T: Test> Solution<T> for Mutant {
    fn name(&self) -> &str {
        &self.name
    }

    /// It declines a test that the original fails. A mutant's behaviour is often
    /// undefined, so a failure has to repeat.
    fn execute(&self, test: &T, options: RunOptions<'_>) -> Result<Run> {
        let cancel = options.cancel;
        let Some(usual) = self.original.time_on(test, cancel)? else {
            return Ok(Run {
                verdict: Verdict::Declined,
                ..Run::default()
            });
        };
        let time = usual * SLOWDOWN + MARGIN;
        let warm = RunOptions::from(cancel).with_policy(StartPolicy::Warm);
        let run = self.build().run_for(test, time, warm)?;
        match run.verdict {
            Verdict::Pass | Verdict::TimeLimit => Ok(run),
            _ => self.build().run_for(test, time, cancel.into()),
        }
    }

    /// The output has been checked already.
    fn run(&self, test: &T, options: RunOptions<'_>) -> Result<Run> {
        self.execute(test, options)
    }
}
