//! The files that give each group its points and its validator's flags.

use super::{Format, Package};
use crate::groups::Group;

impl Package<'_> {
    pub(super) fn scoring(&self) -> Vec<(String, String)> {
        let groups = &self.dataset.groups;
        let each = |file: &str, text: fn(&Group) -> String| -> Vec<_> {
            groups.iter().map(|group| (format!("data/secret/{}/{file}", group.name), text(group))).collect()
        };
        match self.dataset.format {
            // BAPCtools refuses `type: scoring` and the keys that go with it, so the points can only be a comment.
            Format::Icpc => each("test_group.yaml", |group| {
                format!("# max_score: {}\ninput_validator_args: {:?}\n", group.points, validator_flags(group))
            }),
            _ if self.is_scored() => {
                let total: f64 = groups.iter().map(|group| group.points).sum();
                let top =
                    |flags: &str| format!("on_reject: continue\nrange: 0 {total}\ngrader_flags: {flags}\n");
                let mut files = each("testdata.yaml", |group| {
                    let (points, flags) = (group.points, validator_flags(group).join(" "));
                    format!(
                        "on_reject: break\naccept_score: {points}\nrange: 0 {points}\ngrader_flags: min\ninput_validator_flags: {flags}\n"
                    )
                });
                files.extend([
                    ("data/testdata.yaml".into(), top("ignore_sample")),
                    ("data/secret/testdata.yaml".into(), top("first_error accept_if_any_accepted")),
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

    /// The sample for no points, and then a batch for each group. A batch scores only if all its tests pass.
    fn dmoj_batches(&self) -> String {
        let (limits, groups) = (self.dataset.limits, &self.dataset.groups);
        let batch = |group: Option<&String>, points: f64, tests: &[super::ListedTest]| {
            let own = tests.iter().filter(|test| test.group.as_ref() == group);
            let cases: Vec<String> =
                own.map(|test| format!("  - {{in: {}, out: {}}}\n", test.input, test.answer)).collect();
            format!("- points: {points}\n  batched:\n{}", cases.concat())
        };
        let (sample, tests) = self.tests.split_at(1);
        let mut batches = vec![batch(None, 0.0, sample)];
        batches.extend(groups.iter().map(|group| batch(Some(&group.name), group.points, tests)));
        batches.extend(groups.is_empty().then(|| batch(None, 100.0, tests)));
        format!(
            "# Set these on the site: time limit {} s, memory limit {} KB.\ntest_cases:\n{}",
            limits.time.as_secs_f64(),
            limits.megabytes * 1024,
            batches.concat()
        )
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
    flags.into_iter().chain((!constraints.pockets).then(|| "--no-pockets".into())).collect()
}
