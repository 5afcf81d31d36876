//! The commands and maps that the README and the manual show do work.

use std::fs;

use crate::{mobstep, printed, worlds};

/// The text of each fenced block of this language.
fn blocks(language: &str) -> Vec<String> {
    let pages = fs::read_dir("../docs")
        .unwrap()
        .map(|file| file.unwrap().path())
        .chain(["../README.md".into()]);
    let texts = pages
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .map(|path| fs::read_to_string(path).unwrap());
    let fenced =
        |text: String| {
            let inside = text.split("```").skip(1).step_by(2);
            Vec::from_iter(inside.filter_map(|block| {
                Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned())
            }))
        };
    texts.flat_map(fenced).collect()
}

/// Every line of output that the manual shows must be printed, in that order. `...` skips some.
#[test]
fn commands_print_what_is_shown() {
    let (folder, mut count) = (tempfile::tempdir().unwrap(), 0);
    worlds::write_dungeon(&folder.path().join("saves/home"));
    for block in blocks("console") {
        for (line, shown) in
            block.split("$ mobstep ").skip(1).map(|run| run.split_once('\n').unwrap())
        {
            let output = mobstep(line.split(" #").next().unwrap())
                .current_dir(folder.path())
                .output()
                .unwrap();
            assert!(matches!(output.status.code(), Some(0 | 1)), "{line}: {output:?}");
            let text = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
            let mut printed = text.lines().map(str::trim_end);
            for expected in shown.lines().filter(|&shown| shown != "...") {
                assert!(
                    printed.any(|line| line == expected),
                    "`{line}` does not print\n{expected}\nbut\n{text}"
                );
            }
            count += 1;
        }
    }
    assert!(count > 10);
}

#[test]
fn maps_load() {
    let maps = [blocks("toml"), blocks("sketch")].concat();
    assert!(maps.len() > 2);
    for map in maps {
        assert!(!printed(mobstep("run - --ticks 5").write_stdin(map), 0).contains("warning"));
    }
}

#[test]
fn the_table_of_mobs_is_the_whole_of_the_output() {
    assert!(
        fs::read_to_string("../docs/mobs.md").unwrap().contains(&printed(&mut mobstep("mobs"), 0))
    );
}
