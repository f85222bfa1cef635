//! Writing the contest format.

use std::io::{self, Write};

use crate::Map;

/// Writes one case: its header and its rows. It writes row by row, so give it a
/// buffered writer.
///
/// # Errors
/// Those of `out`.
pub fn write_map(mut out: impl Write, map: &Map) -> io::Result<()> {
    writeln!(out, "{} {}", map.height(), map.width())?;
    for row in map.rows() {
        out.write_all(row)?;
        out.write_all(b"\n")?;
    }
    Ok(())
}

/// Writes a whole file: the case count, then every case.
///
/// # Errors
/// Those of `out`.
pub fn write_maps(mut out: impl Write, maps: &[Map]) -> io::Result<()> {
    writeln!(out, "{}", maps.len())?;
    maps.iter().try_for_each(|map| write_map(&mut out, map))
}
