//! Asking a program for its moves. Nothing else in Glassbox starts a process.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, Command, Stdio},
    sync::{
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

/// In bytes. A longer line comes in pieces.
const LONGEST_LINE: u64 = 200;
/// How long a program that has closed its output is given to end.
const LAST_WORDS: Duration = Duration::from_millis(500);

pub struct Program {
    command: String,
    limit: Duration,
    /// It has been seen to answer only once its input has ended, as one does that reads all of it
    /// or never flushes.
    needs_end: AtomicBool,
}

impl Program {
    pub fn new(command: &str, limit: Duration) -> Self {
        Self {
            command: command.to_owned(),
            limit,
            needs_end: AtomicBool::new(false),
        }
    }

    /// Its answer, or a sentence on why there is none. `kept` holds its process between the moves
    /// of one game.
    pub fn ask(&self, kept: &mut Option<Process>, line: &str) -> Result<String, String> {
        loop {
            let is_new = kept.is_none();
            let process = kept
                .take()
                .map_or_else(|| Process::start(&self.command), Ok);
            let mut process = process.map_err(|error| format!("It did not start: {error}."))?;
            if !is_new && let Ok(more) = process.lines.try_recv() {
                return Err(format!("It went on after its answer, with “{more:.40}”."));
            }
            match self.exchange(&mut process, line) {
                Ok(answer) => {
                    *kept = process.child.stdin.is_some().then_some(process);
                    return Ok(answer);
                }
                Err(RecvTimeoutError::Timeout) => {
                    let seconds = self.limit.as_secs_f64();
                    return Err(format!("It gave no answer within {seconds} s."));
                }
                Err(RecvTimeoutError::Disconnected) => match process.failure() {
                    // It answers once and exits, so it is started again.
                    None if !is_new => {}
                    failure => {
                        let failure = failure.unwrap_or_else(|| ".".to_owned());
                        return Err(format!("It ended without an answer{failure}"));
                    }
                },
            }
        }
    }

    fn exchange(&self, process: &mut Process, line: &str) -> Result<String, RecvTimeoutError> {
        if let Some(input) = &mut process.child.stdin {
            // If it has gone, its output has ended too.
            _ = input.write_all(format!("{line}\n").as_bytes());
        }
        let patience = match self.needs_end.load(Relaxed) {
            true => Duration::ZERO,
            false => self.limit / 2,
        };
        match process.lines.recv_timeout(patience) {
            Err(RecvTimeoutError::Timeout) => process.child.stdin = None,
            heard => return heard,
        }
        let answer = process.lines.recv_timeout(self.limit - patience)?;
        self.needs_end.store(true, Relaxed);
        Ok(answer)
    }
}

/// A program that is running. Dropping it ends that, and whatever that has started.
pub struct Process {
    child: Child,
    lines: Receiver<String>,
    /// The last line of its standard error, once that has ended.
    complaint: Receiver<String>,
    #[cfg(unix)]
    guard: Child,
}

impl Process {
    fn start(command: &str) -> io::Result<Self> {
        // The guard leads a group of processes, and kills them all when its input ends. That
        // happens however Glassbox itself ends.
        #[cfg(unix)]
        let (guard, mut shell) = {
            use std::os::unix::process::CommandExt;
            let [mut guard, mut shell] = ["sh"; 2].map(Command::new);
            guard
                .args(["-c", "read _; kill -s KILL 0"])
                .process_group(0);
            guard.stdin(Stdio::piped());
            let guard = guard.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
            shell.args(["-c", command]).process_group(guard.id() as i32);
            (guard, shell)
        };
        #[cfg(windows)]
        let mut shell = {
            use std::os::windows::process::CommandExt;
            let mut shell = Command::new("cmd");
            shell.args(["/S", "/C"]).raw_arg(format!("\"{command}\""));
            shell
        };
        #[cfg(not(any(unix, windows)))]
        let mut shell = Command::new(command);
        shell.env("PYTHONUNBUFFERED", "1").stdin(Stdio::piped());
        let mut child = shell
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let (out, errors) = (child.stdout.take(), child.stderr.take());
        let ((answer, lines), (complain, complaint)) = (mpsc::sync_channel(1), mpsc::channel());
        thread::spawn(move || {
            out.into_iter()
                .flat_map(lines_of)
                .try_for_each(|it| answer.send(it))
        });
        thread::spawn(move || {
            let last = errors.into_iter().flat_map(lines_of).last();
            last.map(|line| complain.send(line))
        });
        Ok(Self {
            child,
            lines,
            complaint,
            #[cfg(unix)]
            guard,
        })
    }

    /// Once its output has ended: the end of a sentence on how it failed, if it did.
    fn failure(&mut self) -> Option<String> {
        let began = Instant::now();
        let status = loop {
            match self.child.try_wait().ok()? {
                Some(status) => break status,
                None if began.elapsed() > LAST_WORDS => return None,
                None => thread::sleep(Duration::from_millis(1)),
            }
        };
        (!status.success()).then(|| match self.complaint.recv_timeout(LAST_WORDS) {
            Ok(said) => format!(" ({status}), saying “{said}”."),
            Err(_) => format!(" ({status})."),
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Waiting closes the guard's input first.
        #[cfg(unix)]
        let _ = self.guard.wait();
        #[cfg(windows)]
        let _ = Command::new("taskkill")
            .args(["/T", "/F", "/PID", &self.child.id().to_string()])
            .output();
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Those that are not blank, trimmed.
fn lines_of(stream: impl Read) -> impl Iterator<Item = String> {
    let mut reader = BufReader::new(stream);
    let lines = std::iter::from_fn(move || {
        let mut line = Vec::new();
        let length = (&mut reader)
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line);
        (length.ok()? > 0).then(|| String::from_utf8_lossy(&line).trim().to_owned())
    });
    lines.filter(|line| !line.is_empty())
}
