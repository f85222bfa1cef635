//! What every step of one search for a patch shares.

use jailbreak_harness::{Instrumentation, Result, SourceFile};
use jailbreak_repair::ParsedSource;

use super::fixable::Fixable;
use super::request::FixRequest;
use crate::builds::Builder;

/// The most [parts](jailbreak_repair::Edit::parts) that a patch may have.
pub(super) const MOST_PARTS: usize = 2;

pub(super) struct Context<'a, P: Fixable> {
    pub request: &'a FixRequest<'a, P>,
    /// The user's source, as it was read and as it was parsed.
    pub file: &'a SourceFile,
    pub original: ParsedSource,
    pub quick_tests: Vec<P::Test>,
}

impl<'a, P: Fixable> Context<'a, P> {
    pub fn new(
        request: &'a FixRequest<'a, P>,
        file: &'a SourceFile,
        original: ParsedSource,
    ) -> Result<Self> {
        Ok(Self {
            request,
            file,
            original,
            quick_tests: request.problem.quick_tests(request.cancel)?,
        })
    }

    pub fn builder(&self, instrumentation: Instrumentation) -> Builder<'a> {
        Builder::new(self.request.program, self.file, instrumentation)
    }

    /// Whether builds with assertions and sanitizers are possible and wanted.
    pub fn can_instrument(&self) -> bool {
        self.file.language.has_sanitizers && self.request.uses_sanitizers
    }
}
