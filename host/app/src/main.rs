//! The `cartwheel` program.

fn main() -> std::process::ExitCode {
    cartwheel::main()
}
