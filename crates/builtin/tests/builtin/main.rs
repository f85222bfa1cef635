//! The engine on Jailbreak, as one binary. Every solution is in-process, and no
//! test depends on the speed of the machine.

mod catalogue;
mod datasets;
mod diagnosis;
mod edits;
mod hunting;
mod mistakes;
mod shrinking;
mod slow_programs;
mod solutions;
mod unlisted_faults;
