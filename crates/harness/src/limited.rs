//! Size limits for input that is held in memory.

use std::io::{self, Read, Take};

/// A reader that fails, instead of ending, once it has given more than its
/// limit.
pub struct Limited<R> {
    inner: Take<R>,
    megabytes: u64,
    subject: &'static str,
}

impl<R: Read> Limited<R> {
    /// `subject` is what the error says is over the limit.
    pub fn new(inner: R, megabytes: u64, subject: &'static str) -> Self {
        Self {
            inner: inner.take((megabytes << 20) + 1),
            megabytes,
            subject,
        }
    }

    /// Allows the whole amount again.
    pub fn reset(&mut self) {
        self.inner.set_limit((self.megabytes << 20) + 1);
    }

    pub fn read_all(inner: R, megabytes: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        Self::new(inner, megabytes, "it")
            .read_to_end(&mut bytes)
            .map(|_| bytes)
    }
}

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.inner.read(buffer)?;
        if self.inner.limit() == 0 {
            return Err(io::Error::other(format!(
                "{} is over the limit of {} MB",
                self.subject, self.megabytes
            )));
        }
        Ok(length)
    }
}
