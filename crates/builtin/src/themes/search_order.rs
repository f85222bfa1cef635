//! Which themes a search tries, and in what order.

use jailbreak_core::Map;
use jailbreak_gen::case_seed;
use jailbreak_harness::{Described, InputRequest};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::fixed::{corners, sample, smallest};
use super::full::{every_family, full, largest_answers};
use super::junctions::junctions;
use super::open_ground::{halls, lock_ups};
use super::scope::Scope;
use super::sequences::{changing_sizes, equal_sizes, growing, large_then_small, late_growth};
use super::sizes::{limits, medium, thin, word_sizes};
use super::small::{damaged, one_case, small, tiny};
use super::theme::Theme;

/// The weight of a theme of which one file is enough.
const ONCE: u32 = 0;

type WeightedTheme = (fn() -> Theme, u32);

/// A search first tries each once, in order, and then draws them by weight.
///
/// Small random maps find the most faults for their cost, so they come first
/// and get seven eighths of the weight. The full file that is slowest for most
/// slow algorithms is next.
pub const SEARCH_THEMES: &[WeightedTheme] = &[
    (sample, ONCE),
    (corners, ONCE),
    (smallest, ONCE),
    (one_case, 1),
    (tiny, 13),
    (small, 26),
    (junctions, 1),
    (damaged, 26),
    (|| full(&["detours"]), ONCE),
    (thin, 1),
    (changing_sizes, 13),
    (equal_sizes, 13),
    (word_sizes, 1),
    (large_then_small, 1),
    (|| late_growth(3), 1),
    (largest_answers, ONCE),
    (medium, 2),
    (every_family, 1),
    (halls, 1),
    (limits, 1),
    (growing, 1),
    (lock_ups, 1),
    (|| full(&["noise"]), ONCE),
    (|| full(&["doors"]), ONCE),
    (|| full(&["open"]), ONCE),
    (|| full(&["staircase"]), ONCE),
    (|| full(&["spiral", "snake", "maze"]), ONCE),
    (|| full(&[]), 1),
];

/// One file of a search. `None` if its theme has no map in `scope`.
pub fn search_file(scope: &Scope, request: InputRequest) -> Option<Described<Vec<Map>>> {
    let seed = case_seed(request.seed, request.number as u64);
    let (make_theme, _) = match SEARCH_THEMES.get(request.number) {
        Some(in_order) => in_order,
        None => SEARCH_THEMES
            .choose_weighted(&mut Xoshiro256PlusPlus::seed_from_u64(seed), |each| each.1)
            .expect("some weight is positive"),
    };
    let theme = make_theme();
    let maps = theme.maps_up_to(scope, seed, request.size_limit);
    (!maps.is_empty()).then(|| Described::new(maps, theme.description))
}

#[cfg(test)]
mod tests {
    use jailbreak_core::contest;

    use super::*;
    use crate::constraints::Constraints;

    #[test]
    fn every_theme_gives_legal_files_within_the_scope() {
        let scopes = [
            ("2-100", None),
            ("2", None),
            ("7x3", None),
            ("9-12", "maze".parse().ok()),
        ];
        for (size, families) in scopes {
            let constraints = Constraints {
                size: size.parse().unwrap(),
                ..Constraints::default()
            };
            let scope = Scope {
                families,
                constraints,
            };
            for (make_theme, _) in SEARCH_THEMES {
                let theme = make_theme();
                let name = &theme.description;
                let maps = theme.maps_up_to(&scope, 3, 100_000);
                assert!(maps.len() <= contest::MAX_CASES, "{name}");
                assert!(!maps.is_empty() || size != "2-100", "{name}");
                for map in maps {
                    assert!(contest::is_legal(&map), "{name}");
                    assert!(scope.constraints.allows(&map), "{name}");
                }
            }
        }
    }
}
