//! A program that prints the right answers, and more: debug output or prompts.

use std::collections::HashSet;

use jailbreak_harness::text::{counted, excerpt, tokens};
use jailbreak_harness::{Content, Result, Test};

use super::cause::{Cause, GeneralCause};
use super::diagnosable::Diagnosable;
use super::experiments::Experiments;
use crate::subject::Trial;

/// Extra numbers could be part of a wrong answer. They count as extra output
/// only if this many inputs have them, and all have answers of one length.
const LEAST_INPUTS_FOR_NUMBERS: usize = 3;

pub(super) fn cause<P: Diagnosable>(
    experiments: &mut Experiments<'_, P>,
) -> Result<Option<Cause<P::Cause>>> {
    let failure = experiments.failure;
    let Some(extra) = extra_tokens(failure).filter(|extra| !extra.is_empty()) else {
        return Ok(None);
    };
    let others = experiments.other_trials()?.iter().map(|other| &other.file);
    let trials: Vec<&Trial<P::Test>> = others.chain([failure]).collect();
    let failing: Vec<&Trial<P::Test>> = trials
        .iter()
        .copied()
        .filter(|trial| !trial.run.passed())
        .collect();
    let holding = failing
        .iter()
        .filter(|trial| extra_tokens(trial).is_some())
        .count();
    let always_holds_answers = holding == failing.len();

    let numbers_count = always_holds_answers
        && holding >= LEAST_INPUTS_FOR_NUMBERS
        && have_answers_of_one_length(&trials);
    let stray = match foreign_word(&extra, &trials) {
        None if numbers_count => token_of_no_answer(&extra, &trials),
        word => word,
    };
    let Some(stray) = stray else {
        return Ok(None);
    };
    if !always_holds_answers {
        let reason = "on some inputs the right answer is nowhere in its output";
        experiments.notes.further_fault = Some(reason.into());
    }
    let mut lines = failure.run.output.text().lines();
    let line = lines.find(|line| tokens(line).any(|token| token == stray));
    Ok(Some(Cause::new(
        GeneralCause::ExtraOutput,
        "prints extra output besides the answers",
        format!(
            "on {} that it fails, the right answer is in its output, among \
             other text such as \"{}\"",
            counted(holding, "input"),
            excerpt(line.unwrap_or(stray).trim())
        ),
        "print only what the statement asks for; remove prompts and debug \
         output, or send them to standard error",
    )))
}

/// What is left of the output without the answer. `None` unless the output has
/// all of that, in order.
fn extra_tokens<T: Test>(Trial { test, run }: &Trial<T>) -> Option<Vec<&str>> {
    let answer = test.answer();
    if !run.finished() || !answer.is_in_memory() || !run.output.is_in_memory() {
        return None;
    }
    let mut expected = tokens(answer.text()).peekable();
    expected.peek()?;
    let extra = run
        .tokens()
        .filter(|token| expected.next_if_eq(token).is_none());
    let extra = extra.collect();
    expected.peek().is_none().then_some(extra)
}

/// One of `extra` that cannot be part of an answer: it is no number, and it has
/// a character that no answer has.
fn foreign_word<'a, T: Test>(extra: &[&'a str], trials: &[&Trial<T>]) -> Option<&'a str> {
    let mut usual = HashSet::new();
    for trial in trials {
        usual.extend(trial.test.answer().text().chars());
        usual.extend(trial.test.input().text().chars());
    }
    extra.iter().copied().find(|word| {
        word.parse::<f64>().is_err() && word.chars().any(|each| !usual.contains(&each))
    })
}

/// An extra token that is some input's answer suggests a branch too many, and
/// not debug output.
fn token_of_no_answer<'a, T: Test>(extra: &[&'a str], trials: &[&Trial<T>]) -> Option<&'a str> {
    let answers: Vec<Content> = trials.iter().map(|trial| trial.test.answer()).collect();
    let usual: HashSet<&str> = answers
        .iter()
        .flat_map(|answer| tokens(answer.text()))
        .collect();
    extra.iter().copied().find(|token| !usual.contains(token))
}

fn have_answers_of_one_length<T: Test>(trials: &[&Trial<T>]) -> bool {
    let lengths = trials
        .iter()
        .map(|trial| tokens(trial.test.answer().text()).count());
    lengths.collect::<HashSet<usize>>().len() == 1
}
