//! Collecting a program's output in bounded memory, without ever blocking on it.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::OwnedFd;

/// Keeps the first `head` bytes of a pipe and at least the last `tail`.
pub(super) struct Stream {
    pub pipe: Option<File>,
    kept: Vec<u8>,
    head: usize,
    tail: usize,
    pub total: u64,
}

impl Stream {
    pub fn new(pipe: Option<impl Into<OwnedFd>>, head: usize, tail: usize) -> io::Result<Self> {
        let pipe = pipe.map(|pipe| File::from(pipe.into()));
        pipe.iter().try_for_each(|pipe| rustix::io::ioctl_fionbio(pipe, true))?;
        Ok(Self { pipe, kept: Vec::new(), head, tail, total: 0 })
    }

    /// Reads once, so that a flood cannot keep the caller from its other checks. Returns whether there was anything.
    pub fn read_some(&mut self) -> bool {
        let mut block = [0; 1 << 14];
        match self.pipe.as_mut().map(|pipe| pipe.read(&mut block)) {
            Some(Ok(length @ 1..)) => {
                self.total += length as u64;
                self.kept.extend_from_slice(&block[..length]);
                if self.kept.len() > self.head + 2 * self.tail {
                    self.kept.drain(self.head..self.kept.len() - self.tail);
                }
                return true;
            }
            Some(Err(error))
                if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {}
            _ => self.pipe = None,
        }
        false
    }

    pub fn text(&self) -> String {
        if self.total == self.kept.len() as u64 {
            return String::from_utf8_lossy(&self.kept).into();
        }
        let (head, tail) = self.kept.split_at(self.head);
        format!("{}\n[...]\n{}", String::from_utf8_lossy(head), String::from_utf8_lossy(tail))
    }
}
