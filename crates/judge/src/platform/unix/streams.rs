//! Collecting a program's output without ever blocking on it.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::OwnedFd;

use crate::capture::Capture;

pub(super) struct Stream {
    /// `None` once it is closed.
    pub pipe: Option<File>,
    pub capture: Capture,
}

impl Stream {
    pub fn new(pipe: Option<impl Into<OwnedFd>>, capture: Capture) -> io::Result<Self> {
        let pipe = pipe.map(|pipe| File::from(pipe.into()));
        pipe.iter()
            .try_for_each(|pipe| rustix::io::ioctl_fionbio(pipe, true))?;
        Ok(Self { pipe, capture })
    }

    /// Reads once, so that a flood cannot keep the caller from its other
    /// checks. Returns whether there was anything.
    pub fn read_some(&mut self) -> bool {
        let mut block = [0; 1 << 14];
        match self.pipe.as_mut().map(|pipe| pipe.read(&mut block)) {
            Some(Ok(length @ 1..)) => {
                self.capture.push(&block[..length]);
                return true;
            }
            Some(Err(error))
                if matches!(
                    error.kind(),
                    io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted
                ) => {}
            _ => self.pipe = None,
        }
        false
    }
}
