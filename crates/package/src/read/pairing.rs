//! Finding the answer files that belong to an input.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::test_names::{answer_names, has_extension, output_name};
use super::test_paths::TestPaths;
use super::walk::lower_name;

/// The entries of one folder, by their names in lower case.
type FolderIndex = HashMap<String, Vec<PathBuf>>;

/// Looks for answer files in any letter case. It lists each folder only once.
#[derive(Default)]
pub struct AnswerFinder {
    folders: HashMap<PathBuf, FolderIndex>,
}

impl AnswerFinder {
    /// The test of `input`, with all the answer files that are named after it.
    pub fn pair<C>(&mut self, input: PathBuf) -> TestPaths<C> {
        let input_name = lower_name(&input);
        let input_folder = parent(&input);
        let names = answer_names(&input_name);

        let mut answers = Vec::new();
        for folder in self.answer_folders(input_folder) {
            for name in &names {
                answers.extend_from_slice(self.find(&folder, name));
            }
        }
        answers.retain(|path| lower_name(path) != input_name);
        // Where two inputs differ only in letter case, each keeps the answers
        // that are spelled like it.
        if self.find(input_folder, &input_name).len() > 1 {
            answers.retain(|path| path.file_stem() == input.file_stem());
        }
        TestPaths::new(input, answers)
    }

    /// Whether the folder of `input` has any answer file such as `01.a`.
    pub fn is_beside_polygon_answers(&mut self, input: &Path) -> bool {
        let mut names = self.index(parent(input)).keys();
        names.any(|name| has_extension(name, "a"))
    }

    /// Answers are beside their inputs or, for a folder such as `input`, in the
    /// folder `output` beside that.
    fn answer_folders(&mut self, input_folder: &Path) -> Vec<PathBuf> {
        let mut folders = vec![input_folder.to_owned()];
        if let Some(name) = output_name(&lower_name(input_folder)) {
            folders.extend_from_slice(self.find(parent(input_folder), &name));
        }
        folders
    }

    /// What is called `name` in `folder`, in any letter case.
    fn find(&mut self, folder: &Path, name: &str) -> &[PathBuf] {
        self.index(folder).get(name).map_or(&[], Vec::as_slice)
    }

    fn index(&mut self, folder: &Path) -> &FolderIndex {
        self.folders
            .entry(folder.into())
            .or_insert_with(|| read_index(folder))
    }
}

/// A folder that cannot be read counts as empty.
fn read_index(folder: &Path) -> FolderIndex {
    let mut index = FolderIndex::new();
    // The folder of a bare file name is the empty path, which cannot be read.
    let Ok(entries) = fs::read_dir(Path::new(".").join(folder)) else {
        return index;
    };
    for entry in entries.flatten() {
        let path = folder.join(entry.file_name());
        index.entry(lower_name(&path)).or_default().push(path);
    }
    index
}

fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
