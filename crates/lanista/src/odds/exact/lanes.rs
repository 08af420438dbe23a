//! Arithmetic on a few numbers side by side, in a form that becomes vector instructions.

/// The sums that fit in a processor's vector registers.
pub(in crate::odds) const MOST_LANES: usize = 24;

/// `for $lane in 0..$count`, written out. The compiler would leave some of these as loops, and not keep their sums in registers.
macro_rules! for_each_lane {
    ($lane:ident in $count:expr => $body:expr) => {
        for_each_lane!($lane, $count, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23)
    };
    ($lane:ident, $count:expr, $body:expr, $($number:literal)*) => {{
        assert!($count <= $crate::odds::exact::lanes::MOST_LANES);
        $(if $number < $count {
            let $lane: usize = $number;
            $body;
        })*
    }};
}
pub(in crate::odds) use for_each_lane;

#[inline(always)]
pub(in crate::odds) fn add_lanes<const N: usize>(mut sums: [f64; N], weight: f64, lanes: [f64; N]) -> [f64; N] {
    let (all_sums, lanes) = (&mut sums[..], &lanes[..]);
    for_each_lane!(lane in N => all_sums[lane] += weight * lanes[lane]);
    sums
}

#[inline(always)]
pub(in crate::odds) fn greater(one: f64, other: f64) -> f64 {
    if one > other { one } else { other }
}

#[inline(always)]
pub(in crate::odds) fn lesser(one: f64, other: f64) -> f64 {
    if one < other { one } else { other }
}
