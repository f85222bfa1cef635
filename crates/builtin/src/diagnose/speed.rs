//! Why a program runs out of time or memory.

use std::time::Duration;

use jailbreak_core::Map;
use jailbreak_gen::Family;
use jailbreak_harness::text::{counted, duration, grouped};
use jailbreak_harness::{Result, Run, RunOptions, TestFile, Verdict};

use super::Cause;
use super::experiments::{Experiments, FEW_CELLS};
use crate::faults::Symptom;

/// The side of the small maps that large ones are compared with.
const SMALL: usize = 20;

/// A smaller ratio between two times could come from caches or from noise.
const CLEAR_RATIO: f64 = 3.0;

/// Shorter times cannot be compared. Windows counts CPU time in steps of 16 ms,
/// and a difference has two such errors.
const RESOLUTION: Duration = Duration::from_millis(if cfg!(windows) { 32 } else { 2 });

const SEARCH_ORDER: &str = "take cells in order of their doors: floor on the front of a deque and doors on the back, or a min-heap";

/// The runtime takes most of the limit that was exceeded, and the program needs
/// little beyond it.
pub(super) fn costly_runtime(experiments: &Experiments<'_>) -> Result<Option<Cause>> {
    let share = experiments.failure.runtime_share;
    if share <= 0.5 {
        return Ok(None);
    }
    let doubled = RunOptions {
        time_factor: 2.0,
        memory_factor: 2,
        ..experiments.options
    };
    let passes = experiments
        .run_with(experiments.input, doubled)?
        .is_some_and(|run| run.passed());
    Ok(passes.then(|| {
        let percent = 100.0 * share;
        Cause::new(
            "costly-runtime",
            Symptom::Slow,
            "is left too little of the limit by the runtime of its language",
            format!("an empty program takes {percent:.0}% of the limit, and this one passes with twice the limit"),
            "check whether the judge allows this language more, and set --time-limit and --memory-limit to match",
        )
    }))
}

/// For a failure on so few cells that no finite amount of work accounts for it.
pub(super) fn endless_loop(input: &TestFile, run: &Run) -> Option<Cause> {
    let is_exhausted = matches!(run.verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
    // Memory that is set aside at the start fills at once, and a queue that
    // grows does not. Only the source can tell.
    let summary = if run.verdict == Verdict::MemoryLimit {
        "has a queue or a recursion that grows without end, or arrays that are far too large"
    } else {
        "has a loop that does not end, or a search that takes exponential time"
    };
    (is_exhausted && input.area() <= FEW_CELLS).then(|| {
        let evidence = format!("it exceeds the limit on only {}", counted(input.area(), "cell"));
        Cause::new(
            "endless-loop",
            Symptom::Hang,
            summary,
            evidence,
            "keep one distance for each cell, and queue the cell only if it is new or that has strictly improved",
        )
    })
}

/// Compares the times for the counterexample's maps, for random maps of that
/// size, and for as many cells in small maps.
pub(super) fn cause(experiments: &mut Experiments<'_>) -> Result<Option<Cause>> {
    if let Some(cause) = logging(experiments.failure) {
        return Ok(Some(cause));
    }
    let maps = &experiments.input.maps;
    let slow = &maps[..maps.len().div_ceil(10).min(4)];
    let cells: usize = slow.iter().map(Map::area).sum();
    let time_of = |maps: Vec<Map>, most: Duration| -> Result<Option<Duration>> {
        let time_factor = most
            .div_duration_f64(experiments.failure.time)
            .clamp(0.1, 1.0);
        let run = experiments.run_with(
            &TestFile::new(maps),
            RunOptions {
                time_factor,
                ..experiments.options
            },
        )?;
        Ok(run
            .filter(|run| run.finished() || run.verdict == Verdict::TimeLimit)
            .map(|run| run.time))
    };
    let Some(startup) = time_of(noise([(2, 2)]), Duration::MAX)? else {
        return Ok(None);
    };
    let (mut times, mut most) = (Vec::new(), Duration::MAX);
    let small = noise(vec![(SMALL, SMALL); cells.div_ceil(SMALL * SMALL)]);
    for maps in [
        small,
        noise(slow.iter().map(|map| (map.height(), map.width()))),
        slow.to_vec(),
    ] {
        let Some(time) = time_of(maps, most)? else {
            return Ok(None);
        };
        let time = time.saturating_sub(startup).max(RESOLUTION);
        times.push(time);
        // The next need only run until it is clearly slower than this one.
        most = startup + time.mul_f64(CLEAR_RATIO + 1.0);
        if times.len() == 2 && time >= times[0].mul_f64(CLEAR_RATIO) {
            break;
        }
    }
    let (small, random, own) = (times[0], times[1], times[times.len() - 1]);
    let cause = |name, summary, evidence, remedy: &str| {
        Some(Cause::new(name, Symptom::Slow, summary, evidence, remedy))
    };
    let (by_size, by_layout) = (random.div_duration_f64(small), own.div_duration_f64(random));
    let sizes = format!(
        "{} cells take {} or more in large random maps, and {} in small ones",
        grouped(cells),
        duration(random),
        duration(small)
    );
    Ok(if by_size >= CLEAR_RATIO {
        let remedy = format!(
            "search three times in all, with constant work for each cell, and {SEARCH_ORDER}"
        );
        cause(
            "superlinear",
            "does more work for each cell the larger the map is",
            sizes,
            &remedy,
        )
    } else if by_layout >= CLEAR_RATIO {
        let evidence = format!(
            "these maps take at least {by_layout:.0} times as long as random maps of their size"
        );
        cause(
            "repeated-work",
            "visits the same cells many times on some layouts",
            evidence,
            SEARCH_ORDER,
        )
    } else if by_size <= 1.0 / CLEAR_RATIO {
        cause(
            "cost-per-case",
            "has a large cost for each case, whatever its size",
            sizes,
            "allocate and reset only what the map needs",
        )
    } else if cells > 4 * SMALL * SMALL
        && small > RESOLUTION
        && by_size < 1.5
        && by_layout < 1.5
        && random < experiments.failure.time / 2
    {
        let remedy = "use plain arrays and a deque, and read the input in bulk";
        cause(
            "constant-factor",
            "spends too long on each cell, whatever the map",
            sizes,
            remedy,
        )
    } else {
        experiments.note(format!("{sizes}; these maps take {}", duration(own)));
        None
    })
}

/// Unbuffered writes show as system time, and buffered ones only by their
/// volume.
fn logging(run: &Run) -> Option<Cause> {
    let (bytes, seconds) = (run.io.error_bytes, run.time.as_secs_f64());
    let is_costly = run.io.system_time >= run.time / 8 || bytes as f64 >= 20e6 * seconds;
    (bytes as f64 >= 100e3 * seconds && bytes > 0 && is_costly).then(|| {
        let evidence = format!(
            "it wrote {} there in {}",
            counted(bytes, "byte"),
            duration(run.time)
        );
        Cause::new(
            "error-output",
            Symptom::Output,
            "spends its time writing to standard error",
            evidence,
            "remove the debug output",
        )
    })
}

fn noise(sizes: impl IntoIterator<Item = (usize, usize)>) -> Vec<Map> {
    let noise = Family::by_name("noise").expect("a released family stays");
    (0..)
        .zip(sizes)
        .map(|(seed, (height, width))| noise.generate(height, width, seed).map)
        .collect()
}
