//! Line mode as the listing of Gladiators has it. Only the first letter of a command is read.

use unicode_width::UnicodeWidthStr;

use super::menu::{has_the_initial_of, yes_or_no};
use super::scene::scene;
use super::{Piece, Printout};
use crate::play::career::Career;
use crate::play::{Command, Event, Phase, Told, TrainingRow};
use crate::text;

/// The points that have been given to attributes, by name.
pub(super) type Answers = Vec<(String, u32)>;

/// The next attribute that can take a point.
fn training_question(career: &Career, answers: &Answers) -> Option<TrainingRow> {
    let rows = career.training(&answers.iter().cloned().collect()).ok()?.rows;
    rows.into_iter()
        .find(|row| !row.takes_the_rest && row.most > 0 && answers.iter().all(|(name, _)| *name != row.name))
}

pub(super) fn training_prompt(career: &Career, answers: &Answers) -> Option<String> {
    let TrainingRow { label, most, .. } = training_question(career, answers)?;
    Some(career.encounter.narrator.say("train_prompt", &[("attribute", label), ("most", most.to_string())]))
}

pub(super) fn read(career: &Career, line: &str, answers: &mut Answers, out: &mut Printout) -> Option<Command> {
    let (narrator, outline) = (&career.encounter.narrator, career.rules().outline());
    if let Some(TrainingRow { name, most, .. }) = training_question(career, answers) {
        answers.push((name, text::whole_number(line).filter(|&points| points <= most.into())? as u32));
        let training = career.training(&answers.iter().cloned().collect()).ok()?;
        return training_question(career, answers).is_none().then(|| training.command());
    }
    if career.phase == Phase::Between {
        return yes_or_no(&narrator.label("yes"), &narrator.label("no"), line);
    }
    let labels = narrator.moves();
    let chosen = labels.iter().position(|label| has_the_initial_of(label, line));
    if chosen.is_none() {
        let scolding = (!line.starts_with('?')).then(|| narrator.label("invalid"));
        let words = scolding.into_iter().chain(labels).chain(outline.may_yield.then(|| narrator.label("yield")));
        out.print(&(words.collect::<Vec<_>>().join("   ") + "\n"));
    }
    chosen.map(|index| Command::turn(&outline.moves[index].name))
}

pub(super) fn show(career: &Career, told: &[Told], out: &mut Printout) {
    let narrator = &career.encounter.narrator;
    for Told { event, text, suspense } in told {
        match (event, suspense) {
            (&Event::Entered { bout, .. }, _) => {
                let title = narrator.label("title");
                let hashes = "#".repeat((76_usize.saturating_sub(title.width()) / 2).max(3));
                out.print(&format!("\n\n{hashes} {title} {hashes}\n"));
                // The published game explains nothing, but a ladder's rules are new to the player.
                let is_new = bout == 1 && !career.rules().outline().ladder.is_empty() && !career.setup.single;
                let summary = if is_new { narrator.say("summary", &[]) } else { String::new() };
                for paragraph in [&summary, text].into_iter().filter(|paragraph| !paragraph.is_empty()) {
                    out.print("\n");
                    out.paragraph(paragraph);
                }
            }
            _ if text.is_empty() => {}
            (_, Some(([attempt, result], seconds))) => {
                out.pieces.push(Piece { text: format!("\n{attempt} "), pause: *seconds });
                out.print(&format!("{result}\n"));
            }
            (Event::Finished { .. }, _) if career.phase == Phase::Between => {
                out.print(&format!("\n{text} {}\n", narrator.say("again", &[])));
            }
            _ => out.print(&format!("\n{text}\n")),
        }
    }
    if career.phase == Phase::Playing {
        out.print(&format!("\n\n{}\n\n", scene(&career.encounter.bout, narrator)));
    }
}
