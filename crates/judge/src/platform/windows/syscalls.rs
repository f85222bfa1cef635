//! The system calls that neither std nor win32job offers.

#![expect(unsafe_code, reason = "direct system calls")]

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::process::Child;
use std::ptr::null_mut;
use std::time::Duration;

use win32job::Job;
use windows_sys::Win32::Foundation::{HANDLE, WAIT_OBJECT_0, WAIT_TIMEOUT};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::{
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JobObjectBasicAccountingInformation,
    QueryInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::Pipes::PeekNamedPipe;
use windows_sys::Win32::System::Threading::{
    OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION, PROCESS_VM_READ, WaitForSingleObject,
};

#[link(name = "ntdll")]
unsafe extern "system" {
    /// `ResumeThread` needs the first thread's handle, which std does not give.
    fn NtResumeProcess(process: HANDLE) -> i32;
}

/// Makes a crash end a child at once, where it would otherwise wait behind a
/// dialog box.
pub(super) fn hide_error_dialogs() {
    // SAFETY: the call only sets flags of this process, which its children
    // inherit.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

pub(super) fn resume(child: &Child) -> io::Result<()> {
    // SAFETY: `child` keeps the handle open.
    match unsafe { NtResumeProcess(child.as_raw_handle()) } {
        0.. => Ok(()),
        status => Err(io::Error::other(format!(
            "NtResumeProcess failed with status {status:#x}"
        ))),
    }
}

pub(super) fn exits_within(child: &Child, timeout: Duration) -> io::Result<bool> {
    // SAFETY: `child` keeps the handle open.
    match unsafe { WaitForSingleObject(child.as_raw_handle(), timeout.as_millis() as u32) } {
        WAIT_OBJECT_0 => Ok(true),
        WAIT_TIMEOUT => Ok(false),
        _ => Err(io::Error::last_os_error()),
    }
}

/// The totals of a job. Its times include processes that have ended.
pub(super) struct Accounting {
    pub time: Duration,
    pub system_time: Duration,
    pub active_processes: u32,
}

/// win32job has only the query that adds I/O counters, which Wine does not
/// implement.
pub(super) fn accounting(job: &Job) -> io::Result<Accounting> {
    let mut totals = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
    let size = size_of_val(&totals) as u32;
    // SAFETY: `job` keeps the handle open, and `totals` has the type and size
    // that the class requires.
    let succeeded = unsafe {
        QueryInformationJobObject(
            job.handle() as HANDLE,
            JobObjectBasicAccountingInformation,
            (&raw mut totals).cast(),
            size,
            null_mut(),
        )
    };
    if succeeded == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(Accounting {
        time: duration(totals.TotalUserTime + totals.TotalKernelTime),
        system_time: duration(totals.TotalKernelTime),
        active_processes: totals.ActiveProcesses,
    })
}

fn duration(ticks: i64) -> Duration {
    const NANOSECONDS_PER_TICK: u64 = 100;
    Duration::from_nanos(NANOSECONDS_PER_TICK * ticks as u64)
}

/// Starts to kill every process of the job. They may take a moment to go.
pub(super) fn terminate(job: &Job) -> io::Result<()> {
    // SAFETY: `job` keeps the handle open.
    if unsafe { TerminateJobObject(job.handle() as HANDLE, 1) } == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}

/// A handle through which to read a process's memory use. `None` if the process
/// has gone.
pub(super) fn open_process(id: usize) -> Option<OwnedHandle> {
    // SAFETY: the call takes no pointers, and a handle that it returns has no
    // other owner.
    unsafe {
        let handle = OpenProcess(
            PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ,
            0,
            id as u32,
        );
        (!handle.is_null()).then(|| OwnedHandle::from_raw_handle(handle))
    }
}

/// Whether the other end of a pipe has been closed.
pub(super) fn is_closed(pipe: &impl AsRawHandle) -> bool {
    // SAFETY: `pipe` keeps the handle open, and the call allows every pointer
    // to be null.
    unsafe {
        PeekNamedPipe(
            pipe.as_raw_handle(),
            null_mut(),
            0,
            null_mut(),
            null_mut(),
            null_mut(),
        ) == 0
    }
}
