//! No key, paste or save loses work, and long work can be stopped. The maps are in `cases/inputs`.

use std::fs;

use nix::sys::signal::Signal;
use tempfile::TempDir;

use crate::editing::open_in;
use crate::life_cycle::signal;
use crate::{exit_code, mobstep, pty, start};

fn input(name: &str) -> Vec<u8> {
    fs::read(format!("../cases/inputs/{name}")).unwrap()
}

fn copies(names: &[&str]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in names {
        fs::write(folder.path().join(name), input(name)).unwrap();
    }
    folder
}

fn text_of(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn a_changed_base_is_reloaded_and_not_undone_by_a_save() {
    let folder = copies(&["over.toml"]);
    fs::write(folder.path().join("farm.nbt"), input("farm-old.nbt")).unwrap();
    let mut pty = open_in(folder.path(), "over.toml");
    fs::write(folder.path().join("farm.nbt"), input("farm-new.nbt")).unwrap();
    pty.see("Reloaded").press(":goal 4,1,0\rs").see("Saved");
    let saved = text_of(&folder, "over.toml");
    assert!(saved.contains("goto = [4, 1, 0]") && !saved.contains("layer"), "{saved}");
}

#[test]
fn a_base_is_never_written_over() {
    let folder = copies(&["top.toml", "rails.toml"]);
    open_in(folder.path(), "top.toml").press(":block glass\r:save! rails.toml\r").see("base");
    assert_eq!(text_of(&folder, "rails.toml").as_bytes(), input("rails.toml"));
}

#[test]
fn a_paste_is_text_in_the_prompt_and_nothing_outside_it() {
    let folder = copies(&["rails.toml"]);
    let mut pty = open_in(folder.path(), "rails.toml");
    assert!(pty.parser.screen().bracketed_paste());
    let paste = "\x1b[200~moss_block\x1b[201~";
    pty.press(paste).press(":").press(paste).see(":moss_block").press("\x1bq");
    assert_eq!(exit_code(&mut pty), 0);
    assert_eq!(text_of(&folder, "rails.toml").as_bytes(), input("rails.toml"));
}

#[test]
fn an_older_backup_is_kept() {
    let folder = copies(&["inline-table.toml"]);
    fs::write(folder.path().join("inline-table.toml.bak"), "older").unwrap();
    open_in(folder.path(), "inline-table.toml").press("lgs").see("Saved");
    assert_eq!(text_of(&folder, "inline-table.toml.bak"), "older");
    let kept = [text_of(&folder, "inline-table.toml")].into_iter();
    let mut kept = kept.chain(fs::read_to_string(folder.path().join("inline-table.toml.bak2")));
    assert!(kept.any(|text| text.contains("# my notes")));
}

#[test]
fn a_map_from_standard_input_keeps_its_comments() {
    let folder = copies(&["rails.toml"]);
    let script = "(echo '# my notes'; cat rails.toml) | \"$0\" -";
    let mut command = pty::command("/bin/sh", &["-c", script, env!("CARGO_BIN_EXE_mobstep")]);
    command.cwd(folder.path());
    start(command).press("lg:save piped.toml\r").see("Saved");
    assert!(text_of(&folder, "piped.toml").starts_with("# my notes\n"));
}

#[test]
fn line_ends_are_kept_and_a_tilde_is_the_home_folder() {
    let folder = copies(&["rails.toml"]);
    let path = folder.path().join("rails.toml");
    fs::write(&path, text_of(&folder, "rails.toml").replace('\n', "\r\n")).unwrap();
    let mut command = mobstep(&[path.to_str().unwrap()]);
    command.env("HOME", folder.path());
    let mut pty = start(command);
    pty.press("lgs").see("Saved");
    let saved = text_of(&folder, "rails.toml");
    assert_eq!(saved.matches("\r\n").count(), saved.lines().count());
    pty.press(":save ~/t.toml\r").wait_until("t.toml", |_| folder.path().join("t.toml").exists());
}

#[test]
fn long_work_says_so_and_hears_esc_ctrl_c_and_sigterm() {
    let folder = copies(&["bee.toml"]);
    let busy = || {
        let mut pty = open_in(folder.path(), "bee.toml");
        pty.press(":overlay reach\r")
            .wait_until("a sign of work", |pty| pty.parser.screen().contents().contains("Working"));
        pty
    };
    busy().press("\x1b").see("Stopped").press(".").see("tick 1 ");
    assert_eq!(exit_code(busy().press("\x03")), 0);
    let mut pty = busy();
    signal(&pty, Signal::SIGTERM);
    assert_ne!(exit_code(&mut pty), 0);
}

#[test]
fn a_mob_of_a_build_is_named_and_sent_without_copying_the_build() {
    let folder = copies(&["noai.nbt"]);
    fs::write(folder.path().join("map.toml"), "base = 'noai.nbt'\n").unwrap();
    open_in(folder.path(), "map.toml").press(":name Bob\r:goal 2,1,0\rs").see("Saved");
    let saved = text_of(&folder, "map.toml");
    assert!(saved.contains("from_base = true") && !saved.contains("layer"), "{saved}");
    open_in(folder.path(), "map.toml").see("Bob (");
}
