//! The charts of a sweep, and its table for a spreadsheet.

use super::chart::{Chart, Label, Shape};
use super::{Report, SWEEP};
use crate::design::audit::LEAST_BAN_COST;
use crate::design::sweep::{in_words, label};
use crate::design::{Answer, Datum, Difference, Point, Sensitivity, Sweep, SweepQuestion, sheet};
use crate::odds::{Mean, Measure, TOLERANCE};
use crate::{Result, text};

/// One figure at every point.
struct Series {
    /// Its heading in CSV, and in a chart.
    name: String,
    title: String,
    cells: Vec<Datum>,
}

impl Report {
    /// `sweep` is the answer to `asked`.
    pub fn of_sweep(asked: &SweepQuestion, sweep: &Sweep) -> Result<Self> {
        let outline = asked.question.rules.outline();
        let life = &outline.attributes[outline.life].name;
        let mut lead = vec![match asked.audit {
            true => "Perfect play between a fighter and his double.".to_owned(),
            false => asked.question.in_words(asked.bouts)? + ".",
        }];
        let charts = match &sweep.sensitivities {
            Some(all) => sweep.charts_of_changes(all, life),
            None if asked.audit => {
                lead.extend(sweep.awakenings());
                let (bans, others) = (sweep.ban_costs(), sweep.audit_figures());
                let bans =
                    sweep.charts("ban_cost", "The score that a ban of each move costs", bans, Some(LEAST_BAN_COST));
                [bans, sweep.charts("audit", "Habits and draws", others, None)].concat()
            }
            None => {
                lead.extend(sweep.crossing());
                let of_one = |(place, series): (usize, Series)| {
                    let (name, title) = (series.name.clone(), series.title.clone());
                    sweep.charts(&name, &title, vec![series], sweep.target.filter(|_| place == 0))
                };
                sweep.figures(life).into_iter().enumerate().flat_map(of_one).collect()
            }
        };
        Ok(Self { title: SWEEP, lead, charts, notices: sweep.notices.clone() })
    }
}

impl Sweep {
    /// A row for each point: what is varied, and then its figures, written as those of [`Table::to_csv`](crate::design::Table::to_csv) are.
    pub fn to_csv(&self) -> String {
        let is_an_audit = self.points.iter().any(|point| point.answer.audit().is_some());
        let series = if is_an_audit {
            self.ban_costs().into_iter().chain(self.audit_figures()).collect()
        } else {
            self.figures("")
        };
        let mut headings: Vec<_> = self.varied.iter().map(|(name, _)| name.to_owned()).collect();
        if self.sensitivities.is_some() {
            headings = ["changed", "to"].map(str::to_owned).to_vec();
        }
        let row = |(place, Point { at, .. }): (usize, &Point)| {
            let names = at.iter().filter(|_| self.sensitivities.is_some()).map(|(name, _)| name.to_owned());
            let mut cells: Vec<_> = names.chain(at.iter().map(|(_, value)| value.to_string())).collect();
            cells.resize(headings.len(), String::new());
            cells.into_iter().chain(series.iter().map(|series| series.cells[place].in_full())).collect()
        };
        let first = headings.iter().cloned().chain(series.iter().map(|series| series.name.clone())).collect();
        sheet::write_with([first].into_iter().chain(self.points.iter().enumerate().map(row)), b',')
    }

    fn series(&self, name: &str, title: &str, figure: impl Fn(&Answer) -> Option<Datum>) -> Series {
        let cells = self.points.iter().map(|point| figure(&point.answer).unwrap_or(Datum::Missing)).collect();
        Series { name: name.to_owned(), title: title.to_owned(), cells }
    }

    /// One that is the chance of winning at every point is called that.
    fn measure(&self) -> Measure {
        let mut all = self.points.iter().filter_map(|point| point.answer.odds());
        all.find(|odds| (odds.value() - odds.win).abs() > TOLERANCE).map_or(Measure::Win, |odds| odds.measure)
    }

    /// The measure first. A figure that no point has is left out.
    fn figures(&self, life: &str) -> Vec<Series> {
        let measure = self.measure();
        let wins = |answer: &Answer| {
            answer.odds().filter(|_| measure != Measure::Win).map(|odds| Datum::Chance(odds.chance_of(odds.win)))
        };
        let mut all = vec![
            self.series(measure.name(), measure.title(), |answer| Some(Datum::Chance(answer.chance()))),
            self.series("win", Measure::Win.title(), wins),
            self.series("cost", &format!("A win costs ({life})"), |answer| Some(answer.odds()?.mean_cost().into())),
            self.series("length", "Turns", |answer| Some(answer.odds()?.mean_length().into())),
        ];
        all.retain(|series| series.cells.iter().any(|cell| *cell != Datum::Missing));
        all
    }

