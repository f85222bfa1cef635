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

/// The file in the staging folder that holds the [`MovePlan`].
const PLAN: &str = ".jailbreak-plan";

/// The folder in the staging folder that holds the outgoing files.
const REPLACED: &str = ".jailbreak-replaced";

/// The moves of one commit. The paths are relative to the output folder, and in
/// the order in which their files move.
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

/// A file's length and the time of its last change. Moving the file changes
/// neither.
#[derive(PartialEq, Serialize, Deserialize)]
struct SizeAndMtime(u64, SystemTime);

impl SizeAndMtime {
    fn read(path: &Path) -> io::Result<Self> {
        let metadata = path.symlink_metadata()?;
        Ok(Self(metadata.len(), metadata.modified()?))
    }
}

/// Whether a commit in `folder` is under way, or was killed.
pub fn is_half_done(folder: &Path) -> bool {
    folder.join(STAGING).join(PLAN).exists()
}

/// Undoes a commit that was killed, for a command that is about to read
/// `folder`.
pub fn recover(folder: &Path) -> Result<()> {
    if !is_half_done(folder) {
        return Ok(());
    }
    let lock = Lock::acquire(folder)?;
    undo(folder, &lock)
}

/// Undoes a commit that did not finish, if there is one. This may itself be
/// killed and repeated.
pub(crate) fn undo(folder: &Path, _lock: &Lock) -> Result<()> {
    if !is_half_done(folder) {
        return Ok(());
    }
    undo_saved_plan(folder)
        .with_context(|| format!("cannot undo the unfinished write to {}", folder.display()))
}

fn undo_saved_plan(folder: &Path) -> Result<()> {
    let path = folder.join(STAGING).join(PLAN);
    MovePlan::load(&path)?.move_back(folder)?;
    fs::remove_file(&path)?;
    Ok(())
}

impl MovePlan {
    pub fn new(folder: &Path, outgoing: Vec<PathBuf>, incoming: Vec<PathBuf>) -> io::Result<Self> {
        let staging = folder.join(STAGING);
        let stamps = incoming
            .iter()
            .map(|name| SizeAndMtime::read(&staging.join(name)))
            .collect::<io::Result<_>>()?;
        Ok(Self {
            outgoing,
            incoming,
            stamps,
        })
    }

    /// Fails if the plan would move a file that is outside the folder.
    fn load(path: &Path) -> Result<Self> {
        let plan: Self = serde_json::from_slice(&fs::read(path)?)?;
        let mut names = plan.outgoing.iter().chain(&plan.incoming);
        ensure!(names.all(|name| is_inside(name)), "its plan is damaged");
        Ok(plan)
    }

    /// The file at `path` is whole as soon as it exists.
    fn save(&self, path: &Path) -> Result<()> {
        let draft = path.with_extension("new");
        fs::write(&draft, serde_json::to_vec(self)?)?;
        fs::rename(draft, path)?;
        Ok(())
    }

    /// Makes all the moves. If this fails, the folder is as it was, or else
    /// [`is_half_done`] holds.
    pub fn carry_out(&self, folder: &Path, lock: &Lock) -> Result<()> {
        let result = scratch::uninterrupted(|| {
            let result = self.move_all(folder);
            if result.is_err() {
                _ = undo(folder, lock);
            }
            result
        });
        result.with_context(|| format!("cannot move the results into {}", folder.display()))
    }

    fn move_all(&self, folder: &Path) -> Result<()> {
        let staging = folder.join(STAGING);
        let aside = staging.join(REPLACED);
        let plan_path = staging.join(PLAN);
        if aside.exists() {
            fs::remove_dir_all(&aside)?;
        }
        self.save(&plan_path)?;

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

        // The commit has happened once the plan is gone.
        fs::remove_file(plan_path)?;
        Ok(())
    }

    /// Reverses those of the moves that were made, last first.
    fn move_back(&self, folder: &Path) -> Result<()> {
        let staging = folder.join(STAGING);
        let aside = staging.join(REPLACED);
        for (name, stamp) in self.incoming.iter().zip(&self.stamps).rev() {
            let path = folder.join(name);
            let was_moved = !is_present(&staging.join(name)) && is_present(&path);
            if was_moved {
                ensure!(
                    SizeAndMtime::read(&path)? == *stamp,
                    "{} has your edits; move it first",
                    path.display()
                );
                move_file(name, folder, &staging)?;
            }
        }
        for name in self.outgoing.iter().rev() {
            if is_present(&aside.join(name)) {
                move_file(name, &aside, folder)?;
            }
        }
        remove_empty_parents(&self.incoming, folder);
        Ok(())
    }
}

/// Moves the file `name` from one folder to another. It never replaces a file.
fn move_file(name: &Path, from: &Path, to: &Path) -> Result<()> {
    let target = to.join(name);
    rename_if_free(&from.join(name), &target)
        .with_context(|| format!("cannot move a file to {}", target.display()))
}

fn rename_if_free(source: &Path, target: &Path) -> io::Result<()> {
    if is_present(target) {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    create_parent(target)?;
    fs::rename(source, target)
}

/// Removes the subfolders of `folder` that held `names` and are now empty.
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

    fn write_each(folder: &Path, names: [&str; 2], text: &str) {
        for name in names {
            let path = folder.join(name);
            create_parent(&path).unwrap();
            fs::write(path, text).unwrap();
        }
    }

    fn read_each(folder: &Path, names: [&str; 2]) -> [String; 2] {
        names.map(|name| fs::read_to_string(folder.join(name)).unwrap())
    }

    /// A folder in which a commit was killed after so many moves, and its plan.
    fn killed_after(moves: usize) -> (TempDir, MovePlan) {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path();
        let staging = folder.join(STAGING);
        write_each(folder, OLD, "old");
        write_each(&staging, NEW, "new");

        let outgoing = OLD.map(PathBuf::from).into();
        let incoming = NEW.map(PathBuf::from).into();
        let plan = MovePlan::new(folder, outgoing, incoming).unwrap();
        plan.save(&staging.join(PLAN)).unwrap();
        for name in plan.outgoing.iter().take(moves) {
            move_file(name, folder, &staging.join(REPLACED)).unwrap();
        }
        for name in plan.incoming.iter().take(moves.saturating_sub(OLD.len())) {
            move_file(name, &staging, folder).unwrap();
        }
        (scratch, plan)
    }

    #[test]
    fn a_commit_that_is_killed_after_any_move_is_undone_and_can_be_repeated() {
        for moves in 0..=OLD.len() + NEW.len() {
            let (scratch, plan) = killed_after(moves);
            let folder = scratch.path();

            recover(folder).unwrap();
            assert_eq!(read_each(folder, OLD), ["old"; 2]);
            assert!(!folder.join("new").exists());
            assert!(!is_half_done(folder));

            let lock = Lock::acquire(folder).unwrap();
            plan.carry_out(folder, &lock).unwrap();
            assert_eq!(read_each(folder, NEW), ["new"; 2]);
            assert!(!folder.join("old").exists());
        }
    }

    #[test]
    fn a_file_that_is_edited_or_made_after_the_kill_is_kept() {
        for name in ["new/only", "list"] {
            let (scratch, _) = killed_after(3);
            let path = scratch.path().join(name);
            fs::write(&path, "my own").unwrap();

            let error = recover(scratch.path()).unwrap_err();
            assert!(format!("{error:#}").contains(name));
            assert_eq!(fs::read_to_string(&path).unwrap(), "my own");

            fs::remove_file(path).unwrap();
            recover(scratch.path()).unwrap();
        }
    }
}
