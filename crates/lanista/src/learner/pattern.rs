//! The ways in which people repeat themselves.

use super::memory::Context;

/// What a player's choice may depend on.
#[derive(Clone, Copy, Debug)]
pub(super) enum Cause {
    Nothing,
    YourLast,
    YourLastTwo,
    HisLast,
    BothLast,
    Counters,
    HisLastAndCounters,
    YourLastAndSuccess(Success),
    Success(Success),
}

/// What a player may count as a move that worked.
#[derive(Clone, Copy, Debug)]
pub(super) enum Success {
    HurtHim,
    StayedWhole,
    CameOutAhead,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Pattern {
    /// In each situation you have favourite moves.
    Favours(Cause),
    /// In each situation you are more or less apt to make the move of so many turns ago.
    Repeats(Cause, usize),
    CopiesHim,
}

pub(super) const PATTERNS: [Pattern; 20] = {
    use self::Success::*;
    use Cause::*;
    use Pattern::*;
    [
        Favours(Nothing),
        Favours(YourLast),
        Favours(YourLastTwo),
        Favours(HisLast),
        Favours(BothLast),
        Favours(Counters),
        Favours(HisLastAndCounters),
        Favours(YourLastAndSuccess(HurtHim)),
        Favours(YourLastAndSuccess(StayedWhole)),
        Favours(YourLastAndSuccess(CameOutAhead)),
        Repeats(Cause::Success(HurtHim), 1),
        Repeats(Cause::Success(StayedWhole), 1),
        Repeats(Cause::Success(CameOutAhead), 1),
        Repeats(Nothing, 1),
        Repeats(Nothing, 2),
        Repeats(Nothing, 3),
        Repeats(Nothing, 4),
        Repeats(Nothing, 5),
        Repeats(Nothing, 6),
        CopiesHim,
    ]
};

impl Success {
    pub(super) fn holds(self, context: &Context) -> bool {
        match self {
            Self::HurtHim => context.lost.foe > 0,
            Self::StayedWhole => context.lost.you <= 0,
            Self::CameOutAhead => context.lost.foe > context.lost.you,
        }
    }
}

impl Pattern {
    /// A number that is the same in the situations which the pattern takes to be alike.
    pub(super) fn situation(self, context: &Context) -> u64 {
        let (Self::Favours(cause) | Self::Repeats(cause, _)) = self else { return 0 };
        let number = |chosen: Option<usize>| chosen.map_or(0, |index| index as u64 + 1);
        let (last, his, pair) =
            (number(context.yours[0]), number(context.his_last), |one: u64, other: u64| one << 8 | other);
        let counters =
            context.counters.iter().fold(0_u64, |sum, &value| sum.wrapping_mul(1_000_003).wrapping_add(value as u64));
        match cause {
            Cause::Nothing => 0,
            Cause::YourLast => last,
            Cause::YourLastTwo => pair(last, number(context.yours[1])),
            Cause::HisLast => his,
            Cause::BothLast => pair(last, his),
            Cause::Counters => counters,
            Cause::HisLastAndCounters => pair(counters, his),
            Cause::YourLastAndSuccess(success) => pair(last, success.holds(context).into()),
            Cause::Success(success) => success.holds(context).into(),
        }
    }

    /// The one move that the pattern points to, if it is of that kind and you can make it.
    pub(super) fn echo(self, context: &Context) -> Option<usize> {
        let echo = match self {
            Self::Favours(_) => None,
            Self::Repeats(_, turns_ago) => context.yours[turns_ago - 1],
            Self::CopiesHim => context.his_last,
        };
        echo.filter(|&index| context.available.contains(index))
    }
}
