//! How an output differs from a right one.

use crate::text::{excerpt, tokens};
use crate::tokens::Difference;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// What is wrong, as a phrase such as "expected 1, got 2".
    pub detail: String,
    /// The first case with a wrong answer, from 0, if that is known.
    pub case: Option<usize>,
    /// How many cases are known to be wrong. It is at least 1.
    pub wrong_cases: usize,
    /// The place of the mismatch, if the output is one stream of tokens.
    pub difference: Option<Difference>,
}

impl Mismatch {
    /// A mismatch that is not tied to one case.
    pub fn new(detail: impl Into<String>) -> Self {
        Self {
            detail: detail.into(),
            case: None,
            wrong_cases: 1,
            difference: None,
        }
    }

    /// Compares `output` with `answer`, of which each token answers one case.
    pub fn in_one_token_a_case(answer: &str, output: &str) -> Option<Self> {
        let mut printed = tokens(output);
        let mut first: Option<Self> = None;
        for (case, expected) in tokens(answer).enumerate() {
            let found = printed.next();
            if found == Some(expected) {
                continue;
            }
            match &mut first {
                Some(mismatch) => mismatch.wrong_cases += 1,
                None => first = Some(Self::at_case(case, expected, found)),
            }
        }
        first.or_else(|| printed.next().map(Self::after_the_end))
    }

    fn at_case(case: usize, expected: &str, found: Option<&str>) -> Self {
        let found = found.map_or("nothing".into(), excerpt);
        Self {
            case: Some(case),
            ..Self::new(format!("expected {}, got {found}", excerpt(expected)))
        }
    }

    fn after_the_end(extra: &str) -> Self {
        Self::new(format!("printed {} after the last answer", excerpt(extra)))
    }
}

impl From<Difference> for Mismatch {
    fn from(difference: Difference) -> Self {
        let detail = difference.to_string();
        Self {
            difference: Some(difference),
            ..Self::new(detail)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detail(output: &str) -> Option<String> {
        Mismatch::in_one_token_a_case("0\n1\n", output).map(|mismatch| mismatch.detail)
    }

    #[test]
    fn output_is_compared_by_tokens() {
        assert_eq!(detail("0\n1\n"), None);
        assert_eq!(detail(" 0 \r\n\r\n1"), None);
        assert_eq!(detail("0\n2\n").unwrap(), "expected 1, got 2");
        assert_eq!(detail("01").unwrap(), "expected 0, got 01");
        assert_eq!(detail("0").unwrap(), "expected 1, got nothing");
        assert_eq!(
            detail("0 1 \x1b[0m").unwrap(),
            "printed \\u{1b}[0m after the last answer"
        );
    }

    #[test]
    fn the_first_wrong_case_is_named_and_all_are_counted() {
        let mismatch = Mismatch::in_one_token_a_case("1 2 3 4", "1 9 3").unwrap();
        assert_eq!((mismatch.case, mismatch.wrong_cases), (Some(1), 2));
    }
}
