//! Hands the arguments to the command line.

fn main() -> std::process::ExitCode {
    // SAFETY: no other thread has been started.
    unsafe { glassbox::shell::graphics::quieten_driver() };
    glassbox::run(&[])
}
