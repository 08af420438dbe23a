//! A perceptron with two hidden layers and sparse inputs, trained by Adam.
//!
//! Every sum is taken in a fixed order and with no fused multiply-add, so it learns the same on every processor. That
//! is why it is written here and not taken from a library.

use crate::dice::Dice;

const FIRST: usize = 64;
const SECOND: usize = 32;

/// What a unit of the second layer passes on while it is off, so that it can still learn to come on.
const LEAK: f32 = 0.05;

/// Adam's rates of decay, beta 1 and beta 2: for the mean of each gradient, and for the mean of its square.
const DECAY: [f32; 2] = [0.9, 0.995];

/// A row of the first layer, and how much of it to take.
pub(super) type Input = (u32, f32);

/// What the hidden layers make of some inputs.
#[derive(Clone, Debug)]
pub(super) struct Hidden {
    first: [f32; FIRST],
    second: [f32; SECOND],
    /// The part that all outputs have in common.
    shared: f32,
}

/// The weights of a network, or one number for each of them. The last row of each layer is its bias.
#[derive(Clone, Debug)]
pub(super) struct Network {
    inputs: Vec<[f32; FIRST]>,
    middle: Vec<[f32; SECOND]>,
    /// Every output is its own row and the last one, so that what all moves share is learnt from each.
    outputs: Vec<[f32; SECOND]>,
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [f32; N], weight: f32, row: &[f32; N]) {
    sums.iter_mut().zip(row).for_each(|(sum, entry)| *sum += weight * entry);
}

#[inline(always)]
fn dot(one: &[f32; SECOND], other: &[f32; SECOND]) -> f32 {
    let mut sums = [0.0; 8];
    for (one, other) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        (0..8).for_each(|lane| sums[lane] += one[lane] * other[lane]);
    }
    ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
}

/// The units that are above 0, a bit each.
#[inline(always)]
fn active(units: &[f32; FIRST]) -> impl Iterator<Item = usize> {
    let mut rest = units.iter().enumerate().fold(0_u64, |bits, (unit, &value)| bits | u64::from(value > 0.0) << unit);
    std::iter::from_fn(move || {
        let unit = (rest != 0).then(|| rest.trailing_zeros() as usize % FIRST)?;
        rest &= rest - 1;
        Some(unit)
    })
}

impl Network {
    /// Only the rows of `trends` start from anything but 0, so that it starts smooth.
    pub(super) fn new(
        inputs: usize,
        trends: impl ExactSizeIterator<Item = usize>,
        outputs: usize,
        dice: &mut impl Dice,
    ) -> Self {
        let mut network = Self::zeroed(inputs, outputs);
        let mut scatter = |row: &mut [f32], count: usize| {
            let spread = (6.0 / count.max(1) as f32).sqrt();
            row.iter_mut().for_each(|weight| *weight = spread * (2.0 * dice.draw() as f32 - 1.0));
        };
        let count = trends.len() + 1;
        trends.chain([inputs]).for_each(|row| scatter(&mut network.inputs[row], count));
        network.middle[..FIRST].iter_mut().for_each(|row| scatter(row, FIRST));
        scatter(&mut network.outputs[outputs], 20 * SECOND);
        network
    }

    fn zeroed(inputs: usize, outputs: usize) -> Self {
        Self {
            inputs: vec![[0.0; FIRST]; inputs + 1],
            middle: vec![[0.0; SECOND]; FIRST + 1],
            outputs: vec![[0.0; SECOND]; outputs + 1],
        }
    }

    /// A 0 for each weight.
    pub(super) fn zeros(&self) -> Self {
        Self::zeroed(self.inputs.len() - 1, self.outputs.len() - 1)
    }

    fn layers(&mut self) -> [&mut [f32]; 3] {
        [self.inputs.as_flattened_mut(), self.middle.as_flattened_mut(), self.outputs.as_flattened_mut()]
    }

    #[inline]
    pub(super) fn hidden(&self, inputs: &[Input]) -> Hidden {
        forward(self, inputs)
    }

    /// One output, as the logarithm of odds.
    #[inline(always)]
    pub(super) fn output(&self, hidden: &Hidden, row: usize) -> f32 {
        hidden.shared + dot(&self.outputs[row], &hidden.second)
    }

    /// Adds to `gradient` that of a loss which rises with some outputs at these `slopes`.
    pub(super) fn add_gradient(&self, inputs: &[Input], hidden: &Hidden, slopes: &[(usize, f32)], gradient: &mut Self) {
        backward(self, inputs, hidden, slopes, gradient);
    }

