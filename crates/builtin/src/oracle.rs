//! The test oracle: what a map's answer is, and whether a solver gave it.

use jailbreak_core::solvers::{Bfs01, Bitboard, Dijkstra, Exhaustive};
use jailbreak_core::{Map, SolveError, Solver, check_escape};

use crate::error::{Error, Result};
use crate::panic;
use crate::verdict::Verdict;

/// The solver that settles differences, and against which ratios are taken.
pub const REFERENCE: &str = "dijkstra";

/// `exhaustive` runs where 2^doors × cells is at most this, which keeps it to a
/// few percent of a run.
const EXHAUSTIVE_COST: usize = 1 << 14;

/// An answer that is already known, with the solver's name if that is a
/// built-in one.
pub type KnownAnswer<'a> = (Option<&'a str>, i64);

/// The answer as files hold it: −1 for a trapped prisoner, and `None` if the
/// solver declined.
pub fn as_number(result: Result<u32, SolveError>) -> Option<i64> {
    match result {
        Ok(answer) => Some(answer.into()),
        Err(SolveError::Trapped(_)) => Some(-1),
        Err(_) => None,
    }
}

#[derive(Debug)]
pub struct Expected {
    /// −1 for a trapped prisoner.
    pub answer: i64,
    /// The checks made, joined by `+`.
    pub checks: String,
    /// How one of them disagrees with `answer`, if one does.
    pub dispute: Option<String>,
}

impl Expected {
    /// The verdict, with its details, on a solver's answer or on the message of
    /// its panic.
    pub fn verdict(&self, result: Result<Option<i64>, String>) -> (Verdict, String) {
        match (result, &self.dispute) {
            (Err(panic), _) => (Verdict::Panic, panic),
            (Ok(Some(answer)), _) if answer != self.answer => (Verdict::WrongAnswer, String::new()),
            (Ok(_), Some(dispute)) => (Verdict::Disputed, dispute.clone()),
            (Ok(None), None) => (Verdict::Declined, String::new()),
            (Ok(Some(_)), None) => (Verdict::Pass, String::new()),
        }
    }
}

/// Cross-checks answers with independent solvers and with the escape checker.
#[derive(Default)]
pub struct Oracle {
    exhaustive: Exhaustive,
    bfs01: Bfs01,
    dijkstra: Dijkstra,
    bitboard: Bitboard,
}

impl Oracle {
    pub fn fast_answer(&mut self, map: &Map) -> i64 {
        self.bitboard.solve(map).map_or(-1, i64::from)
    }

    /// Fails unless the reference solver and every other check agree with
    /// `answer`.
    pub fn confirm(&mut self, map: &Map, answer: i64) -> Result<()> {
        let reference = self.dijkstra.solve(map).map_or(-1, i64::from);
        let expected = self.expected(map, map.door_count(), None, &[(Some(REFERENCE), reference)]);
        let differs = [reference, expected.answer] != [answer; 2];
        let difference =
            differs.then(|| format!("the answer is {answer}, {reference} or {}", expected.answer));
        expected.dispute.or(difference).map_or(Ok(()), |cause| {
            Err(Error::System(format!(
                "jailbreak's solvers disagree, which is a bug ({cause}). The map:\n{map}"
            )))
        })
    }

