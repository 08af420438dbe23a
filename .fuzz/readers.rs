//! Feeds one reader, named by `READER`, and then uses whatever it accepted. `.fuzz/run` goes through them all.
#![no_main]

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::LazyLock;

use lanista::balance::Roster;
use lanista::dice::Listed;
use lanista::gladiators::{Manoeuvre, Rules};
use lanista::play::{Command, Game, GladiatorsSetup, NumbersSetup, Printout, Setup, Teletype};
use lanista::protocol::Engine;
use lanista::story::Save;

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("READER names the reader to fuzz"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let refusal = match READER.as_str() {
        "rules" => Rules::parse(bytes).and_then(rules),
        "roster" => Roster::parse(bytes).and_then(roster),
        "record" => Game::from_record(bytes).and_then(play),
        "dice" => Listed::parse(bytes).and_then(|draws| play(Game::with_draws(GladiatorsSetup::default(), draws)?)),
        "story" => Save::parse(bytes).and_then(|save| save.to_text()).map(drop),
        "typed" => typed(bytes),
        "engine" => return engine(bytes),
        other => panic!("there is no reader named {other}"),
    };
    if let Err(error) = refusal {
        assert_printable(&error.to_string());
    }
});

fn assert_printable(text: &str) {
    assert!(!text.chars().any(|character| character.is_control() && character != '\n'), "{text:?}");
}

fn shown(printout: Printout) {
    printout.pieces.iter().map(|piece| &piece.text).chain(&printout.prompt).for_each(|text| assert_printable(text));
}

fn rules(rules: Rules) -> lanista::Result<()> {
    let mut setup = GladiatorsSetup::career(&rules);
    // Solving for a perfect foe may rightly take seconds.
    if rules.default_opponent().eq_ignore_ascii_case("perfect") {
        setup.foe.driver = Some("random".to_owned());
    }
    play(Game::start(setup, 1)?)
}

fn roster(roster: Roster) -> lanista::Result<()> {
    roster.characters().iter().for_each(|character| assert_printable(&character.name));
    roster.check(&Rules::arena())
}

/// A game must play on, and its record must open again as the same game.
fn play(mut game: Game) -> lanista::Result<()> {
    let stab = Command::manoeuvre(Manoeuvre::Stab);
    for command in [stab, Command::Take { count: 2 }, Command::Next, Command::Train { strength: 1, dexterity: 0 }, stab]
    {
        game.play(command).ok();
    }
    assert_eq!(Game::from_record(game.to_record().as_bytes()).unwrap().view(), game.view());
    shown(Teletype::open(&mut game)?.1);
    Ok(())
}

fn typed(bytes: &[u8]) -> lanista::Result<()> {
    let setups: [Setup; 3] = [
        NumbersSetup::default().into(),
        GladiatorsSetup::default().into(),
        GladiatorsSetup::career(&Rules::arena()).into(),
    ];
    let Some((&seed, lines)) = bytes.split_first() else { return Ok(()) };
    let mut game = Game::start(setups[usize::from(seed % 3)].clone(), seed.into())?;
    let (mut teletype, _) = Teletype::open(&mut game)?;
    for line in String::from_utf8_lossy(lines).lines().take(100) {
        shown(teletype.enter(&mut game, line).expect("no typed line is an error"));
    }
    Ok(())
}

fn engine(bytes: &[u8]) {
    let mut engine = Engine::new(1);
    for request in bytes.split(|&byte| byte == b'\n') {
        // A long question is no fault, so it is dropped at its first report of progress.
        // Unwinding in this way passes by the fuzzer's panic hook.
        let answer = AssertUnwindSafe(|| engine.answer_with(request, &|_| resume_unwind(Box::new(()))));
        if let Ok(reply) = catch_unwind(answer) {
            assert!(reply.starts_with('{') && !reply.contains('\n'));
        }
    }
}
