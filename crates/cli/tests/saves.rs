//! Saves are never lost, and version 1 records keep opening.

mod pty;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use lanista::play::Game;
use serde_json::Value;
use tempfile::TempDir;

use crate::pty::Pty;

const FIGHT: &str = "gladiators --seed 7 --you 5/30/10 --foe 8/11/10";

struct Folder(TempDir);

struct Run {
    code: Option<i32>,
    out: String,
    errors: String,
}

fn words(call: &str) -> Vec<&str> {
    call.split_whitespace().collect()
}

fn fixture(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)).unwrap()
}

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// Pipes in each of `moves` as a line.
    fn run(&self, call: &str, moves: &str) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lanista"));
        command.args(words(call)).current_dir(self.0.path()).env("LANISTA_DATA", self.0.path());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // A call that is refused reads nothing.
        let _ = child.stdin.take().unwrap().write_all(moves.replace(' ', "\n").as_bytes());
        let output = child.wait_with_output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code(), out, errors }
    }

    fn on_a_terminal(&self, call: &str) -> Pty {
        let pty = Pty::lanista(self.0.path(), &words(&format!("{call} --no-pause"))).start();
        pty.wait_for("QUIT");
        pty
    }

    /// Your manoeuvres in each record in the folder `name`, by their first letters.
    fn games_in(&self, name: &str) -> Vec<String> {
        let moves = |path: PathBuf| {
            let record: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
            let log = record["log"].as_array().unwrap().iter();
            log.filter_map(|entry| entry["turn"]["you"].as_str()?.chars().next()).collect()
        };
        let paths = fs::read_dir(self.path(name)).unwrap().map(|entry| entry.unwrap().path());
        let mut games: Vec<String> =
            paths.filter(|path| path.is_file() && !path.ends_with("lock")).map(moves).collect();
        games.sort();
        games
    }
}

#[test]
fn a_game_resumed_after_every_move_equals_the_unbroken_one() {
    let games = [
        ("numbers --seed 3 --goal 14", "1 2 1 3 1 1 2 1"),
        ("numbers --pdp8", "3 1 2 3 1 2"),
        (FIGHT, "c s d p b b s s s s s s s y s r"),
        ("gladiators --seed 2 --opponent perfect --you 5/9/10 --foe 5/6/10", "c s d p b"),
        ("gladiators --dice draws.dice", "c s d p b"),
    ];
    for (call, moves) in games {
        let folder = Folder::new();
        folder.write("draws.dice", &fixture("records/draws.dice"));
        assert_eq!(folder.run(&format!("{call} --record whole.json"), moves).code, Some(0), "{call}");
        folder.run(&format!("{call} --record pieces.json"), "");
        assert_ne!(folder.read("pieces.json"), folder.read("whole.json"), "{call}");
        for line in moves.split(' ') {
            assert_eq!(folder.run("resume pieces.json", line).code, Some(0), "{call}");
        }
        assert_eq!(folder.read("pieces.json"), folder.read("whole.json"), "{call}");
    }
}

#[test]
fn version_1_records_resume_and_are_reviewed() {
    let records = [
        ("numbers", "2 2"),
        ("pdp8", "2 2"),
        ("gladiators", "s d"),
        ("arena", "s d"),
        ("dice", "s d"),
        ("yielded", "s"),
        ("retired", "1"),
    ];
    for (name, moves) in records {
        let (folder, stored) = (Folder::new(), fixture(&format!("records/{name}.json")));
        assert!(stored.contains("\"version\": 1,"));
        folder.write("game.json", &stored);
        let (review, resumed) = (folder.run("review game.json", ""), folder.run("resume game.json", moves));
        assert_eq!((review.code, resumed.code), (Some(0), Some(0)), "{}{}", review.errors, resumed.errors);
        insta::assert_snapshot!(format!("version_1_{name}"), review.out + "\n" + &resumed.out);
    }
}

