//! The `[wording]` of a rule file, as checked data.

use std::collections::BTreeMap;
use std::sync::Arc;

use unicode_width::UnicodeWidthChar;

use crate::rules::classic::Manoeuvre;
use crate::rules::file::Node;
use crate::{Result, text};

macro_rules! phrases {
    ($($blanks:expr => $($phrase:ident $key:literal),+;)+) => {
        /// One replaceable line or label.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Phrase { $($($phrase,)+)+ }

        /// Each phrase with its key and the blanks that it may have.
        const PHRASES: &[(Phrase, &str, &[&str])] = &[$($((Phrase::$phrase, $key, &$blanks),)+)+];
    };
}

phrases! {
    [] => Bash "bash", Stab "stab", Parry "parry", Duck "duck", Retreat "retreat", Close "close",
        Yes "yes", No "no", Yield "yield", Hint "hint", Quit "quit",
        Title "title", Summary "summary", You "you", Turn "turn", TurnsLeft "turns_left", Bout "bout",
        Strength "strength", Constitution "constitution", Dexterity "dexterity", Range "range",
        Damage "damage", Dodge "dodge", Riposte "riposte", Separation "separation", Prompt "prompt",
        Invalid "invalid", Again "again", AgainPrompt "again_prompt", Crowned "crowned",
        YouFigure "you_figure", FoeFigure "foe_figure",
        YouDuck "you_duck", YouDuckSucceeds "you_duck_succeeds", YouDuckFails "you_duck_fails",
        YouParry "you_parry", YouParrySucceeds "you_parry_succeeds", YouParryFails "you_parry_fails",
        FoeDucks "foe_ducks", FoeDuckSucceeds "foe_duck_succeeds", FoeDuckFails "foe_duck_fails",
        FoeParries "foe_parries", FoeParrySucceeds "foe_parry_succeeds", FoeParryFails "foe_parry_fails";
    ["manoeuvre"] => YouChoose "you_choose", FoeChooses "foe_chooses", YouMiss "you_miss", FoeMisses "foe_misses";
    ["manoeuvre", "range"] => YouStep "you_step", FoeSteps "foe_steps";
    ["manoeuvre", "damage", "cry", "constitution"] => YouAreHit "you_are_hit", FoeIsHit "foe_is_hit";
    ["damage", "cry", "constitution"] => YouRiposte "you_riposte", FoeRipostes "foe_ripostes";
    ["turns"] => Win "win", Loss "loss", BothDie "both_die", Draw "draw", YouYield "you_yield", FoeYields "foe_yields";
    ["points"] => Recovered "recovered", Earned "earned";
    ["attribute", "most"] => TrainPrompt "train_prompt";
    ["strength", "constitution", "dexterity"] => Trained "trained";
}

impl Phrase {
    /// The word for a manoeuvre. Those six head the table, in the article's order.
    pub(crate) fn of(manoeuvre: Manoeuvre) -> Self {
        PHRASES[manoeuvre as usize].0
    }

    pub(crate) fn key(self) -> &'static str {
        PHRASES[self as usize].1
    }
}

/// Every line and label of a fight, for one foe or for all.
#[derive(Clone, Debug)]
pub(crate) struct Phrases {
    phrases: Arc<[Arc<str>]>,
    cries: Arc<[String]>,
}

impl Phrases {
    pub(crate) fn get(&self, phrase: Phrase) -> &str {
        &self.phrases[phrase as usize]
    }

    /// As the lines that any duel has, by their keys.
    pub(crate) fn lines(&self) -> BTreeMap<String, String> {
        use Phrase::*;
        let is_a_name = |phrase| {
            matches!(phrase, Bash | Stab | Parry | Duck | Retreat | Close | Strength | Constitution | Dexterity | Range)
        };
        let line = |&(phrase, key, _): &(Phrase, &str, _)| {
            (if is_a_name(phrase) { format!("the {key}") } else { key.to_owned() }, self.get(phrase).to_owned())
        };
        let cries = self.cries.iter().map(|cry| text::printable(cry)).collect::<Vec<_>>().join("\n");
        let others = [("move", "manoeuvre"), ("pronouns", "he/him/his"), ("figures", "gladiators"), ("cries", &cries)];
        PHRASES.iter().map(line).chain(others.map(|(key, line)| (key.to_owned(), line.to_owned()))).collect()
    }

