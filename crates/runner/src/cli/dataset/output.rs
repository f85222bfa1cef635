//! Where a dataset goes, and writing it there.

use std::path::PathBuf;

use anyhow::Result;
use jailbreak_batch::interrupt;
use jailbreak_files::{Destination, Folder, Writer, named_file, seal};
use jailbreak_fuzz::dataset::{Dataset, Publishable, Written};
use jailbreak_harness::Error;
use jailbreak_package::Format;
use jailbreak_package::write::is_script;

use super::archive;
use super::ownership::{self, ZIP};

pub enum DatasetOutput {
    /// The dataset's files, in a folder.
    Folder(Box<Folder>),
    /// A zip with the usual name, in a folder.
    ZipInFolder(Box<Folder>),
    /// A zip that the user has named.
    NamedZip(Destination),
}

impl DatasetOutput {
    /// Fails now, before the work, if the results could not be written.
    /// `inputs` must not be overwritten.
    pub fn claim(destination: Destination, format: Format, inputs: &[PathBuf]) -> Result<Self> {
        let is_zip = format == Format::Domjudge;
        if is_zip
            && let Some(path) = &destination.path
            && destination.names_file(&[ZIP])
        {
            named_file::refuse_existing(path, Writer::Dataset, destination.force)?;
            return Ok(Self::NamedZip(destination));
        }
        let contents = ownership::contents(format);
        let folder = Box::new(destination.claim(contents, inputs)?);
        if is_zip {
            Ok(Self::ZipInFolder(folder))
        } else {
            Ok(Self::Folder(folder))
        }
    }

    /// Returns the path of the folder or of the zip, and what it holds.
    pub fn write<P: Publishable>(self, dataset: &Dataset<'_, P>) -> Result<(PathBuf, Written<P>)> {
        match self {
            Self::Folder(mut folder) => {
                let written = write_files(dataset, &folder)?;
                folder.commit()?;
                Ok((folder.path.clone(), written))
            }
            Self::ZipInFolder(mut folder) => {
                let (zip, written) = archive::build(dataset)?;
                let path = folder.write(ZIP, &zip)?;
                folder.commit()?;
                Ok((path, written))
            }
            Self::NamedZip(destination) => {
                let (zip, written) = archive::build(dataset)?;
                let path = destination.write_one(Writer::Dataset, &[ZIP], &zip, &[])?;
                Ok((path, written))
            }
        }
    }
}

fn write_files<P: Publishable>(
    dataset: &Dataset<'_, P>,
    folder: &Folder,
) -> Result<Written<P>, Error> {
    dataset.write(
        &|name, bytes| {
            interrupt::CANCEL.check()?;
            write_file(folder, name, bytes).map_err(|error| Error::System(format!("{error:#}")))
        },
        interrupt::CANCEL,
    )
}

/// A manifest is sealed, so that a later command can tell if it was edited.
fn write_file(folder: &Folder, name: &str, bytes: &[u8]) -> Result<()> {
    if Format::MANIFESTS.contains(&name) {
        folder.write(name, &seal::sealed(bytes)?)?;
    } else {
        folder.write(name, bytes)?;
    }
    if is_script(name) {
        folder.make_executable(name)?;
    }
    Ok(())
}
