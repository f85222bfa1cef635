//! The runtimes that do not find a run's limits by themselves.

use crate::Limits;
use crate::stack::StackSize;

/// A runtime gets at least this heap, whatever the limit on memory is.
const LEAST_HEAP_MEGABYTES: u64 = 16;

/// A runtime that sizes its heap and its stack without regard to the limits,
/// unless flags tell it otherwise.
#[derive(Clone, Copy)]
pub(crate) enum Runtime {
    Jvm,
    Node,
}

impl Runtime {
    pub fn memory_flags(self, limits: &Limits, stack: StackSize) -> [String; 2] {
        let heap = limits.megabytes.max(LEAST_HEAP_MEGABYTES);
        match self {
            Self::Jvm => [
                format!("-Xmx{heap}m"),
                format!("-Xss{}m", stack.jvm_megabytes()),
            ],
            Self::Node => [
                format!("--max-old-space-size={heap}"),
                format!("--stack-size={}", stack.node_kilobytes()),
            ],
        }
    }
}
