//! Line mode, with input as people and programs really give it.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use crate::run::{PROGRAM, folder_with, run, run_in};

fn machine_lines(out: &str) -> Vec<&str> {
    out.lines()
        .filter(|line| ["MY PLAY", "RESPONDS", "HITS ON", "TURN NUMBER"].iter().any(|mark| line.contains(mark)))
        .collect()
}

#[test]
fn nonsense_costs_no_turn_and_no_draw() {
    let huge = [&b"S"[..], &vec![b'1'; 100 << 20], b"\n"].concat();
    let nonsense =
        [&b"\n\r\n   \n2.5\n1/2\n-1\n0\n99999999999999999999999\n\xff\xfe\ns\xff\n\x1b[2J\n?\nhint\n"[..], &huge]
            .concat();
    for (game, clean, sloppy) in
        [("numbers", "1\n2\n3\n", "\u{feff} 1 \r\n+2\r3"), ("gladiators", "S\nP\nB\n", " stab \r\nParry him\rb")]
    {
        let arguments = format!("{game} --seed 5");
        let (expected, messy) =
            (run(&arguments, clean).ok(), run(&arguments, [&nonsense, sloppy.as_bytes()].concat()).ok());
        assert!(machine_lines(&expected).len() >= 3 && !messy.contains('\u{1b}') && messy.len() < 10_000);
        assert_eq!(machine_lines(&messy), machine_lines(&expected));
    }
}

#[test]
fn the_seed_that_is_shown_repeats_the_game() {
    for (game, typed) in [("numbers", "1\n1\n1\n"), ("gladiators", "s\ns\ns\n")] {
        let fresh = run(game, typed);
        let seed = fresh.err.trim().strip_prefix("Seed: ").unwrap();
        assert_eq!(run(&format!("{game} --seed {seed}"), typed).ok(), fresh.out);
        assert_ne!(run(game, typed).err, fresh.err);
    }
}

#[test]
fn quit_is_a_whole_word() {
    assert!(run("gladiators --seed 1", "quiet\nQuit\ns\n").ok().ends_with("CLOSE\nMANOEUVRE ? Quit\n"));
    assert!(run("numbers --seed 1", "quit\n1\n").ok().ends_with(":quit\n"));
}

#[test]
fn a_closed_output_ends_the_game_quietly() {
    let mut command = Command::new(PROGRAM);
    let piped = command.args(["numbers", "--pdp8"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    child.stdin.take().unwrap().write_all(&b"1\n".repeat(1000)).ok();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn variants_play_as_stated() {
    let machine_opens = |flags: &str| {
        run(&format!("numbers --seed 1 --machine-first {flags}"), "").ok().lines().nth(2).unwrap().to_owned()
    };
    assert_eq!(machine_opens("--goal 21 --limit 3 --last-wins"), "MY PLAY =    1.0000 NEW GOAL =   20.0000");
    assert_eq!(machine_opens("--goal 20 --limit 5 --least 2"), "MY PLAY =    4.0000 NEW GOAL =   16.0000");
    assert_eq!(
        machine_opens("--goal 1000000000000000000 --limit 9"),
        "MY PLAY =    9.0000 NEW GOAL =999999999999999991.0000"
    );
    assert!(run("numbers --goal 3 --limit 5", "5\n").ok().contains(":5\nSORRY, YOU HAVE JUST LOST.\nNEW GAME.\n"));
}

#[test]
fn training_shares_the_points_within_the_caps() {
    // He stands and ducks, and the recovery is 2 + floor(7 * 0.9) = 8. The last three roll the next foe.
    let folder = folder_with(&[("dice", "0\n0\n0.9\n0\n0\n0\n")]);
    let out =
        run_in(folder.path(), "gladiators --train --you 9/5/15 --foe 1/1/1 --dice dice", "s\nmaybe\ny\n2\n1\nx\n3\n")
            .ok();
    assert!(
        out.contains("STRENGTH (0 TO 1) ? 2\nPOINTS FOR STRENGTH (0 TO 1) ? 1\nPOINTS FOR DEXTERITY (0 TO 4) ? x\n"),
        "{out}"
    );
    assert!(out.contains("STRENGTH 10, CONSTITUTION 9, DEXTERITY 18."), "{out}");
}

#[test]
fn a_wrong_call_or_file_is_refused_with_its_cause() {
    let folder =
        folder_with(&[("bad", "0.5\n\n1.5\n"), ("short", "0.5\n"), ("bad.toml", "version = 1\nbout.step = 1\n")]);
    let refusals = [
        ("numbers --pdp8 --seed 1", 2, "cannot be used with"),
        ("numbers --pdp8 --last-wins", 2, "cannot be used with"),
        ("numbers --goal 1", 2, "must exceed the smallest play"),
        ("numbers --goal -4", 2, "--goal"),
        ("numbers --least 5 --limit 4", 2, "below the smallest play"),
        ("numbers --goal 1000000000000000001", 2, "10^18"),
        ("gladiators --you 5/10", 2, "strength=5,constitution=10,dexterity=10"),
        ("gladiators --foe 5/0/10", 2, "constitution must be from 1"),
        ("gladiators --opponent perfct", 2, "did you mean `perfect`?"),
        ("gladiators --rules arnea", 2, "did you mean `arena`?"),
        ("gladiators --you \u{1b}[2J", 2, "is not a fighter"),
        ("gladiators --dice bad", 1, "line 3: `1.5` is not a draw"),
        ("gladiators --dice short", 1, "ran out after 1 draws"),
        ("gladiators --dice absent", 1, "absent: "),
        ("odds --margin 0", 2, "margin must be"),
        ("odds --rules bad.toml", 1, "    2 | bout.step = 1\n      |      ^^^^\nhelp: did you mean `steps`?"),
        ("odds --range 5", 2, "from 1 to 4"),
        ("odds --bouts 0", 2, "from 1 to 1000"),
        ("odds --rules arena --bouts 10", 2, "has 9 foes"),
        ("odds --tactic kick", 2, "is not a tactic"),
    ];
    for (arguments, status, cause) in refusals {
        let ran = run_in(folder.path(), arguments, "");
        assert!(
            ran.status == Some(status) && ran.err.contains(cause) && !ran.err.contains('\u{1b}'),
            "{arguments}: {ran:?}"
        );
        assert_eq!(ran.out, "");
    }
}

#[test]
fn the_menu_leads_to_each_game() {
    for (choice, sign) in [("1", "LET'S PLAY"), ("2", "# GLADIATORS #"), ("3", "# THE ARENA #")] {
        assert!(run("", format!("what\n{choice}\n")).ok().contains(sign));
    }
}
