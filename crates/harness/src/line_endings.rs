//! The ways in which judges' input files end their lines.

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
    pub fn apply(self, mut text: Vec<u8>) -> Vec<u8> {
        match self {
            Self::Contest => text,
            Self::Crlf => {
                let lines: Vec<&[u8]> = text.split(|&byte| byte == b'\n').collect();
                lines.join(&b"\r\n"[..])
            }
            Self::NoFinalNewline => {
                text.pop();
                text
            }
        }
    }
}
