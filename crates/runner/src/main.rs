//! The `jailbreak` command.

fn main() -> std::process::ExitCode {
    jailbreak_runner::command_line()
}
