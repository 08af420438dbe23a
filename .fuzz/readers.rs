//! Feeds one reader, named by `READER`, and then uses whatever it accepted. `.fuzz/run` goes through them all.
#![no_main]

use std::ops::ControlFlow;
use std::sync::LazyLock;

use lanista::ErrorKind;
use lanista::design::{Roster, dice, workbook};
use lanista::dice::Listed;
use lanista::duel::Rules;
use lanista::odds::Question;
use lanista::play::{BestRuns, Choice, Command, Days, DuelSetup, Game, NumbersSetup, Printout, Setup, Teletype};
use lanista::protocol::Engine;
use lanista::story::Save;

#[path = "../crates/lanista/tests/library/grammar.rs"]
mod grammar;

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("READER names the reader to fuzz"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let refusal = match READER.as_str() {
        "rules" => Rules::parse(bytes).and_then(rules),
        "grammar" => return generated(bytes),
        "formula" => formula(&String::from_utf8_lossy(bytes)),
        "roster" => roster(bytes),
        "workbook" => workbook::sheets(bytes, None, &["strength", "constitution", "dexterity"]).map(drop),
        "runs" => BestRuns::parse(bytes).map(|best| assert_eq!(BestRuns::parse(best.to_json().as_bytes()), Ok(best))),
        "days" => {
            let mut days = Days::default();
            days.read(bytes).and_then(|()| Days::default().read(days.to_json().as_bytes()))
        }
        "record" => Game::from_record(bytes).and_then(play),
        "dice" => Listed::parse(bytes).and_then(|draws| play(Game::with_draws(DuelSetup::default(), draws)?)),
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

/// A long question is no fault, so it is dropped at its first report of progress.
fn impatient(_share: f64) -> ControlFlow<()> {
    ControlFlow::Break(())
}

fn rules(rules: Rules) -> lanista::Result<()> {
    let mut setup = DuelSetup::career(&rules);
    // Solving for a perfect foe may rightly take seconds.
    if ["perfect", "learner"].iter().any(|slow| rules.default_opponent().eq_ignore_ascii_case(slow)) {
        setup.foe.driver = Some("random".to_owned());
    }
    play(Game::start(setup.clone(), 1)?)?;
    setup.you.driver = Some("random".to_owned());
    play(Game::start(setup, 1)?)?;
    let odds = Question::new(&rules).odds_with(&impatient)?;
    assert!((odds.win + odds.loss + odds.both_die + odds.draw - 1.0).abs() < 1e-6, "{odds:?}");
    Ok(())
}

/// What the grammar writes must be read, played and solved, unless it is past a stated limit.
fn generated(bytes: &[u8]) {
    let seed = bytes.iter().fold(0, |seed: u64, &byte| seed.rotate_left(7) ^ u64::from(byte));
    let file = match seed % 8 {
        0 => grammar::wide_rule_file(seed),
        1..=3 => grammar::rule_file(seed),
        _ => grammar::fluent_rule_file(seed),
    };
    let read = Rules::from_toml(&file).unwrap_or_else(|error| panic!("{file}\n{error}"));
    if let Err(error) = best_play_is_best(&read, &file).and_then(|()| rules(read)) {
        assert!(matches!(error.kind(), ErrorKind::Cancelled | ErrorKind::TooLarge), "{file}\n{error}");
    }
}

fn best_play_is_best(rules: &Rules, file: &str) -> lanista::Result<()> {
    let best = Question::new(rules).odds()?;
    for tactic in ["random", "mine", "hit"] {
        let other = Question::new(rules).playing(tactic).odds()?;
        let noise: f64 = [best.margin, other.margin].into_iter().flatten().map(|margin| 3.0 * margin).sum();
        assert!(other.worth <= best.worth + best.error_bound + noise + 1e-9, "{file}\n{best:?}\n{other:?}");
    }
    let perfect = Question::new(rules).against("perfect").odds()?;
    assert!(perfect.error_bound < 1e-6, "{file}\n{perfect:?}");
    Ok(())
}

/// The same text as dice, and as a fighter, who must read back as he is shown.
fn formula(written: &str) -> lanista::Result<()> {
    static BOSS: LazyLock<Rules> = LazyLock::new(|| Rules::built_in("boss").unwrap());
    if let Ok(fighter) = BOSS.fighter(written).map(|fighter| BOSS.fighter(&fighter)) {
        let fighter = fighter?;
        assert_eq!(BOSS.fighter(fighter.to_string()), Ok(fighter));
    }
    let total: f64 = dice(written, Some(&BOSS))?.chances.iter().map(|(_, chance)| chance).sum();
    assert!((total - 1.0).abs() < 1e-9, "{total}");
    Ok(())
}

fn roster(bytes: &[u8]) -> lanista::Result<()> {
    static D20: LazyLock<Rules> = LazyLock::new(|| Rules::built_in("d20").unwrap());
    let roster = Roster::parse(bytes, &D20).or_else(|_| Roster::parse(bytes, &Rules::default()))?;
    roster.characters().iter().for_each(|character| assert_printable(&character.name));
    roster.notices().iter().for_each(|notice| assert_printable(notice));
    Ok(())
}

/// A game must play on, and its record must open again as the same game.
fn play(mut game: Game) -> lanista::Result<()> {
    for _ in 0..8 {
        let view = game.view();
        let first =
            |choices: &[Choice]| choices.iter().find(|choice| choice.available).map(|choice| choice.name.clone());
        let commands = [
            Command::Take { count: 2 },
            Command::Turn { you: view.duel().and_then(|view| first(&view.moves)), foe: None },
            Command::Turn { you: None, foe: None },
            Command::Next,
            Command::Train { strength: 1, dexterity: 0 },
            Command::Reward { name: view.duel().and_then(|view| first(&view.rewards)).unwrap_or_default() },
        ];
        commands.into_iter().any(|command| game.play(command).is_ok());
    }
    assert_eq!(Game::from_record(game.to_record().as_bytes()).unwrap().view(), game.view());
    if game.check_playable().is_ok() {
        shown(Teletype::open(&mut game)?.1);
    }
    Ok(())
}

fn typed(bytes: &[u8]) -> lanista::Result<()> {
    let setups: [Setup; 5] = [
        NumbersSetup::default().into(),
        DuelSetup::default().into(),
        DuelSetup::career(&Rules::built_in("arena")?).into(),
        DuelSetup::career(&Rules::built_in("d20")?).into(),
        DuelSetup::career(&Rules::built_in("beasts")?).into(),
    ];
    let Some((&seed, lines)) = bytes.split_first() else { return Ok(()) };
    let mut game = Game::start(setups[usize::from(seed % 5)].clone(), seed.into())?;
    let (mut teletype, _) = Teletype::open(&mut game)?;
    for line in String::from_utf8_lossy(lines).lines().take(100) {
        shown(teletype.enter(&mut game, line).expect("no typed line is an error"));
    }
    Ok(())
}

fn engine(bytes: &[u8]) {
    let mut engine = Engine::new(1);
    for request in bytes.split(|&byte| byte == b'\n') {
        let reply = engine.answer_watched(request, &impatient);
        assert!(reply.starts_with('{') && !reply.contains('\n'));
    }
}
