//! Reads the maps on standard input and prints how many there are, so that
//! `scripts/speed.py` can time the reader.

use std::io;

use jailbreak_core::{ReadError, Reader};

fn main() -> Result<(), ReadError> {
    let count = Reader::new(io::stdin()).try_fold(0_u64, |count, map| map.map(|_| count + 1))?;
    println!("{count}");
    Ok(())
}
