//! `report.html`: one page with no scripts, which loads nothing else.

mod bars;
mod cases;
mod charts;

use jailbreak_harness::text::{counted, grouped, nanoseconds};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::cases::Cases;
use self::charts::hue;
use crate::saved::{Manifest, RunFolder, State, Unit};
use crate::summary::{SolutionStats, Summary};

/// The page for the run saved in `folder`, from which it reads the maps that no
/// seed can make again.
pub fn page(summary: &Summary, manifest: &Manifest, folder: RunFolder<'_>) -> String {
    let cases = Cases {
        summary,
        manifest,
        folder,
    };
    let tone = match (summary.findings, manifest.state) {
        (1.., _) => "bad",
        (0, State::Finished) => "good",
        (0, _) => "unsure",
    };
    let body = html! {
        (heading(manifest))
        header class=(tone) {
            h1 { (summary.verdict(manifest)) }
            p { (summary.coverage()) }
            @for warning in manifest.mixed_origins() { p { "Warning: " (warning) "." } }
        }
        (ranking(summary, manifest, Unit::Map))
        (ranking(summary, manifest, Unit::File))
        (cases.failures())
        (bars::of_solvers(summary))
        (bars::of_programs(summary, manifest))
        (spread_and_growth(summary, manifest, Unit::Map))
        (spread_and_growth(summary, manifest, Unit::File))
        (cases.slowest())
        (setting(manifest))
    };
    document(&summary.verdict(manifest), &body)
}

/// A whole page with the project's style.
pub(crate) fn document(title: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "jailbreak: " (title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body { (body) }
        }
    };
    page.into_string()
}

/// When, where and how the run was made. That command is no replay: its folder
/// is now full, and its pipes are gone.
fn heading(manifest: &Manifest) -> Markup {
    let date = manifest
        .started
        .as_ref()
        .map(|started| started.replace('T', " ").replace('Z', " UTC"));
    html! {
        .origin {
            p { strong { "jailbreak run" } @if let Some(date) = date { " · " (date) } " · " (manifest.machine.to_string()) }
            @if let Some(command) = &manifest.command { p { "Started as " q { (command) } } }
        }
    }
}

/// The solutions timed in `unit`, each with the number that picks its colour.
fn timed_in(summary: &Summary, unit: Unit) -> impl Iterator<Item = (usize, &SolutionStats)> {
    summary
        .solutions
        .iter()
        .enumerate()
        .filter(move |(_, solution)| solution.unit == unit)
}

fn named(index: usize, name: &str) -> Markup {
    html! { span.key style=(hue(index)) {} (name) }
}

fn ranking(summary: &Summary, manifest: &Manifest, unit: Unit) -> Markup {
    let table = summary.table(unit, manifest);
    let ranking = summary.ranking(unit);
    html! {
        @if !ranking.is_empty() {
            @if unit == Unit::Map {
                h2 { "Solvers: time per map" }
                p { "Only the solve is timed, inside one process. Ranked by geometric mean." }
            } @else {
                h2 { "Programs: time per file" }
                p {
                    "The CPU time of a whole process on a file of up to 100 maps, with start-up, reading and printing. "
                    "These times cannot be ranked against the solvers' above."
                }
            }
            .scroll { table.ranking {
                thead { tr { @for title in &table[0] { th scope="col" { (title) } } } }
                tbody {
                    @for (cells, ranked) in table[1..].iter().zip(&ranking) {
                        tr.bad[ranked.solution.failed] { @for cell in cells { td { (cell) } } }
                    }
                }
            } }
            @if unit == Unit::File { @for ratio in summary.program_ratios() { p { (ratio) } } }
        }
    }
}

fn spread_and_growth(summary: &Summary, manifest: &Manifest, unit: Unit) -> Markup {
    let solutions: Vec<_> = timed_in(summary, unit)
        .filter(|(_, solution)| !solution.failed)
        .collect();
    let times: Vec<_> = solutions
        .iter()
        .map(|(index, solution)| (*index, solution.times(None, None)))
        .collect();
    let times: Vec<_> = times.iter().map(|(index, times)| (*index, times)).collect();
    let lines: Vec<_> = solutions
        .iter()
        .map(|(index, each)| (*index, each.growth.points(each.startup(manifest))))
        .collect();
    let (whose, axis, less) = match unit {
        Unit::Map => ("Solvers", "time per map", ""),
        Unit::File | Unit::Part => ("Programs", "CPU time per file", ", less start-up"),
    };
    html! {
        @if let Some(spread) = charts::distributions(&times, axis) {
            h2 { (whose) ": spread and growth" }
            .cards {
                figure {
                    h3 { "Time distributions" }
                    p { "How often each time occurs, over all families and sizes." }
                    (spread)
                    ul { @for (index, solution) in &solutions { li { (named(*index, &solution.name)) } } }
                }
                @if let Some(growth) = charts::growth(&lines) {
                    figure {
                        h3 { "Time against cells" }
                        p { "Time per map" (less) ". A fitted exponent of 1 is linear." }
                        (growth)
                        ul { @for (index, solution) in &solutions {
                            li {
                                (named(*index, &solution.name)) " "
                                @match solution.growth.exponent(solution.startup(manifest)) {
                                    Some(exponent) => { "cells" sup { (format!("{exponent:.2}")) } }
                                    None => "(one size: no fit)",
                                }
                            }
                        } }
                    }
                }
            }
        }
    }
}

fn setting(manifest: &Manifest) -> Markup {
    let settings = &manifest.settings;
    let machines = [&manifest.machine]
        .into_iter()
        .chain(&manifest.other_machines);
    let mut facts: Vec<(&str, String)> = machines
        .map(|machine| ("Machine", machine.to_string()))
        .collect();
    facts.extend([
        ("Threads", manifest.threads.to_string()),
        ("Maps", grouped(manifest.cases)),
    ]);
    facts.extend(manifest.shard.map(|shard| {
        (
            "Shard",
            format!("{shard} of {}", counted(settings.count, "map")),
        )
    }));
    facts.extend(settings.case.map(|case| ("Case", case.to_string())));
    facts.extend(
        settings
            .family
            .iter()
            .map(|family| ("Families", family.clone())),
    );
    facts.extend(
        settings
            .from
            .iter()
            .map(|plan| ("Floor plan", plan.path.clone())),
    );
    facts.extend(
        settings
            .input
            .iter()
            .take(20)
            .map(|input| ("Input", input.path.clone())),
    );
    facts.extend(
        (settings.input.len() > 20).then(|| ("Inputs in all", grouped(settings.input.len()))),
    );
    facts.extend((!settings.size.is_empty()).then(|| ("Sizes", settings.size.join(", "))));
    facts.extend(
        settings
            .input
            .is_empty()
            .then(|| ("Seed", settings.seed.0.to_string())),
    );
    facts.extend([
        (
            "Repeats",
            format!(
                "{}, after {}",
                settings.repeat,
                counted(settings.warmup, "warm-up")
            ),
        ),
        ("Elapsed", nanoseconds(manifest.seconds * 1e9)),
        ("Version", format!("jailbreak {}", manifest.build_name())),
    ]);
    facts.extend(
        manifest
            .other_builds
            .iter()
            .map(|build| ("Version", format!("jailbreak {build}"))),
    );
    html! {
        h2 { "Machine and settings" }
        dl { @for (name, value) in facts { dt { (name) } dd { (value) } } }
    }
}
