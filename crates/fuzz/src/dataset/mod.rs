//! Test sets for problem setters.

mod extra;
mod package;
mod recipe;

use std::collections::BTreeMap;

use jailbreak_gen::Size;
use jailbreak_harness::{Error, LineEndings, Result, TestFile};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub use self::extra::ExtraTest;
pub use self::package::Format;
pub use self::recipe::RECIPE;
use crate::coverage::Coverage;
use crate::themes::Scope;

/// The names that the file which lists the others can have. [`Format::manifest`] picks one.
pub const MANIFESTS: [&str; 2] = ["manifest.json", "manifest"];

/// The SHA-256 of `bytes`, in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

pub struct Dataset {
    pub seed: u64,
    /// Variants of each random test.
    pub rounds: u32,
    /// The longest side. Over 100, the files are not legal for the contest.
    pub longest: usize,
    pub format: Format,
    pub extra: Vec<ExtraTest>,
}

/// `manifest.json`.
#[derive(Serialize, Deserialize)]
pub struct DatasetManifest {
    format: u32,
    recipe: String,
    layout: Format,
    seed: String,
    rounds: u32,
    longest_side: usize,
    pub tests: Vec<Test>,
    /// The package's other files, with their digests. Setters may edit these.
    pub other_files: BTreeMap<String, String>,
    #[serde(skip)]
    pub coverage: Coverage,
}

#[derive(Serialize, Deserialize)]
pub struct Test {
    /// Relative to the dataset's folder.
    pub input: String,
    pub answer: String,
    purpose: String,
    seed: String,
    cases: usize,
    /// Of both files together.
    pub bytes: usize,
    sha256: String,
    answer_sha256: String,
}

/// Takes a relative path and the bytes for it.
pub type Save<'a> = &'a (dyn Fn(&str, &[u8]) -> Result<()> + Sync);

impl Dataset {
    /// Makes every file, in parallel, and hands it to `save`. The manifest comes last.
    pub fn write(&self, save: Save<'_>) -> Result<DatasetManifest> {
        let size = Size::new(2..=self.longest, 2..=self.longest)
            .ok_or_else(|| Error::System("no map has such a side".into()))?;
        let scope = Scope { families: None, size };
        let planned = recipe::files(self.seed, self.rounds);
        let digits = (planned.len() + self.extra.len()).to_string().len();
        let write = |number: usize, name: &str, purpose: String, seed: u64, input: &TestFile| {
            input.confirm()?;
            let [input_path, answer_path] =
                self.format.paths(&format!("{:0digits$}-{name}", number + 1), number == 0);
            let (cases, answers) = (input.text(LineEndings::Contest), input.answer_text());
            save(&input_path, &cases)?;
            save(&answer_path, answers.as_bytes())?;
            let test = Test {
                input: input_path,
                answer: answer_path,
                purpose,
                seed: format!("{seed:#018x}"),
                cases: input.maps.len(),
                bytes: cases.len() + answers.len(),
                sha256: sha256(&cases),
                answer_sha256: sha256(answers.as_bytes()),
            };
            Ok((test, Coverage::of(input)))
        };
        let drawn = planned.par_iter().with_max_len(1).enumerate().map(|(number, (name, theme, seed))| {
            write(
                number,
                name,
                theme.contents.clone() + theme.aim,
                *seed,
                &TestFile::new(theme.maps(&scope, *seed, usize::MAX)),
            )
        });
        let mut written = drawn.collect::<Result<Vec<_>>>()?;
        for ExtraTest { name, purpose, input, .. } in &self.extra {
            written.push(write(written.len(), name, purpose.clone(), self.seed, input)?);
        }

        let mut coverage = Coverage::default();
        let tests: Vec<Test> =
            written.into_iter().inspect(|(_, covered)| coverage.add(covered)).map(|(test, _)| test).collect();
        let identity: String = tests.iter().map(|test| test.sha256.as_str()).collect();
        let mut other_files = BTreeMap::new();
        for (path, text) in self.format.other_files(self.longest, &sha256(identity.as_bytes())) {
            save(path, text.as_bytes())?;
            other_files.insert(path.into(), sha256(text.as_bytes()));
        }
        let manifest = DatasetManifest {
            format: 1,
            recipe: RECIPE.into(),
            layout: self.format,
            seed: format!("{:#018x}", self.seed),
            rounds: self.rounds,
            longest_side: self.longest,
            tests,
            other_files,
            coverage,
        };
        let json =
            serde_json::to_string_pretty(&manifest).map_err(|error| Error::System(error.to_string()))?;
        save(self.format.manifest(), (json + "\n").as_bytes())?;
        Ok(manifest)
    }
}
