//! Maps and their escapes as SVG.
//!
//! A picture keeps its own colours on any page. It does not rest on telling
//! those colours apart: the two routes also differ in width, and shut and
//! opened doors in shape.

mod legend;
mod panel;
mod paths;
mod sheet;
mod style;
mod window;

use jailbreak_core::{Escape, Map};
use jailbreak_harness::text::counted;
use maud::{Markup, html};

use self::panel::Panel;
use self::sheet::{Figure, sheet};
use self::style::{FONT, PAPER, SVG_NAMESPACE};
use self::window::Window;

/// A whole SVG file that shows `maps` one below the other, each with its escape
/// if it has one. Each map comes with its case number.
pub fn document(maps: &[(u64, Map)]) -> String {
    let mut figures = Vec::new();
    for (case, map) in maps {
        let panel = Panel::whole(map);
        let outcome = match panel.escape() {
            Some(escape) => format!("open {}", doors_to_open(escape)),
            None => "a prisoner is trapped".into(),
        };
        let size = format!("{}×{}", map.height(), map.width());
        let title = format!("Case {case}, {size}: {outcome}");
        figures.push(Figure { title, panel });
    }
    sheet(&figures).into_string() + "\n"
}

/// A picture to put in a page. If the map has a side over `longest_side`, it
/// shows only a part, and no escape.
pub fn excerpt(map: &Map, longest_side: usize) -> Markup {
    let window = Window::around(map, map.prisoners()[0], longest_side);
    let figure = if window == Window::whole(map) {
        let panel = Panel::whole(map);
        let title = match panel.escape() {
            Some(escape) => format!("Open {}", doors_to_open(escape)),
            None => "A prisoner is trapped".into(),
        };
        Figure { title, panel }
    } else {
        let size = format!("{}×{}", window.height(), window.width());
        Figure {
            title: format!("Only {size} cells around the first prisoner"),
            panel: Panel::part(map, window),
        }
    };
    sheet(&[figure])
}

/// A whole SVG file of one map and its escape, with no title or legend, that
/// scales to any width.
pub fn thumbnail(map: &Map) -> String {
    let panel = Panel::whole(map);
    let view_box = format!("0 0 {} {}", panel.width(), panel.height());
    let picture = html! {
        svg xmlns=(SVG_NAMESPACE) viewBox=(view_box) font-family=(FONT) {
            rect width="100%" height="100%" fill=(PAPER) {}
            (panel.draw(0.0, 0.0))
        }
    };
    picture.into_string() + "\n"
}

fn doors_to_open(escape: &Escape) -> String {
    counted(escape.answer(), "door")
}
