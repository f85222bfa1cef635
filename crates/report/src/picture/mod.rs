//! Maps as SVG.
//!
//! A picture keeps its own colours on any page, and the two routes differ in
//! width and the doors in shape, so that it does not rest on telling colours
//! apart.

use std::fmt::Write as _;
use std::ops::Range;

use jailbreak_core::{Cell, Escape, Map, Position};
use jailbreak_harness::text::counted;
use maud::{Markup, html};

const PAPER: &str = "#fbfaf7";
const INK: &str = "#1c2127";
const WALL: &str = "#3b434e";
const SHUT: &str = "#e3c694";
const OPENED: &str = "#d7263d";
const ROUTES: [&str; 2] = ["#1667d9", "#00a878"];

/// Pixels around the map, and below it for the legend.
const MARGIN: f64 = 16.0;
const LEGEND_ROW: f64 = 22.0;
const LEAST_WIDTH: f64 = 350.0;

/// A whole SVG file that shows `maps` one below the other, each with its escape
/// if it has one.
pub fn document(maps: &[(u64, Map)]) -> String {
    let escapes: Vec<_> = maps.iter().map(|(_, map)| Escape::find(map)).collect();
    let panels = maps.iter().zip(&escapes).map(|((case, map), escape)| {
        let outcome = match escape {
            Ok(escape) => format!("open {}", counted(escape.answer(), "door")),
            Err(_) => "a prisoner is trapped".into(),
        };
        let title = format!("Case {case}, {}×{}: {outcome}", map.height(), map.width());
        Panel {
            map,
            escape: escape.as_ref().ok(),
            rows: 0..map.height(),
            columns: 0..map.width(),
            title,
        }
    });
    sheet(&panels.collect::<Vec<_>>()).into_string() + "\n"
}

/// A picture to put in a page. Of a map with a side over `longest`, it shows
/// only a part, and no escape.
pub fn excerpt(map: &Map, longest: usize) -> Markup {
    let around = |centre: usize, side: usize| {
        let start = centre
            .saturating_sub(longest / 2)
            .min(side.saturating_sub(longest));
        start..side.min(start + longest)
    };
    let first = map.prisoners()[0];
    let (rows, columns) = (
        around(first.row, map.height()),
        around(first.column, map.width()),
    );
    let is_whole = rows.len() * columns.len() == map.area();
    let escape = is_whole.then(|| Escape::find(map).ok()).flatten();
    let title = match &escape {
        Some(escape) => format!("Open {}", counted(escape.answer(), "door")),
        None if is_whole => "A prisoner is trapped".into(),
        None => format!(
            "Only {}×{} cells around the first prisoner",
            rows.len(),
            columns.len()
        ),
    };
    sheet(&[Panel {
        map,
        escape: escape.as_ref(),
        rows,
        columns,
        title,
    }])
}

/// A whole SVG file of one map and its escape, with no title or legend, that
/// scales to any width.
pub fn thumbnail(map: &Map) -> String {
    let escape = Escape::find(map).ok();
    let (rows, columns) = (0..map.height(), 0..map.width());
    let panel = Panel {
        map,
        escape: escape.as_ref(),
        rows,
        columns,
        title: String::new(),
    };
    let (width, height) = panel.size();
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (width) " " (height) } font-family="system-ui, sans-serif" {
            rect width="100%" height="100%" fill=(PAPER) {}
            (panel.draw(0.0, 0.0))
        }
    };
    picture.into_string() + "\n"
}

struct Panel<'a> {
    map: &'a Map,
    escape: Option<&'a Escape>,
    rows: Range<usize>,
    columns: Range<usize>,
    title: String,
}

