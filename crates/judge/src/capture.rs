//! What a program printed, in bounded memory.

/// Keeps the first `head` bytes of a stream and at least the last `tail`.
#[derive(Default)]
pub(crate) struct Capture {
    kept: Vec<u8>,
    head: usize,
    tail: usize,
    pub total: u64,
}

impl Capture {
    pub fn new(head: usize, tail: usize) -> Self {
        Self {
            head,
            tail,
            ..Self::default()
        }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.total += bytes.len() as u64;
        self.kept.extend_from_slice(bytes);
        if self.kept.len() > self.head + 2 * self.tail {
            self.kept.drain(self.head..self.kept.len() - self.tail);
        }
    }

    /// On Windows, runtimes write `\n` as CR LF, and this gives it back as the
    /// program wrote it.
    pub fn text(&self) -> String {
        let text = if self.total == self.kept.len() as u64 {
            String::from_utf8_lossy(&self.kept).into()
        } else {
            let (head, tail) = self.kept.split_at(self.head);
            format!(
                "{}\n[...]\n{}",
                String::from_utf8_lossy(head),
                String::from_utf8_lossy(tail)
            )
        };
        if cfg!(windows) {
            text.replace("\r\n", "\n")
        } else {
            text
        }
    }
}
