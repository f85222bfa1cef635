//! The parent's side of the launcher.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::protocol::{self, Reply, Request, SpawnError};
use crate::scratch::Scratch;
use crate::stack::StackSize;
use crate::{Error, Executable, Execution, Fingerprint, Limits, obstacle, platform};

const INPUT: &str = "input";

/// Runs programs one at a time. Use one for each thread. It starts its launcher
/// when first needed.
#[derive(Debug, Default)]
pub struct Judge(Option<Launcher>);

#[derive(Debug)]
struct Launcher {
    process: Child,
    /// Its lines of output. A thread reads them, since not every system can
    /// wait for a pipe with a timeout.
    replies: Receiver<String>,
    /// Standard input is a file, as on a real judge, so a program that never
    /// reads it blocks nobody.
    input: File,
    folder: Scratch,
}

impl Judge {
    /// Runs `program` on `input`. When this returns, for any reason, the
    /// program and all its children are gone.
    ///
    /// It is an error if the machine, and not the program, makes the run fail.
    /// `cancelled` is asked every few milliseconds.
    pub fn run(
        &mut self,
        program: &Executable,
        input: &[u8],
        limits: &Limits,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Execution, Error> {
        if cancelled() {
            return Err(Error::Cancelled);
        }
        let mut launcher = self.0.take().map_or_else(Launcher::start, Ok)?;
        overwrite(&mut launcher.input, input)?;
        let stack = StackSize::new(limits, program.stack);
        let request = Request {
            command: program.command_under(limits, stack),
            environment: program.environment.clone(),
            folder: program.folder.as_ref().map(|folder| folder.path().into()),
            input: launcher.folder.path().join(INPUT).into(),
            limits: *limits,
            error_bytes_kept: program.error_bytes_kept,
            stack_bytes: stack.process_bytes(),
        };
        let reply = launcher.ask(&request, cancelled)?;
        self.0 = Some(launcher);
        program.watched.iter().try_for_each(Fingerprint::check)?;
        let name = || {
            request
                .command
                .first()
                .map(|name| name.to_string_lossy().into_owned())
                .unwrap_or_default()
        };
        let execution = reply.map_err(|error| match error {
            SpawnError::NotFound => Error::NotFound(name()),
            SpawnError::Other(cause) => Error::Unusable {
                path: name(),
                cause: format!("cannot start it: {cause}"),
            },
        })?;
        let source = program.source.as_ref().or(program.compiles.as_ref());
        match obstacle::of_run(&execution, source.map(AsRef::as_ref), limits, stack) {
            Some(reason) => Err(Error::Obstacle(reason)),
            None => Ok(execution),
        }
    }
}

/// Some file systems write a file to disk at once when it is emptied and filled
/// again, so this never empties it.
fn overwrite(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    file.rewind()?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)
}

impl Launcher {
    fn start() -> io::Result<Self> {
        let folder = Scratch::folder()?;
        let input = File::create(folder.path().join(INPUT))?;
        let mut command = Command::new(std::env::current_exe()?);
        command
            .arg(protocol::ARGUMENT)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        // Apart from our group, it outlives Ctrl-C for long enough to clean up.
        let mut process = {
            // macOS marks a new pipe close-on-exec in a second step. A launcher
            // that started in between would inherit another's input, which then
            // would never close.
            static SPAWNING: Mutex<()> = Mutex::new(());
            let _guard = SPAWNING.lock();
            platform::spawn_in_own_group(&mut command)?
        };
        let lines = BufReader::new(process.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?).lines();
        let (sender, replies) = mpsc::channel();
        let forward = move || {
            lines
                .map_while(Result::ok)
                .for_each(|line| _ = sender.send(line));
        };
        thread::Builder::new().stack_size(1 << 17).spawn(forward)?;
        Ok(Self {
            process,
            replies,
            input,
            folder,
        })
    }

    fn ask(&mut self, request: &Request, cancelled: &dyn Fn() -> bool) -> Result<Reply, Error> {
        protocol::send(
            self.process
                .stdin
                .as_mut()
                .ok_or(io::Error::from(io::ErrorKind::BrokenPipe))?,
            request,
        )?;
        let line = loop {
            match self.replies.recv_timeout(Duration::from_millis(20)) {
                Err(RecvTimeoutError::Timeout) if cancelled() => return Err(Error::Cancelled),
                Err(RecvTimeoutError::Timeout) => {}
                other => break other.unwrap_or_default(),
            }
        };
        serde_json::from_str(&line).map_err(|_| {
            if cancelled() {
                Error::Cancelled
            } else {
                io::Error::other("the launcher was killed").into()
            }
        })
    }
}

impl Drop for Launcher {
    /// Closing its input tells the launcher to end what it is running and exit.
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        _ = self.process.wait();
    }
}
