//! Inputs and answers as a judge would have them, however an editor saved them.

use std::io::{self, BufRead, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use jailbreak_files::input;
use jailbreak_harness::{Content, Error, Limited, Result};

/// The most that an input, an answer or an output may have.
pub const MOST_MEGABYTES: u64 = 1024;

/// The first byte of each byte-order mark.
const MARK_STARTS: [u8; 3] = [0xef, 0xfe, 0xff];

/// The contents of a file or of a pipe, in UTF-8 with LF after every line.
pub fn read(path: &Path) -> Result<Content> {
    let reader = input::open(path).map_err(|error| Error::broken(format!("{error:#}")))?;
    let content = if input::can_reopen(path) {
        Content::of_file(path)
    } else {
        Content::collect(Limited::new(reader, MOST_MEGABYTES, "it"))
    };
    let name = input::name(path);
    content
        .and_then(clean)
        .map_err(|error| Error::broken(format!("cannot read {name}: {error}")))
}

/// `content` with no byte-order mark, in UTF-8 if it was in UTF-16, and with LF
/// after every line.
pub(crate) fn clean(content: Content) -> io::Result<Content> {
    if content.len() > MOST_MEGABYTES << 20 {
        let cause = format!("it is over the limit of {MOST_MEGABYTES} MB");
        return Err(io::Error::other(cause));
    }
    if is_clean(&content)? {
        return Ok(content);
    }
    let decoded = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(content.open()?);
    Content::collect(LfLines {
        inner: decoded,
        previous: b'\n',
    })
}

fn is_clean(content: &Content) -> io::Result<bool> {
    let mut reader = content.open()?;
    let Some(first) = reader.fill_buf()?.first() else {
        return Ok(true);
    };
    if MARK_STARTS.contains(first) || content.slice(content.len() - 1, 1)? != b"\n" {
        return Ok(false);
    }
    // The last byte is LF, so this reaches the end only if there is no CR.
    Ok(reader.skip_until(b'\r')? as u64 == content.len())
}

/// Ends every line of `inner` with LF, the last one too.
struct LfLines<R> {
    inner: R,
    /// The byte of `inner` that was read last.
    previous: u8,
}

impl<R: Read> Read for LfLines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !buffer.is_empty() {
            let length = self.inner.read(buffer)?;
            if length == 0 {
                return Ok(self.end_last_line(buffer));
            }
            let kept = self.convert(&mut buffer[..length]);
            if kept > 0 {
                return Ok(kept);
            }
        }
        Ok(0)
    }
}

impl<R> LfLines<R> {
    /// Rewrites the start of `bytes`, and returns its length.
    fn convert(&mut self, bytes: &mut [u8]) -> usize {
        let mut kept = 0;
        for index in 0..bytes.len() {
            let byte = bytes[index];
            if (self.previous, byte) != (b'\r', b'\n') {
                bytes[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += 1;
            }
            self.previous = byte;
        }
        kept
    }

    fn end_last_line(&mut self, buffer: &mut [u8]) -> usize {
        if matches!(self.previous, b'\r' | b'\n') {
            return 0;
        }
        self.previous = b'\n';
        buffer[0] = b'\n';
        1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cleaned(bytes: &[u8]) -> Vec<u8> {
        clean(bytes.to_vec().into()).unwrap().to_bytes().unwrap()
    }

    #[test]
    fn every_way_of_saving_a_file_gives_the_same_bytes() {
        for saved in [
            &b"1\n\n2\n"[..],
            b"1\n\n2",
            b"1\r\n\r\n2\r\n",
            b"1\r\r2\r",
            b"\xef\xbb\xbf1\n\n2\n",
            b"\xff\xfe1\0\r\0\n\0\r\0\n\x002\0",
        ] {
            assert_eq!(cleaned(saved), b"1\n\n2\n", "{saved:?}");
        }
    }

    #[test]
    fn other_bytes_are_kept() {
        assert_eq!(cleaned(b""), b"");
        assert_eq!(cleaned(b" \xe9 \r\n"), b" \xe9 \n");
    }
}
