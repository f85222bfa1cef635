//! Every solver against answers that are known from elsewhere.

use std::fs;
use std::path::{Path, PathBuf};

use jailbreak_core::solvers::{self, Bitboard, Exhaustive};
use jailbreak_core::{
    DistanceTables, Escape, Map, Position, Reader, SolveError, Solver, check_escape,
};

fn data() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data")
}

fn every_solver() -> Vec<Box<dyn Solver>> {
    let mut all = solvers::all();
    all.push(Box::new(Bitboard::portable()));
    all
}

#[test]
fn the_sample_and_the_traps_get_their_recorded_answers_and_escapes() {
    let traps = fs::read_dir(data().join("traps"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut inputs: Vec<PathBuf> = traps
        .filter(|path| path.extension().unwrap() == "in")
        .collect();
    inputs.push(data().join("sample.in"));
    assert!(inputs.len() > 8);
    let mut solvers = every_solver();
    for input in inputs {
        let maps: Vec<Map> = Reader::new(fs::File::open(&input).unwrap())
            .map(Result::unwrap)
            .collect();
        let answers = fs::read_to_string(input.with_extension("ans")).unwrap();
        assert_eq!(maps.len(), answers.lines().count());
        for (map, answer) in maps
            .iter()
            .zip(answers.lines().map(|line| line.parse().unwrap()))
        {
            for solver in &mut solvers {
                let may_decline =
                    solver.name() == "exhaustive" && map.door_count() > Exhaustive::MAX_DOORS;
                match solver.solve(map) {
                    Err(SolveError::Declined(_)) if may_decline => {}
                    result => assert_eq!(
                        result,
                        Ok(answer),
                        "{} on {}",
                        solver.name(),
                        input.display()
                    ),
                }
            }
            assert_eq!(
                DistanceTables::new(map)
                    .best_meeting()
                    .map(|(_, cost)| cost),
                Some(answer)
            );
            assert_eq!(
                check_escape(map, Escape::find(map).unwrap().doors(), answer),
                Ok(())
            );
        }
    }
}

#[test]
fn the_first_trapped_prisoner_is_named() {
    for (rows, row, column) in [
        ("*** *$* *** .$.", 1, 1),
        (".$. *** *$* ***", 2, 1),
        ("***** *$#$* *****", 1, 1),
    ] {
        let map: Map = rows.parse().unwrap();
        let trapped = SolveError::Trapped(Position::new(row, column));
        for mut solver in every_solver() {
            assert_eq!(
                solver.solve(&map),
                Err(trapped),
                "{} on {rows}",
                solver.name()
            );
        }
        assert_eq!(Escape::find(&map), Err(trapped));
        assert_eq!(DistanceTables::new(&map).best_meeting(), None);
    }
}

#[test]
fn exhaustive_takes_its_limit_of_doors_and_declines_one_more() {
    let corridor = |doors: usize| format!("$${}", "#".repeat(doors)).parse::<Map>().unwrap();
    assert_eq!(
        Exhaustive::new().solve(&corridor(Exhaustive::MAX_DOORS)),
        Ok(0)
    );
    assert!(matches!(
        Exhaustive::new().solve(&corridor(Exhaustive::MAX_DOORS + 1)),
        Err(SolveError::Declined(_))
    ));
}

#[test]
fn a_corridor_of_the_greatest_width_is_solved() {
    let walls = "*".repeat(Map::MAX_SIDE);
    let map: Map = format!("{walls} *$${} {walls}", "#".repeat(Map::MAX_SIDE - 3))
        .parse()
        .unwrap();
    for mut solver in every_solver()
        .into_iter()
        .filter(|solver| solver.name() != "exhaustive")
    {
        assert_eq!(solver.solve(&map), Ok(16_381), "{}", solver.name());
    }
}

#[test]
fn routes_run_from_each_prisoner_to_the_border() {
    let map: Map = "**#*** *$##$* ******".parse().unwrap();
    let routes = Escape::find(&map).unwrap().routes(&map);
    let pairs: Vec<Vec<_>> = routes
        .iter()
        .map(|route| route.iter().map(|at| (at.row, at.column)).collect())
        .collect();
    assert_eq!(
        pairs,
        [
            vec![(1, 1), (1, 2), (0, 2)],
            vec![(1, 4), (1, 3), (1, 2), (0, 2)]
        ]
    );
}

#[test]
fn the_solvers_keep_their_released_names_and_take_a_single_row() {
    for name in ["bfs01", "dijkstra", "exhaustive", "bitboard"] {
        assert_eq!(
            solvers::by_name(name)
                .unwrap()
                .solve(&"#$*$#".parse().unwrap()),
            Ok(0),
            "{name}"
        );
    }
}
