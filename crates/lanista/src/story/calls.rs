//! The calls of lanista.ink, each under the name that an author writes.
//!
//! Stories carry their own compiled copy of that file, so a released call keeps its name and its meaning.

use super::ledger::{COUNTS, Last, Ledger, Member, Wanted};
use super::{Answer, Host};
use crate::dice::{Seeded, roll_among};
use crate::gladiators::{Bout, Fighter};
use crate::odds::Chance;
use crate::play::Game;
use crate::solve::{Question, analyse};
use crate::{Error, ErrorKind, PerSide, Result, Side, text};

const ATTRIBUTES: [&str; 3] = ["strength", "constitution", "dexterity"];

impl Host {
    /// A call that changes nothing.
    pub(super) fn ask(&self, ledger: &Ledger, call: &str, [a, b, c]: [&str; 3]) -> Result<Answer> {
        let number = match call {
            "hosted" => 1,
            "strength_of" => self.member(ledger, a)?.fighter.strength,
            "constitution_of" => self.member(ledger, a)?.constitution(),
            "dexterity_of" => self.member(ledger, a)?.fighter.dexterity,
            "wounds_of" => self.member(ledger, a)?.wounds,
            "odds_of" => {
                let (fighters, habit) = self.matchup(ledger, a, b)?;
                let question = Question::between(&self.rules, fighters.you, fighters.foe).against(&habit);
                let odds = question.playing(c.parse()?).odds()?;
                let chance = Chance::new(odds.win, odds.error_bound);
                if !chance.is_proved_to(0) {
                    let message = format!(
                        "the fight can go on for very long, so its chance is proved only to be {}",
                        chance.percent(0)
                    );
                    return Err(Error::new(ErrorKind::TooLarge, message).suggest("give the rules a turn limit"));
                }
                (100.0 * chance.low + 0.5) as u32
            }
            "best_opening" => {
                let (fighters, habit) = self.matchup(ledger, a, b)?;
                let bout = Bout::new(&self.rules, fighters.you, fighters.foe);
                return Ok(Answer::Text(analyse(&bout, &self.rules.opponent(&habit)?)?.best().name().to_owned()));
            }
            "last_outcome" => {
                return Ok(Answer::Text(ledger.last.as_ref().map_or("none", |last| &last.outcome).into()));
            }
            "last_turns" => ledger.last.as_ref().map_or(0, |last| last.turns),
            "last_count" => count(ledger.last.as_ref(), a, b)?,
            // A roll is read here, and then used up by `obey`.
            "roll_die" => match whole(a)? {
                0 => return Err(Error::invalid("a die needs a face")),
                faces => self.roll(&mut ledger.clone(), |dice| roll_among(dice, 1..=faces.into())) as u32,
            },
            "roll_recovery" => self.roll(&mut ledger.clone(), |dice| self.rules.recovery().points.roll(dice)),
            _ => return Err(unknown(call)),
        };
        Ok(Answer::Number(number.try_into().unwrap_or(i32::MAX)))
    }

    pub(super) fn obey(&self, ledger: &mut Ledger, call: &str, [a, b, c]: [&str; 3]) -> Result<()> {
        match call {
            "fight" => {
                self.duel(ledger, a, b)?;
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
                let game = Game::fight(self.duel(ledger, a, b)?, self.roll(ledger, Seeded::next_seed))?;
                ledger.record(&game, Some(self.pair(ledger, a, b)?))?;
            }
            "add_character" => {
                ledger.enter(Member { name: text::name(a)?, fighter: b.parse()?, wounds: 0, habit: self.habit(c)? })?;
            }
            "set_habit" => ledger.enter(Member { habit: self.habit(b)?, ..self.member(ledger, a)? })?,
            "heal" => {
                let member = self.member(ledger, a)?;
                ledger.enter(Member { wounds: member.wounds.saturating_sub(whole(b)?), ..member })?;
            }
            "wound" => {
                let member = self.member(ledger, a)?;
                let wounds = member.wounds.saturating_add(whole(b)?).min(member.fighter.constitution);
                ledger.enter(Member { wounds, ..member })?;
            }
            "train" => {
                let (member, which) = (self.member(ledger, a)?, one_of(b, &ATTRIBUTES)?);
                let (mut values, cap) = (member.fighter.attributes(), self.rules.recovery().caps.attributes()[which]);
                values[which] += whole(c)?.min(cap.saturating_sub(values[which]));
                ledger.enter(Member { fighter: Fighter::new(values[0], values[1], values[2])?, ..member })?;
            }
            "allow_hints" => ledger.no_hints = one_of(a, &["true", "false"])? == 1,
            "roll_die" | "roll_recovery" => ledger.drawn = ledger.drawn.wrapping_add(1),
            _ => return Err(unknown(call)),
        }
        Ok(())
    }

    /// Both fighters with their wounds, and the foe's habit.
    fn matchup(&self, ledger: &Ledger, hero: &str, foe: &str) -> Result<(PerSide<Fighter>, String)> {
        let PerSide { you, foe } = self.pair(ledger, hero, foe)?;
        let fighters = PerSide { you: you.standing()?, foe: foe.standing()? };
        Ok((fighters, foe.habit.unwrap_or_else(|| self.rules.default_opponent().to_owned())))
    }

    fn habit(&self, name: &str) -> Result<Option<String>> {
        let name = Some(text::trimmed(name)).filter(|name| !name.is_empty());
        name.map(|name| self.rules.opponent(name).map(|_| name.to_owned())).transpose()
    }
}

fn count(last: Option<&Last>, name: &str, what: &str) -> Result<u32> {
    let (what, name) = (one_of(what, &COUNTS)?, text::name(name)?);
    let counts = last.and_then(|last| {
        Side::BOTH.into_iter().find(|&side| text::same_word(&last.names[side], &name)).map(|side| &last.counts[side])
    });
    let counts =
        counts.ok_or_else(|| Error::invalid(format!("{} did not fight in the last game", text::quoted(&name))));
    Ok(counts?.get(what).copied().unwrap_or(0))
}

fn one_of(word: &str, known: &[&str]) -> Result<usize> {
    known.iter().position(|each| text::same_word(each, word.trim())).ok_or_else(|| {
        Error::invalid(format!("{} means nothing here", text::quoted(word)))
            .suggest(text::suggestion(word, known.iter().copied()))
    })
}

fn whole(written: &str) -> Result<u32> {
    let number = text::whole_number(written).and_then(|number| number.try_into().ok());
    number.ok_or_else(|| Error::invalid(format!("{} is not a whole number from 0 up", text::quoted(written))))
}

pub(super) fn unknown(call: &str) -> Error {
    Error::invalid(format!("this release has no call {}", text::quoted(call)))
        .suggest("upgrade Lanista, or compile the story with this release's lanista.ink")
}
