//! The host of one story: it answers the story's external functions, starts the games that its lines ask for, and takes
//! their results back. What each call does is in `calls`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::cast::{self, Member};
use super::last::{Last, unfinished};
use super::ledger::{Ledger, Wanted};
use crate::design::{Character, Roster};
use crate::dice::Seeded;
use crate::duel::{Rolls, Rules};
use crate::play::{DuelSetup, Entrant, Game, NumbersSetup};
use crate::{Error, PerSide, Result, decimal, text};

/// The line with which lanista.ink asks for a game, and the start of its tag.
const MARKER: &str = ">>> LANISTA";
const TAG: &str = "lanista:";

/// Answers a story's calls, and sets up its games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Host {
    pub(super) rules: Rules,
    roster: Vec<Member>,
    #[serde(with = "decimal")]
    seed: u64,
    /// As it was when the story last asked for a game and, once that is over, with the result.
    ledger: Ledger,
}

/// A function that lanista.ink declares as `EXTERNAL`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct External {
    pub name: &'static str,
    /// Pass this on when you bind it.
    pub lookahead_safe: bool,
}

/// What an external function returns to the story.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Answer {
    Number(i32),
    Text(String),
}

impl Host {
    /// ink may call a function early, while it looks ahead past the line that it is showing. That is safe for the first
    /// two, which have no side effect, but a game's result cannot be given until the game has been played.
    pub const EXTERNALS: &[External] = &[
        External { name: "lanista_ask", lookahead_safe: true },
        External { name: "lanista_do", lookahead_safe: true },
        External { name: "lanista_result", lookahead_safe: false },
    ];

    /// Fails if a character has a habit or attributes that `rules` do not. `seed` fixes every roll and every game.
    pub fn new(rules: &Rules, roster: Option<&Roster>, seed: u64) -> Result<Self> {
        let mut members = Vec::new();
        for character in roster.into_iter().flat_map(Roster::characters) {
            rules.outline().check_fits(&character.fighter)?;
            character.habit.as_deref().map(|habit| rules.opponent(habit)).transpose()?;
            members.push(Member::of(character.clone(), rules.outline()));
        }
        Ok(Self { rules: rules.clone(), roster: members, seed, ledger: Ledger::default() })
    }

    /// Whether both have the same rules and the same roster.
    pub fn has_setting_of(&self, other: &Self) -> bool {
        self.rules == other.rules && self.roster == other.roster
    }

    /// Answers one of [`Host::EXTERNALS`]. lanista.ink passes every argument as text.
    pub fn call(&self, external: &str, arguments: &[&str]) -> Result<Answer> {
        let (answer, call) = match (external, arguments) {
            ("lanista_result", []) if self.ledger.wanted.is_some() => {
                return Err(unfinished());
            }
            ("lanista_result", []) => return Ok(Answer::Text(self.ledger.write())),
            ("lanista_ask", &[state, call, a, b, c]) => (self.ask(&Ledger::read(state)?, call, [a, b, c]), call),
            ("lanista_do", &[state, call, a, b, c]) => {
                let mut ledger = Ledger::read(state)?;
                (self.obey(&mut ledger, call, [a, b, c]).map(|()| Answer::Text(ledger.write())), call)
            }
            _ => return Err(unknown(external)),
        };
        answer.map_err(|error| {
            let kind = error.kind();
            error.within(kind, format!("in {}", text::quoted(call)))
        })
    }

    /// Takes one line of the story. Gives the text to show, which may be empty, and any game to play after it.
    pub fn line(&mut self, line: &str, tags: &[String]) -> Result<(String, Option<Game>)> {
        let Some(state) = tags.iter().find_map(|tag| tag.strip_prefix(TAG)) else {
            return Ok((text::printable(line.trim()), None));
        };
        let mut ledger = Ledger::read(state.trim())?;
        let seed = self.roll(&mut ledger, Seeded::next_seed);
        let game = match ledger.wanted.clone() {
            Some(Wanted::Fight(names)) => Game::start(self.duel(&ledger, &names.you, &names.foe, true)?, seed)?,
            Some(Wanted::Numbers { goal, limit, foe_first, foe }) => {
                let [goal, limit] = [goal, limit].map(|number| (number > 0).then_some(number.into()));
                let (machine_first, no_hints) = (foe_first, ledger.no_hints);
                let setup = NumbersSetup { goal, limit, machine_first, no_hints, single: true, ..Default::default() };
                Game::start(NumbersSetup { foe_name: foe, ..setup }, seed)?
            }
            None => return Err(Error::invalid(format!("a tag that starts with `{TAG}` belongs to lanista.ink"))),
        };
        self.ledger = ledger;
        // Glue may have joined the author's own words to the marker.
        Ok((text::printable(line.trim().trim_end_matches(MARKER).trim_end()), Some(game)))
    }

