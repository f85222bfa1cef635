//! What the generator promises about its maps.

use jailbreak_core::solvers::Dijkstra;
use jailbreak_core::{Cell, Map, Position, Solver};
use jailbreak_gen::{Family, FloorPlan, Mix, Series, Size, edit};

fn maps(family: &str, side: usize, count: u64) -> impl Iterator<Item = Map> {
    let family = Family::by_name(family).unwrap();
    (0..count).map(move |seed| family.generate(side, side, seed).map)
}

#[test]
fn every_family_gives_a_valid_map_of_the_size_asked_for_and_keeps_its_planted_answer() {
    let sides = || (2..=14).chain([33, 100]);
    let mut reference = Dijkstra::new();
    for family in Family::all() {
        for (height, width) in sides().flat_map(|height| sides().map(move |width| (height, width)))
        {
            for seed in 0..12 {
                let made = family.generate(height, width, seed * 1000 + (height * width) as u64);
                let answer = reference.solve(&made.map).ok();
                assert!(answer.is_some(), "{}: {:?}", family.name(), made.map);
                assert_eq!((made.map.height(), made.map.width()), (height, width));
                let is_claimed = family.is_planted() && height.min(width) >= family.min_side();
                assert_eq!(
                    made.answer,
                    answer.filter(|_| is_claimed),
                    "{}: {:?}",
                    family.name(),
                    made.map
                );
            }
        }
    }
}

#[test]
fn staircases_exceed_6200_doors() {
    assert!(maps("staircase", 100, 50).all(|map| Dijkstra::new().solve(&map).unwrap() > 6200));
}

#[test]
fn pocket_families_always_seal_a_pocket() {
    for side in [4, 5, 9, 40] {
        for (family, wanted) in [("pockets", Cell::Floor), ("pocket-doors", Cell::Door)] {
            assert!(
                maps(family, side, 200)
                    .all(|map| edit::pockets(&map).iter().any(|&at| map.cell(at) == wanted))
            );
        }
    }
}

#[test]
fn prisoners_stand_in_every_kind_of_place() {
    let pairs: Vec<[Position; 2]> = maps("noise", 30, 200)
        .map(|map| map.prisoners().try_into().unwrap())
        .collect();
    let depth = |at: Position| at.row.min(29 - at.row).min(at.column).min(29 - at.column);
    let apart = |[a, b]: [Position; 2]| a.row.abs_diff(b.row) + a.column.abs_diff(b.column);
    assert!(
        pairs
            .iter()
            .any(|pair| pair.iter().all(|&at| depth(at) == 0))
    );
    assert!(
        pairs
            .iter()
            .any(|pair| pair.iter().all(|&at| depth(at) >= 10))
    );
    assert!(
        pairs
            .iter()
            .flatten()
            .any(|at| at.row % 29 == 0 && at.column % 29 == 0)
    );
    assert!(pairs.iter().any(|&pair| apart(pair) == 1));
    assert!(pairs.iter().any(|&pair| apart(pair) > 45));
}

#[test]
fn size_ranges_favour_their_ends() {
    let heights: Vec<usize> = (0..8000).map(|seed| Size::default().draw(seed).0).collect();
    let share = |side: usize| heights.iter().filter(|&&height| height == side).count();
    assert!(share(2) > 900 && share(100) > 900);
    assert!((3..100).all(|side| (20..120).contains(&share(side))));
}

#[test]
fn sizes_parse_and_print_alike() {
    for text in ["100", "30x50", "2-20", "2-5x100", "16384"] {
        assert_eq!(text.parse::<Size>().unwrap().to_string(), text);
    }
    for text in [
        "", "1", "16385", "9-2", "3x", "x3", "2-", "-2", "3x4x5", "ten",
    ] {
        assert!(text.parse::<Size>().is_err(), "{text}");
    }
}

#[test]
fn a_case_is_the_same_map_whichever_mix_chose_its_family() {
    let in_mix = Series::new(Mix::default(), Size::default(), 9).case(22);
    let size = format!("{}x{}", in_mix.map.height(), in_mix.map.width())
        .parse()
        .unwrap();
    assert_eq!(
        Series::new(in_mix.family.parse().unwrap(), size, 9).case(22),
        in_mix
    );
    assert!(
        "maze,labyrinth"
            .parse::<Mix>()
            .unwrap_err()
            .to_string()
            .contains("no family `labyrinth`")
    );
}

#[test]
fn edits_refuse_to_lose_or_trap_a_prisoner() {
    let map: Map = "*#*** *$.$* ***** *.*** *****".parse().unwrap();
    let at = Position::new;
    assert_eq!(edit::paint(&map, [(at(0, 1), Cell::Wall)]), None);
    assert_eq!(edit::remove_rows(&map, 1..2), None);
    assert_eq!(edit::move_prisoner(&map, at(1, 1), at(3, 1)), None);
    assert_eq!(edit::pockets(&map), [at(3, 1)]);
    assert_eq!(
        edit::remove_columns(&map, 2..3),
        "*#** *$$* **** *.** ****".parse().ok()
    );
}

const PLAN: &str =
    "type octile\nheight 5\nwidth 9\nmap\n@@@@@@@@@\n@...T..G@\n@.......@\n@S..O...W\n@@@@@@@@@\n";

#[test]
fn a_plan_gets_its_doors_in_the_narrow_passage() {
    let plan = FloorPlan::parse(PLAN.as_bytes()).unwrap();
    let maps: Vec<Map> = (0..100).map(|seed| plan.generate(5, 9, seed).map).collect();
    let doors_at = |row, column| {
        maps.iter()
            .filter(|map| map.cell(Position::new(row, column)) == Cell::Door)
            .count()
    };
    assert!(doors_at(2, 4) > 40);
    assert_eq!(doors_at(1, 2), 0);
    let parts = (0..100).map(|seed| plan.generate(2 + seed % 4, 2 + seed % 7, seed as u64).map);
    assert!(
        maps.into_iter()
            .chain(parts)
            .all(|map| Dijkstra::new().solve(&map).is_ok())
    );
}

#[test]
fn a_plan_may_be_saved_on_windows_but_not_be_broken() {
    let generated =
        |text: &str| FloorPlan::parse(text.as_bytes()).map(|plan| plan.generate(5, 9, 0));
    assert_eq!(
        generated(&format!(
            "\u{feff}{}",
            PLAN.trim_end().replace('\n', " \r\n")
        )),
        generated(PLAN)
    );
    for (from, to, expected) in [
        (
            "height 5",
            "height 6",
            "line 9: the file ends here, but row 6 of 6 is missing",
        ),
        ("height 5", "height 4", "line 9: extra row: the height is 4"),
        (
            "width 9",
            "width 99999999",
            "line 3: the width must be a number from 2 to 16384",
        ),
        (
            "T..G",
            "T.G",
            "line 6: the width is 9, but this row's length is 8",
        ),
        (
            "T..G",
            "T.?G",
            "line 6: unknown character '?' in column 7; expected one of .GS@OTW",
        ),
        ("map\n", "", "line 4: a Moving AI map starts with"),
    ] {
        let message = generated(&PLAN.replace(from, to)).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}
