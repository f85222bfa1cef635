//! The supported languages, and how each spells the code that edits write.

/// A group of languages that share a grammar and get the same edits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// C and C++, which are both read with the grammar of C++.
    C,
    Java,
    Python,
}

impl Dialect {
    pub fn from_language(name: &str) -> Option<Self> {
        match name {
            "c" | "cpp" => Some(Self::C),
            "java" => Some(Self::Java),
            "python" | "pypy" => Some(Self::Python),
            _ => None,
        }
    }

    /// Whether blocks are marked by braces rather than by indentation.
    pub fn has_braces(self) -> bool {
        match self {
            Self::C | Self::Java => true,
            Self::Python => false,
        }
    }

    /// What ends a simple statement.
    pub fn terminator(self) -> &'static str {
        if self.has_braces() { ";" } else { "" }
    }

    /// What goes between two statements on one line.
    pub fn inline_separator(self) -> &'static str {
        if self.has_braces() { " " } else { "; " }
    }

    pub fn empty_statement(self) -> &'static str {
        if self.has_braces() { "{}" } else { "pass" }
    }

    /// The logical "or", with the spaces around it.
    pub fn or_operator(self) -> &'static str {
        if self.has_braces() { " || " } else { " or " }
    }

    /// The logical "not", with any space that must follow it.
    pub fn not_operator(self) -> &'static str {
        if self.has_braces() { "!" } else { "not " }
    }

    /// What goes in front of a simple statement to make it depend on
    /// `condition`.
    pub fn if_header(self, condition: &str) -> String {
        if self.has_braces() {
            format!("if ({condition}) ")
        } else {
            format!("if {condition}: ")
        }
    }

    /// A statement that goes on to the next iteration if `condition` holds.
    pub fn continue_if(self, condition: &str) -> String {
        format!("{}continue{}", self.if_header(condition), self.terminator())
    }

    /// One line that runs `then` if `condition` holds, and `otherwise` if not.
    pub fn if_else(self, condition: &str, then: &str, otherwise: &str) -> String {
        if self.has_braces() {
            format!("if ({condition}) {then} else {otherwise}")
        } else {
            format!("{then} if {condition} else {otherwise}")
        }
    }
}
