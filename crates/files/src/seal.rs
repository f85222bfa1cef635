//! The last key of a manifest, which is the digest of all the text before it.
//! It shows whether the manifest was edited.

use std::io::{self, Write};

use memchr::memmem;
use sha2::{Digest, Sha256};

const KEY: &str = "\"manifest_sha256\"";

/// Writes a JSON object and seals it. The caller writes all but the closing
/// brace, and then calls [`Self::finish`].
pub struct Sealer<W> {
    out: W,
    hasher: Sha256,
}

impl<W: Write> Sealer<W> {
    pub fn new(out: W) -> Self {
        Self {
            out,
            hasher: Sha256::new(),
        }
    }

    /// Adds the key, and closes the object.
    pub fn finish(mut self) -> io::Result<()> {
        self.write_all(b",\n  ")?;
        let digest = self.hasher.finalize();
        self.out.write_all(ending(&digest).as_bytes())
    }
}

impl<W: Write> Write for Sealer<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = self.out.write(bytes)?;
        self.hasher.update(&bytes[..length]);
        Ok(length)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// The text of a sealed object from the key onwards.
fn ending(digest: &[u8]) -> String {
    format!("{KEY}: \"{}\"\n}}\n", hex::encode(digest))
}

/// The JSON `object`, with the key added.
pub fn sealed(object: &[u8]) -> io::Result<Vec<u8>> {
    let members = object.trim_ascii_end().strip_suffix(b"}").unwrap_or(object);
    let mut bytes = Vec::new();
    let mut sealer = Sealer::new(&mut bytes);
    sealer.write_all(members.trim_ascii_end())?;
    sealer.finish()?;
    Ok(bytes)
}

/// Whether `manifest` has changed since it was sealed. A manifest of format 1
/// may have no seal, and then nothing shows an edit.
pub fn is_broken(manifest: &[u8]) -> bool {
    let Some(start) = memmem::rfind(manifest, KEY.as_bytes()) else {
        return false;
    };
    let (text, rest) = manifest.split_at(start);
    rest != ending(&Sha256::digest(text)).as_bytes()
}
