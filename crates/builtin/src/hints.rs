//! What is known about solutions to the Jailbreak problem.
//!
//! A solution searches a map of up to 100 by 100 cells three times: from the
//! outside and from each of the two prisoners. It then looks for the cell at
//! which the sum of the three distances is least.

use std::ops::RangeInclusive;

use jailbreak_repair::{Hints, ParsedSource, Sum, line_of_printed_minimum};

/// How many distances to each cell a solution adds up.
const DISTANCES: usize = 3;

/// The most rows or columns that a map has.
const LONGEST_SIDE: i64 = 100;

/// The numbers that are probably meant as the side of a map.
const SIDES: RangeInclusive<i64> = 95..=110;

/// Room for a border on both sides of a map, and for the end of a string.
const PADDING: i64 = 3;

/// Three of these still fit in 32 bits.
const INFINITY: i64 = 1_000_000;

/// No sum of three real distances reaches this.
const INFINITY_THRESHOLD: i64 = 100_000;

/// Room for every cell of the largest map twice.
const USUAL_CAPACITY: i64 = 2 * LONGEST_SIDE * LONGEST_SIDE;

/// Room for a search that queues each cell many times.
const GENEROUS_CAPACITY: i64 = 10_000_000;

/// An empty cell, with which solutions surround a map.
const FLOOR: char = '.';

/// The [`Hints`] for the Jailbreak problem.
#[derive(Clone, Copy, Debug)]
pub struct JailbreakHints;

impl Hints for JailbreakHints {
    /// A cell that a search did not reach has no distance to add.
    fn needs_guard(&self, sum: &Sum<'_>) -> bool {
        has_enough_terms(sum)
    }

    fn other_sizes(&self, size: i64) -> Vec<i64> {
        if SIDES.contains(&size) {
            vec![size + 1, size.max(LONGEST_SIDE) + PADDING]
        } else if size < LONGEST_SIDE {
            vec![LONGEST_SIDE + PADDING, USUAL_CAPACITY]
        } else if size < GENEROUS_CAPACITY {
            vec![(2 * size).max(USUAL_CAPACITY), GENEROUS_CAPACITY]
        } else {
            Vec::new()
        }
    }

    fn other_values(&self, magnitude: i64) -> Vec<i64> {
        let mut values = vec![INFINITY];
        if SIDES.contains(&magnitude) {
            values.extend(self.other_sizes(magnitude));
        }
        values
    }

    fn infinity(&self) -> i64 {
        INFINITY
    }

    fn infinity_threshold(&self) -> i64 {
        INFINITY_THRESHOLD
    }

    fn blank_character(&self) -> Option<char> {
        Some(FLOOR)
    }
}

/// The line, from 1, that adds up the three distances, if just one loop of
/// `source` does that. If the searches add into one table, it is the line that
/// takes the least of the totals.
pub fn line_of_sum(source: &ParsedSource) -> Option<usize> {
    let mut sums = Sum::find_all(source);
    sums.retain(is_sum_of_distances);

    match sums.first() {
        Some(first) if sums.iter().all(|sum| sum.shares_loop_with(first)) => Some(first.line()),
        _ => line_of_printed_minimum(source),
    }
}

/// Whether `sum` could add up the three distances to one cell.
fn is_sum_of_distances(sum: &Sum<'_>) -> bool {
    has_enough_terms(sum) && (sum.is_accumulated() || looks_up_one_cell(sum))
}

fn has_enough_terms(sum: &Sum<'_>) -> bool {
    sum.term_count() >= DISTANCES
}

/// Whether three terms share an index, as in `a[i] + b[i] + c[i]`.
fn looks_up_one_cell(sum: &Sum<'_>) -> bool {
    let terms = sum.indices_by_term();
    terms.iter().flatten().any(|index| {
        let sharing = terms.iter().filter(|indices| indices.contains(index));
        sharing.count() >= DISTANCES
    })
}
