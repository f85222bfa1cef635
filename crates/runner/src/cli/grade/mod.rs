//! `jailbreak grade`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use jailbreak_fuzz::grade::{Grade, Target};
use jailbreak_harness::replay::Replay;
use jailbreak_harness::text::{counted, one_line};
use jailbreak_harness::{Program, Solution, TestFile};
use serde_json::json;

use super::Exit;
use super::flags::{LimitArgs, ThreadArgs};
use crate::cli::terminal::{self, BAD, BOLD, GOOD, paragraphs, progress, results};
use crate::input::answers::{self, Mismatch};
use crate::input::files::{self, MapFile};
use crate::input::find;
use crate::interrupt;

/// A file is held in memory. The largest map fits.
const MOST_MEGABYTES: u64 = 320;
const MOST_CASES: usize = 1_000_000;

const MISMATCHES_SHOWN: usize = 20;

/// Show which known faults a test set catches, which it misses, and what it covers
#[derive(Args)]
#[command(
    after_help = "A .ans or .out file beside an input is checked. Exits 1 if a fault or a --program is not caught, or if an \
answer is wrong, and otherwise 2 if it skipped a case that the contest does not allow.

Examples:
  jailbreak grade tests
  jailbreak grade 1.in 2.in --program wrong.cpp --json"
)]
pub struct Flags {
    /// Input files, or folders of .in files
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// A wrong solution that the set should also catch. May be repeated
    #[arg(long, value_name = "FILE")]
    program: Vec<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

struct Graded<'a> {
    grade: Grade<'a>,
    answer_files: usize,
    mismatches: Vec<Mismatch>,
    /// What was not graded, and why.
    skipped: Vec<String>,
    /// For each program, the command that looks for an input on which it fails.
    searches: Vec<Replay>,
}

impl Flags {
    pub(super) fn execute(self) -> Result<Exit> {
        let paths = find::inputs(&self.paths, terminal::note)?;
        ThreadArgs::default().start_pool()?;
        let programs = self.limits.build_all(&self.program)?;
        let grade = Grade::new(programs.iter().map(|program| program as _));
        let searches = programs.iter().map(Program::stress_command).collect();
        let mut graded =
            Graded { grade, answer_files: 0, mismatches: Vec::new(), skipped: Vec::new(), searches };
        paths.iter().try_for_each(|path| graded.add(path))?;
        terminal::say(if self.json { format!("{}\n", graded.json()) } else { graded.text() })?;
        Ok(Exit::finding_if(graded.has_finding()).unless(graded.skipped))
    }
}

impl Graded<'_> {
    fn has_finding(&self) -> bool {
        !self.mismatches.is_empty() || self.grade.uncaught().next().is_some()
    }

    fn add(&mut self, path: &Path) -> Result<()> {
        let (name, input) = (
            files::name(path),
            TestFile::new(MapFile::read_all(path, MOST_MEGABYTES, MOST_CASES, terminal::note_skipped)?),
        );
        let _spinner = progress::spinner(format!("grading {name}"));
        for file in find::answers(path) {
            self.answer_files += 1;
            self.mismatches.extend(answers::check(&file, &input)?);
        }
        let illegal = self.grade.add(&name, &input, interrupt::CANCEL)?;
        if illegal > 0 {
            self.skipped.push(format!(
                "{name}: skipped {} that the contest does not allow; `validate` says why",
                counted(illegal, "case")
            ));
        }
        Ok(())
    }

    fn text(&self) -> String {
        let mut caught = vec![["caught", "by", "how"].map(String::from).to_vec()];
        for (name, catch) in
            self.grade.targets.iter().filter_map(|each| Some((each.solution.name(), each.caught.as_ref()?)))
        {
            let case = catch.case.map(|case| format!(", case {case}")).unwrap_or_default();
            caught.push(vec![
                name.into(),
                format!("{}{case}", catch.file),
                format!("{}: {}", catch.run.verdict, catch.run.detail),
            ]);
        }
        let mut parts = Vec::from_iter((caught.len() > 1).then(|| terminal::table(&caught, |_| true)));
        let faults = self.grade.uncaught().filter_map(|target| target.fault).map(|fault| {
            format!(
                "{BAD}not caught:{BAD:#} {}\n  it {}\n  to catch it, add {}:\n    {}\n",
                fault.name(),
                fault.description,
                fault.needs,
                fault.example_command()
            )
        });
        let programs = self.grade.targets.iter().filter(|target| target.fault.is_none()).zip(&self.searches);
        let programs = programs.filter(|(target, _)| target.caught.is_none()).map(|(target, search)| {
            let name = target.solution.name();
            format!("{BAD}not caught:{BAD:#} {name}\n  to look for an input that catches it: {search}\n")
        });
        let missed = faults.chain(programs);
        parts.push(missed.collect());
        let wrong =
            |each: &Mismatch| format!("{BAD}wrong answer file:{BAD:#} {}\n", one_line(&each.to_string()));
        parts.push(self.mismatches.iter().take(MISMATCHES_SHOWN).map(wrong).collect());
        parts.push(format!("{BOLD}The set covers:{BOLD:#}\n{}", results::of_coverage(&self.grade.coverage)));
        parts.push(self.verdict());
        paragraphs(parts)
    }

    fn verdict(&self) -> String {
        let score = |is_program: bool, noun: &str| {
            let all = self.grade.targets.iter().filter(|each| each.fault.is_none() == is_program).count();
            let missed = self.grade.uncaught().filter(|each| each.fault.is_none() == is_program).count();
            (all > 0).then(|| format!("{} of {}", all - missed, counted(all, noun)))
        };
        let scores: Vec<String> =
            [score(false, "known fault"), score(true, "program")].into_iter().flatten().collect();
        let answers = match (self.answer_files, self.mismatches.len()) {
            (0, _) => "It has no answer files to check.".into(),
            (files, 0) => format!("Its answers are right ({} checked).", counted(files, "file")),
            (_, wrong) => format!("Its answer files have {}.", counted(wrong, "error")),
        };
        let style = if self.has_finding() { BAD } else { GOOD };
        format!("{style}It catches {}. {answers}{style:#}\n", scores.join(" and "))
    }

    fn json(&self) -> serde_json::Value {
        let entries = |is_program: bool| -> Vec<_> {
            let targets = self.grade.targets.iter().filter(|each| each.fault.is_none() == is_program);
            let entry = |Target { solution, fault, caught }: &Target<'_>| {
                json!({
                    "name": solution.name(),
                    "caught": caught.is_some(),
                    "file": caught.as_ref().map(|catch| &catch.file),
                    "case": caught.as_ref().and_then(|catch| catch.case),
                    "kind": caught.as_ref().map(|catch| catch.run.verdict),
                    "description": fault.map(|fault| fault.description),
                    "needs": fault.map(|fault| fault.needs),
                    "example": fault.map(jailbreak_fuzz::faults::Fault::example_command),
                })
            };
            targets.map(entry).collect()
        };
        json!({
            "faults": entries(false),
            "programs": entries(true),
            "answer_files": self.answer_files,
            "wrong_answers": self.mismatches,
            "coverage": self.grade.coverage,
        })
    }
}
