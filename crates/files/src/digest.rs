//! SHA-256 digests, in hexadecimal.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use crate::input;

/// A file is hashed a block at a time, so that it need not fit in memory.
const BLOCK_BYTES: usize = 64 * 1024;

pub fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

pub fn sha256_of_file(path: &Path) -> Result<String> {
    let mut file = input::open(path)?;
    let mut hasher = Sha256::new();
    let mut block = vec![0; BLOCK_BYTES];
    loop {
        let length = file
            .read(&mut block)
            .with_context(|| format!("cannot read {}", input::name(path)))?;
        if length == 0 {
            return Ok(hex::encode(hasher.finalize()));
        }
        hasher.update(&block[..length]);
    }
}
