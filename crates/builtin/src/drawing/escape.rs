//! A map and its escape in characters. Each thing has a letter of its own, so
//! colour only helps.

use std::fmt::Write as _;

use anstyle::{AnsiColor, Style};
use jailbreak_core::{Escape, Map, Position};

/// Narrower maps get a space between cells, which makes them look as square as
/// they are.
const WIDEST_SPACED: usize = 40;
const DOORS_LISTED: usize = 12;

fn style(mark: u8) -> Style {
    match mark {
        b'A' => AnsiColor::Blue.on_default().bold().invert(),
        b'B' => AnsiColor::Green.on_default().bold().invert(),
        b'a' => AnsiColor::Blue.on_default().bold(),
        b'b' => AnsiColor::Green.on_default().bold(),
        b'+' => AnsiColor::Cyan.on_default().bold(),
        b'O' => AnsiColor::Red.on_default().bold().invert(),
        b'#' => AnsiColor::Yellow.on_default(),
        b'.' => Style::new().dimmed(),
        _ => Style::new(),
    }
}

fn styled(marks: &[u8], gap: &str) -> String {
    marks.iter().fold(String::new(), |mut text, &mark| {
        let style = style(mark);
        let _infallible = write!(
            text,
            "{}{style}{}{style:#}",
            if text.is_empty() { "" } else { gap },
            char::from(mark)
        );
        text
    })
}

pub fn legend() -> String {
    let meanings = [
        ("AB", "prisoners"),
        ("ab", "routes"),
        ("+", "both"),
        ("O", "door to open"),
        ("#", "shut door"),
        ("*", "wall"),
    ];
    meanings
        .map(|(marks, meaning)| format!("{} {meaning}", styled(marks.as_bytes(), " ")))
        .join("   ")
}

/// The rows, indented, and then where the doors are.
pub fn draw(map: &Map, escape: Option<&Escape>) -> String {
    let mut marks = map.to_symbols();
    let index = |at: &Position| at.row * map.width() + at.column;
    for (route, mark) in escape
        .iter()
        .flat_map(|escape| escape.routes(map))
        .zip(*b"ab")
    {
        for cell in route.iter().map(index) {
            marks[cell] = if marks[cell] == b'a' { b'+' } else { mark };
        }
    }
    let doors = escape.map_or(&[][..], Escape::doors);
    for (at, mark) in doors
        .iter()
        .map(|door| (door, b'O'))
        .chain(map.prisoners().iter().zip(*b"AB"))
    {
        marks[index(at)] = mark;
    }
    let gap = if map.width() <= WIDEST_SPACED {
        " "
    } else {
        ""
    };
    let mut lines: Vec<String> = marks
        .chunks(map.width())
        .map(|row| styled(row, gap))
        .collect();
    if !doors.is_empty() {
        let place = |door: &Position| format!("({},{})", door.row + 1, door.column + 1);
        let mut listed: Vec<String> = doors.iter().take(DOORS_LISTED).map(place).collect();
        listed.extend(
            (doors.len() > DOORS_LISTED)
                .then(|| format!("and {} more", doors.len() - DOORS_LISTED)),
        );
        lines.push(format!("open (row,column): {}", listed.join(" ")));
    }
    lines.iter().flat_map(|line| ["  ", line, "\n"]).collect()
}
