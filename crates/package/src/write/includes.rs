//! Bringing the headers of a C or C++ program into one folder, which is all
//! that a contest system takes.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use jailbreak_harness::Language;

use super::file::PackageFile;
use super::names::{TakenNames, safe};

struct IncludedFile {
    /// As the compiler listed it.
    path: PathBuf,
    canonical: PathBuf,
    /// Its name in the package.
    name: String,
}

pub(super) struct Headers(Vec<IncludedFile>);

impl Headers {
    /// `paths` are the headers that the compiler read.
    pub fn new(paths: &[PathBuf]) -> io::Result<Self> {
        let mut headers: Vec<IncludedFile> = Vec::new();
        let mut taken = TakenNames::default();
        for path in paths {
            let canonical = path.canonicalize()?;
            let same = headers.iter().find(|header| header.canonical == canonical);
            let name = match same {
                Some(header) => header.name.clone(),
                None => new_name(path, &mut taken),
            };
            headers.push(IncludedFile {
                path: path.clone(),
                canonical,
                name,
            });
        }
        Ok(Self(headers))
    }

    /// Each header once, under its new name and with its new text.
    pub fn files(&self) -> io::Result<Vec<PackageFile>> {
        let mut seen = HashSet::new();
        let mut files = Vec::new();
        for header in self.0.iter().filter(|header| seen.insert(&header.name)) {
            let text = self.rewrite(&header.path, &fs::read(&header.path)?);
            files.push(PackageFile::new(&header.name, text));
        }
        Ok(files)
    }

    /// The `text` of the file at `path`, with the new name wherever a directive
    /// names one of the headers.
    pub fn rewrite(&self, path: &Path, text: &[u8]) -> Vec<u8> {
        let folder = path.parent().unwrap_or(path);
        let mut rewritten = Vec::with_capacity(text.len());
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            let changed = self.rewrite_line(folder, line);
            rewritten.extend(changed.as_deref().unwrap_or(line));
        }
        rewritten
    }

    /// `None` unless `line` includes one of the headers.
    fn rewrite_line(&self, folder: &Path, line: &[u8]) -> Option<Vec<u8>> {
        if !is_include(line) {
            return None;
        }
        let open = line.iter().position(|byte| b"\"<".contains(byte))?;
        let rest = &line[open + 1..];
        let length = rest.iter().position(|byte| b"\">".contains(byte))?;
        let header = self.find(folder, str::from_utf8(&rest[..length]).ok()?)?;
        let quoted = format!("\"{}\"", header.name);
        Some([&line[..open], quoted.as_bytes(), &rest[length + 1..]].concat())
    }

    /// The header that a file in `folder` means by `name`: one beside it, or
    /// else one on the search path.
    fn find(&self, folder: &Path, name: &str) -> Option<&IncludedFile> {
        let beside = folder.join(name).canonicalize().ok();
        let near = self
            .0
            .iter()
            .find(|header| Some(&header.canonical) == beside.as_ref());
        near.or_else(|| self.0.iter().find(|header| header.path.ends_with(name)))
    }
}

/// A free name in the package for the header at `path`.
fn new_name(path: &Path, taken: &mut TakenNames) -> String {
    let stem = safe(&path.file_stem().unwrap_or_default().to_string_lossy());
    // A file that is named like source would be compiled by itself as well.
    let extension = match path.extension() {
        Some(extension) if Language::of_file(path).is_none() => safe(&extension.to_string_lossy()),
        _ => "h".into(),
    };
    taken.take_numbered(&stem, &format!(".{extension}"))
}

/// Whether `line` is a directive such as `#include` or `#if __has_include`.
fn is_include(line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(line);
    let directive = text.trim_start_matches('\u{feff}').trim_ascii_start();
    directive.starts_with('#') && directive.contains("include")
}
