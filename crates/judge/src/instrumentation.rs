//! The checks that can be compiled into a program.

/// The run-time checks that a build has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instrumentation {
    None,
    /// Those of the C++ library alone, because the compiler has no sanitizers.
    Assertions,
    Sanitizers,
}
