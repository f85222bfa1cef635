//! The search for a patch, on a real program that sorts a list.
//!
//! A judge starts the current executable as its launcher, and the standard test
//! harness would refuse the launcher's argument. So this has a `main` of its
//! own.

#[path = "engine/sorting.rs"]
mod sorting;

use std::process::ExitCode;
use std::time::Duration;
use std::{env, fs};

use jailbreak_fuzz::fix::{FixOutcome, FixRequest, Fixable, find_patch};
use jailbreak_fuzz::plan::TestPlan;
use jailbreak_fuzz::stress::Stress;
use jailbreak_harness::replay::Invocation;
use jailbreak_harness::{Cancel, Described, Problem, Program, Result};

use self::sorting::{Sorting, SortingTest};

/// This only keeps a broken test from hanging.
const AMPLE_TIME: Duration = Duration::from_secs(600);

/// It prints the numbers in falling order.
const JAVA: &str = "\
import java.util.*;

public class Main {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        int[] numbers = new int[in.nextInt()];
        Arrays.setAll(numbers, index -> in.nextInt());
        Arrays.sort(numbers);
        Deque<Integer> queue = new ArrayDeque<>();
        for (int number : numbers) queue.addFirst(number);
        for (int number : queue) System.out.println(number);
    }
}
";

impl Fixable for Sorting {
    fn quick_tests(&self, cancel: Cancel<'_>) -> Result<Vec<SortingTest>> {
        Ok(vec![self.answer(vec![5, 9, 0, 5], cancel)?])
    }

    fn dataset(&self, cancel: Cancel<'_>) -> Result<Vec<Described<SortingTest>>> {
        let falling = self.answer((0..100).rev().collect(), cancel)?;
        Ok(vec![Described::new(falling, "falling numbers")])
    }
}

fn main() -> ExitCode {
    if let Some(code) = jailbreak_judge::serve_if_launcher() {
        return code;
    }
    let filter = env::args().skip(1).find(|word| !word.starts_with('-'));
    let name = "a_slip_in_java_is_patched";
    if name.contains(&filter.unwrap_or_default()) && is_installed("javac") {
        a_slip_in_java_is_patched();
        println!("test {name} ... ok");
    }
    ExitCode::SUCCESS
}

/// Only CI on Linux insists on every language.
fn is_installed(tool: &str) -> bool {
    let is_found = which::which(tool).is_ok();
    let is_required = cfg!(target_os = "linux") && env::var_os("CI").is_some();
    assert!(is_found || !is_required, "CI must have {tool}");
    is_found
}

fn a_slip_in_java_is_patched() {
    let diff = patch_for("Main.java", JAVA);
    let added: Vec<&str> = diff
        .lines()
        .filter(|line| line.starts_with('+') && !line.starts_with("+++"))
        .collect();
    assert_eq!(added.len(), 1, "{diff}");
    assert!(added[0].contains("queue.addLast(number)"), "{diff}");
}

fn patch_for(name: &str, source: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, source).unwrap();
    let mut program = Program::build(Invocation::File(path), None, Cancel::NEVER).unwrap();
    program.limits.time = AMPLE_TIME;

    let stress = Stress {
        problem: &Sorting,
        program: &program,
        sanitizers: None,
        cancel: Cancel::NEVER,
        status: &|_| {},
    };
    let result = stress.search(&TestPlan::generated(0), AMPLE_TIME, &|_, _| {});
    let failure = result.unwrap().search.finding.unwrap().failure;
    let mut explanation = stress.explain(&failure, Some(Duration::ZERO)).unwrap();

    let request = FixRequest {
        problem: &Sorting,
        program: &program,
        sanitized: None,
        seed: 0,
        cancel: Cancel::NEVER,
        status: &|_| {},
    };
    match find_patch(&request, &mut explanation, AMPLE_TIME).unwrap() {
        FixOutcome::Fixed(found, _) => String::from_utf8(found.diff).unwrap(),
        _ => panic!("{name} has no patch"),
    }
}
