//! A server: a process that stays between runs, and that does one for each order.
//!
//! Its standard streams are those of an ordinary program, and every run uses them.
//! Orders and reports go through two pipes of their own.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use rustix::io::{FdFlags, fcntl_setfd, ioctl_fionbio};
use rustix::process::Pid;

use super::process::{self, ProcessTree, Spawner};
use super::streams::Stream;
use super::{descendants, procfs, syscalls};
use crate::capture::Sinks;
use crate::order::Report;
use crate::platform::observation::{Ended, Usage, WaitOutcome, Watched};

/// A report is one short line, which a pipe passes whole.
const MOST_REPORT_BYTES: usize = 128;

/// A server between runs. It has no other processes then.
pub(crate) struct Server {
    root: Pid,
    output: Option<File>,
    errors: Option<File>,
    control: Control,
}

/// The launcher's ends of the two pipes.
struct Control {
    orders: PipeWriter,
    reports: PipeReader,
}

/// A server during a run.
pub(crate) struct ServerRun<'a> {
    tree: ProcessTree<'a>,
    control: Control,
    report: Option<Report>,
    /// The CPU time of the server's own process before this run.
    earlier_time: Duration,
    /// That of all its processes, by the first sample. Earlier runs are part of
    /// that, and a sample before every run would cost more than a small test.
    first_sample: Option<Duration>,
    /// The time of this run and its highest memory, as far as samples show them.
    sampled: Usage,
}

impl Server {
    pub fn order<'a>(self, spawner: &'a Spawner, order: &[u8], sinks: Sinks) -> ServerRun<'a> {
        let tree = ProcessTree {
            spawner,
            root: self.root,
            output: Stream {
                pipe: self.output,
                sink: sinks.output,
            },
            errors: Stream {
                pipe: self.errors,
                sink: sinks.errors,
            },
        };
        let earlier_time = syscalls::cpu_time(self.root).unwrap_or_default();
        ServerRun::new(tree, self.control, order, earlier_time)
    }

    pub fn stop(self) {
        process::abandon(self.root);
    }
}

impl<'a> ServerRun<'a> {
    /// Starts a server on its first run, whose time includes the start. The paths of
    /// the two pipes become its last arguments.
    pub fn start(
        spawner: &'a Spawner,
        command: &mut Command,
        stack_bytes: u64,
        order: &[u8],
        sinks: Sinks,
    ) -> io::Result<Self> {
        let (its_orders, orders) = io::pipe()?;
        let (reports, its_reports) = io::pipe()?;
        ioctl_fionbio(&reports, true)?;
        for end in [its_orders.as_fd(), its_reports.as_fd()] {
            // The launcher has one thread, so no other child can inherit it.
            fcntl_setfd(end, FdFlags::empty())?;
            command.arg(format!("/proc/self/fd/{}", end.as_raw_fd()));
        }
        let tree = spawner.spawn(command, stack_bytes, sinks)?;
        let control = Control { orders, reports };
        Ok(Self::new(tree, control, order, Duration::ZERO))
    }

    fn new(
        tree: ProcessTree<'a>,
        mut control: Control,
        order: &[u8],
        earlier_time: Duration,
    ) -> Self {
        // If the server has gone, then waiting for it will show that.
        _ = control.orders.write_all(order);
        Self {
            tree,
            control,
            report: None,
            earlier_time,
            first_sample: None,
            sampled: Usage::default(),
        }
    }

    /// Ends the run. The server stays only if it has reported, and the run has left
    /// no process behind.
    pub fn end(mut self) -> io::Result<(Ended, Option<Server>)> {
        let root = self.tree.root;
        let own_time = syscalls::cpu_time(root).unwrap_or_default();
        let own_time = own_time.saturating_sub(self.earlier_time);
        let Some(report) = self.report else {
            let mut ended = self.tree.end()?;
            // What it reports of the process is for all its runs.
            ended.time = own_time.max(self.sampled.time);
            ended.memory = self.sampled.memory;
            return Ok((ended, None));
        };

        let memory = procfs::resident_bytes(root)
            .max(self.sampled.memory)
            .max(report.memory);
        let is_alone = descendants::is_alone(root);
        if !is_alone {
            process::abandon(root);
        }
        self.tree.output.drain();
        self.tree.errors.drain();
        let ended = Ended {
            crash: process::crash(ExitStatus::from_raw(report.wait_status)),
            time: own_time + report.time,
            system_time: Duration::ZERO,
            memory,
            output: self.tree.output.sink,
            errors: self.tree.errors.sink,
        };
        let server = is_alone.then_some(Server {
            root,
            output: self.tree.output.pipe,
            errors: self.tree.errors.pipe,
            control: self.control,
        });
        Ok((ended, server))
    }

    fn read_report(&mut self) -> Option<Report> {
        let mut line = [0; MOST_REPORT_BYTES];
        let length = self.control.reports.read(&mut line).ok()?;
        Report::parse(&line[..length])
    }
}

impl Watched for ServerRun<'_> {
    fn wait(&mut self, timeout: Duration) -> io::Result<WaitOutcome> {
        let reports = self.control.reports.as_fd();
        let outcome = self.tree.wait_also_for(Some(reports), timeout)?;
        if !matches!(outcome, WaitOutcome::Running) {
            return Ok(outcome);
        }
        self.report = self.read_report();
        Ok(match self.report {
            Some(_) => WaitOutcome::Exited,
            None => WaitOutcome::Running,
        })
    }

    fn output_bytes(&self) -> u64 {
        self.tree.output_bytes()
    }

    fn usage(&mut self, memory_limit: u64) -> io::Result<Usage> {
        let mut usage = self.tree.usage(memory_limit)?;
        let first_sample = *self.first_sample.get_or_insert(usage.time);
        usage.time = usage.time.saturating_sub(first_sample);
        self.sampled.time = usage.time;
        self.sampled.memory = self.sampled.memory.max(usage.memory);
        Ok(usage)
    }
}
