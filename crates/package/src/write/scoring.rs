//! The files that give each group its points and its validator's flags.

use super::{Format, Package};
use crate::dataset::ListedTest;
use crate::groups::Group;
use crate::points::Points;

impl Package<'_> {
    pub(super) fn scoring(&self) -> Vec<(String, String)> {
        let groups = &self.dataset.groups;
        let each = |file: &str, text: fn(&Group) -> String| -> Vec<_> {
            groups
                .iter()
                .map(|group| (format!("data/secret/{}/{file}", group.name), text(group)))
                .collect()
        };
        match self.dataset.format {
            // BAPCtools refuses `type: scoring` and the keys that go with it,
            // so the points can only be a comment.
            Format::Icpc => each("test_group.yaml", |group| {
                format!(
                    "# max_score: {}\ninput_validator_args: {:?}\n",
                    group.points,
                    validator_flags(group)
                )
            }),
            _ if self.is_scored() => {
                let total: Points = groups.iter().map(|group| group.points).sum();
                let top = |flags: &str| {
                    format!("on_reject: continue\nrange: 0 {total}\ngrader_flags: {flags}\n")
                };
                let mut files = each("testdata.yaml", |group| {
                    let (points, flags) = (group.points, validator_flags(group).join(" "));
                    format!(
                        "on_reject: break\naccept_score: {points}\nrange: 0 {points}\ngrader_flags: min\ninput_validator_flags: {flags}\n"
                    )
                });
                files.extend([
                    ("data/testdata.yaml".into(), top("ignore_sample")),
                    (
                        "data/secret/testdata.yaml".into(),
                        top("first_error accept_if_any_accepted"),
                    ),
                    (
                        "data/sample/testdata.yaml".into(),
                        "accept_score: 0\nrange: 0 0\ngrader_flags: first_error\n".into(),
                    ),
                ]);
                files
            }
            Format::Dmoj => vec![("init.yml".into(), self.dmoj_batches())],
            _ => Vec::new(),
        }
    }

    /// A batch for each group, or one for the whole set. A batch scores only if
    /// all its tests pass.
    ///
    /// DMOJ skips whatever follows a failed batch of no points. So those come
    /// last, and the sample is one of them.
    fn dmoj_batches(&self) -> String {
        let (limits, groups) = (self.dataset.limits, &self.dataset.groups);
        let tests_of = |group: Option<&String>| -> Vec<&ListedTest> {
            self.tests
                .iter()
                .filter(|test| test.group.as_ref() == group)
                .collect()
        };
        let mut batches: Vec<_> = groups
            .iter()
            .map(|group| (group.points, tests_of(Some(&group.name))))
            .collect();
        let ungrouped_points = if groups.is_empty() {
            Points::from(100.0)
        } else {
            Points::default()
        };
        batches.push((ungrouped_points, tests_of(None)));
        batches.sort_by_key(|(points, _)| points.is_zero());

        let seconds = limits.time.as_secs_f64();
        let kilobytes = limits.megabytes * 1024;
        let mut lines = vec![
            format!(
                "# Set these on the site: time limit {seconds} s, memory limit {kilobytes} KB."
            ),
            "checker: checker.py".into(),
            "test_cases:".into(),
        ];
        for (points, tests) in batches {
            lines.extend([format!("- points: {points}"), "  batched:".into()]);
            lines.extend(
                tests
                    .iter()
                    .map(|test| format!("  - {{in: {}, out: {}}}", test.input, test.answer)),
            );
        }
        lines.join("\n") + "\n"
    }
}

fn validator_flags(Group { constraints, .. }: &Group) -> Vec<String> {
    let ((least_height, least_width), (height, width)) =
        (constraints.size.smallest(), constraints.size.largest());
    let flags = [
        format!("--heights={least_height}-{height}"),
        format!("--widths={least_width}-{width}"),
        format!("--cases={}", constraints.cases),
    ];
    flags
        .into_iter()
        .chain((!constraints.pockets).then(|| "--no-pockets".into()))
        .collect()
}
