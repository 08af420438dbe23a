//! The calls of lanista.ink, each under the name that an author writes.
//!
//! Stories carry their own compiled copy of that file, so a released call keeps its name and its meaning.

use super::cast;
use super::host::{Answer, Host, unknown};
use super::last::{Last, counted};
use super::ledger::{Ledger, Wanted};
use crate::design::Character;
use crate::dice::{Seeded, roll_among};
use crate::duel::{Bout, Fighter, Interlude, LARGEST, Rolls, Teller};
use crate::odds::{Chance, Meter, Question, study_turns};
use crate::play::Game;
use crate::{Error, ErrorKind, PerSide, Result, text};

impl Host {
    /// A call that changes nothing.
    pub(super) fn ask(&self, ledger: &Ledger, call: &str, [a, b, c]: [&str; 3]) -> Result<Answer> {
        let outline = self.rules.outline();
        let count = |count: u32| Answer::Number(count.try_into().unwrap_or(i32::MAX));
        Ok(match call {
            "hosted" => Answer::Number(1),
            "attribute_of" | "full_attribute_of" => self.attribute(ledger, a, b, call != "attribute_of")?,
            "strength_of" => self.attribute(ledger, a, "strength", false)?,
            "dexterity_of" => self.attribute(ledger, a, "dexterity", false)?,
            "constitution_of" => {
                let attribute = outline.number_named("constitution").unwrap_or(outline.life);
                Answer::Number(self.member(ledger, a)?.fighter.now[attribute])
            }
            "wounds_of" => Answer::Number(cast::wounds(&self.member(ledger, a)?.fighter, outline)),
            "odds_of" => count(self.odds(&self.pair(ledger, a, b)?, c)?),
            "best_opening" => Answer::Text(self.best_opening(&self.pair(ledger, a, b)?)?),
            "last_outcome" => Answer::Text(ledger.last.as_ref().map_or("none", |last| &last.outcome).into()),
            "last_turns" => count(ledger.last.as_ref().map_or(0, |last| last.turns)),
            "last_count" => count(Last::count(ledger.last.as_ref(), a, one_of(b, &counted(&self.rules))?)?),
            // lanista.ink makes two calls for a roll: this one reads it from a copy of the ledger, and one to `obey`
            // then moves the dice on.
            "roll_die" => match whole(a)? {
                0 => return Err(Error::invalid("a die needs a face")),
                faces => count(self.roll(&mut ledger.clone(), |dice| roll_among(dice, 1..=faces.into())) as u32),
            },
            "roll_recovery" => count(self.recovery_points(&mut ledger.clone())?),
            "check" => self.check(ledger, a, b, c).map(|()| Answer::Number(1))?,
            _ => return Err(unknown(call)),
        })
    }

    /// A call that changes the ledger.
    pub(super) fn obey(&self, ledger: &mut Ledger, call: &str, [a, b, c]: [&str; 3]) -> Result<()> {
        match call {
            "fight" => {
                self.duel(ledger, a, b, true)?;
                ledger.wanted = Some(Wanted::Fight(PerSide { you: text::name(a)?, foe: text::name(b)? }));
            }
            "battle_of_numbers" => {
                let foe_first = one_of(c, &["you", "foe"])? == 1;
                ledger.wanted = Some(Wanted::Numbers { goal: whole(a)?, limit: whole(b)?, foe_first, foe: None });
            }
            // The rest of that call, which has one argument too many for a single external.
            "numbers_foe" => {
                if let Some(Wanted::Numbers { foe, .. }) = &mut ledger.wanted {
                    *foe = Some(text::name(a)?);
                }
            }
            "settle_fight" => {
                let game = Game::fight(self.duel(ledger, a, b, false)?, self.roll(ledger, Seeded::next_seed))?;
                ledger.record_fight(&game, self.pair(ledger, a, b)?)?;
            }
            "add_character" => {
                let (name, fighter, habit) = (text::name(a)?, self.rules.fighter(b)?, self.habit(c)?);
                let habit = habit.or_else(|| fighter.identity.as_ref()?.habit.clone());
                let fighter = self.roll(ledger, |dice| Rolls::from(fighter).roll(dice));
                ledger.enter(Character { name, fighter, habit }, self.rules.outline())?;
            }
            "set_habit" => {
                ledger.enter(Character { habit: self.habit(b)?, ..self.member(ledger, a)? }, self.rules.outline())?;
            }
            "heal" | "wound" | "train" | "set_attribute" | "change_attribute" | "apply_recovery" | "give_reward" => {
                let mut character = self.member(ledger, a)?;
                self.alter(ledger, &mut character, call, [b, c])?;
                ledger.enter(character, self.rules.outline())?;
            }
            "allow_hints" => ledger.no_hints = one_of(a, &["true", "false"])? == 1,
            "roll_die" | "roll_recovery" => ledger.drawn = ledger.drawn.wrapping_add(1),
            _ => return Err(unknown(call)),
        }
        Ok(())
    }

