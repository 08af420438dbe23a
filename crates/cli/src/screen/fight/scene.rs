//! The picture of a fight: both corners, and the two fighters on the sand.

use lanista::gladiators::{self, Manoeuvre, Outcome};
use lanista::play::{Corner, Event, GladiatorsView, Told};
use lanista::{PerSide, Side};
use ratatui::layout::{Alignment, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use super::figures::{self, Pose};
use crate::screen::canvas::{Canvas, FAINT, PLAIN, SIDES, STRONG, fit, labelled, split, width};
use crate::screen::pixels::Pixels;

/// The moment of a turn's animation at which its blows land.
pub const IMPACT: f64 = 0.45;
/// The dots between the fighters' spines at range 1, and behind each at the greatest range.
const NEAREST: f64 = 20.0;
const MARGIN: f64 = 12.0;
const CORNER_ROWS: u16 = 3;
const ON_THE_WALL: Style = STRONG.fg(Color::Indexed(230)).bg(Color::Indexed(234));

pub struct Scene {
    pub view: GladiatorsView,
    /// The range and the constitutions before the last turn.
    before: (u32, PerSide<u32>),
    wounds: PerSide<u32>,
    dodged: PerSide<bool>,
}

pub fn corner(view: &GladiatorsView, side: Side) -> &Corner {
    if side == Side::You { &view.you } else { &view.foe }
}

/// From `start` at 0 to `end` at 1, and no further either way.
fn between(start: f64, end: f64, share: f64) -> f64 {
    start + (end - start) * share.clamp(0.0, 1.0)
}

impl Scene {
    pub fn new(view: GladiatorsView, events: &[Told], before: Option<&GladiatorsView>) -> Self {
        use gladiators::Event::{Chose, Dodged, Hit, Riposted};
        let before = before.unwrap_or(&view);
        let before = (before.range, PerSide::from_fn(|side| corner(before, side).fighter.constitution()));
        let (mut wounds, mut dodged) = (PerSide::default(), PerSide::default());
        for told in events.iter().rev().take_while(|_| !view.yielded) {
            match told.event {
                Event::Gladiators(Chose { .. }) => break,
                Event::Gladiators(Hit { side, damage, .. }) => wounds[side] += damage,
                Event::Gladiators(Riposted { side, damage, .. }) => wounds[!side] += damage,
                Event::Gladiators(Dodged { side, succeeded, .. }) => dodged[side] = succeeded,
                _ => {}
            }
        }
        Self { view, before, wounds, dodged }
    }

    /// Draws at the top of `area`, and returns the rest. A large window gets fighters of twice the size.
    pub fn paint(&self, canvas: &mut Canvas, area: Rect, moment: f64) -> Rect {
        let scale = if area.width >= 116 && area.height >= 32 { 2 } else { 1 };
        let (corners, rest) = split(area, CORNER_ROWS);
        let (sand, rest) = split(rest, 2 + scale * figures::HEIGHT as u16 / 2);
        let half = (area.width - 6) / 2;
        self.paint_corner(canvas, Rect { width: half, ..corners }, Side::You, moment);
        self.paint_corner(canvas, Rect { x: corners.right() - half, width: half, ..corners }, Side::Foe, moment);
        paint_backdrop(canvas, sand, scale);
        self.paint_fighters(canvas, sand, scale, moment);
        rest
    }

    fn paint_corner(&self, canvas: &mut Canvas, area: Rect, side: Side, moment: f64) {
        let (labels, Corner { name, fighter, full_constitution: full, .. }) =
            (&self.view.labels, corner(&self.view, side));
        let left = if moment < IMPACT { self.before.1[side] } else { fighter.constitution() };
        let (outer, inner) =
            if side == Side::You { (Alignment::Left, Alignment::Right) } else { (Alignment::Right, Alignment::Left) };

        let room = area.width.saturating_sub(width(name) + 2).max(area.width / 2);
        let constitution = labelled(&labels.constitution, format!("{left}/{full}"), room);
        let name = fit(name, area.width.saturating_sub(width(&constitution) + 2));
        canvas.line(area, Line::from(Span::styled(name, SIDES[side].bold())).alignment(outer));
        canvas.line(area, Line::from(constitution).alignment(inner));

        let cells =
            |points: u32| (u64::from(points.min(*full)) * u64::from(area.width)).div_ceil((*full).max(1).into());
        let (kept, had) = (cells(left), cells(left.max(self.before.1[side])));
        let mut bar =
            [("█", kept, SIDES[side]), ("▒", had - kept, SIDES[side]), ("░", u64::from(area.width) - had, FAINT)]
                .map(|(glyph, count, style)| Span::styled(glyph.repeat(count as usize), style));
        if side == Side::Foe {
            bar.reverse();
        }
        let attributes = [(&labels.strength, fighter.strength()), (&labels.dexterity, fighter.dexterity())]
            .map(|(label, value)| labelled(label, value, area.width / 2 - 1));
        let attributes = Line::styled(attributes.join("  "), FAINT).alignment(outer);
        canvas.lines(split(area, 1).1, [Line::from(bar.to_vec()), attributes]);
    }

    fn last(&self, side: Side) -> Option<Manoeuvre> {
        corner(&self.view, side).last.filter(|_| !self.view.yielded)
    }

    fn pose(&self, side: Side, moment: f64) -> Pose {
        let won = |side| self.view.outcome == Some(if side == Side::You { Outcome::Win } else { Outcome::Loss });
        match self.last(side) {
            _ if won(side) && (moment >= 1.0 || self.view.yielded) => Pose::Triumphant,
            _ if self.view.yielded => Pose::Yielding,
            _ if corner(&self.view, side).fighter.constitution() == 0 && moment > 0.75 => Pose::Fallen,
            Some(Manoeuvre::Bash | Manoeuvre::Stab | Manoeuvre::Parry | Manoeuvre::Duck) if moment < 0.25 => {
                Pose::Ready
            }
            last => last.map_or(Pose::Ready, Pose::Playing),
        }
    }

    /// Where each fighter stands, in dots, and where he is while he lunges.
    fn places(&self, dots: f64, moment: f64) -> [PerSide<f64>; 2] {
        let range = between(self.before.0.into(), self.view.range.into(), moment / IMPACT);
        let share = (range - 1.0) / f64::from(self.view.greatest_range.max(2) - 1);
        let gap = between(NEAREST, (dots - 2.0 * MARGIN).min(3.5 * NEAREST), share);
        let strikes = PerSide::from_fn(|side| self.last(side).is_some_and(|last| last.guard().is_some()));
        let reach = (gap - NEAREST + 2.0) / if strikes.you && strikes.foe { 2.0 } else { 1.0 };
        let lunge = between(0.0, reach, moment / IMPACT).min(between(0.0, reach, (1.0 - moment) / 0.35));
        let stands = PerSide { you: (dots - gap) / 2.0 - 0.5, foe: (dots + gap) / 2.0 - 0.5 };
        let lunges = |side| if strikes[side] { lunge } else { 0.0 };
        [stands, PerSide { you: stands.you + lunges(Side::You), foe: stands.foe - lunges(Side::Foe) }]
    }

    fn paint_fighters(&self, canvas: &mut Canvas, area: Rect, scale: u16, moment: f64) {
        let [stands, places] = self.places((area.width / scale).into(), moment);
        let column = |dot: f64| area.x + dot.round() as u16 * scale;
        let mut pixels = Pixels::new(Rect { y: area.y + 1, height: area.height - 2, ..area }, scale);
        for side in [Side::Foe, Side::You] {
            let flinches = self.wounds[side] > 0 && (IMPACT..IMPACT + 0.15).contains(&moment);
            self.pose(side, moment).draw(&mut pixels, side, places[side].round() as i32, figures::HEIGHT, flinches);
        }
        pixels.paint(canvas);

        for side in Side::BOTH {
            self.paint_captions(canvas, area, side, column(stands[side]), scale, moment);
        }

        let (left, right) = (column(stands.you), column(stands.foe));
        let ruler = Rect { x: left, y: area.bottom() - 1, width: right + 1 - left, height: 1 };
        let ink = PLAIN.fg(Color::Indexed(234));
        canvas.line(ruler, Span::styled(format!("├{}┤", "─".repeat(usize::from(ruler.width) - 2)), ink));
        let range = if moment < IMPACT { self.before.0 } else { self.view.range };
        let label = format!(" {} ", labelled(&self.view.labels.range, range, ruler.width - 4));
        canvas.line(ruler, Line::from(Span::styled(label, ink)).centered());
    }

    /// Over a fighter's head, what he played; behind it, what the turn cost him.
    fn paint_captions(&self, canvas: &mut Canvas, area: Rect, side: Side, x: u16, scale: u16, moment: f64) {
        let Some(last) = self.last(side) else { return };
        let mut put = |middle: u16, row: u16, text: &str, style: Style| {
            let x = middle.saturating_sub(width(text) / 2).clamp(area.x, area.right() - width(text));
            canvas.line(Rect::new(x, area.y + row, width(text), 1), Span::styled(text, style));
        };
        put(x, 0, &format!(" {} ", fit(&self.view.labels.manoeuvres[last], NEAREST as u16 - 3)), ON_THE_WALL);
        let behind = if side == Side::You { x - 9 * scale } else { x + 9 * scale };
        match (self.wounds[side], self.dodged[side]) {
            _ if moment < IMPACT => {}
            (0, false) => {}
            (0, true) => put(behind, 2, " ✓ ", ON_THE_WALL.bg(Color::Indexed(28))),
            (wound, _) => put(behind, 2, &format!(" -{wound} "), ON_THE_WALL.bg(Color::Indexed(124))),
        }
    }
}

/// The crowd, the wall with its gates, and the sand. Without colour they would only hide the fighters.
fn paint_backdrop(canvas: &mut Canvas, area: Rect, scale: u16) {
    const CROWD: [u8; 7] = [95, 60, 138, 66, 131, 101, 96];
    if !canvas.has_colour {
        return;
    }
    for place in area.positions() {
        let (x, y) = (place.x - area.x, place.y - area.y);
        let from_gate = (x / scale).abs_diff(area.width / scale / 2) % 16;
        let from_gate = from_gate.min(16 - from_gate);
        let (glyph, ink, ground) = match y.saturating_sub(1) / scale {
            _ if y == 0 => (if x % 2 == 0 { '▄' } else { ' ' }, CROWD[usize::from(x * x / 3 % 7)], 234),
            _ if y == area.height - 1 => (' ', 0, 180),
            7.. => (' ', 0, 137),
            2 if from_gate <= 2 => (' ', 0, 234),
            3.. if from_gate <= 3 => (' ', 0, 234),
            _ => (' ', 0, 236),
        };
        canvas.cell(place.x, place.y, glyph, PLAIN.fg(Color::Indexed(ink)).bg(Color::Indexed(ground)));
    }
}