    /// Adds `other` to it, and leaves that at 0.
    pub(super) fn absorb(&mut self, other: &mut Self) {
        for (sums, parts) in self.layers().into_iter().zip(other.layers()) {
            sums.iter_mut().zip(parts).for_each(|(sum, part)| *sum += std::mem::take(part));
        }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn forward(network: &Network, inputs: &[Input]) -> Hidden {
    let (mut first, mut second) = (network.inputs[network.inputs.len() - 1], network.middle[FIRST]);
    for &(row, weight) in inputs {
        add(&mut first, weight, &network.inputs[row as usize]);
    }
    let middle = &network.middle[..FIRST];
    for unit in active(&first) {
        add(&mut second, first[unit], &middle[unit]);
    }
    for unit in &mut second {
        *unit *= if *unit > 0.0 { 1.0 } else { LEAK };
    }
    // One unit is always on, and gives each output a bias.
    second[0] = 1.0;
    Hidden { first, second, shared: dot(&network.outputs[network.outputs.len() - 1], &second) }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn backward(network: &Network, inputs: &[Input], hidden: &Hidden, slopes: &[(usize, f32)], gradient: &mut Network) {
    let shared = (network.outputs.len() - 1, slopes.iter().map(|(_, slope)| slope).sum());
    let (mut first, mut second) = ([0.0; FIRST], [0.0; SECOND]);
    for &(row, slope) in slopes.iter().chain([&shared]) {
        add(&mut gradient.outputs[row], slope, &hidden.second);
        add(&mut second, slope, &network.outputs[row]);
    }
    for (slope, &unit) in second.iter_mut().zip(&hidden.second) {
        *slope *= if unit > 0.0 { 1.0 } else { LEAK };
    }
    second[0] = 0.0;
    add(&mut gradient.middle[FIRST], 1.0, &second);
    for unit in active(&hidden.first) {
        add(&mut gradient.middle[unit], hidden.first[unit], &second);
        first[unit] = dot(&network.middle[unit], &second);
    }
    for &(row, weight) in inputs.iter().chain([&(network.inputs.len() as u32 - 1, 1.0)]) {
        add(&mut gradient.inputs[row as usize], weight, &first);
    }
}

pub(super) struct Adam {
    means: Network,
    squares: Network,
    /// Each rate of decay to the power of the steps so far, for Adam's correction of bias.
    unwarmed: [f32; 2],
}

impl Adam {
    pub(super) fn new(network: &Network) -> Self {
        Self { means: network.zeros(), squares: network.zeros(), unwarmed: [1.0; 2] }
    }

    /// Moves each weight down its `gradient` by about `rate`, and leaves the gradient at 0.
    pub(super) fn step(&mut self, network: &mut Network, gradient: &mut Network, rate: f32) {
        self.unwarmed = [0, 1].map(|moment| self.unwarmed[moment] * DECAY[moment]);
        let rate = rate * (1.0 - self.unwarmed[1]).sqrt() / (1.0 - self.unwarmed[0]);
        let moments = self.means.layers().into_iter().zip(self.squares.layers());
        for ((weights, slopes), (means, squares)) in network.layers().into_iter().zip(gradient.layers()).zip(moments) {
            for ((weight, slope), (mean, square)) in weights.iter_mut().zip(slopes).zip(means.iter_mut().zip(squares)) {
                // The tiny terms keep the means of an idle weight from decaying into subnormal numbers, which are slow.
                let slope = std::mem::take(slope);
                *mean = DECAY[0] * *mean + (1.0 - DECAY[0]) * slope + 1e-25;
                *square = DECAY[1] * *square + (1.0 - DECAY[1]) * slope * slope + 1e-25;
                *weight -= rate * *mean / (square.sqrt() + 1e-4);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Seeded;

    #[test]
    fn the_gradient_is_the_slope_that_a_small_change_shows() {
        let (network, inputs) = (Network::new(3, 0..3, 2, &mut Seeded::new(1)), [(0, 0.5), (2, -0.8)]);
        let (mut gradient, output) = (network.zeros(), |network: &Network| network.output(&network.hidden(&inputs), 1));
        network.add_gradient(&inputs, &network.hidden(&inputs), &[(1, 1.0)], &mut gradient);
        let mut steepest = 0.0_f32;
        for (layer, slopes) in gradient.layers().into_iter().enumerate() {
            for (index, slope) in slopes.iter().enumerate() {
                let mut nudged = network.clone();
                nudged.layers()[layer][index] += 1e-3;
                assert!(((output(&nudged) - output(&network)) / 1e-3 - slope).abs() < 0.01, "{layer} {index}");
                steepest = steepest.max(slope.abs());
            }
        }
        assert!(steepest > 0.1);
    }

    #[test]
    fn it_learns_exclusive_or() {
        let mut network = Network::new(2, 0..2, 1, &mut Seeded::new(1));
        let (mut adam, mut gradient) = (Adam::new(&network), network.zeros());
        let cases = [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)].map(|(a, b)| ([(0, a), (1, b)], a * b));
        let miss = |network: &Network, (inputs, wanted): &([Input; 2], f32)| {
            network.output(&network.hidden(inputs), 0) - wanted
        };
        for _ in 0..500 {
            for case in &cases {
                network.add_gradient(&case.0, &network.hidden(&case.0), &[(0, miss(&network, case))], &mut gradient);
            }
            adam.step(&mut network, &mut gradient, 0.002);
        }
        assert!(cases.iter().all(|case| miss(&network, case).abs() < 0.05));
    }
}
