//! What all the edits of one program share.

use std::sync::OnceLock;

use jailbreak_harness::{ErrorReport, Instrumentation, Program, Result, SourceFile};
use jailbreak_repair::{Edit, ParsedSource};

use super::effort::Effort;
use super::fixable::Fixable;
use super::outcome::Unsupported;
use super::request::{FixRequest, patchable_source};
use crate::builds::Builder;

pub(super) struct Context<'a, P: Fixable> {
    pub request: &'a FixRequest<'a, P>,
    /// The user's source, as it was read and as it was parsed.
    pub file: &'a SourceFile,
    pub original: ParsedSource,
    pub effort: Effort,
    quick_tests: OnceLock<Vec<P::Test>>,
    ordinary: Builder<'a>,
    with_assertions: Builder<'a>,
    with_sanitizers: Builder<'a>,
}

impl<'a, P: Fixable> Context<'a, P> {
    pub fn new(request: &'a FixRequest<'a, P>) -> Result<Self, Unsupported> {
        let program = request.program;
        let file = patchable_source(program).ok_or(Unsupported::Language)?;
        let original = ParsedSource::parse(file.language.name, &file.bytes);
        Ok(Self {
            request,
            file,
            original: original.ok_or(Unsupported::LongSource)?,
            effort: Effort::new(),
            quick_tests: OnceLock::new(),
            ordinary: Builder::new(program, file, Instrumentation::None),
            with_assertions: Builder::new(program, file, Instrumentation::Assertions),
            with_sanitizers: Builder::new(program, file, Instrumentation::Sanitizers),
        })
    }

    /// The original with `edit`. `None` if that is too long to parse.
    pub fn edited(&self, edit: &Edit) -> Option<ParsedSource> {
        ParsedSource::parse(self.file.language.name, &self.original.apply(edit))
    }

    /// They are made when they are first needed.
    pub fn quick_tests(&self) -> Result<&[P::Test]> {
        if let Some(tests) = self.quick_tests.get() {
            return Ok(tests);
        }
        let tests = self.request.problem.quick_tests(self.request.cancel)?;
        Ok(self.quick_tests.get_or_init(|| tests))
    }

    pub fn builder(&self, instrumentation: Instrumentation) -> &Builder<'a> {
        match instrumentation {
            Instrumentation::None => &self.ordinary,
            Instrumentation::Assertions => &self.with_assertions,
            Instrumentation::Sanitizers => &self.with_sanitizers,
        }
    }

    /// The most that can be had, and is wanted.
    pub fn strictest_instrumentation(&self) -> Instrumentation {
        let strictest = self.request.sanitized.unwrap_or(self.request.program);
        strictest.executable.instrumentation
    }

    /// The quickest build that makes this `report` of undefined behaviour.
    pub fn least_that_reports(&self, report: &ErrorReport) -> Instrumentation {
        if report.is_library_assertion() {
            Instrumentation::Assertions
        } else {
            self.strictest_instrumentation()
        }
    }

    /// The build of the original with this `instrumentation`, if there is one already.
    pub fn existing_build(&self, instrumentation: Instrumentation) -> Option<&'a Program> {
        let mut builds = [self.request.program]
            .into_iter()
            .chain(self.request.sanitized);
        builds.find(|build| build.executable.instrumentation == instrumentation)
    }
}
