//! Counting the instructions that a program executes.
//!
//! That needs Linux, and a processor whose counters the user may read. Most
//! virtual machines and containers hide them.

pub(crate) use self::system::InstructionCounter;

#[cfg(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
))]
mod system {
    use perf_event::events::{Event, Hardware};
    use perf_event::{Builder, Counter};

    /// Counts, in user mode, for the processes that this thread starts from now
    /// on and for all their descendants.
    pub(crate) struct InstructionCounter(Counter);

    impl InstructionCounter {
        pub fn start() -> Option<Self> {
            Self::for_event(Hardware::INSTRUCTIONS.into())
        }

        /// The counter stays off in this process. Each child inherits a copy,
        /// which its `exec` turns on.
        fn for_event(event: Event) -> Option<Self> {
            let mut builder = Builder::new().kind(event);
            builder.inherit(true).enable_on_exec(true);
            builder.build().ok().map(Self)
        }

        /// `None` if the kernel lent the hardware to another counter meanwhile,
        /// since the count is then short.
        pub fn finish(mut self) -> Option<u64> {
            let reading = self.0.read_count_and_time().ok()?;
            let is_whole = reading.time_running == reading.time_enabled;
            (is_whole && reading.count > 0).then_some(reading.count)
        }
    }

    #[cfg(test)]
    mod tests {
        use std::hint::black_box;
        use std::process::Command;

        use perf_event::events::Software;

        use super::*;

        /// Page faults stand in for instructions, since they need no hardware.
        /// `None` where the user may not count even those.
        fn page_faults(script: &str) -> Option<u64> {
            let counter = InstructionCounter::for_event(Software::PAGE_FAULTS.into())?;
            black_box(vec![1_u8; 64 << 20]);
            Command::new("sh").args(["-c", script]).status().unwrap();
            Some(counter.finish().unwrap())
        }

        #[test]
        fn descendants_are_counted_and_the_starter_is_not() {
            let Some(alone) = page_faults(":") else {
                return;
            };
            let script = "for i in 1 2 3 4 5 6 7 8 9; do sh -c :; done";
            let with_children = page_faults(script).unwrap();
            assert!(with_children > 5 * alone, "{alone}, {with_children}");
        }
    }
}

#[cfg(not(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
)))]
mod system {
    /// This system has none.
    pub(crate) enum InstructionCounter {}

    impl InstructionCounter {
        pub fn start() -> Option<Self> {
            None
        }

        pub fn finish(self) -> Option<u64> {
            match self {}
        }
    }
}
