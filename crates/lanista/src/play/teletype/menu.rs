//! Line mode for any duel: the standing, and a menu of moves.

use super::Printout;
use crate::play::career::Career;
use crate::play::{Choice, Command, DuelView, Event, Meter, Phase, SideView, Told};
use crate::text::{self, pad};

/// What can be chosen now.
fn choices(view: &DuelView) -> &[Choice] {
    if view.phase == Phase::Reward { &view.rewards } else { &view.moves }
}

/// Whether `line` is the whole label or name of a choice, and so cannot mean a command such as HINT.
pub(super) fn is_a_choice(career: &Career, line: &str) -> bool {
    choices(&career.view()).iter().any(|choice| is_named_by(choice, line))
}

fn is_named_by(choice: &Choice, line: &str) -> bool {
    text::same_word(&choice.label, line) || text::same_word(&choice.name, line)
}

/// Whether `line` starts with the first letter of `word`.
pub(super) fn has_the_initial_of(word: &str, line: &str) -> bool {
    !line.is_empty() && text::folded(word.trim_start()).next() == text::folded(line).next()
}

/// The answer to the question after a win.
pub(super) fn yes_or_no(yes: &str, no: &str, line: &str) -> Option<Command> {
    let replies = [(yes, Command::Next), (no, Command::Stop)];
    replies.into_iter().find(|(word, _)| has_the_initial_of(word, line)).map(|(_, command)| command)
}

/// A choice is typed as its label, its name, its key, its number in the list, or a start that no other has.
pub(super) fn read(career: &Career, line: &str, out: &mut Printout) -> Option<Command> {
    let view = career.view();
    if view.phase == Phase::Between {
        return yes_or_no(&view.labels.yes, &view.labels.no, line);
    }
    let (all, typed): (_, String) = (choices(&view), text::folded(line).collect());
    let starting: Vec<_> = all
        .iter()
        .filter(|choice| choice.available && text::folded(&choice.label).collect::<String>().starts_with(&typed))
        .collect();
    let chosen = all
        .iter()
        .find(|choice| is_named_by(choice, line))
        .or_else(|| all.iter().find(|choice| choice.key.is_some_and(|key| key.to_string() == typed)))
        .or_else(|| all.get((text::whole_number(line)? as usize).wrapping_sub(1)))
        .or_else(|| if let [only] = starting[..] { Some(only).filter(|_| !typed.is_empty()) } else { None });
    match chosen {
        Some(choice) if choice.available && view.phase == Phase::Reward => {
            return Some(Command::Reward { name: choice.name.clone() });
        }
        Some(choice) if choice.available => return Some(Command::turn(&choice.name)),
        Some(choice) => out.paragraph(&format!("{} is not available. {}", choice.label, choice.effect)),
        None if line.starts_with('?') => {
            out.paragraph(&view.labels.summary);
            all.iter()
                .filter(|choice| !choice.help.is_empty())
                .for_each(|choice| out.paragraph(&format!("{}: {}", choice.label, choice.help)));
        }
        None => {
            let others = [
                view.hints.then_some(&view.labels.hint),
                view.may_yield.then_some(&view.labels.r#yield),
                Some(&view.labels.quit),
            ];
            let words: Vec<_> = all
                .iter()
                .filter(|choice| choice.available)
                .map(|choice| &choice.label)
                .chain(others.into_iter().flatten())
                .cloned()
                .collect();
            out.paragraph(&format!("{}   {}   ?", career.encounter.narrator.label("invalid"), words.join("   ")));
        }
    }
    None
}

pub(super) fn show(career: &Career, told: &[Told], out: &mut Printout) {
    let view = career.view();
    out.print("\n");
    for each in told {
        if let Event::Entered { bout, .. } = each.event {
            let of_all = view.bouts.map_or(String::new(), |bouts| format!("/{bouts}"));
            out.paragraph(&format!(
                "\n=== {} === {} {bout}{of_all}: {} ===",
                view.labels.title, view.labels.bout, view.foe.name
            ));
            if bout == 1 && !view.labels.summary.is_empty() {
                out.paragraph(&format!("\n{}", view.labels.summary));
            }
            out.print("\n");
        }
        out.paragraph(&each.text);
        match each.event {
            Event::Entered { .. } => view.foe.gear_help().for_each(|line| out.paragraph(&line)),
            Event::Finished { .. } => out.paragraph(&view.tell),
            _ => {}
        }
    }
    match view.phase {
        Phase::Playing => {
            let left = view.turns_left.map_or(String::new(), |left| format!("   ({} {left})", view.labels.turns_left));
            out.paragraph(
                format!("\n{} {}{left}   {}", view.labels.turn, view.turn, readings(&view.shared)).trim_end(),
            );
            standing(&[&view.you, &view.foe], out);
            list(&view.moves, out);
        }
        Phase::Reward => {
            out.print("\n");
            standing(&[&view.you], out);
            out.paragraph(&format!("\n{}", view.labels.reward_prompt));
            list(&view.rewards, out);
        }
        Phase::Between => out.paragraph(&format!("\n{} ({} / {})", view.labels.again, view.labels.yes, view.labels.no)),
        _ if view.summing_up.is_empty() => {}
        _ => out.paragraph(&format!("\n{}", view.summing_up)),
    }
}

fn readings<'a>(meters: impl IntoIterator<Item = &'a Meter>) -> String {
    meters.into_iter().map(|meter| format!("{} {}", meter.label, meter.text)).collect::<Vec<_>>().join("   ")
}

fn widest<'a>(texts: impl Iterator<Item = &'a String>) -> usize {
    texts.map(|text| unicode_width::UnicodeWidthStr::width(text.as_str())).max().unwrap_or(0)
}

fn standing(stands: &[&SideView], out: &mut Printout) {
    let width = widest(stands.iter().map(|stand| &stand.name));
    for stand in stands {
        out.print(&format!(
            "  {} : {}\n",
            pad(&stand.name, width),
            readings([&stand.life].into_iter().chain(&stand.meters))
        ));
    }
}

fn list(choices: &[Choice], out: &mut Printout) {
    let width = widest(choices.iter().map(|choice| &choice.label));
    out.print("\n");
    for (choice, number) in choices.iter().zip(1..) {
        let key = choice.key.map_or(number.to_string(), |key| key.to_uppercase().to_string());
        let said = if choice.effect.is_empty() { &choice.help } else { &choice.effect };
        out.print(
            format!("  {:>2} {}  {said}", if choice.available { &key } else { "-" }, pad(&choice.label, width))
                .trim_end(),
        );
        out.print("\n");
    }
    out.print("\n");
}
