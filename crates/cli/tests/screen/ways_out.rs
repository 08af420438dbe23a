//! However the program stops, the terminal is restored and the game is safe.

#[path = "../../src/screen/terminal.rs"]
#[allow(dead_code)]
mod terminal;

use std::io::Read;

use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

use crate::pty::{self, CTRL_C, ENTER, Pty, eventually};
use crate::{FIGHT, Player, folder, words};

fn in_mid_fight() -> Player {
    let mut player = Player::of(FIGHT);
    player.sees("rr", "TURN NUMBER 3");
    assert!(!player.is_restored());
    player
}

#[test]
fn leaving_shows_the_seed_and_the_save() {
    let mut player = Player::of("gladiators");
    assert_eq!(player.press("rq").exit_code(), 0);
    let (text, seed) = (player.text(), player.saves()[0].1.seed().unwrap());
    assert!(
        text.starts_with(&format!("Seed: {seed}\nSaved in")) && text.contains("To go on: lanista resume"),
        "{text}"
    );
    assert!(player.is_restored());
}

#[test]
fn ctrl_c_interrupts_the_program() {
    let mut player = in_mid_fight();
    assert_eq!(player.press(CTRL_C).exit().signal(), Some("Interrupt"));
    assert!(player.is_restored() && player.text().contains("To go on: lanista resume"));
}

#[test]
fn a_signal_ends_it_as_it_ends_any_program() {
    for (signal, name) in [(Signal::TERM, "Terminated"), (Signal::INT, "Interrupt"), (Signal::HUP, "Hangup")] {
        let mut player = in_mid_fight();
        assert!(player.signal(signal).exit().signal().is_some_and(|found| found.starts_with(name)), "{name}");
        assert!(player.is_restored(), "{name}");
    }
}

#[test]
fn an_error_is_told_on_a_restored_terminal() {
    let mut player = Player::of("");
    std::fs::write(player.folder.path().join("short.dice"), "0.5\n".repeat(8)).unwrap();
    player.again("gladiators --dice short.dice --no-pause").wait_for("TURN NUMBER 1");
    assert_eq!(player.press("rrrrrrrr").exit_code(), 1);
    assert!(player.is_restored() && player.text().contains("error: "), "{}", player.text());
}

/// Nothing makes the program panic, so this test runs itself again to do so.
#[test]
fn a_panic_is_told_on_a_restored_terminal() {
    if std::env::var_os("PANIC_ON_THE_SCREEN").is_some() {
        let _terminal = terminal::Terminal::take().unwrap();
        panic!("a fault in drawing");
    }
    let (folder, this_test) = (folder(), "ways_out::a_panic_is_told_on_a_restored_terminal");
    let launch = Pty::program(std::env::current_exe().unwrap(), folder.path(), &["--exact", this_test, "--nocapture"]);
    let mut pty = launch.env("PANIC_ON_THE_SCREEN", "1").env("RUST_BACKTRACE", "0").size(80, 60).start();
    assert_eq!(pty.exit_code(), 101);
    assert!(pty.written().contains("\x1b[?1049h") && pty.is_restored());
    assert!(pty.text().contains("a fault in drawing"), "{}", pty.text());
}

#[test]
fn ctrl_z_gives_the_terminal_to_the_shell_until_fg() {
    let (folder, script) = (folder(), format!("\"$0\" {FIGHT} --no-pause; echo in the shell; read line; fg"));
    let mut pty = Pty::program("sh", folder.path(), &["-mc", &script, env!("CARGO_BIN_EXE_lanista")]).start();
    let before = pty.wait_for("QUIT");
    pty.press("\x1a").wait_for("in the shell");
    assert!(pty.is_restored());
    pty.press(ENTER).wait_until("the game as it was", |text| text == before);
    pty.press("r").wait_for("TURN NUMBER 2");
    assert!(pty.press("q").exit().success() && pty.is_restored());
}

