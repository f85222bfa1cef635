//! The recipe for Go.

use super::native::{self, BINARY};
use crate::Error;
use crate::build::builder::{Builder, words};
use crate::build::product::Product;

pub(super) fn build(builder: &mut Builder<'_>) -> Result<Product, Error> {
    // Go ignores files with names such as `a_test.go` and `_a.go`.
    builder.rename_copy("main.go")?;
    let binary = builder.path(BINARY);
    let mut arguments = words([&"build", &"-o", &binary, &builder.copy]);
    arguments.extend(builder.copy_companions()?);
    builder.run_tool(&arguments)?;
    Ok(native::product(builder))
}
