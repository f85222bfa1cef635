//! Solving, reading, generating and whole runs. Pick some with a pattern: `cargo bench -p jailbreak-benches -- solve/maze`.

use std::hint::black_box;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use jailbreak_benches::Peer;
use jailbreak_core::solvers::{self, Bitboard};
use jailbreak_core::{Map, Reader, Solver, write_maps};
use jailbreak_gen::Family;
use jailbreak_runner::Campaign;

/// Sides, and how many different maps of each. A processor would learn the branches of a single map by heart.
const SIZES: [(usize, u64); 3] = [(4, 1000), (30, 200), (100, 40)];

fn maps(family: &Family, side: usize, count: u64) -> Vec<Map> {
    (0..count).map(|seed| family.generate(side, side, seed).map).collect()
}

fn solve(criterion: &mut Criterion) {
    let mut all: Vec<(String, Box<dyn Solver>)> =
        solvers::all().into_iter().map(|solver| (solver.name().into(), solver)).collect();
    all.push(("bitboard-portable".into(), Box::new(Bitboard::portable())));
    all.push((Peer.name().into(), Box::new(Peer)));
    for family in Family::all() {
        let mut group = criterion.benchmark_group(format!("solve/{}", family.name()));
        group.sampling_mode(SamplingMode::Flat);
        for (side, count) in SIZES {
            let maps = maps(family, side, count);
            group.throughput(Throughput::Elements(count));
            for (name, solver) in all.iter_mut().filter(|(name, _)| name != "exhaustive" || side == 4) {
                group.bench_function(BenchmarkId::new(&*name, side), |bencher| {
                    bencher.iter(|| {
                        maps.iter().map(|map| solver.solve(black_box(map)).expect("a valid map")).sum::<u32>()
                    });
                });
            }
        }
    }
}

fn read(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("read");
    for (side, count) in SIZES {
        let mut clean = Vec::new();
        write_maps(&mut clean, &maps(&Family::all()[0], side, count)).expect("memory can be written");
        let clean = String::from_utf8(clean).expect("maps are ASCII");
        group.throughput(Throughput::Elements(count));
        for (form, ending) in [("clean", "\n"), ("crlf", "\r\n"), ("commented", "\n// "), ("one-line", " ")] {
            let text = clean.replace('\n', ending);
            group.bench_function(BenchmarkId::new(form, side), |bencher| {
                bencher.iter(|| {
                    Reader::new(black_box(text.as_bytes()))
                        .map(|map| map.expect("a clean map").area())
                        .sum::<usize>()
                });
            });
        }
    }
}

fn generate(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("generate");
    for (family, (side, count)) in Family::all().iter().flat_map(|family| SIZES.map(|size| (family, size))) {
        group.throughput(Throughput::Elements(count));
        group.bench_function(BenchmarkId::new(family.name(), side), |bencher| {
            bencher.iter(|| maps(family, side, count));
        });
    }
}

fn threads(criterion: &mut Criterion) {
    const COUNT: u64 = 1000;
    let folder = tempfile::tempdir().expect("a temporary folder");
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let mut group = criterion.benchmark_group("run");
    group
        .sampling_mode(SamplingMode::Flat)
        .measurement_time(Duration::from_secs(8))
        .throughput(Throughput::Elements(COUNT));
    for threads in (0..).map(|power| 1 << power).take_while(|&threads| threads < cores).chain([cores]) {
        group.bench_function(BenchmarkId::new("threads", threads), |bencher| {
            bencher.iter(|| {
                Campaign::new().count(COUNT).threads(threads).out(folder.path()).force().run().expect("a run")
            });
        });
    }
}

fn main() {
    // There are hundreds of benchmarks, so each is brief. Flags such as `--measurement-time 5` override this.
    let mut criterion = Criterion::default()
        .sample_size(10)
        .nresamples(5000)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(400))
        .configure_from_args();
    for benchmarks in [solve, read, generate, threads] {
        benchmarks(&mut criterion);
    }
    criterion.final_summary();
}
