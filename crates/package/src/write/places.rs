//! Where each test goes in a dataset's folder.

use jailbreak_files::digest::sha256;
use jailbreak_harness::{Result, Test};

use crate::format::Format;
use crate::manifest::{ListedTest, seed_text};

/// Takes a relative path and the bytes for it.
pub type Save<'a> = &'a (dyn Fn(&str, &[u8]) -> Result<()> + Sync);

/// The place of one test.
pub struct Place<'a> {
    pub format: Format,
    pub group: Option<&'a str>,
    /// Whether it is a package's sample.
    pub is_sample: bool,
    /// With no folder and no extension.
    pub name: String,
}

impl Place<'_> {
    /// Saves `test` here, and returns its entry for the manifest.
    pub fn save(
        &self,
        test: &dyn Test,
        purpose: String,
        seed: u64,
        save: Save<'_>,
    ) -> Result<ListedTest> {
        let input = test.input().to_bytes()?;
        let answer = test.answer().to_bytes()?;
        let listed = ListedTest {
            input: self.path("in"),
            answer: self.path(self.answer_extension()),
            group: self.group.map(String::from),
            purpose,
            seed: seed_text(seed),
            cases: test.cases(),
            bytes: input.len() + answer.len(),
            sha256: sha256(&input),
            answer_sha256: sha256(&answer),
        };
        save(&listed.input, &input)?;
        save(&listed.answer, &answer)?;
        Ok(listed)
    }

    fn path(&self, extension: &str) -> String {
        let folder = match self.format {
            Format::Flat | Format::Oj | Format::Dmoj => "",
            _ if self.is_sample => "data/sample/",
            _ => "data/secret/",
        };
        let group = match (self.group, self.format) {
            (None, _) => String::new(),
            // DOMjudge lists its tests by file name alone.
            (Some(group), Format::Domjudge) => format!("{group}-"),
            (Some(group), _) => format!("{group}/"),
        };
        format!("{folder}{group}{}.{extension}", self.name)
    }

    fn answer_extension(&self) -> &'static str {
        match self.format {
            Format::Oj | Format::Dmoj => "out",
            _ => "ans",
        }
    }
}
