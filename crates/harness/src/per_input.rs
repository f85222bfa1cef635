//! Remembering something costly about each of many inputs.

use std::collections::HashMap;
use std::sync::Arc;

use jailbreak_judge::Content;

use crate::error::Result;
use crate::lock::Lock;

/// It keeps the digests of the inputs, and not their bytes.
pub struct PerInput<V>(Lock<HashMap<u64, Slot<V>>>);

type Slot<V> = Arc<Lock<Option<V>>>;

impl<V> Default for PerInput<V> {
    fn default() -> Self {
        Self(Lock::default())
    }
}

impl<V: Clone> PerInput<V> {
    /// Other threads that want the same input wait for `work_out`, so it must
    /// not use rayon.
    pub fn get(&self, input: &Content, work_out: impl FnOnce() -> Result<V>) -> Result<V> {
        let digest = input.digest()?;
        let mut slots = self.0.lock();
        let slot = slots.entry(digest).or_default().clone();
        drop(slots);

        let mut known = slot.lock();
        match &*known {
            Some(value) => Ok(value.clone()),
            None => Ok(known.insert(work_out()?).clone()),
        }
    }
}