#[test]
fn a_new_game_leaves_an_unfinished_one_alone() {
    let folder = Folder::new();
    for keys in ["rrq", "dq", "q"] {
        assert_eq!(folder.on_a_terminal(FIGHT).press(keys).exit_code(), 0);
    }
    assert_eq!(folder.games_in("games"), ["d", "rr"]);

    folder.run(&format!("{FIGHT} --record game.json"), "r r");
    let second = folder.run(&format!("{FIGHT} --record game.json"), "d");
    assert!(second.errors.contains("is kept as game-2.json"), "{}", second.errors);
    assert_eq!(folder.games_in(""), ["d", "rr"]);
}

#[test]
fn resume_takes_the_latest_game_that_can_go_on() {
    let folder = Folder::new();
    fs::create_dir(folder.path("games")).unwrap();
    folder.run(&format!("{FIGHT} --record games/oldest.json"), "p");
    folder.run(&format!("{FIGHT} --record games/unfinished.json"), "r");
    folder.run("gladiators --seed 1 --you 1/1/1 --opponent bash --record games/lost.json", "r");
    folder.write("games/damaged.json", "{");
    for (name, seconds) in ["oldest", "unfinished", "lost", "damaged"].into_iter().zip(1..) {
        let file = fs::File::options().write(true).open(folder.path(&format!("games/{name}.json"))).unwrap();
        file.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(100 * seconds)).unwrap();
    }
    assert!(folder.run("review", "").out.contains("(lost)"));
    let resumed = folder.run("resume", "d");
    assert!(resumed.errors.contains("Skipped") && resumed.errors.contains("damaged.json"), "{}", resumed.errors);
    fs::remove_file(folder.path("games/damaged.json")).unwrap();
    assert_eq!(folder.games_in("games"), ["p", "r", "rd"]);
}

#[cfg(unix)]
#[test]
fn the_command_that_goes_on_can_be_pasted() {
    let folder = Folder::new();
    let mut pty = Pty::lanista(folder.0.path(), &["gladiators", "--plain", "--record", "Ann's game.json"]).start();
    pty.press("quit\n").wait_for(r"To go on: lanista resume 'Ann'\''s game.json'");
}

#[test]
fn a_piped_game_is_saved_only_when_asked() {
    let folder = Folder::new();
    assert_eq!(folder.run(FIGHT, "r r").code, Some(0));
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 0);
}

#[test]
fn two_copies_of_one_game_each_keep_their_moves() {
    let folder = Folder::new();
    folder.run(&format!("{FIGHT} --record game.json"), "r");
    let mut copies = ["resume game.json"; 2].map(|call| folder.on_a_terminal(call));
    for (copy, keys) in copies.iter_mut().zip(["dddq", "pppq"]) {
        copy.press(keys);
    }
    assert_eq!(copies.each_mut().map(Pty::exit_code), [0, 0]);
    assert_eq!(folder.games_in(""), ["rddd", "rppp"]);
    assert_eq!(copies.iter().filter(|copy| copy.text().contains("lanista resume game-2.json")).count(), 1);
}

/// A pipe in the record's place holds `resume` at its reading, while another copy saves.
#[cfg(unix)]
#[test]
fn a_record_that_is_saved_while_it_is_being_opened_is_kept() {
    let folder = Folder::new();
    folder.run(&format!("{FIGHT} --record game.json"), "r");
    let stale = folder.read("game.json");
    folder.run("resume game.json", "p p p");
    fs::rename(folder.path("game.json"), folder.path("newer")).unwrap();
    assert!(Command::new("mkfifo").arg(folder.path("game.json")).status().unwrap().success());
    let run = std::thread::scope(|scope| {
        scope.spawn(|| {
            let mut pipe = fs::File::options().write(true).open(folder.path("game.json")).unwrap();
            fs::rename(folder.path("newer"), folder.path("game.json")).unwrap();
            pipe.write_all(stale.as_bytes()).unwrap();
        });
        folder.run("resume game.json", "d")
    });
    assert_eq!(folder.games_in(""), ["rd", "rppp"]);
    assert!(run.errors.contains("goes on in game-2.json"), "{}", run.errors);
}

