//! Rules and rosters that have been read, with what was noticed in reading them.

use lanista::design::workbook;
use lanista::text;
use pyo3::prelude::*;

use crate::faults::{invalid, raised};

#[pyclass(frozen, module = "lanista._native")]
pub struct Rules {
    pub rules: lanista::duel::Rules,
    about_the_encoding: Option<String>,
}

#[pymethods]
impl Rules {
    #[staticmethod]
    fn from_json(json: &str) -> PyResult<Self> {
        Ok(Self { rules: lanista::duel::Rules::from_json(json).map_err(raised)?, about_the_encoding: None })
    }

    #[staticmethod]
    fn from_file(file: &[u8]) -> PyResult<Self> {
        let rules = lanista::duel::Rules::parse(file).map_err(raised)?;
        Ok(Self {
            rules,
            about_the_encoding: text::about_encoding(file, text::decode(file).split_whitespace(), "UTF-8"),
        })
    }

    fn with_number(&self, name: &str, value: &str) -> PyResult<Self> {
        self.changed(self.rules.with_number(name, value))
    }

    fn with_column(&self, field: &str, heading: &str) -> PyResult<Self> {
        self.changed(self.rules.with_column(field, heading))
    }

    #[getter]
    pub fn notices(&self) -> Vec<String> {
        let warnings = self.rules.warnings();
        self.about_the_encoding.iter().cloned().chain(warnings.iter().map(lanista::Error::as_warning)).collect()
    }
}

impl Rules {
    fn changed(&self, rules: lanista::Result<lanista::duel::Rules>) -> PyResult<Self> {
        Ok(Self { rules: rules.map_err(raised)?, about_the_encoding: self.about_the_encoding.clone() })
    }
}

#[pyclass(frozen, module = "lanista._native")]
pub struct Roster {
    pub roster: lanista::design::Roster,
    #[pyo3(get)]
    notices: Vec<String>,
}

#[pymethods]
impl Roster {
    /// Reads CSV, or a `sheet` of a workbook.
    #[staticmethod]
    fn from_file(file: &[u8], rules: &Rules, sheet: Option<&str>) -> PyResult<Self> {
        let rules = &rules.rules;
        let sheet = match sheet {
            _ if workbook::is_workbook(file) => {
                Some(only_one(workbook::sheets_for(file, sheet, rules).map_err(raised)?)?)
            }
            Some(_) => return Err(invalid("the roster is not a workbook, and has no sheets to pick from".to_owned())),
            None => None,
        };
        let csv = sheet.as_ref().map_or(file, |sheet| sheet.csv.as_bytes());
        let roster = lanista::design::Roster::parse(csv, rules).map_err(raised)?;
        let notices =
            sheet.into_iter().flat_map(|sheet| sheet.notices).chain(roster.notices().iter().cloned()).collect();
        Ok(Self { roster, notices })
    }
}

fn only_one(sheets: Vec<workbook::Sheet>) -> PyResult<workbook::Sheet> {
    <[_; 1]>::try_from(sheets).map(|[only]| only).map_err(|several| {
        let choices: Vec<_> = several.iter().map(|sheet| format!("sheet={:?}", sheet.name)).collect();
        invalid(format!("{} sheets could be the roster; pick one with {}", several.len(), choices.join(" or ")))
    })
}
