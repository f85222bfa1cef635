use proptest::prelude::*;
use proptest::test_runner::{TestRng, TestRunner};

use super::*;
use crate::solvers::Dijkstra;

/// Puts the prisoners on two random cells.
fn with_prisoners(rng: &mut TestRng, height: usize, width: usize, mut symbols: Vec<u8>) -> Map {
    let first = rng.next_u32() as usize % symbols.len();
    let second = (first + 1 + rng.next_u32() as usize % (symbols.len() - 1)) % symbols.len();
    (symbols[first], symbols[second]) = (b'$', b'$');
    Map::from_symbols(height, width, symbols).unwrap()
}

/// `pattern` gives the symbols to choose from for each row and column.
fn random_map(
    rng: &mut TestRng,
    (height, width): (usize, usize),
    pattern: impl Fn(usize, usize) -> &'static [u8],
) -> Map {
    let choices = (0..height * width).map(|cell| pattern(cell / width, cell % width));
    let symbols = choices
        .map(|from| from[rng.next_u32() as usize % from.len()])
        .collect();
    with_prisoners(rng, height, width, symbols)
}

fn assert_all_agree(solvers: &mut [Bitboard], map: &Map) {
    let expected = Dijkstra::new().solve(map);
    for solver in solvers {
        assert_eq!(
            solver.solve(map),
            expected,
            "{:?}, {:?}\n{map}",
            solver.simd_level,
            solver.forced
        );
    }
}

/// One corridor of doors that winds through a map of 99×99 from its top left
/// corner.
fn winding(row: usize, column: usize) -> &'static [u8] {
    let is_lane = row % 2 == 1 && (1..98).contains(&column);
    let is_turn = row < 98 && column == [1, 97][row / 2 % 2];
    if is_lane || is_turn { b"#" } else { b"*" }
}

#[test]
fn property_every_variant_agrees_with_the_reference_at_every_side_up_to_two_vectors() {
    let mut runner = TestRunner::default();
    let mut solvers = Bitboard::variants();
    for size in (1..=18).flat_map(|height| (2..=67).map(move |width| (height, width))) {
        assert_all_agree(
            &mut solvers,
            &random_map(runner.rng(), size, |_, _| b".*##"),
        );
    }
}

#[test]
fn property_every_variant_agrees_with_the_reference_around_the_largest_sides() {
    let mut runner = TestRunner::default();
    let mut solvers = Bitboard::variants();
    let sides = [1, 9, 123, 124, 125, 127, 128, 129];
    for (height, width) in sides
        .into_iter()
        .flat_map(|height| sides.map(|width| (height, width)))
        .skip(1)
    {
        // A nearly closed border makes the searches cross the map.
        let is_border =
            |row, column| row == 0 || column == 0 || row == height - 1 || column == width - 1;
        let lattice = |row: usize, column: usize| match (row % 2, column % 2) {
            _ if is_border(row, column) => &b"***************#"[..],
            (1, 1) => b".#",
            (0, 0) => b"*",
            _ => b"..#**",
        };
        assert_all_agree(
            &mut solvers,
            &random_map(runner.rng(), (height, width), lattice),
        );
    }
}

#[test]
fn the_sample_tells_a_corridor_from_open_ground() {
    let mut runner = TestRunner::deterministic();
    let corridor = random_map(runner.rng(), (99, 99), winding);
    let open = random_map(runner.rng(), (99, 99), |_, _| b"..#*");
    for simd_level in supported_levels() {
        let suits = |map| {
            let counts = dispatch!(simd_level, simd => CellCounts::from_sample(simd, map));
            (counts.suits_corridors(), counts.suits_tiles16())
        };
        assert_eq!(
            [suits(&corridor), suits(&open)],
            [(true, false), (false, true)]
        );
    }
}

#[test]
fn a_method_gives_up_on_a_map_that_does_not_suit_it_and_can_be_used_again() {
    let map = |pattern: fn(usize, usize) -> &'static [u8]| {
        let mut symbols: Vec<u8> = (0..99 * 99)
            .map(|cell| pattern(cell / 99, cell % 99)[0])
            .collect();
        (symbols[31 * 99 + 50], symbols[61 * 99 + 50]) = (b'$', b'$');
        Map::from_symbols(99, 99, symbols).unwrap()
    };
    let corridor = map(winding);
    let open = map(|_, _| b"#");
    let simd_level = Level::new();
    let work_limit = WorkLimit(500);
    let mut tiles16 = None::<Box<Tiles16>>;
    let mut corridors = None::<Box<Corridors>>;
    assert_eq!(
        try_method(simd_level, &mut tiles16, &corridor, work_limit),
        None
    );
    assert_eq!(
        try_method(simd_level, &mut tiles16, &open, work_limit),
        Some(Dijkstra::new().solve(&open))
    );
    assert_eq!(
        try_method(simd_level, &mut corridors, &open, work_limit),
        None
    );
    assert_eq!(
        try_method(simd_level, &mut corridors, &corridor, work_limit),
        Some(Dijkstra::new().solve(&corridor))
    );
}

#[cfg(target_arch = "aarch64")]
#[test]
fn neon_is_the_default_and_among_the_variants() {
    assert!(super::Level::new().as_neon().is_some());
    assert!(
        super::supported_levels()
            .iter()
            .any(|simd_level| simd_level.as_neon().is_some())
    );
}
