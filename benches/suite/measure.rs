//! Timing whole processes, ours and our peers' alike.

use std::{
    env,
    ffi::{OsStr, OsString},
    fmt,
    io::Write,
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
///
/// Linux counts a process's peak memory from its parent's, so a fresh copy of this program starts it.
pub fn measure(command: Command, input: &str) -> Measured {
    let variables = command.get_envs();
    let mut child = Command::new(env::current_exe().unwrap())
        .args(["launch", "--"])
        .arg(command.get_program())
        .args(command.get_args())
        .envs(variables.filter_map(|(name, value)| Some((name, value?))))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let ended = thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        child.wait_with_output().unwrap()
    });
    assert!(ended.status.success(), "{command:?} failed");
    let text = String::from_utf8(ended.stdout).expect("text as output");
    let (output, cost) = text.rsplit_once('\n').unwrap();
    let (seconds, peak_megabytes) = serde_json::from_str(cost).unwrap();
    Measured {
        seconds,
        peak_megabytes,
        output: output.to_owned(),
    }
}

/// Runs a command, and adds a line to its output with its seconds and its peak megabytes.
pub fn launch(program: &OsStr, args: &[OsString]) {
    let began = Instant::now();
    let child = Command::new(program).args(args).spawn();
    let ended = child.expect("a program to run").wait4().unwrap();
    assert!(ended.status.success(), "{}", ended.status);
    let megabytes = ended.rusage.maxrss as f64 / f64::from(1 << 20);
    print!("\n{:?}", [began.elapsed().as_secs_f64(), megabytes]);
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
