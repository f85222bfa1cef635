//! The short cut for lines that are exactly as the contest writes them, with LF
//! or CRLF.
//!
//! These functions take only what they are sure of. Everything else, and every
//! error, is left to the tokens.

use crate::{Map, scan};

/// The case at the start of `text` and its length, if it is exactly in the
/// contest's format and another header follows. With `ends_input`, line endings
/// alone may follow instead. This is internal to `jailbreak`.
#[doc(hidden)]
pub fn read_clean_case(text: &[u8], ends_input: bool) -> Option<(Map, usize)> {
    let (height, width, start) = header(text)?;
    let mut symbols = Vec::new();
    let mut prisoners = scan::Prisoners::default();
    let (_, bytes) = rows(&text[start..], width, height, &mut symbols, &mut prisoners)
        .filter(|&(rows, _)| rows == height)?;
    let rest = &text[start + bytes..];
    let length = match header(rest) {
        Some(_) => start + bytes,
        None if ends_input && rest.iter().all(|byte| b"\r\n".contains(byte)) => text.len(),
        None => return None,
    };
    Some((
        Map::from_scanned(height, width, symbols, prisoners.pair()?),
        length,
    ))
}

/// A line such as `12 34` at the start of `text`: its height, its width and its
/// length in bytes.
#[inline]
pub(super) fn header(text: &[u8]) -> Option<(usize, usize, usize)> {
    let (height, rest) = side(text)?;
    let (width, rest) = side(rest.strip_prefix(b" ")?)?;
    let rest = rest
        .strip_prefix(b"\r")
        .unwrap_or(rest)
        .strip_prefix(b"\n")?;
    Some((height, width, text.len() - rest.len()))
}

#[inline]
fn side(text: &[u8]) -> Option<(usize, &[u8])> {
    let digits = text
        .iter()
        .take(5)
        .take_while(|byte| byte.is_ascii_digit())
        .count();
    let value = text[..digits]
        .iter()
        .fold(0, |value, digit| value * 10 + usize::from(digit - b'0'));
    ((1..=Map::MAX_SIDE).contains(&value) && text[0] != b'0').then(|| (value, &text[digits..]))
}

/// Appends up to `wanted` rows from the start of `text` to `symbols`, and
/// returns the rows and bytes taken. Gives `None`, and changes nothing, if they
/// hold an unknown character or a third prisoner.
#[inline]
pub(super) fn rows(
    text: &[u8],
    width: usize,
    wanted: usize,
    symbols: &mut Vec<u8>,
    prisoners: &mut scan::Prisoners,
) -> Option<(usize, usize)> {
    let crlf = text.get(width) == Some(&b'\r');
    let pitch = width + 1 + usize::from(crlf);
    let is_whole = |line: &&[u8]| line[pitch - 1] == b'\n' && (!crlf || line[width] == b'\r');
    let taken = text
        .chunks_exact(pitch)
        .take(wanted)
        .take_while(is_whole)
        .count();
    let start = symbols.len();
    let mut found = *prisoners;
    symbols.resize(start + taken * width, 0);
    let copied = scan::copy_rows(
        text.chunks_exact(pitch),
        width,
        &mut symbols[start..],
        start,
        &mut found,
    );
    if copied.is_err() || found.count() > 2 {
        symbols.truncate(start);
        return None;
    }
    *prisoners = found;
    Some((taken, taken * pitch))
}
