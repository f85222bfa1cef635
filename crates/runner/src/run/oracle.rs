//! Deciding, off the clock, what a map's answer is.

use jailbreak_core::solvers::{Bfs01, Bitboard, Dijkstra, Exhaustive};
use jailbreak_core::{Map, SolveError, Solver, check_escape};
use jailbreak_report::saved::REFERENCE;

use super::guard::catching;

/// `exhaustive` runs where 2^doors × cells is at most this, which keeps it to a few percent of a run.
const CHEAP: usize = 1 << 14;

/// The answer to hold the solvers to.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Expected {
    /// −1 for a trapped prisoner.
    pub answer: i64,
    /// The checks made, joined by `+`.
    pub checks: String,
    /// How an untimed check disagrees with `expected`, if one does.
    pub dispute: Option<String>,
}

/// `None` if the solver declined.
pub fn as_number(result: Result<u32, SolveError>) -> Option<i64> {
    match result {
        Ok(answer) => Some(answer.into()),
        Err(SolveError::Trapped(_)) => Some(-1),
        Err(_) => None,
    }
}

#[derive(Default)]
pub(super) struct Oracle {
    exhaustive: Exhaustive,
    bfs01: Bfs01,
    dijkstra: Dijkstra,
    bitboard: Bitboard,
}

impl Oracle {
    /// `timed` has each answer given so far, with the solver's name if it is a built-in one.
    pub fn rule(
        &mut self,
        map: &Map,
        doors: usize,
        planted: Option<u32>,
        timed: &[(Option<&str>, i64)],
    ) -> Expected {
        catching(|| self.rule_unguarded(map, doors, planted, timed)).unwrap_or_else(|panic| {
            *self = Self::default();
            let expected = timed
                .iter()
                .max_by_key(|(name, _)| *name == Some(REFERENCE))
                .map_or(-1, |&(_, answer)| answer);
            Expected {
                answer: expected,
                checks: String::new(),
                dispute: Some(format!("a check panicked: {panic}")),
            }
        })
    }

    fn rule_unguarded(
        &mut self,
        map: &Map,
        doors: usize,
        planted: Option<u32>,
        timed: &[(Option<&str>, i64)],
    ) -> Expected {
        let timed_answer =
            |wanted: &str| timed.iter().find(|(name, _)| *name == Some(wanted)).map(|&(_, answer)| answer);
        // The witnesses, most trusted first: the definition, the construction, the reference, and a plain search.
        let mut witnesses: Vec<(&str, i64)> = Vec::with_capacity(4);
        if doors <= Exhaustive::MAX_DOORS && map.area() <= CHEAP >> doors {
            witnesses.extend(as_number(self.exhaustive.solve(map)).map(|answer| ("exhaustive", answer)));
        }
        witnesses.extend(planted.map(|answer| ("planted", answer.into())));
        if let Some(answer) = timed_answer(REFERENCE) {
            witnesses.push((REFERENCE, answer));
        } else {
            // The reference is too slow to run unasked on every map, so it is called only to settle a difference.
            let plain = timed_answer("bfs01").or_else(|| as_number(self.bfs01.solve(map)));
            if timed.iter().any(|&(_, answer)| Some(answer) != plain) {
                witnesses.extend(as_number(self.dijkstra.solve(map)).map(|answer| (REFERENCE, answer)));
            }
            witnesses.extend(plain.map(|answer| ("bfs01", answer)));
        }

        let expected = witnesses[0].1;
        // A timed solver that is wrong gets a row that says so, and needs no dispute as well.
        let objector =
            witnesses.iter().find(|&&(name, answer)| answer != expected && timed_answer(name).is_none());
        let dispute = objector
            .map(|(name, answer)| format!("{name} gives {answer}, and {} gives {expected}", witnesses[0].0));
        let checks: Vec<&str> = witnesses.iter().map(|&(name, _)| name).chain(["escape"]).collect();
        Expected {
            answer: expected,
            checks: checks.join("+"),
            dispute: dispute.or_else(|| self.fault_in_escape(map, expected)),
        }
    }

    fn fault_in_escape(&mut self, map: &Map, expected: i64) -> Option<String> {
        match (self.bitboard.escape(map), u32::try_from(expected)) {
            (Err(_), Err(_)) => None,
            (Ok(escape), Ok(answer)) => {
                check_escape(map, escape.doors(), answer).err().map(|error| format!("bad escape: {error}"))
            }
            _ => Some("the escape and the answer disagree on whether a prisoner is trapped".into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rules on a map whose answer is 2. Overstating its doors keeps `exhaustive` away.
    fn expected_answer(
        doors: usize,
        planted: Option<u32>,
        timed: &[(Option<&str>, i64)],
    ) -> (i64, String, Option<String>) {
        let Expected { answer: expected, checks, dispute } =
            Oracle::default().rule(&"*#*#* *$*$* *****".parse().unwrap(), doors, planted, timed);
        (expected, checks, dispute)
    }

    #[test]
    fn exhaustive_and_planted_answers_each_overrule_a_wrong_reference() {
        let wrong = [(Some("dijkstra"), 3)];
        assert_eq!(expected_answer(2, None, &wrong), (2, "exhaustive+dijkstra+escape".into(), None));
        assert_eq!(expected_answer(99, Some(2), &wrong), (2, "planted+dijkstra+escape".into(), None));
    }

    #[test]
    fn the_escape_exposes_solvers_that_are_all_wrong_together() {
        let (_, _, dispute) = expected_answer(99, None, &[(Some("dijkstra"), 1), (Some("bfs01"), 1)]);
        assert_eq!(dispute.unwrap(), "bad escape: 2 doors are opened, but the answer is 1");
        assert!(expected_answer(99, None, &[(Some("dijkstra"), -1)]).2.unwrap().contains("trapped"));
    }

    #[test]
    fn a_wrong_planted_answer_is_disputed() {
        assert_eq!(
            expected_answer(2, Some(5), &[(Some("dijkstra"), 2)]).2.unwrap(),
            "planted gives 5, and exhaustive gives 2"
        );
    }

    #[test]
    fn the_reference_is_called_in_only_to_settle_a_difference() {
        assert_eq!(expected_answer(99, None, &[(None, 2)]), (2, "bfs01+escape".into(), None));
        assert_eq!(
            expected_answer(99, None, &[(Some("bfs01"), 7), (None, 2)]),
            (2, "dijkstra+bfs01+escape".into(), None)
        );
    }
}
