//! What a launcher and a program's server say to each other: a line in for each
//! run, and a line out.
//!
//! | Line   | Fields                                                     | Between them |
//! |--------|------------------------------------------------------------|--------------|
//! | Order  | The number of variables, each as `NAME=VALUE`, the arguments | NUL        |
//! | Report | A status as `waitpid` gives it, microseconds, kilobytes    | A space      |
//!
//! The CPU time and the peak memory in a report are those of the server's child, or 0
//! if it has none.

#![cfg_attr(
    not(target_os = "linux"),
    expect(dead_code, reason = "only Linux has servers")
)]

use std::ffi::OsString;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::warm::Serving;

#[derive(Serialize, Deserialize)]
pub(crate) struct Order {
    pub line: String,
    pub serving: Serving,
}

#[derive(Clone, Copy)]
pub(crate) struct Report {
    pub wait_status: i32,
    pub time: Duration,
    /// Bytes.
    pub memory: u64,
}

impl Order {
    /// `None` unless all is printable ASCII, which every server reads alike.
    pub fn new(
        serving: Serving,
        variables: &[(String, String)],
        arguments: &[OsString],
    ) -> Option<Self> {
        let mut fields = vec![variables.len().to_string()];
        for (name, value) in variables {
            fields.push(format!("{name}={value}"));
        }
        for argument in arguments {
            fields.push(argument.to_str()?.into());
        }
        let mut bytes = fields.iter().flat_map(|field| field.bytes());
        let is_printable = bytes.all(|byte| matches!(byte, b' '..=b'~'));
        is_printable.then(|| Self {
            line: fields.join("\0") + "\n",
            serving,
        })
    }
}

impl Report {
    pub fn parse(line: &[u8]) -> Option<Self> {
        let mut fields = str::from_utf8(line).ok()?.split_whitespace();
        Some(Self {
            wait_status: fields.next()?.parse().ok()?,
            time: Duration::from_micros(fields.next()?.parse().ok()?),
            memory: fields.next()?.parse::<u64>().ok()? << 10,
        })
    }
}
