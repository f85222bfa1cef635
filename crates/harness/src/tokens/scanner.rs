//! Splitting a stream into tokens, however long it or they are.

use std::io::{self, BufRead};

/// A longer token comes in parts of this many bytes. No number is so long.
const LONGEST_PART: usize = 4096;

/// A run of bytes that are not white space, or a part of a very long one.
#[derive(Clone, Debug, Default)]
pub struct Token {
    pub bytes: Vec<u8>,
    /// The white space before it, or the start of that if it is very long.
    pub space: Vec<u8>,
    /// The bytes of the stream before it.
    pub offset: u64,
    /// Its line, from 1.
    pub line: u64,
    /// Its number within that line, from 1.
    pub number: u64,
    /// Whether it goes on from the part before.
    pub is_continuation: bool,
}

impl Token {
    /// Whether it is known to be all of a token.
    pub fn is_whole(&self) -> bool {
        !self.is_continuation && self.bytes.len() < LONGEST_PART
    }
}

pub struct Scanner<R> {
    reader: R,
    /// The token that was read last.
    token: Token,
}

impl<R: BufRead> Scanner<R> {
    pub fn new(reader: R) -> Self {
        let token = Token {
            line: 1,
            ..Token::default()
        };
        Self { reader, token }
    }

    /// The next token. At the end of the stream, that has no bytes.
    pub fn read(&mut self) -> io::Result<&Token> {
        let was_cut = self.token.bytes.len() == LONGEST_PART;
        let end = self.token.offset + self.token.bytes.len() as u64;
        self.token.offset = end;
        self.token.bytes.clear();
        self.token.space.clear();
        self.skip_space()?;
        self.take_bytes()?;

        let token = &mut self.token;
        token.is_continuation = was_cut && token.offset == end && !token.bytes.is_empty();
        token.number += u64::from(!token.is_continuation);
        Ok(token)
    }

    fn skip_space(&mut self) -> io::Result<()> {
        loop {
            let buffer = self.reader.fill_buf()?;
            let length = buffer.iter().take_while(|&&byte| is_space(byte)).count();
            for _ in buffer[..length].iter().filter(|&&byte| byte == b'\n') {
                self.token.line += 1;
                self.token.number = 0;
            }
            let kept = length.min(LONGEST_PART - self.token.space.len());
            self.token.space.extend_from_slice(&buffer[..kept]);
            let is_done = length < buffer.len() || buffer.is_empty();
            self.token.offset += length as u64;
            self.reader.consume(length);
            if is_done {
                return Ok(());
            }
        }
    }

    fn take_bytes(&mut self) -> io::Result<()> {
        loop {
            let buffer = self.reader.fill_buf()?;
            let room = LONGEST_PART - self.token.bytes.len();
            let fitting = buffer.iter().take(room);
            let length = fitting.take_while(|&&byte| !is_space(byte)).count();
            let is_done = length < buffer.len() || buffer.is_empty();
            self.token.bytes.extend_from_slice(&buffer[..length]);
            self.reader.consume(length);
            if is_done {
                return Ok(());
            }
        }
    }
}

/// What C's `isspace` accepts.
fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == b'\x0b'
}
