//! The ways in which people repeat themselves.

use super::memory::Signs;

/// What a player may tell his situations apart by.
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
    pub(super) fn holds(self, signs: &Signs) -> bool {
        match self {
            Self::HurtHim => signs.lost.foe > 0,
            Self::StayedWhole => signs.lost.you <= 0,
            Self::CameOutAhead => signs.lost.foe > signs.lost.you,
        }
    }
}

impl Pattern {
    /// A number that is the same in the situations which the pattern takes to be alike.
    pub(super) fn situation(self, signs: &Signs) -> u64 {
        let (Self::Favours(cause) | Self::Repeats(cause, _)) = self else { return 0 };
        let number = |chosen: Option<usize>| chosen.map_or(0, |index| index as u64 + 1);
        let (last, his, pair) =
            (number(signs.yours[0]), number(signs.his_last), |one: u64, other: u64| one << 8 | other);
        let counters =
            signs.counters.iter().fold(0_u64, |sum, &value| sum.wrapping_mul(1_000_003).wrapping_add(value as u64));
        match cause {
            Cause::Nothing => 0,
            Cause::YourLast => last,
            Cause::YourLastTwo => pair(last, number(signs.yours[1])),
            Cause::HisLast => his,
            Cause::BothLast => pair(last, his),
            Cause::Counters => counters,
            Cause::HisLastAndCounters => pair(counters, his),
            Cause::YourLastAndSuccess(success) => pair(last, success.holds(signs).into()),
            Cause::Success(success) => success.holds(signs).into(),
        }
    }

    /// The one move that the pattern points to, if it is of that kind and you can make it.
    pub(super) fn echo(self, signs: &Signs) -> Option<usize> {
        let echo = match self {
            Self::Favours(_) => None,
            Self::Repeats(_, turns_ago) => signs.yours[turns_ago - 1],
            Self::CopiesHim => signs.his_last,
        };
        echo.filter(|&index| signs.available.contains(index))
    }
}
