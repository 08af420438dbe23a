//! The picture of a fight: both corners, and the two fighters between them.

use lanista::duel::Outcome;
use lanista::play::{DuelView, Game};
use lanista::text::pad;
use lanista::{PerSide, Side};
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use super::backdrop;
use super::corners::{self, stand};
use super::figures::{Figure, Figures, Pose};
use super::latest::{self, Part};
use crate::screen::canvas::{Canvas, GOOD, PLAIN, STRONG, fit, labelled, split, width};
use crate::screen::pixels::Pixels;

/// The moment of a move's animation at which its blow lands.
const IMPACT: f64 = 0.45;
/// The dots between the fighters' spines at the least distance, and behind each at the greatest.
const NEAREST: f64 = 20.0;
const MARGIN: f64 = 12.0;
/// The dots between the fighters' spines under rules with no distance.
const USUAL_GAP: f64 = 26.0;
const WIDEST_DICE: u16 = 11;
const ON_THE_WALL: Style = STRONG.fg(Color::Indexed(230)).bg(Color::Indexed(234));
const DICE: PerSide<Style> = PerSide {
    you: PLAIN.fg(Color::Indexed(234)).bg(Color::Indexed(117)),
    foe: PLAIN.fg(Color::Indexed(234)).bg(Color::Indexed(217)),
};

pub struct Scene {
    pub view: DuelView,
    /// How things stood before you last chose.
    before: DuelView,
    parts: PerSide<Part>,
    /// Whether the foe's move came after yours, and not along with it.
    is_in_turn: bool,
}

/// The set of figures that there is room for, and how many times their size they are drawn.
#[derive(Clone, Copy)]
struct Fitted {
    figures: Figures,
    scale: u16,
}

impl Fitted {
    /// With a row above for the moves, and one below for the ground.
    fn rows(self) -> u16 {
        2 + self.scale * self.figures.height() / 2
    }
}

/// From `start` at 0 to `end` at 1, and no further either way.
fn between(start: f64, end: f64, share: f64) -> f64 {
    start + (end - start) * share.clamp(0.0, 1.0)
}

impl Scene {
    pub fn new(game: &Game, view: DuelView, before: Option<&DuelView>) -> Self {
        let (before, parts) = (before.unwrap_or(&view).clone(), latest::parts(game, &view));
        let alternates = game.bout().is_some_and(|bout| bout.rules().outline().alternates);
        Self { is_in_turn: alternates && parts.foe.made.is_some(), view, before, parts }
    }

    /// How many moves are played out, one after the other.
    pub fn beats(&self) -> u32 {
        1 + u32::from(self.is_in_turn)
    }

    /// How far the move of `side` has been played out, at a `moment` of the whole.
    fn progress(&self, side: Side, moment: f64) -> f64 {
        if self.is_in_turn { (2.0 * moment - f64::from(side == Side::Foe)).clamp(0.0, 1.0) } else { moment }
    }

    /// Whether every blow has landed.
    pub fn is_decided(&self, moment: f64) -> bool {
        self.progress(Side::Foe, moment) >= IMPACT
    }

    /// Whether the blow at `side` has landed.
    fn has_felt(&self, side: Side, moment: f64) -> bool {
        self.progress(!side, moment) >= IMPACT
    }

    /// The largest figures that fit in `rows`. Gladiators who do not fit give way to plain figures.
    fn fitted(&self, columns: u16, rows: u16) -> Option<Fitted> {
        let figures = Figures::named(&self.view.figures)?;
        let smaller = if figures == Figures::Gladiators { Figures::Plain } else { figures };
        let sizes = [(figures, 2), (figures, 1), (smaller, 1)].map(|(figures, scale)| Fitted { figures, scale });
        // Twice the size is only for a window that has room to spare.
        let spare = |fitted: &Fitted| if fitted.scale > 1 { 4 } else { 0 };
        sizes.into_iter().find(|fitted| fitted.rows() + spare(fitted) <= rows && 58 * fitted.scale <= columns)
    }

    /// Draws at the top of `area`, and returns the rest: `wanted` rows or more, if they can be had.
    pub fn paint(&self, canvas: &mut Canvas, area: Rect, wanted: u16, moment: f64) -> Rect {
        let room = area.height.saturating_sub(corners::height(&self.view, area.width, true) + wanted);
        let fitted = self.fitted(area.width, room);
        let rest = self.paint_corners(canvas, area, fitted.is_some(), moment);
        let (picture, rest) = split(rest, fitted.map_or(1, Fitted::rows));
        match fitted {
            Some(fitted) => {
                backdrop::paint(canvas, picture, fitted.figures, fitted.scale);
                self.paint_fighters(canvas, picture, fitted, moment);
            }
            None => self.paint_strip(canvas, picture, moment),
        }
        rest
    }

