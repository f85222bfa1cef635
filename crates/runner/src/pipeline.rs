//! Work in parallel, results in order, in bounded memory.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use jailbreak_harness::{Error, Pool};
use rayon::prelude::*;

/// Items for each thread that are handed to rayon at a time. This bounds the
/// results that wait behind a slow one.
const WINDOW: usize = 128;

/// Gives each item of `source` to a worker, and each result to `sink` in the
/// order of the items.
///
/// `worker` is called at most once for each thread. The first error of `sink`
/// ends the work.
pub fn ordered<T: Send, R: Send, W: FnMut(T) -> R + Send>(
    threads: usize,
    source: impl Iterator<Item = T> + Send,
    worker: impl Fn() -> W + Sync,
    sink: impl FnMut(R) -> Result<()> + Send,
) -> Result<()> {
    if threads == 1 {
        return source.map(worker()).try_for_each(sink);
    }
    // Rayon has no ordered stream, so results are put in order here. The
    // workers take turns at the sink, because a thread of its own would preempt
    // them in the middle of a timed solve.
    let (workers, output) = (Pool::default(), Mutex::new((sink, BTreeMap::new(), 0)));
    let process = |(number, item): (usize, T)| -> Result<()> {
        let result = workers.with(&worker, |work| work(item));
        let (sink, waiting, next) = &mut *output.lock().unwrap_or_else(PoisonError::into_inner);
        waiting.insert(number, result);
        while let Some(result) = waiting.remove(next) {
            sink(result)?;
            *next += 1;
        }
        Ok(())
    };
    let mut source = source.enumerate().peekable();
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .map_err(Error::from)?
        .install(|| {
            while source.peek().is_some() {
                source
                    .by_ref()
                    .take(WINDOW * threads)
                    .par_bridge()
                    .try_for_each(process)?;
            }
            Ok(())
        })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn a_slow_item_holds_back_the_others_without_disordering_them() {
        let (taken, done, mut seen) = (AtomicUsize::new(0), AtomicUsize::new(0), Vec::new());
        let source = (0..5000).inspect(|_| _ = taken.fetch_add(1, Ordering::Relaxed));
        let work = |item: usize| {
            while item == 0 && done.load(Ordering::Relaxed) < 3 * WINDOW - 1 {
                std::thread::yield_now();
            }
            assert!(item > 0 || taken.load(Ordering::Relaxed) == 3 * WINDOW);
            done.fetch_add(1, Ordering::Relaxed);
            item
        };
        let sink = |item| {
            seen.push(item);
            Ok(())
        };
        ordered(3, source, || work, sink).unwrap();
        assert_eq!(seen, (0..5000).collect::<Vec<_>>());
    }

    #[test]
    fn an_error_or_a_panic_ends_even_an_endless_source() {
        let sink = |item: u64| {
            if item < 1000 {
                Ok(())
            } else {
                Err(anyhow::anyhow!("at {item}"))
            }
        };
        assert_eq!(
            ordered(3, 0.., || |item| item, sink)
                .unwrap_err()
                .to_string(),
            "at 1000"
        );
        let panics = || ordered(3, 0.., || |item: u64| assert_ne!(item, 1000), |()| Ok(()));
        assert!(std::panic::catch_unwind(panics).is_err());
    }
}
