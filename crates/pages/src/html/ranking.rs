//! The sections that rank the solvers and the programs.

use jailbreak_report::saved::{Manifest, Subject, Unit};
use jailbreak_report::summary::Summary;
use maud::{Markup, html};

use super::template::title_row;

/// The ranking of the solutions timed in `unit`, if there are any.
pub(super) fn section(summary: &Summary, manifest: &Manifest, unit: Unit) -> Markup {
    let ranking = summary.ranking(unit);
    if ranking.is_empty() {
        return Markup::default();
    }
    let mut rows = summary.table(unit, manifest);
    let titles = rows.remove(0);
    html! {
        (introduction(unit, manifest.settings.subject()))
        .scroll {
            table.ranking {
                (title_row(&titles))
                tbody {
                    @for (cells, ranked) in rows.iter().zip(&ranking) {
                        tr.bad[ranked.solution.failed] {
                            @for cell in cells {
                                td { (cell) }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn introduction(unit: Unit, subject: Subject) -> Markup {
    match unit {
        Unit::Map => html! {
            h2 { "Solvers: time per map" }
            p {
                "Only the solve is timed, inside one process. "
                "Ranked by geometric mean. The slowest map was timed again."
            }
        },
        Unit::File | Unit::Part | Unit::Extra => html! {
            h2 { "Programs" }
            p {
                "The CPU time of whole processes, with reading and printing. "
                "The time per " (subject.case_noun()) " leaves out start-up, and so does its growth with n, the number of "
                (subject.size_noun()) ". Memory is the peak of any run."
            }
        },
    }
}
