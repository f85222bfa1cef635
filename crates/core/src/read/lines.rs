//! Bytes to lines: the buffer and line endings.

use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// Small enough that the text is still in cache when it is parsed.
const BUFFER: usize = 64 * 1024;

/// The largest map fits on one line.
const LONGEST_LINE_MEGABYTES: usize = 320;

/// Splits at LF, CRLF or CR. The buffer grows only to hold the longest line.
pub(super) struct Lines<R> {
    /// UTF-8, or UTF-16 if a byte-order mark says so.
    input: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    /// `buffer[start..end]` is yet to be consumed.
    start: usize,
    end: usize,
    has_ended: bool,
    /// The last line ended with CR at the end of the buffer, so a LF may still
    /// belong to it.
    split_ending: bool,
    /// Lines consumed.
    pub number: u64,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self {
            input: DecodeReaderBytesBuilder::new()
                .utf8_passthru(true)
                .strip_bom(true)
                .build(input),
            buffer: Vec::new(),
            start: 0,
            end: 0,
            has_ended: false,
            split_ending: false,
            number: 0,
        }
    }

    /// What is buffered, from the start of the next line. It holds all of that
    /// line and is empty only at the end.
    #[inline]
    pub fn buffered(&mut self) -> io::Result<&[u8]> {
        self.line_length()?;
        Ok(&self.buffer[self.start..self.end])
    }

    /// Skips `bytes` of [`Self::buffered`], which are `lines` whole lines.
    #[inline]
    pub fn consume(&mut self, bytes: usize, lines: usize) {
        self.start += bytes;
        self.number += lines as u64;
    }

    /// Replaces `text` with the next line. A NUL ends a line and stays in it,
    /// so binary input shows at once.
    pub fn read_line(&mut self, text: &mut String) -> io::Result<bool> {
        let length = self.line_length()?;
        let rest = &self.buffer[self.start..self.end];
        let (kept, ending) = match rest[length..] {
            [] if length == 0 => return Ok(false),
            [] => (length, 0),
            [0, ..] => (length + 1, 0),
            [b'\r', b'\n', ..] => (length, 2),
            _ => (length, 1),
        };
        self.split_ending = rest[length..] == *b"\r";
        text.clear();
        text.push_str(&String::from_utf8_lossy(&rest[..kept]));
        self.consume(kept + ending, 1);
        Ok(true)
    }

    #[inline]
    fn line_length(&mut self) -> io::Result<usize> {
        let mut searched = 0;
        loop {
            let rest = &self.buffer[self.start..self.end];
            if let Some(offset) = memchr::memchr3(b'\n', b'\r', 0, &rest[searched..]) {
                return Ok(searched + offset);
            }
            searched = rest.len();
            if self.has_ended {
                return Ok(searched);
            }
            self.refill()?;
        }
    }

    fn refill(&mut self) -> io::Result<()> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.end > LONGEST_LINE_MEGABYTES << 20 {
            return Err(io::Error::other(format!(
                "a line is over the limit of {LONGEST_LINE_MEGABYTES} MB"
            )));
        }
        if self.buffer.len() < self.end + BUFFER / 2 {
            self.buffer.resize(self.end + BUFFER, 0);
        }
        self.has_ended = !self.read_some()?;
        if self.end > 0 && std::mem::take(&mut self.split_ending) && self.buffer[0] == b'\n' {
            self.start = 1;
        }
        Ok(())
    }

    fn read_some(&mut self) -> io::Result<bool> {
        loop {
            match self.input.read(&mut self.buffer[self.end..]) {
                Ok(bytes) => {
                    self.end += bytes;
                    return Ok(bytes > 0);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }
}