    /// Only your corner, and beside it who was beaten. Returns the room below.
    pub fn paint_winner(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let (top, rest) = split(area, corners::height(&self.view, area.width, true));
        corners::paint(canvas, top, Side::You, &self.view.you, 0);
        let beaten = Span::styled(format!("✓ {}", fit(&self.view.foe.name, area.width / 3)), GOOD);
        canvas.line(top, Line::from(beaten).right_aligned());
        rest
    }

    /// Returns the room below them.
    fn paint_corners(&self, canvas: &mut Canvas, area: Rect, shows_distance: bool, moment: f64) -> Rect {
        let (top, rest) = split(area, corners::height(&self.view, area.width, shows_distance));
        let shown = |is_over: bool| if is_over { &self.view } else { &self.before };
        for side in Side::BOTH {
            let had = stand(&self.before, side).life.value;
            corners::paint(canvas, top, side, stand(shown(self.has_felt(side, moment)), side), had);
        }
        corners::paint_shared(canvas, top, shown(self.is_decided(moment)), shows_distance);
        rest
    }

    fn pose(&self, side: Side, moment: f64) -> Pose {
        let (view, made) = (&self.view, self.parts[side].pose());
        let won = |side| view.outcome == Some(if side == Side::You { Outcome::Win } else { Outcome::Loss });
        let got_away = view.outcome == Some(if side == Side::You { Outcome::YouEscape } else { Outcome::FoeEscapes });
        let has_fallen = stand(view, side).life.value == 0;
        match self.progress(side, moment) {
            _ if won(side) && (moment >= 1.0 || view.yielded) => Pose::Triumphant,
            _ if has_fallen && self.progress(!side, moment) > 0.75 => Pose::Fallen,
            _ if won(!side) && (moment >= 1.0 || view.yielded) => Pose::Yielding,
            1.0.. if got_away => Pose::Retreat,
            ..0.25 if self.is_in_turn || made.strikes() || made.guards() => Pose::Ready,
            _ => made,
        }
    }

    /// Where each fighter stands, in dots, and where each is in a lunge.
    fn places(&self, dots: f64, moment: f64) -> [PerSide<f64>; 2] {
        let gap = match (&self.before.distance, &self.view.distance) {
            (Some(before), Some(now)) => {
                let distance = between(before.value.into(), now.value.into(), moment / IMPACT);
                let share = (distance - f64::from(now.least)) / f64::from((now.most - now.least).max(1));
                between(NEAREST, (dots - 2.0 * MARGIN).min(3.5 * NEAREST), share)
            }
            _ => USUAL_GAP,
        };
        let strikes = PerSide::from_fn(|side| self.parts[side].pose().strikes());
        let reach = (gap - NEAREST + 2.0) / if strikes.you && strikes.foe && !self.is_in_turn { 2.0 } else { 1.0 };
        let lunge = |side| match self.progress(side, moment) {
            _ if !strikes[side] => 0.0,
            progress => between(0.0, reach, progress / IMPACT).min(between(0.0, reach, (1.0 - progress) / 0.35)),
        };
        let stands = PerSide { you: (dots - gap) / 2.0 - 0.5, foe: (dots + gap) / 2.0 - 0.5 };
        [stands, PerSide { you: stands.you + lunge(Side::You), foe: stands.foe - lunge(Side::Foe) }]
    }

    fn paint_fighters(&self, canvas: &mut Canvas, area: Rect, Fitted { figures, scale }: Fitted, moment: f64) {
        let [stands, places] = self.places((area.width / scale).into(), moment);
        let column = |dot: f64| area.x + dot.round() as u16 * scale;
        let mut pixels = Pixels::new(Rect { y: area.y + 1, height: area.height - 2, ..area }, scale);
        for side in [Side::Foe, Side::You] {
            let flinches =
                self.parts[side].wounds > 0 && (IMPACT..IMPACT + 0.15).contains(&self.progress(!side, moment));
            let place = (places[side].round() as i32, figures.height().into());
            Figure { figures, side, look: &stand(&self.view, side).look }.draw(
                &mut pixels,
                self.pose(side, moment),
                place,
                flinches,
            );
        }
        pixels.paint(canvas);
        for side in Side::BOTH {
            self.paint_captions(canvas, area, side, column(stands[side]), scale, moment);
        }

        let (left, right) = (column(stands.you), column(stands.foe));
        let ruler = Rect { x: left, y: area.bottom() - 1, width: right + 1 - left, height: 1 };
        let ink = PLAIN.fg(Color::Indexed(234));
        let Some(distance) = if moment < IMPACT { &self.before } else { &self.view }.distance.as_ref() else {
            let exchange = self.view.exchange.as_ref().filter(|_| self.is_decided(moment));
            let words = Span::styled(fit(exchange.map_or("", |exchange| &exchange.text), area.width), ink.bold());
            return canvas.line(Rect { x: area.x, width: area.width, ..ruler }, Line::from(words).centered());
        };
        canvas.line(ruler, Span::styled(format!("├{}┤", "─".repeat(usize::from(ruler.width) - 2)), ink));
        let label = format!(" {} ", labelled(&distance.label, &distance.text, ruler.width - 4));
        canvas.line(ruler, Line::from(Span::styled(label, ink)).centered());
    }