    /// A call that changes one character's fighter.
    fn alter(&self, ledger: &mut Ledger, character: &mut Character, call: &str, [b, c]: [&str; 2]) -> Result<()> {
        let (outline, fighter) = (self.rules.outline(), &mut character.fighter);
        match call {
            "heal" => cast::change(fighter, outline.life, whole(b)?.into(), outline),
            "wound" => cast::change(fighter, outline.life, -i64::from(whole(b)?), outline),
            "change_attribute" => cast::change(fighter, outline.number_named(b.trim())?, signed(c)?, outline),
            "set_attribute" => {
                self.rules.set_attribute(fighter, outline.attribute_named(b)?, c)?;
                *fighter = self.roll(ledger, |dice| Rolls::from(fighter.clone()).roll(dice));
            }
            "train" => {
                let attribute = outline.number_named(b.trim())?;
                let cap = outline.recovery.as_ref().map(|recovery| recovery.caps[attribute]);
                cast::train(fighter, attribute, whole(c)?, cap.unwrap_or(LARGEST));
            }
            "apply_recovery" if outline.recovery.is_some() => {
                cast::change(fighter, outline.life, self.recovery_points(ledger)?.into(), outline);
            }
            "apply_recovery" => character.fighter = self.rested(ledger, character, Interlude::Recovery)?,
            _ => character.fighter = self.rested(ledger, character, Interlude::Reward(outline.reward_named(b)?))?,
        }
        Ok(())
    }

    fn attribute(&self, ledger: &Ledger, who: &str, name: &str, unspent: bool) -> Result<Answer> {
        let (fighter, outline) = (self.member(ledger, who)?.fighter, self.rules.outline());
        Ok(match outline.attribute_named(name)? {
            dice if outline.attributes[dice].dice => Answer::Text(fighter.written(dice)),
            number => Answer::Number(if unspent { fighter.full[number] } else { fighter.now[number] }),
        })
    }

    fn recovery_points(&self, ledger: &mut Ledger) -> Result<u32> {
        let recovery = self.rules.outline().recovery.as_ref().ok_or_else(|| {
            Error::invalid("the recovery of these rules is a script, not a roll").suggest("call `apply_recovery`")
        })?;
        Ok(self.roll(ledger, |dice| recovery.roll(dice)))
    }

    /// A fighter after recovery or a reward. Both bring the fallen round first.
    fn rested(&self, ledger: &mut Ledger, character: &Character, step: Interlude) -> Result<Fighter> {
        let (life, mut fighter) = (self.rules.outline().life, character.fighter.clone());
        fighter.now[life] = fighter.now[life].max(1);
        let names = PerSide::from_fn(|_| character.name.as_str());
        self.roll(ledger, |dice| self.rules.play_interlude(step, &fighter, &mut Teller::new(dice, names)))
    }

