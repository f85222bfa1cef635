//! Reading one large file on several threads at once, for as long as it is
//! exactly in the contest's format.
//!
//! On easy maps, reading takes longer than solving. This is only a short cut:
//! it stops at anything irregular, and leaves that, with every note and error,
//! to the one reader in [`crate::input::maps`].

use std::io::{Seek, SeekFrom};
use std::path::Path;

use anyhow::Result;
use jailbreak_core::{Map, read_clean_case};
use positioned_io::ReadAt;
use same_file::Handle;

use crate::pipeline;
use jailbreak_files::input::is_standard_input;

/// The bytes that a thread takes at a time. It owns the cases whose headers
/// start in them.
const SECTION: usize = 256 * 1024;

/// The bytes read beyond a section, for the rest of its last case. Larger maps
/// take longer to solve than to read.
const OVERLAP: usize = 20 * 1024;

/// How far [`read`] got.
pub enum Progress {
    Finished,
    /// The file has to be read again, and only the cases after so many are new.
    Stopped(u64),
}

#[derive(Debug, thiserror::Error)]
#[error("the short cut ends here")]
struct Stop;

/// Gives each map to a worker, and the results to `sink` in order. A worker
/// that returns `None` stops the reading at or before its map.
pub fn read<R: Send, W: FnMut(&Map) -> Option<R> + Send>(
    path: &Path,
    threads: usize,
    worker: impl Fn() -> W + Sync,
    mut sink: impl FnMut(Vec<R>) -> Result<()> + Send,
) -> Result<Progress> {
    let Some(file) = (threads > 1).then(|| LargeFile::open(path)).flatten() else {
        return Ok(Progress::Stopped(0));
    };
    let section_worker = || {
        let (file, mut work, mut text) = (&file, worker(), Vec::new());
        move |start| file.section(start, &mut text, &mut work)
    };
    let mut cases = 0;
    let starts = (file.first_case..file.length).step_by(SECTION);
    let result = pipeline::ordered(
        threads,
        starts,
        section_worker,
        |results: Option<Vec<R>>| {
            let is_announced = |results: &Vec<R>| {
                file.count
                    .is_none_or(|count| cases + results.len() as u64 <= count)
            };
            let results = results.filter(is_announced).ok_or(Stop)?;
            cases += results.len() as u64;
            sink(results)
        },
    );
    let is_finished = match result {
        Err(error) if !error.is::<Stop>() => return Err(error),
        result => result.is_ok() && file.count.is_none_or(|count| count == cases),
    };
    file.handle
        .as_file()
        .seek(SeekFrom::Start(if is_finished { file.length } else { 0 }))?;
    Ok(if is_finished {
        Progress::Finished
    } else {
        Progress::Stopped(cases)
    })
}

struct LargeFile {
    handle: Handle,
    length: u64,
    /// The number alone on the first line, and the offset after that line.
    count: Option<u64>,
    first_case: u64,
}

impl LargeFile {
    /// `None` unless it is a regular file of several sections, and none of it
    /// has been read.
    fn open(path: &Path) -> Option<Self> {
        let handle = if is_standard_input(path) {
            Handle::stdin()
        } else {
            path.is_file().then(|| Handle::from_path(path))?
        };
        let handle = handle.ok()?;
        let mut file = handle.as_file();
        let length = file
            .metadata()
            .ok()
            .filter(std::fs::Metadata::is_file)?
            .len();
        if length < 2 * SECTION as u64 || file.stream_position().ok()? != 0 {
            return None;
        }
        let mut start = [0; 24];
        file.read_exact_at(0, &mut start).ok()?;
        // On Windows, even a read at an offset moves the position.
        file.rewind().ok()?;
        let line = start.split_inclusive(|&byte| byte == b'\n').next()?;
        let digits = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n"));
        let count = digits
            .and_then(|digits| str::from_utf8(digits).ok())
            .filter(|text| !text.starts_with('+'));
        let count = count.and_then(|text| text.parse().ok());
        Some(Self {
            handle,
            length,
            count,
            first_case: count.map_or(0, |_| line.len() as u64),
        })
    }

    /// The results for the section at `start`, or `None` if anything in it is
    /// irregular.
    ///
    /// Each case is known to be followed by a header or by the end. So if the
    /// sections before this one are regular, its first line that starts with a
    /// digit is its first header, and the text before that is theirs.
    fn section<R>(
        &self,
        start: u64,
        text: &mut Vec<u8>,
        work: &mut impl FnMut(&Map) -> Option<R>,
    ) -> Option<Vec<R>> {
        // The byte before a section tells whether it starts a line.
        let before = usize::from(start > self.first_case);
        let (from, wanted) = (start - before as u64, before + SECTION + OVERLAP);
        let is_last = self.length - from <= wanted as u64;
        text.resize(
            if is_last {
                (self.length - from) as usize
            } else {
                wanted
            },
            0,
        );
        self.handle.as_file().read_exact_at(from, text).ok()?;

        let starts_header = |&end: &usize| text.get(end + 1).is_some_and(u8::is_ascii_digit);
        let mut at = match before {
            0 => 0,
            _ => memchr::memchr_iter(b'\n', text)
                .find(starts_header)
                .map_or(text.len(), |end| end + 1),
        };
        let mut results = Vec::new();
        while at < text.len().min(before + SECTION) {
            let (map, bytes) = read_clean_case(&text[at..], is_last)?;
            results.push(work(&map)?);
            at += bytes;
        }
        Some(results)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The heights of the maps that are read, and the cases to skip if the file
    /// has to be read again.
    fn heights(text: &str) -> (Vec<usize>, Option<u64>) {
        let (file, mut heights) = (tempfile::NamedTempFile::new().unwrap(), Vec::new());
        std::fs::write(&file, text).unwrap();
        let sink = |more: Vec<usize>| {
            heights.extend(more);
            Ok(())
        };
        match read(file.path(), 3, || |map: &Map| Some(map.height()), sink).unwrap() {
            Progress::Finished => (heights, None),
            Progress::Stopped(cases) => (heights, Some(cases)),
        }
    }

    #[test]
    fn a_regular_file_is_read_to_its_end_wherever_a_section_starts_within_a_case() {
        let case = |height: usize| format!("{height} 2\n$$\n{}", "..\n".repeat(height - 1));
        for first in 1..=15 {
            let expected: Vec<usize> = [first]
                .into_iter()
                .chain(std::iter::repeat_n(3, 42_000))
                .collect();
            let cases: String = expected.iter().map(|&height| case(height)).collect();
            let text = match first % 3 {
                0 => format!("42001\n{cases}\n"),
                1 => format!("42001\n{cases}").replace('\n', "\r\n"),
                _ => cases,
            };
            assert!(
                heights(&text) == (expected, None),
                "with a first height of {first}"
            );
        }
    }

    #[test]
    fn reading_stops_at_the_section_with_anything_irregular() {
        let cases = "1 10\n$$........\n".repeat(SECTION / 16 + 100);
        let (heights, skipped) = heights(&format!("{cases}a note\n{cases}"));
        assert_eq!(
            (heights.len(), skipped),
            (SECTION / 16, Some(SECTION as u64 / 16))
        );
    }
}
