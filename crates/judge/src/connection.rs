//! The parent's side of the launcher: starting it, asking it and ending it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::protocol::{self, Message, Reply, Request, Setup};
use crate::scratch::Scratch;
use crate::{Content, Error, platform};

// The names of the files that hold a program's input and its output.
const INPUT: &str = "input";
const OUTPUT: &str = "output";

/// How often a wait for a reply checks whether it has been cancelled.
const CANCEL_CHECK_INTERVAL: Duration = Duration::from_millis(20);

/// The thread that reads replies only passes lines on, so it needs little.
const READER_STACK_BYTES: usize = 128 << 10;

/// A running launcher. Dropping this ends it, and any program that it runs.
#[derive(Debug)]
pub(crate) struct Connection {
    process: Child,
    /// Its lines of output.
    replies: Receiver<String>,
    /// Standard input is a file, as on a real judge, so a program that never
    /// reads it blocks nobody.
    input: File,
    folder: Scratch,
    /// That of the last run, which the launcher still has.
    setup: Option<Setup>,
}

impl Connection {
    pub fn start() -> io::Result<Self> {
        let folder = Scratch::folder()?;
        let input = File::create(folder.path().join(INPUT))?;
        File::create(folder.path().join(OUTPUT))?;
        let mut process = spawn_launcher()?;
        let output = process.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self {
            process,
            replies: read_in_background(output)?,
            input,
            folder,
            setup: None,
        })
    }

    pub fn input_path(&self) -> PathBuf {
        self.folder.path().join(INPUT)
    }

    /// Replaces the contents of the input file. Some file systems write a file
    /// to disk at once when it is emptied and filled again, so this never
    /// empties it.
    pub fn write_input(&mut self, mut input: impl Read) -> io::Result<()> {
        self.input.rewind()?;
        let length = io::copy(&mut input, &mut self.input)?;
        self.input.set_len(length)
    }

    pub fn output_path(&self) -> PathBuf {
        self.folder.path().join(OUTPUT)
    }

    /// The output file is never emptied either, so only its first `length`
    /// bytes are from the last run.
    pub fn read_output(&self, length: u64) -> io::Result<Content> {
        let output = Content::collect(File::open(self.output_path())?.take(length))?;
        if cfg!(windows) && output.is_in_memory() && output.text().contains("\r\n") {
            // Runtimes write `\n` as CR LF here. This gives it back as the
            // program wrote it.
            return Ok(output.text().replace("\r\n", "\n").into());
        }
        Ok(output)
    }

    /// Sends `request` and waits for the reply. After an error, the connection
    /// is of no more use.
    pub fn ask(
        &mut self,
        setup: &Setup,
        request: &Request,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Reply, Error> {
        let Some(pipe) = &mut self.process.stdin else {
            return Err(Error::System(io::ErrorKind::BrokenPipe.into()));
        };
        let new_setup = (self.setup.as_ref() != Some(setup)).then_some(setup);
        let message = Message {
            setup: new_setup,
            request,
        };
        protocol::send(pipe, &message)?;
        if new_setup.is_some() {
            self.setup = new_setup.cloned();
        }
        let reply = loop {
            match self.replies.recv_timeout(CANCEL_CHECK_INTERVAL) {
                Ok(line) => break serde_json::from_str(&line).ok(),
                Err(RecvTimeoutError::Disconnected) => break None,
                Err(RecvTimeoutError::Timeout) if cancelled() => return Err(Error::Cancelled),
                Err(RecvTimeoutError::Timeout) => {}
            }
        };
        match reply {
            Some(reply) => Ok(reply),
            None if cancelled() => Err(Error::Cancelled),
            None => Err(io::Error::other("the launcher was killed").into()),
        }
    }
}

impl Drop for Connection {
    /// Closing its input tells the launcher to end what it is running and exit.
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        _ = self.process.wait();
    }
}

fn spawn_launcher() -> io::Result<Child> {
    /// macOS marks a new pipe close-on-exec in a second step. A launcher that
    /// started in between would inherit another's input, which then would never
    /// close.
    static SPAWNING: Mutex<()> = Mutex::new(());

    let mut command = Command::new(std::env::current_exe()?);
    command
        .arg(protocol::ARGUMENT)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let _guard = SPAWNING.lock();
    // In a group of its own, it outlives Ctrl-C for long enough to clean up.
    platform::spawn_in_own_group(&mut command)
}

/// A thread reads the lines, since not every system can wait for a pipe with a
/// timeout.
fn read_in_background(output: ChildStdout) -> io::Result<Receiver<String>> {
    let (sender, receiver) = mpsc::channel();
    let lines = BufReader::new(output).lines();
    let thread = thread::Builder::new().stack_size(READER_STACK_BYTES);
    thread.spawn(move || {
        for line in lines.map_while(Result::ok) {
            _ = sender.send(line);
        }
    })?;
    Ok(receiver)
}
