//! A program that is a folder of files, such as one student's submission.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::Language;
use crate::language::Recipe;
use crate::source::words;

/// Of several files that could start a program, one with such a stem does.
const USUAL_STEMS: [&str; 3] = ["__main__", "main", "solution"];

/// How the supported languages start a line that brings in another file.
const IMPORT_STARTS: [&str; 4] = ["import ", "from ", "#include", "mod "];

const COMMENT_STARTS: [&str; 3] = ["//", "/*", "*"];

/// No more of a file is searched. A larger source is refused when it is built.
const SEARCHED_BYTES: u64 = 16 << 20;

/// What the sources anywhere under a folder add up to.
pub enum FolderContents {
    NoSource,
    OneProgram(ProgramFolder),
    SeveralPrograms,
}

#[derive(Clone, Debug)]
pub struct ProgramFolder {
    /// As the user gave it.
    pub path: PathBuf,
    /// The file at which the program starts.
    pub(crate) main: PathBuf,
    /// The other files to compile with it.
    pub(crate) companions: Vec<PathBuf>,
    /// Files that could each start a program of their own.
    pub(crate) other_programs: Vec<PathBuf>,
    /// Whether the main file is directly in the folder and names another
    /// source, and nothing else could start. That shows that the sources belong
    /// together.
    pub is_connected: bool,
}

impl ProgramFolder {
    /// A phrase, if its main file was chosen from several.
    pub(crate) fn choice_warning(&self) -> Option<String> {
        let other = self.other_programs.first()?.file_name()?.display();
        let main = self.main.file_name()?.display();
        Some(format!(
            "it was started at {main}, though {other} could be a program too"
        ))
    }

    pub(crate) fn has_one_source(&self) -> bool {
        self.companions.is_empty() && self.other_programs.is_empty()
    }
}

impl FolderContents {
    pub fn read(folder: &Path) -> Self {
        let members = Member::all_in(folder);
        if members.is_empty() {
            return Self::NoSource;
        }
        let starts: Vec<&Member> = members
            .iter()
            .filter(|member| member.can_start(&members))
            .collect();
        // A folder in which nothing can start is left for the compiler to
        // refuse.
        let main = match starts[..] {
            [] => Some(&members[0]),
            [only] => Some(only),
            _ => only_usual_start(folder, &starts),
        };
        let Some(main) = main else {
            return Self::SeveralPrograms;
        };

        let mut program = ProgramFolder {
            path: folder.into(),
            main: main.path.clone(),
            companions: Vec::new(),
            other_programs: Vec::new(),
            is_connected: starts.len() == 1
                && main.path.parent() == Some(folder)
                && members.iter().any(|other| main.names(other)),
        };
        for member in members.iter().filter(|member| member.path != main.path) {
            if member.can_start(&members) {
                program.other_programs.push(member.path.clone());
            } else if member.is_compiled_with(main, &members) {
                program.companions.push(member.path.clone());
            }
        }
        Self::OneProgram(program)
    }
}

/// The one of `starts` that has a usual name, if all are side by side. Any that
/// is in another folder may be someone else's.
fn only_usual_start<'a>(folder: &Path, starts: &[&'a Member]) -> Option<&'a Member> {
    let usual: Vec<&Member> = starts
        .iter()
        .copied()
        .filter(|member| USUAL_STEMS.contains(&member.stem().to_lowercase().as_str()))
        .collect();
    let are_side_by_side = starts
        .iter()
        .all(|member| member.path.parent() == Some(folder));
    match usual[..] {
        [only] if are_side_by_side => Some(only),
        _ => None,
    }
}

/// One source in a folder.
struct Member {
    path: PathBuf,
    language: &'static Language,
    text: String,
}

impl Member {
    fn all_in(folder: &Path) -> Vec<Self> {
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
        let entries = walk.into_iter().filter_entry(|entry| !is_foreign(entry));
        let mut members: Vec<Self> = entries.flatten().filter_map(Self::read).collect();
        if !members.iter().all(Self::is_unit_test) {
            members.retain(|member| !member.is_unit_test());
        }
        members
    }

    /// A source that cannot be read counts as empty. Building it gives the
    /// error.
    fn read(entry: DirEntry) -> Option<Self> {
        let language = Language::of_file(entry.path()).filter(|_| entry.file_type().is_file())?;
        let mut bytes = Vec::new();
        _ = File::open(entry.path())
            .and_then(|file| file.take(SEARCHED_BYTES).read_to_end(&mut bytes));
        Some(Self {
            path: entry.into_path(),
            language,
            text: String::from_utf8_lossy(&bytes).into_owned(),
        })
    }

