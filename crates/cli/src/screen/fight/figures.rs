//! The fighters' poses, drawn facing right.

use lanista::Side;
use lanista::gladiators::Manoeuvre;
use ratatui::style::Color;

use crate::screen::pixels::Pixels;

pub const HEIGHT: i32 = 16;
/// The column of the spine.
const SPINE: i32 = 7;

/// Each pose under its name, standing on its last row. The letters are those of [`colour`].
const DRAWINGS: &str = include_str!("figures.txt");

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pose {
    Ready,
    Playing(Manoeuvre),
    Fallen,
    Yielding,
    Triumphant,
}

impl Pose {
    fn rows(self) -> impl Iterator<Item = &'static str> {
        let name = match self {
            Self::Ready => "ready",
            Self::Playing(manoeuvre) => manoeuvre.name(),
            Self::Fallen => "fallen",
            Self::Yielding => "yielding",
            Self::Triumphant => "triumphant",
        };
        DRAWINGS.lines().skip_while(move |line| *line != name).skip(1).take_while(|line| !line.is_empty())
    }

    /// Draws a fighter with his spine at `x` and his soles just above `ground`. One who `flinches` is all white.
    pub fn draw(self, pixels: &mut Pixels, side: Side, x: i32, ground: i32, flinches: bool) {
        let (facing, top) = (if side == Side::You { 1 } else { -1 }, ground - self.rows().count() as i32);
        for (row, y) in self.rows().zip(top..) {
            for (letter, ahead) in row.chars().zip(-SPINE..) {
                if let Some(colour) = colour(letter, side) {
                    pixels.set(x + facing * ahead, y, Color::Indexed(if flinches { 231 } else { colour }));
                }
            }
        }
    }
}

/// Crest, tunic, the shield's face and rim, helmet, skin, leather and weapon.
fn colour(letter: char, side: Side) -> Option<u8> {
    let (bright, cloth, dark) = if side == Side::You { (45, 32, 24) } else { (203, 160, 88) };
    Some(match letter {
        'c' => bright,
        't' => cloth,
        'f' => dark,
        'r' => 136,
        'h' => 178,
        's' => 216,
        'l' => 94,
        'w' => 254,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pose_has_a_drawing_of_its_own_that_fits() {
        let others = [Pose::Ready, Pose::Fallen, Pose::Yielding, Pose::Triumphant];
        let drawings: std::collections::HashSet<Vec<_>> =
            Manoeuvre::ALL.map(Pose::Playing).into_iter().chain(others).map(|pose| pose.rows().collect()).collect();
        assert_eq!(drawings.len(), 10);
        for rows in drawings {
            assert!((1..=HEIGHT).contains(&(rows.len() as i32)), "{rows:#?}");
            assert!(rows.concat().chars().all(|dot| dot == '.' || colour(dot, Side::You).is_some()), "{rows:#?}");
        }
    }
}
