//! What a program printed, in bounded memory.

use std::fs::File;
use std::io::{self, Write};

/// Takes all that a program writes to one stream.
pub(crate) trait Sink: Send + 'static {
    fn push(&mut self, bytes: &[u8]);

    /// The length of the whole stream so far.
    fn total(&self) -> u64;
}

/// A sink for each stream that a program writes to.
pub(crate) struct Sinks {
    pub output: Spool,
    pub errors: Capture,
}

/// Writes the start of a stream to a file. The launcher must stay small, since
/// its memory counts towards that of each program that it starts.
pub(crate) struct Spool {
    /// The error, once a write has failed.
    file: io::Result<File>,
    most_bytes: u64,
    total: u64,
}

impl Spool {
    pub fn new(file: File, most_bytes: u64) -> Self {
        Self {
            file: Ok(file),
            most_bytes,
            total: 0,
        }
    }

    pub fn has_overflowed(&self) -> bool {
        self.total > self.most_bytes
    }

    /// The number of bytes in the file.
    pub fn finish(self) -> io::Result<u64> {
        self.file.map(|_| self.total.min(self.most_bytes))
    }
}

impl Sink for Spool {
    fn push(&mut self, bytes: &[u8]) {
        let room = self.most_bytes.saturating_sub(self.total);
        let length = room.min(bytes.len() as u64) as usize;
        self.total += bytes.len() as u64;
        if let Ok(file) = &mut self.file
            && let Err(error) = file.write_all(&bytes[..length])
        {
            self.file = Err(error);
        }
    }

    fn total(&self) -> u64 {
        self.total
    }
}

/// Keeps the first `head` bytes of a stream and at least the last `tail`.
pub(crate) struct Capture {
    kept: Vec<u8>,
    head: usize,
    tail: usize,
    total: u64,
}

impl Sink for Capture {
    fn push(&mut self, bytes: &[u8]) {
        self.total += bytes.len() as u64;
        self.kept.extend_from_slice(bytes);
        // The tail may grow to twice its size, so that it is seldom moved.
        if self.kept.len() > self.head + 2 * self.tail {
            self.kept.drain(self.head..self.kept.len() - self.tail);
        }
    }

    fn total(&self) -> u64 {
        self.total
    }
}

impl Capture {
    pub fn new(head: usize, tail: usize) -> Self {
        Self {
            kept: Vec::new(),
            head,
            tail,
            total: 0,
        }
    }

    /// What was kept, with a mark in place of what was not.
    pub fn text(&self) -> String {
        let is_whole = self.total == self.kept.len() as u64;
        let text = if is_whole {
            String::from_utf8_lossy(&self.kept).into()
        } else {
            let (head, tail) = self.kept.split_at(self.head);
            let head = String::from_utf8_lossy(head);
            let tail = String::from_utf8_lossy(tail);
            format!("{head}\n[...]\n{tail}")
        };
        if cfg!(windows) {
            // Runtimes write `\n` as CR LF here. This gives it back as the
            // program wrote it.
            text.replace("\r\n", "\n")
        } else {
            text
        }
    }
}