    fn stem(&self) -> &str {
        let stem = self.path.file_stem().unwrap_or_default();
        stem.to_str().unwrap_or_default()
    }

    /// Such a file imports the program, and would otherwise be taken for its
    /// start.
    fn is_unit_test(&self) -> bool {
        let stem = self.stem();
        let has_ending = ["_test", ".test", "Test"]
            .iter()
            .any(|ending| stem.ends_with(ending));
        stem.starts_with("test_") || has_ending || ["test", "tests"].contains(&stem)
    }

    fn can_start(&self, all: &[Self]) -> bool {
        match self.language.recipe {
            Recipe::Python | Recipe::JavaScript => {
                self.stem() != "__init__" && !self.is_imported(all)
            }
            _ => self.defines_main(),
        }
    }

    fn defines_main(&self) -> bool {
        let mut code = self
            .text
            .lines()
            .map(str::trim_start)
            .filter(|line| !COMMENT_STARTS.iter().any(|start| line.starts_with(start)));
        code.any(|line| {
            let mut openings = line.match_indices('(');
            openings.any(|(index, _)| line[..index].split_whitespace().last() == Some("main"))
        })
    }

    /// Whether it has the stem of `other`, a file beside it, among its words.
    fn names(&self, other: &Self) -> bool {
        let is_neighbour = self.path != other.path && self.path.parent() == other.path.parent();
        is_neighbour && other.stem() != "main" && words(&self.text).any(|word| word == other.stem())
    }

    fn is_imported(&self, all: &[Self]) -> bool {
        all.iter()
            .filter(|other| other.path != self.path)
            .flat_map(Self::imports)
            .flat_map(words)
            .any(|word| word == self.stem())
    }

    fn imports(&self) -> impl Iterator<Item = &str> {
        self.text.lines().map(str::trim_start).filter(|line| {
            line.contains("require(") || IMPORT_STARTS.iter().any(|start| line.starts_with(start))
        })
    }

    /// Whether the tool that builds `main` must be given this file. Rust and
    /// Python find their modules by themselves.
    fn is_compiled_with(&self, main: &Self, all: &[Self]) -> bool {
        match (main.language.recipe, self.language.recipe) {
            (Recipe::C | Recipe::Cpp, Recipe::C | Recipe::Cpp) => !self.is_included(all),
            (Recipe::Rust | Recipe::Python, _) => false,
            _ => main.language.name == self.language.name,
        }
    }

    fn is_included(&self, all: &[Self]) -> bool {
        let name = self.path.file_name().unwrap_or_default();
        all.iter()
            .flat_map(Self::imports)
            .flat_map(|line| line.split(['"', '/']))
            .any(|word| name == word)
    }
}

/// Whether `entry` is hidden, or is a folder of other people's code.
fn is_foreign(entry: &DirEntry) -> bool {
    let name = entry.file_name().as_encoded_bytes();
    let is_hidden = name.starts_with(b".") || name == b"__MACOSX";
    let is_installed = name == b"node_modules" || entry.path().join("pyvenv.cfg").exists();
    entry.depth() > 0 && (is_hidden || is_installed)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// The main file and then its companions, or `None` for several programs.
    fn program(files: &[(&str, &str)]) -> Option<Vec<String>> {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let FolderContents::OneProgram(program) = FolderContents::read(folder.path()) else {
            return None;
        };
        let paths = [program.main].into_iter().chain(program.companions);
        Some(
            paths
                .map(|path| path.file_name().unwrap().display().to_string())
                .collect(),
        )
    }

    #[test]
    fn a_compiled_program_starts_at_its_main_function() {
        let files = [
            ("a.cpp", "// main() is elsewhere\nint domain(int);"),
            ("b.cpp", "#include \"c.cpp\"\nint main () {}"),
            ("c.cpp", "int c;"),
        ];
        assert_eq!(program(&files).unwrap(), ["b.cpp", "a.cpp"]);
    }

    #[test]
    fn a_script_starts_at_the_file_that_no_other_imports() {
        let files = [("graph.py", ""), ("walk.py", "from graph import edges")];
        assert_eq!(program(&files).unwrap(), ["walk.py"]);
    }

    #[test]
    fn a_unit_test_is_no_part_of_the_program() {
        let files = [("add.py", ""), ("test_add.py", "import add")];
        assert_eq!(program(&files).unwrap(), ["add.py"]);
        assert_eq!(program(&[("test.py", "")]).unwrap(), ["test.py"]);
    }

    #[test]
    fn only_a_usual_name_decides_between_programs() {
        assert_eq!(program(&[("ann.py", ""), ("bo.py", "")]), None);
        let files = [("generate.py", ""), ("main.py", "")];
        assert_eq!(program(&files).unwrap(), ["main.py"]);
    }
}
