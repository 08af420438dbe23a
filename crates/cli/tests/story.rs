//! `lanista story`, run as an author and a player run it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use lanista::dice::{Dice, Seeded};
use tempfile::TempDir;

struct Desk(TempDir);

struct Run {
    status: i32,
    /// With its lines joined, so that wrapping does not matter.
    out: String,
    err: String,
}

fn fixture(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/stories").join(name)).unwrap()
}

impl Desk {
    /// A folder with the compiled stories in it.
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        for name in ["bridge", "calls", "faults", "potions", "tags"] {
            desk.write(&format!("{name}.json"), fixture(&format!("{name}.ink.json")));
        }
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `typed` has a comma between lines.
    fn story(&self, arguments: &str, typed: &str) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lanista"));
        command.arg("story").args(arguments.split_whitespace());
        command.current_dir(self.0.path()).env("LANISTA_DATA", self.path("data"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // A program that has refused its story may be gone already.
        let _ = child.stdin.take().unwrap().write_all(typed.replace(',', "\n").as_bytes());
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code().unwrap(), out: out.replace('\n', " "), err }
    }
}

impl Run {
    #[track_caller]
    fn shows(&self, wanted: &str) -> &Self {
        assert!(self.status == 0 && self.out.contains(wanted), "no {wanted:?} in:\n{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    fn fails(&self, cause: &str) {
        assert!(self.status == 1 && self.err.contains(cause), "no {cause:?} in: {} ({})", self.err, self.status);
        assert!(!self.err.contains("panicked"), "{}", self.err);
    }
}

#[test]
fn the_example_in_the_manual_plays() {
    let manual = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/stories.md")).unwrap();
    assert!(manual.contains(&format!("```ink\n{}```", fixture("bridge.ink"))));
    let desk = Desk::new();
    // Only a first play of 3 wins.
    desk.story("bridge.json --seed 1", "2,1,1,1,1,1,1,1").shows("He keeps your purse.");
    let fight = desk.story("bridge.json --seed 1", &format!("1{}", ",stab".repeat(30)));
    fight.shows("99 chances in 100").shows("Troll FALLS TO THE GROUND").shows("You cross, with wounds of");
}

#[test]
fn the_manual_lists_every_call() {
    let manual = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/stories.md")).unwrap();
    let include = Desk::new().story("--include", "").out;
    let calls: Vec<_> =
        include.split("=== ").skip(1).step_by(2).map(|head| head.trim_start_matches("function ")).collect();
    assert!(calls.len() > 15, "{calls:?}");
    for call in calls.iter().filter(|call| !call.starts_with("lanista_")) {
        let signature = call.trim().replace("(_", "(").replace(" _", " ");
        assert!(manual.contains(&signature), "{signature}");
    }
}

#[test]
fn the_file_of_calls_is_written_without_a_shell_and_over_no_edit() {
    let desk = Desk::new();
    assert_eq!(desk.story("--include --out lanista.ink", "").shows("").out, "");
    assert_eq!(desk.read("lanista.ink"), include_str!("../story/lanista.ink"));
    desk.write("lanista.ink", "// Mine.");
    desk.story("--include --out lanista.ink", "").fails("is there already");
    assert_eq!(desk.read("lanista.ink"), "// Mine.");
    for wrong in ["--out other.ink", "calls.json --out other.ink", "calls.json --include"] {
        assert_eq!(desk.story(wrong, "").status, 2, "{wrong}");
    }
}

#[test]
fn training_is_told_only_where_it_adds_something() {
    let desk = Desk::new();
    // The goats give a dexterity of 13, and one week of sandbags reaches the cap.
    let run = desk.story("--seed 1", "2,2");
    let (_, at_the_cap) = run.shows("dexterity 14").out.split_once("Two weeks remain").unwrap();
    assert!(at_the_cap.contains("Run the Aventine") && !at_the_cap.contains("sandbags"), "{at_the_cap}");

    desk.write("low.toml", include_str!("../story/circus.toml").replace("dexterity_cap = 14", "dexterity_cap = 13"));
    let run = desk.story("--seed 1 --rules low.toml", "2,2");
    assert!(!run.shows("no better than you began").out.contains("five bags"));
}

#[test]
fn each_change_to_the_cast_happens_once() {
    let run = Desk::new().story("calls.json", "wounds");
    run.shows("Before any game: none.").shows("Wounded: 7 left, 3 lost.").shows("Healed: 8.");
    // The published cap on strength is 10. A stab of 10 takes 3 at range 4, and dexterity 0 never parries.
    run.shows("Trained: 10/11/2.").shows("Odds: 100 and 0.").shows("Settled: win in 1, leaving 0.");
}

#[test]
fn fights_follow_each_other_with_their_wounds_and_a_change_of_hero() {
    // At range 4, strength 4 takes 1 and strength 8 takes 2.
    let run = Desk::new().story("calls.json", "fights,bash,bash,duck,stab,stab,stab");
    run.shows("He charges ").shows("First: win in 2, 2 bashes, 2 hits taken, 2 lost.");
    run.shows("Second: loss. Third: win, 2 left.");
    assert!(!run.out.contains("LANISTA"));
}

#[test]
fn rolls_are_the_seeds_draws_in_order_wherever_they_stand() {
    let run = Desk::new().story("calls.json --seed 42", "dice,1");
    let mut dice = Seeded::new(42);
    let drawn = [(); 4].map(|()| (1 + (1000.0 * dice.draw()) as u32).to_string());
    let rolled: Vec<_> = run.out.split("Rolled ").skip(1).map(|rest| rest.split('.').next().unwrap()).collect();
    assert_eq!(rolled, drawn);
}

#[test]
fn a_battle_of_numbers_can_forbid_hints_and_end_the_story() {
    let run = Desk::new().story("calls.json", "numbers,hint,3");
    run.shows("hints are off").shows("First: win.").shows("YOU HAVE JUST LOST");
    assert!(!run.out.contains("HINT asks"));
}

#[test]
fn a_save_goes_on_in_mid_fight_even_after_the_story_is_edited() {
    let desk = Desk::new();
    desk.story("calls.json --save s.json", "fights,bash,quit").shows("TURN NUMBER 2");
    desk.write("calls.json", desk.read("calls.json").replace("First:", "Edited:"));
    let resumed = desk.story("calls.json --save s.json", "bash");
    resumed.shows("He charges").shows("First: win in 2, 2 bashes");
    assert!(resumed.err.contains("has changed since this save") && resumed.err.contains("--afresh"));

    let before = desk.read("s.json");
    desk.story("calls.json --save s.json --afresh", "fights,bash,bash").shows("Edited: win");
    assert_eq!(desk.read("s-2.json"), before);
}

#[test]
fn version_1_saves_from_both_runtimes_still_open() {
    // One stands in the middle of the third fight, and the other at the first choice.
    for (name, typed) in
        [("save-v1-bladeink.json", "stab,stab"), ("save-v1-inkjs.json", "2,bash,bash,duck,stab,stab,stab")]
    {
        // The story that they were saved from, and the same one compiled with today's include file.
        for story in ["0.1.0/calls.ink.json", "calls.ink.json"] {
            let desk = Desk::new();
            desk.write("calls.json", fixture(story));
            desk.write("s.json", fixture(name));
            let run = desk.story("calls.json --save s.json", typed);
            run.shows("Second: loss. Third: win, 2 left.");
            assert!(desk.story("calls.json --save s.json", "").err.contains("has ended"));
        }
    }
}

#[test]
fn a_fallback_choice_stays_hidden_after_a_save() {
    let desk = Desk::new();
    let first = desk.story("calls.json --save s.json", "quit");
    assert_eq!(desk.story("calls.json --save s.json", "quit").out, first.shows("1  Wounds").out);
}

#[test]
fn glue_joins_text_in_any_alphabet() {
    let desk = Desk::new();
    desk.story("calls.json --save s.json", "accents").shows("“Hello” café there.").shows("1  “Olé”  >");
    desk.story("calls.json --save s.json", "1").shows("1  “Olé”  >").shows("“Olé” 世界 7 true");
}

#[test]
fn a_bad_save_is_refused_and_left_alone() {
    let (desk, good) = (Desk::new(), fixture("save-v1-bladeink.json"));
    for (save, cause) in [
        (good[..good.len() / 2].to_owned(), "damaged"),
        (good.replacen(r#""version":1"#, r#""version":4"#, 1), "upgrade Lanista"),
        (good.replace("callstack", "stack"), "damaged"),
        (fixture("calls.ink.json"), "not a saved story"),
    ] {
        desk.write("s.json", &save);
        desk.story("calls.json --save s.json", "bash").fails(cause);
        desk.story("calls.json --save s.json --afresh", "1").fails(cause);
        assert_eq!(desk.read("s.json"), save);
    }
}

#[test]
fn a_story_reads_alike_however_it_was_saved() {
    let (desk, json) = (Desk::new(), fixture("bridge.ink.json"));
    let utf16 = format!("\u{feff}{json}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{feff}{json}").into_bytes(), utf16, format!("var storyContent = {json};\r\n").into()] {
        desk.write("other.json", bytes);
        desk.story("other.json", "").shows("A troll bars the bridge.");
    }
}

#[test]
fn what_is_not_a_compiled_story_is_named() {
    let desk = Desk::new();
    let story = |root: &str| format!(r#"{{"inkVersion":21,"root":{root},"listDefs":{{}}}}"#);
    for (text, cause) in [
        (fixture("bridge.ink"), "npx inkjs bad"),
        ("{ready: Hello.}".to_owned(), "not a compiled story"),
        (String::new(), "empty"),
        ("[1, 2]".to_owned(), "not a compiled ink story"),
        (fixture("bridge.ink.json")[..500].to_owned(), "JSON is damaged"),
        (fixture("save-v1-bladeink.json"), "after --save"),
        (fixture("bridge.ink.json").replace(r#""inkVersion":21"#, r#""inkVersion":99"#), "newer"),
        (story("[]"), "not a story that can be played"),
        (story(r#"["^Hello","\n",null]"#), "ran out of content"),
        (story(r#"["ev",1,0,"%","/ev","done",null]"#), "error: bad: "),
        (story(r#"["done",{"global decl":[{"->":"global decl"},null]}]"#), "not plain declarations"),
        (" ".repeat((8 << 20) + 1), "limit of 8 MiB"),
    ] {
        desk.write("bad", text);
        desk.story("bad", "").fails(cause);
    }
}

#[test]
fn an_authors_mistake_is_named_and_the_save_is_kept() {
    let desk = Desk::new();
    for (choice, cause) in [
        ("quiet loop", "loop without end near `quiet_loop`"),
        ("noisy loop", "10000 lines"),
        ("growing loop", "128 MiB of memory"),
        ("recursion", "loop without end near `deeper`"),
        ("missing", "in `fight`: the cast has no character named `Trol`; did you mean `Troll`?"),
        ("twins", "both sides"),
        ("habit", "no habit named `sulk`"),
        ("negative", "in `heal`: `-2` is not a whole number"),
        ("zero", "zero"),
    ] {
        let run = desk.story("faults.json --save s.json", choice);
        run.fails(cause);
        assert!(run.out.len() < 2000);
    }
}

#[test]
fn story_text_cannot_steer_the_terminal() {
    let (desk, steer) = (Desk::new(), r"\u001b[2J\u009b\u202e\u0007");
    desk.write("faults.json", desk.read("faults.json").replace("STEER", steer).replace("Twins", steer));
    let run = desk.story("faults.json", "own");
    run.shows("It gives the fallback. \u{fffd}[2J");
    assert!(!run.out.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\u{7}']));
}

#[test]
fn the_worked_example_is_written_out_and_finds_its_own_files() {
    let desk = Desk::new();
    desk.story("--example circus", "").shows("");
    for file in desk.read("circus/circus.ink").lines().filter_map(|line| line.strip_prefix("INCLUDE ")) {
        assert!(desk.path("circus").join(file).is_file(), "{file}");
    }
    let typed = "1,1,1,1,stab,stab";
    let built_in = desk.story("--seed 3", typed);
    assert_eq!(desk.story("circus/circus.ink.json --seed 3", typed).out, built_in.shows("TURN NUMBER 3").out);

    desk.write("circus/circus.csv", "name,str,con,dex\nTiro,9,30,9\n");
    desk.story("--example circus", "").fails("is there already");
    desk.story("circus/circus.ink.json", typed).fails("no character named `Felix`");
    desk.write("cast.csv", "name,str,con,dex\nTiro,2,77,3\nFelix,1,5,1");
    let replaced = desk.story("circus/circus.ink.json --roster cast.csv --rules published", typed);
    replaced.shows("constitution 77").shows("# GLADIATORS #");

    fs::remove_file(desk.path("circus/circus.toml")).unwrap();
    desk.story("circus/circus.ink.json", "").fails("names `circus.toml`, and there is no such file");
    desk.write("circus/up.json", desk.read("circus/circus.ink.json").replace("circus.csv", "../cast.csv"));
    desk.story("circus/up.json --rules published", "").fails("outside its folder");
}

#[test]
fn a_foe_who_has_fallen_comes_back_whole() {
    let said = Desk::new().story("faults.json", "fallen").out.replace(' ', "");
    assert!(said.contains("Troll:51010"), "{said}");
}

fn desk_with_potions() -> Desk {
    let desk = Desk::new();
    desk.write("potions.toml", fixture("potions.toml"));
    desk
}

#[test]
fn wounds_and_potions_carry_from_fight_to_fight_under_version_2_rules() {
    let run = desk_with_potions().story("potions.json", "hit,hit,drink,run");
    run.shows("First: win, 7 of 10 hp, 1 potions, 2 hits for 4.");
    // The ogre's first blow takes 7, and he outlasts one hit. So she falls, unless she first drinks: 10 - 7 leaves 3.
    // He then needs two more hits, and she has time for only one.
    run.shows("Odds: 0 by").shows("Second: escape in 2, 3 of 10 hp, 0 potions, 1 drunk.");
    run.shows("Hare: foe_escape.").shows("Changed: 9 of 12 hp, 2 potions, power 4, sting 2d6.");
}

#[test]
fn the_odds_know_how_far_a_wounded_hero_can_heal() {
    let desk = desk_with_potions();
    // She has 4 of 10, and must outlast a blow of 4. Were 4 her full life, a potion would not help.
    let story = desk.read("potions.json").replace("10/2/1/d4", "7 of 10/2/2/d4").replace("3/7/0/1", "3/4/0/1");
    desk.write("potions.json", story);
    desk.story("potions.json", "hit,hit,quit").shows("4 of 10 hp").shows("Odds: 100 by drink, 0 by hitting.");
}

#[test]
fn a_save_of_each_version_goes_on_under_version_2_rules() {
    let desk = desk_with_potions();
    desk.story("potions.json --save new.json", "hit,hit,drink,quit");
    desk.write("v2.json", fixture("save-v2-bladeink.json"));
    desk.write("v3.json", fixture("save-v3-bladeink.json"));
    for save in ["new.json", "v2.json", "v3.json"] {
        desk.story(&format!("potions.json --save {save}"), "run").shows("escape in 2, 3 of 10 hp, 0 potions, 1 drunk.");
    }
}

#[test]
fn a_browsers_save_with_a_scene_opens() {
    let desk = Desk::new();
    desk.write("s.json", fixture("save-v2-inkjs.json"));
    desk.story("tags.json --save s.json", "blink").shows("It looks back.").shows("The wood is empty.");
}

#[test]
fn a_story_compiled_with_the_first_include_file_still_runs_under_either_version() {
    let desk = Desk::new();
    desk.write("first.json", fixture("0.1.0/calls.ink.json"));
    desk.story("first.json", "fights,bash,bash,duck,stab,stab,stab").shows("Second: loss. Third: win, 2 left.");
    desk.story("first.json --rules gladiators", "wounds").shows("Wounded: 7 left, 3 lost.").shows("Settled: win in 1");

    desk.write("bridge.json", fixture("0.1.0/bridge.ink.json"));
    desk.story("bridge.json --seed 1", "2,1,1,1,1,1,1,1").shows("He keeps your purse.");
    desk.story("bridge.json --seed 1", &format!("1{}", ",stab".repeat(30))).shows("You cross, with wounds of");

    desk.write("faults.json", fixture("0.1.0/faults.ink.json"));
    desk.story("faults.json", "missing").fails("in `fight`: the cast has no character named `Trol`");
}

#[test]
fn a_folder_of_sources_plays_with_its_rules_and_cast() {
    let desk = Desk::new();
    fs::create_dir(desk.path("mine")).unwrap();
    desk.story("mine", "").fails("no compiled story");
    let story = fixture("potions.ink.json").replace("rules: potions.toml", "draft").replacen("^Rat", "^Extra", 1);
    desk.write("mine/story.ink", fixture("potions.ink"));
    desk.write("mine/story.ink.json", story);
    desk.write("mine/rules.toml", fixture("potions.toml"));
    desk.write("mine/cast.csv", "name,hp,power,potions,sting,habit\nRat,3,1,0,1,hit\n");
    for path in ["mine", "mine/story.ink"] {
        desk.story(path, "hit,hit,quit").shows("First: win, 9 of 10 hp, 1 potions, 2 hits for 3.");
    }
    desk.story("mine/story.ink.json", "").fails("name the story's folder");
}

#[test]
fn tags_are_honoured_and_no_markup_is_printed() {
    let desk = Desk::new();
    let first = desk.story("tags.json --save s.json", "locked door,2,quit");
    first.shows("The Wood, by A. Writer  [Picture: wolf.png]  A very large wolf. It howls — visit 1.");
    first.shows("-  Locked door   1  Look").shows("Type 1, or QUIT.");
    let run = desk.story("tags.json --save s.json", "look,1,1,stab,1,quit");
    run.shows("-  Locked door").shows("The end.");
    assert_eq!(run.out.matches("visit 1.").count(), 2, "{}", run.out);
    for unseen in ["<i>", "<br", "&mdash", "got through", "Never seen"] {
        assert!(!first.out.contains(unseen) && !run.out.contains(unseen), "{unseen}");
    }
    desk.write("tags.json", desk.read("tags.json").replace("CLASS: danger", "RESTART"));
    desk.story("tags.json", "").fails("before any choice");
}
