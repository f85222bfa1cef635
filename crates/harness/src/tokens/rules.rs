//! When two tokens count as the same.

use std::io;

use jailbreak_judge::Content;

use super::difference::Difference;
use super::scanner::{Scanner, Token};

/// Decimal numbers are rounded to binary, so an error that is exactly the
/// tolerance may come out larger by this share of the answer.
const ROUNDING: f64 = 2.0 * f64::EPSILON;

/// By default, tokens must have the same bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TokenRules {
    /// Whether `YES` matches `yes`.
    pub ignores_case: bool,
    /// Whether the white space around the tokens must be the same too.
    pub compares_space: bool,
    pub tolerance: Option<Tolerance>,
}

/// The error that a number may have. It need be within only one of the bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
    /// Whether it also applies when both tokens are whole numbers.
    pub covers_integers: bool,
}

impl TokenRules {
    /// The first token at which `output` departs from `answer`, if any.
    pub fn compare(&self, answer: &Content, output: &Content) -> io::Result<Option<Difference>> {
        let mut answer = Scanner::new(answer.open()?);
        let mut output = Scanner::new(output.open()?);
        loop {
            let expected = answer.read()?;
            let actual = output.read()?;
            if !self.matches(expected, actual) {
                return Ok(Some(Difference::between(expected, actual)));
            }
            if self.compares_space && expected.space != actual.space {
                return Ok(Some(Difference::in_space_before(expected, actual)));
            }
            if expected.bytes.is_empty() {
                return Ok(None);
            }
        }
    }

    fn matches(&self, expected: &Token, actual: &Token) -> bool {
        if expected.is_continuation != actual.is_continuation {
            return false;
        }
        expected.bytes == actual.bytes
            || (self.ignores_case && expected.bytes.eq_ignore_ascii_case(&actual.bytes))
            || self
                .tolerance
                .is_some_and(|tolerance| tolerance.allows(expected, actual))
    }
}

impl Tolerance {
    /// An absolute or relative `error` in real numbers.
    pub fn for_reals(error: f64) -> Self {
        Self {
            absolute: error,
            relative: error,
            covers_integers: false,
        }
    }

    fn allows(self, expected: &Token, actual: &Token) -> bool {
        if !self.covers_integers && is_integer(expected) && is_integer(actual) {
            return false;
        }
        let (Some(expected), Some(actual)) = (number(expected), number(actual)) else {
            return false;
        };
        let allowed = self.absolute.max(self.relative * expected.abs());
        (actual - expected).abs() <= allowed + ROUNDING * expected.abs().min(1.0)
    }
}

fn is_integer(token: &Token) -> bool {
    let digits = token.bytes.strip_prefix(b"-").unwrap_or(&token.bytes);
    // A real number that is rounded to no decimals may come out as `-0`.
    digits.iter().all(u8::is_ascii_digit) && token.bytes != b"-0"
}

/// `nan` and `inf` are words, and not numbers.
fn number(token: &Token) -> Option<f64> {
    let value: f64 = str::from_utf8(&token.bytes).ok()?.parse().ok()?;
    (token.is_whole() && value.is_finite()).then_some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn compare(rules: TokenRules, answer: &str, output: &str) -> Option<String> {
        let difference = rules.compare(&answer.into(), &output.into()).unwrap();
        difference.map(|difference| difference.to_string())
    }

    fn exactly(answer: &str, output: &str) -> Option<String> {
        compare(TokenRules::default(), answer, output)
    }

    fn is_within(tolerance: Tolerance, answer: &str, output: &str) -> bool {
        let rules = TokenRules {
            tolerance: Some(tolerance),
            ..TokenRules::default()
        };
        compare(rules, answer, output).is_none()
    }

    #[test]
    fn white_space_does_not_matter_and_the_first_difference_has_its_place() {
        assert_eq!(exactly("0 1\n", " 0 \r\n\x0b\r\n1"), None);
        for (output, detail) in [
            ("9 2 3", "expected 1, got 9"),
            ("1 9 9", "expected 2, got 9 (line 2)"),
            ("1 2", "expected 3, got nothing (line 2, token 2)"),
            ("1 23", "expected 2, got 23 (line 2)"),
            ("1 2 3 4", "printed 4 after the end of the answer"),
        ] {
            assert_eq!(exactly("1\n2 3\n", output).unwrap(), detail);
        }
    }

    #[test]
    fn a_difference_deep_in_a_long_token_is_quoted() {
        let start = "a".repeat(10_000);
        let detail = exactly(&format!("{start}x"), &format!("{start}y"));
        assert_eq!(detail.unwrap(), "expected ...aaaaaaaax, got ...aaaaaaaay");
    }

    #[test]
    fn a_space_anywhere_in_a_long_token_is_a_difference() {
        let word = "a".repeat(9000);
        assert_eq!(exactly(&word, &word), None);
        for place in [1, 4095, 4096, 4097, 8192] {
            let split = format!("{} {}", &word[..place], &word[place..]);
            assert!(exactly(&word, &split).is_some(), "{place}");
            assert!(exactly(&split, &word).is_some(), "{place}");
        }
    }

    #[test]
    fn bytes_that_are_not_utf8_are_told_apart() {
        let rules = TokenRules::default();
        let difference = rules.compare(&vec![0xe8].into(), &vec![0xe9].into());
        assert!(difference.unwrap().is_some());
    }

    #[test]
    fn case_matters_only_by_default() {
        let rules = TokenRules {
            ignores_case: true,
            ..TokenRules::default()
        };
        assert_eq!(compare(rules, "YES", "yes"), None);
        assert!(exactly("YES", "yes").is_some());
    }

    #[test]
    fn white_space_can_be_made_to_matter() {
        let rules = TokenRules {
            compares_space: true,
            ..TokenRules::default()
        };
        assert_eq!(compare(rules, "1 2\n", "1 2\n"), None);
        assert_eq!(
            compare(rules, "1 2\n", "1\n2\n").unwrap(),
            r#"expected " ", got "\n" (line 1, token 2)"#
        );
        assert!(compare(rules, "1 2\n", "1 2").is_some());
    }

    #[test]
    fn a_real_number_may_have_an_absolute_or_a_relative_error() {
        let tolerance = Tolerance::for_reals(0.01);
        for (answer, output, is_right) in [
            ("0.30", "0.31", true),
            ("0.30", "0.3101", false),
            ("1000.0", "1.009e3", true),
            ("1000.0", "1011", false),
            ("3", "3.001", true),
            ("0", "-0", true),
            ("1000", "1001", false),
            ("1.0", "nan", false),
            ("1e308", "inf", false),
            ("1.0", "one", false),
        ] {
            assert_eq!(
                is_within(tolerance, answer, output),
                is_right,
                "{answer} {output}"
            );
        }
        let for_all_numbers = Tolerance {
            covers_integers: true,
            ..tolerance
        };
        assert!(is_within(for_all_numbers, "1000", "1001"));
    }
}
