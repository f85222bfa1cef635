//! A mutex that needs no unwrapping.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// It ignores poisoning. A panic in one thread is passed on to end the command, and
/// the others should reach their clean-up without a second one.
#[derive(Debug, Default)]
pub struct Lock<T>(Mutex<T>);

impl<T> Lock<T> {
    pub const fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn into_inner(self) -> T {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}