fn sheet(panels: &[Panel<'_>]) -> Markup {
    let width = panels
        .iter()
        .map(|panel| panel.size().0 + 2.0 * MARGIN)
        .fold(LEAST_WIDTH, f64::max);
    // Text grows with the sheet, so that it is still legible when the whole is
    // scaled down to fit a screen.
    let text_scale = (width / 480.0).max(1.0);
    let mut top = MARGIN;
    let body = html! {
        @for panel in panels {
            text x=(MARGIN) y=(top + 13.0 * text_scale) font-size=(15.0 * text_scale) font-weight="600" { (panel.title) }
            @let map_top = top + 20.0 * text_scale;
            (panel.draw((width - panel.size().0) / 2.0, map_top))
            @let () = top = map_top + panel.size().1 + MARGIN;
        }
        g transform={ "translate(" (MARGIN) " " (top) ") scale(" (text_scale) ")" } { (legend()) }
    };
    let height = (top + 2.0 * LEGEND_ROW * text_scale + MARGIN / 2.0).ceil();
    html! {
        svg xmlns="http://www.w3.org/2000/svg" role="img" width=(width) height=(height)
            viewBox={ "0 0 " (width) " " (height) } font-family="system-ui, sans-serif" fill=(INK) {
            title { "A Jailbreak map and its escape" }
            rect width="100%" height="100%" rx="6" fill=(PAPER) {}
            (body)
        }
    }
}

fn legend() -> Markup {
    let entries = [
        (html! { rect width="14" height="14" fill=(WALL) {} }, "wall"),
        (
            html! { rect width="14" height="14" fill=(SHUT) {} },
            "shut door",
        ),
        (
            html! { rect x="1" y="1" width="12" height="12" rx="3" fill=(OPENED) {} },
            "door to open",
        ),
        (
            html! { circle cx="7" cy="7" r="6" fill=(PAPER) stroke=(INK) stroke-width="2" {} },
            "prisoner",
        ),
        (
            html! { rect y="4" width="14" height="6" fill=(ROUTES[0]) {} },
            "route 1",
        ),
        (
            html! { rect y="5.5" width="14" height="3" fill=(ROUTES[1]) {} },
            "route 2",
        ),
    ];
    html! {
        @for (index, (mark, label)) in entries.into_iter().enumerate() {
            g transform={ "translate(" (index % 3 * 102) " " ((index / 3) as f64 * LEGEND_ROW) ")" } {
                (mark)
                text x="20" y="12" font-size="13" { (label) }
            }
        }
    }
}

impl Panel<'_> {
    /// Pixels a cell: whole, so that cells have sharp edges.
    fn scale(&self) -> f64 {
        (640 / self.rows.len().max(self.columns.len())).clamp(3, 44) as f64
    }

    /// Cells for a mark that must be `pixels` large when the whole map is
    /// fitted to a screen.
    fn visible(&self, pixels: f64) -> f64 {
        let fitted = 640.0 / self.rows.len().max(self.columns.len()) as f64;
        pixels / self.scale().min(fitted)
    }

    /// How far a route goes on past the border, in cells.
    fn overhang(&self) -> f64 {
        self.visible(9.0).max(0.5)
    }

    fn size(&self) -> (f64, f64) {
        let pixels = |cells: usize| ((cells as f64 + 2.0 * self.overhang()) * self.scale()).ceil();
        (pixels(self.columns.len()), pixels(self.rows.len()))
    }

    /// Inside the group, a unit is a cell and the centre of cell (row, column)
    /// is at (column, row).
    fn draw(&self, left: f64, top: f64) -> Markup {
        let scale = self.scale();
        let origin = |edge: f64, first: usize| {
            (edge + self.overhang() * scale).round() + (0.5 - first as f64) * scale
        };
        let routes = self
            .escape
            .map(|escape| escape.routes(self.map))
            .unwrap_or_default();
        let doors: String = self
            .escape
            .map_or(&[][..], Escape::doors)
            .iter()
            .fold(String::new(), |path, door| {
                path + &format!("M{} {}h0", door.column, door.row)
            });
        // Large dots show where a few doors are, but thousands of them would
        // hide the map.
        let door_pixels = if self.escape.is_some_and(|escape| escape.answer() > 300) {
            4.0
        } else {
            8.0
        };
        let at_least = |pixels: f64, cells: f64| format!("{:.2}", cells.max(self.visible(pixels)));
        html! {
            g fill="none" transform={
                "translate(" (origin(left, self.columns.start)) " " (origin(top, self.rows.start)) ") scale(" (scale) ")"
            } {
                rect x=(self.columns.start as f64 - 0.5) y=(self.rows.start as f64 - 0.5) width=(self.columns.len())
                    height=(self.rows.len()) fill="#fff" stroke="#b9bec6" stroke-width=(at_least(1.0, 0.0)) {}
                g transform="translate(-.5)" shape-rendering="crispEdges" {
                    path stroke=(WALL) d=(self.runs(Cell::Wall)) {}
                    path stroke=(SHUT) d=(self.runs(Cell::Door)) {}
                }
                g stroke-linecap="round" stroke-linejoin="round" {
                    path stroke=(OPENED) stroke-width=(at_least(door_pixels, 0.9)) d=(doors) {}
                    @for ((route, colour), (pixels, cells)) in routes.iter().zip(ROUTES).zip([(3.2, 0.3), (1.6, 0.13)]) {
                        path stroke=(colour) stroke-width=(at_least(pixels, cells)) d=(self.route(route)) {}
                    }
                }
                @for (number, (prisoner, colour)) in (1..).zip(self.map.prisoners().iter().zip(ROUTES)) {
                    @if self.rows.contains(&prisoner.row) && self.columns.contains(&prisoner.column) {
                        @let size = self.visible(9.0).max(0.36) / 10.0;
                        g transform={ "translate(" (prisoner.column) " " (prisoner.row) ") scale(" (size) ")" } {
                            circle r="10" fill=(PAPER) stroke=(colour) stroke-width="3" {}
                            text y="4.6" fill=(INK) font-size="13" font-weight="700" text-anchor="middle" { (number) }
                        }
                    }
                }
            }
        }
    }

    /// A stroke along each horizontal run of `cell`.
    fn runs(&self, cell: Cell) -> String {
        let mut path = String::new();
        for row in self.rows.clone() {
            let line: Vec<bool> = self
                .columns
                .clone()
                .map(|column| self.map.cell(Position::new(row, column)) == cell)
                .collect();
            let _infallible = write!(path, "M{} {row}", self.columns.start);
            for run in line.chunk_by(|a, b| a == b) {
                let _infallible = if run[0] {
                    write!(path, "h{}", run.len())
                } else {
                    write!(path, "m{} 0", run.len())
                };
            }
        }
        path
    }

    /// A line through the corners of `route`, and on to the outside.
    fn route(&self, route: &[Position]) -> String {
        let (Some(first), Some(last)) = (route.first(), route.last()) else {
            return String::new();
        };
        let turns = route
            .windows(3)
            .filter(|step| step[0].row != step[2].row && step[0].column != step[2].column);
        let mut path = format!("M{} {}", first.column, first.row);
        for corner in turns.map(|step| &step[1]).chain([last]) {
            let _infallible = write!(path, " {} {}", corner.column, corner.row);
        }
        let reach = self.overhang() + 0.3;
        let (axis, sign) = match (last.row, last.column) {
            (0, _) => ('v', -1.0),
            (_, 0) => ('h', -1.0),
            (row, _) if row + 1 == self.map.height() => ('v', 1.0),
            _ => ('h', 1.0),
        };
        format!("{path}{axis}{:.1}", sign * reach)
    }
}
