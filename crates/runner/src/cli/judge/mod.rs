//! `jailbreak judge`.

mod judging;

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use jailbreak_harness::Run;
use jailbreak_harness::text::one_line;
use jailbreak_report::verdicts::{Judged, Outcome, VerdictTable, cost, detail};
use serde_json::{Value, json};

use self::judging::Judging;
use super::Exit;
use super::flags::{LimitArgs, OutArgs, ThreadArgs, named_path};
use crate::cli::terminal::{self, BAD, GOOD, paragraphs, progress};
use crate::input::find;
use crate::input::rules::Rules;
use jailbreak_files::{Contents, Ownership, Writer};

const CSV: &str = "verdicts.csv";
const PAGE: &str = "verdicts.html";

/// With more programs than this, a column for each would not fit a terminal.
const MOST_COLUMNS: usize = 4;
const WARNINGS_SHOWN: usize = 5;
const COMPILER_LINES_SHOWN: usize = 6;

/// Run every program on every test, and show the verdicts, times and memory
#[derive(Args)]
#[command(
    after_help = "Each program gets each file exactly as it is, and is judged by the right answers. A package's own limits \
apply, unless a flag replaces them. With --out, the table also \
goes to verdicts.csv and verdicts.html. Exits 1 if a program fails or does not compile, and otherwise 2 if one could not be \
run, a test was skipped or an answer file is wrong. The programs run with all your rights: this is not a sandbox.

Examples:
  jailbreak judge tests right.cpp wrong.py
  jailbreak judge tests students --time-limit 2 --out marks"
)]
pub struct Flags {
    /// A folder of tests, or one input file
    tests: PathBuf,
    /// Source files, executables, or folders of source files
    #[arg(value_name = "PROGRAM", required = true, value_parser = named_path())]
    programs: Vec<PathBuf>,
    #[command(flatten, next_help_heading = "Running")]
    limits: LimitArgs,
    #[command(flatten, next_help_heading = "Running")]
    threads: ThreadArgs,
    #[command(flatten, next_help_heading = "Output")]
    out: OutArgs,
    /// Print the result as JSON
    #[arg(long, help_heading = "Output")]
    json: bool,
}

impl Flags {
    pub(super) fn execute(self) -> Result<Exit> {
        let found = find::tests(std::slice::from_ref(&self.tests), terminal::note)?;
        let set = found.set()?;
        // Limits that cannot be read are no fault of any one program.
        self.limits.chosen(set)?;
        let problem = set
            .filter(|set| set.constraints.is_some())
            .map(|set| Rules::from_set(Some(set)));
        let mut skipped = found.doubts.clone();
        let entrants = judging::entrants(&self.programs, &mut skipped)?;
        let contents = Contents::new(
            "jailbreak-judge-",
            &[CSV, PAGE],
            Ownership::Record(Writer::Judge),
        );
        let folder = self
            .out
            .out
            .as_ref()
            .map(|_| self.out.destination().claim(contents, &[]))
            .transpose()?;
        self.threads.start_pool()?;
        let spinner = progress::spinner("judging");
        let build = |invocation| {
            let mut program = self.limits.build_quietly(invocation, set)?;
            program.probes_stack = true;
            Ok(program)
        };
        let Judging {
            table,
            doubts,
            mut warnings,
        } = Judging::of(&found.tests, problem.as_ref(), &entrants, build, |status| {
            spinner.set_message(status);
        })?;
        drop(spinner);
        if warnings.len() > WARNINGS_SHOWN {
            let more = warnings.split_off(WARNINGS_SHOWN).len();
            warnings.push(format!("{more} more are not legal; `validate` lists them"));
        }
        for Judged {
            name,
            warnings: own,
            ..
        } in &table.programs
        {
            warnings.extend(own.iter().map(|warning| format!("{name}: {warning}")));
        }
        warnings.iter().for_each(terminal::warn);
        if let Some(mut folder) = folder {
            folder.stream(CSV, |file| Ok(table.write_csv(file)?))?;
            let page = folder.write(PAGE, table.page().as_bytes())?;
            folder.commit()?;
            terminal::note(format!("wrote {} and {CSV}", page.display()));
        }
        terminal::say(if self.json {
            format!("{}\n", json(&table))
        } else {
            text(&table)
        })?;
        let has_failed =
            |program: &Judged| !program.passed() && !matches!(program.outcome, Outcome::NotRun(_));
        Ok(Exit::finding_if(table.programs.iter().any(has_failed))
            .unless([skipped, doubts].concat()))
    }
}

fn text(table: &VerdictTable) -> String {
    let ran: Vec<&Judged> = table
        .programs
        .iter()
        .filter(|program| program.message().is_none())
        .collect();
    let cell = |run: &Run| {
        let [time, memory] = cost(run.time, run.memory);
        format!("{:<3} {time:>7} {memory:>6}", run.verdict.abbreviation())
    };
    let rows: Vec<Vec<String>> = if ran.len() <= MOST_COLUMNS {
        let titles = ["test".into()]
            .into_iter()
            .chain(ran.iter().map(|program| program.name.clone()))
            .collect();
        let row = |(number, file): (usize, &String)| {
            [file.clone()]
                .into_iter()
                .chain(ran.iter().map(|program| cell(&program.runs()[number])))
                .collect()
        };
        [titles]
            .into_iter()
            .chain(table.files.iter().enumerate().map(row))
            .collect()
    } else {
        let letter = |run: &Run| {
            if run.passed() {
                "."
            } else {
                &run.verdict.abbreviation()[..1]
            }
        };
        let titles = vec![
            "program".into(),
            "tests (. pass, W wrong, T time, M memory, O output, R crash)".into(),
        ];
        let row = |program: &&Judged| {
            vec![
                program.name.clone(),
                program.runs().iter().map(letter).collect(),
            ]
        };
        [titles].into_iter().chain(ran.iter().map(row)).collect()
    };
    let mut parts = Vec::from_iter((!ran.is_empty()).then(|| terminal::table(&rows, |_| true)));
    for program in &table.programs {
        if let Outcome::CompileError(message) = &program.outcome {
            parts.push(
                message
                    .lines()
                    .take(COMPILER_LINES_SHOWN)
                    .map(|line| one_line(line) + "\n")
                    .collect(),
            );
        }
    }
    let style = if table.programs.iter().all(Judged::passed) {
        GOOD
    } else {
        BAD
    };
    parts.push(terminal::table(&table.summary(), |column| {
        !(2..5).contains(&column)
    }));
    parts.push(format!(
        "{style}{}{style:#}\n{}\n",
        table.verdict(),
        table.advice().join("\n")
    ));
    paragraphs(parts)
}

fn json(table: &VerdictTable) -> Value {
    let test = |(file, run): (&String, &Run)| json!({ "file": file, "verdict": run.verdict, "seconds": run.time.as_secs_f64(), "peak_bytes": run.memory, "detail": detail(run) });
    let program = |program: &Judged| {
        json!({
            "name": program.name,
            "verdict": program.word(),
            "message": program.message(),
            "safely_too_slow": program.is_safely_slow,
            "warnings": program.warnings,
            "tests": table.files.iter().zip(program.runs()).map(test).collect::<Value>(),
        })
    };
    json!({
        "programs": table.programs.iter().map(program).collect::<Value>(),
        "suggested_time_limit": table.suggested_time_limit().map(|limit| limit.as_secs_f64()),
    })
}
