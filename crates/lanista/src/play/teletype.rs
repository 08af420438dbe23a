//! Any game in line mode, and the two first as they were: typed lines in, scrolling text out. The caller does the reading and the printing.

use super::career::Career;
use super::game::State;
use super::gladiators::Skin;
use super::printout::{Piece, Printout};
use super::{Command, Cue, Event, Game, Phase, Told, teletype_duel};
use crate::coach::HintStep;
use crate::gladiators::rules::Phrase;
use crate::gladiators::{self, Manoeuvre, TrainingOffer};
use crate::narrate::{Narrator, numbers as words};
use crate::{Result, Side, numbers, text};

/// A machine that starts may win with its first play, game after game. That must not go on for ever.
const MOST_UNPLAYED_GAMES: usize = 20;

/// What line mode remembers between two lines, apart from the game.
#[derive(Clone, Debug, Default)]
pub struct Teletype {
    next_hint: HintStep,
    /// The points given to strength, while those for dexterity are being asked.
    strength: Option<u32>,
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
                    let opened = numbers::Event::Opened { goal: battle.goal, limit: *battle.rules.plays().end() };
                    told = vec![Told { event: Event::Numbers(opened), text: String::new(), cue: None }];
                }
            }
            // Until you have moved, all that has happened is news.
            State::Fight(career) if career.phase == Phase::Playing => {
                let has_moved = told.iter().any(|told| matches!(told.cue, Some(Cue::Moved { side: Side::You, .. })));
                told.truncate(if has_moved { 1 } else { told.len() });
            }
            State::Fight(_) => {
                told = told.split_off(
                    told.iter().rposition(|told| matches!(told.cue, Some(Cue::Finished { .. }))).unwrap_or(0),
                )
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
            let own = career.map_or(String::new(), |career| career.card.herald.label(word));
            let is_it = !line.is_empty() && (text::same_word(line, word) || text::same_word(line, own.trim()));
            is_it && !career.is_some_and(|career| teletype_duel::is_a_choice(career, line))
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
            State::Fight(career) => match &career.skin {
                Some(Skin { offer: Some(offer), .. }) => self.train(*offer, line),
                Some(skin) if career.phase == Phase::Between => go_on(&skin.narrator, line),
                Some(skin) => manoeuvre(skin, line, &mut out),
                None => teletype_duel::read(career, line, &mut out),
            },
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

    /// The attribute to ask about, and the most that it can take.
    fn training_question(&self, offer: TrainingOffer) -> (Phrase, u32) {
        match self.strength {
            None if offer.most_strength > 0 => (Phrase::Strength, offer.most_strength),
            spent => (Phrase::Dexterity, offer.most_dexterity.min(offer.points - spent.unwrap_or(0))),
        }
    }

    fn train(&mut self, offer: TrainingOffer, line: &str) -> Option<Command> {
        let (attribute, most) = self.training_question(offer);
        let points = text::whole_number(line).filter(|&points| points <= most.into())? as u32;
        if attribute == Phrase::Dexterity {
            return Some(Command::Train { strength: self.strength.unwrap_or(0), dexterity: points });
        }
        self.strength = Some(points);
        (self.training_question(offer).1 == 0).then_some(Command::Train { strength: points, dexterity: 0 })
    }

    fn prompt(&self, game: &Game) -> Option<String> {
        let career = match &game.state {
            _ if game.phase() == Phase::Over => return None,
            State::Numbers(battle) => return Some(words::prompt(battle.to_move, battle.setup.two_players)),
            State::Fight(career) => career,
        };
        let Some(Skin { narrator, offer, .. }) = &career.skin else { return Some(teletype_duel::prompt(career)) };
        let prompt = match offer.map(|offer| self.training_question(offer)) {
            Some((attribute, most)) => {
                let blanks = [("attribute", narrator.label(attribute)), ("most", most.to_string())];
                narrator.fill(narrator.wording.get(Phrase::TrainPrompt), &blanks)
            }
            None => narrator.say(if career.phase == Phase::Between { Phrase::AgainPrompt } else { Phrase::Prompt }),
        };
        Some(prompt + " ")
    }
}

