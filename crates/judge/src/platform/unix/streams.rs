//! Collecting a program's output without ever blocking on it.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::OwnedFd;

use crate::capture::Sink;

/// The most that one read takes from a pipe.
const BLOCK_BYTES: usize = 16 << 10;

/// The most that a pipe can hold.
const PIPE_BYTES: usize = 1 << 20;

/// A pipe from a program, and what has been read from it.
pub(super) struct Stream<S> {
    /// `None` once it is closed.
    pub pipe: Option<File>,
    pub sink: S,
}

impl<S: Sink> Stream<S> {
    pub fn new(pipe: Option<impl Into<OwnedFd>>, sink: S) -> io::Result<Self> {
        let pipe = pipe.map(|pipe| File::from(pipe.into()));
        if let Some(pipe) = &pipe {
            // This makes a read return at once if there is nothing.
            rustix::io::ioctl_fionbio(pipe, true)?;
        }
        Ok(Self { pipe, sink })
    }

    /// Reads once, so that a flood cannot keep the caller from its other
    /// checks. Returns whether there was anything.
    pub fn read_some(&mut self) -> bool {
        let Some(pipe) = &mut self.pipe else {
            return false;
        };
        let mut block = [0; BLOCK_BYTES];
        match pipe.read(&mut block) {
            Ok(length @ 1..) => {
                self.sink.push(&block[..length]);
                true
            }
            Err(error) if is_temporary(&error) => false,
            Ok(0) | Err(_) => {
                self.pipe = None;
                false
            }
        }
    }

    /// Reads what is left in the pipe, but no more than a pipe can hold, so
    /// that a writer that escaped cannot hold the launcher for ever.
    pub fn drain(&mut self) {
        for _ in 0..PIPE_BYTES / BLOCK_BYTES {
            if !self.read_some() {
                break;
            }
        }
    }
}

fn is_temporary(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted
    )
}
