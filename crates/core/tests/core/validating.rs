//! The strict check.

use jailbreak_core::contest::validate;

const LEGAL: &str = "2\n2 2\n$#\n*$\n3 3\n*#*\n*$*\n*$*\n";

fn violations(text: &str) -> Vec<String> {
    let mut found = Vec::new();
    validate(text.as_bytes(), |each| {
        found.push(format!(
            "{}:{} {}",
            each.place.line(),
            each.place.column(),
            each.message
        ));
    })
    .unwrap();
    found
}

#[test]
fn files_at_the_limits_are_legal() {
    let largest = format!(
        "100 100\n$${}\n{}",
        ".".repeat(98),
        format!("{}\n", "#".repeat(100)).repeat(99)
    );
    assert_eq!(violations(LEGAL), [""; 0]);
    assert_eq!(
        violations(&format!("100\n{}", largest.repeat(100))),
        [""; 0]
    );
}

#[test]
fn each_departure_is_one_violation_with_its_place() {
    let changed = |from: &str, to: &str| LEGAL.replacen(from, to, 1);
    for (text, expected) in [
        (String::new(), "1:1 the file is empty"),
        (
            LEGAL.replace('\n', "\r\n"),
            "1:2 lines must end with LF alone; those that end with CR LF number 8",
        ),
        (
            LEGAL.replace('\n', "\r"),
            "1:1 lines must end with LF, not CR",
        ),
        (
            LEGAL.trim_end().into(),
            "8:4 the last line must end with LF",
        ),
        (format!("{LEGAL}\n"), "9:1 blank line"),
        (format!("\u{feff}{LEGAL}"), "1:1 byte-order mark"),
        (
            "2\0\n\0".into(),
            "1:1 the file must be ASCII text, and this is UTF-16 or binary data",
        ),
        (
            changed("$#", "$# "),
            "3:3 white space at the end of the line",
        ),
        (
            changed("$#", " $#"),
            "3:1 white space at the start of the line",
        ),
        (
            changed("2 2", "2  2"),
            "2:2 one space must separate the height and the width",
        ),
        (
            changed("2 2", "02 2"),
            "2:1 the height must be written as 2",
        ),
        (
            changed("2 2", "2 x"),
            "2:3 the width must be a number from 2 to 100",
        ),
        (
            changed("2\n", ""),
            "1:1 the first line must be the case count alone",
        ),
        (
            changed("2", "3"),
            "1:1 the case count is 3, but the cases number 2",
        ),
        ("0\n".into(), "1:1 the case count is 0; it must be 1 to 100"),
        (
            format!("101\n{}", "2 2\n$$\n..\n".repeat(101)),
            "1:1 the case count is 101; it must be 1 to 100",
        ),
        (
            "1\n1 2\n$$\n".into(),
            "2:1 the height is 1; it must be 2 to 100",
        ),
        (
            format!("1\n101 2\n$$\n{}", "..\n".repeat(100)),
            "2:1 the height is 101; it must be 2 to 100",
        ),
        (
            changed("$#", "$#."),
            "3:1 the width is 2, but this row's length is 3",
        ),
        (changed("$#", "$x"), "3:2 unknown character 'x'"),
        (
            changed("*#*\n", ""),
            "5:1 the height is 3, but the rows number 2",
        ),
        (format!("{LEGAL}***\n"), "9:1 extra row: the height is 3"),
        (
            changed("$#", ".#"),
            "2:1 a map needs two prisoners, and this one has 1",
        ),
        (
            changed("$#", "$$"),
            "4:2 a map needs two prisoners, and this is a third",
        ),
        (
            "1\n3 3\n$**\n*$*\n***\n".into(),
            "4:2 this prisoner cannot get out",
        ),
    ] {
        assert_eq!(violations(&text), [expected], "{text:?}");
    }
}

#[test]
fn it_carries_on_and_lists_both_trapped_prisoners() {
    assert_eq!(
        violations("2\n2 2\n$?\n*$\n3 5\n*****\n*$*$*\n*****\n"),
        [
            "3:2 unknown character '?'",
            "7:2 this prisoner cannot get out",
            "7:4 this prisoner cannot get out"
        ]
    );
}