#[test]
fn temporary_files_go_once_their_writer_has_and_no_other_file_does() {
    let (folder, record) = (Folder::new(), fixture("records/numbers.json"));
    fs::create_dir(folder.path("games")).unwrap();
    let files = [
        (".lanista-killed.tmp", "{", 0, false),
        (".lanista-empty1.tmp", "", 3600, false),
        (".lanista-opened.tmp", "", 0, true),
        (".lanista-locked.tmp", "{", 3600, true),
        ("games/.tmpRecent", &record, 0, true),
        (".tmpOthers", "another program's", 3600, true),
        ("games/notes.tmp", "mine", 3600, true),
    ];
    for (name, text, age, _) in files {
        folder.write(name, text);
        let file = fs::File::options().write(true).open(folder.path(name)).unwrap();
        file.set_modified(std::time::SystemTime::now() - std::time::Duration::from_secs(age)).unwrap();
    }
    let writer = fs::File::open(folder.path(".lanista-locked.tmp")).unwrap();
    writer.lock().unwrap();
    folder.run(&format!("{FIGHT} --record game.json"), "r");
    folder.on_a_terminal(FIGHT).press("q").exit();
    for (name, _, _, stays) in files {
        assert_eq!(folder.path(name).exists(), stays, "{name}");
    }
}

#[cfg(unix)]
#[test]
fn a_kill_at_any_moment_leaves_a_whole_record() {
    for seen in 1..=6 {
        let folder = Folder::new();
        let call = words("numbers --two-players --goal 5000 --limit 3 --record game.json --plain");
        let mut pty = Pty::lanista(folder.0.path(), &call).start();
        pty.press(&"1\n".repeat(500));
        pty::eventually(|| (pty.written().matches("NEW GOAL").count() >= 3 * seen).then_some(()), || pty.text());
        pty.signal(rustix::process::Signal::KILL).exit();
        let saved = Game::from_record(folder.read("game.json").as_bytes()).unwrap().events().len() - 1;
        assert!(saved >= pty.written().matches("NEW GOAL").count());
    }
}

#[test]
fn a_place_that_cannot_be_written_gives_one_warning_and_play_goes_on() {
    let folder = Folder::new();
    folder.write("file", "not a folder");
    folder.run(&format!("{FIGHT} --record locked.json"), "");
    let (before, mut permissions) =
        (folder.read("locked.json"), folder.path("locked.json").metadata().unwrap().permissions());
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("locked.json"), permissions).unwrap();

    // None of these gives way to the superuser.
    let calls =
        ["--record file/game.json", "--record missing/game.json", "--record ."].map(|flag| format!("{FIGHT} {flag}"));
    for call in calls.iter().map(String::as_str).chain(["resume locked.json"]) {
        let run = folder.run(call, "r r r");
        assert_eq!((run.code, run.errors.matches("Cannot save").count()), (Some(0), 1), "{call}: {}", run.errors);
        assert!(run.out.contains("TURN NUMBER 4") && !run.errors.contains("Saved in"), "{call}: {}", run.errors);
    }
    assert_eq!(folder.read("locked.json"), before);
}

#[test]
fn a_bad_record_is_refused_with_the_reason_and_left_untouched() {
    let (fight, numbers) = (fixture("records/gladiators.json"), fixture("records/numbers.json"));
    let faults = [
        (fight[..fight.len() / 2].to_owned(), "damaged"),
        (fight.replacen("\"stab\"", "\"tickle\"", 1), "no manoeuvre named `tickle`"),
        (numbers.replacen("\"count\":\"3\"", "\"count\":\"300\"", 1), "impossible"),
        (fight.replacen("\"version\": 1", "\"version\": 4", 1), "newer"),
        ("{\"shopping\": [\"eggs\"]}".to_owned(), "not a record"),
        ("{\"format\": \"lanista-story\"}".to_owned(), "`lanista story` after --save"),
    ];
    for (text, reason) in faults {
        let folder = Folder::new();
        folder.write("bad.json", &text);
        for call in ["resume bad.json", "review bad.json", "numbers --record bad.json"] {
            let run = folder.run(call, "1");
            assert_eq!((run.code, run.out.as_str()), (Some(1), ""), "{call}: {reason}");
            assert!(run.errors.contains("bad.json") && run.errors.contains(reason), "{call}: {}", run.errors);
        }
        assert_eq!((folder.read("bad.json"), fs::read_dir(folder.path("")).unwrap().count()), (text, 1));
    }
}
