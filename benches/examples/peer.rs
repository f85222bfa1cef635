//! Answers standard input with the `pathfinding` crate, so that
//! `scripts/speed.py` can time it as a process.

#[path = "../benches/workbench/peer.rs"]
mod peer;

use std::io::{self, BufWriter, Write};

use jailbreak_core::{Reader, Solver};

use self::peer::Peer;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut out = BufWriter::new(io::stdout());
    for map in Reader::new(io::stdin()) {
        let answer = Peer.solve(&map?)?;
        writeln!(out, "{answer}")?;
    }
    Ok(out.flush()?)
}
