//! Reading the YAML files of a problem.

use std::path::Path;

use anyhow::{Context, Result};
use jailbreak_files::input;
use yaml_rust2::{Yaml, YamlLoader};

const MOST_MEGABYTES: u64 = 1;

/// Makes a value of the document at `path`, which counts as empty if there is
/// no such file. An error names the file.
pub fn read<T>(path: &Path, interpret: impl FnOnce(&Yaml) -> Result<T>) -> Result<T> {
    let text = if path.exists() {
        input::read_text(path, MOST_MEGABYTES)?
    } else {
        String::new()
    };
    let value = parse(&text).and_then(|document| interpret(&document));
    value.with_context(|| input::name(path))
}

/// The first document in `text`, which must be empty or a mapping.
pub fn parse(text: &str) -> Result<Yaml> {
    // To the parser, a file that ends its lines with CR alone is one comment.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let documents = YamlLoader::load_from_str(&text)?;
    let document = documents.into_iter().next().unwrap_or(Yaml::Null);
    anyhow::ensure!(
        is_absent(&document) || document.is_hash(),
        "expected lines of the form `key: value`"
    );
    Ok(document)
}

pub fn is_absent(value: &Yaml) -> bool {
    matches!(value, Yaml::BadValue | Yaml::Null)
}

/// The text of a value, or `None` if it is absent. A list or a mapping gives a
/// placeholder for an error message.
pub fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::BadValue | Yaml::Null => None,
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(flag) => Some(flag.to_string()),
        Yaml::Real(text) | Yaml::String(text) => Some(text.clone()),
        _ => Some("...".into()),
    }
}

/// The items of a list, or else the words of a text.
pub fn words(value: &Yaml) -> Vec<String> {
    if let Yaml::Array(items) = value {
        return items.iter().filter_map(scalar).collect();
    }
    let text = scalar(value).unwrap_or_default();
    text.split_whitespace().map(String::from).collect()
}

/// The keys and values of a mapping. Anything else has none.
pub fn entries(value: &Yaml) -> impl Iterator<Item = (String, &Yaml)> {
    let pairs = value.as_hash().into_iter().flatten();
    pairs.filter_map(|(key, value)| Some((scalar(key)?, value)))
}
