//! Cooperative cancellation.

use crate::error::{Error, Result};

/// Tells long work that its result is no longer wanted. Once set, it must stay
/// set.
#[derive(Clone, Copy)]
pub struct Cancel<'a>(pub &'a (dyn Fn() -> bool + Sync));

impl Cancel<'_> {
    pub const NEVER: Self = Self(&|| false);

    /// Fails with [`Error::Cancelled`] if the token is set.
    pub fn check(self) -> Result<()> {
        if self.0() {
            Err(Error::Cancelled)
        } else {
            Ok(())
        }
    }

    /// Runs `work` with a token that `condition` sets as well. Being stopped by
    /// that alone gives `None`, not an error.
    pub fn until<T>(
        self,
        condition: impl Fn() -> bool + Sync,
        work: impl FnOnce(Cancel<'_>) -> Result<T>,
    ) -> Result<Option<T>> {
        match work(Cancel(&|| self.0() || condition())) {
            Err(Error::Cancelled) => self.check().map(|()| None),
            other => other.map(Some),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_outer_token_makes_cancellation_an_error() {
        fn check(cancel: Cancel<'_>) -> Result<()> {
            cancel.check()
        }
        let until = |outer: bool, inner: bool| Cancel(&|| outer).until(|| inner, check);
        assert!(matches!(until(false, false), Ok(Some(()))));
        assert!(matches!(until(false, true), Ok(None)));
        assert!(matches!(
            [until(true, false), until(true, true)],
            [Err(Error::Cancelled), Err(Error::Cancelled)]
        ));
    }
}
