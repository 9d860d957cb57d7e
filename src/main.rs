//! The `bloodied` command.

fn main() -> std::process::ExitCode {
    bloodied::cli::main()
}
