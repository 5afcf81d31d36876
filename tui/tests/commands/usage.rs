//! What each command prints, its exit status, and how it takes bad input.

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::{mobstep, printed, replies};

#[test]
fn text_reports() {
    let reports = [
        ("path", "path rails --trace", 0),
        ("why", "why fence-corner", 0),
        ("why-at", "why rails --at 5,1,2", 0),
        ("reach", "reach pen --inside 1,1,1:7,3,5", 1),
        ("diff", "diff doors --other-mob zombie", 1),
        ("sweep", "sweep tnt --gather box", 0),
        ("run", "run stuck --ticks 300", 0),
        ("run-crowd", "run head-on --ticks 400", 0),
        ("rates", "rates torch --hours 4 --remove-after 0", 0),
        ("info", "info jockey --at 3,1,3", 0),
        ("show", "show doors --y 1", 0),
    ];
    for (name, line, status) in reports {
        insta::assert_snapshot!(name, printed(&mut mobstep(line), status));
    }
}

#[test]
fn a_batch_reply_is_what_json_prints() {
    let pairs = [
        (
            "path rails --mob spider --to 9,1,1",
            json!({ "op": "path", "map": "rails", "mob": "spider", "to": [9, 1, 1] }),
        ),
        (
            "run chase --ticks 30 --trace --rules 1.20",
            json!({ "op": "run", "map": "chase", "ticks": 30, "trace": true, "rules": "1.20" }),
        ),
        (
            "rates dungeon --hours 1 --remove-after 0",
            json!({ "op": "rates", "map": "dungeon", "hours": 1, "remove_after": 0 }),
        ),
    ];
    for (line, request) in pairs {
        let own: Value =
            serde_json::from_slice(&mobstep(line).arg("--json").output().unwrap().stdout).unwrap();
        assert_eq!(replies(request.to_string()), [own]);
    }
}

#[test]
fn batch_survives_any_bad_line() {
    let deep = "[".repeat(100_000);
    let bad: [&[u8]; 8] = [
        b"not json",
        b"\xff\xfe",
        deep.as_bytes(),
        br#"{"op": "batch"}"#,
        br#"{"op": "path"}"#,
        br#"{"op": "path", "map": "-"}"#,
        br#"{"op": "run", "map": "rails", "ticks": 1e30}"#,
        br#"{"op": "path", "map": {"mob": [{"kind": "zombi"}]}}"#,
    ];
    let replies = replies(
        [&bad[..], &[br#"{"op": "why", "map": "rails", "id": "last"}"#]].concat().join(&b'\n'),
    );
    assert!(replies[..bad.len()].iter().all(|reply| reply["error"].is_string()), "{replies:?}");
    assert_eq!(
        (&replies[bad.len()]["id"], &replies[bad.len()]["why"][0]["cause"]["block"]),
        (&json!("last"), &json!("rail"))
    );
}

#[test]
fn bad_usage_gets_status_2_and_the_cause() {
    let mistakes = [
        ("path rials", "`rails`"),
        ("path missing.toml", "cannot open it"),
        ("path rails --mob zombi", "`zombie`"),
        ("path rails --to 1,2", "three numbers"),
        ("run rails --ticks 99999999999", "1000000000"),
        ("rails", "mobstep path MAP"),
    ];
    for (line, cause) in mistakes {
        let message = printed(&mut mobstep(line), 2);
        assert!(message.contains(cause), "{line}: {message}");
    }
}

#[test]
fn a_map_comes_through_standard_input_and_its_control_characters_do_not_get_out() {
    let map = "title = \"\\u001b[2J\"\nlayer = [{ y = 0, rows = '###' }]\nmob = [{ kind = 'zombie', name = \"\\u0007\", at = [0, 0, 0], goto = [2, 1, 0] }]";
    for command in ["info -", "path -", "run -", "why -"] {
        let text = printed(mobstep(command).write_stdin(map), 0);
        assert!(text.contains("inside the stone") && !text.contains(['\x1b', '\x07']), "{text}");
    }
}

#[test]
fn a_closed_pipe_ends_a_long_trace_quietly() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mobstep"));
    command.args(["run", "chase", "--ticks", "1000000000", "--trace", "--json"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 1000]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn convert_replaces_no_source_and_nothing_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str, status| printed(mobstep(line).current_dir(folder.path()), status);
    fs::write(folder.path().join("farm.schem"), "mine").unwrap();
    assert!(run("convert rails farm.schem", 2).contains("--force"));
    run("convert rails source.nbt", 0);
    run("convert source.nbt source.nbt --force", 2);
    run("convert rails out.toml", 0);
    assert!(run("convert doors out.toml", 2).contains("--force"));
    run("diff rails out.toml", 0);
    assert_eq!(fs::read_to_string(folder.path().join("farm.schem")).unwrap(), "mine");
}

#[test]
fn a_trace_of_ones_own_is_one_side_of_a_diff() {
    let folder = tempfile::tempdir().unwrap();
    let mut trace: Value =
        serde_json::from_str(&printed(&mut mobstep("run stairs --ticks 20 --trace --json"), 0))
            .unwrap();
    let diff = |trace: &Value, status| {
        fs::write(folder.path().join("server.json"), trace.to_string()).unwrap();
        serde_json::from_str::<Value>(&printed(
            mobstep("diff stairs server.json --json").current_dir(folder.path()),
            status,
        ))
        .unwrap()
    };
    assert_eq!(diff(&trace, 0)["same"], true);
    trace["trace"][6]["entities"][0]["at"][0] = json!(99.0);
    assert_eq!(diff(&trace, 1)["first"]["index"], 7);
}

#[test]
fn scen_reports_a_wrong_length_and_an_end_inside_a_wall_and_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.map"), "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n")
        .unwrap();
    fs::write(folder.path().join("a.scen"), "version 1.0\n0 far/a.map 3 2 0 0 1 0 1\n0 far/a.map 3 2 0 0 2 0 2.83\n0 far/a.map 3 2 0 0 2 0 4\n").unwrap();
    for planner in ["jps", "astar"] {
        let text = printed(
            mobstep("scen a.scen --json --planner").arg(planner).current_dir(folder.path()),
            1,
        );
        let report: Value = serde_json::from_str(&text).unwrap();
        assert_eq!((&report["optimal"], &report["lengths"]), (&json!(1), &json!([null, 4.0, 4.0])));
    }
}

#[test]
fn bench_completions_and_the_man_page_say_what_they_should() {
    assert_eq!(
        replies(r#"{"op": "bench", "map": "rails", "seconds": 0.01}"#)[0]["nodes_per_search"],
        12.0
    );
    assert!(printed(&mut mobstep("completions bash"), 0).contains("--remove-after"));
    assert!(printed(&mut mobstep("man"), 0).contains(".TH mobstep"));
}
