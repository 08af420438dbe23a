//! Runs every `lanista` command in the docs and in the help, as written.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use lanista::duel::Rules;

use crate::run::{PROGRAM, finish, folder_with, run, run_in};

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[track_caller]
fn shell(folder: &Path, line: &str) -> String {
    let others = std::env::var_os("PATH").unwrap();
    let path = std::env::join_paths(
        [Path::new(PROGRAM).parent().unwrap().into()].into_iter().chain(std::env::split_paths(&others)),
    );
    let mut command = Command::new("sh");
    command.args(["-c", line]).current_dir(folder).env("PATH", path.unwrap()).env("LANISTA_DATA", folder.join("data"));
    let ran = finish(command, b"");
    assert_eq!(ran.status, Some(0), "{line}: {}", ran.err);
    ran.out
}

fn calls_lanista(line: &str) -> bool {
    line.starts_with("lanista") || line.contains("| lanista")
}

/// A folder as it is after some play: a saved game, which `resume` and `review` can find by name or as the latest.
fn played_folder(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = folder_with(files);
    fs::create_dir_all(folder.path().join("data/games")).unwrap();
    for record in ["game.json", "data/games/game.json"] {
        run_in(folder.path(), &format!("gladiators --seed 1 --record {record}"), "p\np\n").ok();
    }
    folder
}

/// A block that opens with a file's name after its language is that file, or with `+` more of it.
/// One that opens with `sh` is run, and the lines of an `output` block must be among those that it printed.
#[test]
#[cfg(unix)]
fn every_command_in_the_docs_runs() {
    let mut ran = 0;
    for page in [
        "README.md",
        "docs/games.md",
        "docs/playing.md",
        "docs/teaching.md",
        "docs/solver.md",
        "docs/balancing.md",
        "docs/what-if.md",
        "docs/rule-files.md",
        "docs/duels.md",
        "docs/duel-reference.md",
        "docs/embedding.md",
        "docs/fidelity.md",
        "docs/records.md",
    ] {
        let (text, folder) = (fs::read_to_string(root().join(page)).unwrap(), played_folder(&[]));
        let mut printed = String::new();
        for (opening, body) in text.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()) {
            if let Some((_, name)) = opening.split_once(' ') {
                let path = folder.path().join(name.trim_start_matches('+'));
                let earlier = if name.starts_with('+') { fs::read_to_string(&path).unwrap() } else { String::new() };
                fs::write(&path, earlier + body).unwrap();
                if name.ends_with(".toml") {
                    let warnings = Rules::parse(&fs::read(&path).unwrap()).map(|rules| rules.warnings());
                    assert_eq!(warnings.unwrap_or_default(), [], "{page}: {name}");
                }
            }
            for line in body.lines().filter(|_| opening == "output") {
                assert!(
                    printed.lines().any(|real| real.trim() == line.trim()),
                    "{page}: {line:?} is not in:\n{printed}"
                );
            }
            if opening == "sh" {
                printed.clear();
            }
            for line in body.lines().filter(|line| opening == "sh" && calls_lanista(line)) {
                printed += &shell(folder.path(), line);
                ran += 1;
            }
        }
    }
    assert!(ran > 30);
}

#[test]
#[cfg(unix)]
fn every_command_has_an_example_in_its_help_that_runs() {
    let folder = played_folder(&[("cast.csv", "name,strength,constitution,dexterity\nMarcus,5,10,10\nOx,8,11,10\n")]);
    let help = run("-h", "").ok();
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> =
        listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next()).collect();
    assert!(commands.len() > 10);
    for command in commands.into_iter().filter(|command| *command != "help") {
        let help = run(&format!("{command} --help"), "").ok();
        let examples: Vec<_> = help
            .lines()
            .skip_while(|line| !line.starts_with("Example"))
            .map(str::trim)
            .filter(|line| calls_lanista(line))
            .collect();
        assert!(!examples.is_empty(), "{command} has no example");
        // A story of the author's own needs the ink compiler; the tests of stories have those.
        examples
            .iter()
            .filter(|line| command != "story" || !(line.contains(".json") || line.ends_with('/')))
            .for_each(|line| _ = shell(folder.path(), line));
    }
}
