//! The sections that rank the solvers and the programs.

use maud::{Markup, html};

use super::template::title_row;
use crate::saved::{Manifest, Unit};
use crate::summary::Summary;

/// The ranking of the solutions timed in `unit`, if there are any.
pub(super) fn section(summary: &Summary, manifest: &Manifest, unit: Unit) -> Markup {
    let ranking = summary.ranking(unit);
    if ranking.is_empty() {
        return Markup::default();
    }
    let mut rows = summary.table(unit, manifest);
    let titles = rows.remove(0);
    html! {
        (introduction(unit))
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
        @if unit == Unit::File {
            @for sentence in summary.program_ratios() {
                p { (sentence) }
            }
        }
    }
}

fn introduction(unit: Unit) -> Markup {
    match unit {
        Unit::Map => html! {
            h2 { "Solvers: time per map" }
            p {
                "Only the solve is timed, inside one process. "
                "Ranked by geometric mean."
            }
        },
        Unit::File | Unit::Part => html! {
            h2 { "Programs: time per file" }
            p {
                "The CPU time of a whole process on a file of up to 100 maps, "
                "with start-up, reading and printing. "
                "These times cannot be ranked against the solvers' above."
            }
        },
    }
}