fn show(game: &mut Game, told: &[Told], out: &mut Printout) -> Result<()> {
    let battle = match &game.state {
        State::Fight(career) => {
            match &career.skin {
                Some(skin) => show_fight(career, skin, told, out),
                None => teletype_duel::show(career, told, out),
            }
            return Ok(());
        }
        State::Numbers(battle) => battle,
    };
    let (two_players, mut told, mut unplayed) = (battle.setup.two_players, told.to_vec(), 0);
    loop {
        for (index, each) in told.iter().enumerate() {
            let Event::Numbers(event) = each.event else { continue };
            out.print(&words::printout(event, two_players));
            if matches!(event, numbers::Event::Opened { .. }) {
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

fn go_on(narrator: &Narrator, line: &str) -> Option<Command> {
    let replies = [(Phrase::Yes, Command::Next), (Phrase::No, Command::Stop)];
    replies.into_iter().find(|(word, _)| narrator.wording.starts(*word, line)).map(|(_, command)| command)
}

fn manoeuvre(Skin { narrator, bout, .. }: &Skin, line: &str, out: &mut Printout) -> Option<Command> {
    let chosen = Manoeuvre::ALL.into_iter().find(|&manoeuvre| narrator.wording.starts(Phrase::of(manoeuvre), line));
    if chosen.is_none() {
        let scolding = (!line.starts_with('?')).then_some(Phrase::Invalid);
        let phrases = scolding
            .into_iter()
            .chain(Manoeuvre::ALL.map(Phrase::of))
            .chain(bout.rules().may_yield().then_some(Phrase::Yield));
        out.print(&(phrases.map(|phrase| narrator.label(phrase)).collect::<Vec<_>>().join("   ") + "\n"));
    }
    chosen.map(Command::manoeuvre)
}

fn show_fight(career: &Career, skin: &Skin, told: &[Told], out: &mut Printout) {
    let narrator = &skin.narrator;
    for each in told {
        match (each.event, &each.cue) {
            (_, &Some(Cue::Entered { bout, .. })) => {
                out.print(&format!("\n\n{}\n", narrator.banner()));
                // The published game explains nothing, but a ladder's rules are new to the player.
                let summary = if bout == 1 && !skin.bout.rules().ladder().is_empty() && !career.setup.single {
                    narrator.say(Phrase::Summary)
                } else {
                    String::new()
                };
                for paragraph in [&summary, &each.text].into_iter().filter(|paragraph| !paragraph.is_empty()) {
                    out.print("\n");
                    out.paragraph(paragraph);
                }
            }
            _ if each.text.is_empty() => {}
            (Event::Gladiators(gladiators::Event::Dodged { side, manoeuvre, succeeded }), _) => {
                let [attempt, result] = narrator.dodge(side, manoeuvre, succeeded);
                out.pieces.push(Piece { text: format!("\n{attempt} "), pause: suspense(side, manoeuvre) });
                out.print(&(result + "\n"));
            }
            (_, Some(Cue::Finished { .. })) if career.phase == Phase::Between => {
                out.print(&format!("\n{} {}\n", each.text, narrator.say(Phrase::Again)));
            }
            _ => out.print(&format!("\n{}\n", each.text)),
        }
    }
    if career.phase == Phase::Playing {
        out.print(&format!("\n\n{}\n\n", narrator.scene(&skin.bout)));
    }
}

/// The listing's `SLEEP` before each kind of dodge resolves.
fn suspense(side: Side, dodge: Manoeuvre) -> u32 {
    match (side, dodge) {
        (Side::Foe, Manoeuvre::Duck) => 5,
        (Side::Foe, _) => 2,
        (Side::You, Manoeuvre::Duck) => 3,
        (Side::You, _) => 4,
    }
}
