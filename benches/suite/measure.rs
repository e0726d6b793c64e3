//! Timing whole processes, ours and our peers' alike.

use std::{
    fmt,
    io::{Read, Write},
    process::{Command, Stdio},
    thread,
    time::Instant,
};

use wait4::Wait4;

/// One run of a program, from its launch to its exit.
pub struct Measured {
    pub seconds: f64,
    pub peak_megabytes: f64,
    pub output: String,
}

impl Measured {
    /// Each line of the output.
    pub fn json(&self) -> Vec<serde_json::Value> {
        self.output
            .lines()
            .map(|line| serde_json::from_str(line).expect("a line of JSON"))
            .collect()
    }
}

impl fmt::Display for Measured {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:.3} s, {:.0} MB", self.seconds, self.peak_megabytes)
    }
}

pub fn glassbox(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_glassbox"));
    command.args(args);
    command
}

/// Runs a command with `input` on its standard input. It must succeed.
pub fn measure(mut command: Command, input: &str) -> Measured {
    let began = Instant::now();
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("a program to run");
    let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut output = String::new();
    thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        stdout.read_to_string(&mut output).expect("text as output");
    });
    let ended = child.wait4().expect("the program to end");
    assert!(ended.status.success(), "{command:?} failed");
    Measured {
        seconds: began.elapsed().as_secs_f64(),
        peak_megabytes: ended.rusage.maxrss as f64 / f64::from(1 << 20),
        output,
    }
}

/// The real window on a scene for this many frames, as one line.
pub fn frame_times(scene: &[&str], frames: u32) -> String {
    let mut command = glassbox(scene);
    command.args(["--frames", &frames.to_string()]);
    let run = measure(command, "");
    format!(
        "{}, {:.0} MB",
        run.output.trim().replace('\n', ", "),
        run.peak_megabytes
    )
}
