//! Kinds of input that a caller can ask for by name, so that a test set has
//! each by design and not by chance.

use super::plan::Scale;
use crate::model::{Demand, VariableId};
use crate::spec::Spec;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub scale: Scale,
    pub style: Style,
    /// That of every connected graph. With none, each has any.
    pub shape: Option<TreeShape>,
    /// The only size that grows with the scale, as an index into
    /// [`Spec::size_names`]. The others are then least.
    pub only_size: Option<usize>,
}

/// What the values of every list are like. It displays as its name.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Style {
    Varied,
    Uniform,
    Least,
    Greatest,
    NearGreatest,
    Extremes,
    LogUniform,
    Ties,
    Few,
    Constant,
    Sparse,
    Runs,
    Walk,
    Ascending,
    Descending,
    Crossed,
    Palindrome,
    Periodic,
}

/// The spanning tree that a graph starts with. It displays as a noun phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum TreeShape {
    #[strum(to_string = "a path")]
    Path,
    #[strum(to_string = "a star")]
    Star,
    #[strum(to_string = "a binary tree")]
    Binary,
    /// A path with leaves along it.
    #[strum(to_string = "a caterpillar")]
    Caterpillar,
    /// A path with a star at its end.
    #[strum(to_string = "a broom")]
    Broom,
    #[strum(to_string = "a shallow tree")]
    Shallow,
    /// Each vertex hangs from one of the last few.
    #[strum(to_string = "a deep tree")]
    Deep,
    /// A broom, whose every vertex is also joined to its hub. It sets the weights of
    /// the edges too, and has half as many vertices as it could, to leave room.
    #[strum(to_string = "a fan that is hard for shortest paths")]
    Fan,
}

impl Theme {
    /// For a spec that [has a weighted graph](Spec::has_weighted_graph). Other values
    /// are least, so that a search starts at the first vertex.
    pub const FAN: Self = Self::new(Scale::AllMaximum, Style::Least).shaped(TreeShape::Fan);

    pub const fn new(scale: Scale, style: Style) -> Self {
        Self {
            scale,
            style,
            shape: None,
            only_size: None,
        }
    }

    #[must_use]
    pub const fn shaped(self, shape: TreeShape) -> Self {
        Self {
            shape: Some(shape),
            ..self
        }
    }
}

impl From<Scale> for Theme {
    fn from(scale: Scale) -> Self {
        Self::new(scale, Style::Varied)
    }
}

impl Style {
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// As a noun phrase.
    pub fn description(self) -> &'static str {
        match self {
            Self::Varied => "a random style for each name",
            Self::Uniform => "uniform random values",
            Self::Least => "the least values",
            Self::Greatest => "the greatest values",
            Self::NearGreatest => "values near the greatest",
            Self::Extremes => "values at both bounds",
            Self::LogUniform => "values of every order of magnitude",
            Self::Ties => "small values with many ties",
            Self::Few => "a few different values",
            Self::Constant => "equal values",
            Self::Sparse => "one value with rare exceptions",
            Self::Runs => "runs of equal values",
            Self::Walk => "values that change in small steps",
            Self::Ascending => "ascending values",
            Self::Descending => "descending values",
            Self::Crossed => "lists that ascend and descend in turn",
            Self::Palindrome => "palindromes",
            Self::Periodic => "a repeating pattern",
        }
    }
}

impl Spec {
    /// The sizes that can be chosen freely, such as `N` and `len(S)`.
    pub fn size_names(&self) -> Vec<String> {
        let sizes = self.dimensions().into_iter();
        sizes.map(|size| self.quantity_name(size)).collect()
    }

    /// Whether [`Theme::shape`] has any effect.
    pub fn has_connected_graph(&self) -> bool {
        let mut demands = self.rules.iter().map(|rule| &rule.demand);
        demands.any(|demand| matches!(demand, Demand::Connected(_)))
    }

    pub(crate) fn dimensions(&self) -> Vec<VariableId> {
        let mut dimensions = self.order.clone();
        dimensions.retain(|&variable| self.is_dimension(variable));
        dimensions
    }
}