#[test]
fn a_game_in_the_background_can_be_ended_or_brought_back() {
    for (then, is_ended) in [("kill %1; wait %1; echo status $?", true), ("fg", false)] {
        let (folder, script) = (folder(), format!("\"$0\" {FIGHT} --no-pause; bg; echo in the shell; {then}"));
        let mut pty = Pty::program("sh", folder.path(), &["-mc", &script, env!("CARGO_BIN_EXE_lanista")]).start();
        let before = pty.wait_for("QUIT");
        pty.press("\x1a");
        if is_ended {
            pty.wait_for("status 143");
        } else {
            eventually(|| pty.written().contains("in the shell").then_some(()), || pty.text());
            pty.wait_until("the game as it was", |text| text == before);
            pty.press("q");
        }
        assert!(pty.exit().success() && pty.is_restored(), "{then}");
    }
}

#[test]
fn a_suspended_game_can_be_ended() {
    let mut player = in_mid_fight();
    player.signal(Signal::TSTP);
    let stopped = waitpid(Pid::from_raw(player.pid() as i32), WaitOptions::UNTRACED).unwrap();
    assert!(stopped.is_some_and(|(_, status)| status.stopped()));
    eventually(|| player.is_restored().then_some(()), || "the terminal was not restored".to_owned());
    assert!(player.signal(Signal::TERM).signal(Signal::CONT).exit().signal().is_some());
    assert!(player.is_restored());
}

#[test]
fn a_killed_game_resumes_as_if_it_had_not_been() {
    let mut killed = in_mid_fight();
    killed.signal(Signal::KILL).exit();
    killed.again("resume --no-pause").wait_for("TURN NUMBER 3");
    let mut unbroken = in_mid_fight();
    assert_eq!(killed.sees("ss", "TURN NUMBER 5"), unbroken.sees("ss", "TURN NUMBER 5"));
    let records = |player: &Player| player.saves().iter().map(|(_, game)| game.to_record()).collect::<Vec<_>>();
    assert_eq!(records(&killed), records(&unbroken));
}

#[test]
fn the_program_ends_when_its_terminal_vanishes() {
    // A terminal that is not the controlling one goes without a SIGHUP.
    for is_controlling in [true, false] {
        let (folder, pair) = (folder(), portable_pty::native_pty_system().openpty(pty::size(80, 24)).unwrap());
        let mut command = Pty::lanista(folder.path(), &words(FIGHT)).into_command();
        command.set_controlling_tty(is_controlling);
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let (mut reader, mut seen, mut chunk) = (pair.master.try_clone_reader().unwrap(), Vec::new(), [0; 4096]);
        while !seen.ends_with(b"\x1b[?2026l") {
            let count = reader.read(&mut chunk).unwrap();
            assert!(count > 0, "{}", String::from_utf8_lossy(&seen));
            seen.extend(&chunk[..count]);
        }
        drop((reader, pair.master));
        let pid = Pid::from_raw(child.process_id().unwrap() as i32).unwrap();
        let give_up = || format!("it outlived its terminal, and was killed: {:?}", kill_process(pid, Signal::KILL));
        let status = eventually(|| child.try_wait().unwrap(), give_up);
        assert!(!status.success() && status.exit_code() != 101, "{status}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn it_never_wakes_while_it_waits() {
    let mut player = Player::with(FIGHT, |launch| launch).ready();
    player.sees("rh", "HINT 1/3");
    let activity = || {
        let threads = std::fs::read_dir(format!("/proc/{}/task", player.pid())).unwrap().flatten();
        let status: String = threads.flat_map(|thread| std::fs::read_to_string(thread.path().join("status"))).collect();
        let lines = status.lines().filter(|line| line.starts_with("State") || line.contains("ctxt_switches"));
        lines.collect::<String>()
    };
    let sleeps_on = || {
        let before = activity();
        std::thread::sleep(std::time::Duration::from_millis(1100));
        (before.contains("sleeping") && !before.contains("running") && before == activity()).then_some(())
    };
    eventually(sleeps_on, activity);
}