    /// Takes back the game that [`Host::line`] gave. Fails, and changes nothing, unless it is over.
    pub fn finish(&mut self, game: &Game) -> Result<()> {
        let mut ledger = self.ledger.clone();
        match &self.ledger.wanted {
            Some(Wanted::Fight(names)) => {
                ledger.record_fight(game, self.pair(&self.ledger, &names.you, &names.foe)?)?
            }
            Some(Wanted::Numbers { .. }) => ledger.close(Last::of_numbers(game)?),
            None => return Err(Error::illegal("the story is not waiting for a game")),
        }
        self.ledger = ledger;
        Ok(())
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.ledger.wanted.is_some()
    }

    /// Lets `roll` draw from the story's dice where the ledger left off, and notes how far it got.
    pub(super) fn roll<T>(&self, ledger: &mut Ledger, roll: impl FnOnce(&mut Seeded) -> T) -> T {
        let mut dice = Seeded::resumed(self.seed, ledger.drawn.into());
        let rolled = roll(&mut dice);
        ledger.drawn = dice.drawn() as u32;
        rolled
    }

    pub(super) fn member(&self, ledger: &Ledger, name: &str) -> Result<Character> {
        let (name, cast) = (text::name(name)?, || ledger.cast.iter().chain(&self.roster));
        // One of the rules' named fighters joins the cast under his label.
        let label =
            self.rules.outline().fighter_named(&name).ok().and_then(|fighter| Some(&fighter.identity.as_ref()?.label));
        let called = |name: &str| cast().find(|member| text::same_word(&member.name, name));
        let member = called(&name).or_else(|| called(label?)).map(|member| member.character(&self.rules));
        let named = || self.rules.outline().fighter_named(&name).ok().map(|fighter| Ok(Character::named(fighter)));
        let character = member.or_else(named).ok_or_else(|| {
            let mut known = Vec::new();
            let identities = self.rules.outline().fighters.iter().flat_map(|fighter| &fighter.identity);
            for name in
                cast().map(|member| member.name.as_str()).chain(identities.map(|identity| identity.name.as_str()))
            {
                known.extend((!known.contains(&name)).then_some(name));
            }
            let advice = match known.is_empty() {
                true => "give the story a roster, or call `add_character`".to_owned(),
                false => text::suggestion(&name, known),
            };
            Error::invalid(format!("the cast has no character named {}", text::quoted(&name))).suggest(advice)
        })??;
        // A character whom the story has not changed is looked up anew at every call. Any dice in his attributes must
        // give the same result each time, so they come from the seed and his name alone.
        let seed = character.name.bytes().fold(self.seed, |seed, byte| Seeded::new(seed ^ u64::from(byte)).next_seed());
        Ok(Character { fighter: Rolls::from(character.fighter).roll(&mut Seeded::new(seed)), ..character })
    }

    /// The two who are to meet. A foe who has fallen comes back whole, as another of his kind would.
    pub(super) fn pair(&self, ledger: &Ledger, hero: &str, foe: &str) -> Result<PerSide<Character>> {
        let (you, mut foe) = (self.member(ledger, hero)?, self.member(ledger, foe)?);
        if foe.fighter.now[self.rules.outline().life] == 0 {
            foe.fighter.now = foe.fighter.full.clone();
        }
        if you.name == foe.name {
            return Err(Error::invalid(format!("{} cannot be on both sides", text::quoted(hero))));
        }
        Ok(PerSide { you, foe })
    }

    pub(super) fn habit_of<'a>(&'a self, foe: &'a Character) -> &'a str {
        foe.habit.as_deref().unwrap_or(self.rules.default_opponent())
    }

    /// A bout in which the foe follows his habit, as does the hero unless he `is_played`.
    pub(super) fn duel(&self, ledger: &Ledger, hero: &str, foe: &str, is_played: bool) -> Result<DuelSetup> {
        let PerSide { you, foe } = self.pair(ledger, hero, foe)?;
        let entrant = |character: &Character, driver| {
            let fighter = cast::standing(character, self.rules.outline())?;
            Ok::<_, Error>(Entrant { driver, ..Entrant::new(&character.name, fighter) })
        };
        let yours = entrant(&you, you.habit.clone().filter(|_| !is_played))?;
        let (his, no_hints) = (entrant(&foe, Some(self.habit_of(&foe).to_owned()))?, ledger.no_hints);
        Ok(DuelSetup { no_hints, ..DuelSetup::bout(&self.rules, yours, his) })
    }
}

pub(super) fn unknown(call: &str) -> Error {
    Error::invalid(format!("this release has no call {}", text::quoted(call)))
        .suggest("upgrade Lanista, or compile the story with this release's lanista.ink")
}
