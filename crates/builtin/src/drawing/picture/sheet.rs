//! Laying out panels one below the other, with their titles and a legend.
//! Lengths are in pixels.

use maud::{Markup, html};

use super::legend;
use super::panel::Panel;
use super::style::{FONT, INK, PAPER, SVG_NAMESPACE};

const MARGIN: f64 = 16.0;

/// Even the smallest map gets a sheet that is wide enough for the legend.
const LEAST_WIDTH: f64 = 350.0;

/// On a sheet wider than this, text grows in proportion, so that it is still
/// legible when the sheet is scaled down to fit a screen.
const WIDEST_WITH_UNSCALED_TEXT: f64 = 480.0;

const TITLE_FONT_SIZE: f64 = 15.0;
/// The distance from the top of a figure to the baseline of its title.
const TITLE_BASELINE: f64 = 13.0;
/// The distance from the top of a figure to its panel.
const TITLE_HEIGHT: f64 = 20.0;

/// A panel with a title above it.
pub(super) struct Figure<'a> {
    pub title: String,
    pub panel: Panel<'a>,
}

/// An `svg` element with all the `figures` and the legend.
pub(super) fn sheet(figures: &[Figure<'_>]) -> Markup {
    let width = figures
        .iter()
        .map(|figure| figure.panel.width() + 2.0 * MARGIN)
        .fold(LEAST_WIDTH, f64::max);
    let text_scale = (width / WIDEST_WITH_UNSCALED_TEXT).max(1.0);

    let mut parts = Vec::new();
    let mut top = MARGIN;
    for Figure { title, panel } in figures {
        parts.push(draw_title(title, top, text_scale));
        top += TITLE_HEIGHT * text_scale;
        let left = (width - panel.width()) / 2.0;
        parts.push(panel.draw(left, top));
        top += panel.height();
        top += MARGIN;
    }
    parts.push(draw_legend(top, text_scale));
    let height = (top + legend::HEIGHT * text_scale + MARGIN / 2.0).ceil();

    html! {
        svg xmlns=(SVG_NAMESPACE) role="img" width=(width) height=(height)
            viewBox=(format!("0 0 {width} {height}"))
            font-family=(FONT) fill=(INK)
        {
            title { "A Jailbreak map and its escape" }
            rect width="100%" height="100%" rx="6" fill=(PAPER) {}
            @for part in parts {
                (part)
            }
        }
    }
}

fn draw_title(title: &str, top: f64, scale: f64) -> Markup {
    let baseline = top + TITLE_BASELINE * scale;
    let font_size = TITLE_FONT_SIZE * scale;
    html! {
        text x=(MARGIN) y=(baseline) font-size=(font_size) font-weight="600" {
            (title)
        }
    }
}

fn draw_legend(top: f64, scale: f64) -> Markup {
    let transform = format!("translate({MARGIN} {top}) scale({scale})");
    html! {
        g transform=(transform) { (legend::draw()) }
    }
}
