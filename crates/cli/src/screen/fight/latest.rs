//! What each side did and suffered since you last chose, read from the cues.

use lanista::play::{Cue, DuelView, Game};
use lanista::{PerSide, Side};

use super::figures::Pose;

/// One side's part in it.
#[derive(Default)]
pub struct Part {
    /// The label of its move, and the pose.
    pub made: Option<(String, Pose)>,
    /// Each throw, such as `2d6` and `3+4`.
    pub dice: Vec<[String; 2]>,
    pub wounds: u32,
    pub healing: u32,
}

impl Part {
    pub fn pose(&self) -> Pose {
        self.made.as_ref().map_or(Pose::Ready, |(_, pose)| *pose)
    }
}

pub fn parts(game: &Game, view: &DuelView) -> PerSide<Part> {
    let (cues, mut parts) = (|| game.events().iter().filter_map(|told| told.cue.as_ref()), PerSide::<Part>::default());
    let is_yours = |cue: &&Cue| matches!(cue, Cue::Moved { side: Side::You, .. });
    let first = cues().enumerate().filter(|(_, cue)| is_yours(cue)).last().map_or(0, |(index, _)| index);
    for cue in cues().skip(first).take_while(|cue| !view.yielded && !matches!(cue, Cue::Finished { .. })) {
        match cue {
            Cue::Moved { side, name, pose, .. } => {
                parts[*side].made = Some((label(game, view, name), Pose::named(pose.as_deref())));
            }
            Cue::Rolled { side, dice, faces, total, .. } => {
                let each = faces.iter().map(i64::to_string).collect::<Vec<_>>().join("+");
                parts[*side]
                    .dice
                    .push([dice.clone(), if (2..=3).contains(&faces.len()) { each } else { total.clone() }]);
            }
            Cue::Wounded { side, damage, .. } => parts[*side].wounds = parts[*side].wounds.saturating_add(*damage),
            Cue::Healed { side, points, .. } => parts[*side].healing = parts[*side].healing.saturating_add(*points),
            _ => {}
        }
    }
    parts
}

/// A move that is the foe's alone is not among those of the view.
fn label(game: &Game, view: &DuelView, name: &str) -> String {
    let shared = view.moves.iter().find(|choice| choice.name == name).map(|choice| &choice.label);
    let cards = game.duel().into_iter().flat_map(|bout| &bout.rules().outline().moves);
    let own = cards.filter(|card| card.name == name).map(|card| &card.label).next();
    shared.or(own).cloned().unwrap_or_default()
}
