//! Reading one large file on several threads at once, for as long as it is
//! exactly in the contest's format.
//!
//! On easy maps, reading takes longer than solving. This is only a short cut:
//! it stops at anything irregular, and leaves that, with every note and error,
//! to the one reader in [`crate::input::maps`].

use std::io::{self, Seek, SeekFrom};
use std::path::Path;

use anyhow::Result;
use jailbreak_core::{Map, read_clean_case};
use jailbreak_files::input::is_standard_input;
use positioned_io::ReadAt;
use same_file::Handle;

use crate::pipeline;

/// The bytes that a thread takes at a time. It owns the cases whose headers
/// start in them.
const SECTION_BYTES: usize = 256 * 1024;

/// The bytes read beyond a section, for the rest of its last case. Larger maps
/// take longer to solve than to read.
const OVERLAP_BYTES: usize = 20 * 1024;

/// Enough for a line with any 64-bit count.
const COUNT_LINE_BYTES: usize = 24;

/// How far [`read`] got.
#[derive(Debug, PartialEq, Eq)]
pub enum Reach {
    EndOfFile,
    /// It stopped after this many cases. The file has to be read again, and
    /// only the later cases are new.
    Cases(u64),
}

/// Ends the pipeline at a section that is not in the contest's format.
#[derive(Debug, thiserror::Error)]
#[error("the short cut ends here")]
struct Irregular;

/// Gives each map to a worker, and the results to `sink` in order. A worker
/// that returns `None` stops the reading at or before its map.
pub fn read<R: Send, W: FnMut(&Map) -> Option<R> + Send>(
    path: &Path,
    threads: usize,
    new_worker: impl Fn() -> W + Sync,
    sink: impl FnMut(Vec<R>) -> Result<()> + Send,
) -> Result<Reach> {
    if threads <= 1 {
        return Ok(Reach::Cases(0));
    }
    let Some(file) = LargeFile::open(path) else {
        return Ok(Reach::Cases(0));
    };
    let reach = file.read_sections(threads, new_worker, sink)?;
    // Standard input shares its position with whatever reads it next.
    let position = match reach {
        Reach::EndOfFile => file.length,
        Reach::Cases(_) => 0,
    };
    file.handle.as_file().seek(SeekFrom::Start(position))?;
    Ok(reach)
}

struct LargeFile {
    handle: Handle,
    length: u64,
    /// The number of cases, if it stands alone on the first line.
    count: Option<u64>,
    /// The offset of the first case.
    first_case: u64,
}

impl LargeFile {
    /// `None` unless it is a regular file of several sections, and none of it
    /// has been read.
    fn open(path: &Path) -> Option<Self> {
        let handle = if is_standard_input(path) {
            Handle::stdin().ok()?
        } else if path.is_file() {
            Handle::from_path(path).ok()?
        } else {
            return None;
        };
        let mut file = handle.as_file();
        let metadata = file.metadata().ok()?;
        let length = metadata.len();
        let is_large = metadata.is_file() && length >= 2 * SECTION_BYTES as u64;
        if !is_large || file.stream_position().ok()? != 0 {
            return None;
        }

        let mut start = [0; COUNT_LINE_BYTES];
        file.read_exact_at(0, &mut start).ok()?;
        // On Windows, even a read at an offset moves the position.
        file.rewind().ok()?;
        let first_line = start.split_inclusive(|&byte| byte == b'\n').next()?;
        let count = parse_count(first_line);
        let first_case = if count.is_some() { first_line.len() } else { 0 };
        Some(Self {
            handle,
            length,
            count,
            first_case: first_case as u64,
        })
    }

    fn read_sections<R: Send, W: FnMut(&Map) -> Option<R> + Send>(
        &self,
        threads: usize,
        new_worker: impl Fn() -> W + Sync,
        mut sink: impl FnMut(Vec<R>) -> Result<()> + Send,
    ) -> Result<Reach> {
        let mut cases = 0;
        let result = pipeline::ordered(
            threads,
            (self.first_case..self.length).step_by(SECTION_BYTES),
            || {
                let mut work = new_worker();
                let mut buffer = Vec::new();
                move |start| self.read_section(start, &mut buffer, &mut work)
            },
            |results: Option<Vec<R>>| {
                let results = results.ok_or(Irregular)?;
                let total = cases + results.len() as u64;
                if self.count.is_some_and(|count| total > count) {
                    return Err(Irregular.into());
                }
                cases = total;
                sink(results)
            },
        );
        let has_every_case = self.count.is_none_or(|count| count == cases);
        match result {
            Ok(()) if has_every_case => Ok(Reach::EndOfFile),
            Err(error) if !error.is::<Irregular>() => Err(error),
            _ => Ok(Reach::Cases(cases)),
        }
    }

