//! One fighter as his `look` has him: which drawing, in what colours, and with what in his hands.

use lanista::Side;
use ratatui::style::Color;

use super::{Figures, Pose, drawing};
use crate::screen::pixels::Pixels;

/// The column of the spine.
const SPINE: i32 = 7;
const CLOTHS: [(&str, u8); 6] =
    [("green", 71), ("purple", 97), ("black", 240), ("white", 252), ("red", 160), ("gold", 220)];
const BRONZE: u8 = 178;
const STEEL: u8 = 254;
const LEATHER: u8 = 94;
const ROPE: u8 = 187;

/// A column and a row of a drawing.
type Dot = (i32, i32);

pub struct Figure<'a> {
    pub figures: Figures,
    pub side: Side,
    pub look: &'a [String],
}

impl Figure<'_> {
    fn has(&self, word: &str) -> bool {
        self.look.iter().any(|known| known == word)
            || self.look.is_empty() && ["helmet", "crest", "sword", "shield"].contains(&word)
    }

    /// A creature has one drawing, which is on its back when it has fallen.
    fn rows(&self, pose: Pose) -> Vec<&'static str> {
        let mut creatures = self.look.iter().map(|word| drawing(include_str!("creatures.txt"), word));
        match creatures.find(|rows| !rows.is_empty()) {
            Some(rows) if pose == Pose::Fallen => rows.into_iter().filter(|row| *row != ".").rev().collect(),
            Some(rows) => rows,
            None if self.has("beast") => Figures::Beasts.rows(pose),
            None if self.has("person") => Figures::Plain.rows(pose),
            None => self.figures.rows(pose),
        }
    }

    /// Draws him with the spine at `x`, standing just above `ground`. One who `flinches` is all white.
    pub fn draw(&self, pixels: &mut Pixels, pose: Pose, (x, ground): (i32, i32), flinches: bool) {
        let (rows, facing) = (self.rows(pose), if self.side == Side::You { 1 } else { -1 });
        let top = -(rows.len() as i32);
        let dots: Vec<(Dot, char)> = rows
            .iter()
            .zip(top..)
            .flat_map(|(row, y)| row.chars().zip(-SPINE..).map(move |(letter, ahead)| ((ahead, y), letter)))
            .collect();
        let is_armed = rows.concat().contains('m');
        let body = dots.iter().filter_map(|&(dot, letter)| {
            Some((dot, if is_armed { self.outfitted(letter, dot) } else { self.colour(letter, dot) }?))
        });
        let head = self.weapon_head(&dots).into_iter().filter(|_| is_armed).map(|dot| (dot, STEEL));
        for ((ahead, y), colour) in body.chain(head) {
            pixels.set(x + facing * ahead, ground + y, Color::Indexed(if flinches { 231 } else { colour }));
        }
    }

    /// The colour of a letter in a drawing: `c` is the crest, `t` the tunic, `f`, `r` and `b` the shield's face, rim
    /// and boss, `m` the helmet, `h` other bronze, `s` skin, `l` leather and `w` the weapon.
    pub(super) fn colour(&self, letter: char, (ahead, y): Dot) -> Option<u8> {
        let (bright, cloth, dark) = if self.side == Side::You { (45, 32, 24) } else { (203, 160, 88) };
        Some(match letter {
            'c' => bright,
            't' if self.has("mail") && y < -5 => [245, 250][usize::from((ahead + y) % 2 == 0)],
            't' => CLOTHS.iter().find(|(name, _)| self.has(name)).map_or(cloth, |&(_, colour)| colour),
            'f' => dark,
            'r' => 136,
            'b' | 'm' | 'h' => BRONZE,
            's' => 216,
            'l' if y == -1 && self.has("sandals") => 226,
            'l' => LEATHER,
            'w' => STEEL,
            _ => return None,
        })
    }

    /// A gladiator's drawing has a helmet, a sword and a shield. This gives him what he has in their place.
    fn outfitted(&self, letter: char, dot @ (ahead, y): Dot) -> Option<u8> {
        match letter {
            'r' | 'f' | 'b' if self.has("net") => ((ahead + y) % 2 == 0).then_some(ROPE),
            'r' | 'f' | 'b' if !self.has("shield") => None,
            'w' if self.has("trident") || self.has("axe") || self.has("staff") => Some(130),
            'w' if !self.has("sword") => None,
            'c' if self.has("crest") => self.colour('c', dot),
            'c' if self.has("plume") => Some(231),
            'c' if self.has("hood") => self.colour('t', (0, 0)),
            'c' => self.has("braid").then_some(LEATHER),
            'm' if self.has("helmet") => Some(BRONZE),
            'm' if self.has("hood") => self.colour('t', (0, 0)),
            'm' if self.has("hat") => Some(186),
            'm' if self.has("laurel") => Some(70),
            'm' => Some(if self.has("hair") || self.has("braid") { LEATHER } else { 216 }),
            _ => self.colour(letter, dot),
        }
    }

    /// The prongs of a trident or the blade of an axe, at the far end of the weapon.
    fn weapon_head(&self, dots: &[(Dot, char)]) -> Vec<Dot> {
        let shape: &[Dot] = match () {
            () if self.has("trident") => {
                &[(0, -2), (-1, -2), (-2, -2), (-2, -1), (0, 0), (-1, 0), (-2, 0), (-2, 1), (-2, 2), (-1, 2), (0, 2)]
            }
            () if self.has("axe") => &[(0, 1), (-1, 1), (1, 2), (0, 2), (-1, 2), (-2, 2)],
            () => &[],
        };
        let of = |wanted: char| dots.iter().filter(move |(_, letter)| *letter == wanted).map(|(dot, _)| *dot);
        let from_the_body = |(x, y): &Dot| of('s').map(|skin| (skin.0 - x).abs() + (skin.1 - y).abs()).min();
        let (Some(tip), Some(grip)) = (of('w').max_by_key(from_the_body), of('w').min_by_key(from_the_body)) else {
            return Vec::new();
        };
        let (across, down) = (tip.0 - grip.0, tip.1 - grip.1);
        let along = if across.abs() > down.abs() { (across.signum(), 0) } else { (0, down.signum()) };
        shape
            .iter()
            .map(|&(on, aside)| (tip.0 + on * along.0 - aside * along.1, tip.1 + on * along.1 + aside * along.0))
            .collect()
    }
}