    /// The answer to a map with so many `doors`, which may be `planted` by
    /// construction. It reuses what is `given`.
    pub fn expected(
        &mut self,
        map: &Map,
        doors: usize,
        planted: Option<u32>,
        given: &[KnownAnswer<'_>],
    ) -> Expected {
        panic::catch(|| self.cross_check(map, doors, planted, given)).unwrap_or_else(|panic| {
            *self = Self::default();
            let answer = given
                .iter()
                .max_by_key(|(name, _)| *name == Some(REFERENCE))
                .map_or(-1, |given| given.1);
            Expected {
                answer,
                checks: String::new(),
                dispute: Some(format!("a check panicked: {panic}")),
            }
        })
    }

    fn cross_check(
        &mut self,
        map: &Map,
        doors: usize,
        planted: Option<u32>,
        given: &[KnownAnswer<'_>],
    ) -> Expected {
        let given_by = |wanted: &str| {
            given
                .iter()
                .find(|(name, _)| *name == Some(wanted))
                .map(|given| given.1)
        };
        // Most trusted first: the definition, the construction, the reference,
        // and a plain search.
        let mut checks: Vec<(&str, i64)> = Vec::with_capacity(4);
        if doors <= Exhaustive::MAX_DOORS && map.area() <= EXHAUSTIVE_COST >> doors {
            checks
                .extend(as_number(self.exhaustive.solve(map)).map(|answer| ("exhaustive", answer)));
        }
        checks.extend(planted.map(|answer| ("planted", answer.into())));
        if let Some(answer) = given_by(REFERENCE) {
            checks.push((REFERENCE, answer));
        } else {
            // The reference is too slow to run unasked on every map, so it runs
            // only to settle a difference.
            let plain = given_by("bfs01").or_else(|| as_number(self.bfs01.solve(map)));
            if given.iter().any(|&(_, answer)| Some(answer) != plain) {
                checks
                    .extend(as_number(self.dijkstra.solve(map)).map(|answer| (REFERENCE, answer)));
            }
            checks.extend(plain.map(|answer| ("bfs01", answer)));
        }

        let (trusted, answer) = checks[0];
        // A given answer that is wrong gets a verdict of its own, and needs no
        // dispute as well.
        let dispute = checks
            .iter()
            .find(|&&(name, other)| other != answer && given_by(name).is_none())
            .map(|(name, other)| format!("{name} gives {other}, and {trusted} gives {answer}"));
        let names: Vec<&str> = checks
            .iter()
            .map(|&(name, _)| name)
            .chain(["escape"])
            .collect();
        Expected {
            answer,
            checks: names.join("+"),
            dispute: dispute.or_else(|| self.escape_error(map, answer)),
        }
    }

    fn escape_error(&mut self, map: &Map, answer: i64) -> Option<String> {
        match (self.bitboard.escape(map), u32::try_from(answer)) {
            (Err(_), Err(_)) => None,
            (Ok(escape), Ok(answer)) => check_escape(map, escape.doors(), answer)
                .err()
                .map(|error| format!("bad escape: {error}")),
            _ => Some("the escape and the answer disagree on whether a prisoner is trapped".into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For a map whose answer is 2. Overstating its doors turns `exhaustive`
    /// off.
    fn expected_answer(
        doors: usize,
        planted: Option<u32>,
        given: &[(Option<&str>, i64)],
    ) -> (i64, String, Option<String>) {
        let Expected {
            answer: expected,
            checks,
            dispute,
        } = Oracle::default().expected(
            &"*#*#* *$*$* *****".parse().unwrap(),
            doors,
            planted,
            given,
        );
        (expected, checks, dispute)
    }

    #[test]
    fn exhaustive_and_planted_answers_each_overrule_a_wrong_reference() {
        let wrong = [(Some("dijkstra"), 3)];
        assert_eq!(
            expected_answer(2, None, &wrong),
            (2, "exhaustive+dijkstra+escape".into(), None)
        );
        assert_eq!(
            expected_answer(99, Some(2), &wrong),
            (2, "planted+dijkstra+escape".into(), None)
        );
    }

    #[test]
    fn the_escape_exposes_solvers_that_are_all_wrong_together() {
        let (_, _, dispute) =
            expected_answer(99, None, &[(Some("dijkstra"), 1), (Some("bfs01"), 1)]);
        assert_eq!(
            dispute.unwrap(),
            "bad escape: 2 doors are opened, but the answer is 1"
        );
        assert!(
            expected_answer(99, None, &[(Some("dijkstra"), -1)])
                .2
                .unwrap()
                .contains("trapped")
        );
    }

    #[test]
    fn a_wrong_fast_answer_is_not_confirmed() {
        let confirm =
            |answer| Oracle::default().confirm(&"*#*#* *$*$* *****".parse().unwrap(), answer);
        assert_eq!(
            [-1, 1, 2, 3].map(|answer| confirm(answer).is_ok()),
            [false, false, true, false]
        );
    }

    #[test]
    fn a_wrong_planted_answer_is_disputed() {
        assert_eq!(
            expected_answer(2, Some(5), &[(Some("dijkstra"), 2)])
                .2
                .unwrap(),
            "planted gives 5, and exhaustive gives 2"
        );
    }

    #[test]
    fn the_reference_is_called_in_only_to_settle_a_difference() {
        assert_eq!(
            expected_answer(99, None, &[(None, 2)]),
            (2, "bfs01+escape".into(), None)
        );
        assert_eq!(
            expected_answer(99, None, &[(Some("bfs01"), 7), (None, 2)]),
            (2, "dijkstra+bfs01+escape".into(), None)
        );
    }
}
