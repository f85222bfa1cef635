//! `jailbreak hunt`: search for the input on which a solution is slowest.

mod flags;
mod quarry;
mod text;

use anyhow::Result;
use jailbreak_builtin::{Jailbreak, TestFile};
use jailbreak_files::{Contents, Ownership, Writer};
use jailbreak_fuzz::Subject;
use jailbreak_fuzz::hunt::{Hunt, HuntResult};
use jailbreak_harness::Budget;
use jailbreak_harness::text::counted;

pub use self::flags::Flags;
use self::quarry::Quarry;
use crate::cli::exit::Exit;
use crate::cli::terminal::{self, progress};
use crate::interrupt;

const SLOWEST: &str = "slowest.in";
const FAILING: &str = "failing.in";
const CONTENTS: Contents = Contents::new(
    "jailbreak-hunt-",
    &[SLOWEST, "slowest.ans", FAILING, "failing.ans"],
    Ownership::Record(Writer::Hunt),
);

const OUT_OF_TIME: &str = "\
the time ran out before every family and two full files were timed; raise \
--time";

pub fn execute(flags: &Flags) -> Result<Exit> {
    let mut folder = flags.out.destination().claim(CONTENTS, &[])?;
    let quarry = Quarry::prepare(flags)?;

    // An interrupted hunt still saves the slowest input so far.
    let saving = interrupt::Saving::start();
    let result = search(flags, &quarry)?;
    let slowest = folder.write_test(SLOWEST, &result.slowest.test)?;
    let mut report = text::describe(&quarry, &result, &slowest);
    if let Some(failure) = &result.failure {
        let failing = folder.write_test(FAILING, &failure.test)?;
        report += &text::describe_failure(&failure.run, &quarry.replay(&failing));
    }
    folder.commit()?;
    drop(saving);

    terminal::say(report)?;
    if let Quarry::Program(program) = &quarry {
        terminal::warn_of_leniencies(program);
    }
    Ok(decide(&result))
}

fn search(flags: &Flags, quarry: &Quarry) -> Result<HuntResult<TestFile>> {
    let spinner = progress::spinner("hunting");
    let hunt = Hunt {
        subject: Subject {
            problem: &Jailbreak::default(),
            solution: quarry.solution(),
            cancel: interrupt::CANCEL,
        },
        limit: quarry.time_limit(),
        seed: flags.seed.get(),
        budget: Budget::new(flags.time),
        progress: &|tried| {
            let maps = counted(tried, "map");
            spinner.set_message(format!("hunting: {maps} tried"));
        },
    };
    Ok(hunt.run()?)
}

fn decide(result: &HuntResult<TestFile>) -> Exit {
    if result.is_too_slow || result.failure.is_some() {
        Exit::Finding
    } else if result.is_complete {
        Exit::Success
    } else {
        Exit::Undecided(vec![OUT_OF_TIME.into()])
    }
}
