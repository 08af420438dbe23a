//! One thing that a sweep varies, and its values, as in `you.hp=10..50:5`.

use crate::design::variable::Variable;
use crate::duel::Outline;
use crate::number::Number;
use crate::{Error, ErrorKind, Result, text};

const MOST_VALUES: usize = 1000;
const EXAMPLES: &str =
    "write a range as you.hp=10..50, one with a step as crit=1..2:0.25, or a list as foe.hp=10,20,40";

pub(super) struct Axis {
    pub(super) variable: Variable,
    /// In the order given.
    pub(super) values: Vec<Number>,
}

impl Axis {
    pub(super) fn read(written: &str, outline: &Outline) -> Result<Self> {
        let unreadable =
            || Error::invalid(format!("{} is not something to vary", text::quoted(written))).suggest(EXAMPLES);
        let (name, listed) = written.split_once('=').ok_or_else(unreadable)?;
        let (variable, mut values) = (Variable::named(outline, name, None)?, Vec::new());
        for part in listed.split(',') {
            let (first, last, step) = span(part).ok_or_else(unreadable)?;
            let mut next = Some(first);
            while let Some(value) = next.filter(|value| (first.min(last)..=first.max(last)).contains(value)) {
                if values.len() == MOST_VALUES {
                    let message =
                        format!("{} has more than {MOST_VALUES} values, which is the limit", text::quoted(written));
                    return Err(Error::new(ErrorKind::TooLarge, message).suggest("give a step, as in 10..5000:10"));
                }
                values.push(value);
                next = if last < first { value.minus(step) } else { value.plus(step) };
            }
        }
        if let Variable::Attribute(_, index) = variable {
            let attribute = &outline.attributes[index];
            for value in &values {
                let not_whole =
                    || Error::invalid(format!("{} is a whole number, and cannot be {value}", attribute.name));
                attribute.checked(value.as_whole().ok_or_else(not_whole)?)?;
            }
        }
        Ok(Self { variable, values })
    }
}

/// The first value, the last and the size of a step, of `3`, `10..50` or `10..50:5`.
fn span(written: &str) -> Option<(Number, Number, Number)> {
    let Some((first, rest)) = written.split_once("..") else {
        return Number::typed(written).map(|only| (only, only, Number::ONE));
    };
    let (last, step) = rest.split_once(':').map_or((rest, None), |(last, step)| (last, Some(step)));
    let (first, last) = (Number::typed(first)?, Number::typed(last.trim_start_matches('='))?);
    let step = step.map_or(Some(first.step().min(last.step())), Number::typed)?.abs();
    (step != Number::ZERO).then_some((first, last, step))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::duel::Rules;

    fn values(written: &str) -> Result<String> {
        let axis = Axis::read(written, Rules::built_in("boss")?.outline())?;
        Ok(axis.values.iter().map(Number::to_string).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn a_range_has_both_its_ends_and_may_fall() {
        assert_eq!(values("you.hp=10..30:4").unwrap(), "10 14 18 22 26 30");
        assert_eq!(values(" Foe.HP = 5 .. 2 ").unwrap(), "5 4 3 2");
        assert_eq!(values("you.hp=1,5..6,+20").unwrap(), "1 5 6 20");
        assert_eq!(values("critical=0.1..0.3").unwrap(), "0.1 0.2 0.3");
        assert_eq!(values("critical=0%..10%:5%").unwrap(), "0 0.05 0.1");
    }

    #[test]
    fn a_bad_one_names_its_cause() {
        for (written, cause) in [
            ("hp=1..5", "you.hp or foe.hp"),
            ("you.hp", "10..50"),
            ("you.hp=1..5:0", "10..50"),
            ("you.hp=0..5", "from 1 to"),
            ("you.hp=1..2:0.5", "whole number"),
            ("you.hp=1..999999", "the limit"),
            ("critcal=1", "`critical`"),
            ("his.hp=1", "not a side"),
        ] {
            let error = values(written).unwrap_err().to_string();
            assert!(error.contains(cause), "{written}: {error}");
        }
    }
}
