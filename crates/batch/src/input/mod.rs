//! Where the maps of a run come from.

mod input_file;
pub mod maps;
pub mod printing;
pub mod source;
