//! The spec language, through its public interface.

mod generating;
mod inferring;
mod language;
mod properties;
mod script;
mod setting;
mod shrinking;
mod validating;

use std::fs;
use std::path::Path;
use std::sync::Arc;

use jailbreak_spec::{Input, Scale, Shrinking, Spec, Step};

fn parsed(text: &str) -> Spec {
    Spec::parse(text).unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

/// The text of a spec in `data/specs`.
fn example(name: &str) -> String {
    fs::read_to_string(examples_folder().join(name).with_extension("spec")).unwrap()
}

/// The texts of all of them.
fn examples() -> Vec<String> {
    let entries = fs::read_dir(examples_folder()).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
        .iter()
        .map(|path| fs::read_to_string(path).unwrap())
        .collect()
}

fn examples_folder() -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data/specs")
}

fn text_of(input: &Input) -> String {
    String::from_utf8(input.to_bytes()).unwrap()
}

/// The texts for the seeds below `count`.
fn generated(spec: &Spec, scale: Scale, count: u64) -> Vec<String> {
    (0..count)
        .map(|seed| text_of(&spec.generate(seed, scale).unwrap()))
        .collect()
}

/// The numbers on each line.
fn numbers(text: &str) -> Vec<Vec<i64>> {
    let lines = text.lines().map(|line| {
        line.split_whitespace()
            .filter_map(|token| token.parse().ok())
            .collect()
    });
    lines.collect()
}

/// Shrinks `text` while it `fails`, and checks that each proposal is legal and
/// no larger than the best so far.
fn shrunk(spec: &Arc<Spec>, text: &str, mut fails: impl FnMut(&str) -> bool) -> String {
    let mut best = text.to_owned();
    let mut shrinking = Shrinking::new(spec.clone(), spec.read(text.as_bytes()).unwrap());
    loop {
        let proposal = match shrinking.step() {
            Step::Proposal(input) => text_of(input),
            Step::Skipped => continue,
            Step::Finished => return best,
        };
        assert_eq!(
            spec.read(proposal.as_bytes()).err(),
            None,
            "{spec}{proposal}"
        );
        assert!(proposal.len() <= best.len(), "{best} grew to {proposal}");
        if fails(&proposal) {
            shrinking.accept();
            best = proposal;
        }
    }
}
