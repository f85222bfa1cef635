//! The parts of the page that say how the run was made.

use jailbreak_harness::text::{counted, grouped, nanoseconds};
use jailbreak_report::saved::{Manifest, Settings};
use maud::{Markup, Render, html};

/// Beyond this many, input files are only counted.
const MOST_INPUTS_LISTED: usize = 20;

const NANOSECONDS_IN_A_SECOND: f64 = 1e9;

/// When, where and by which command the run was made.
///
/// That command is not offered as a replay, because its folder is now full and
/// its pipes are gone.
pub(super) fn origin(manifest: &Manifest) -> Markup {
    html! {
        .origin {
            p {
                strong { "jailbreak run" }
                @if let Some(started) = &manifest.started {
                    " · " (readable_time(started))
                }
                " · " (manifest.machine.to_string())
            }
            @if let Some(command) = &manifest.command {
                p { "Started as " q { (command) } }
            }
        }
    }
}

/// `2025-01-31T12:00:00Z` as `2025-01-31 12:00:00 UTC`.
pub(super) fn readable_time(rfc_3339: &str) -> String {
    rfc_3339.replace('T', " ").replace('Z', " UTC")
}

/// The list at the foot of the page.
pub(super) fn machine_and_settings(manifest: &Manifest) -> Markup {
    let settings = &manifest.settings;
    let all_cases = counted(settings.count, settings.subject().case_noun());
    let warm_ups = counted(settings.warmup, "warm-up");
    let elapsed = nanoseconds(manifest.seconds * NANOSECONDS_IN_A_SECOND);
    html! {
        h2 { "Machine and settings" }
        dl {
            @for machine in manifest.machines() {
                (fact("Machine", machine.to_string()))
            }
            (fact("Threads", manifest.threads))
            (fact("Cases", grouped(manifest.cases)))
            @if let Some(shard) = manifest.shard {
                (fact("Shard", format!("{shard} of {all_cases}")))
            }
            (facts_about_cases(settings))
            @if settings.solvers.is_empty() {
                (fact("Repeats", settings.repeat))
            } @else {
                (fact("Repeats", format!("{}, after {warm_ups}", settings.repeat)))
            }
            (fact("Elapsed", elapsed))
            @for build in manifest.build_names() {
                (fact("Version", format!("jailbreak {build}")))
            }
        }
    }
}

/// The settings that say where the cases came from.
fn facts_about_cases(settings: &Settings) -> Markup {
    html! {
        @if let Some(case) = settings.case {
            (fact("Case", case))
        }
        @if let Some(problem) = &settings.problem {
            (fact("Problem", &problem.inputs.path))
        }
        @if let Some(family) = &settings.family {
            (fact("Families", family))
        }
        @if let Some(plan) = &settings.from {
            (fact("Floor plan", &plan.path))
        }
        @for input in settings.input.iter().take(MOST_INPUTS_LISTED) {
            (fact("Input", &input.path))
        }
        @if settings.input.len() > MOST_INPUTS_LISTED {
            (fact("Inputs in all", grouped(settings.input.len())))
        }
        @if !settings.size.is_empty() {
            (fact("Sizes", settings.size.join(", ")))
        }
        @if settings.input.is_empty() {
            (fact("Seed", settings.seed.0))
        }
    }
}

fn fact(name: &str, value: impl Render) -> Markup {
    html! {
        dt { (name) }
        dd { (value) }
    }
}
