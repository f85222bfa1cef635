//! Bringing the headers of a C or C++ program into one folder, which is all
//! that a contest system takes.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use jailbreak_harness::Language;

use super::names::{TakenNames, safe};

struct Header {
    /// As the compiler listed it.
    path: PathBuf,
    canonical: PathBuf,
    /// Its name in the package.
    name: String,
}

pub(super) struct Headers(Vec<Header>);

impl Headers {
    /// `paths` are the headers that the compiler read.
    pub fn new(paths: &[PathBuf]) -> io::Result<Self> {
        let mut headers: Vec<Header> = Vec::new();
        let mut taken = TakenNames::default();
        for path in paths {
            let canonical = path.canonicalize()?;
            if let Some(same) = headers.iter().find(|header| header.canonical == canonical) {
                headers.push(Header {
                    path: path.clone(),
                    canonical,
                    name: same.name.clone(),
                });
                continue;
            }
            let stem = safe(&path.file_stem().unwrap_or_default().to_string_lossy());
            // A file that is named like source would be compiled by itself as
            // well.
            let extension = path
                .extension()
                .filter(|_| Language::of_file(path).is_none());
            let extension =
                extension.map_or("h".into(), |extension| safe(&extension.to_string_lossy()));
            let name = taken.take_numbered(&stem, &format!(".{extension}"));
            headers.push(Header {
                path: path.clone(),
                canonical,
                name,
            });
        }
        Ok(Self(headers))
    }

    /// The name and the new text of each.
    pub fn files(&self) -> io::Result<Vec<(String, Vec<u8>)>> {
        let mut seen = HashSet::new();
        let distinct = self.0.iter().filter(|header| seen.insert(&header.name));
        distinct
            .map(|header| {
                Ok((
                    header.name.clone(),
                    self.rewrite(&header.path, &fs::read(&header.path)?),
                ))
            })
            .collect()
    }

    /// The `text` of the file at `path`, with the new name wherever a directive
    /// names one of the headers.
    pub fn rewrite(&self, path: &Path, text: &[u8]) -> Vec<u8> {
        let folder = path.parent().unwrap_or(path);
        let lines = text.split_inclusive(|&byte| byte == b'\n');
        lines
            .flat_map(|line| {
                self.rewrite_line(folder, line)
                    .unwrap_or_else(|| line.into())
            })
            .collect()
    }

    fn rewrite_line(&self, folder: &Path, line: &[u8]) -> Option<Vec<u8>> {
        let directive = line
            .strip_prefix("\u{feff}".as_bytes())
            .unwrap_or(line)
            .trim_ascii_start();
        if !directive.starts_with(b"#") || !directive.windows(7).any(|word| word == b"include") {
            return None;
        }
        let open = line.iter().position(|byte| b"\"<".contains(byte))?;
        let close = open
            + 1
            + line[open + 1..]
                .iter()
                .position(|byte| b"\">".contains(byte))?;
        let header = self.find(folder, str::from_utf8(&line[open + 1..close]).ok()?)?;
        Some(
            [
                &line[..open],
                b"\"",
                header.name.as_bytes(),
                b"\"",
                &line[close + 1..],
            ]
            .concat(),
        )
    }

    /// The header that a file in `folder` means by `name`: one beside it, or
    /// else one on the search path.
    fn find(&self, folder: &Path, name: &str) -> Option<&Header> {
        let beside = folder.join(name).canonicalize().ok();
        let near = self
            .0
            .iter()
            .find(|header| Some(&header.canonical) == beside.as_ref());
        near.or_else(|| self.0.iter().find(|header| header.path.ends_with(name)))
    }
}
