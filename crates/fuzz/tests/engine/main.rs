//! The engine on problems that have nothing to do with Jailbreak. Every
//! solution is simulated, so no test depends on the speed of the machine.

mod causes;
mod hunting;
mod reversing;
mod searching;
mod sorting;
