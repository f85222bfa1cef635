//! Reusing objects between threads.

use crate::lock::Lock;

/// Objects that are costly to make and that serve one thread at a time. It
/// never has more than were in use at once.
#[derive(Debug)]
pub struct Pool<T>(Lock<Vec<T>>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Lock::default())
    }
}

impl<T> Pool<T> {
    /// Lends `work` an idle object, or a new one from `make`.
    pub fn with<R>(&self, make: impl FnOnce() -> T, work: impl FnOnce(&mut T) -> R) -> R {
        let found = self.0.lock().pop();
        let mut object = found.unwrap_or_else(make);
        let result = work(&mut object);
        self.0.lock().push(object);
        result
    }
}
