//! Solving, reading, generating and whole runs. Every time is for one map.
//! `docs/benchmarking.md` says how to use it.

mod peer;

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::measurement::WallTime;
use criterion::{
    AxisScale, BenchmarkGroup, BenchmarkId, Criterion, PlotConfiguration, SamplingMode, Throughput,
};
use jailbreak_core::solvers::{self, Bitboard, Dijkstra};
use jailbreak_core::{Map, Reader, Solver, write_maps};
use jailbreak_gen::{Family, Series};
use jailbreak_runner::Campaign;

use self::peer::Peer;

/// Sides, and how many different maps of each. A processor would learn the
/// branches of a single map.
const SIZES: [(usize, u64); 4] = [(4, 950), (10, 570), (30, 190), (100, 38)];

/// A mix of all families, and then single ones.
fn workloads() -> Vec<&'static str> {
    let every_family = Family::all().iter().map(Family::name).collect();
    [
        vec!["mix1"],
        if cfg!(feature = "full") {
            every_family
        } else {
            vec!["noise", "rooms", "maze"]
        },
    ]
    .concat()
}

fn series(workload: &str, side: usize) -> Series {
    Series::new(
        workload.parse().expect("a family or a mix"),
        side.to_string().parse().expect("a size"),
        0,
    )
}

fn maps(workload: &str, (side, count): (usize, u64)) -> Vec<Map> {
    let series = series(workload, side);
    (1..=count).map(|case| series.case(case).map).collect()
}

/// A group whose plot has a line for each function, over the cells in a map.
fn group_by_size<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group
        .sampling_mode(SamplingMode::Flat)
        .plot_config(PlotConfiguration::default().summary_scale(AxisScale::Logarithmic));
    group
}

fn cells(side: usize) -> Throughput {
    Throughput::Elements((side * side) as u64)
}

fn solve(criterion: &mut Criterion) {
    let mut all: Vec<(String, Box<dyn Solver>)> = solvers::all()
        .into_iter()
        .map(|solver| (solver.name().into(), solver))
        .collect();
    all.retain(|(name, _)| name != "exhaustive");
    all.push(("bitboard-portable".into(), Box::new(Bitboard::portable())));
    all.push((Peer.name().into(), Box::new(Peer)));
    for workload in workloads() {
        let mut group = group_by_size(criterion, &format!("solve/{workload}"));
        for size @ (side, _) in SIZES {
            let maps = maps(workload, size);
            for (name, solver) in &mut all {
                let (mut next, mut is_checked) = (maps.iter().cycle(), false);
                group.throughput(cells(side)).bench_function(
                    BenchmarkId::new(&*name, side),
                    |bencher| {
                        // The time of a wrong answer is of no interest.
                        is_checked = is_checked
                            || maps
                                .iter()
                                .all(|map| solver.solve(map) == Dijkstra::new().solve(map));
                        assert!(is_checked, "{name} disagrees with dijkstra");
                        bencher.iter(|| next.next().map(|map| solver.solve(black_box(map))));
                    },
                );
            }
        }
    }
}

fn read(criterion: &mut Criterion) {
    let mut group = group_by_size(criterion, "read");
    for size @ (side, _) in SIZES {
        let mut clean = Vec::new();
        write_maps(&mut clean, &maps("noise", size)).expect("memory can be written");
        let clean = String::from_utf8(clean).expect("maps are ASCII");
        for (form, ending) in [
            ("clean", "\n"),
            ("crlf", "\r\n"),
            ("commented", "\n// "),
            ("one-line", " "),
        ] {
            let text = clean.replace('\n', ending);
            let mut maps = std::iter::repeat_with(|| Reader::new(text.as_bytes())).flatten();
            group
                .throughput(cells(side))
                .bench_function(BenchmarkId::new(form, side), |bencher| {
                    bencher.iter(|| maps.next().map(|map| map.expect("a clean map")));
                });
        }
    }
}

fn generate(criterion: &mut Criterion) {
    let mut group = group_by_size(criterion, "generate");
    for (workload, (side, count)) in workloads()
        .into_iter()
        .flat_map(|name| SIZES.map(|size| (name, size)))
    {
        let (series, mut cases) = (series(workload, side), (1..=count).cycle());
        group
            .throughput(cells(side))
            .bench_function(BenchmarkId::new(workload, side), |bencher| {
                bencher.iter(|| cases.next().map(|case| series.case(case)));
            });
    }
}

fn threads(criterion: &mut Criterion) {
    const COUNT: u32 = 1000;
    let folder = tempfile::tempdir().expect("a temporary folder");
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let mut group = criterion.benchmark_group("run");
    group
        .sampling_mode(SamplingMode::Flat)
        .sample_size(10)
        .measurement_time(Duration::from_secs(15));
    for threads in (0..)
        .map(|power| 1 << power)
        .take_while(|&threads| threads < cores)
        .chain([cores])
    {
        group.bench_function(BenchmarkId::new("threads", threads), |bencher| {
            // An iteration stands for one map, so it gets its share of a whole
            // run.
            bencher.iter_custom(|iterations| {
                let (campaign, start) = (
                    Campaign::new().count(COUNT.into()).threads(threads),
                    Instant::now(),
                );
                campaign.out(folder.path()).force().run().expect("a run");
                start
                    .elapsed()
                    .mul_f64(iterations as f64 / f64::from(COUNT))
            });
        });
    }
}

fn main() {
    // There are over a hundred benchmarks, so each is brief. Flags such as
    // `--measurement-time 5` override this.
    let mut criterion = Criterion::default()
        .sample_size(20)
        .nresamples(5000)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(600))
        .configure_from_args();
    for benchmarks in [solve, read, generate, threads] {
        benchmarks(&mut criterion);
    }
    criterion.final_summary();
}
