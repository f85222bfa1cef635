//! Processes as macOS's `libproc` shows them.

#![expect(unsafe_code, reason = "direct system calls")]

use std::mem::MaybeUninit;
use std::ptr::null_mut;
use std::sync::LazyLock;
use std::time::Duration;

use rustix::process::Pid;

use crate::platform::observation::Usage;

/// CPU times are in ticks of the hardware's timer. Under Rosetta,
/// `mach_timebase_info` gives another rate.
static TICKS_PER_SECOND: LazyLock<u64> = LazyLock::new(|| {
    let mut rate = 0_u64;
    let mut size = size_of_val(&rate);
    // SAFETY: the name ends in NUL, and the call writes at most `size` bytes to
    // `rate`.
    unsafe {
        libc::sysctlbyname(
            c"hw.tbfrequency".as_ptr(),
            (&raw mut rate).cast(),
            &raw mut size,
            null_mut(),
            0,
        )
    };
    // Nanoseconds are the shortest ticks in use, so they never overstate a
    // time.
    if rate == 0 { 1_000_000_000 } else { rate }
});

/// The most children of one process that are found.
const MOST_CHILDREN: usize = 4096;

pub(super) fn children(process: Pid) -> Vec<Pid> {
    let mut pids = [0_i32; MOST_CHILDREN];
    // SAFETY: the call writes no more bytes than it is told that `pids` has. It
    // returns a count of pids.
    let count = unsafe {
        libc::proc_listchildpids(
            process.as_raw_pid(),
            pids.as_mut_ptr().cast(),
            size_of_val(&pids) as i32,
        )
    };
    pids.into_iter()
        .take(count.max(0) as usize)
        .filter_map(Pid::from_raw)
        .collect()
}

pub(super) fn usage(process: Pid) -> Usage {
    let Some(used) = resources(process) else {
        return Usage::default();
    };
    let ticks = used.ri_user_time
        + used.ri_system_time
        + used.ri_child_user_time
        + used.ri_child_system_time;
    Usage {
        time: Duration::from_secs_f64(ticks as f64 / *TICKS_PER_SECOND as f64),
        // Pages that the system has compressed are no longer resident, but are
        // part of the footprint.
        memory: used.ri_resident_size.max(used.ri_phys_footprint),
        is_busy: runnable_threads(process) > 0,
    }
}

/// The physical footprint, which leaves out the pages that belong to another
/// process.
pub(super) fn own_share_of_memory(process: Pid) -> Option<u64> {
    Some(resources(process)?.ri_phys_footprint)
}

/// `None` if the process has gone.
fn resources(process: Pid) -> Option<libc::rusage_info_v2> {
    let mut info = MaybeUninit::<libc::rusage_info_v2>::zeroed();
    // SAFETY: the buffer has the type that this flavour fills. That holds only
    // integers, so it is valid when zeroed.
    unsafe {
        let status = libc::proc_pid_rusage(
            process.as_raw_pid(),
            libc::RUSAGE_INFO_V2,
            info.as_mut_ptr().cast(),
        );
        (status == 0).then(|| info.assume_init())
    }
}

/// 0 if the process has ended.
fn runnable_threads(process: Pid) -> i32 {
    let mut info = MaybeUninit::<libc::proc_taskinfo>::zeroed();
    let size = size_of_val(&info) as i32;
    // SAFETY: the call writes at most `size` bytes. The type holds only
    // integers, so it is valid when zeroed.
    unsafe {
        libc::proc_pidinfo(
            process.as_raw_pid(),
            libc::PROC_PIDTASKINFO,
            0,
            info.as_mut_ptr().cast(),
            size,
        );
        info.assume_init().pti_numrunning
    }
}
