//! The play that was found for each side who has no habit, and the moves that it makes.

use super::critic::Critic;
use super::network::Input;
use super::simulator::Phase;
use super::{Scenario, Simulator, Snapshot};
use crate::duel::{Habit, Mix, Moves, Player};
use crate::odds::Measure;
use crate::{PerSide, Result, Side};

#[derive(Clone, Debug, Default)]
pub(in crate::odds) struct StrongPlay {
    pub(super) equilibrium: Option<Critic>,
    pub(super) reply: Option<Reply>,
}

#[derive(Clone, Debug)]
pub(super) enum Reply {
    Habit(Habit),
    Learnt(Box<Critic>),
}

enum Driver<'a> {
    Habit(Habit),
    Critic(&'a Critic),
}

impl StrongPlay {
    #[inline]
    fn driver(&self, scenario: &Scenario, snapshot: &Snapshot, side: Side) -> Driver<'_> {
        match (PerSide { you: scenario.tactic, foe: snapshot.foe }[side], &self.equilibrium, &self.reply) {
            (Player::Habit(habit), ..) | (Player::Best, _, &Some(Reply::Habit(habit))) => Driver::Habit(habit),
            (Player::Best, _, Some(Reply::Learnt(critic))) => Driver::Critic(critic),
            (Player::Perfect, Some(critic), _) if snapshot.phase == Phase::Fighting => Driver::Critic(critic),
            _ => Driver::Habit(Habit::Random),
        }
    }

    /// Draws the move of `side`. `inputs` is room to work in.
    #[inline]
    pub(super) fn draw(
        &self,
        simulator: &mut Simulator<'_>,
        snapshot: &Snapshot,
        available: PerSide<Moves>,
        side: Side,
        inputs: &mut Vec<Input>,
    ) -> Result<Option<usize>> {
        let slips = simulator.scenario.slips;
        if slips > 0.0 && side == Side::You && snapshot.phase == Phase::Fighting && simulator.draw() < slips {
            return simulator.draw_move(Habit::Random, snapshot, side, available[side]);
        }
        match self.driver(simulator.scenario, snapshot, side) {
            Driver::Habit(habit) => simulator.draw_move(habit, snapshot, side, available[side]),
            Driver::Critic(_) if available[side].len() < 2 => Ok(available[side].iter().next()),
            Driver::Critic(critic) => {
                simulator.work += critic.cost_of_a_look();
                Ok(available[side].iter().nth(critic.judge(snapshot, available, inputs).draw(side, simulator)))
            }
        }
    }

    /// The chance of each move of `side`, in a bout.
    pub(in crate::odds) fn mix(
        &self,
        scenario: &Scenario,
        snapshot: &Snapshot,
        available: PerSide<Moves>,
        side: Side,
    ) -> Result<Mix> {
        match self.driver(scenario, snapshot, side) {
            Driver::Habit(habit) => {
                scenario.rules.mix(habit, &snapshot.situation(scenario.rules.outline().life), side, available[side])
            }
            Driver::Critic(critic) => {
                let (shares, mut mix) =
                    (critic.judge(snapshot, available, &mut Vec::new()).shares(side), Mix::default());
                available[side].iter().zip(shares).for_each(|(index, share)| mix[index] = share);
                Ok(mix)
            }
        }
    }

    /// Your score if both play the equilibrium from `snapshot`, as far as it has been learnt.
    pub(in crate::odds) fn score(&self, snapshot: &Snapshot, available: PerSide<Moves>) -> f64 {
        let while_open = || {
            self.equilibrium.as_ref().map_or(0.5, |critic| critic.judge(snapshot, available, &mut Vec::new()).worth())
        };
        snapshot.outcome().map_or_else(while_open, |outcome| Measure::Score.of(outcome, 0.0))
    }
}
