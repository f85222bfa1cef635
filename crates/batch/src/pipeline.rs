//! Working on a stream of items in parallel, with the results in order and in
//! bounded memory.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use jailbreak_harness::{Error, Lock, Pool};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

/// How many items for each thread are handed to rayon at a time. This bounds
/// the results that wait behind a slow one.
const WINDOW_PER_THREAD: usize = 128;

/// Gives each item of `source` to a worker, and each result to `sink` in the
/// order of the items.
///
/// `make_worker` is called at most once for each thread. The first error of
/// `sink` ends the work.
pub fn ordered<T: Send, R: Send, W: FnMut(T) -> R + Send>(
    threads: usize,
    source: impl Iterator<Item = T> + Send,
    make_worker: impl Fn() -> W + Sync,
    sink: impl FnMut(R) -> Result<()> + Send,
) -> Result<()> {
    if threads == 1 {
        return source.map(make_worker()).try_for_each(sink);
    }
    let workers = Pool::default();
    // The workers take turns at the sink, because a thread of its own would
    // preempt them in the middle of a timed solve.
    let output = Lock::new(ReorderBuffer::new(sink));
    let items = Lock::new(source.enumerate().fuse());
    repeat_in_windows(threads, &|| {
        let Some((index, item)) = items.lock().next() else {
            return Ok(ControlFlow::Break(()));
        };
        let result = workers.with(&make_worker, |work| work(item));
        output.lock().push(index, result)?;
        Ok(ControlFlow::Continue(()))
    })
}

/// Repeats `step` on all the threads until it breaks or fails. Those of one window all
/// end before the next begins. It is not generic, so rayon's code is compiled once.
fn repeat_in_windows(
    threads: usize,
    step: &(dyn Fn() -> Result<ControlFlow<()>> + Sync),
) -> Result<()> {
    let thread_pool = ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .map_err(Error::from)?;
    let has_ended = AtomicBool::new(false);
    thread_pool.install(|| {
        while !has_ended.load(Ordering::Relaxed) {
            let window = (0..WINDOW_PER_THREAD * threads).into_par_iter();
            window.with_max_len(1).try_for_each(|_| {
                has_ended.fetch_or(step()?.is_break(), Ordering::Relaxed);
                anyhow::Ok(())
            })?;
        }
        Ok(())
    })
}

/// Passes results to a sink in order of index, whatever order they arrive in.
/// Rayon has no ordered stream.
struct ReorderBuffer<R, S> {
    sink: S,
    /// A place for each result from `next_index` on, up to the last that has arrived.
    waiting: VecDeque<Option<R>>,
    next_index: usize,
}

impl<R, S: FnMut(R) -> Result<()>> ReorderBuffer<R, S> {
    fn new(sink: S) -> Self {
        Self {
            sink,
            waiting: VecDeque::new(),
            next_index: 0,
        }
    }

    /// Once the sink has failed, `next_index` never advances, so the sink gets
    /// no further result.
    fn push(&mut self, index: usize, result: R) -> Result<()> {
        let place = index - self.next_index;
        if self.waiting.len() <= place {
            self.waiting.resize_with(place + 1, || None);
        }
        self.waiting[place] = Some(result);
        while let Some(next) = self.waiting.front_mut().and_then(Option::take) {
            (self.sink)(next)?;
            self.waiting.pop_front();
            self.next_index += 1;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;
    use std::{convert, panic, thread};

    use anyhow::ensure;

    use super::*;

    const THREADS: usize = 3;
    const WINDOW: usize = THREADS * WINDOW_PER_THREAD;

    /// How many items have left the source, and how many have been worked on.
    #[derive(Default)]
    struct Counts {
        taken: AtomicUsize,
        done: AtomicUsize,
    }

    /// Item 0 takes until all the others of its window are done.
    fn work_with_slow_start(item: usize, counts: &Counts) -> usize {
        if item == 0 {
            while counts.done.load(Ordering::Relaxed) < WINDOW - 1 {
                thread::yield_now();
            }
            assert_eq!(counts.taken.load(Ordering::Relaxed), WINDOW);
        }
        counts.done.fetch_add(1, Ordering::Relaxed);
        item
    }

    #[test]
    fn a_slow_item_holds_back_the_others_without_disordering_them() {
        let counts = Counts::default();
        let source = (0..5000).inspect(|_| {
            counts.taken.fetch_add(1, Ordering::Relaxed);
        });
        let mut seen = Vec::new();
        let result = ordered(
            THREADS,
            source,
            || |item| work_with_slow_start(item, &counts),
            |item| {
                seen.push(item);
                Ok(())
            },
        );
        result.unwrap();
        assert_eq!(seen, (0..5000).collect::<Vec<_>>());
    }

    #[test]
    fn an_error_ends_even_an_endless_source() {
        let result = ordered(
            THREADS,
            0_u64..,
            || convert::identity,
            |item| {
                ensure!(item < 1000, "at {item}");
                Ok(())
            },
        );
        assert_eq!(result.unwrap_err().to_string(), "at 1000");
    }

    #[test]
    fn a_panic_ends_even_an_endless_source() {
        let result = panic::catch_unwind(|| {
            ordered(
                THREADS,
                0_u64..,
                || |item| assert_ne!(item, 1000),
                |()| Ok(()),
            )
        });
        assert!(result.is_err());
    }
}
