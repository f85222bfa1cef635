//! Reusing objects between threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Objects that are costly to make and that serve one thread at a time. It
/// never has more than were in use at once.
#[derive(Debug)]
pub struct Pool<T>(Mutex<Vec<T>>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Pool<T> {
    /// Lends `work` an idle object, or a new one from `make`.
    pub fn with<R>(&self, make: impl FnOnce() -> T, work: impl FnOnce(&mut T) -> R) -> R {
        let found = self.idle().pop();
        let mut object = found.unwrap_or_else(make);
        let result = work(&mut object);
        self.idle().push(object);
        result
    }

    fn idle(&self) -> MutexGuard<'_, Vec<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
