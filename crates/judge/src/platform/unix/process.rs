//! Starting a program in a process group of its own, waiting for it, and
//! killing all that it started.

use std::io::{self, Read};
use std::os::fd::BorrowedFd;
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
use crate::Crash;
use crate::capture::{Capture, Sink, Sinks, Spool};
use crate::platform::observation::{Ended, Usage, WaitOutcome, Watched};

/// Starts programs. It changes the signals and limits of the whole process, so
/// only the launcher has one.
pub(crate) struct Spawner {
    /// Gets a byte whenever a child ends.
    child_ended: UnixStream,
    /// Set by a signal that asks the launcher itself to end.
    is_terminating: Arc<AtomicBool>,
}

/// A running program, with all the processes that it has started.
pub(crate) struct ProcessTree<'a> {
    pub(super) spawner: &'a Spawner,
    pub(super) root: Pid,
    pub(super) output: Stream<Spool>,
    pub(super) errors: Stream<Capture>,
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
        Sinks { output, errors }: Sinks,
    ) -> io::Result<ProcessTree<'_>> {
        // Set here to be inherited: setting it in the child would need `fork`,
        // which is slower than `posix_spawn`.
        set_soft_limit(Resource::Stack, stack_bytes)?;
        let mut child = spawn_in_own_group(command)?;
        let root = Pid::from_child(&child);
        let output = Stream::new(child.stdout.take(), output).inspect_err(|_| abandon(root))?;
        let errors = Stream::new(child.stderr.take(), errors).inspect_err(|_| abandon(root))?;
        Ok(ProcessTree {
            spawner: self,
            root,
            output,
            errors,
        })
    }

    /// Discards the notices of ended children, so that they do not end the next
    /// wait too.
    fn clear_notices(&self) {
        _ = (&self.child_ended).read(&mut [0; 64]);
    }
}

impl Watched for ProcessTree<'_> {
    fn wait(&mut self, timeout: Duration) -> io::Result<WaitOutcome> {
        self.wait_also_for(None, timeout)
    }

    fn output_bytes(&self) -> u64 {
        self.output.sink.total()
    }

    fn usage(&mut self, memory_limit: u64) -> io::Result<Usage> {
        Ok(descendants::usage(memory_limit))
    }
}

impl ProcessTree<'_> {
    /// Returns after `timeout`, or sooner if there is output, the state changes
    /// or the `other` pipe can be read.
    pub(super) fn wait_also_for(
        &mut self,
        other: Option<BorrowedFd<'_>>,
        timeout: Duration,
    ) -> io::Result<WaitOutcome> {
        let has_parent_hung_up = self.poll_for_hangup(other, timeout)?;
        if has_parent_hung_up || self.spawner.is_terminating.load(Ordering::Relaxed) {
            return Ok(WaitOutcome::Cancelled);
        }
        self.spawner.clear_notices();
        if self.has_root_exited()? {
            return Ok(WaitOutcome::Exited);
        }
        self.output.read_some();
        self.errors.read_some();
        Ok(WaitOutcome::Running)
    }

    /// Sleeps until anything happens, and returns whether the parent has closed
    /// the launcher's input. The parent writes nothing during a run, so any
    /// event there means that.
    fn poll_for_hangup(
        &self,
        other: Option<BorrowedFd<'_>>,
        timeout: Duration,
    ) -> io::Result<bool> {
        let parent = io::stdin();
        let mut sources = vec![
            PollFd::new(&parent, PollFlags::IN),
            PollFd::new(&self.spawner.child_ended, PollFlags::IN),
        ];
        for pipe in self.output.pipe.iter().chain(&self.errors.pipe) {
            sources.push(PollFd::new(pipe, PollFlags::IN));
        }
        sources.extend(other.map(|pipe| PollFd::from_borrowed_fd(pipe, PollFlags::IN)));
        let timeout = Timespec::try_from(timeout).ok();
        match poll(&mut sources, timeout.as_ref()) {
            // A signal only ends the wait early.
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let parent_events = sources[0].revents();
        Ok(!parent_events.is_empty())
    }

    fn has_root_exited(&self) -> io::Result<bool> {
        let without_reaping = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(self.root), without_reaping)?.is_some())
    }

    /// Kills whatever is still running, and reads the rest of its output.
    pub fn end(mut self) -> io::Result<Ended> {
        let reaped = kill_and_reap(self.root)?;
        self.output.drain();
        self.errors.drain();
        Ok(Ended {
            crash: crash(reaped.status),
            time: reaped.time,
            system_time: reaped.system_time,
            memory: reaped.memory,
            output: self.output.sink,
            errors: self.errors.sink,
        })
    }
}

pub(crate) fn spawn_in_own_group(command: &mut Command) -> io::Result<Child> {
    command.process_group(0).spawn()
}

/// Ends a program whose status is of no interest.
pub(super) fn abandon(root: Pid) {
    _ = kill_and_reap(root);
}

fn kill_and_reap(root: Pid) -> io::Result<Reaped> {
    // Until the child is reaped, its number cannot pass to another process or
    // group.
    descendants::kill_tree(root);
    let reaped = syscalls::reap(root);
    descendants::reap_orphans();
    reaped
}

/// `None` if the process exited with 0.
pub(super) fn crash(status: ExitStatus) -> Option<Crash> {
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
