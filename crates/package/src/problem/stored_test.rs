//! A test that is kept in a problem's folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jailbreak_files::input;
use jailbreak_harness::tokens::TokenRules;

use super::parts::ProgramFile;
use crate::read::TestPaths;

#[derive(Clone, Debug)]
pub struct StoredTest {
    pub input: StoredInput,
    pub answer: Option<PathBuf>,
    pub is_sample: bool,
    pub settings: Arc<TestSettings>,
}

#[derive(Clone, Debug)]
pub enum StoredInput {
    File(PathBuf),
    /// What this program prints.
    Printed(ProgramFile),
    /// The problem has no input.
    Empty,
}

/// How one test is validated and checked.
#[derive(Clone, Debug, Default)]
pub struct TestSettings {
    /// For every validator.
    pub validator_arguments: Vec<String>,
    /// For the validator with this name, which has no extension.
    pub arguments_by_validator: BTreeMap<String, Vec<String>>,
    pub checker_arguments: Vec<String>,
    /// These apply if there is no checker.
    pub token_rules: TokenRules,
}

impl StoredTest {
    /// If there are several answer files, `.ans` is preferred.
    pub fn from_paths<C>(paths: &TestPaths<C>, settings: Arc<TestSettings>) -> Self {
        Self {
            input: StoredInput::File(paths.input.clone()),
            answer: paths.answers.first().cloned(),
            is_sample: false,
            settings,
        }
    }

    #[must_use]
    pub fn into_sample(self) -> Self {
        Self {
            is_sample: true,
            ..self
        }
    }

    /// The file of its input, if it has one.
    pub fn path(&self) -> Option<&Path> {
        match &self.input {
            StoredInput::File(path) => Some(path),
            StoredInput::Printed(_) | StoredInput::Empty => None,
        }
    }

    pub fn name(&self) -> String {
        match &self.input {
            StoredInput::File(path) => input::name(path),
            StoredInput::Printed(program) => format!("the output of {}", program.name()),
            StoredInput::Empty => "an empty input".into(),
        }
    }
}

impl TestSettings {
    pub fn arguments_for(&self, validator: &Path) -> &[String] {
        let stem = validator.file_stem().unwrap_or_default().to_string_lossy();
        let own = self.arguments_by_validator.get(&*stem);
        own.unwrap_or(&self.validator_arguments)
    }
}
