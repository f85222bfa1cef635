//! Which maps a theme may make.

use jailbreak_core::contest;
use jailbreak_gen::Mix;

use crate::constraints::Constraints;
use crate::test_file::TestFile;

#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// If given, every map comes straight from one of these.
    pub families: Option<Mix>,
    pub constraints: Constraints,
}

impl From<Constraints> for Scope {
    fn from(constraints: Constraints) -> Self {
        Self {
            families: None,
            constraints,
        }
    }
}

impl Scope {
    /// Whether it has maps that are not straight from a family.
    pub(super) fn allows_any_layout(&self) -> bool {
        self.families.is_none()
    }

    /// Whether `test` is known to be within it. A map does not show its family.
    pub fn covers(&self, test: &TestFile) -> bool {
        self.allows_any_layout() && self.constraints.allows_file(test)
    }

    /// Whether it has the slowest kinds of full file, without which a pass says
    /// nothing about speed.
    pub fn tests_speed(&self) -> bool {
        let side = *contest::SIDES.end();
        self.allows_any_layout() && self.constraints.size.largest() == (side, side)
    }
}
