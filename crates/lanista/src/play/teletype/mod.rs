//! Any game in line mode: typed lines in, scrolling text out. The caller does the reading and the printing.
//!
//! The two classics print as they did: Battle of Numbers here, and Gladiators in `listing`. Other duels have a `menu`.

mod listing;
mod menu;
mod printout;
mod scene;

pub use self::printout::{Piece, Printout};
use super::career::Career;
use super::game::State;
use super::{Command, Event, Game, Phase, Told, battle_words as words};
use crate::coach::HintStep;
use crate::{Result, Side, text};

/// A machine that starts may win with its first play, game after game. That must not go on for ever.
const MOST_UNPLAYED_GAMES: usize = 20;

/// What line mode remembers between two lines, apart from the game.
#[derive(Clone, Debug, Default)]
pub struct Teletype {
    next_hint: HintStep,
    /// The points given to each attribute so far, while training is being asked about.
    trained: listing::Answers,
}

impl Teletype {
    /// Prints where `game` stands, be it new or resumed.
    pub fn open(game: &mut Game) -> Result<(Self, Printout)> {
        game.check_playable()?;
        let (teletype, mut out) = (Self::default(), Printout::default());
        let mut told = game.events().to_vec();
        match &game.state {
            State::Numbers(battle) => {
                out.print(words::GREETING);
                let player_has_moved =
                    told.len() > 1 + usize::from(battle.setup.machine_first && !battle.setup.two_players);
                if battle.phase == Phase::Playing && player_has_moved {
                    let opened = Event::Opened { goal: battle.goal, limit: *battle.rules.plays().end() };
                    told = vec![Told::new(opened, String::new())];
                }
            }
            // A resumed bout is not told again: once you have moved, only its opening is shown.
            State::Fight(career) if career.phase == Phase::Playing => {
                let has_moved = told.iter().any(|told| matches!(told.event, Event::Moved { side: Side::You, .. }));
                told.truncate(if has_moved { 1 } else { told.len() });
            }
            State::Fight(_) => {
                told = told
                    .split_off(told.iter().rposition(|told| matches!(told.event, Event::Finished { .. })).unwrap_or(0))
            }
        }
        show(game, &told, &mut out)?;
        out.prompt = teletype.prompt(game);
        Ok((teletype, out))
    }

    /// Answers one typed line. A line that means nothing costs no turn; an error leaves the game as it was.
    pub fn enter(&mut self, game: &mut Game, line: &str) -> Result<Printout> {
        let (line, mut out) = (text::trimmed(line), Printout::default());
        let career = if let State::Fight(career) = &game.state { Some(career) } else { None };
        let typed = |word: &str| {
            let own = career.map_or(String::new(), |career| career.encounter.narrator.label(word));
            let is_it = !line.is_empty() && (text::same_word(line, word) || text::same_word(line, own.trim()));
            is_it && !career.is_some_and(|career| menu::is_a_choice(career, line))
        };
        if typed("quit") {
            return Ok(out);
        }
        let command = match &game.state {
            _ if typed("hint") => self.hint(game, &mut out),
            _ if game.phase() == Phase::Over => None,
            State::Numbers(battle) => {
                let count = text::whole_number(line).filter(|count| battle.rules.plays().contains(count));
                out.print(if count.is_none() { words::ILLEGAL } else { "" });
                count.map(|count| Command::Take { count })
            }
            State::Fight(career)
                if career.phase == Phase::Playing && career.rules().outline().may_yield && typed("yield") =>
            {
                Some(Command::Yield { side: Side::You })
            }
            State::Fight(career) if prints_as_the_listing(career) => {
                listing::read(career, line, &mut self.trained, &mut out)
            }
            State::Fight(career) => menu::read(career, line, &mut out),
        };
        if let Some(command) = command {
            let told = game.play(command)?;
            *self = Self::default();
            show(game, &told, &mut out)?;
        }
        out.prompt = self.prompt(game);
        Ok(out)
    }

    fn hint(&mut self, game: &mut Game, out: &mut Printout) -> Option<Command> {
        match game.hint(self.next_hint) {
            Ok(hint) => {
                out.paragraph(&hint.text);
                hint.table.iter().for_each(|line| out.print(&format!("  {line}\n")));
                out.print(if hint.step < HintStep::Values { "(Ask again for more.)\n" } else { "" });
                self.next_hint = hint.step.next();
                game.note_hint();
            }
            Err(error) => out.paragraph(&format!("No hint: {error}.")),
        }
        None
    }

    fn prompt(&self, game: &Game) -> Option<String> {
        match &game.state {
            _ if game.phase() == Phase::Over => None,
            State::Numbers(battle) => Some(words::prompt(battle.to_move, battle.setup.two_players)),
            State::Fight(career) => {
                let key = if career.phase == Phase::Playing { "prompt" } else { "again_prompt" };
                let usual = || career.encounter.narrator.say(key, &[]);
                Some(listing::training_prompt(career, &self.trained).unwrap_or_else(usual) + " ")
            }
        }
    }
}

fn prints_as_the_listing(career: &Career) -> bool {
    career.rules().outline().wording.is_the_listings
}

fn show(game: &mut Game, told: &[Told], out: &mut Printout) -> Result<()> {
    let battle = match &game.state {
        State::Fight(career) => {
            if prints_as_the_listing(career) {
                listing::show(career, told, out)
            } else {
                menu::show(career, told, out)
            }
            return Ok(());
        }
        State::Numbers(battle) => battle,
    };
    let (two_players, mut told, mut unplayed) = (battle.setup.two_players, told.to_vec(), 0);
    loop {
        for (index, each) in told.iter().enumerate() {
            out.print(&words::printout(&each.event, two_players));
            if matches!(each.event, Event::Opened { .. }) {
                out.print(if index + 1 == told.len() { " " } else { "\n" });
            }
        }
        if game.phase() != Phase::Between {
            return Ok(());
        }
        // The 1970 program never asks: a new game starts at once.
        unplayed += 1;
        if unplayed > MOST_UNPLAYED_GAMES {
            return game.play(Command::Stop).map(drop);
        }
        told = game.play(Command::Next)?;
        out.print(words::NEW_GAME);
    }
}
