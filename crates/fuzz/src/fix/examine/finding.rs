//! Deciding whether a sanitizer's finding is the cause, where inputs that pass have
//! it too. It is, if a change to its line removes it and every failure with it.

use jailbreak_harness::{Budget, Result};
use jailbreak_repair::{EditKind, Schema, propose_edits};

use crate::builds::MOST_IN_SCHEMA;
use crate::diagnose::{Cause, Diagnosis, Relevance, attach, reported_cause};
use crate::fix::fixable::Fixable;
use crate::fix::screen::Screen;

pub(super) fn decide<P: Fixable>(
    screen: &Screen<'_, P>,
    budget: Budget<'_>,
    diagnosis: &mut Diagnosis<P>,
) -> Result<()> {
    let Some(finding) = diagnosis
        .finding
        .as_mut()
        .filter(|each| each.is_undecided())
    else {
        return Ok(());
    };
    let Some(line) = &finding.report.line else {
        return Ok(());
    };
    if !is_cured_on_line(screen, line.number, budget)? {
        return Ok(());
    }

    finding.relevance = Relevance::Related;
    let mut cause = Cause {
        evidence: "a change to that line removes the sanitizer's finding, and this input \
                   and every quick test then pass"
            .into(),
        ..reported_cause(&finding.report)
    };
    attach(&mut cause, &finding.report);
    let former = std::mem::replace(&mut diagnosis.causes, vec![cause]);
    diagnosis
        .notes
        .observations
        .extend(former.into_iter().map(|each| each.evidence));
    diagnosis.notes.further_fault = None;
    Ok(())
}

fn is_cured_on_line<P: Fixable>(
    screen: &Screen<'_, P>,
    line: usize,
    budget: Budget<'_>,
) -> Result<bool> {
    let source = &screen.source;
    let mut edits = propose_edits(source, P::HINTS);
    edits.retain(|edit| source.line_of(edit) == line && Schema::can_hold(source, edit));
    edits.sort_by_key(|edit| edit.kind != EditKind::IndexCheck);
    edits.truncate(MOST_IN_SCHEMA);

    for (_, candidate) in screen.build(&edits)? {
        if budget.is_spent() {
            break;
        }
        if screen
            .score(&candidate)?
            .is_some_and(|score| score.first_failed.is_none())
        {
            return Ok(true);
        }
    }
    Ok(false)
}
