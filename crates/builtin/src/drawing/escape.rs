//! A map and its escape in characters. Each thing has a letter of its own, so
//! colour only helps.

use std::fmt::Write as _;

use anstyle::{AnsiColor, Style};
use jailbreak_core::{Cell, DistanceTables, Escape, Location, Map, Position};

/// Narrower maps get a space between cells, which makes them look as square as
/// they are.
const WIDEST_SPACED: usize = 40;

const DOORS_LISTED: usize = 12;

const FIRST_PRISONER: u8 = b'A';
const SECOND_PRISONER: u8 = b'B';
const FIRST_ROUTE: u8 = b'a';
const SECOND_ROUTE: u8 = b'b';
const BOTH_ROUTES: u8 = b'+';
const OPENED_DOOR: u8 = b'O';
const SHUT_DOOR: u8 = b'#';
const SEALED: u8 = b'?';
const FLOOR: u8 = b'.';
const WALL: u8 = b'*';

const LEGEND: [(&[u8], &str); 6] = [
    (&[FIRST_PRISONER, SECOND_PRISONER], "prisoners"),
    (&[FIRST_ROUTE, SECOND_ROUTE], "routes"),
    (&[BOTH_ROUTES], "both"),
    (&[OPENED_DOOR], "door to open"),
    (&[SHUT_DOOR], "shut door"),
    (&[WALL], "wall"),
];

/// One line on what the marks mean.
pub fn legend() -> String {
    LEGEND
        .map(|(marks, meaning)| format!("{} {meaning}", styled(marks, " ")))
        .join("   ")
}

/// The rows, indented, and then where the doors to open are.
pub fn draw(map: &Map, escape: Option<&Escape>) -> String {
    draw_marks(map, escape, &marks(map, escape))
}

/// As [`draw`], and it marks the sealed cell whose total is the least if a
/// solution sums it.
pub fn draw_with_pocket(map: &Map, escape: Option<&Escape>) -> String {
    let pockets = sealed_cells(map);
    // Two are taken off at a door.
    let door = pockets.iter().find(|&&at| map.cell(at) == Cell::Door);
    let Some(&sealed) = door.or(pockets.first()) else {
        return draw(map, escape);
    };
    let mut marks = marks(map, escape);
    marks[index(map, sealed)] = SEALED;
    let kind = if door.is_some() { "door" } else { "floor" };
    let drawing = draw_marks(map, escape, &marks);
    format!(
        "{drawing}  {} {kind} in a sealed pocket\n",
        styled(&[SEALED], "")
    )
}

fn sealed_cells(map: &Map) -> Vec<Position> {
    let tables = DistanceTables::new(map);
    let open = map.positions().filter(|&at| map.cell(at) != Cell::Wall);
    open.filter(|&at| tables.distances(Location::Inside(at)) == [None; 3])
        .collect()
}

fn draw_marks(map: &Map, escape: Option<&Escape>, marks: &[u8]) -> String {
    let gap = if map.width() <= WIDEST_SPACED {
        " "
    } else {
        ""
    };
    let mut lines: Vec<String> = marks
        .chunks(map.width())
        .map(|row| styled(row, gap))
        .collect();
    if let Some(escape) = escape
        && !escape.doors().is_empty()
    {
        lines.push(list_of_doors(escape.doors()));
    }
    lines.iter().flat_map(|line| ["  ", line, "\n"]).collect()
}

/// A mark for each cell, row by row.
fn marks(map: &Map, escape: Option<&Escape>) -> Vec<u8> {
    let mut marks = map.to_symbols();
    if let Some(escape) = escape {
        for (route, own_mark) in escape.routes(map).iter().zip([FIRST_ROUTE, SECOND_ROUTE]) {
            for &at in route {
                let mark = &mut marks[index(map, at)];
                *mark = if *mark == FIRST_ROUTE {
                    BOTH_ROUTES
                } else {
                    own_mark
                };
            }
        }
        for &door in escape.doors() {
            marks[index(map, door)] = OPENED_DOOR;
        }
    }
    for (&at, mark) in map
        .prisoners()
        .iter()
        .zip([FIRST_PRISONER, SECOND_PRISONER])
    {
        marks[index(map, at)] = mark;
    }
    marks
}

fn index(map: &Map, at: Position) -> usize {
    at.row * map.width() + at.column
}

fn list_of_doors(doors: &[Position]) -> String {
    let mut listed: Vec<String> = doors
        .iter()
        .take(DOORS_LISTED)
        .map(|door| format!("({},{})", door.row + 1, door.column + 1))
        .collect();
    if doors.len() > DOORS_LISTED {
        listed.push(format!("and {} more", doors.len() - DOORS_LISTED));
    }
    format!("open (row,column): {}", listed.join(" "))
}

/// `marks` in their colours, with `gap` between them.
fn styled(marks: &[u8], gap: &str) -> String {
    let mut text = String::new();
    for (column, &mark) in marks.iter().enumerate() {
        if column > 0 {
            text.push_str(gap);
        }
        let style = style(mark);
        let _infallible = write!(text, "{style}{}{style:#}", char::from(mark));
    }
    text
}

fn style(mark: u8) -> Style {
    match mark {
        FIRST_PRISONER => AnsiColor::Blue.on_default().bold().invert(),
        SECOND_PRISONER => AnsiColor::Green.on_default().bold().invert(),
        FIRST_ROUTE => AnsiColor::Blue.on_default().bold(),
        SECOND_ROUTE => AnsiColor::Green.on_default().bold(),
        BOTH_ROUTES => AnsiColor::Cyan.on_default().bold(),
        OPENED_DOOR => AnsiColor::Red.on_default().bold().invert(),
        SEALED => AnsiColor::Magenta.on_default().bold().invert(),
        SHUT_DOOR => AnsiColor::Yellow.on_default(),
        FLOOR => Style::new().dimmed(),
        _ => Style::new(),
    }
}
