//! What must hold of every solver, on arbitrary grids and on the families.

use jailbreak_core::solvers::{self, Bitboard, Dijkstra};
use jailbreak_core::{Cell, Escape, Map, Reader, SolveError, Solver, check_escape, write_maps};
use jailbreak_gen::{Family, edit, strategy};
use proptest::prelude::*;
use proptest::sample::Index;

/// Valid maps, mostly small, with sides up to past two words.
fn valid_map() -> impl Strategy<Value = Map> {
    let sized = |size: &str| strategy::map(size.parse().unwrap());
    prop_oneof![6 => sized("2-17"), 2 => sized("2-65"), 1 => sized("2-129")]
}

/// Also what the contest rules out: a trapped prisoner, and a side of 1.
fn any_map() -> impl Strategy<Value = Map> {
    let without_doors = |map: Map| {
        let cell = |at| {
            if map.cell(at) == Cell::Door {
                Cell::Wall
            } else {
                map.cell(at)
            }
        };
        Map::from_fn(map.height(), map.width(), cell).unwrap()
    };
    let row = || r"([.#*]{0,40}\$){2}[.#*]{0,40}".prop_map(|row| row.parse::<Map>().unwrap());
    prop_oneof![
        12 => valid_map(),
        3 => valid_map().prop_map(without_doors),
        1 => row(),
        1 => row().prop_map(|map| edit::transpose(&map)),
    ]
}

/// The answer that all solvers agree on, with infinity for a trapped prisoner.
fn answer(map: &Map) -> u32 {
    let expected = Dijkstra::new().solve(map);
    let variants = Bitboard::variants()
        .into_iter()
        .map(|solver| Box::new(solver) as Box<dyn Solver>);
    for mut solver in solvers::all().into_iter().chain(variants) {
        if solver.name() != "exhaustive" || map.door_count() <= 10 {
            assert_eq!(solver.solve(map), expected, "{} on\n{map}", solver.name());
        }
    }
    expected.unwrap_or(u32::MAX)
}

/// `map` with one of its cells of the kinds `from` turned to `to`.
fn with_one_changed(map: &Map, from: &[Cell], to: Cell, which: Index) -> Option<Map> {
    let candidates: Vec<_> = map
        .positions()
        .filter(|&at| from.contains(&map.cell(at)))
        .collect();
    let chosen = *candidates.get(which.index(candidates.len().max(1)))?;
    Map::from_fn(map.height(), map.width(), |at| {
        if at == chosen { to } else { map.cell(at) }
    })
    .ok()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1000))]

    #[test]
    fn property_solvers_agree_and_the_escape_checks(map in any_map()) {
        match Escape::find(&map) {
            Ok(escape) => prop_assert_eq!(check_escape(&map, escape.doors(), answer(&map)), Ok(())),
            Err(error) => prop_assert!(matches!(error, SolveError::Trapped(_)) && answer(&map) == u32::MAX),
        }
    }

    #[test]
    fn property_routes_are_walks_that_pass_exactly_the_opened_doors(map in any_map()) {
        let Ok(escape) = Escape::find(&map) else { return Ok(()) };
        let mut passed = Vec::new();
        for (route, prisoner) in escape.routes(&map).into_iter().zip(map.prisoners()) {
            prop_assert!(route[0] == *prisoner && map.is_border(route[route.len() - 1]));
            prop_assert!(route.windows(2).all(|step| map.neighbours(step[0]).any(|next| next == step[1])));
            prop_assert!(route.iter().all(|&at| map.cell(at) != Cell::Wall));
            passed.extend(route.into_iter().filter(|&at| map.cell(at) == Cell::Door));
        }
        passed.sort();
        passed.dedup();
        prop_assert_eq!(passed, escape.doors());
    }

    #[test]
    fn property_a_solver_remembers_nothing_of_earlier_maps(maps in prop::collection::vec(any_map(), 3)) {
        for name in ["bfs01", "dijkstra", "bitboard"] {
            let mut used = solvers::by_name(name).unwrap();
            for map in &maps {
                prop_assert_eq!(used.solve(map), solvers::by_name(name).unwrap().solve(map));
            }
        }
    }

    #[test]
    fn property_rotating_mirroring_and_padding_change_nothing(map in any_map(), margins in [0..9_usize, 0..9, 0..9, 0..9]) {
        let expected = answer(&map);
        prop_assert_eq!(answer(&edit::rotate(&map)), expected);
        prop_assert_eq!(answer(&edit::mirror(&map)), expected);
        prop_assert_eq!(answer(&edit::pad(&map, margins).unwrap()), expected);
    }

    #[test]
    fn property_turning_a_door_to_floor_saves_one_at_most(map in any_map(), which: Index) {
        if let Some(easier) = with_one_changed(&map, &[Cell::Door], Cell::Floor, which) {
            prop_assert!(matches!(answer(&map).checked_sub(answer(&easier)), Some(0 | 1)));
        }
    }

    #[test]
    fn property_adding_a_wall_never_helps(map in any_map(), which: Index) {
        if let Some(harder) = with_one_changed(&map, &[Cell::Door, Cell::Floor], Cell::Wall, which) {
            prop_assert!(answer(&harder) >= answer(&map));
        }
    }

    #[test]
    fn property_writing_then_reading_gives_the_same_maps(maps in strategy::file("2-40".parse().unwrap(), 0..=11)) {
        let mut text = Vec::new();
        write_maps(&mut text, &maps).unwrap();
        prop_assert_eq!(Reader::new(&text[..]).collect::<Result<Vec<_>, _>>().unwrap(), maps);
    }
}

#[test]
fn bitboard_agrees_on_maps_large_enough_to_overflow_its_logs() {
    let mut bitboard = Bitboard::new();
    for (family, seed) in Family::all()
        .iter()
        .flat_map(|family| (0..3).map(move |seed| (family, seed)))
    {
        let map = family.generate(610, 590, seed).map;
        assert_eq!(
            bitboard.solve(&map),
            solvers::Bfs01::new().solve(&map),
            "{} with seed {seed}",
            family.name()
        );
    }
}

#[test]
fn bitboard_agrees_on_maps_large_enough_to_be_prefetched() {
    for (name, height, width) in [("loops", 2100, 2100), ("shared-exit", 300, 16_384)] {
        let map = Family::by_name(name)
            .unwrap()
            .generate(height, width, 1)
            .map;
        assert_eq!(
            Bitboard::new().solve(&map),
            solvers::Bfs01::new().solve(&map),
            "{name}"
        );
    }
}
