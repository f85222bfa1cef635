//! Compiling edits, and running them under a time limit that is short enough
//! for the many that hang.
//!
//! Compiling takes far longer than a quick test. So edits are compiled together
//! where possible, as a [`Schema`] (a mutant schema): one source that holds
//! them all, and that picks one by an environment variable when it starts.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use jailbreak_harness::replay::Invocation;
use jailbreak_harness::{
    Cancel, Instrumentation, PrecompiledHeaders, Program, Result, Run, RunOptions, SourceFile,
    Test, parallel,
};
use jailbreak_repair::{Edit, ParsedSource, Schema};

/// The choice that selects no edit of a schema.
const NO_CHOICE: usize = 0;

/// Sanitizers need about so many times the program's own memory.
const SANITIZER_MEMORY_FACTOR: u64 = 4;

/// The input values that a right program in a fast language handles in a
/// second.
const VALUES_PER_SECOND: f64 = 1e6;

/// The overhead of a case, as a number of input values.
const VALUES_PER_CASE: usize = 300;

/// Seconds allowed for a native program to start, before any slowdown.
const NATIVE_STARTUP: f64 = 0.015;

/// Instrumentation slows the start less than the work, and by at most this.
const MOST_STARTUP_SLOWDOWN: f64 = 6.0;

/// Seconds allowed for an interpreter or a virtual machine to start.
const RUNTIME_STARTUP: f64 = 0.35;

/// A schema has at most so many edits, so that several can compile at once.
pub(crate) const MOST_IN_SCHEMA: usize = 100;

/// Precompiling the headers costs what it saves in four builds, and a search that
/// succeeds seldom needs more than this many. So it is done after those.
const BUILDS_BEFORE_PRECOMPILING: usize = 6;

/// Builds variants of a program.
pub(crate) struct Builder<'a> {
    /// The user's own build, whose standard and limits every variant takes.
    program: &'a Program,
    file: &'a SourceFile,
    pub instrumentation: Instrumentation,
    /// How many builds it has started.
    builds: AtomicUsize,
    precompiled: OnceLock<Arc<PrecompiledHeaders>>,
}

/// An edited program that is ready to run.
pub(crate) struct Candidate {
    program: Arc<Program>,
    /// Which edit of the program's schema to use.
    choice: usize,
}

/// Each edit that compiles, with its program.
pub(crate) type Built<'e> = Vec<(&'e Edit, Candidate)>;

/// The result of one build.
enum Compiled {
    Program(Box<Program>),
    /// It does not compile. These are the lines with errors, if any are known.
    Errors(Vec<usize>),
}

impl<'a> Builder<'a> {
    pub fn new(
        program: &'a Program,
        file: &'a SourceFile,
        instrumentation: Instrumentation,
    ) -> Self {
        Self {
            program,
            file,
            instrumentation,
            builds: AtomicUsize::new(0),
            precompiled: OnceLock::new(),
        }
    }

    /// Builds `bytes` in place of the user's source.
    fn compile(&self, bytes: Vec<u8>, cancel: Cancel<'_>) -> Result<Compiled> {
        let mut source = self.file.clone();
        source
            .standard
            .clone_from(&self.program.executable.standard);
        source.is_experiment = true;
        // Other threads do without the headers while this one compiles them.
        if self.builds.fetch_add(1, Ordering::Relaxed) == BUILDS_BEFORE_PRECOMPILING
            && let Some(headers) =
                PrecompiledHeaders::build(&source, self.instrumentation, cancel.0)?
        {
            self.precompiled.get_or_init(|| headers);
        }
        source.precompiled = self.precompiled.get().cloned();
        source.bytes = bytes;

        match Program::instrumented(source, self.instrumentation, cancel) {
            Ok(program) => Ok(Compiled::Program(Box::new(self.limited(program)))),
            Err(error) if error.is_compile_error() => {
                Ok(Compiled::Errors(error.lines_in_error().to_vec()))
            }
            Err(error) => Err(error),
        }
    }

    /// `build` with the limits of a variant.
    fn limited(&self, mut build: Program) -> Program {
        build.limits = self.program.limits;
        if self.instrumentation == Instrumentation::Sanitizers {
            build.limits.megabytes *= SANITIZER_MEMORY_FACTOR;
        }
        build
    }

    /// A `build` of the unedited source that exists already, and that has this
    /// builder's instrumentation.
    pub fn reuse(&self, build: &Program) -> Candidate {
        let invocation = Invocation::File(self.file.path.clone());
        Candidate {
            program: self
                .limited(Program::new(invocation, build.executable.clone()))
                .into(),
            choice: NO_CHOICE,
        }
    }

    /// `None` if `bytes` do not compile.
    pub fn build_alone(&self, bytes: Vec<u8>, cancel: Cancel<'_>) -> Result<Option<Candidate>> {
        Ok(match self.compile(bytes, cancel)? {
            Compiled::Program(program) => Some(Candidate {
                program: program.into(),
                choice: NO_CHOICE,
            }),
            Compiled::Errors(_) => None,
        })
    }

