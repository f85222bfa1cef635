//! Working on a list in parallel, on the current rayon pool.
//!
//! Items start in their order, one to a job, which suits work that runs programs.
//! Only two functions here call rayon, and they are not generic. Its own iterators
//! would compile some fifty functions for each place that uses them.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use crate::lock::Lock;

/// The result of `work` for each item, in their order.
pub fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let Ok(results) = try_map(items, |item| Ok::<_, Infallible>(work(item)));
    results
}

/// As [`map`], but no item starts after an error. The error is that of the earliest
/// item that has one, whatever the number of threads.
pub fn try_map<T: Send, R: Send, E: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    let mut jobs = Vec::new();
    for item in items {
        jobs.push(Lock::new(Job::Waiting(item)));
    }
    for_each_index(jobs.len(), &|index| {
        // No other thread gets this index, so none waits for the lock.
        let mut job = jobs[index].lock();
        if let Job::Waiting(item) = std::mem::replace(&mut *job, Job::Running) {
            *job = Job::Done(work(item));
        }
        match *job {
            Job::Done(Ok(_)) => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        }
    });

    let mut results = Vec::with_capacity(jobs.len());
    for job in jobs {
        if let Job::Done(result) = job.into_inner() {
            results.push(result?);
        }
    }
    Ok(results)
}

/// As [`try_map`], for work that has no result.
pub fn try_for_each<T: Send, E: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> Result<(), E> + Sync,
) -> Result<(), E> {
    try_map(items, work).map(drop)
}

/// As [`try_map`], without the items that give `None`.
pub fn try_filter_map<T: Send, R: Send, E: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> Result<Option<R>, E> + Sync,
) -> Result<Vec<R>, E> {
    Ok(try_map(items, work)?.into_iter().flatten().collect())
}

/// Does `work` for each of `numbers`, which may have no end. Each is taken only when a
/// thread is free for it.
pub fn stream(
    numbers: &mut (dyn Iterator<Item = usize> + Send),
    work: &(dyn Fn(usize) -> crate::Result<()> + Sync),
) -> crate::Result<()> {
    numbers.par_bridge().try_for_each(work)
}

enum Job<T, R> {
    Waiting(T),
    Running,
    Done(R),
}

/// Rayon would start the two halves of a range at once, so each job takes the next
/// index in place of its own.
fn for_each_index(count: usize, work: &(dyn Fn(usize) -> ControlFlow<()> + Sync)) {
    let next = AtomicUsize::new(0);
    let jobs = (0..count).into_par_iter().with_max_len(1);
    _ = jobs.try_for_each(|_| work(next.fetch_add(1, Ordering::Relaxed)));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_the_order_of_the_items() {
        let squares = map(0..1000, |number| number * number);
        assert!(squares.into_iter().eq((0..1000).map(|n| n * n)));
    }

    #[test]
    fn the_earliest_error_is_returned_and_ends_the_work() {
        let started = AtomicUsize::new(0);
        let result = try_for_each(0..100_000, |number| {
            started.fetch_add(1, Ordering::Relaxed);
            if number < 10 { Ok(()) } else { Err(number) }
        });
        assert_eq!(result, Err(10));
        assert!(started.into_inner() <= 10 + rayon::current_num_threads());
    }
}
