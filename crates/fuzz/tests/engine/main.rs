//! The engine on a problem that has nothing to do with Jailbreak. Every
//! solution is simulated, so no test depends on the speed of the machine.

mod causes;
mod hunting;
mod searching;
mod sorting;
