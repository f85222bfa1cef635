//! A package's tests, each with the settings that it inherits.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use jailbreak_files::input;

use super::metadata::Metadata;
use super::test_settings::{self, group_file};
use crate::constraints::Unknown;
use crate::problem::comparison;
use crate::problem::layout::refusal;
use crate::problem::stored_test::{StoredTest, TestSettings};
use crate::read::{SAMPLE_FOLDER, SECRET_FOLDER, clearly_named_tests};

#[derive(Default)]
pub struct Data {
    pub tests: Vec<StoredTest>,
    /// Those of the secret tests that are in no group.
    pub settings: Arc<TestSettings>,
    pub doubts: Vec<String>,
    pub warnings: Vec<String>,
}

pub fn read(package: &Path, metadata: &Metadata, has_checker: bool) -> Result<Data> {
    let mut settings = SettingsReader {
        package,
        metadata,
        has_checker,
        by_folder: HashMap::new(),
    };
    let mut data = Data {
        settings: settings.of_folder(&package.join(SECRET_FOLDER))?,
        ..Data::default()
    };
    for name in [SAMPLE_FOLDER, SECRET_FOLDER] {
        let folder = package.join(name);
        if !folder.is_dir() {
            continue;
        }
        let found = clearly_named_tests::<Unknown>(&folder)?;
        data.doubts.extend(found.doubts);
        for paths in &found.tests {
            let files = paths.input.with_extension("files");
            if files.is_dir() {
                return Err(refusal(&files, "gives a solution files to read"));
            }
            data.tests.push(StoredTest {
                is_sample: name == SAMPLE_FOLDER,
                ..StoredTest::from_paths(paths, settings.of_test(&paths.input)?)
            });
        }
    }

    let recipe = package.join("generators/generators.yaml");
    if recipe.is_file() && data.tests.iter().all(|test| test.is_sample) {
        data.warnings.push(format!(
            "the package has only its samples; BAPCtools makes the other tests \
             from {}",
            input::name(&recipe)
        ));
    }
    Ok(data)
}

/// Reads the settings of each folder once.
struct SettingsReader<'a> {
    package: &'a Path,
    metadata: &'a Metadata,
    has_checker: bool,
    by_folder: HashMap<PathBuf, Arc<TestSettings>>,
}

impl SettingsReader<'_> {
    fn of_test(&mut self, input: &Path) -> Result<Arc<TestSettings>> {
        let inherited = self.of_folder(input.parent().unwrap_or(self.package))?;
        self.changed_by(&input.with_extension("yaml"), inherited)
    }

    /// `folder` is the package's own, or is under it.
    fn of_folder(&mut self, folder: &Path) -> Result<Arc<TestSettings>> {
        if let Some(known) = self.by_folder.get(folder) {
            return Ok(known.clone());
        }
        let settings = match folder.parent() {
            Some(parent) if folder != self.package => {
                let inherited = self.of_folder(parent)?;
                self.changed_by(&group_file(folder), inherited)?
            }
            _ => {
                let settings = TestSettings {
                    checker_arguments: self.metadata.checker_arguments.clone(),
                    ..TestSettings::default()
                };
                self.with_token_rules(settings, &folder.join(super::metadata::FILE))?
            }
        };
        self.by_folder.insert(folder.into(), settings.clone());
        Ok(settings)
    }

    fn changed_by(&self, file: &Path, inherited: Arc<TestSettings>) -> Result<Arc<TestSettings>> {
        if !file.is_file() {
            return Ok(inherited);
        }
        let settings = test_settings::read(file, &inherited, self.metadata)?;
        self.with_token_rules(settings, file)
    }

    /// An error names the `file` that the settings are from.
    fn with_token_rules(
        &self,
        mut settings: TestSettings,
        file: &Path,
    ) -> Result<Arc<TestSettings>> {
        if !self.has_checker {
            let rules = comparison::from_flags(&settings.checker_arguments);
            settings.token_rules = rules.with_context(|| input::name(file))?;
        }
        Ok(Arc::new(settings))
    }
}
