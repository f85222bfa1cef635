//! Running one program from start to finish, inside the launcher.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};
use rustix::process::{
    Pid, Resource, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};

use super::streams::Stream;
use super::syscalls::Reaped;
use super::{descendants, poll, set_soft_limit, spawn_in_own_group, syscalls};
use crate::launcher::Request;
use crate::{Execution, InputOutput, Limits, Termination};

/// How often time and memory are looked at.
const TICK: Duration = Duration::from_millis(10);

pub(crate) struct Supervisor {
    /// Gets a byte whenever a child ends.
    child_ended: UnixStream,
    /// Set by a signal that asks the launcher itself to end.
    is_terminating: Arc<AtomicBool>,
}

enum Watched {
    Exited,
    Exceeded(Termination),
    /// Nobody wants the result any more.
    Abandoned,
}

impl Supervisor {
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
        Ok(Self { child_ended, is_terminating })
    }

    /// `None` if the launcher should exit.
    pub fn run(&mut self, request: &Request) -> io::Result<Option<Execution>> {
        let limits = &request.limits;
        // Set here to be inherited: setting it in the child would need `fork`, which is slower than `posix_spawn`.
        set_soft_limit(Resource::Stack, request.stack_megabytes << 20)?;
        let (name, arguments) = request.command.split_first().ok_or(io::ErrorKind::NotFound)?;
        let mut command = Command::new(name);
        command.args(arguments).envs(request.environment.iter().cloned());
        // The program's descriptor shares its position with this one.
        let mut input = File::open(&request.input).map_err(io::Error::other)?;
        command.stdin(input.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(folder) = &request.folder {
            command.current_dir(folder);
        }
        let mut child = spawn_in_own_group(&mut command)?;
        let pid = Pid::from_child(&child);
        let watched = Stream::new(child.stdout.take(), Limits::OUTPUT, 0).and_then(|output| {
            let mut streams = [output, Stream::new(child.stderr.take(), request.error_bytes_kept, 1 << 14)?];
            Ok((self.watch(pid, limits, &mut streams)?, streams))
        });

        // Until the child is reaped, its number cannot pass to another process or group.
        _ = kill_process_group(pid, Signal::KILL);
        _ = kill_process(pid, Signal::KILL);
        let reaped = syscalls::reap(pid);
        descendants::kill_all();
        let ((watched, [mut output, mut errors]), Reaped { status, time, system_time, memory }) =
            (watched?, reaped?);
        while output.total <= Limits::OUTPUT as u64 && output.read_some() {}
        // A pipe holds at most 1 MB, and the bound keeps a writer that escaped from holding the launcher for ever.
        _ = (0..64).all(|_| errors.read_some());

        let termination = match watched {
            Watched::Abandoned => return Ok(None),
            Watched::Exceeded(Termination::Idle) | Watched::Exited if time > limits.time => {
                Termination::TimeLimit
            }
            Watched::Exceeded(termination) => termination,
            Watched::Exited => termination_of(status, memory, limits, &output, &errors.text()),
        };
        let io = InputOutput {
            has_read_input: input.stream_position()? > 0,
            error_bytes: errors.total,
            system_time,
        };
        Ok(Some(Execution { termination, output: output.text(), errors: errors.text(), time, memory, io }))
    }

    fn watch(&mut self, child: Pid, limits: &Limits, streams: &mut [Stream; 2]) -> io::Result<Watched> {
        // The limit on idle time counts only sleep, so a busy machine cannot make a right program fail. Elapsed
        // time may be 30 times that, which stops a program that wakes often and does almost nothing.
        let (most_idle, mut idle) = (limits.time + limits.time.min(Duration::from_secs(1)), Duration::ZERO);
        let (mut last_sample, mut last_time) = (Instant::now(), Duration::ZERO);
        let (parent, mut elapsed) = (io::stdin(), Duration::ZERO);
        loop {
            let mut waiting =
                vec![PollFd::new(&parent, PollFlags::IN), PollFd::new(&self.child_ended, PollFlags::IN)];
            waiting.extend(
                streams.iter().flat_map(|stream| &stream.pipe).map(|pipe| PollFd::new(pipe, PollFlags::IN)),
            );
            poll(&mut waiting, TICK)?;
            if !waiting[0].revents().is_empty() || self.is_terminating.load(Ordering::Relaxed) {
                return Ok(Watched::Abandoned);
            }
            _ = self.child_ended.read(&mut [0; 64]);
            if waitid(
                WaitId::Pid(child),
                WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT,
            )?
            .is_some()
            {
                return Ok(Watched::Exited);
            }
            for stream in streams.iter_mut() {
                stream.read_some();
            }
            if streams[0].total > Limits::OUTPUT as u64 {
                return Ok(Watched::Exceeded(Termination::OutputLimit));
            }
            if last_sample.elapsed() < TICK {
                continue;
            }
            // A long gap means that the whole machine or job was suspended, which is not the program's doing.
            let (usage, step) = (descendants::usage(), last_sample.elapsed().min(5 * TICK));
            elapsed += step;
            if !usage.is_busy && usage.time == last_time {
                idle += step;
            }
            (last_sample, last_time) = (Instant::now(), usage.time);
            if usage.memory > limits.bytes()
                && descendants::shared_memory_once().is_none_or(|bytes| bytes > limits.bytes())
            {
                return Ok(Watched::Exceeded(Termination::MemoryLimit));
            } else if usage.time > limits.time {
                return Ok(Watched::Exceeded(Termination::TimeLimit));
            } else if idle > most_idle || elapsed > 30 * most_idle.max(Duration::from_secs(1)) {
                return Ok(Watched::Exceeded(Termination::Idle));
            }
        }
    }
}

/// For a program that ended by itself within its time.
fn termination_of(
    status: ExitStatus,
    memory: u64,
    limits: &Limits,
    output: &Stream,
    errors: &str,
) -> Termination {
    if memory > limits.bytes() || (!status.success() && errors.contains("java.lang.OutOfMemoryError")) {
        Termination::MemoryLimit
    } else if output.total > Limits::OUTPUT as u64 {
        Termination::OutputLimit
    } else if let Some(signal) = status.signal() {
        Termination::Crashed(
            signal_hook::low_level::signal_name(signal)
                .map_or_else(|| format!("signal {signal}"), String::from),
        )
    } else if let Some(code @ 1..) = status.code() {
        Termination::Crashed(format!("exit status {code}"))
    } else {
        Termination::Finished
    }
}
