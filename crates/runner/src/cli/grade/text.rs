//! The result of `grade`, as text.

use jailbreak_core::contest;
use jailbreak_fuzz::constraints::Constraints;
use jailbreak_fuzz::grade::{Miss, Target};
use jailbreak_gen::Size;
use jailbreak_harness::text::counted;
use jailbreak_harness::{Program, Solution};

use super::grading::{Graded, Section};
use crate::cli::terminal::{self, BAD, BOLD, GOOD, paragraphs, results};

const MISMATCHES_SHOWN: usize = 20;
const SCORES_IN_A_SENTENCE: usize = 4;

pub(super) fn of(graded: &Graded<'_>, programs: &[Program]) -> String {
    let mut parts: Vec<String> = graded
        .sections
        .iter()
        .flat_map(|each| section(each, programs))
        .collect();
    let wrong = |line: String| format!("{BAD}wrong answer file:{BAD:#} {line}\n");
    parts.push(
        graded
            .answer_errors
            .lines()
            .take(MISMATCHES_SHOWN)
            .map(wrong)
            .collect(),
    );
    parts.push(format!(
        "{BOLD}The set covers:{BOLD:#}\n{}",
        results::of_coverage(&graded.sections[0].grade.coverage)
    ));
    parts.push(verdict(graded));
    paragraphs(parts)
}

fn section(
    Section {
        group,
        grade,
        misses,
    }: &Section<'_>,
    programs: &[Program],
) -> [String; 4] {
    let heading = group.map(|name| format!("{BOLD}Group {name}:{BOLD:#} {}\n", grade.constraints));
    let catch = |target: &Target<'_>| {
        let catch = target.caught.as_ref()?;
        let case = catch
            .case
            .map(|case| format!(", case {case}"))
            .unwrap_or_default();
        let how = format!("{}: {}", catch.run.verdict, catch.run.detail);
        Some(vec![
            target.solution.name().into(),
            format!("{}{case}", catch.file),
            how,
        ])
    };
    let mut caught = vec![["caught", "by", "how"].map(String::from).to_vec()];
    caught.extend(grade.targets.iter().filter_map(catch));
    let faults = misses.iter().filter_map(|miss @ Miss { fault, .. }| {
        let name = fault.name();
        let command = terminal::runnable(miss.command(&grade.constraints)?);
        Some(format!(
            "{BAD}not caught:{BAD:#} {name}\n  it {}\n  to catch it, add {}:\n    {command}\n",
            fault.description, fault.needs
        ))
    });
    let programs = grade
        .targets
        .iter()
        .filter(|target| target.fault.is_none())
        .zip(programs);
    let programs = programs
        .filter(|(target, _)| target.caught.is_none())
        .map(|(_, program)| {
            let name = program.name();
            let search = program
                .stress_command()
                .flag("size", size_to_search(&grade.constraints));
            let search = search.to_line(terminal::runnable);
            format!(
                "{BAD}not caught:{BAD:#} {name}\n  to look for an input that catches it: {search}\n"
            )
        });
    [
        heading.unwrap_or_default(),
        if caught.len() > 1 {
            terminal::table(&caught, |_| true)
        } else {
            String::new()
        },
        faults.chain(programs).collect(),
        results::of_unexposed(
            misses
                .iter()
                .filter(|miss| miss.remedy.is_none())
                .map(|miss| miss.fault),
        ),
    ]
}

/// The sizes of `constraints` that `stress` takes, unless they are all that it
/// does.
fn size_to_search(constraints: &Constraints) -> Option<String> {
    let least = constraints.size.smallest();
    let most = constraints.size.largest();
    let longest = *contest::SIDES.end();
    let size = Size::new(least.0..=most.0.min(longest), least.1..=most.1.min(longest))?;
    (size != Size::default()).then(|| size.to_string())
}

fn verdict(graded: &Graded<'_>) -> String {
    let score = |Section {
                     group,
                     grade,
                     misses,
                 }: &Section<'_>,
                 is_program: bool| {
        let targets = || {
            grade
                .targets
                .iter()
                .filter(|target| target.fault.is_none() == is_program)
        };
        let unexposed = misses
            .iter()
            .filter(|miss| !is_program && miss.remedy.is_none())
            .count();
        let (caught, all) = (
            targets().filter(|target| target.caught.is_some()).count(),
            targets().count(),
        );
        let of = counted(
            all - unexposed,
            if is_program { "program" } else { "known fault" },
        );
        let which = if unexposed > 0 {
            " that can be exposed"
        } else {
            ""
        };
        (all > 0).then(|| {
            format!(
                "{caught} of {of}{which}{}",
                group.map(|name| format!(" in {name}")).unwrap_or_default()
            )
        })
    };
    let scores: Vec<String> = graded
        .sections
        .iter()
        .flat_map(|each| [score(each, false), score(each, true)])
        .flatten()
        .collect();
    let answers = match (graded.answer_files, graded.answer_errors.count()) {
        (0, _) => "It has no answer files to check.".into(),
        (files, 0) => format!(
            "Its answers are right ({} checked).",
            counted(files, "file")
        ),
        (_, wrong) => format!("Its answer files have {}.", counted(wrong, "error")),
    };
    let style = if graded.has_finding() { BAD } else { GOOD };
    match scores.len() {
        0 => format!("{style}It catches nothing. {answers}{style:#}\n"),
        1..=SCORES_IN_A_SENTENCE => {
            format!(
                "{style}It catches {}. {answers}{style:#}\n",
                scores.join(" and ")
            )
        }
        _ => format!(
            "{style}It catches:\n  {}\n{answers}{style:#}\n",
            scores.join("\n  ")
        ),
    }
}
