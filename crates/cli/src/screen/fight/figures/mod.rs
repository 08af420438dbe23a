//! The fighters' poses, drawn facing right.

use lanista::Side;
use ratatui::style::Color;

use crate::screen::pixels::Pixels;

/// The column of the spine.
const SPINE: i32 = 7;

/// A set of drawings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figures {
    Gladiators,
    Plain,
    Beasts,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pose {
    Ready,
    Windup,
    Bash,
    Stab,
    Parry,
    Duck,
    Retreat,
    Close,
    Fallen,
    Yielding,
    Triumphant,
}

const POSES: [(Pose, &str); 11] = [
    (Pose::Ready, "ready"),
    (Pose::Windup, "windup"),
    (Pose::Bash, "bash"),
    (Pose::Stab, "stab"),
    (Pose::Parry, "parry"),
    (Pose::Duck, "duck"),
    (Pose::Retreat, "retreat"),
    (Pose::Close, "close"),
    (Pose::Fallen, "fallen"),
    (Pose::Yielding, "yielding"),
    (Pose::Triumphant, "triumphant"),
];

impl Pose {
    /// A pose that only an author's own pictures have is `Ready` here.
    pub fn named(name: Option<&str>) -> Self {
        POSES.into_iter().find(|&(_, known)| Some(known) == name).map_or(Self::Ready, |(pose, _)| pose)
    }

    pub fn strikes(self) -> bool {
        matches!(self, Self::Bash | Self::Stab)
    }

    pub fn guards(self) -> bool {
        matches!(self, Self::Parry | Self::Duck)
    }
}

impl Figures {
    /// What the rules ask for. A word of their own is for their own pictures, and gets plain figures here.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "none" => None,
            "gladiators" => Some(Self::Gladiators),
            "beasts" => Some(Self::Beasts),
            _ => Some(Self::Plain),
        }
    }

    /// In dots, of which a row of the screen has two.
    pub fn height(self) -> u16 {
        if self == Self::Gladiators { 16 } else { 10 }
    }

    /// Each file has each pose under its name, standing on its last row. The letters are those of [`colour`].
    fn rows(self, pose: Pose) -> impl Iterator<Item = &'static str> {
        let drawings = match self {
            Self::Gladiators => include_str!("gladiators.txt"),
            Self::Plain => include_str!("plain.txt"),
            Self::Beasts => include_str!("beasts.txt"),
        };
        let name = POSES[pose as usize].1;
        drawings.lines().skip_while(move |line| *line != name).skip(1).take_while(|line| !line.is_empty())
    }

    /// Draws a fighter with the spine at `x`, standing just above `ground`. One who `flinches` is all white.
    pub fn draw(self, pixels: &mut Pixels, pose: Pose, side: Side, (x, ground): (i32, i32), flinches: bool) {
        let (facing, top) = (if side == Side::You { 1 } else { -1 }, ground - self.rows(pose).count() as i32);
        for (row, y) in self.rows(pose).zip(top..) {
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
        for figures in [Figures::Gladiators, Figures::Plain, Figures::Beasts] {
            let drawings: std::collections::HashSet<Vec<_>> =
                POSES.into_iter().map(|(pose, _)| figures.rows(pose).collect()).collect();
            assert_eq!(drawings.len(), 11);
            for rows in drawings {
                assert!((1..=figures.height()).contains(&(rows.len() as u16)), "{rows:#?}");
                assert!(rows.concat().chars().all(|dot| dot == '.' || colour(dot, Side::You).is_some()), "{rows:#?}");
            }
        }
    }
}
