//! The `jailbreak` binary, used as a person would use it. Each test works in a
//! temporary folder of its own.

#[cfg(target_os = "linux")]
mod attribution;
mod campaigns;
#[cfg(target_os = "linux")]
mod explaining;
#[cfg(target_os = "linux")]
mod fixing;
#[cfg(target_os = "linux")]
mod gates;
mod generated_docs;
#[cfg(target_os = "linux")]
mod guarantees;
#[cfg(target_os = "linux")]
mod long_runs;
#[cfg(target_os = "linux")]
mod other_problems;
#[cfg(target_os = "linux")]
mod ownership;
#[cfg(target_os = "linux")]
mod packages;
#[cfg(target_os = "linux")]
mod processes;
#[cfg(target_os = "linux")]
mod retrying;
mod runs;
mod saved_runs;
#[cfg(target_os = "linux")]
mod snapshots;
mod solving;
#[cfg(target_os = "linux")]
mod stressing;
#[cfg(unix)]
mod test_sets;
mod workspace;
