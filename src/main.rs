//! Hands the arguments to the command line.

fn main() -> std::process::ExitCode {
    glassbox::cli::main()
}
