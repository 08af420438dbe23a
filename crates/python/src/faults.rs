//! Every refusal becomes the package's one exception.

use pyo3::PyErr;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pyo3::import_exception!(lanista._faults, LanistaError);

pub fn raised(error: lanista::Error) -> PyErr {
    let kind = json!(error.kind()).as_str().map(str::to_owned);
    let (message, suggestion) = (error.message().to_owned(), error.suggestion().map(str::to_owned));
    LanistaError::new_err((error.to_string(), kind, message, error.line(), error.column(), suggestion))
}

/// For what the binding itself refuses.
pub fn invalid(message: String) -> PyErr {
    LanistaError::new_err((message,))
}

/// Reads the arguments of a call. An error names the one at fault.
pub fn arguments<T: DeserializeOwned>(json: &str) -> Result<T, PyErr> {
    // By way of a value, since a place in JSON that the caller never saw would only mislead.
    let value: Value = serde_json::from_str(json).map_err(|error| invalid(error.to_string()))?;
    serde_path_to_error::deserialize(value).map_err(|error| {
        let name = error.path().iter().next_back().map(|name| format!("`{name}`: ")).unwrap_or_default();
        let cause = error.inner().to_string().replace("expected f64", "expected a number, such as 0.15");
        invalid(lanista::text::printable(&format!("{name}{cause}")))
    })
}
