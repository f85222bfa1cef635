//! Deciding whether an input is legal.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use jailbreak_harness::replay::Invocation;
use jailbreak_harness::scratch::Scratch;
use jailbreak_harness::{
    Cancel, Crash, Error, Fingerprint, Program, Result, Run, RunOptions, StartPolicy, Verdict,
    parallel,
};
use jailbreak_judge::Executable;
use jailbreak_package::problem::{Convention, ProblemParts, ProgramFile, StoredTest, TestSettings};
use jailbreak_package::write::{self, Tool};

use crate::builder::{Builder, Settings};
use crate::checker::ICPC_ACCEPTS;
use crate::input_spec::InputSpec;
use crate::messages::{self, after_colon};
use crate::test::{CustomInput, Origin};
use crate::text_file;

/// The original interpreter of `.ctd` scripts, and the one that pip installs.
const CHECKTESTDATA: [&str; 2] = ["checktestdata", "pyctd"];

const SCRIPT: &str = "validator.ctd";

/// With this status, either says that the script itself is wrong.
const BAD_SCRIPT: i32 = 2;

/// All the validators of a problem, and its written spec. An input is legal if
/// each accepts it.
pub struct Validators {
    programs: Vec<Validator>,
    pub spec: Option<InputSpec>,
}

impl Validators {
    pub fn build(parts: &ProblemParts, settings: Settings, cancel: Cancel<'_>) -> Result<Self> {
        let spec = parts.spec.as_deref().map(InputSpec::read).transpose()?;
        let builder = Builder::new(parts, settings);
        let programs = parallel::try_map(&parts.validators, |file| {
            Validator::build(file, parts.validator_convention, &builder, cancel)
        })?;
        Ok(Self { programs, spec })
    }

    /// Those of the programs.
    pub(crate) fn names(&self) -> Vec<&str> {
        self.programs.iter().map(Validator::name).collect()
    }

    pub fn has_programs(&self) -> bool {
        !self.programs.is_empty()
    }

    /// The programs as a package holds them.
    pub(crate) fn packaged(&self, settings: &TestSettings) -> Result<Vec<write::Validator>> {
        self.programs
            .iter()
            .map(|validator| validator.packaged(settings))
            .collect()
    }

    /// Text that changes whenever what the programs accept may.
    pub(crate) fn identity(&self, settings: &TestSettings) -> String {
        let each = self.programs.iter().map(|validator| {
            let executable = &validator.program.executable;
            let mut files = Fingerprint::all_at(&validator.path);
            files.extend(
                executable
                    .dependencies
                    .iter()
                    .flat_map(|path| Fingerprint::all_at(path.as_ref())),
            );
            let source = executable.source().map(|source| &source.bytes);
            format!(
                "{files:?} {source:?} {:?}",
                settings.arguments_for(&validator.path)
            )
        });
        each.collect::<Vec<_>>().join(" ")
    }

    /// A phrase that names the first to reject `input`, and its reason.
    pub fn rejection(&self, input: &CustomInput, cancel: Cancel<'_>) -> Result<Option<String>> {
        if let Some(written) = &self.spec
            && let Some(reason) = written.rejection(&input.text)?
        {
            return Ok(Some(reason));
        }
        self.rejection_by_programs(input, cancel)
    }

    /// A spec may be narrower than the problem, so this is all that one of the
    /// problem's own tests has to pass.
    pub(crate) fn rejection_by_programs(
        &self,
        input: &CustomInput,
        cancel: Cancel<'_>,
    ) -> Result<Option<String>> {
        self.first_rejection(input, RunOptions::warm_if_passing(cancel))
    }

    fn first_rejection(
        &self,
        input: &CustomInput,
        options: RunOptions<'_>,
    ) -> Result<Option<String>> {
        for validator in &self.programs {
            if let Some(reason) = validator.rejection(input, options)? {
                return Ok(Some(reason));
            }
        }
        Ok(None)
    }

    /// The same for the file of `test`, which has exactly these `bytes`.
    pub fn rejection_of_file(
        &self,
        test: &StoredTest,
        bytes: Vec<u8>,
        cancel: Cancel<'_>,
    ) -> Result<Option<String>> {
        let input = CustomInput {
            text: bytes.into(),
            origin: Origin::Given(test.name()),
            settings: test.settings.clone(),
        };
        self.rejection_by_programs(&input, cancel)
    }

    pub(crate) fn ensure_accepted(&self, input: &CustomInput, cancel: Cancel<'_>) -> Result<()> {
        match self.rejection_by_programs(input, cancel)? {
            Some(reason) => Err(not_legal(input, &reason)),
            None => Ok(()),
        }
    }

