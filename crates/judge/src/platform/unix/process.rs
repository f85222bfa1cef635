//! Starting a program in a process group of its own, waiting for it, and
//! killing all that it started.

use std::io::{self, Read};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Resource, Rlimit, WaitId, WaitIdOptions, getrlimit, setrlimit, waitid};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGKILL, SIGSEGV, SIGTERM, SIGXCPU, SIGXFSZ};

use super::streams::Stream;
use super::syscalls::Reaped;
use super::{descendants, syscalls};
use crate::capture::Captures;
use crate::platform::observation::{Ended, Usage, WaitOutcome};
use crate::{Crash, Limits};

pub(crate) struct Spawner {
    /// Gets a byte whenever a child ends.
    child_ended: UnixStream,
    /// Set by a signal that asks the launcher itself to end.
    is_terminating: Arc<AtomicBool>,
}

pub(crate) struct ProcessTree<'a> {
    spawner: &'a Spawner,
    root: Pid,
    /// Standard output and standard error.
    streams: [Stream; 2],
}

impl Spawner {
    pub fn new() -> io::Result<Self> {
        let (child_ended, notifier) = UnixStream::pair()?;
        child_ended.set_nonblocking(true)?;
        signal_hook::low_level::pipe::register(SIGCHLD, notifier)?;
        let is_terminating = Arc::new(AtomicBool::new(false));
        for signal in [SIGHUP, SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, is_terminating.clone())?;
        }
        descendants::become_subreaper();
        set_soft_limit(Resource::Core, 0)?;
        Ok(Self {
            child_ended,
            is_terminating,
        })
    }

    pub fn spawn(
        &self,
        command: &mut Command,
        stack_bytes: u64,
        Captures { output, errors }: Captures,
    ) -> io::Result<ProcessTree<'_>> {
        // Set here to be inherited: setting it in the child would need `fork`,
        // which is slower than `posix_spawn`.
        set_soft_limit(Resource::Stack, stack_bytes)?;
        let mut child = spawn_in_own_group(command)?;
        let root = Pid::from_child(&child);
        let streams = Stream::new(child.stdout.take(), output)
            .and_then(|output| Ok([output, Stream::new(child.stderr.take(), errors)?]))
            .inspect_err(|_| _ = kill_and_reap(root))?;
        Ok(ProcessTree {
            spawner: self,
            root,
            streams,
        })
    }
}

impl ProcessTree<'_> {
    /// Returns after `timeout`, or sooner if there is output or the state
    /// changes.
    pub fn wait(&mut self, timeout: Duration) -> io::Result<WaitOutcome> {
        let (parent, mut child_ended) = (io::stdin(), &self.spawner.child_ended);
        let mut waiting = vec![
            PollFd::new(&parent, PollFlags::IN),
            PollFd::new(child_ended, PollFlags::IN),
        ];
        let pipes = self.streams.iter().flat_map(|stream| &stream.pipe);
        waiting.extend(pipes.map(|pipe| PollFd::new(pipe, PollFlags::IN)));
        match poll(&mut waiting, Timespec::try_from(timeout).ok().as_ref()) {
            // A signal only ends the wait early.
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        if !waiting[0].revents().is_empty() || self.spawner.is_terminating.load(Ordering::Relaxed) {
            return Ok(WaitOutcome::Cancelled);
        }
        _ = child_ended.read(&mut [0; 64]);
        let without_reaping = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        if waitid(WaitId::Pid(self.root), without_reaping)?.is_some() {
            return Ok(WaitOutcome::Exited);
        }
        for stream in &mut self.streams {
            stream.read_some();
        }
        Ok(WaitOutcome::Running)
    }

    pub fn output_bytes(&self) -> u64 {
        self.streams[0].capture.total
    }

    /// Memory may be overstated, but never from under `memory_limit` to over
    /// it.
    #[expect(
        clippy::unnecessary_wraps,
        clippy::unused_self,
        reason = "every system has this signature"
    )]
    pub fn usage(&mut self, memory_limit: u64) -> io::Result<Usage> {
        Ok(descendants::usage(memory_limit))
    }

    pub fn end(self) -> io::Result<Ended> {
        let Reaped {
            status,
            time,
            system_time,
            memory,
        } = kill_and_reap(self.root)?;
        let [mut output, mut errors] = self.streams;
        while output.capture.total <= Limits::OUTPUT as u64 && output.read_some() {}
        // A pipe holds at most 1 MB, and the bound keeps a writer that escaped
        // from holding the launcher for ever.
        _ = (0..64).all(|_| errors.read_some());
        Ok(Ended {
            crash: crash(status),
            time,
            system_time,
            memory,
            output: output.capture,
            errors: errors.capture,
        })
    }
}

pub(crate) fn spawn_in_own_group(command: &mut Command) -> io::Result<Child> {
    command.process_group(0).spawn()
}

fn kill_and_reap(root: Pid) -> io::Result<Reaped> {
    // Until the child is reaped, its number cannot pass to another process or
    // group.
    descendants::kill_tree(root);
    let reaped = syscalls::reap(root);
    descendants::reap_orphans();
    reaped
}

fn crash(status: ExitStatus) -> Option<Crash> {
    let Some(signal) = status.signal() else {
        return status.code().filter(|&code| code != 0).map(Crash::Status);
    };
    let name = signal_hook::low_level::signal_name(signal)
        .map_or_else(|| format!("signal {signal}"), String::from);
    Some(match signal {
        SIGSEGV => Crash::SegmentationFault,
        SIGHUP | SIGINT | SIGKILL | SIGTERM | SIGXCPU | SIGXFSZ => Crash::Killed(name),
        _ => Crash::Fault(name),
    })
}

/// Sets a limit of this process, which its children inherit.
fn set_soft_limit(resource: Resource, value: u64) -> io::Result<()> {
    let limit = Rlimit {
        current: Some(value),
        maximum: getrlimit(resource).maximum,
    };
    Ok(setrlimit(resource, limit)?)
}
