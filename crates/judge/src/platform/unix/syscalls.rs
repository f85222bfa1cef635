//! The system calls that neither std nor rustix offers.

#![expect(unsafe_code, reason = "direct system calls")]

use std::io;
use std::mem::MaybeUninit;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::process::Pid;

/// The bytes in a unit of `ru_maxrss`.
const MAXRSS_UNIT: u64 = if cfg!(target_vendor = "apple") {
    1
} else {
    1024
};

/// How a child ended, and what it used.
pub(super) struct Reaped {
    pub status: ExitStatus,
    /// CPU time, of which `system_time` is a part.
    pub time: Duration,
    pub system_time: Duration,
    /// Peak resident bytes.
    pub memory: u64,
}

/// Waits for the child to end. Only `wait4` gives the usage of one child.
pub(super) fn reap(child: Pid) -> io::Result<Reaped> {
    let mut status = 0;
    let mut usage = MaybeUninit::<libc::rusage>::zeroed();
    // SAFETY: both pointers are to live, writable values of the types that
    // `wait4` fills, and it keeps neither.
    while unsafe { libc::wait4(child.as_raw_pid(), &raw mut status, 0, usage.as_mut_ptr()) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    // SAFETY: `rusage` holds only integers, so it was valid when zeroed and is
    // valid whatever the kernel wrote.
    let usage = unsafe { usage.assume_init() };
    Ok(Reaped {
        status: ExitStatus::from_raw(status),
        time: duration(usage.ru_utime) + duration(usage.ru_stime),
        system_time: duration(usage.ru_stime),
        memory: usage.ru_maxrss as u64 * MAXRSS_UNIT,
    })
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}

/// The CPU time that all the threads of `process` have used, without its
/// children's. `/proc` gives that only in ticks of 10 ms.
#[cfg(target_os = "linux")]
pub(super) fn cpu_time(process: Pid) -> Option<Duration> {
    let mut clock = 0;
    let mut time = MaybeUninit::<libc::timespec>::zeroed();
    // SAFETY: each call only fills the value that it is given a pointer to.
    // `timespec` holds only integers, so it is valid when zeroed.
    let time = unsafe {
        let is_read = libc::clock_getcpuclockid(process.as_raw_pid(), &raw mut clock) == 0
            && libc::clock_gettime(clock, time.as_mut_ptr()) == 0;
        is_read.then(|| time.assume_init())?
    };
    Some(Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

/// Whether this process was started with `SIGHUP` ignored, as `nohup` does.
pub fn is_hangup_ignored() -> bool {
    let mut action = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: with no new action, the call only fills `action`. That is plain
    // data, so it is valid when zeroed too.
    let action = unsafe {
        libc::sigaction(libc::SIGHUP, std::ptr::null(), action.as_mut_ptr());
        action.assume_init()
    };
    action.sa_sigaction == libc::SIG_IGN
}