    /// Whether `typed` starts with the first letter of `phrase`.
    fn starts(&self, phrase: Phrase, typed: &str) -> bool {
        initial(typed).is_some() && initial(typed) == initial(self.get(phrase))
    }

    /// Reads a table of wording. What it leaves out comes from `base`.
    pub(super) fn read(node: Node<'_>, base: Option<&Self>) -> Result<Self> {
        let table = node.table(&PHRASES.iter().map(|(_, key, _)| *key).chain(["cries"]).collect::<Vec<_>>())?;
        let phrase = |&(phrase, key, blanks): &(Phrase, &'static str, &[&str])| match base {
            Some(base) if table.value.get(key).is_none() => Ok(base.phrases[phrase as usize].clone()),
            _ => table.get(key).line_of_text(blanks).map(Arc::from),
        };
        let cries = match base {
            Some(base) if table.value.get("cries").is_none() => base.cries.clone(),
            _ => table
                .get("cries")
                .items()?
                .iter()
                .map(|cry| cry.line_of_text(&[]).map(str::to_owned))
                .collect::<Result<_>>()?,
        };
        let wording = Self { phrases: PHRASES.iter().map(phrase).collect::<Result<_>>()?, cries };
        wording.check_commands(&table, &Manoeuvre::ALL.map(Phrase::of))?;
        wording.check_commands(&table, &[Phrase::Yes, Phrase::No])?;
        wording.check_whole_words(&table)?;
        wording.check_figures(&table)?;
        Ok(wording)
    }

    /// A player types only the first letter, so each of `words` needs its own.
    fn check_commands(&self, table: &Node<'_>, words: &[Phrase]) -> Result<()> {
        for (index, &word) in words.iter().enumerate() {
            if !initial(self.get(word)).is_some_and(char::is_alphanumeric) {
                return Err(table.get(word.key()).expected("a word that starts with a letter"));
            }
            if let Some(&twin) = words[..index].iter().find(|&&other| self.starts(other, self.get(word))) {
                // Blame the one that the file changed: an inherited word has only its table's line.
                let line = table.get(word.key()).line().max(table.get(twin.key()).line());
                return Err(table
                    .get(word.key())
                    .fault(format!("starts with the same letter as `{}`", twin.key()))
                    .at_line(line)
                    .suggest("only the first letter is read, so reword one of them"));
            }
        }
        Ok(())
    }

    /// These are matched first, so one that is also a manoeuvre or its letter would hide that manoeuvre.
    fn check_whole_words(&self, table: &Node<'_>) -> Result<()> {
        for word in [Phrase::Yield, Phrase::Hint, Phrase::Quit] {
            let hides = |manoeuvre| text::same_word(self.get(Phrase::of(manoeuvre)), self.get(word));
            if self.get(word).trim().chars().count() < 2 || Manoeuvre::ALL.into_iter().any(hides) {
                return Err(table.get(word.key()).expected("a word of two letters or more that is not a manoeuvre"));
            }
        }
        Ok(())
    }

    fn check_figures(&self, table: &Node<'_>) -> Result<()> {
        for figure in [Phrase::YouFigure, Phrase::FoeFigure] {
            if !self.get(figure).chars().map(UnicodeWidthChar::width).eq([Some(1); 6]) {
                return Err(table
                    .get(figure.key())
                    .expected("six narrow characters: head, body, legs, bash, stab, parry"));
            }
        }
        Ok(())
    }
}

fn initial(word: &str) -> Option<char> {
    text::folded(word.trim_start()).next()
}
