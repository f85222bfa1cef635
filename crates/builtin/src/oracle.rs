//! The test oracle: what a map's answer is, and whether a solver gave it.

use jailbreak_core::solvers::{Bfs01, Bitboard, Dijkstra, Exhaustive};
use jailbreak_core::{Map, SolveError, Solver, check_escape};
use jailbreak_harness::{Error, Result, Verdict};

use crate::panic;

/// The solver that settles differences, and against which ratios are taken.
pub const REFERENCE: &str = "dijkstra";

/// The solver that checks answers when the reference is not run.
const PLAIN_SEARCH: &str = "bfs01";

/// The answer to a map on which a prisoner cannot get out.
const TRAPPED: i64 = -1;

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
        Err(SolveError::Trapped(_)) => Some(TRAPPED),
        Err(_) => None,
    }
}

/// What came of one call of a solver.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Answer(i64),
    /// It does not take such a map.
    Declined,
    /// It panicked with this message.
    Panic(String),
}

impl Reply {
    pub fn answer(&self) -> Option<i64> {
        match *self {
            Self::Answer(answer) => Some(answer),
            Self::Declined | Self::Panic(_) => None,
        }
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
    /// The verdict on a solver's `reply`, with its details.
    pub fn verdict(&self, reply: Reply) -> (Verdict, String) {
        let verdict = match reply {
            Reply::Panic(message) => return (Verdict::Panic, message),
            Reply::Answer(answer) if answer != self.answer => {
                return (Verdict::WrongAnswer, String::new());
            }
            Reply::Answer(_) => Verdict::Pass,
            Reply::Declined => Verdict::Declined,
        };
        match &self.dispute {
            Some(dispute) => (Verdict::Disputed, dispute.clone()),
            None => (verdict, String::new()),
        }
    }
}

/// An answer from one independent source.
struct Opinion {
    source: &'static str,
    answer: i64,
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
        self.bitboard.solve(map).map_or(TRAPPED, i64::from)
    }

    /// Fails unless the reference solver and every other check agree with
    /// `answer`.
    pub fn confirm(&mut self, map: &Map, answer: i64) -> Result<()> {
        let reference = self.dijkstra.solve(map).map_or(TRAPPED, i64::from);
        let given = [(Some(REFERENCE), reference)];
        let expected = self.expected(map, map.door_count(), None, &given);
        let cause = match expected.dispute {
            Some(dispute) => dispute,
            None if answer == reference && answer == expected.answer => return Ok(()),
            None => format!("the answer is {answer}, {reference} or {}", expected.answer),
        };
        Err(Error::System(format!(
            "jailbreak's solvers disagree, which is a bug ({cause}). \
             The map:\n{map}"
        )))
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
        let checked = panic::catch(|| self.cross_check(map, doors, planted, given));
        checked.unwrap_or_else(|message| {
            *self = Self::default();
            let last_given = given.last().map(|&(_, answer)| answer);
            Expected {
                answer: given_by(REFERENCE, given).or(last_given).unwrap_or(TRAPPED),
                checks: String::new(),
                dispute: Some(format!("a check panicked: {message}")),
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
        let opinions = self.opinions(map, doors, planted, given);
        let Opinion { source, answer } = opinions[0];
        // A given answer that is wrong gets a verdict of its own, and needs no
        // dispute as well.
        let dissent = opinions
            .iter()
            .find(|other| other.answer != answer && given_by(other.source, given).is_none());
        let dispute = match dissent {
            Some(other) => Some(format!(
                "{} gives {}, and {source} gives {answer}",
                other.source, other.answer
            )),
            None => self.escape_error(map, answer),
        };
        let sources = opinions.iter().map(|opinion| opinion.source);
        let checks: Vec<&str> = sources.chain(["escape"]).collect();
        Expected {
            answer,
            checks: checks.join("+"),
            dispute,
        }
    }

    /// The most trusted first: the definition, the construction, the reference,
    /// and a plain search.
    fn opinions(
        &mut self,
        map: &Map,
        doors: usize,
        planted: Option<u32>,
        given: &[KnownAnswer<'_>],
    ) -> Vec<Opinion> {
        let is_cheap = doors <= Exhaustive::MAX_DOORS && map.area() <= EXHAUSTIVE_COST >> doors;
        let exhaustive = if is_cheap {
            as_number(self.exhaustive.solve(map))
        } else {
            None
        };

        let mut reference = given_by(REFERENCE, given);
        let mut plain = None;
        if reference.is_none() {
            plain = given_by(PLAIN_SEARCH, given).or_else(|| as_number(self.bfs01.solve(map)));
            // The reference is too slow to run unasked on every map, so it runs
            // only to settle a difference.
            if given.iter().any(|&(_, answer)| Some(answer) != plain) {
                reference = as_number(self.dijkstra.solve(map));
            }
        }

        let answers = [
            ("exhaustive", exhaustive),
            ("planted", planted.map(i64::from)),
            (REFERENCE, reference),
            (PLAIN_SEARCH, plain),
        ];
        answers
            .into_iter()
            .filter_map(|(source, answer)| answer.map(|answer| Opinion { source, answer }))
            .collect()
    }

    /// Why the fast solver's escape does not bear out `answer`, if it does not.
    fn escape_error(&mut self, map: &Map, answer: i64) -> Option<String> {
        let escape = self.bitboard.escape(map).ok();
        let doors = u32::try_from(answer).ok();
        match (escape, doors) {
            // Both say that a prisoner is trapped.
            (None, None) => None,
            (Some(escape), Some(doors)) => {
                let error = check_escape(map, escape.doors(), doors).err()?;
                Some(format!("bad escape: {error}"))
            }
            _ => Some("the escape and the answer disagree on whether a prisoner is trapped".into()),
        }
    }
}

fn given_by(solver: &str, given: &[KnownAnswer<'_>]) -> Option<i64> {
    let &(_, answer) = given.iter().find(|&&(name, _)| name == Some(solver))?;
    Some(answer)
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
