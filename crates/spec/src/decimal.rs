//! Exact decimal numbers.

use std::fmt;

/// The number `units` / 10<sup>`decimals`</sup>. It displays with exactly that
/// many decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decimal {
    pub units: i128,
    pub decimals: u32,
}

impl Decimal {
    pub(crate) fn whole(units: i128) -> Self {
        Self { units, decimals: 0 }
    }

    /// Reads a token of an input. `None` unless it is a number as a program
    /// would print it: no `+`, no leading zero, no `-0` and no exponent.
    pub(crate) fn from_token(token: &[u8]) -> Option<Self> {
        /// So many digits always fit in the units.
        const MOST_DIGITS: usize = 36;
        let magnitude = token.strip_prefix(b"-").unwrap_or(token);
        let (whole, fraction) = match magnitude.iter().position(|&byte| byte == b'.') {
            Some(point) if point + 1 == magnitude.len() => return None,
            Some(point) => (&magnitude[..point], &magnitude[point + 1..]),
            None => (magnitude, &[][..]),
        };
        if matches!(whole, [] | [b'0', _, ..]) || magnitude.len() > MOST_DIGITS {
            return None;
        }
        let mut units = 0;
        for byte in whole.iter().chain(fraction) {
            if !byte.is_ascii_digit() {
                return None;
            }
            units = units * 10 + i128::from(byte - b'0');
        }
        let is_negative = magnitude.len() < token.len();
        if is_negative && units == 0 && fraction.is_empty() {
            return None;
        }
        Some(Self {
            units: if is_negative { -units } else { units },
            decimals: fraction.len() as u32,
        })
    }

    /// Its units if it had so many `decimals`. `None` if it has more, or if
    /// they do not fit.
    pub(crate) fn units_at(self, decimals: u32) -> Option<i64> {
        let units = match decimals.checked_sub(self.decimals)? {
            0 => self.units,
            more => self.units.checked_mul(power_of_ten(more))?,
        };
        units.try_into().ok()
    }
}

/// It saturates.
pub(crate) fn power_of_ten(exponent: u32) -> i128 {
    10_i128.saturating_pow(exponent)
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.decimals == 0 {
            return write!(f, "{}", self.units);
        }
        let sign = if self.units < 0 { "-" } else { "" };
        let unit = power_of_ten(self.decimals).unsigned_abs();
        let whole = self.units.unsigned_abs() / unit;
        let fraction = self.units.unsigned_abs() % unit;
        let width = self.decimals as usize;
        write!(f, "{sign}{whole}.{fraction:0width$}")
    }
}
