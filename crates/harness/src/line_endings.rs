//! The ways in which judges' input files end their lines.

use std::io;

use jailbreak_judge::Content;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum LineEndings {
    /// LF after every line, as in the contest.
    Contest,
    Crlf,
    /// LF after every line but the last.
    NoFinalNewline,
}

impl LineEndings {
    /// Gives these endings to `text`, which has LF after every line.
    pub fn apply(self, text: Content) -> io::Result<Content> {
        Ok(match self {
            Self::Contest => text,
            Self::Crlf => {
                let bytes = text.to_bytes()?;
                let lines: Vec<&[u8]> = bytes.split(|&byte| byte == b'\n').collect();
                lines.join(&b"\r\n"[..]).into()
            }
            Self::NoFinalNewline => text.slice(0, text.len().saturating_sub(1))?.into(),
        })
    }
}
