//! The console again. Cargo gives tests only their own package's programs.

fn main() -> std::process::ExitCode {
    cartwheel::main()
}
