//! A program that prints the right number with too few digits.

use jailbreak_fuzz::diagnose::{Cause, Experiments, GeneralCause};
use jailbreak_harness::Result;

use crate::problem::CustomProblem;

#[expect(
    clippy::unnecessary_wraps,
    reason = "every check has the same signature"
)]
pub(super) fn cause(
    experiments: &mut Experiments<'_, CustomProblem>,
) -> Result<Option<Cause<GeneralCause>>> {
    let failure = experiments.failure;
    let difference = failure.run.difference.as_ref();
    let tokens =
        difference.and_then(|each| each.expected.token.as_ref().zip(each.actual.token.as_ref()));
    let Some((expected, actual)) = tokens else {
        return Ok(None);
    };
    // With no tolerance given, a rounded real number may be all that the statement asks.
    let has_tolerance = failure.test.input.settings.token_rules.tolerance.is_some();
    let is_too_short = (has_tolerance || expected.parse::<i128>().is_ok())
        && is_rounded(expected, actual) == Some(true);
    Ok(is_too_short.then(|| {
        Cause::new(
            GeneralCause::LostPrecision,
            "prints a floating-point number with too few digits",
            format!("it prints {actual}, which is {expected} rounded"),
            "print an integer as an integer, and a real number with a fixed number of decimals",
        )
    }))
}

/// Whether `actual` has a point or an exponent, and is `expected` to as many digits as
/// it shows. `None` unless both are numbers.
fn is_rounded(expected: &str, actual: &str) -> Option<bool> {
    let (mantissa, exponent) = actual.split_once(['e', 'E']).unwrap_or((actual, "0"));
    let decimals = mantissa
        .split_once('.')
        .map_or(0, |(_, fraction)| fraction.len());
    let last_place = 10_f64.powi(exponent.parse::<i32>().ok()? - decimals as i32);
    let value: f64 = actual.parse().ok()?;
    let error = (expected.parse::<f64>().ok()? - value).abs();
    let is_real = actual.contains(['.', 'e', 'E']);
    // One or two digits could agree by chance.
    let is_close = error <= value.abs() / 100.0;
    let is_shorter = error > 0.0 || mantissa != actual;
    Some(is_real && is_shorter && is_close && error <= last_place / 2.0)
}

#[cfg(test)]
mod tests {
    use super::is_rounded;

    #[test]
    fn only_the_same_number_with_fewer_digits_is_rounded() {
        for (expected, actual) in [
            ("1234567", "1.23457e+06"),
            ("1000000", "1e+06"),
            ("3.14159265", "3.142"),
        ] {
            assert_eq!(is_rounded(expected, actual), Some(true), "{actual}");
        }
        for (expected, actual) in [
            ("1000001", "1000000"),
            ("3.14159265", "3.140"),
            ("4", "4.0"),
            ("0.46", "0.5"),
        ] {
            assert_eq!(is_rounded(expected, actual), Some(false), "{actual}");
        }
    }
}
