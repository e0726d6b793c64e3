//! The real window on a virtual screen, driven by keys and the mouse.
//!
//! These need Xvfb and xdotool, so `cargo test` passes over them and `scripts/test` runs them.

use std::{
    fs,
    io::{BufRead, BufReader, Read},
    ops::Range,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use glassbox::shell::theme;
use itertools::Itertools;
use tempfile::TempDir;

use crate::support::{bundled_demos, command};

const WIDTH: usize = 1280;
/// Well inside the stage.
const STAGE: [Range<usize>; 2] = [20..920, 60..590];

struct Screen {
    server: Child,
    app: Child,
    display: String,
    folder: TempDir,
}

impl Screen {
    fn launch(args: &[&str]) -> Self {
        Self::launch_with(args, &[])
    }

    fn launch_with(args: &[&str], variables: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb");
        server
            // A reset, when a first brief connection closes, would turn away the window's own.
            .arg("-noreset")
            .args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-fbdir"])
            .arg(folder.path());
        let mut server = server
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let display = format!(
            ":{}",
            BufReader::new(server.stdout.take().unwrap())
                .lines()
                .next()
                .unwrap()
                .unwrap()
        );
        let mut app = command();
        app.args(args)
            .envs(variables.iter().copied())
            .env("DISPLAY", &display)
            .env("XDG_DATA_HOME", folder.path());
        let app = app
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        Self {
            server,
            app,
            display,
            folder,
        }
    }

    fn xdotool(&self, words: &str) {
        let mut xdotool = Command::new("xdotool");
        assert!(
            xdotool
                .args(words.split(' '))
                .env("DISPLAY", &self.display)
                .output()
                .unwrap()
                .status
                .success()
        );
    }

    /// With no window manager, nothing else gives the window the keyboard.
    fn focus(&self) {
        self.wait_for("the first frame", |screen| screen.pixel(2, 2) != [0; 3]);
        self.xdotool("search --onlyvisible --name Glassbox windowfocus --sync");
    }

    fn click(&self, x: usize, y: usize) {
        self.xdotool(&format!("mousemove {x} {y} sleep 0.2 click 1"));
    }

    /// Xvfb keeps the screen in a file that ends with its pixels: blue, green, red and a spare.
    fn region(&self, [across, down]: [Range<usize>; 2]) -> Vec<[u8; 3]> {
        let file = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels: &[[u8; 4]] = file[file.len() - WIDTH * 720 * 4..].as_chunks().0;
        let places = down
            .cartesian_product(across)
            .map(|(y, x)| pixels[y * WIDTH + x]);
        places
            .map(|[blue, green, red, _]| [red, green, blue])
            .collect()
    }

    fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        self.region([x..x + 1, y..y + 1])[0]
    }

    /// The corner is the page on the menu, and the top bar in a demo.
    fn is_on_menu(&self) -> bool {
        self.pixel(2, 2) == theme::BACKGROUND.to_array()[..3]
    }

    fn wait_for(&self, what: &str, mut has_happened: impl FnMut(&Self) -> bool) {
        let began = Instant::now();
        while !has_happened(self) {
            assert!(
                began.elapsed() < Duration::from_secs(90),
                "waited in vain for {what}"
            );
            thread::sleep(Duration::from_millis(100));
        }
    }

    fn has_picture(&self) -> bool {
        self.region(STAGE).iter().unique().nth(20).is_some()
    }

    /// The first frames are the menu's colour, but have no cards to click yet.
    fn wait_for_menu(&self, what: &str) {
        self.wait_for(what, |screen| screen.is_on_menu() && screen.has_picture());
    }

    fn wait_for_stage(&self, what: &str) {
        self.wait_for(what, |screen| !screen.is_on_menu() && screen.has_picture());
    }

    fn wait_for_movement(&self, what: &str) {
        let before = self.region(STAGE);
        self.wait_for(&format!("{what} to move"), |screen| {
            screen.region(STAGE) != before
        });
    }

    fn wait_for_stillness(&self) {
        let mut last = Vec::new();
        self.wait_for("stillness", |screen| {
            thread::sleep(Duration::from_millis(700));
            std::mem::replace(&mut last, screen.region(STAGE)) == last
        });
    }

    /// Waits for a clean exit with nothing logged, and gives what was printed.
    fn finish(mut self) -> String {
        let began = Instant::now();
        while self.app.try_wait().unwrap().is_none() {
            assert!(began.elapsed() < Duration::from_secs(90), "it did not quit");
            thread::sleep(Duration::from_millis(50));
        }
        let (mut out, mut errors) = (String::new(), String::new());
        self.app
            .stdout
            .take()
            .unwrap()
            .read_to_string(&mut out)
            .unwrap();
        self.app
            .stderr
            .take()
            .unwrap()
            .read_to_string(&mut errors)
            .unwrap();
        assert_eq!((self.app.wait().unwrap().code(), &*errors), (Some(0), ""));
        out
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        for child in [&mut self.app, &mut self.server] {
            _ = child.kill();
            _ = child.wait();
        }
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn every_demo_opens_from_the_menu_draws_moves_and_goes_back() {
    let screen = Screen::launch(&[]);
    screen.focus();
    screen.wait_for_menu("the menu");
    for demo in bundled_demos() {
        screen.xdotool(&format!("type {}", demo.id()));
        screen.xdotool("key Return");
        screen.wait_for_stage(demo.id());
        if demo.has_clock() {
            // A game may be waiting for a person, and a short run may be over.
            screen.xdotool("key Home");
            let before = screen.region(STAGE);
            screen.click(470, 330);
            screen.wait_for(&format!("{} to move", demo.id()), |screen| {
                screen.region(STAGE) != before
            });
        }
        screen.click(50, 22);
        screen.wait_for_menu("the way back");
    }
    screen.xdotool("key Escape");
    screen.finish();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn tennis_plays_by_itself_pauses_steps_and_leaves_by_escape() {
    let screen = Screen::launch(&[]);
    screen.focus();
    screen.wait_for_menu("the menu");
    screen.click(170, 200);
    screen.wait_for_stage("a click to open tennis");
    screen.wait_for("the court", |screen| {
        screen
            .region(STAGE)
            .iter()
            .filter(|pixel| pixel[2] > pixel[0].saturating_add(pixel[0] / 2))
            .count()
            > 50_000
    });
    screen.wait_for_movement("tennis");
    screen.xdotool("key p");
    screen.wait_for_stillness();
    let paused = screen.region(STAGE);
    screen.xdotool("key bracketright");
    screen.wait_for("the next point", |screen| screen.region(STAGE) != paused);

    // A click counts after the pointer, and so the window, has been at rest.
    screen.xdotool("mousemove 50 22 sleep 3 mousedown 1 sleep 0.1 mouseup 1");
    screen.wait_for_menu("a click to leave");
    screen.xdotool("key Return");
    screen.wait_for_stage("Enter to open tennis");

    // The first Esc closes the dialog and no more.
    screen.xdotool("key F1 sleep 1 key Escape sleep 1");
    assert!(!screen.is_on_menu());
    screen.xdotool("key Escape");
    screen.wait_for_menu("Esc to leave");
    screen.xdotool("key Escape");
    screen.finish();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_window_of_one_pixel_survives_and_prints_its_frame_times() {
    let report = Screen::launch(&["tennis", "--size", "1x1", "--frames", "10"]).finish();
    assert!(report.starts_with("frames: 10\n"), "{report}");
}

/// Presses keys by X11's codes, which name places whatever the layout, with no time between them.
fn chord(screen: &Screen, codes: &[u8]) {
    let downs = codes.iter().map(|code| format!("keydown --delay 0 {code}"));
    let ups = (codes.iter().rev()).map(|code| format!("keyup --delay 0 {code}"));
    screen.xdotool(&downs.chain(ups).join(" "));
}

const CTRL: u8 = 37;
const SHIFT: u8 = 50;
const ALT: u8 = 64;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn quick_chords_and_digits_work_on_four_layouts_and_no_modifier_sticks() {
    let screen = Screen::launch(&["noughts/play"]);
    screen.focus();
    screen.wait_for_stage("the board");
    screen.wait_for("the computer's move", |screen| {
        screen.pixel(276, 315) == theme::ORANGE.to_array()[..3]
    });
    screen.xdotool("key p");
    let is_taken = |screen: &Screen| {
        let square = screen.region([30..190, 400..560]);
        square
            .iter()
            .any(|pixel| *pixel == theme::ACCENT.to_array()[..3])
    };
    for (layout, z) in [("us", 52), ("fr", 25), ("de", 29), ("ru", 52)] {
        let mut setxkbmap = Command::new("setxkbmap");
        let set = setxkbmap
            .args(["-display", &screen.display, layout])
            .status();
        assert!(set.unwrap().success());
        // Let go of under Shift, Alt has another name.
        screen.xdotool(&format!(
            "keydown {ALT} keydown {SHIFT} keyup {ALT} keyup {SHIFT}"
        ));
        chord(&screen, &[15]);
        screen.wait_for(&format!("6 on {layout}"), is_taken);
        chord(&screen, &[CTRL, z]);
        screen.wait_for(&format!("Ctrl+Z on {layout}"), |screen| !is_taken(screen));
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn holding_escape_goes_no_further_than_the_menu() {
    let mut screen = Screen::launch(&[]);
    screen.focus();
    screen.wait_for_menu("the menu");
    screen.xdotool("key Return");
    screen.wait_for_stage("tennis");
    screen.xdotool("keydown Escape");
    screen.wait_for_menu("Esc to leave");
    screen.xdotool("sleep 2 keyup Escape sleep 1");
    assert_eq!(screen.app.try_wait().unwrap(), None);
    screen.xdotool("key Escape");
    screen.finish();
}

/// Vulkan's loader is told of a driver that is not there.
const NO_VULKAN: [(&str, &str); 2] = [
    ("VK_DRIVER_FILES", "/nowhere.json"),
    ("VK_ICD_FILENAMES", "/nowhere.json"),
];

#[test]
#[ignore = "needs Xvfb, xdotool and Mesa's OpenGL"]
fn with_no_vulkan_the_window_and_render_draw_with_open_gl() {
    let screen = Screen::launch_with(&["tennis"], &NO_VULKAN);
    screen.focus();
    screen.wait_for_stage("tennis");
    screen.wait_for_movement("tennis");
    screen.xdotool("key Escape");
    let folder = tempfile::tempdir().unwrap();
    let render = |name: &str, variables: &[(&str, &str)]| {
        let file = folder.path().join(name);
        let mut command = command();
        command
            .args(["render", "tennis", "--size", "320x180", "--out"])
            .arg(&file);
        let has_worked = command
            .envs(variables.iter().copied())
            .output()
            .unwrap()
            .status
            .success();
        has_worked.then(|| image::open(file).unwrap().into_rgb8())
    };
    screen.finish();

    let only_vulkan = [NO_VULKAN[0], NO_VULKAN[1], ("WGPU_BACKEND", "vulkan")];
    assert!(
        render("none.png", &only_vulkan).is_none(),
        "Vulkan is out of reach"
    );
    let [vulkan, open_gl] =
        [render("vulkan.png", &[]), render("gl.png", &NO_VULKAN)].map(Option::unwrap);
    let errors = vulkan
        .iter()
        .zip(open_gl.iter())
        .map(|(a, b)| f64::from(a.abs_diff(*b)));
    assert!(errors.sum::<f64>() / (vulkan.len() as f64) < 1.0);
}
