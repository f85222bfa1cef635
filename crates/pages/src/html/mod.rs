//! `report.html` and `trend.html`. Each is one page with no scripts, which loads
//! nothing else.

mod axis;
mod bars;
mod cases;
mod charts;
mod facts;
mod plot;
mod ranking;
mod ratios;
mod run_page;
mod series;
mod spread;
mod template;
mod trend_chart;
mod trend_page;

pub use self::run_page::page;
pub(crate) use self::template::{document, title_row};
pub use self::trend_page::trend_page;
