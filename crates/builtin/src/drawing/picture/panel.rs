//! Drawing one map, or a part of one, with its prisoners and its escape.

use jailbreak_core::{Cell, Escape, Map, Position};
use maud::{Markup, html};

use super::paths;
use super::style::{FLOOR, FRAME, INK, OPENED_DOOR, PAPER, PRISONERS, SHUT_DOOR, WALL};
use super::window::Window;

/// The length of a map's longer side when it is fitted to a screen.
const SCREEN_PIXELS: usize = 640;

/// A cell's side stays within these bounds, even if the map then overflows the
/// screen or does not fill it.
const LEAST_CELL_PIXELS: usize = 3;
const MOST_CELL_PIXELS: usize = 44;

/// The size of a mark. It is so many `cells`, unless that would be under so
/// many `pixels` when the map is fitted to a screen.
#[derive(Clone, Copy)]
struct MarkSize {
    cells: f64,
    pixels: f64,
}

#[rustfmt::skip]
impl MarkSize {
    const FRAME_WIDTH: Self = Self { cells: 0.0, pixels: 1.0 };
    /// The space around a map, into which the routes lead.
    const PADDING: Self = Self { cells: 0.5, pixels: 9.0 };
    const PRISONER_RADIUS: Self = Self { cells: 0.36, pixels: 9.0 };
    const LARGE_DOT: Self = Self { cells: 0.9, pixels: 8.0 };
    const SMALL_DOT: Self = Self { cells: 0.9, pixels: 4.0 };
    /// The second route is narrower, so that both show where they overlap.
    const ROUTE_WIDTHS: [Self; 2] = [
        Self { cells: 0.3, pixels: 3.2 },
        Self { cells: 0.13, pixels: 1.6 },
    ];
}

/// Large dots show where a few opened doors are, but more than this many would
/// hide the map.
const MOST_LARGE_DOTS: u32 = 300;

/// From the centre of its last cell, a route goes on outwards by the padding
/// and this many cells.
const EXIT_EXTRA_CELLS: f64 = 0.3;

/// A prisoner's mark is drawn with this radius, and then scaled.
const UNSCALED_PRISONER_RADIUS: f64 = 10.0;

/// What is to be shown of one map.
pub(super) struct Panel<'a> {
    map: &'a Map,
    window: Window,
    escape: Option<Escape>,
}

impl<'a> Panel<'a> {
    /// All of `map`, with a best escape if it has one.
    pub fn whole(map: &'a Map) -> Self {
        Self {
            map,
            window: Window::whole(map),
            escape: Escape::find(map).ok(),
        }
    }

    /// The cells in `window`, with no escape.
    pub fn part(map: &'a Map, window: Window) -> Self {
        Self {
            map,
            window,
            escape: None,
        }
    }

    pub fn escape(&self) -> Option<&Escape> {
        self.escape.as_ref()
    }

    /// The width in pixels, with the padding.
    pub fn width(&self) -> f64 {
        self.padded_pixels(self.window.width())
    }

    /// The height in pixels, with the padding.
    pub fn height(&self) -> f64 {
        self.padded_pixels(self.window.height())
    }

    /// Draws it with its top left corner at the given pixel.
    ///
    /// Inside the group, the unit is a cell, and the centre of a cell is at
    /// `x` = column and `y` = row.
    pub fn draw(&self, left: f64, top: f64) -> Markup {
        let x = self.origin(left, self.window.columns.start);
        let y = self.origin(top, self.window.rows.start);
        let scale = self.cell_pixels();
        let transform = format!("translate({x} {y}) scale({scale})");
        html! {
            g fill="none" transform=(transform) {
                (self.draw_floor())
                (self.draw_walls_and_doors())
                g stroke-linecap="round" stroke-linejoin="round" {
                    (self.draw_opened_doors())
                    (self.draw_routes())
                }
                (self.draw_prisoners())
            }
        }
    }

    fn draw_floor(&self) -> Markup {
        let window = &self.window;
        let left = window.columns.start as f64 - 0.5;
        let top = window.rows.start as f64 - 0.5;
        let frame_width = self.stroke_width(MarkSize::FRAME_WIDTH);
        html! {
            rect x=(left) y=(top) width=(window.width()) height=(window.height())
                fill=(FLOOR) stroke=(FRAME) stroke-width=(frame_width) {}
        }
    }

