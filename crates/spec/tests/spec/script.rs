//! The Python validator must accept exactly what the spec does.

use std::io::Write;
use std::process::{Command, Stdio};

use jailbreak_spec::{Scale, Spec, validator_script};
use proptest::prelude::*;

use crate::properties::{any_spec, config};
use crate::{examples, generated, parsed};

/// It takes the place of the script's last line, so that one process checks
/// all of `TEXTS`.
const DRIVER: &str = "
for each in TEXTS:
    try:
        check(SPECS[b''], each)
        print('legal')
    except Violation:
        print('illegal')
";

fn is_legal(spec: &Spec, text: &str) -> bool {
    let mut is_legal = true;
    spec.list_violations(text.as_bytes(), |_| is_legal = false);
    is_legal
}

fn verdicts_of_script(spec: &Spec, texts: &[String]) -> Vec<bool> {
    let script = validator_script(spec, &[]);
    let (definitions, _) = script.rsplit_once("sys.exit").unwrap();
    let program = format!("{definitions}TEXTS = [text.encode() for text in {texts:?}]{DRIVER}");
    let mut python = Command::new(if cfg!(windows) { "python" } else { "python3" })
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    python
        .stdin
        .take()
        .unwrap()
        .write_all(program.as_bytes())
        .unwrap();
    let output = python.wait_with_output().unwrap();
    assert!(output.status.success(), "{spec}");
    let verdicts = String::from_utf8(output.stdout).unwrap();
    verdicts.lines().map(|line| line == "legal").collect()
}

/// `text` with one token, separator or line changed, in many ways.
fn damaged(text: &str) -> Vec<String> {
    const MOST_PLACES: usize = 12;
    let pieces: Vec<&str> = text.split_inclusive([' ', '\n']).collect();
    let mut all = vec![
        format!("{text}\n"),
        text.trim_end().into(),
        text.replace('\n', "\r\n"),
    ];
    for (index, piece) in pieces
        .iter()
        .enumerate()
        .step_by(pieces.len().div_ceil(MOST_PLACES))
    {
        let (token, separator) = piece.split_at(piece.len() - 1);
        let number: i64 = token.parse().unwrap_or(1);
        let earlier = pieces[index.saturating_sub(2)].trim_end();
        for new in [
            (number + 1).to_string(),
            (number - 1).to_string(),
            (number * 1_000_003).to_string(),
            format!("0{token}"),
            format!("{token}0"),
            format!("{token} "),
            format!("-{token}"),
            earlier.into(),
            String::new(),
        ] {
            let [before, after] = [&pieces[..index], &pieces[index + 1..]].map(<[_]>::concat);
            all.push(format!("{before}{new}{separator}{after}"));
        }
    }
    all
}

fn assert_agrees(spec: &Spec) {
    let legal = [
        generated(spec, Scale::Tiny, 6),
        generated(spec, Scale::Small, 2),
    ]
    .concat();
    let mut texts: Vec<String> = legal.iter().flat_map(|text| damaged(text)).collect();
    texts.extend(legal);
    let verdicts = verdicts_of_script(spec, &texts);
    assert_eq!(verdicts.len(), texts.len());
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
    for (text, verdict) in texts.iter().zip(verdicts) {
        assert_eq!(verdict, is_legal(spec, text), "{spec}{text:?}");
    }
}

#[test]
fn the_script_agrees_with_each_example_spec() {
    for text in examples() {
        assert_agrees(&parsed(&text));
    }
}

#[test]
fn the_script_computes_as_a_spec_does() {
    assert_agrees(&parsed(
        "\"it's\" X Y\nS[3]\n\n-9 <= X, Y <= 9\nX / Y <= 1\nX % Y <= 2\n2^X <= 64\n\
         S in [\\\\\"']\nlen(S) <= 2\ndistinct(S)\n",
    ));
}

proptest! {
    #![proptest_config(config(20))]

    #[test]
    fn the_script_agrees_with_any_spec(spec in any_spec()) {
        assert_agrees(&spec);
    }
}
