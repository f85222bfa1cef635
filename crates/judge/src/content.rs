//! The bytes of an input, an answer or an output, which may be too many to hold
//! in memory.

use std::fmt;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::scratch::Scratch;

/// So many bytes of a content that is on disk are also in memory.
const START_BYTES: u64 = 64 << 10;

/// What a program prints stays in memory up to this many bytes.
const MOST_BYTES_IN_MEMORY: u64 = 1 << 20;

/// Bytes in memory, or in a file if there are many. A clone shares them.
#[derive(Clone, Default)]
pub struct Content(Arc<Stored>);

#[derive(Default)]
struct Stored {
    text: String,
    length: u64,
    place: Place,
    digest: OnceLock<u64>,
}

/// Where the exact bytes are.
#[derive(Default)]
enum Place {
    #[default]
    Text,
    /// They are not UTF-8, so the text has only an approximation.
    Bytes(Vec<u8>),
    File {
        path: PathBuf,
        /// The folder of a temporary file, which goes with the last clone.
        _folder: Option<Scratch>,
    },
}

/// A buffered reader that can seek.
pub trait ContentReader: BufRead + Seek {}

impl<T: BufRead + Seek> ContentReader for T {}

impl Content {
    /// The contents of an ordinary file. A large one is read only on demand, so
    /// it must stay in place.
    pub fn of_file(path: &Path) -> io::Result<Self> {
        if path.metadata()?.len() <= START_BYTES {
            return fs::read(path).map(Self::from);
        }
        Self::in_file(std::path::absolute(path)?, None)
    }

    /// All that `source` gives, in a temporary file if that is much.
    pub fn collect(mut source: impl Read) -> io::Result<Self> {
        let mut start = Vec::new();
        let mut limited = source.by_ref().take(MOST_BYTES_IN_MEMORY + 1);
        if limited.read_to_end(&mut start)? as u64 <= MOST_BYTES_IN_MEMORY {
            return Ok(start.into());
        }
        let folder = Scratch::folder()?;
        let path = folder.path().join("content");
        io::copy(&mut start.chain(source), &mut File::create(&path)?)?;
        Self::in_file(path, Some(folder))
    }

    fn in_file(path: PathBuf, folder: Option<Scratch>) -> io::Result<Self> {
        let file = File::open(&path)?;
        let length = file.metadata()?.len();
        let mut start = Vec::new();
        file.take(START_BYTES).read_to_end(&mut start)?;
        Ok(Self(Arc::new(Stored {
            text: String::from_utf8_lossy(&start).into_owned(),
            length,
            place: Place::File {
                path,
                _folder: folder,
            },
            digest: OnceLock::new(),
        })))
    }

    /// A hash that tells contents apart within one process. It is worked out
    /// once.
    pub fn digest(&self) -> io::Result<u64> {
        if let Some(&known) = self.0.digest.get() {
            return Ok(known);
        }
        let mut hasher = DefaultHasher::new();
        let mut reader = self.open()?;
        while let block @ [_, ..] = reader.fill_buf()? {
            hasher.write(block);
            let length = block.len();
            reader.consume(length);
        }
        Ok(*self.0.digest.get_or_init(|| hasher.finish()))
    }

    /// The number of bytes.
    pub fn len(&self) -> u64 {
        self.0.length
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// All of it as text if it [is in memory](Self::is_in_memory), and
    /// otherwise only its start.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    pub fn is_in_memory(&self) -> bool {
        !matches!(self.0.place, Place::File { .. })
    }

    /// Reads the exact bytes, from the first.
    pub fn open(&self) -> io::Result<Box<dyn ContentReader + '_>> {
        Ok(match &self.0.place {
            Place::Text => Box::new(Cursor::new(&self.0.text)),
            Place::Bytes(bytes) => Box::new(Cursor::new(bytes)),
            Place::File { path, .. } => {
                let file = File::open(path)?;
                Box::new(BufReader::with_capacity(START_BYTES as usize, file))
            }
        })
    }

    /// At most `length` bytes, from the one at `offset`.
    pub fn slice(&self, offset: u64, length: u64) -> io::Result<Vec<u8>> {
        let mut reader = self.open()?;
        reader.seek(SeekFrom::Start(offset))?;
        let mut bytes = Vec::new();
        reader.take(length).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        self.slice(0, self.len())
    }

    /// The path of a file that holds it. That is `spare`, newly written, unless
    /// it is in a file already.
    pub fn as_file(&self, spare: PathBuf) -> io::Result<PathBuf> {
        if let Place::File { path, .. } = &self.0.place {
            return Ok(path.clone());
        }
        io::copy(&mut self.open()?, &mut File::create(&spare)?)?;
        Ok(spare)
    }

    fn has_same_bytes_as(&self, other: &Self) -> io::Result<bool> {
        for offset in (0..self.len()).step_by(MOST_BYTES_IN_MEMORY as usize) {
            let own = self.slice(offset, MOST_BYTES_IN_MEMORY)?;
            if own != other.slice(offset, MOST_BYTES_IN_MEMORY)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl From<String> for Content {
    fn from(text: String) -> Self {
        Self(Arc::new(Stored {
            length: text.len() as u64,
            text,
            ..Stored::default()
        }))
    }
}

impl From<&str> for Content {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Vec<u8>> for Content {
    fn from(bytes: Vec<u8>) -> Self {
        let bytes = match String::from_utf8(bytes) {
            Ok(text) => return text.into(),
            Err(error) => error.into_bytes(),
        };
        Self(Arc::new(Stored {
            text: String::from_utf8_lossy(&bytes).into_owned(),
            length: bytes.len() as u64,
            place: Place::Bytes(bytes),
            digest: OnceLock::new(),
        }))
    }
}

/// A content whose file can no longer be read equals only its own clones.
impl PartialEq for Content {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.len() == other.len() && self.has_same_bytes_as(other).unwrap_or(false))
    }
}

impl fmt::Debug for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn large(last: u8) -> Content {
        let bytes = io::repeat(b'a').take(2 * MOST_BYTES_IN_MEMORY);
        Content::collect(bytes.chain(&[last][..])).unwrap()
    }

    #[test]
    fn a_large_content_is_whole_though_only_its_start_is_in_memory() {
        let content = large(b'z');
        assert_eq!(content.text().len() as u64, START_BYTES);
        assert_eq!(content.slice(content.len() - 2, 9).unwrap(), b"az");
        assert_eq!(content, large(b'z'));
        assert_ne!(content, large(b'y'));
    }

    #[test]
    fn a_temporary_file_goes_with_the_last_clone() {
        let content = large(b'z');
        let path = content.as_file(PathBuf::new()).unwrap();
        let clone = content.clone();
        drop(content);
        assert!(path.exists());
        drop(clone);
        assert!(!path.exists());
    }

    #[test]
    fn bytes_that_are_not_utf8_are_kept_exactly() {
        let content = Content::from(vec![0xe9]);
        assert_eq!(content.to_bytes().unwrap(), [0xe9]);
        assert_ne!(content, Content::from(vec![0xe8]));
    }
}