    /// The results for the section at `start`, or `None` if anything in it is
    /// irregular.
    ///
    /// Each case is known to be followed by a header or by the end. So if the
    /// sections before this one are regular, its first line that starts with a
    /// digit is its first header, and the text before that is theirs.
    fn read_section<R>(
        &self,
        start: u64,
        buffer: &mut Vec<u8>,
        work: &mut impl FnMut(&Map) -> Option<R>,
    ) -> Option<Vec<R>> {
        let is_first = start == self.first_case;
        // The byte before a section tells whether the section starts a line.
        let lookbehind = usize::from(!is_first);
        let offset = start - lookbehind as u64;
        let section_end = lookbehind + SECTION_BYTES;
        self.fill(buffer, offset, section_end + OVERLAP_BYTES)
            .ok()?;
        let ends_file = offset + buffer.len() as u64 == self.length;

        let mut at = if is_first { 0 } else { first_header(buffer) };
        let mut results = Vec::new();
        while at < buffer.len().min(section_end) {
            let (map, bytes) = read_clean_case(&buffer[at..], ends_file)?;
            results.push(work(&map)?);
            at += bytes;
        }
        Some(results)
    }

    /// Replaces `buffer` with the `wanted` bytes at `offset`, or with fewer if
    /// the file ends first.
    fn fill(&self, buffer: &mut Vec<u8>, offset: u64, wanted: usize) -> io::Result<()> {
        let available = self.length - offset;
        buffer.resize(available.min(wanted as u64) as usize, 0);
        self.handle.as_file().read_exact_at(offset, buffer)
    }
}

/// The number on `line`, if it has only digits and a line ending.
fn parse_count(line: &[u8]) -> Option<u64> {
    let digits = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n"))?;
    if !digits.iter().all(u8::is_ascii_digit) {
        return None;
    }
    str::from_utf8(digits).ok()?.parse().ok()
}

/// The offset of the first digit that follows a newline, or else the length of
/// `text`.
fn first_header(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text)
        .map(|newline| newline + 1)
        .find(|&start| text.get(start).is_some_and(u8::is_ascii_digit))
        .unwrap_or(text.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The heights of the maps that are read from `text`, and how far that got.
    fn read_heights(text: &str) -> (Vec<usize>, Reach) {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let mut heights = Vec::new();
        let reach = read(
            file.path(),
            3,
            || |map: &Map| Some(map.height()),
            |more| {
                heights.extend(more);
                Ok(())
            },
        );
        (heights, reach.unwrap())
    }

    fn case_with_height(height: usize) -> String {
        format!("{height} 2\n$$\n{}", "..\n".repeat(height - 1))
    }

    #[test]
    fn a_regular_file_is_read_to_its_end_wherever_a_section_starts_within_a_case() {
        for first in 1..=15 {
            let mut expected = vec![3; 42_001];
            expected[0] = first;
            let cases: String = expected.iter().copied().map(case_with_height).collect();
            let text = match first % 3 {
                0 => format!("42001\n{cases}\n"),
                1 => format!("42001\n{cases}").replace('\n', "\r\n"),
                _ => cases,
            };
            assert!(
                read_heights(&text) == (expected, Reach::EndOfFile),
                "with a first height of {first}"
            );
        }
    }

    #[test]
    fn reading_stops_at_the_section_with_anything_irregular() {
        let case = "1 10\n$$........\n";
        let cases_per_section = SECTION_BYTES / case.len();
        let cases = case.repeat(cases_per_section + 100);
        let (heights, reach) = read_heights(&format!("{cases}a note\n{cases}"));
        assert_eq!(heights.len(), cases_per_section);
        assert_eq!(reach, Reach::Cases(cases_per_section as u64));
    }
}
