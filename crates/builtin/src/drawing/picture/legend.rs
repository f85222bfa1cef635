//! The legend, which names each kind of mark. Lengths are in pixels.

use maud::{Markup, html};

use super::style::{INK, OPENED_DOOR, PAPER, PRISONERS, SHUT_DOOR, WALL};

const COLUMNS: usize = 3;
const ROWS: usize = 2;
const COLUMN_WIDTH: usize = 102;
const ROW_HEIGHT: usize = 22;

pub(super) const HEIGHT: f64 = (ROWS * ROW_HEIGHT) as f64;

struct Entry {
    label: &'static str,
    mark: Markup,
}

/// Draws the legend with its top left corner at the origin.
pub(super) fn draw() -> Markup {
    html! {
        @for (index, entry) in entries().into_iter().enumerate() {
            @let x = index % COLUMNS * COLUMN_WIDTH;
            @let y = index / COLUMNS * ROW_HEIGHT;
            g transform=(format!("translate({x} {y})")) {
                (entry.mark)
                text x="20" y="12" font-size="13" { (entry.label) }
            }
        }
    }
}

fn entries() -> [Entry; ROWS * COLUMNS] {
    let [first_route, second_route] = PRISONERS;
    [
        Entry {
            label: "wall",
            mark: html! { rect width="14" height="14" fill=(WALL) {} },
        },
        Entry {
            label: "shut door",
            mark: html! { rect width="14" height="14" fill=(SHUT_DOOR) {} },
        },
        Entry {
            label: "door to open",
            mark: html! {
                rect x="1" y="1" width="12" height="12" rx="3"
                    fill=(OPENED_DOOR) {}
            },
        },
        Entry {
            label: "prisoner",
            mark: html! {
                circle cx="7" cy="7" r="6" fill=(PAPER) stroke=(INK)
                    stroke-width="2" {}
            },
        },
        Entry {
            label: "route 1",
            mark: html! {
                rect y="4" width="14" height="6" fill=(first_route) {}
            },
        },
        Entry {
            label: "route 2",
            mark: html! {
                rect y="5.5" width="14" height="3" fill=(second_route) {}
            },
        },
    ]
}
