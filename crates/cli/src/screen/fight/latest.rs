//! What each side did and suffered since you last chose, read from the events.

use lanista::play::{DuelView, Event, Game};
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
    let (events, mut parts) = (|| game.events().iter().map(|told| &told.event), PerSide::<Part>::default());
    let is_yours = |event: &&Event| matches!(event, Event::Moved { side: Side::You, .. });
    let first = events().enumerate().rfind(|(_, event)| is_yours(event)).map_or(0, |(index, _)| index);
    for event in events().skip(first).take_while(|event| !view.yielded && !matches!(event, Event::Finished { .. })) {
        match event {
            Event::Moved { side, name, pose, .. } => {
                parts[*side].made = Some((label(game, view, name), Pose::named(pose.as_deref())));
            }
            Event::Rolled { side, dice, faces, total, .. } => {
                let each = faces.iter().map(i64::to_string).collect::<Vec<_>>().join("+");
                // Only a short sum is shown face by face. Where dice were dropped or counted, the log has the details.
                let is_a_short_sum = (2..=3).contains(&faces.len()) && faces.iter().sum::<i64>().to_string() == *total;
                parts[*side].dice.push([dice.clone(), if is_a_short_sum { each } else { total.replace(' ', "") }]);
            }
            Event::Wounded { side, damage, .. } => parts[*side].wounds = parts[*side].wounds.saturating_add(*damage),
            Event::Healed { side, points, .. } => parts[*side].healing = parts[*side].healing.saturating_add(*points),
            _ => {}
        }
    }
    parts
}

/// A move that is the foe's alone is not among those of the view.
fn label(game: &Game, view: &DuelView, name: &str) -> String {
    let shared = view.moves.iter().find(|choice| choice.name == name).map(|choice| &choice.label);
    let actions = game.bout().into_iter().flat_map(|bout| &bout.rules().outline().moves);
    let own = actions.filter(|action| action.name == name).map(|action| &action.label).next();
    shared.or(own).cloned().unwrap_or_default()
}
