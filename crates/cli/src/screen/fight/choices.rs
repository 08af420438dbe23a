//! The moves or the rewards on offer, each with its keys and what it will do.

use crossterm::event::KeyCode;
use lanista::ByName;
use lanista::Side;
use lanista::coach::Hint;
use lanista::odds::{Chance, Measure};
use lanista::play::{Choice, DuelView, Phase};
use lanista::text::percent;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::corners::stand;
use super::figures::{Figure, Figures, Pose};
use super::keys::{self, Binding, Keys};
use crate::screen::canvas::{
    ACCENT, Canvas, FAINT, GOOD, PLAIN, SIDES, STRONG, below, column, fit, labelled, width, wrap,
};
use crate::screen::pixels::Pixels;

/// More moves than this stand in two columns, unless the window is tall.
const MOST_IN_A_COLUMN: usize = 4;
const TALL: u16 = 34;
const MOST_CARDS: usize = 4;
const CARD_ROWS: u16 = 9;
const WIDEST_LABEL: u16 = 16;

pub struct Choices<'a> {
    view: &'a DuelView,
    listed: Vec<&'a Choice>,
    /// Those of `listed` come first, in the same order.
    bindings: &'a [Binding],
    /// The name of the one that a hint has advised.
    advised: Option<&'a str>,
}

/// The widths of the table of manoeuvres: its headings, and each of its six columns.
fn table_widths(columns: u16) -> (u16, u16) {
    let each = (columns - 6) / 6;
    (columns - 6 * each + 1, each)
}

impl<'a> Choices<'a> {
    pub fn new(view: &'a DuelView, keys: &'a Keys, hint: Option<&'a Hint>) -> Self {
        Self {
            view,
            listed: keys::listed(view),
            bindings: &keys.0,
            advised: hint.and_then(|hint| hint.best.as_deref()),
        }
    }

    /// Whether the moves have figures for both fighters, as the six of Gladiators do.
    pub fn is_a_table(&self) -> bool {
        self.listed.len() == 6 && !self.view.reference.is_empty() && self.view.phase != Phase::Reward
    }

    fn are_cards(&self) -> bool {
        self.view.phase == Phase::Reward && self.listed.len() <= MOST_CARDS
    }

    /// The rows that they take of a `body`.
    pub fn height(&self, body: Rect) -> u16 {
        match self.listed.len() {
            _ if self.is_a_table() => 3,
            _ if self.are_cards() => CARD_ROWS,
            1 => 2,
            count if count <= MOST_IN_A_COLUMN || body.height >= TALL => count as u16,
            count if self.view.phase == Phase::Reward && count <= 2 * MOST_IN_A_COLUMN => count as u16,
            count => count.div_ceil(2) as u16,
        }
    }

    pub fn paint(&self, canvas: &mut Canvas, area: Rect) {
        match self.listed.len() {
            _ if area.is_empty() => {}
            _ if self.is_a_table() => self.paint_table(canvas, area),
            _ if self.are_cards() => self.paint_cards(canvas, area),
            _ => self.paint_list(canvas, area),
        }
    }

