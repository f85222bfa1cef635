//! The markup that all pages share.

use jailbreak_report::Tone;
use maud::{DOCTYPE, Markup, PreEscaped, Render, html};

/// A whole page with the project's style.
pub(crate) fn document(title: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport"
                    content="width=device-width, initial-scale=1";
                title { "jailbreak: " (title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body { (body) }
        }
    };
    page.into_string()
}

/// The verdict at the top of a page. `warnings` are phrases.
pub(super) fn banner(tone: Tone, title: &str, sentences: &[String], warnings: &[String]) -> Markup {
    html! {
        header class=(<&str>::from(tone)) {
            h1 { (title) }
            @for sentence in sentences.iter().filter(|sentence| !sentence.is_empty()) {
                p { (sentence) }
            }
            @for warning in warnings {
                p { "Warning: " (warning) "." }
            }
        }
    }
}

/// The head of a table, with a title for each column.
pub(crate) fn title_row(titles: &[impl Render]) -> Markup {
    html! {
        thead {
            tr {
                @for title in titles {
                    th scope="col" { (title) }
                }
            }
        }
    }
}
