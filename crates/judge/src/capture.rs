//! What a program printed, in bounded memory.

/// Keeps the first `head` bytes of a stream and at least the last `tail`.
pub(crate) struct Capture {
    kept: Vec<u8>,
    head: usize,
    tail: usize,
    /// The length of the whole stream so far.
    pub total: u64,
}

/// A capture for each stream that a program writes to.
pub(crate) struct Captures {
    pub output: Capture,
    pub errors: Capture,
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

    pub fn push(&mut self, bytes: &[u8]) {
        self.total += bytes.len() as u64;
        self.kept.extend_from_slice(bytes);
        // The tail may grow to twice its size, so that it is seldom moved.
        if self.kept.len() > self.head + 2 * self.tail {
            self.kept.drain(self.head..self.kept.len() - self.tail);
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