    /// From 0 to 100.
    fn odds(&self, PerSide { you, foe }: &PerSide<Character>, tactic: &str) -> Result<u32> {
        let outline = self.rules.outline();
        let rules = self.rules.played_to_win();
        let question = Question::between(&rules, cast::standing(you, outline)?, cast::standing(foe, outline)?);
        let odds = question.against(self.habit_of(foe)).playing(tactic).odds()?;
        let chance = Chance::of(odds.win, odds.error_bound, odds.margin);
        if !chance.is_proved_to(0) && chance.margin.is_none() {
            let message =
                format!("the fight can go on for very long, so its chance is proved only to be {}", chance.percent(0));
            return Err(Error::new(ErrorKind::TooLarge, message).suggest("give the rules a turn limit"));
        }
        Ok((100.0 * chance.low + 0.5) as u32)
    }

    /// The name of the hero's best first move. Where turns alternate, it is the one to make if he has the first go.
    fn best_opening(&self, PerSide { you, foe }: &PerSide<Character>) -> Result<String> {
        let outline = self.rules.outline();
        let entering = |character| self.rules.fighter(cast::standing(character, outline)?);
        let bout = Bout::unopened(&self.rules, PerSide { you: entering(you)?, foe: entering(foe)? })?;
        let studies = study_turns(&[bout], self.rules.opponent(self.habit_of(foe))?, &Meter::silent())?;
        let (mix, mut best) = (studies[0].analysis(outline).mix, ("none", 0.0));
        for (name, &share) in mix.iter() {
            if share > best.1 {
                best = (name, share);
            }
        }
        Ok(best.0.to_owned())
    }

    fn habit(&self, name: &str) -> Result<Option<String>> {
        let name = Some(text::trimmed(name)).filter(|name| !name.is_empty());
        name.map(|name| self.rules.opponent(name).map(|_| name.to_owned())).transpose()
    }

    /// Checks one argument without making its call, for a compiler, which cannot run every branch of a story. It fails
    /// as the call would if it were given `word` for this `kind` of thing.
    fn check(&self, ledger: &Ledger, kind: &str, word: &str, known: &str) -> Result<()> {
        let outline = self.rules.outline();
        match kind {
            "character" => self.member(ledger, word).map(drop),
            "name" => text::name(word).map(drop),
            "fighter" => self.rules.fighter(word).map(drop),
            "habit" => self.habit(word).map(drop),
            "tactic" => self.rules.tactic(word).map(drop),
            "attribute" => outline.attribute_named(word).map(drop),
            "number" => outline.number_named(word.trim()).map(drop),
            "count" => one_of(word, &counted(&self.rules)).map(drop),
            "reward" => outline.reward_named(word).map(drop),
            "recovery" => self.recovery_points(&mut ledger.clone()).map(drop),
            "whole" => whole(word).map(drop),
            // One of the lines of `known`, letter for letter, as ink compares texts.
            "word" if known.lines().any(|each| each == word) => Ok(()),
            "word" => Err(meaningless(word, &known.lines().collect::<Vec<_>>())),
            _ => Err(unknown(kind)),
        }
    }
}

fn one_of(word: &str, known: &[&str]) -> Result<usize> {
    known.iter().position(|each| text::same_word(each, word.trim())).ok_or_else(|| meaningless(word, known))
}

fn meaningless(word: &str, known: &[&str]) -> Error {
    Error::invalid(format!("{} means nothing here", text::quoted(word)))
        .suggest(text::suggestion(word, known.iter().copied()))
}

fn whole(written: &str) -> Result<u32> {
    let number = text::whole_number(written).and_then(|number| number.try_into().ok());
    number.ok_or_else(|| Error::invalid(format!("{} is not a whole number from 0 up", text::quoted(written))))
}

fn signed(written: &str) -> Result<i64> {
    text::signed_number(written)
        .ok_or_else(|| Error::invalid(format!("{} is not a whole number", text::quoted(written))))
}
