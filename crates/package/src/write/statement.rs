//! The parts of a statement that every problem has.

use super::package::ScoredGroup;
use crate::format::Markup;

const SCORING_RULE: &str = "The tests are in groups. A group's points go to a \
                            solution that passes all of its tests.";

/// The section on the groups. It is empty if there are none.
pub fn scoring_section(groups: &[ScoredGroup<'_>], markup: Markup) -> String {
    if groups.is_empty() {
        return String::new();
    }
    let items: String = groups.iter().map(|group| item(group, markup)).collect();
    match markup {
        Markup::Latex => format!(
            "\n\\section*{{Scoring}}\n\n{SCORING_RULE}\n\
             \\begin{{itemize}}\n{items}\\end{{itemize}}\n"
        ),
        Markup::Markdown => format!("\n## Scoring\n\n{SCORING_RULE}\n\n{items}"),
    }
}

fn item(group: &ScoredGroup<'_>, markup: Markup) -> String {
    let bullet = match markup {
        Markup::Latex => r"  \item",
        Markup::Markdown => "-",
    };
    let name = code(group.name, markup);
    format!(
        "{bullet} {name} ({} points): {}\n",
        group.points, group.description
    )
}

/// `text`, which has one line, as it is and in a font for code.
pub fn code(text: &str, markup: Markup) -> String {
    match markup {
        Markup::Latex => format!(r"\texttt{{{}}}", latex_literal(text)),
        Markup::Markdown if text.contains('`') => {
            let fence = "`".repeat(text.matches('`').count() + 1);
            format!("{fence} {text} {fence}")
        }
        Markup::Markdown => format!("`{text}`"),
    }
}

/// The same for any number of lines, as a block.
pub fn code_block(text: &str, markup: Markup) -> String {
    let lines = text.lines();
    match markup {
        Markup::Latex => {
            let lines: Vec<String> = lines
                .map(|line| code(line, markup).replace(' ', "~"))
                .collect();
            format!(
                "\\begin{{quote}}\n{}\n\\end{{quote}}\n",
                lines.join("\\\\\n")
            )
        }
        Markup::Markdown => lines.flat_map(|line| ["    ", line, "\n"]).collect(),
    }
}

fn latex_literal(text: &str) -> String {
    let mut literal = String::new();
    for character in text.chars() {
        match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => literal.extend(['\\', character]),
            '\\' => literal += r"\textbackslash{}",
            '^' => literal += r"\textasciicircum{}",
            '~' => literal += r"\textasciitilde{}",
            _ => literal.push(character),
        }
    }
    literal
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_stays_text() {
        assert_eq!(
            code(r"[#$\}]", Markup::Latex),
            r"\texttt{[\#\$\textbackslash{}\}]}"
        );
        assert_eq!(code("[`*]", Markup::Markdown), "`` [`*] ``");
    }
}