    /// Whether the programs accept `input`, which is only a guess at a legal
    /// one. A program that goes wrong on it is not at fault.
    pub(crate) fn allow(&self, input: &CustomInput, cancel: Cancel<'_>) -> Result<bool> {
        let options = RunOptions::from(cancel).with_policy(StartPolicy::Warm);
        match self.first_rejection(input, options) {
            Err(Error::Problem(_)) => Ok(false),
            other => other.map(|rejection| rejection.is_none()),
        }
    }
}

pub(crate) fn not_legal(input: &CustomInput, reason: &str) -> Error {
    let message = format!(
        "{} is not legal, or else the validator is wrong: {reason}",
        input.origin
    );
    Error::broken_on(&input.text, message)
}

struct Validator {
    path: PathBuf,
    program: Program,
    kind: Kind,
}

enum Kind {
    Program(Convention),
    /// It holds the folder with the copy of the script.
    Checktestdata {
        folder: Scratch,
    },
}

impl Validator {
    fn build(
        file: &ProgramFile,
        convention: Convention,
        builder: &Builder,
        cancel: Cancel<'_>,
    ) -> Result<Self> {
        if file.path.extension() == Some("ctd".as_ref()) {
            return Self::from_script(file, builder);
        }
        let mut program = builder.tool(file, cancel)?;
        program.success_status = Some(ICPC_ACCEPTS);
        Ok(Self {
            path: file.path.clone(),
            program,
            kind: Kind::Program(convention),
        })
    }

    fn from_script(file: &ProgramFile, builder: &Builder) -> Result<Self> {
        let Some(tool) = CHECKTESTDATA
            .iter()
            .find_map(|name| which::which(name).ok())
        else {
            return Err(Error::broken(format!(
                "{} needs checktestdata; install it with `pip install \
                 checktestdata`",
                file.name()
            )));
        };
        let script = text_file::read(&file.path)?.to_bytes()?;
        let folder = Scratch::folder()?;
        let copy = folder.path().join(SCRIPT);
        fs::write(
            &copy,
            builder
                .constants
                .substitute(&String::from_utf8_lossy(&script)),
        )?;

        let executable = Executable::from_command(vec![tool.into(), copy.into()]);
        let program = Program::new(Invocation::File(file.path.clone()), executable);
        Ok(Self {
            path: file.path.clone(),
            program: builder.with_tool_limits(program),
            kind: Kind::Checktestdata { folder },
        })
    }

    fn name(&self) -> &str {
        self.program.name()
    }

    fn packaged(&self, settings: &TestSettings) -> Result<write::Validator> {
        Ok(match &self.kind {
            Kind::Program(convention) => {
                let arguments = settings.arguments_for(&self.path);
                write::Validator::Program(Tool::validator(&self.program, *convention, arguments)?)
            }
            Kind::Checktestdata { folder } => {
                write::Validator::Script(fs::read(folder.path().join(SCRIPT))?)
            }
        })
    }

    fn rejection(&self, input: &CustomInput, options: RunOptions<'_>) -> Result<Option<String>> {
        let arguments = match self.kind {
            Kind::Program(_) => input.settings.arguments_for(&self.path),
            Kind::Checktestdata { .. } => &[],
        };
        let arguments: Vec<OsString> = arguments.iter().map(OsString::from).collect();
        let run = self.program.call(&arguments, &input.text, options)?;

        let name = self.name();
        if self.accepts(&run) {
            return Ok(None);
        }
        if self.has_failed(&run) {
            let failure = messages::failure(&run);
            let message = format!("the validator {name} {failure} on {}", input.origin);
            return Err(Error::broken_on(&input.text, message));
        }
        let reason = if run.passed() {
            "it exits with 0, and not with 42".into()
        } else {
            messages::reason(&run)
        };
        Ok(Some(format!("{name} rejects it{}", after_colon(&reason))))
    }

    fn accepts(&self, run: &Run) -> bool {
        let needs_42 = matches!(self.kind, Kind::Program(Convention::Icpc));
        run.crash == Some(Crash::Status(ICPC_ACCEPTS)) || (run.passed() && !needs_42)
    }

    /// A crash does not count, since validators reject by assertions and
    /// exceptions.
    fn has_failed(&self, run: &Run) -> bool {
        let is_bad_script = matches!(self.kind, Kind::Checktestdata { .. })
            && run.crash == Some(Crash::Status(BAD_SCRIPT));
        is_bad_script || !matches!(run.verdict, Verdict::Pass | Verdict::Crash)
    }
}
