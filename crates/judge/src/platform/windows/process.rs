//! Starting a program in a job object, waiting for it, and killing the job.

use std::marker::PhantomData;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{io, thread};

use win32job::utils::{ProcessMemoryCounters, get_process_memory_info};
use win32job::{ExtendedLimitInfo, Job};
use windows_sys::Win32::Foundation as status;
use windows_sys::Win32::System::Threading::CREATE_SUSPENDED;

use super::streams::Stream;
use super::syscalls;
use crate::Crash;
use crate::capture::Captures;
use crate::platform::observation::{Ended, Usage, WaitOutcome};

/// A job does not tell whether a thread is waiting for a processor. It counts
/// as busy for this long after its CPU time last rose, which is many times the
/// longest time slice.
const BUSY_FOR: Duration = Duration::from_millis(500);

/// The exceptions that end faulty programs. Each becomes the exit code.
const EXCEPTIONS: [(i32, &str); 5] = [
    (status::STATUS_ACCESS_VIOLATION, "access violation"),
    (status::STATUS_INTEGER_DIVIDE_BY_ZERO, "division by zero"),
    (status::STATUS_ILLEGAL_INSTRUCTION, "illegal instruction"),
    (status::STATUS_HEAP_CORRUPTION, "heap corruption"),
    // `abort` and Rust's `process::abort` raise this too.
    (status::STATUS_STACK_BUFFER_OVERRUN, "abort"),
];

pub(crate) struct Spawner;

pub(crate) struct ProcessTree<'a> {
    /// Closing it kills its processes, so they do not outlive a launcher that
    /// is killed.
    job: Job,
    root: Child,
    output: Stream,
    errors: Stream,
    peak_memory: u64,
    /// The job's CPU time, and when it last rose.
    progress: (Duration, Instant),
    spawner: PhantomData<&'a Spawner>,
}

impl Spawner {
    #[expect(clippy::unnecessary_wraps, reason = "every system has this signature")]
    pub fn new() -> io::Result<Self> {
        syscalls::hide_error_dialogs();
        Ok(Self)
    }

    /// The size of the stack is part of an executable here, so a recipe sets it
    /// when it links.
    #[expect(clippy::unused_self, reason = "every system has this signature")]
    pub fn spawn(
        &self,
        command: &mut Command,
        _stack_bytes: u64,
        Captures { output, errors }: Captures,
    ) -> io::Result<ProcessTree<'_>> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        // It must be in the job before it can start a child.
        let mut root = command.creation_flags(CREATE_SUSPENDED).spawn()?;
        job.assign_process(root.as_raw_handle() as isize)
            .inspect_err(|_| _ = root.kill())?;
        let (output, errors) = (
            Stream::new(root.stdout.take(), output)?,
            Stream::new(root.stderr.take(), errors)?,
        );
        syscalls::resume(&root)?;
        let progress = (Duration::ZERO, Instant::now());
        Ok(ProcessTree {
            job,
            root,
            output,
            errors,
            peak_memory: 0,
            progress,
            spawner: PhantomData,
        })
    }
}

impl ProcessTree<'_> {
    /// Returns after `timeout`, or sooner if the program exits.
    pub fn wait(&mut self, timeout: Duration) -> io::Result<WaitOutcome> {
        let has_exited = syscalls::exits_within(&self.root, timeout)?;
        Ok(if syscalls::is_closed(&io::stdin()) {
            WaitOutcome::Cancelled
        } else if has_exited {
            WaitOutcome::Exited
        } else {
            WaitOutcome::Running
        })
    }

    pub fn output_bytes(&self) -> u64 {
        self.output.total()
    }

    /// Memory is the sum of the working sets. The job's own limit is on
    /// committed memory, which would count a large array that is never touched,
    /// and would turn too much memory into a crash.
    pub fn usage(&mut self, _memory_limit: u64) -> io::Result<Usage> {
        let time = syscalls::accounting(&self.job)?.time;
        if time > self.progress.0 {
            self.progress = (time, Instant::now());
        }
        let processes = self
            .job
            .query_process_id_list()?
            .into_iter()
            .filter_map(syscalls::open_process);
        let memory = processes
            .filter_map(|process| memory(&process))
            .map(|used| used.working_set_size as u64)
            .sum();
        self.peak_memory = self.peak_memory.max(memory);
        Ok(Usage {
            time,
            memory,
            is_busy: self.progress.1.elapsed() < BUSY_FOR,
        })
    }

    pub fn end(mut self) -> io::Result<Ended> {
        syscalls::terminate(&self.job)?;
        let code = self.root.wait()?.code().unwrap_or(1);
        // A folder cannot be removed while a process runs in it.
        let totals = loop {
            let totals = syscalls::accounting(&self.job)?;
            if totals.active_processes == 0 {
                break totals;
            }
            thread::sleep(Duration::from_millis(1));
        };
        Ok(Ended {
            crash: (code != 0).then(|| crash(code)),
            time: totals.time,
            system_time: totals.system_time,
            memory: self
                .peak_memory
                .max(memory(&self.root).map_or(0, |used| used.peak_working_set_size as u64)),
            output: self.output.finish()?,
            errors: self.errors.finish()?,
        })
    }
}

fn memory(process: &impl AsRawHandle) -> Option<ProcessMemoryCounters> {
    get_process_memory_info(process.as_raw_handle() as isize).ok()
}

fn crash(code: i32) -> Crash {
    match EXCEPTIONS.iter().find(|(exception, _)| *exception == code) {
        Some((_, name)) => Crash::Fault((*name).into()),
        None if code == status::STATUS_STACK_OVERFLOW => Crash::StackOverflow,
        None if code == status::STATUS_DLL_NOT_FOUND => Crash::Killed("the lack of a DLL".into()),
        None if code < -0xffff => Crash::Fault(format!("exception {code:#x}")),
        None => Crash::Status(code),
    }
}
