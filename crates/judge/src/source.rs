//! A snapshot of a source file. Builds use it, so that saving the file again
//! does not change the program under test.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::{
    Error, Fingerprint, FolderContents, Language, PrecompiledHeaders, ProgramFolder,
    is_ordinary_file,
};

const MOST_MEGABYTES: u64 = 16;

/// ASCII in UTF-16 or UTF-32 has a zero among this many first bytes.
const ENCODING_SAMPLE: usize = 8;

#[derive(Clone, Debug)]
pub struct SourceFile {
    /// As the user gave it.
    pub path: PathBuf,
    pub language: &'static Language,
    pub bytes: Vec<u8>,
    /// The flag of the only standard to try, if that is known from an earlier
    /// build or from a judge's rules.
    pub standard: Option<String>,
    /// Whether the flags and search paths in the user's environment apply to
    /// it. A judge has none of them.
    pub takes_user_flags: bool,
    /// Whether `ONLINE_JUDGE` is defined for it, as most judges do.
    pub has_judge_macro: bool,
    /// Where else headers are looked for, after the system's own folders.
    pub header_folders: Vec<PathBuf>,
    /// Headers that it starts with, in a form that is quicker to read.
    pub precompiled: Option<Arc<PrecompiledHeaders>>,
    /// Whether it is an edited copy, whose compile errors no person reads.
    pub is_experiment: bool,
    /// The program that it is the main file of, if that is a whole folder.
    pub(crate) folder: Option<ProgramFolder>,
    /// The absolute path of the folder that its includes and imports are found
    /// in. `None` if it is not on disk.
    pub(crate) home: Option<PathBuf>,
    pub(crate) fingerprint: Fingerprint,
}

/// A line of a source file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    /// From 1.
    pub number: usize,
    /// Without its indentation.
    pub text: String,
}

impl SourceFile {
    /// `None` if no `language` is given and the name is not that of a known
    /// language's source. A folder gives the main file of the program in it.
    pub fn read(path: &Path, language: Option<&'static Language>) -> Result<Option<Self>, Error> {
        if path.is_dir() {
            return Self::read_folder(path, language);
        }
        let Some(by_extension) = language.or_else(|| Language::of_file(path)) else {
            return Ok(None);
        };
        if path.exists() && !is_ordinary_file(path) {
            // It could not be read again, by a compiler or by a replay command.
            return Err(Error::unusable(
                path,
                "source must be an ordinary file, not a pipe",
            ));
        }
        let fingerprint = Fingerprint::read(path);
        let bytes = read_text(path)?;
        let language = language
            .or_else(|| Language::of_shebang(&bytes))
            .unwrap_or(by_extension);
        let home = std::path::absolute(path)?.parent().map(PathBuf::from);
        Ok(Some(Self {
            path: path.into(),
            language,
            bytes,
            home,
            fingerprint,
            ..Self::empty(language)
        }))
    }

    fn read_folder(
        path: &Path,
        language: Option<&'static Language>,
    ) -> Result<Option<Self>, Error> {
        let cause = match FolderContents::read(path) {
            FolderContents::OneProgram(folder) => {
                let main = Self::read(&folder.main, language)?;
                return Ok(main.map(|main| Self {
                    folder: Some(folder),
                    ..main
                }));
            }
            FolderContents::NoSource => format!(
                "this folder holds no source ({})",
                Language::all_extensions()
            ),
            FolderContents::SeveralPrograms => {
                "this folder holds several programs; name one".into()
            }
        };
        Err(Error::unusable(path, cause))
    }

    /// The path that the user gave for the program: this file or its folder.
    pub fn program_path(&self) -> &Path {
        self.folder
            .as_ref()
            .map_or(&self.path, |folder| &folder.path)
    }

    /// A phrase, if it was chosen from several files that could start its
    /// folder.
    pub fn choice_warning(&self) -> Option<String> {
        self.folder.as_ref()?.choice_warning()
    }

    /// The other files to compile with it.
    pub(crate) fn companions(&self) -> &[PathBuf] {
        self.folder
            .as_ref()
            .map_or(&[], |folder| &folder.companions)
    }

    /// A program that does nothing. If it fails, so would any other in that
    /// language.
    pub fn empty(language: &'static Language) -> Self {
        Self {
            path: format!("empty.{}", language.extensions[0]).into(),
            language,
            bytes: language.empty_program.into(),
            standard: None,
            takes_user_flags: true,
            has_judge_macro: true,
            header_folders: Vec::new(),
            precompiled: None,
            is_experiment: false,
            folder: None,
            home: None,
            fingerprint: Fingerprint::read(Path::new("")),
        }
    }

    /// Another version of the same file.
    #[must_use]
    pub fn with_bytes(&self, bytes: Vec<u8>) -> Self {
        Self {
            bytes,
            ..self.clone()
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = SourceLine> {
        let lines = self.bytes.split(|&byte| byte == b'\n');
        (1..).zip(lines).map(|(number, line)| SourceLine {
            number,
            text: String::from_utf8_lossy(line).trim().into(),
        })
    }

    pub fn line(&self, number: usize) -> Option<SourceLine> {
        self.lines().nth(number.checked_sub(1)?)
    }
}

/// Reads a file, unless its size or its encoding would make any judge refuse
/// it.
fn read_text(path: &Path) -> Result<Vec<u8>, Error> {
    let most_bytes = MOST_MEGABYTES << 20;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(most_bytes + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::unusable(path, error))?;
    if bytes.len() as u64 > most_bytes {
        let cause = format!("it is over the limit of {MOST_MEGABYTES} MB");
        return Err(Error::refused(path, cause));
    }
    if seems_utf16(&bytes) {
        let cause = "its encoding seems to be UTF-16, which compilers cannot \
                     read; save it as UTF-8";
        return Err(Error::refused(path, cause));
    }
    Ok(bytes)
}

fn seems_utf16(bytes: &[u8]) -> bool {
    let has_byte_order_mark = matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    let has_zero = bytes.iter().take(ENCODING_SAMPLE).any(|&byte| byte == 0);
    has_byte_order_mark || has_zero
}

/// The names and numbers in some `code`.
pub(crate) fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|each: char| !each.is_alphanumeric() && each != '_')
}
