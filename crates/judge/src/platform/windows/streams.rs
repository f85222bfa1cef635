//! Collecting a program's output. An anonymous pipe cannot be polled, so each
//! has a thread.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::{self, JoinHandle};

use crate::capture::Sink;

/// The most that one read takes from a pipe.
const BLOCK_BYTES: usize = 16 << 10;

/// A pipe from a program, and the thread that reads it.
pub(super) struct Stream<S> {
    reader: JoinHandle<S>,
    total: Arc<AtomicU64>,
}

impl<S: Sink> Stream<S> {
    pub fn new(pipe: Option<impl Read + Send + 'static>, mut sink: S) -> io::Result<Self> {
        let mut pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?;
        let total = Arc::new(AtomicU64::new(0));
        let progress = total.clone();
        let reader = thread::Builder::new().spawn(move || {
            let mut block = [0; BLOCK_BYTES];
            while let Ok(length @ 1..) = pipe.read(&mut block) {
                sink.push(&block[..length]);
                progress.store(sink.total(), Ordering::Relaxed);
            }
            sink
        })?;
        Ok(Self { reader, total })
    }

    /// The bytes read so far.
    pub fn total(&self) -> u64 {
        self.total.load(Ordering::Relaxed)
    }

    /// Waits until no process has the pipe open.
    pub fn finish(self) -> io::Result<S> {
        self.reader
            .join()
            .map_err(|_| io::Error::other("cannot read the program's output"))
    }
}