    fn draw_walls_and_doors(&self) -> Markup {
        let walls = paths::cell_runs(self.map, &self.window, Cell::Wall);
        let doors = paths::cell_runs(self.map, &self.window, Cell::Door);
        // The shift makes each run start at the left edge of its first cell.
        html! {
            g transform="translate(-.5)" shape-rendering="crispEdges" {
                path stroke=(WALL) d=(walls) {}
                path stroke=(SHUT_DOOR) d=(doors) {}
            }
        }
    }

    fn draw_opened_doors(&self) -> Markup {
        let doors = self.escape().map(Escape::doors).unwrap_or_default();
        let size = if self.escape().map_or(0, Escape::answer) > MOST_LARGE_DOTS {
            MarkSize::SMALL_DOT
        } else {
            MarkSize::LARGE_DOT
        };
        html! {
            path stroke=(OPENED_DOOR) stroke-width=(self.stroke_width(size))
                d=(paths::dots(doors)) {}
        }
    }

    fn draw_routes(&self) -> Markup {
        let Some(escape) = self.escape() else {
            return Markup::default();
        };
        let routes = escape.routes(self.map);
        let styles = PRISONERS.into_iter().zip(MarkSize::ROUTE_WIDTHS);
        let exit_length = self.in_cells(MarkSize::PADDING) + EXIT_EXTRA_CELLS;
        html! {
            @for (route, (colour, width)) in routes.iter().zip(styles) {
                path stroke=(colour) stroke-width=(self.stroke_width(width))
                    d=(paths::route(self.map, route, exit_length)) {}
            }
        }
    }

    fn draw_prisoners(&self) -> Markup {
        let prisoners = self.map.prisoners().iter().zip(PRISONERS);
        html! {
            @for (number, (&at, colour)) in (1..).zip(prisoners) {
                @if self.window.contains(at) {
                    (self.draw_prisoner(at, number, colour))
                }
            }
        }
    }

    fn draw_prisoner(&self, at: Position, number: u32, colour: &str) -> Markup {
        let radius = self.in_cells(MarkSize::PRISONER_RADIUS);
        let scale = radius / UNSCALED_PRISONER_RADIUS;
        let transform = format!("translate({} {}) scale({scale})", at.column, at.row);
        html! {
            g transform=(transform) {
                circle r=(UNSCALED_PRISONER_RADIUS) fill=(PAPER) stroke=(colour)
                    stroke-width="3" {}
                text y="4.6" fill=(INK) font-size="13" font-weight="700"
                    text-anchor="middle" { (number) }
            }
        }
    }

    /// The side of a cell. It is a whole number, so that cells have sharp
    /// edges.
    fn cell_pixels(&self) -> f64 {
        let fitted = SCREEN_PIXELS / self.window.longest_side();
        fitted.clamp(LEAST_CELL_PIXELS, MOST_CELL_PIXELS) as f64
    }

    fn in_cells(&self, size: MarkSize) -> f64 {
        let fitted = SCREEN_PIXELS as f64 / self.window.longest_side() as f64;
        let cell_pixels_on_screen = self.cell_pixels().min(fitted);
        size.cells.max(size.pixels / cell_pixels_on_screen)
    }

    fn stroke_width(&self, size: MarkSize) -> String {
        format!("{:.2}", self.in_cells(size))
    }

    /// The length of so many `cells`, with the padding at both ends.
    fn padded_pixels(&self, cells: usize) -> f64 {
        let padded = cells as f64 + 2.0 * self.in_cells(MarkSize::PADDING);
        (padded * self.cell_pixels()).ceil()
    }

    /// The pixel at the centre of row or column 0, if the panel starts at the
    /// pixel `edge` and the first row or column that it shows is `first`.
    fn origin(&self, edge: f64, first: usize) -> f64 {
        let padding = self.in_cells(MarkSize::PADDING) * self.cell_pixels();
        let map_edge = (edge + padding).round();
        map_edge + (0.5 - first as f64) * self.cell_pixels()
    }
}
