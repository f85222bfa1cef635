//! What a command writes, and how it recognises its own files in a folder.

use std::path::{Path, PathBuf};

use crate::record::Record;
use crate::writer::Writer;

/// What a command writes.
#[derive(Clone, Copy)]
pub struct Contents {
    /// If the user names no folder, the new one is called this and a number.
    pub stem: &'static str,
    /// The files with fixed names. One that describes the others comes first:
    /// it is removed first and added last.
    pub files: &'static [&'static str],
    pub ownership: Ownership,
    /// What a user could do about a folder that is not empty, besides
    /// `--force`. It is one item of a list, so it ends with a comma and a
    /// space.
    pub advice: &'static str,
}

/// How a command tells which files in a folder are its own and unedited.
#[derive(Clone, Copy)]
pub enum Ownership {
    /// By its manifest. A set of tests cannot have the hidden [`Record`],
    /// because the tools that read one refuse any hidden file in it.
    Manifest(FileLister),
    /// By the hidden [`Record`].
    Record(Writer),
    /// By the record, or by the function if the record has none of the
    /// command's files. A run of release 0.1.0 has no record.
    RecordOr(Writer, FileLister),
}

/// Lists a command's own files in a folder, as relative paths.
type FileLister = fn(&Path) -> Vec<PathBuf>;

impl Contents {
    pub const fn new(
        stem: &'static str,
        files: &'static [&'static str],
        ownership: Ownership,
    ) -> Self {
        Self {
            stem,
            files,
            ownership,
            advice: "",
        }
    }

    /// The command's name in the record, if it uses the record.
    pub(crate) fn writer(&self) -> Option<Writer> {
        match self.ownership {
            Ownership::Manifest(_) => None,
            Ownership::Record(writer) | Ownership::RecordOr(writer, _) => Some(writer),
        }
    }

    /// The files in `folder` that the command wrote and nobody has edited.
    pub(crate) fn own_files(&self, folder: &Path) -> Vec<PathBuf> {
        let record = Record::load(folder);
        match self.ownership {
            Ownership::Manifest(list) => list(folder),
            Ownership::RecordOr(_, list) if !self.is_in(&record) => list(folder),
            Ownership::Record(writer) | Ownership::RecordOr(writer, _) => {
                record.unedited(writer, folder)
            }
        }
    }

    /// Whether `record` has any of the files with fixed names.
    fn is_in(&self, record: &Record) -> bool {
        self.files
            .iter()
            .any(|name| record.writer_of(name.as_ref()).is_some())
    }

    pub(crate) fn describes_the_others(&self, name: &Path) -> bool {
        self.files
            .first()
            .is_some_and(|first| name == Path::new(first))
    }
}
