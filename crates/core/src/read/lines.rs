//! Bytes to lines: the buffer, line endings and encodings.

use std::io::{self, Read};

use encoding_rs::{Decoder, EUC_KR, Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Small enough that the text is still in cache when it is parsed.
const BUFFER: usize = 64 * 1024;

/// Splits at LF, CRLF or CR. The buffer grows only to hold the longest line.
pub(super) struct Lines<R> {
    input: R,
    buffer: Vec<u8>,
    /// `buffer[start..end]` is yet to be consumed.
    start: usize,
    end: usize,
    state: State,
    /// The last line ended with CR at the end of the buffer, so a LF may still belong to it.
    split_ending: bool,
    /// Lines consumed.
    pub number: u64,
}

enum State {
    Fresh,
    Bytes,
    Utf16(Box<Decoder>),
    Ended,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            state: State::Fresh,
            split_ending: false,
            number: 0,
        }
    }

    /// What is buffered, from the start of the next line. It holds all of that line and is empty only at the end.
    #[inline]
    pub fn buffered(&mut self) -> io::Result<&[u8]> {
        self.line_length()?;
        Ok(&self.buffer[self.start..self.end])
    }

    /// Passes over `bytes` of [`Self::buffered`], which are `lines` whole lines.
    #[inline]
    pub fn consume(&mut self, bytes: usize, lines: usize) {
        self.start += bytes;
        self.number += lines as u64;
    }

    /// Replaces `text` with the next line. A NUL ends a line and stays in it, so binary input shows at once.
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
        decode_line(&rest[..kept], text);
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
            if matches!(self.state, State::Ended) {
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
        if self.buffer.len() < self.end + BUFFER / 2 {
            self.buffer.resize(self.end + BUFFER, 0);
        }
        let from = self.end;
        let mut more = self.read_some()?;
        if matches!(self.state, State::Fresh) {
            while more && self.end < 2 {
                more = self.read_some()?;
            }
            self.state = utf16_encoding(&self.buffer[..self.end])
                .map_or(State::Bytes, |encoding| State::Utf16(Box::new(encoding.new_decoder())));
        }
        if let State::Utf16(decoder) = &mut self.state {
            let raw = self.buffer[from..self.end].to_vec();
            // Two bytes become at most three, and the decoder may hold a few from the last call.
            self.buffer.resize(self.buffer.len().max(from + 2 * raw.len() + 16), 0);
            self.end = from + decoder.decode_to_utf8(&raw, &mut self.buffer[from..], !more).2;
        }
        if !more {
            self.state = State::Ended;
        }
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

/// By the byte-order mark or, lacking one, by the zero half of a first ASCII character.
fn utf16_encoding(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xff, 0xfe, ..] | [b'\t'..=b'~', 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, b'\t'..=b'~', ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Maps are ASCII, so the encoding matters only to notes and white space, and each line can be guessed alone.
fn decode_line(bytes: &[u8], text: &mut String) {
    text.clear();
    if let Ok(utf8) = str::from_utf8(bytes) {
        text.push_str(utf8);
    } else if let Some(korean) = EUC_KR.decode_without_bom_handling_and_without_replacement(bytes) {
        text.push_str(&korean);
    } else {
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(bytes).0);
    }
}
