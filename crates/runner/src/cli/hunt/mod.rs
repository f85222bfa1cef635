//! `jailbreak hunt`: search for the input on which a solution is slowest.

mod flags;
mod quarry;
mod text;

use anyhow::Result;
use jailbreak_batch::interrupt;
use jailbreak_builtin::Jailbreak;
use jailbreak_files::{Contents, Folder, Ownership, Writer};
use jailbreak_fuzz::Subject;
use jailbreak_fuzz::hunt::{Hunt, HuntResult};
use jailbreak_harness::Budget;
use jailbreak_harness::text::counted;

pub use self::flags::Flags;
use self::quarry::{BuiltInSolver, Quarry};
use self::text::HuntText;
use crate::cli::exit::Exit;
use crate::cli::flags::ThreadArgs;
use crate::cli::other_problem;
use crate::cli::terminal::{self, progress};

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
    let folder = flags.out.destination().claim(CONTENTS, &[])?;
    if let Some(name) = &flags.solver {
        let solver = BuiltInSolver::find(name, flags.limits.time_limit)?;
        return hunt(flags, &Jailbreak::default(), &solver, folder);
    }
    if flags.source.is_given() {
        return hunt_in_other_problem(flags, folder).map_err(other_problem::with_offending_input);
    }
    let program = flags.limits.build(flags.program.invocation(), None)?;
    hunt(flags, &Jailbreak::default(), &program, folder)
}

fn hunt_in_other_problem(flags: &Flags, folder: Folder) -> Result<Exit> {
    let parts = flags.source.parts(None)?;
    ThreadArgs::default().start_pool()?;
    let settings = flags.source.problem.settings(flags.limits.cache());
    let problem = other_problem::load(&parts, &settings, flags.limits.given())?;
    let mut program = flags.limits.build(flags.program.invocation(), None)?;
    program.choose_limits(problem.whole.all_limits_for(&program));
    let exit = hunt(flags, &problem, &program, folder)?;
    terminal::warn_each(problem.whole.warnings());
    let failure = problem.whole.suspect_input();
    terminal::warn_each(
        failure.map(|failure| format!("some inputs were not timed, because {failure}")),
    );
    Ok(exit)
}

fn hunt<P: HuntText>(
    flags: &Flags,
    problem: &P,
    quarry: &dyn Quarry<P::Test>,
    mut folder: Folder,
) -> Result<Exit> {
    // An interrupted hunt still saves the slowest input so far.
    let saving = interrupt::Saving::start();
    let result = search(flags, problem, quarry)?;
    let slowest = folder.write_test(SLOWEST, &result.slowest.test)?;
    let mut report = text::describe::<P>(quarry, &result, &slowest);
    if let Some(failure) = &result.failure {
        let failing = folder.write_test(FAILING, &failure.test)?;
        let replay = flags.source.repeated_in(quarry.replay(&failing));
        report += &text::describe_failure(&failure.run, &replay);
    }
    folder.commit()?;
    drop(saving);

    terminal::say(report)?;
    quarry.warn();
    Ok(decide(&result))
}

fn search<P: HuntText>(
    flags: &Flags,
    problem: &P,
    quarry: &dyn Quarry<P::Test>,
) -> Result<HuntResult<P::Test>> {
    let spinner = progress::spinner("hunting");
    let hunt = Hunt {
        subject: Subject {
            problem,
            solution: quarry.solution(),
            cancel: interrupt::CANCEL,
        },
        limit: quarry.time_limit(),
        seed: flags.seed.get(),
        budget: Budget::new(flags.time),
        progress: &|tried| {
            let cases = counted(tried, problem.terms().case);
            spinner.set_message(format!("hunting: {cases} tried"));
        },
    };
    Ok(hunt.run()?)
}

fn decide<T>(result: &HuntResult<T>) -> Exit {
    if result.is_too_slow || result.failure.is_some() {
        Exit::Finding
    } else if result.is_complete {
        Exit::Success
    } else {
        Exit::Undecided(vec![OUT_OF_TIME.into()])
    }
}
