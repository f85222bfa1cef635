//! Filling in the templates of a package's files.

use std::time::Duration;

/// `template` with each placeholder replaced by its value, in the order given.
pub fn fill(template: &str, values: &[(&str, String)]) -> String {
    let mut text = template.to_owned();
    for (placeholder, value) in values {
        text = text.replace(placeholder, value);
    }
    text
}

/// Seconds with a decimal point, such as `1.0`, which YAML reads as a real.
pub fn seconds_text(time: Duration) -> String {
    format!("{:?}", time.as_nanos() as f64 / 1e9)
}
