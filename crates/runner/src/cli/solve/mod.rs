//! `jailbreak solve`.

mod sections;

use std::fmt::Write as _;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;
use jailbreak_core::solvers::{self, Bitboard};
use jailbreak_core::{Escape, Map, SolveError, Solver};
use jailbreak_harness::oracle::as_number;
use jailbreak_harness::text::counted;
use jailbreak_report::picture;
use serde_json::json;

use self::sections::Progress;
use super::Exit;
use super::flags::{ThreadArgs, named_path, solver_names};
use crate::cli::terminal::{self, BOLD, drawing, tables};
use crate::input::maps::{Batch, Batches};
use crate::pipeline;
use jailbreak_files::file;

// A picture stops growing once it has this many maps or cells.
const MAPS_DRAWN: usize = 100;
const CELLS_DRAWN: usize = 4_000_000;

/// The most answers that the reader accepts below a file's maps.
const ANSWERS_CHECKED: u64 = 10_000;

/// Print the fewest doors to open for each map, one answer a line
#[derive(Args)]
#[command(
    after_help = "The input may be pasted from anywhere: the case count, indentation, comment marks, notes between the maps \
and expected answers below them are all optional. The answer is -1 if a prisoner cannot get out.

Examples:
  jailbreak solve maps.txt
  jailbreak solve --show < maps.txt
  jailbreak solve --svg escape.svg maps.txt"
)]
pub struct Flags {
    /// Files of maps; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// The solver
    #[arg(long, value_name = "NAME", default_value = "bitboard", value_parser = solver_names(), help_heading = "Solving")]
    solver: String,
    #[command(flatten, next_help_heading = "Solving")]
    threads: ThreadArgs,
    /// Print a line of JSON for each case, with the row and column of each door
    /// to open, from 1
    #[arg(long, help_heading = "Output")]
    json: bool,
    /// Draw each map with the doors to open and both routes
    #[arg(long, conflicts_with = "json", help_heading = "Output")]
    show: bool,
    /// As --show, and also print the distances from the outside and from each
    /// prisoner
    #[arg(long, conflicts_with = "json", help_heading = "Output")]
    tables: bool,
    /// Also draw the maps, one below the other, in this picture
    #[arg(long, value_name = "FILE", value_parser = named_path(), help_heading = "Output")]
    svg: Option<PathBuf>,
}

/// The output for a batch of maps.
#[derive(Default)]
struct Answers {
    text: String,
    notes: Vec<String>,
    warnings: Vec<String>,
    declined: u64,
    file: String,
    is_start_of_file: bool,
    /// Those of the first cases of the file, to check `pasted` against.
    numbers: Vec<Option<i64>>,
    pasted: Vec<u64>,
    to_draw: Vec<(u64, Map)>,
    error: Option<anyhow::Error>,
}

impl Flags {
    pub(super) fn execute(mut self) -> Result<Exit> {
        self.show |= self.tables;
        self.svg
            .iter()
            .try_for_each(|path| self.check_picture(path))?;
        let is_watched = io::stdout().is_terminal();
        // Only drawings have styles, and looking for styles to strip would slow
        // down plain answers.
        let out: Box<dyn Write + Send> = if self.show {
            Box::new(anstream::stdout())
        } else {
            Box::new(io::stdout())
        };
        let mut out = BufWriter::new(out);
        let (mut declined, mut drawn, mut cells, mut left_out) = (0, Vec::new(), 0, 0);
        let mut numbers = Vec::new();
        let Progress::Stopped(answered) = self.answer_in_sections(&mut out, &mut numbers)? else {
            return out
                .flush()
                .context("cannot write the answers")
                .map(|()| Exit::Success);
        };
        let worker = || {
            let mut solver = self.solver();
            let (flags, mut finder) = (&self, Bitboard::new());
            move |batch| flags.answer(batch, solver.as_mut(), &mut finder)
        };
        let result = pipeline::ordered(
            self.threads.get(),
            Batches::new(&self.files).after(answered),
            worker,
            |answers: Answers| {
                answers.notes.iter().for_each(terminal::note);
                out.write_all(answers.text.as_bytes())
                    .context("cannot write the answers")?;
                if is_watched || !answers.warnings.is_empty() {
                    out.flush()?;
                }
                if answers.is_start_of_file {
                    numbers.clear();
                }
                numbers.extend(answers.numbers);
                let mismatch =
                    crate::input::maps::wrong_answers(&answers.file, &answers.pasted, &numbers);
                answers
                    .warnings
                    .iter()
                    .chain(&mismatch)
                    .for_each(terminal::warn);
                declined += answers.declined;
                for (case, map) in answers.to_draw {
                    if drawn.len() < MAPS_DRAWN && cells < CELLS_DRAWN {
                        cells += map.area();
                        drawn.push((case, map));
                    } else {
                        left_out += 1;
                    }
                }
                answers.error.map_or(Ok(()), Err)
            },
        );
        if self.show && result.is_ok() {
            writeln!(out, "{}", drawing::legend())?;
        }
        out.flush().context("cannot write the answers")?;
        result?;
        if let Some(path) = &self.svg {
            crate::signals::defer(|| {})?;
            file::write(path, picture::document(&drawn).as_bytes())?;
            if left_out > 0 {
                terminal::warn(format!(
                    "the picture leaves out the last {}; split the input to see them",
                    counted(left_out, "map")
                ));
            }
        }
        if declined > 0 {
            bail!(
                "{} declined {}; the other solvers take every map",
                self.solver,
                counted(declined, "map")
            );
        }
        Ok(Exit::Success)
    }

