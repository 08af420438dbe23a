//! The fight that an estimate is of: one bout or a career, and who plays each side.

use super::Snapshot;
use crate::duel::{Bout, Fighter, Habit, Moves, Outcome, Player, Position, Rolls, Rules, Situation};
use crate::odds::Measure;
use crate::{PerSide, Result, Side};

#[derive(Clone, Debug, PartialEq)]
pub(in crate::odds) struct Opponent {
    pub(in crate::odds) rolls: Rolls,
    pub(in crate::odds) player: Player,
    /// The turn limit of a bout against him.
    pub(in crate::odds) limit: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::odds) struct Scenario {
    pub(in crate::odds) rules: Rules,
    /// One of them is drawn for you.
    pub(in crate::odds) yours: Vec<Rolls>,
    /// For each bout, the foes of whom one is drawn.
    pub(in crate::odds) rungs: Vec<Vec<Opponent>>,
    /// With `Perfect` you play the equilibrium, and with `Best` the reply that earns most of the `measure`.
    pub(in crate::odds) tactic: Player,
    /// The chance, on each of your turns, that you make any available move in place of your tactic's.
    pub(in crate::odds) slips: f64,
    pub(in crate::odds) measure: Measure,
    /// The moves that you may make at all.
    pub(in crate::odds) allowed: Moves,
    /// The gauges that start the first bout at other values.
    pub(in crate::odds) presets: Vec<(usize, i32)>,
    pub(in crate::odds) turn: u32,
}

impl Scenario {
    /// Any of `yours` against any of `foes`, in one bout.
    pub(in crate::odds) fn new(
        rules: &Rules,
        yours: Vec<Rolls>,
        foes: Vec<Rolls>,
        players: PerSide<Player>,
        limit: Option<u32>,
    ) -> Self {
        let (player, limit) = (players.foe, rules.limit_against(players.foe, limit));
        Self {
            rules: rules.clone(),
            yours,
            rungs: vec![foes.into_iter().map(|rolls| Opponent { rolls, player, limit }).collect()],
            tactic: if (players.you, player) == (Player::Best, Player::Perfect) {
                Player::Perfect
            } else {
                players.you
            },
            slips: 0.0,
            measure: Measure::against(player, rules.outline()),
            allowed: Moves::ALL,
            presets: Vec::new(),
            turn: 1,
        }
    }

    pub(in crate::odds) fn between(
        rules: &Rules,
        fighters: PerSide<Fighter>,
        players: PerSide<Player>,
        limit: Option<u32>,
    ) -> Self {
        Self::new(rules, vec![fighters.you.into()], vec![fighters.foe.into()], players, limit)
    }

    /// A bout as it began, so that it is the same on each of its turns.
    pub(in crate::odds) fn of_bout(bout: &Bout, players: PerSide<Player>) -> Self {
        let limit = bout.turns_left.map(|left| left.saturating_add(bout.played));
        Self { turn: bout.turn - bout.played, ..Self::between(&bout.rules, bout.fighters.clone(), players, limit) }
    }

    pub(super) fn opponents(&self) -> impl Iterator<Item = &Opponent> + Clone {
        self.rungs.iter().flatten()
    }

    /// The side who looks for the best reply to the other's play, if either does.
    pub(super) fn replier(&self) -> Option<Side> {
        let foe_replies = self.opponents().any(|foe| foe.player == Player::Best);
        if self.tactic == Player::Best { Some(Side::You) } else { foe_replies.then_some(Side::Foe) }
    }

    /// Every habit by which `side` may play.
    pub(super) fn habits(&self, side: Side) -> Vec<Habit> {
        match side {
            Side::You => self.tactic.habit().into_iter().collect(),
            Side::Foe => self.opponents().filter_map(|foe| foe.player.habit()).collect(),
        }
    }

    /// What it is worth to have come to `outcome`, as things stand.
    #[inline]
    pub(super) fn payoff(&self, outcome: Outcome, snapshot: &Snapshot) -> Result<f64> {
        let (Position { gauges, lives }, life) = (&snapshot.position, self.rules.outline().life);
        self.measure.of_end(
            outcome,
            &self.rules,
            &Situation::new(&snapshot.fighters, life, gauges, *lives, snapshot.turn.saturating_sub(1)),
        )
    }
}
