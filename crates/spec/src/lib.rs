//! A language for the input of a contest problem. A spec reads like the Input
//! and Constraints sections of a statement:
//!
//! ```text
//! N K
//! A[N]
//!
//! 1 <= K < N <= 2e5
//! 1 <= A <= 1e9
//! ```
//!
//! A [`Spec`] validates, generates and mutates inputs, [`Shrinking`] proposes
//! simpler ones, [`infer()`] finds a spec that fits some examples, and
//! [`validator_script`] writes one as a program. The crate runs no program and
//! opens no file.
//!
//! Text becomes a `syntax` tree, and that a `model` of tables and rules. An
//! `input` fills the tables. Every new input, whether fresh, mutated or shrunk,
//! comes from `make`, which checks it before it hands it out.
//!
//! This crate is internal to `jailbreak`. Its interface may change in any
//! release.

#![expect(
    missing_docs,
    clippy::missing_errors_doc,
    reason = "internal, so it documents only what names do not say"
)]

mod boundary;
mod coverage;
mod decimal;
mod dice;
mod error;
mod infer;
mod input;
mod limits;
mod make;
mod model;
mod narrow;
mod rounds;
mod script;
mod shrink;
mod spec;
mod special_case;
mod syntax;
mod validate;

pub use boundary::Boundary;
pub use coverage::{Coverage, Span};
pub use decimal::Decimal;
pub use error::SpecError;
pub use infer::{Inferred, NoSpec, Validator, infer};
pub use input::{Input, Violation};
pub use limits::{MOST_EXAMPLE_BYTES, MOST_INPUT_BYTES, MOST_SPEC_BYTES};
pub use make::{Scale, Style, Theme, TreeShape};
pub use script::{GROUP_FLAG, validator_script};
pub use shrink::{Shrinking, Step};
pub use spec::Spec;
pub use special_case::SpecialCase;
