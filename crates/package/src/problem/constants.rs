//! The named values of a package, which stand in its files as `{{name}}`.

use yaml_rust2::Yaml;

use crate::yaml;

/// Each placeholder, with its value.
#[derive(Clone, Debug, Default)]
pub struct Constants(Vec<(String, String)>);

impl Constants {
    /// A constant is a value, or a mapping of variants such as `value` and
    /// `tex`.
    pub(super) fn parse(constants: &Yaml) -> Self {
        let mut placeholders = Vec::new();
        for (name, value) in yaml::entries(constants) {
            let plain = if value.is_hash() {
                &value["value"]
            } else {
                value
            };
            let mut spellings = vec![(format!("{name}.value"), plain), (name.clone(), plain)];
            for (variant, text) in yaml::entries(value) {
                spellings.push((format!("{name}.{variant}"), text));
            }
            for (spelling, value) in spellings {
                let placeholder = ["{{", &spelling, "}}"].concat();
                placeholders.extend(yaml::scalar(value).map(|text| (placeholder, text)));
            }
        }
        Self(placeholders)
    }

    pub fn substitute(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for (placeholder, value) in &self.0 {
            text = text.replace(placeholder, value);
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_declared_names_are_replaced() {
        let document = yaml::parse("n: 5\nm: {value: 1000, tex: '10^3'}").unwrap();
        let text = Constants::parse(&document).substitute("{{n}} {{m}} {{m.tex}} {{k}}");
        assert_eq!(text, "5 1000 10^3 {{k}}");
    }
}
