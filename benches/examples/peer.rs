//! Answers standard input with the `pathfinding` crate, so that `scripts/speed.py` can time it as a process.

use std::io::{self, BufWriter, Write};

use jailbreak_benches::Peer;
use jailbreak_core::{Reader, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut out = BufWriter::new(io::stdout());
    for map in Reader::new(io::stdin()) {
        writeln!(out, "{}", Peer.solve(&map?)?)?;
    }
    Ok(out.flush()?)
}
