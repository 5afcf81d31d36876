//! Any terminal is left as it was found, and none is sent more than it needs.

use std::io::Read;
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::sys::termios::LocalFlags;
use nix::unistd::Pid;
use portable_pty::native_pty_system;

use crate::pty::{self, Pty};
use crate::{exit_code, mobstep, start};

pub fn signal(pty: &Pty, signal: Signal) {
    kill(Pid::from_raw(pty.child.process_id().unwrap() as i32), signal).unwrap();
}

fn is_restored(pty: &mut Pty) -> bool {
    let (screen, modes) = (pty.parser.screen(), pty.master.get_termios().unwrap().local_flags);
    let has_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
    !(screen.alternate_screen() || screen.hide_cursor() || has_mouse)
        && modes.contains(LocalFlags::ECHO | LocalFlags::ICANON)
}

#[test]
fn the_terminal_is_restored_after_quitting_and_after_a_signal() {
    for keys in ["q", "\x03", "?\x03", ""] {
        let mut pty = start(mobstep(&["rails"]));
        assert!(!is_restored(&mut pty));
        if keys.is_empty() {
            signal(&pty, Signal::SIGTERM);
        }
        pty.press(keys).wait_until("the terminal as it was", is_restored);
        assert_eq!(exit_code(&mut pty) == 0, !keys.is_empty());
    }
}

#[test]
#[cfg(debug_assertions)]
fn the_terminal_is_restored_after_a_panic_and_shows_its_message() {
    let mut command = mobstep(&["rails"]);
    command.env("MOBSTEP_PANIC_ON_KEY", "1");
    start(command).press("n").wait_until("the terminal as it was", is_restored).see("panicked");
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_the_process_goes_on() {
    let mut pty = start(mobstep(&["rails"]));
    pty.press("..\x1a").wait_until("the terminal as it was", is_restored);
    // It may not have stopped yet when the first signal comes.
    pty.wait_until("the screen again", |pty| {
        signal(pty, Signal::SIGCONT);
        pty.parser.screen().alternate_screen()
    });
    pty.see("tick 2 ").see("Zombie and rails").press(".").see("tick 3 ");
}

#[test]
fn the_process_ends_when_the_terminal_hangs_up() {
    // The shell keeps the hang-up signal from arriving, as `nohup` would.
    let under_shell = pty::command(
        "/bin/sh",
        &["-c", "trap '' HUP; \"$0\" chase; exit", env!("CARGO_BIN_EXE_mobstep")],
    );
    for command in [mobstep(&["chase"]), under_shell] {
        let pair = native_pty_system().openpty(pty::size(80, 24)).unwrap();
        let mut child = pair.slave.spawn_command(command).unwrap();
        // With the slave closed, a program that dies at once fails the read instead of blocking it.
        drop(pair.slave);
        pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 200]).unwrap();
        drop(pair.master);
        let mut waits = (0..3000).map(|_| std::thread::sleep(Duration::from_millis(10)));
        assert!(waits.any(|()| child.try_wait().unwrap().is_some()));
    }
}

#[test]
fn nothing_is_sent_while_paused() {
    let mut pty = start(mobstep(&["crossing"]));
    pty.press("t5\r").see("tick 5 ");
    while pty.listen(Duration::from_millis(300)) {}
    assert!(!pty.listen(Duration::from_millis(1200)));
}

#[test]
fn any_size_is_safe() {
    let mut pty = start(mobstep(&["bee"]));
    for (columns, rows) in [(0, 0), (1, 1), (40, 12), (300, 2), (2, 100), (80, 24)] {
        pty.master.resize(pty::size(columns, rows)).unwrap();
        pty.press(".").listen(Duration::from_millis(100));
    }
    pty.press("t9\r").see("tick 9 ").press("q");
    assert_eq!(exit_code(&mut pty), 0);
}

#[test]
fn a_plainer_terminal_gets_only_what_it_can_show() {
    let first_frames = |name: &str, value: &str| {
        let mut command = mobstep(&["hazards"]);
        command.env(name, value);
        String::from_utf8(start(command).press("nnn").see("Node 3").sent.clone()).unwrap()
    };
    let rich = first_frames("TERM", "tmux-256color");
    let sixteen = first_frames("TERM", "xterm");
    let colourless = first_frames("NO_COLOR", "1");
    assert!(rich.contains("48;5;233") && !rich.is_ascii() && !rich.contains("38;2;"));
    assert!(sixteen.contains(";40m") && !sixteen.contains(";5;"));
    assert!(
        colourless.contains("\x1b[7m")
            && !colourless.contains(";5;")
            && !colourless.contains(";40m")
    );
    let ascii = first_frames("LANG", "C");
    assert!(ascii.is_ascii() && ascii.contains("##"));
}

/// A slower machine only draws fewer frames, so this bound does not depend on speed.
#[test]
fn frames_are_capped_under_a_held_key_and_while_playing() {
    const FRAME_END: &str = "\x1b[?25l";
    let (started, mut pty) = (Instant::now(), start(mobstep(&["first-search"])));
    pty.press(&".".repeat(300)).press("t0\r]]]]] ").wait_until("its arrival", |pty| {
        pty.parser.screen().contents().contains("playing")
            && pty.parser.screen().contents().contains("arrived")
    });
    pty.press(" ").see("paused");
    let frames = String::from_utf8_lossy(&pty.sent).matches(FRAME_END).count();
    assert!((3..=4 + started.elapsed().as_millis() as usize / 30).contains(&frames), "{frames}");
}
