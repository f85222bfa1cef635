//! Which files of a folder belong to a dataset, and so may be replaced.

use std::fs;
use std::path::{Path, PathBuf};

use jailbreak_files::file::{has_digest, unedited_tests};
use jailbreak_files::{Contents, Ownership, Writer, seal};
use jailbreak_package::Format;
use jailbreak_package::manifest::ListedFiles;

/// DOMjudge takes the problem's identifier from this name.
pub const ZIP: &str = "jailbreak.zip";

/// The start of a new folder's name.
const STEM: &str = "jailbreak-dataset-";

/// The package tools accept only letters and digits in the folder's name.
const PACKAGE_STEM: &str = "jailbreak";

/// What a folder holds of a dataset in `format`.
pub fn contents(format: Format) -> Contents {
    let by_manifest = Ownership::Manifest(own_files);
    match format {
        Format::Flat => Contents::new(STEM, &[Format::JSON_MANIFEST], by_manifest),
        Format::Oj => Contents::new(STEM, &[Format::BARE_MANIFEST], by_manifest),
        Format::Icpc | Format::Kattis | Format::Dmoj => {
            Contents::new(PACKAGE_STEM, &[Format::JSON_MANIFEST], by_manifest)
        }
        Format::Domjudge => Contents::new(PACKAGE_STEM, &[ZIP], Ownership::Record(Writer::Dataset)),
    }
}

/// The first manifest in `folder` that can be read and what it lists, less what
/// the user has edited.
fn own_files(folder: &Path) -> Vec<PathBuf> {
    Format::MANIFESTS
        .into_iter()
        .find_map(|manifest| unedited_files(folder, manifest))
        .unwrap_or_default()
}

/// `None` if `manifest` cannot be read.
fn unedited_files(folder: &Path, manifest: &str) -> Option<Vec<PathBuf>> {
    let bytes = fs::read(folder.join(manifest)).ok()?;
    let ListedFiles { tests, other_files } = serde_json::from_slice(&bytes).ok()?;

    let mut files = Vec::new();
    if !seal::is_broken(&bytes) {
        files.push(manifest.into());
    }
    let digests = tests
        .into_iter()
        .map(|test| [(test.input, test.sha256), (test.answer, test.answer_sha256)]);
    files.extend(unedited_tests(folder, digests));
    for (name, digest) in other_files {
        if has_digest(folder, name.as_ref(), &digest) {
            files.push(name.into());
        }
    }
    Some(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_claimed_for_the_manifest_that_its_format_writes() {
        for format in Format::ALL {
            if format != Format::Domjudge {
                assert_eq!(contents(format).files, [format.manifest()]);
            }
        }
    }
}
