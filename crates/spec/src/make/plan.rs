//! The choices that hold for a whole input.

use super::theme::{Style, Theme};
use crate::dice::Dice;
use crate::limits::USUAL_VALUES;
use crate::model::VariableId;
use crate::spec::Spec;

/// Roughly how large an input is. It displays as its name.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Scale {
    /// Every size is as small as it can be.
    #[strum(serialize = "min")]
    Minimum,
    Tiny,
    Small,
    Medium,
    Large,
    /// One size is as large as it can be, and the others vary.
    #[strum(serialize = "one-max")]
    OneMaximum,
    /// Every size is as large as it can be.
    #[strum(serialize = "max")]
    AllMaximum,
}

impl Scale {
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// How far a size may be above its least value.
    pub(super) fn most_size(self) -> i128 {
        match self {
            Self::Minimum => 0,
            Self::Tiny => 5,
            Self::Small => 20,
            Self::Medium => 1000,
            Self::Large => 50_000,
            Self::OneMaximum | Self::AllMaximum => u64::MAX.into(),
        }
    }

    /// About how many values an input may have.
    pub fn most_values(self) -> usize {
        match self {
            Self::Minimum | Self::Tiny => 100,
            Self::Small => 600,
            Self::Medium => 10_000,
            Self::Large => 200_000,
            Self::OneMaximum | Self::AllMaximum => USUAL_VALUES,
        }
    }

    /// The percentage of inputs in which every number is small. Those have many
    /// ties, and a brute force can answer them. Large ones are for overflow.
    fn share_with_small_values(self) -> usize {
        match self {
            Self::Minimum | Self::Tiny | Self::Small => 50,
            Self::Medium => 30,
            Self::Large | Self::OneMaximum => 15,
            Self::AllMaximum => 0,
        }
    }
}

pub(super) struct Plan {
    /// With none, sizes are least and values are uniform.
    pub variety: Option<Variety>,
    pub most_values: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Variety {
    pub theme: Theme,
    /// The size that makes the input as large as its scale.
    pub lead: Option<VariableId>,
    /// How far every number may be from its simplest value.
    pub reach: Option<i128>,
}

impl Plan {
    pub fn plain(most_values: usize) -> Self {
        Self {
            variety: None,
            most_values,
        }
    }

    pub fn varied(spec: &Spec, theme: Theme, most_values: usize, dice: &mut Dice) -> Self {
        let Theme { scale, style, .. } = theme;
        let dimensions = spec.dimensions();
        let has_small_values = match style {
            Style::Varied => dice.percent(scale.share_with_small_values()),
            _ => style == Style::Ties,
        };
        let lead = match theme.only_size {
            Some(index) => dimensions.get(index).copied(),
            None => dice.pick(&dimensions).filter(|_| scale > Scale::Small),
        };
        let variety = Variety {
            theme,
            lead,
            reach: has_small_values.then(|| small_reach(dice)),
        };
        Self {
            variety: Some(variety),
            most_values,
        }
    }
}

impl Variety {
    /// Whether `variable` is to be as large as the scale allows.
    pub fn leads(self, variable: VariableId) -> bool {
        self.lead == Some(variable) || self.theme.scale == Scale::AllMaximum
    }
}

pub(super) fn small_reach(dice: &mut Dice) -> i128 {
    dice.weighted(&[(1, 1), (2, 2), (4, 3), (9, 4), (20, 3), (99, 2)])
}
