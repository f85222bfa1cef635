//! Work in parallel, results in order, in bounded memory.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

/// Results that may wait, for each thread, behind one that is slow.
const WAITING: usize = 32;

/// Gives each item of `source` to a worker, and each result to `sink` in the order of the items.
///
/// `worker` is called once on each thread. The threads take turns at the source and the sink, so there is none but
/// them, and two threads really are two cores' worth. The first error of `sink` ends the work.
pub fn ordered<T, R: Send, W: FnMut(T) -> R>(
    threads: usize,
    source: impl Iterator<Item = T> + Send,
    worker: impl Fn() -> W + Sync,
    sink: impl FnMut(R) -> Result<()> + Send,
) -> Result<()> {
    if threads == 1 {
        return source.map(worker()).try_for_each(sink);
    }
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().context("cannot start the threads")?;
    let source = Mutex::new(source.fuse().enumerate());
    let outlet = Mutex::new(Outlet { sink, waiting: BTreeMap::new(), next: 0, result: Ok(()) });
    let (room, ended) = (Condvar::new(), AtomicBool::new(false));
    pool.broadcast(|_| {
        // If this thread panics, the others must not wait for its result.
        let _alarm = OnDrop(|| {
            if std::thread::panicking() {
                ended.store(true, Ordering::Relaxed);
                drop(lock(&outlet));
                room.notify_all();
            }
        });
        let mut work = worker();
        while !ended.load(Ordering::Relaxed) {
            let Some((number, item)) = lock(&source).next() else { break };
            let result = work(item);
            let mut outlet = lock(&outlet);
            let was_full = outlet.waiting.len() >= WAITING * threads;
            outlet.deliver(number, result);
            ended.fetch_or(outlet.result.is_err(), Ordering::Relaxed);
            if was_full {
                room.notify_all();
            }
            let is_full = |outlet: &mut Outlet<R, _>| {
                outlet.waiting.len() >= WAITING * threads && !ended.load(Ordering::Relaxed)
            };
            drop(room.wait_while(outlet, is_full));
        }
    });
    outlet.into_inner().unwrap_or_else(PoisonError::into_inner).result
}

struct Outlet<R, S> {
    sink: S,
    waiting: BTreeMap<usize, R>,
    next: usize,
    result: Result<()>,
}

impl<R, S: FnMut(R) -> Result<()>> Outlet<R, S> {
    fn deliver(&mut self, number: usize, result: R) {
        self.waiting.insert(number, result);
        while self.result.is_ok()
            && let Some(result) = self.waiting.remove(&self.next)
        {
            self.result = (self.sink)(result);
            self.next += 1;
        }
    }
}

/// A turn at the source takes some tens of microseconds, which is less than going to sleep and being woken does.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    let mut since = None;
    loop {
        if let Ok(guard) = mutex.try_lock() {
            return guard;
        } else if since.get_or_insert_with(Instant::now).elapsed() > Duration::from_micros(200) {
            return mutex.lock().unwrap_or_else(PoisonError::into_inner);
        }
        std::hint::spin_loop();
    }
}

struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;

    use super::*;

    #[test]
    fn a_slow_item_holds_back_the_others_without_disordering_them() {
        let (taken, mut seen) = (AtomicUsize::new(0), Vec::new());
        let source = (0..5000).inspect(|_| _ = taken.fetch_add(1, Ordering::Relaxed));
        let work = |item: usize| {
            if item == 0 {
                std::thread::sleep(Duration::from_millis(50));
                assert!(taken.load(Ordering::Relaxed) <= 3 * (WAITING + 1));
            }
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
        let sink = |item: u64| if item < 1000 { Ok(()) } else { Err(anyhow::anyhow!("at {item}")) };
        assert_eq!(ordered(3, 0.., || |item| item, sink).unwrap_err().to_string(), "at 1000");
        let panics = || ordered(3, 0.., || |item: u64| assert_ne!(item, 1000), |()| Ok(()));
        assert!(std::panic::catch_unwind(panics).is_err());
    }
}
