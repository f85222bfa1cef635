//! How large a run's stack is. Every rule about that is here.
//!
//! The stack may take all of the memory limit, unless a [`Stack`] reduces it.
//! Each way to apply that size has bounds of its own, so each takes its number
//! from this module:
//!
//! | Applied by          | Number                        |
//! |---------------------|-------------------------------|
//! | `setrlimit`         | [`StackSize::process_bytes`]  |
//! | The JVM's flag      | [`StackSize::jvm_megabytes`]  |
//! | Node's flag         | [`StackSize::node_kilobytes`] |
//! | A linker on Windows | [`WINDOWS_LINKED_BYTES`]      |

use crate::{Limits, platform};

/// A stack of this many megabytes is enough on any judge, and is about all that
/// macOS allows.
pub const AMPLE_STACK: u64 = 60;

/// On Windows the linker sets the size, so it is the same for every run. This
/// is half the default limit on memory, so that an endless recursion ends as a
/// stack overflow even beside large arrays.
pub(crate) const WINDOWS_LINKED_BYTES: u64 = 128 << 20;

/// A runtime that is given a smaller stack for the program still needs room for
/// itself.
const LEAST_PROCESS_MEGABYTES: u64 = 8;

/// The JVM refuses a larger stack. Node is given no more than that either.
const MOST_RUNTIME_MEGABYTES: u64 = 1024;

/// Node is told of only this much of each megabyte, because V8 must notice the
/// end of the stack before the system does.
const NODE_KILOBYTES_PER_MEGABYTE: u64 = 900;

/// What Node has unless a flag changes it.
const NODE_DEFAULT_KILOBYTES: u64 = 984;

/// The stack that Node for Windows is linked with.
const NODE_ON_WINDOWS_MEGABYTES: u64 = 8;

/// The size of a reduced stack.
#[derive(Clone, Copy, Debug)]
pub enum Stack {
    /// Of the size that it would otherwise have.
    Share(f64),
    Megabytes(u64),
}

/// The machine's hard limit on the stack, if there is one. On macOS it is just
/// under 64.
pub fn largest_stack_megabytes() -> Option<u64> {
    platform::hard_stack_limit_bytes().map(|bytes| bytes >> 20)
}

/// The stack of one run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StackSize {
    /// What the program is meant to have.
    megabytes: u64,
    /// `u64::MAX` if the machine has no limit.
    hard_limit_bytes: u64,
}

impl StackSize {
    pub fn new(limits: &Limits, reduced: Option<Stack>) -> Self {
        let whole = Self {
            megabytes: limits.megabytes,
            hard_limit_bytes: platform::hard_stack_limit_bytes().unwrap_or(u64::MAX),
        };
        reduced.map_or(whole, |reduced| whole.reduced_to(reduced))
    }

    fn reduced_to(self, reduced: Stack) -> Self {
        let whole = self.allowed_megabytes();
        let megabytes = match reduced {
            Stack::Share(share) => (whole as f64 * share) as u64,
            Stack::Megabytes(megabytes) => megabytes.min(whole),
        };
        Self { megabytes, ..self }
    }

    /// The soft limit of the process.
    pub fn process_bytes(self) -> u64 {
        (self.process_megabytes() << 20).min(self.hard_limit_bytes)
    }

    /// The JVM allocates its stacks by itself, so the hard limit does not
    /// apply.
    pub fn jvm_megabytes(self) -> u64 {
        self.megabytes.min(MOST_RUNTIME_MEGABYTES)
    }

    /// Node runs on the stack of the process, so it must not expect more than
    /// that has.
    pub fn node_kilobytes(self) -> u64 {
        let most = if cfg!(windows) {
            NODE_ON_WINDOWS_MEGABYTES
        } else {
            MOST_RUNTIME_MEGABYTES
        };
        let megabytes = self.allowed_megabytes().min(most);
        (megabytes * NODE_KILOBYTES_PER_MEGABYTE).max(NODE_DEFAULT_KILOBYTES)
    }

    /// The hard limit in megabytes, if it leaves the process a stack that is
    /// neither what it was meant to have nor ample.
    pub fn unfair_hard_limit(self) -> Option<u64> {
        let fair = self.process_megabytes().min(AMPLE_STACK);
        let hard_limit = self.hard_limit_megabytes();
        (hard_limit < fair).then_some(hard_limit)
    }

    /// What the process is meant to have, for the program and its runtime.
    fn process_megabytes(self) -> u64 {
        self.megabytes.max(LEAST_PROCESS_MEGABYTES)
    }

    /// As much of the program's stack as the machine allows.
    fn allowed_megabytes(self) -> u64 {
        self.megabytes.min(self.hard_limit_megabytes())
    }

    fn hard_limit_megabytes(self) -> u64 {
        self.hard_limit_bytes >> 20
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NO_LIMIT: u64 = u64::MAX;
    const MACOS_LIMIT: u64 = 65_520 << 10;

    fn stack(megabytes: u64, hard_limit_bytes: u64) -> StackSize {
        StackSize {
            megabytes,
            hard_limit_bytes,
        }
    }

    #[test]
    fn a_process_has_at_least_8_megabytes_unless_the_machine_forbids_it() {
        assert_eq!(stack(256, NO_LIMIT).process_bytes(), 256 << 20);
        assert_eq!(stack(1, NO_LIMIT).process_bytes(), 8 << 20);
        assert_eq!(stack(256, MACOS_LIMIT).process_bytes(), MACOS_LIMIT);
        assert_eq!(stack(1, 4 << 20).process_bytes(), 4 << 20);
    }

    #[test]
    fn a_reduction_starts_from_what_the_machine_allows() {
        let whole = stack(256, MACOS_LIMIT);
        assert_eq!(whole.reduced_to(Stack::Share(0.5)).megabytes, 31);
        assert_eq!(whole.reduced_to(Stack::Megabytes(1)).megabytes, 1);
        assert_eq!(whole.reduced_to(Stack::Megabytes(100)).megabytes, 63);
    }

    #[test]
    fn the_jvm_is_bound_by_its_own_limit_alone() {
        assert_eq!(stack(1, NO_LIMIT).jvm_megabytes(), 1);
        assert_eq!(stack(512, MACOS_LIMIT).jvm_megabytes(), 512);
        assert_eq!(stack(4096, NO_LIMIT).jvm_megabytes(), 1024);
    }

    #[cfg(unix)]
    #[test]
    fn node_expects_less_than_the_process_has() {
        assert_eq!(stack(1, NO_LIMIT).node_kilobytes(), 984);
        assert_eq!(stack(512, MACOS_LIMIT).node_kilobytes(), 63 * 900);
        assert_eq!(stack(4096, NO_LIMIT).node_kilobytes(), 1024 * 900);
    }

    #[test]
    fn a_hard_limit_is_fair_if_it_is_ample_or_all_that_was_wanted() {
        assert_eq!(stack(256, MACOS_LIMIT).unfair_hard_limit(), None);
        assert_eq!(stack(16, 16 << 20).unfair_hard_limit(), None);
        assert_eq!(stack(256, 16 << 20).unfair_hard_limit(), Some(16));
    }
}
