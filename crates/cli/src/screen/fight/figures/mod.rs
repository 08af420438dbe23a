//! The fighters' poses, drawn facing right.

mod outfit;

pub use self::outfit::Figure;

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

    fn rows(self, pose: Pose) -> Vec<&'static str> {
        let drawings = match self {
            Self::Gladiators => include_str!("gladiators.txt"),
            Self::Plain => include_str!("plain.txt"),
            Self::Beasts => include_str!("beasts.txt"),
        };
        drawing(drawings, POSES[pose as usize].1)
    }
}

/// A file has each drawing under its name, standing on its last row. Each letter is a part of the figure.
fn drawing(file: &'static str, name: &str) -> Vec<&'static str> {
    file.lines().skip_while(|line| *line != name).skip(1).take_while(|line| !line.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pose_has_a_drawing_of_its_own_that_fits() {
        for figures in [Figures::Gladiators, Figures::Plain, Figures::Beasts] {
            let drawings: std::collections::HashSet<Vec<_>> =
                POSES.into_iter().map(|(pose, _)| figures.rows(pose)).collect();
            assert_eq!(drawings.len(), 11);
            let figure = Figure { figures, side: lanista::Side::You, look: &[] };
            for rows in drawings {
                assert!((1..=figures.height()).contains(&(rows.len() as u16)), "{rows:#?}");
                assert!(
                    rows.concat().chars().all(|dot| dot == '.' || figure.colour(dot, (0, 0)).is_some()),
                    "{rows:#?}"
                );
            }
        }
    }
}
