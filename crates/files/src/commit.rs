//! Replacing several files of a folder as one step.
//!
//! No system call does that, so a commit first writes a plan of its moves, and
//! removes the plan when they are all done. Whoever next opens a folder with a
//! plan in it moves the files back. So a commit that is killed has not
//! happened.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use jailbreak_judge::scratch;
use serde::{Deserialize, Serialize};

use crate::file::{create_parent, is_inside, is_present};
use crate::lock::Lock;

/// The subfolder in which new files wait.
pub const STAGING: &str = ".jailbreak-staging";

// Both are in the staging folder.
const PLAN: &str = ".jailbreak-plan";
const REPLACED: &str = ".jailbreak-replaced";

/// Both lists are relative to the folder, and in the order in which their files
/// move.
#[derive(Serialize, Deserialize)]
pub(crate) struct MovePlan {
    /// These are set aside, and not yet removed, since the commit may have to
    /// be undone.
    outgoing: Vec<PathBuf>,
    /// These come from the staging folder.
    incoming: Vec<PathBuf>,
    /// One for each incoming file. It shows an edit that is made between a kill
    /// and the next command.
    stamps: Vec<SizeAndMtime>,
}

/// A file's length and the time of its last change, which a move keeps.
type SizeAndMtime = (u64, SystemTime);

fn stamp(path: &Path) -> io::Result<SizeAndMtime> {
    let file = path.symlink_metadata()?;
    Ok((file.len(), file.modified()?))
}

/// Whether a commit in `folder` is under way, or was killed.
pub fn is_half_done(folder: &Path) -> bool {
    folder.join(STAGING).join(PLAN).exists()
}

/// Undoes a commit that was killed, for a command that is about to read
/// `folder`.
pub fn recover(folder: &Path) -> Result<()> {
    if is_half_done(folder) {
        undo(folder, &Lock::acquire(folder)?)
    } else {
        Ok(())
    }
}

/// Undoes a commit that did not finish, if there is one. This may itself be
/// killed and repeated.
pub(crate) fn undo(folder: &Path, _lock: &Lock) -> Result<()> {
    if !is_half_done(folder) {
        return Ok(());
    }
    let path = folder.join(STAGING).join(PLAN);
    let read_and_undo = || -> Result<()> {
        let plan: MovePlan = serde_json::from_slice(&fs::read(&path)?)?;
        ensure!(
            plan.outgoing
                .iter()
                .chain(&plan.incoming)
                .all(|name| is_inside(name)),
            "its plan is damaged"
        );
        plan.move_back(folder)?;
        Ok(fs::remove_file(&path)?)
    };
    read_and_undo()
        .with_context(|| format!("cannot undo the unfinished write to {}", folder.display()))
}

impl MovePlan {
    pub fn new(folder: &Path, outgoing: Vec<PathBuf>, incoming: Vec<PathBuf>) -> io::Result<Self> {
        let staging = folder.join(STAGING);
        let stamps = incoming
            .iter()
            .map(|name| stamp(&staging.join(name)))
            .collect::<io::Result<_>>()?;
        Ok(Self {
            outgoing,
            incoming,
            stamps,
        })
    }

    /// If this fails, the folder is as it was, or else [`is_half_done`] holds.
    pub fn carry_out(&self, folder: &Path, lock: &Lock) -> Result<()> {
        scratch::uninterrupted(|| {
            self.move_all(folder)
                .inspect_err(|_| _ = undo(folder, lock))
        })
        .with_context(|| format!("cannot move the results into {}", folder.display()))
    }

    fn move_all(&self, folder: &Path) -> Result<()> {
        let staging = folder.join(STAGING);
        let aside = staging.join(REPLACED);
        let plan = staging.join(PLAN);
        if aside.exists() {
            fs::remove_dir_all(&aside)?;
        }
        let draft = plan.with_extension("new");
        fs::write(&draft, serde_json::to_vec(self)?)?;
        fs::rename(draft, &plan)?;

        for name in &self.outgoing {
            move_file(name, folder, &aside)?;
        }
        for name in &self.incoming {
            // A file that the user has closed to others stays closed when it is
            // replaced.
            if let Ok(replaced) = aside.join(name).metadata() {
                fs::set_permissions(staging.join(name), replaced.permissions())?;
            }
            move_file(name, &staging, folder)?;
        }
        remove_empty_parents(&self.outgoing, folder);
        Ok(fs::remove_file(plan)?)
    }

