//! Maps made from real floor plans.

mod doorways;
mod parse;

pub use self::parse::PlanError;
use crate::canvas::Canvas;
use crate::{Dice, Generated, prisoners};

/// Walls and floor from a map of the Moving AI benchmarks, to be given doors,
/// exits and prisoners.
///
/// ```
/// let text = "type octile\nheight 3\nwidth 7\nmap\n@@@@@@@\n@..T..@\n@@@@@@@\n";
/// let plan = jailbreak_gen::FloorPlan::parse(text.as_bytes())?;
/// assert_eq!(plan.generate(3, 7, 0).map.prisoners().len(), 2);
/// # Ok::<(), jailbreak_gen::PlanError>(())
/// ```
#[derive(Clone, Debug)]
pub struct FloorPlan(Canvas);

impl FloorPlan {
    /// The family name that maps made from a plan carry.
    pub const FAMILY: &'static str = "plan";

    /// Reads a `.map` file. `.`, `G` and `S` are floor; `@`, `O`, `T` and `W`
    /// are wall.
    ///
    /// # Errors
    /// If the header is incomplete, or the rows do not match it or hold other
    /// characters.
    pub fn parse(bytes: &[u8]) -> Result<Self, PlanError> {
        parse::parse(bytes).map(Self)
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.0.height
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.0.width
    }

    /// A map of the whole plan, or of a part of it if the size is smaller.
    /// O(cells).
    ///
    /// It is walled in, with a few doors for exits and more across its
    /// narrowest passages.
    ///
    /// # Panics
    /// If a side is under 2 or longer than the plan's.
    pub fn generate(&self, height: usize, width: usize, seed: u64) -> Generated {
        let fits = (2..=self.height()).contains(&height) && (2..=self.width()).contains(&width);
        assert!(fits, "this plan has no part of {height} by {width}");
        let mut dice = Dice::new(seed, Self::FAMILY);
        let top = dice.within(0..=self.height() - height);
        let left = dice.within(0..=self.width() - width);
        let rows = self
            .0
            .cells
            .chunks_exact(self.width())
            .skip(top)
            .take(height);
        let mut canvas = Canvas {
            height,
            width,
            cells: rows
                .flat_map(|row| &row[left..left + width])
                .copied()
                .collect(),
        };
        doorways::hang_doors(&mut canvas, &mut dice);
        if height.min(width) > 2 {
            let exits = dice.within(1..=4);
            canvas.enclose(&mut dice, exits);
        }
        prisoners::place(&mut canvas, &mut dice);
        Generated {
            map: canvas.into_map(),
            family: Self::FAMILY,
            seed,
            answer: None,
        }
    }
}
