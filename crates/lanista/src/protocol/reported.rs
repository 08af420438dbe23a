//! An answer, with its charts if they were asked for.

use schemars::JsonSchema;
use serde::Serialize;

use crate::Result;
use crate::design::Report;

#[derive(Serialize, JsonSchema)]
#[schemars(inline)]
pub(super) struct Reported<T> {
    #[serde(flatten)]
    answer: Box<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    report: Option<Drawn>,
}

/// The charts of an answer.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Report")]
struct Drawn {
    /// What was asked, and any findings.
    lead: Vec<String>,
    charts: Vec<DrawnChart>,
    /// All of it as one self-contained page.
    page: String,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Chart")]
struct DrawnChart {
    /// Such as `outcomes`, `left.you.hp`, `turns` or `uses.you`.
    name: String,
    title: String,
    /// One `figure` element, for the page's style sheet. Names in it are escaped, and it has no script.
    html: String,
}

impl<T> Reported<T> {
    pub(super) fn new(answer: T, is_wanted: bool, report: impl FnOnce(&T) -> Result<Report>) -> Result<Self> {
        let report = is_wanted.then(|| report(&answer)).transpose()?.map(|report| Drawn {
            page: report.to_html(),
            charts: report
                .charts
                .iter()
                .map(|chart| DrawnChart { name: chart.name.clone(), title: chart.title.clone(), html: chart.to_html() })
                .collect(),
            lead: report.lead,
        });
        Ok(Self { answer: answer.into(), report })
    }
}
