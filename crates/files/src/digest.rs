//! SHA-256 digests, in hexadecimal.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use crate::input::{name, open};

pub fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

pub fn sha256_of_file(path: &Path) -> Result<String> {
    let (mut file, mut hasher, mut block) = (open(path)?, Sha256::new(), vec![0; 1 << 16]);
    while let length @ 1.. = file
        .read(&mut block)
        .with_context(|| format!("cannot read {}", name(path)))?
    {
        hasher.update(&block[..length]);
    }
    Ok(hex::encode(hasher.finalize()))
}