    fn move_back(&self, folder: &Path) -> Result<()> {
        let staging = folder.join(STAGING);
        let aside = staging.join(REPLACED);
        for (name, staged) in self.incoming.iter().zip(&self.stamps).rev() {
            let path = folder.join(name);
            if !is_present(&staging.join(name)) && is_present(&path) {
                ensure!(
                    stamp(&path)? == *staged,
                    "{} has your edits; move it first",
                    path.display()
                );
                move_file(name, folder, &staging)?;
            }
        }
        for name in self
            .outgoing
            .iter()
            .rev()
            .filter(|name| is_present(&aside.join(name)))
        {
            move_file(name, &aside, folder)?;
        }
        remove_empty_parents(&self.incoming, folder);
        Ok(())
    }
}

/// Never replaces a file.
fn move_file(name: &Path, from: &Path, to: &Path) -> Result<()> {
    let target = to.join(name);
    let rename = || {
        if is_present(&target) {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        create_parent(&target)?;
        fs::rename(from.join(name), &target)
    };
    rename().with_context(|| format!("cannot move a file to {}", target.display()))
}

fn remove_empty_parents(names: &[PathBuf], folder: &Path) {
    let parents = names.iter().flat_map(|name| name.ancestors().skip(1));
    for parent in parents.filter(|parent| !parent.as_os_str().is_empty()) {
        _ = fs::remove_dir(folder.join(parent));
    }
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    const OLD: [&str; 2] = ["list", "old/only"];
    const NEW: [&str; 2] = ["new/only", "list"];

    /// A folder in which a commit was killed after so many moves, and its plan.
    fn killed_after(moves: usize) -> (TempDir, MovePlan) {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path();
        let staging = folder.join(STAGING);
        let aside = staging.join(REPLACED);
        for (names, place, text) in [(OLD, folder, "old"), (NEW, &staging, "new")] {
            for path in names.map(|name| place.join(name)) {
                create_parent(&path)
                    .and_then(|()| fs::write(path, text))
                    .unwrap();
            }
        }
        let plan = MovePlan::new(
            folder,
            OLD.map(PathBuf::from).into(),
            NEW.map(PathBuf::from).into(),
        )
        .unwrap();
        fs::write(staging.join(PLAN), serde_json::to_vec(&plan).unwrap()).unwrap();
        let outgoing = OLD.map(|name| (name, folder, &*aside));
        let incoming = NEW.map(|name| (name, &*staging, folder));
        for (name, from, to) in outgoing.into_iter().chain(incoming).take(moves) {
            move_file(name.as_ref(), from, to).unwrap();
        }
        (scratch, plan)
    }

    #[test]
    fn a_commit_that_is_killed_after_any_move_is_undone_and_can_be_repeated() {
        for moves in 0..=OLD.len() + NEW.len() {
            let (scratch, plan) = killed_after(moves);
            let folder = scratch.path();
            recover(folder).unwrap();
            let read = |name| fs::read_to_string(folder.join(name)).unwrap();
            assert_eq!(OLD.map(read), ["old"; 2]);
            assert!(!folder.join("new").exists() && !is_half_done(folder));
            plan.carry_out(folder, &Lock::acquire(folder).unwrap())
                .unwrap();
            assert_eq!(NEW.map(read), ["new"; 2]);
            assert!(!folder.join("old").exists());
        }
    }

    #[test]
    fn a_file_that_is_edited_or_made_after_the_kill_is_kept() {
        for name in ["new/only", "list"] {
            let (scratch, _) = killed_after(3);
            let path = scratch.path().join(name);
            fs::write(&path, "my own").unwrap();
            assert!(format!("{:#}", recover(scratch.path()).unwrap_err()).contains(name));
            assert_eq!(fs::read_to_string(&path).unwrap(), "my own");
            fs::remove_file(path).unwrap();
            recover(scratch.path()).unwrap();
        }
    }
}
