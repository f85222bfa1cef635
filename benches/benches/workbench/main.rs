//! Solving, reading, generating and whole runs. Every time is for one map.
//! `docs/benchmarking.md` says how to use it.

mod peer;
mod workload;

use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{iter, thread};

use criterion::measurement::WallTime;
use criterion::{
    AxisScale, BenchmarkGroup, BenchmarkId, Criterion, PlotConfiguration, SamplingMode,
};
use jailbreak_core::solvers::{self, Bitboard, Dijkstra};
use jailbreak_core::{Map, Reader, Solver, write_maps};
use jailbreak_runner::Campaign;

use self::peer::Peer;
use self::workload::{SIZES, workloads};

/// The forms of input that the reader is timed on: each has a name, and what
/// stands in place of a line ending.
const INPUT_FORMS: [(&str, &str); 4] = [
    ("clean", "\n"),
    ("crlf", "\r\n"),
    ("commented", "\n// "),
    ("one-line", " "),
];

const MAPS_IN_A_RUN: u32 = 1000;

fn main() {
    // There are over a hundred benchmarks, so each is brief. Flags such as
    // `--measurement-time 5` override this.
    let mut criterion = Criterion::default()
        .sample_size(20)
        .nresamples(5000)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(600))
        .configure_from_args();
    bench_solving(&mut criterion);
    bench_reading(&mut criterion);
    bench_generating(&mut criterion);
    bench_whole_runs(&mut criterion);
    criterion.final_summary();
}

/// A group whose plot has a line for each function, over the cells in a map.
fn group_by_size<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let plot = PlotConfiguration::default().summary_scale(AxisScale::Logarithmic);
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).plot_config(plot);
    group
}

fn bench_solving(criterion: &mut Criterion) {
    let mut solvers = solvers_to_time();
    for workload in workloads() {
        let mut group = group_by_size(criterion, &format!("solve/{workload}"));
        for size in SIZES {
            let maps = size.maps(workload);
            group.throughput(size.throughput());
            for (name, solver) in &mut solvers {
                let mut inputs = maps.iter().cycle();
                let mut is_checked = false;
                let id = BenchmarkId::new(name.as_str(), size.side);
                group.bench_function(id, |bencher| {
                    // Checking in here costs nothing if a filter leaves this
                    // benchmark out.
                    if !is_checked {
                        assert_right(name, solver.as_mut(), &maps);
                        is_checked = true;
                    }
                    bencher.iter(|| inputs.next().map(|map| solver.solve(black_box(map))));
                });
            }
        }
    }
}

/// Each solver, with the name of its benchmark.
fn solvers_to_time() -> Vec<(String, Box<dyn Solver>)> {
    let mut named = Vec::new();
    for solver in solvers::all() {
        // `exhaustive` declines a map that has many doors.
        if solver.name() != "exhaustive" {
            named.push((solver.name().into(), solver));
        }
    }
    named.push(("bitboard-portable".into(), Box::new(Bitboard::portable())));
    named.push((Peer.name().into(), Box::new(Peer)));
    named
}

/// The time of a wrong answer is of no interest.
fn assert_right(name: &str, solver: &mut dyn Solver, maps: &[Map]) {
    for map in maps {
        let is_right = solver.solve(map) == Dijkstra::new().solve(map);
        assert!(is_right, "{name} disagrees with dijkstra");
    }
}

fn bench_reading(criterion: &mut Criterion) {
    let mut group = group_by_size(criterion, "read");
    for size in SIZES {
        let clean = as_text(&size.maps("noise"));
        group.throughput(size.throughput());
        for (form, line_ending) in INPUT_FORMS {
            let text = clean.replace('\n', line_ending);
            let readers = iter::repeat_with(|| Reader::new(text.as_bytes()));
            let mut maps = readers.flatten();
            group.bench_function(BenchmarkId::new(form, size.side), |bencher| {
                bencher.iter(|| maps.next().map(|map| map.expect("a clean map")));
            });
        }
    }
}

fn as_text(maps: &[Map]) -> String {
    let mut bytes = Vec::new();
    write_maps(&mut bytes, maps).expect("memory can be written");
    String::from_utf8(bytes).expect("maps are ASCII")
}

fn bench_generating(criterion: &mut Criterion) {
    let mut group = group_by_size(criterion, "generate");
    for workload in workloads() {
        for size in SIZES {
            let series = size.series(workload);
            let mut cases = size.cases().cycle();
            group.throughput(size.throughput());
            let id = BenchmarkId::new(workload, size.side);
            group.bench_function(id, |bencher| {
                bencher.iter(|| cases.next().map(|case| series.case(case)));
            });
        }
    }
}

fn bench_whole_runs(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let mut group = criterion.benchmark_group("run");
    group
        .sampling_mode(SamplingMode::Flat)
        .sample_size(10)
        .measurement_time(Duration::from_secs(15));
    for threads in thread_counts() {
        group.bench_function(BenchmarkId::new("threads", threads), |bencher| {
            // An iteration stands for one map, so it gets its share of a whole
            // run.
            bencher.iter_custom(|iterations| {
                let share = iterations as f64 / f64::from(MAPS_IN_A_RUN);
                time_run(threads, folder.path()).mul_f64(share)
            });
        });
    }
}

/// The powers of two under the number of cores, and then that number.
fn thread_counts() -> Vec<usize> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let mut counts = Vec::new();
    let mut threads = 1;
    while threads < cores {
        counts.push(threads);
        threads *= 2;
    }
    counts.push(cores);
    counts
}

fn time_run(threads: usize, folder: &Path) -> Duration {
    let campaign = Campaign::new().count(MAPS_IN_A_RUN.into()).threads(threads);
    let start = Instant::now();
    campaign.out(folder).force().run().expect("a run");
    start.elapsed()
}
