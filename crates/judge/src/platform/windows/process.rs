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
use super::syscalls::{self, Accounting};
use crate::Crash;
use crate::capture::{Capture, Sinks, Spool};
use crate::platform::observation::{Ended, Usage, WaitOutcome, Watched};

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

/// An exit code under this is taken for an exception. Their codes have the top
/// bit set, and so has that of a program that returns a small negative number.
const LEAST_ORDINARY_STATUS: i32 = -0xffff;

/// How often a job that is being killed is checked for processes.
const KILL_CHECK_INTERVAL: Duration = Duration::from_millis(1);

/// Starts programs.
pub(crate) struct Spawner;

/// A running program, with all the processes that it has started.
pub(crate) struct ProcessTree<'a> {
    /// Closing it kills its processes, so they do not outlive a launcher that
    /// is killed.
    job: Job,
    root: Child,
    output: Stream<Spool>,
    errors: Stream<Capture>,
    peak_memory: u64,
    /// The job's CPU time at the latest sample.
    cpu_time: Duration,
    /// When `cpu_time` last rose.
    last_progress: Instant,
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
        Sinks { output, errors }: Sinks,
    ) -> io::Result<ProcessTree<'_>> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        // It must be in the job before it can start a child.
        let mut root = command.creation_flags(CREATE_SUSPENDED).spawn()?;
        job.assign_process(root.as_raw_handle() as isize)
            .inspect_err(|_| _ = root.kill())?;
        let output = Stream::new(root.stdout.take(), output)?;
        let errors = Stream::new(root.stderr.take(), errors)?;
        syscalls::resume(&root)?;
        Ok(ProcessTree {
            job,
            root,
            output,
            errors,
            peak_memory: 0,
            cpu_time: Duration::ZERO,
            last_progress: Instant::now(),
            spawner: PhantomData,
        })
    }
}

impl Watched for ProcessTree<'_> {
    fn wait(&mut self, timeout: Duration) -> io::Result<WaitOutcome> {
        let has_exited = syscalls::exits_within(&self.root, timeout)?;
        Ok(if syscalls::is_closed(&io::stdin()) {
            WaitOutcome::Cancelled
        } else if has_exited {
            WaitOutcome::Exited
        } else {
            WaitOutcome::Running
        })
    }

    fn output_bytes(&self) -> u64 {
        self.output.total()
    }

    /// Memory is the sum of the working sets. The job's own limit is on
    /// committed memory, which would count a large array that is never touched,
    /// and would turn too much memory into a crash.
    fn usage(&mut self, _memory_limit: u64) -> io::Result<Usage> {
        let time = syscalls::accounting(&self.job)?.time;
        if time > self.cpu_time {
            self.cpu_time = time;
            self.last_progress = Instant::now();
        }
        let memory = self.sum_of_working_sets()?;
        self.peak_memory = self.peak_memory.max(memory);
        Ok(Usage {
            time,
            memory,
            is_busy: self.last_progress.elapsed() < BUSY_FOR,
        })
    }
}

impl ProcessTree<'_> {
    fn sum_of_working_sets(&self) -> io::Result<u64> {
        let mut bytes = 0;
        for id in self.job.query_process_id_list()? {
            if let Some(process) = syscalls::open_process(id)
                && let Some(counters) = memory_counters(&process)
            {
                bytes += counters.working_set_size as u64;
            }
        }
        Ok(bytes)
    }

    /// Kills whatever is still running, and reads the rest of its output.
    pub fn end(mut self) -> io::Result<Ended> {
        syscalls::terminate(&self.job)?;
        let code = self.root.wait()?.code().unwrap_or(1);
        let totals = self.wait_until_empty()?;
        let root_peak =
            memory_counters(&self.root).map_or(0, |counters| counters.peak_working_set_size);
        Ok(Ended {
            crash: crash(code),
            time: totals.time,
            system_time: totals.system_time,
            memory: self.peak_memory.max(root_peak as u64),
            output: self.output.finish()?,
            errors: self.errors.finish()?,
        })
    }

    /// Waits for the last process to go, since a folder cannot be removed while
    /// a process runs in it. Returns the final totals.
    fn wait_until_empty(&self) -> io::Result<Accounting> {
        loop {
            let totals = syscalls::accounting(&self.job)?;
            if totals.active_processes == 0 {
                return Ok(totals);
            }
            thread::sleep(KILL_CHECK_INTERVAL);
        }
    }
}

fn memory_counters(process: &impl AsRawHandle) -> Option<ProcessMemoryCounters> {
    get_process_memory_info(process.as_raw_handle() as isize).ok()
}

/// `None` if the process exited with 0.
fn crash(code: i32) -> Option<Crash> {
    if let Some(&(_, name)) = EXCEPTIONS.iter().find(|&&(known, _)| known == code) {
        return Some(Crash::Fault(name.into()));
    }
    match code {
        0 => None,
        status::STATUS_STACK_OVERFLOW => Some(Crash::StackOverflow),
        status::STATUS_DLL_NOT_FOUND => Some(Crash::Killed("the lack of a DLL".into())),
        ..LEAST_ORDINARY_STATUS => Some(Crash::Fault(format!("exception {code:#x}"))),
        _ => Some(Crash::Status(code)),
    }
}
