//! A kind of map.

use jailbreak_core::Map;

use crate::canvas::Canvas;
use crate::{Dice, families};

/// A kind of map, such as mazes or caves. It is known by its name.
#[derive(Debug)]
pub struct Family {
    pub(crate) name: &'static str,
    pub(crate) description: &'static str,
    pub(crate) min_side: usize,
    pub(crate) draw: Draw,
}

/// Draws on solid wall, prisoners included.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Draw {
    Plain(fn(&mut Canvas, &mut Dice)),
    /// Also returns the answer, which it knows from how it drew the map.
    Planted(fn(&mut Canvas, &mut Dice) -> u32),
}

/// A map, and where it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The map. Both prisoners can get out.
    pub map: Map,
    /// The name of its family.
    pub family: &'static str,
    /// The map's own seed.
    pub seed: u64,
    /// The answer, if it is known by construction. No solver had a part in it.
    pub answer: Option<u32>,
}

impl Family {
    /// Every family. Later releases add to the list, and may do so anywhere in
    /// it.
    pub fn all() -> &'static [Self] {
        families::ALL
    }

    /// The family called `name`.
    pub fn by_name(name: &str) -> Option<&'static Self> {
        Self::all().iter().find(|family| family.name == name)
    }

    /// The name used in flags and files.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One line on what the maps look like.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// If either side is shorter than this, the family gives noise and claims
    /// no answer.
    pub fn min_side(&self) -> usize {
        self.min_side
    }

    /// Whether the family knows its answers by construction.
    pub fn is_planted(&self) -> bool {
        matches!(self.draw, Draw::Planted(_))
    }

    /// The map of this size and seed. O(cells).
    ///
    /// # Panics
    /// If a side is under 2 or over [`Map::MAX_SIDE`].
    pub fn generate(&self, height: usize, width: usize, seed: u64) -> Generated {
        let sides = 2..=Map::MAX_SIDE;
        assert!(
            sides.contains(&height) && sides.contains(&width),
            "no family makes a map of {height} by {width}"
        );
        let mut dice = Dice::new(seed, self.name);
        // Families draw one way up, and get all eight orientations here.
        let [transpose, mirror, turn] = [(); 3].map(|()| dice.chance(50));
        let mut canvas = if transpose {
            Canvas::new(width, height)
        } else {
            Canvas::new(height, width)
        };
        let answer = match if height.min(width) < self.min_side {
            families::FALLBACK
        } else {
            self.draw
        } {
            Draw::Plain(draw) => {
                draw(&mut canvas, &mut dice);
                None
            }
            Draw::Planted(draw) => Some(draw(&mut canvas, &mut dice)),
        };
        if transpose {
            canvas = canvas.transposed();
        }
        if mirror {
            canvas.mirror();
        }
        if turn {
            canvas.turn_upside_down();
        }
        Generated {
            map: canvas.into_map(),
            family: self.name,
            seed,
            answer,
        }
    }
}

impl PartialEq for Family {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Family {}