    fn ban_costs(&self) -> Vec<Series> {
        let mut moves = Vec::new();
        for (name, _) in
            self.points.iter().filter_map(|point| point.answer.audit()).flat_map(|audit| audit.ban_cost.iter())
        {
            moves.extend((!moves.contains(&name)).then_some(name));
        }
        let of_move = |name: &str| {
            self.series(&format!("ban_cost.{name}"), name, |answer| {
                answer.audit().and_then(|audit| Some(Datum::Chance(audit.chance_of(*audit.ban_cost.get(name)?))))
            })
        };
        moves.into_iter().map(of_move).collect()
    }

    fn audit_figures(&self) -> Vec<Series> {
        vec![
            self.series("best_habit_score", "Best habit's score", |answer| {
                answer.audit().map(|audit| Datum::Chance(audit.chance_of(audit.best_habit_score)))
            }),
            self.series("draw", "Draws", |answer| {
                answer.audit().map(|audit| Datum::Chance(audit.chance_of(audit.draw)))
            }),
        ]
    }

    /// One chart with a curve for each series or, where two things vary, a heat map for each.
    fn charts(&self, name: &str, title: &str, series: Vec<Series>, level: Option<f64>) -> Vec<Chart> {
        let axes: Vec<_> = self.varied.iter().collect();
        let labels = |axis: usize| axes[axis].1.iter().map(label);
        if let [(axis, values)] = axes[..] {
            let shape = Shape::Curves { places: values.iter().filter_map(serde_json::Number::as_f64).collect(), level };
            let cells = (0..values.len()).map(|place| series.iter().map(|series| series.cells[place]).collect());
            let chart = Chart::new(name, title, shape, axis, series.iter().map(|series| &series.title));
            return vec![chart.with_rows(labels(0).zip(cells))];
        }
        let heat_map = |each: &Series| {
            let title = if series.len() > 1 { format!("{title}: {}", each.title) } else { title.to_owned() };
            let chart = Chart::new(&each.name, &title, Shape::HeatMap { mixed: false }, axes[0].0, labels(1));
            let chart = chart.with_rows(labels(0).zip(each.cells.chunks(axes[1].1.len()).map(<[_]>::to_vec)));
            chart.saying(format!("Rows: {}. Columns: {}.", axes[0].0, axes[1].0))
        };
        series.iter().map(heat_map).collect()
    }

    fn crossing(&self) -> Option<String> {
        let (target, figure) = (text::plain_number(100.0 * self.target?, 4), self.measure().title());
        Some(match self.points.iter().find(|point| Some(&point.at) == self.reaches.as_ref()) {
            Some(Point { at, answer }) => {
                format!("{figure} reaches {target}% at {}, where it is {}.", in_words(at), answer.chance().percent(2))
            }
            None => format!("{figure} does not cross {target}% at any of these values."),
        })
    }

    /// For each move that hardly matters at the first point, where it first does.
    fn awakenings(&self) -> Vec<String> {
        let (mut sentences, mut dead) = (Vec::new(), Vec::new());
        for Series { title, cells, .. } in self.ban_costs() {
            match cells.iter().position(|cell| cell.value().is_some_and(|cost| cost >= LEAST_BAN_COST)) {
                Some(0) => {}
                Some(place) => sentences.push(format!("{title} comes alive at {}.", in_words(&self.points[place].at))),
                None => dead.push(title),
            }
        }
        let dead = (!dead.is_empty()).then(|| text::one_or_other(dead.into_iter()));
        sentences.extend(dead.map(|dead| format!("At none of these values does a ban of {dead} cost 3 points.")));
        sentences
    }

    fn charts_of_changes(&self, all: &[Sensitivity], life: &str) -> Vec<Chart> {
        let chart = |name: &str, title: &str, figure: fn(&Difference) -> Option<Mean>| {
            let row = |each: &Sensitivity| {
                let step = if each.step == 1.into() { String::new() } else { format!(", by {}", label(&each.step)) };
                let cell = |change: &Option<Difference>| {
                    change.as_ref().and_then(figure).map_or(Datum::Missing, Datum::Change)
                };
                (
                    Label::from(format!("{} ({}{step})", each.name, label(&each.value))),
                    vec![cell(&each.less), cell(&each.more)],
                )
            };
            let chart = Chart::new(name, title, Shape::Bars, "Change to", ["One less", "One more"]);
            Chart { decimals: 2, ..chart.with_rows(all.iter().map(row)) }
        };
        let (as_it_is, figure) = (&self.points[0].answer, self.measure().title());
        let chances = chart("changes", "What one point is worth", |change| {
            Some(Mean::new(change.chance, change.margin).times(100.0))
        })
        .saying(format!("{figure} is {}. Each change adds so many percentage points.", as_it_is.chance().percent(2)));
        let costs = as_it_is.odds().and_then(|odds| odds.cost_in_words(life)).map(|cost| {
            chart("changes.cost", "What it does to the cost", |change| {
                Some(Mean::new(change.cost?, change.cost_margin))
            })
            .saying(format!("{cost} Each change adds so much."))
        });
        [chances].into_iter().chain(costs).collect()
    }
}
