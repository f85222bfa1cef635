//! Reads the maps on standard input and prints how many there are, so that
//! `scripts/speed.py` can time the reader.

use std::io;

use jailbreak_core::{ReadError, Reader};

fn main() -> Result<(), ReadError> {
    let mut count: u64 = 0;
    for map in Reader::new(io::stdin()) {
        map?;
        count += 1;
    }
    println!("{count}");
    Ok(())
}