    /// The button of a choice, in exactly `columns`: its digit, since every keyboard has those, and its label. If a
    /// letter of the label works too, that is underlined.
    fn button(&self, place: usize, columns: u16) -> Vec<Span<'static>> {
        let (choice, bound) = (self.listed[place], &self.bindings[place].keys);
        let [key_style, style] = match choice.available {
            _ if self.advised == Some(&choice.name) => [ACCENT.reversed(); 2],
            true => [ACCENT, STRONG],
            false => [FAINT; 2],
        };
        let label = fit(choice.label.trim_start(), columns.saturating_sub(5));
        let is_its_key =
            |letter: char| bound.len() > 1 && letter.to_lowercase().next().map(KeyCode::Char) == Some(bound[0]);
        let (start, end) =
            label.match_indices(is_its_key).next().map_or((0, 0), |(at, letter)| (at, at + letter.len()));
        // A key that the rules asked for, and that the label does not show, takes the digit's place.
        let is_unseen = !choice.label.contains(is_its_key);
        let key = if is_unseen { bound.first() } else { bound.last() };
        let key = key.filter(|_| choice.available).map_or(" ".to_owned(), |&key| keys::name(key));
        vec![
            Span::styled(format!("[{key}] "), key_style),
            Span::styled(label[..start].to_owned(), style),
            Span::styled(label[start..end].to_owned(), key_style.underlined()),
            Span::styled(label[end..].to_owned(), style),
            Span::raw(" ".repeat(columns.saturating_sub(4 + width(&label)).into())),
        ]
    }

    fn paint_list(&self, canvas: &mut Canvas, area: Rect) {
        let (rows, columns) = (usize::from(area.height), self.listed.len().div_ceil(area.height.into()) as u16);
        let each = area.width / columns;
        let labels = self.listed.iter().map(|choice| width(&choice.label)).fold(0, u16::max).min(WIDEST_LABEL) + 6;
        let room = each.saturating_sub(labels + columns - 1);
        // In two columns, if any choice's effect is too long then all show their brief instead, so that they look
        // alike.
        let is_tight = columns > 1 && self.listed.iter().any(|choice| width(&choice.effect) > room);
        for (place, choice) in self.listed.iter().enumerate() {
            let (x, y) = (area.x + (place / rows) as u16 * each, area.y + (place % rows) as u16);
            canvas.line(Rect::new(x, y, labels, 1), self.button(place, labels));
            let caption = caption(choice, room);
            let brief = Some(&caption).filter(|_| is_tight && choice.available || choice.effect.is_empty());
            let words = brief.into_iter().chain([&choice.effect, &choice.help]).find(|words| !words.is_empty());
            let (words, style) = (words.map_or("", String::as_str), if choice.available { PLAIN } else { FAINT });
            match self.listed.len() {
                1 => canvas.lines(Rect { x: x + labels, width: room, ..area }, wrap(words, room, style)),
                _ => canvas.line(Rect::new(x + labels, y, room, 1), Span::styled(fit(words, room), style)),
            }
        }
    }

    /// Each choice, with its column of `area`.
    fn cards(&self, area: Rect) -> impl Iterator<Item = (&Choice, Rect)> {
        let each = (area.width / self.listed.len() as u16).min(36);
        let left = area.x + (area.width - each * self.listed.len() as u16) / 2;
        self.listed
            .iter()
            .zip(0..)
            .map(move |(choice, place)| (*choice, Rect { x: left + place * each, width: each, ..area }))
    }

    /// The figures in which rewards are shown, if they are gear and there is room for that in `body`.
    pub fn stall_figures(&self, body: Rect) -> Option<Figures> {
        let are_gear = self.are_cards() && self.listed.iter().any(|choice| !choice.look.is_empty());
        Figures::named(&self.view.figures)
            .filter(|figures| are_gear && body.height >= figures.height() / 2 + CARD_ROWS + 3)
    }

    /// Over each card, you as that reward would leave you.
    pub fn paint_wares(&self, canvas: &mut Canvas, area: Rect, figures: Figures) {
        let mut pixels = Pixels::new(area, 1);
        for (choice, card) in self.cards(area).filter(|(choice, _)| choice.available) {
            let place = ((card.x - area.x + card.width / 2).into(), (2 * area.height).into());
            Figure { figures, side: Side::You, look: &choice.look }.draw(&mut pixels, Pose::Ready, place, false);
        }
        pixels.paint(canvas);
    }

    fn paint_cards(&self, canvas: &mut Canvas, area: Rect) {
        for (place, (choice, card)) in self.cards(area).enumerate() {
            let edge = if self.advised == Some(&choice.name) { ACCENT } else { FAINT };
            let inside = canvas.border(card, edge);
            canvas.line(inside, self.button(place, inside.width + 1));
            let [effect, help] = if choice.available { [GOOD.bold(), PLAIN] } else { [FAINT; 2] };
            let words =
                [(&choice.effect, effect), (&choice.help, help)].into_iter().filter(|(words, _)| !words.is_empty());
            let lines: Vec<_> = words.flat_map(|(words, style)| wrap(words, inside.width, style)).collect();
            canvas.lines(below(inside, 1 + u16::from(lines.len() + 1 < inside.height.into())), lines);
        }
    }

    /// The six keys, and under each what it would do for either fighter.
    fn paint_table(&self, canvas: &mut Canvas, area: Rect) {
        let (heading, each) = table_widths(area.width);
        let effects = |side| {
            let briefs: Vec<_> = self
                .listed
                .iter()
                .map(|choice| if side == Side::You { &choice.brief } else { &choice.foe_brief })
                .collect();
            // Neighbours that say the same share their room, if they need it.
            let cells = briefs.chunk_by(|one, next| one == next && width(one) >= each && one.contains(", "));
            let cells = cells.map(|same| {
                let columns = each * same.len() as u16;
                column(&shortened(if same[0].is_empty() { "-" } else { same[0] }, columns - 1), columns)
            });
            Line::from(vec![
                Span::styled(column(&stand(self.view, side).name, heading), SIDES[side]),
                Span::styled(cells.collect::<String>(), if side == Side::You { PLAIN } else { FAINT }),
            ])
        };
        let buttons = (0..self.listed.len()).flat_map(|place| self.button(place, each));
        let buttons = [Span::raw(column("", heading))].into_iter().chain(buttons).collect();
        canvas.lines(area, [buttons, effects(Side::You), effects(Side::Foe)]);
    }

    /// A hint's words, and its values: under their manoeuvres if there is a table of those, and if all are proved.
    pub fn hint_lines(&self, hint: &Hint, columns: u16) -> Vec<Line<'static>> {
        let is_proved = |bounds: &ByName<f64>| bounds.iter().all(|(_, &bound)| Chance::new(0.0, bound).is_proved_to(1));
        let figures = hint.analysis.as_ref().filter(|figures| is_proved(&figures.odds.value_bounds));
        let Some(figures) = figures.filter(|_| self.is_a_table() && !hint.table.is_empty()) else {
            let table = hint.table.iter().map(|line| Line::styled(format!("  {line}"), STRONG));
            return wrap(&hint.text, columns, PLAIN).into_iter().chain(table).collect();
        };
        let (heading, each) = table_widths(columns);
        let row = |name: &str, figures: &ByName<f64>, decimals, style: Style| {
            let cells = figures.iter().map(|(_, &figure)| column(&percent(figure, decimals), each));
            Line::styled(column(name, heading) + &cells.collect::<String>(), style)
        };
        let rows = [
            row(if figures.odds.measure == Measure::Win { "Win" } else { "Score" }, &figures.odds.values, 1, STRONG),
            row("Play", &figures.mix, 0, SIDES.you),
            row("Foe", &figures.foe_mix, 0, SIDES.foe),
        ];
        let legend = "The rows give each move's value, how often to play it, and how often the foe does.";
        rows.into_iter().chain(wrap(&format!("{} {legend}", hint.text), columns, PLAIN)).collect()
    }
}

/// Labels with their figures, such as `DODGE 50%, RIPOSTE 2`, in at most `columns`. Only the labels are cut.
fn shortened(brief: &str, columns: u16) -> String {
    if width(brief) <= columns {
        return brief.to_owned();
    }
    let parts: Vec<_> = brief.split(", ").collect();
    let each = ((columns + 2) / parts.len() as u16).saturating_sub(2);
    let part = |part: &&str| {
        part.rsplit_once(' ').map_or_else(|| fit(part, each), |(label, figure)| labelled(label, figure, each))
    };
    parts.iter().map(part).collect::<Vec<_>>().join(", ")
}

/// What a move does and what beats it. Where that is too long, it is said with a shorter word.
fn caption(Choice { brief, risk, .. }: &Choice, columns: u16) -> String {
    let whole = [brief.as_str(), risk].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("; ");
    if width(&whole) <= columns { whole } else { whole.replace("loses to", "fears") }
}
