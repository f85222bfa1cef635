//! Whether a setter's rules stay within the sizes at which the known faults are
//! simulated.

use super::rules::Rules;

impl Rules {
    /// Why the known faults say nothing about some of the tests, if that is so.
    pub fn without_known_faults(&self) -> Option<String> {
        let of_groups = self.groups.iter().map(|group| &group.constraints);
        let too_large = of_groups
            .chain([&self.constraints])
            .find(|constraints| !constraints.allows_known_faults())?;
        Some(format!(
            "no known fault was tried at the size {}, since they are simulated \
             only for sides up to 100",
            too_large.size
        ))
    }
}