    /// Over a fighter's head, the move; behind, what the turn cost, and the dice.
    fn paint_captions(&self, canvas: &mut Canvas, area: Rect, side: Side, x: u16, scale: u16, moment: f64) {
        let mut put = |middle: u16, row: u16, span: Span<'static>| {
            let columns = width(&span.content).min(area.width);
            let x = middle.saturating_sub(columns / 2).clamp(area.x, area.right() - columns);
            canvas.line(Rect::new(x, area.y + row, columns, 1), span);
        };
        let behind = |dots: i16| x.saturating_add_signed(dots * scale as i16 * if side == Side::You { -1 } else { 1 });
        self.caption(side, moment).into_iter().for_each(|caption| put(x, 0, caption));
        self.change(side, moment).into_iter().for_each(|change| put(behind(9), 2, change));
        // Far apart, the fighters have more room between them than behind.
        let room = if side == Side::You { x - area.x } else { area.right() - 1 - x };
        let middle = if room >= 12 * scale + WIDEST_DICE / 2 { behind(18) } else { behind(-21) };
        self.dice(side, moment).zip(1..area.height - 1).for_each(|(die, row)| put(middle, row, die));
    }

    /// With no figures, each side's captions stand in a row under its corner.
    fn paint_strip(&self, canvas: &mut Canvas, area: Rect, moment: f64) {
        let spans = |side| {
            self.caption(side, moment).into_iter().chain(self.change(side, moment)).chain(self.dice(side, moment))
        };
        let line = |side| spans(side).flat_map(|span| [span, Span::raw(" ")]).collect::<Line<'_>>();
        let foe = line(Side::Foe);
        let foes_width = (foe.width().saturating_sub(1) as u16).min(area.width / 2);
        canvas.line(Rect { width: area.width - foes_width, ..area }, line(Side::You));
        canvas.line(Rect { x: area.right() - foes_width, width: foes_width, ..area }, foe);
    }

    fn caption(&self, side: Side, moment: f64) -> Option<Span<'static>> {
        let (label, _) =
            self.parts[side].made.as_ref().filter(|_| !self.is_in_turn || self.progress(side, moment) > 0.0)?;
        Some(Span::styled(format!(" {} ", fit(label, NEAREST as u16 - 3)), ON_THE_WALL))
    }

    fn has_stopped_a_blow(&self, side: Side) -> bool {
        let by_the_poses = || self.parts[side].pose().guards() && self.parts[!side].pose().strikes();
        self.view.exchange.as_ref().map_or_else(by_the_poses, |exchange| exchange.stopped == Some(!side))
    }

    /// Life lost or regained, or a tick for a guard that came through a blow unhurt.
    fn change(&self, side: Side, moment: f64) -> Option<Span<'static>> {
        let (part, [red, green]) = (&self.parts[side], [124, 28].map(|colour| ON_THE_WALL.bg(Color::Indexed(colour))));
        let change = match (part.wounds, part.healing) {
            (0, 0) if self.has_stopped_a_blow(side) => Span::styled(" ✓ ", green),
            (0, 0) => return None,
            (0, healing) => Span::styled(format!(" +{healing} "), green),
            (wounds, 0) => Span::styled(format!(" -{wounds} "), red),
            (wounds, healing) => Span::styled(format!(" +{healing} -{wounds} "), red),
        };
        self.has_felt(side, moment).then_some(change)
    }

    /// The dice fall one by one, as the move is made.
    fn dice(&self, side: Side, moment: f64) -> impl Iterator<Item = Span<'static>> {
        let dice = &self.parts[side].dice;
        let fallen = between(0.0, dice.len() as f64, self.progress(side, moment) / IMPACT) as usize;
        let written = |[dice, shown]: &[String; 2]| labelled(&format!("{dice}:"), shown, WIDEST_DICE - 2);
        let widest = dice.iter().map(|die| width(&written(die))).fold(0, u16::max);
        dice[..fallen]
            .iter()
            .map(move |die| Span::styled(format!(" {} ", pad(&written(die), widest.into())), DICE[side]))
    }
}