    fn solver(&self) -> Box<dyn Solver> {
        solvers::by_name(&self.solver).unwrap_or_else(|| Box::new(Bitboard::new()))
    }

    /// Prints plain answers for as much of a single file as every thread can
    /// read, and keeps the first in `numbers`.
    fn answer_in_sections(
        &self,
        out: &mut (impl Write + Send),
        numbers: &mut Vec<Option<i64>>,
    ) -> Result<Progress> {
        let ([path], false, false, None) = (&self.files[..], self.json, self.show, &self.svg)
        else {
            return Ok(Progress::Stopped(0));
        };
        let worker = || {
            let mut solver = self.solver();
            move |map: &Map| solver.solve(map).ok()
        };
        sections::read(path, self.threads.get(), worker, |answers: Vec<u32>| {
            let room = ANSWERS_CHECKED as usize - numbers.len();
            numbers.extend(answers.iter().take(room).map(|&answer| Some(answer.into())));
            answers
                .iter()
                .try_for_each(|answer| writeln!(out, "{answer}"))
                .context("cannot write the answers")
        })
    }

    /// It is easy to type `--svg maps.txt` and forget that the flag takes a
    /// name, so only a picture is overwritten.
    fn check_picture(&self, path: &std::path::Path) -> Result<()> {
        let is_svg = path
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("svg"));
        if !is_svg && path.is_file() && path.metadata()?.len() > 0 {
            bail!(
                "--svg would overwrite {}; name a new file, or one that ends in .svg",
                path.display()
            );
        }
        file::refuse_input(path, &self.files)
    }

    fn answer(&self, batch: Batch, solver: &mut dyn Solver, finder: &mut Bitboard) -> Answers {
        let notes = batch
            .skipped
            .iter()
            .map(|skipped| terminal::skipped_text(&batch.file, skipped))
            .collect();
        let mut answers = Answers {
            notes,
            error: batch.error,
            file: batch.file.clone(),
            is_start_of_file: batch.first_in_file == 1,
            pasted: batch.pasted,
            ..Answers::default()
        };
        for (offset, map) in (0..).zip(batch.maps) {
            let case = batch.first + offset;
            let result = solver.solve(&map);
            if let Err(error) = result {
                let in_file = batch.first_in_file + offset;
                answers
                    .warnings
                    .push(format!("{}: case {in_file}: {error}", batch.file));
                answers.declined += u64::from(matches!(error, SolveError::Declined(_)));
            }
            let escape = (result.is_ok() && (self.json || self.show))
                .then(|| finder.escape(&map).ok())
                .flatten();
            let answer = as_number(result);
            answers
                .numbers
                .extend((batch.first_in_file + offset <= ANSWERS_CHECKED).then_some(answer));
            let _infallible = if self.show {
                let outcome = result.map_or_else(
                    |error| error.to_string(),
                    |answer| format!("open {}", counted(answer, "door")),
                );
                let drawing = drawing::draw(&map, escape.as_ref());
                let tables = self.tables.then(|| tables::draw(&map));
                let body = terminal::paragraphs([drawing, tables.unwrap_or_default()]);
                writeln!(answers.text, "{BOLD}Case {case}: {outcome}{BOLD:#}\n{body}")
            } else if self.json {
                let doors = escape
                    .iter()
                    .flat_map(Escape::doors)
                    .map(|door| [door.row + 1, door.column + 1]);
                let (answer, doors) = (json!(answer), json!(doors.collect::<Vec<_>>()));
                writeln!(
                    answers.text,
                    r#"{{"case":{case},"answer":{answer},"doors":{doors}}}"#
                )
            } else if let Some(answer) = answer {
                writeln!(answers.text, "{answer}")
            } else {
                writeln!(answers.text, "?")
            };
            if self.svg.is_some() {
                answers.to_draw.push((case, map));
            }
        }
        answers
    }
}