    /// Those of `edits` to `source` that compile, in their order.
    pub fn build_edits<'e>(
        &self,
        source: &ParsedSource,
        edits: &[&'e Edit],
        cancel: Cancel<'_>,
    ) -> Result<Built<'e>> {
        let (shared, alone): (Vec<&Edit>, Vec<&Edit>) = edits
            .iter()
            .partition(|edit| Schema::can_hold(source, edit));
        let groups: Vec<&[&Edit]> = shared
            .chunks(MOST_IN_SCHEMA)
            .chain(alone.chunks(1))
            .collect();
        let built: Vec<Built<'e>> =
            parallel::try_map(groups, |group| self.build_group(source, group, cancel))?;
        let mut built: Built<'e> = built.into_iter().flatten().collect();
        built.sort_by_cached_key(|&(edit, _)| {
            edits.iter().position(|&each| std::ptr::eq(each, edit))
        });
        Ok(built)
    }

    fn build_group<'e>(
        &self,
        source: &ParsedSource,
        edits: &[&'e Edit],
        cancel: Cancel<'_>,
    ) -> Result<Built<'e>> {
        let &[edit] = edits else {
            return self.build_together(source, edits, cancel);
        };
        let candidate = self.build_alone(source.apply(edit), cancel)?;
        Ok(Vec::from_iter(candidate.map(|candidate| (edit, candidate))))
    }

    /// One edit that does not compile spoils the whole schema. It is found from
    /// the lines of the errors, or failing that by halving the list.
    fn build_together<'e>(
        &self,
        source: &ParsedSource,
        edits: &[&'e Edit],
        cancel: Cancel<'_>,
    ) -> Result<Built<'e>> {
        let schema = Schema::new(source, edits);
        let error_lines = match self.compile(schema.text.clone().into(), cancel)? {
            Compiled::Program(program) => return Ok(candidates(program.into(), edits, &schema)),
            Compiled::Errors(lines) => lines,
        };

        let blameless: Vec<&Edit> = edits
            .iter()
            .zip(&schema.lines)
            .filter(|(_, own_lines)| !error_lines.iter().any(|line| own_lines.contains(line)))
            .map(|(&edit, _)| edit)
            .collect();
        if blameless.len() < edits.len() {
            return self.build_edits(source, &blameless, cancel);
        }

        let (earlier, later) = edits.split_at(edits.len() / 2);
        let halves = parallel::try_map([earlier, later], |half| {
            self.build_edits(source, half, cancel)
        })?;
        Ok(halves.into_iter().flatten().collect())
    }

    /// A time limit for `test` that is ample for a right program.
    pub fn time_for(&self, test: &dyn Test) -> Duration {
        let slowdown = slowdown(self.instrumentation);
        let startup = if self.program.has_slow_language() {
            RUNTIME_STARTUP
        } else {
            NATIVE_STARTUP * slowdown.min(MOST_STARTUP_SLOWDOWN)
        };
        let language_factor = f64::from(self.program.executable.default_limits().time_factor);
        let work = (test.size() + VALUES_PER_CASE * test.cases()) as f64 / VALUES_PER_SECOND;
        Duration::from_secs_f64(startup + slowdown * language_factor * work)
    }

    /// The user's time limit, scaled for this kind of build.
    pub fn time_limit(&self) -> Duration {
        let factor = slowdown(self.instrumentation) / slowdown(Instrumentation::None);
        self.program.limits.time.mul_f64(factor)
    }
}

/// How many times the bare estimate of its time a build is allowed.
fn slowdown(instrumentation: Instrumentation) -> f64 {
    match instrumentation {
        Instrumentation::None => 3.0,
        Instrumentation::Assertions => 15.0,
        Instrumentation::Sanitizers => 40.0,
    }
}

fn candidates<'e>(program: Arc<Program>, edits: &[&'e Edit], schema: &Schema) -> Built<'e> {
    let programs = std::iter::repeat(program);
    let candidates = programs
        .zip(&schema.choices)
        .map(|(program, &choice)| Candidate { program, choice });
    edits.iter().copied().zip(candidates).collect()
}

impl Candidate {
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The program with no edit, if this is one edit of a schema.
    pub fn unedited(&self) -> Option<Self> {
        (self.choice != NO_CHOICE).then(|| Self {
            program: self.program.clone(),
            choice: NO_CHOICE,
        })
    }

    /// With `time` in place of the time limit of `options`.
    pub fn run_for(&self, test: &dyn Test, time: Duration, options: RunOptions<'_>) -> Result<Run> {
        let choice = self.choice.to_string();
        let options = RunOptions {
            time_factor: time.div_duration_f64(self.program.limits.time),
            variable: Some((Schema::VARIABLE, &choice)),
            ..options
        };
        self.program.run(test, options)
    }
}
