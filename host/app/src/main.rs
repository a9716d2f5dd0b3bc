//! The `cartwheel` program.

fn main() -> std::process::ExitCode {
    crate::main()
}
