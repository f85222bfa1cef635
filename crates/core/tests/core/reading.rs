//! The forgiving reader: what it accepts, and what it says about the rest.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use jailbreak_core::{Map, ReadError, Reader};
use proptest::prelude::*;

const CLEAN: &str = "2\n3 6\n**#***\n*$##$*\n******\n3 5\n*#*#*\n*$*$*\n*****\n";

/// Gives its bytes a few at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.1.min(buffer.len());
        self.0.read(&mut buffer[..length])
    }
}

fn read(input: impl Read) -> Vec<Result<Map, String>> {
    Reader::new(input)
        .map(|result| result.map_err(|error| error.to_string()))
        .collect()
}

#[track_caller]
fn assert_reads_as_clean(input: &[u8]) {
    for step in [1, 2, 7, usize::MAX] {
        assert_eq!(
            read(Trickle(input, step)),
            read(CLEAN.as_bytes()),
            "{}",
            String::from_utf8_lossy(input)
        );
    }
}

fn error_of(input: impl AsRef<[u8]>) -> ReadError {
    Reader::new(input.as_ref())
        .find_map(Result::err)
        .expect("the input should be refused")
}

#[test]
fn answers_below_the_maps_are_accepted_only_where_they_can_be_nothing_else() {
    let answers = |text: String| {
        let mut reader = Reader::new(text.as_bytes()).accept_answers();
        reader
            .by_ref()
            .all(|map| map.is_ok())
            .then(|| reader.answers().to_vec())
    };
    assert_eq!(answers(format!("{CLEAN}\n3\n2\n")), Some(vec![3, 2]));
    assert_eq!(
        answers(format!("{CLEAN}{CLEAN}Output\n3 2 3 0\nthanks")),
        Some(vec![3, 2, 3, 0])
    );
    assert_eq!(answers(CLEAN.repeat(4)), Some(vec![]));
    for ambiguous in ["3\n", "3 2\n", "3\n2\n1\n", "3\n2\n$$\n"] {
        assert_eq!(answers(format!("{CLEAN}{ambiguous}")), None, "{ambiguous}");
    }
    assert_eq!(answers(format!("3{}3\n2\n", &CLEAN[1..])), None);
}

#[test]
fn every_pasted_form_reads_as_the_clean_file() {
    let folder =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data/pasted")).unwrap();
    let files: Vec<_> = folder
        .map(|entry| fs::read(entry.unwrap().path()).unwrap())
        .collect();
    assert!(files.len() >= 14);
    assert!(matches!(read(CLEAN.as_bytes())[..], [Ok(_), Ok(_)]));
    for file in files {
        assert_reads_as_clean(&file);
    }
}

#[test]
fn further_forms_read_as_the_clean_file() {
    let utf16 = |bytes: fn(u16) -> [u8; 2], text: &str| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    for form in [
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\u{3000}\u{2003}\u{200b}\n"),
        CLEAN.replace('\n', "\n> "),
        CLEAN.lines().flat_map(|line| ["# ", line, "\n"]).collect(),
        format!("/*\n * {} */", CLEAN.trim_end().replace('\n', "\n * ")),
        CLEAN.replace('\n', " // $$$ a comment\n"),
        CLEAN.replace("*$##$*", "*$##$* <- they start here"),
        CLEAN.replace(
            "3 5",
            "### Case 2\n**second map**\n* a bullet\n2 prisoners ($) ...\n3 5",
        ),
        CLEAN.replace("3 5\n", "3 5\n```text\n"),
        format!("{CLEAN}\x1a"),
        format!("{}\x1a", CLEAN.trim_end()),
        format!("/*\n{CLEAN}*/\n"),
        format!("/* {} */", CLEAN.replace('\n', " ")),
        format!("***** tests *****\n{CLEAN}"),
    ] {
        assert_reads_as_clean(form.as_bytes());
    }
    assert_reads_as_clean(&utf16(u16::to_be_bytes, &format!("\u{feff}{CLEAN}")));
    assert!(
        error_of(utf16(u16::to_le_bytes, CLEAN))
            .to_string()
            .contains("UTF-16 with no byte-order mark")
    );
}

#[test]
fn a_title_may_be_in_a_legacy_encoding() {
    let cp949 = b"\xbf\xb9\xc1\xa6 1.";
    let shift_jis = b"\x95\x5c\x8e\xa6 2";
    let windows_1252 = b"**d\xe9j\xe0**";
    for title in [&cp949[..], shift_jis, windows_1252] {
        assert_reads_as_clean(&[title, b"\n", CLEAN.as_bytes()].concat());
        assert!(matches!(
            read(&[title, b"\n$$\n..\n"].concat()[..])[..],
            [Ok(_)]
        ));
    }
}

#[test]
fn legacy_bytes_in_a_map_are_named_as_the_cause() {
    for (input, line) in [
        (&b"2 2\n$$\xa0\n..\n"[..], 2),
        (b"2 2\n\xa1\xa1\xa1\xa1$$\n..\n", 2),
        (b"2\n2\xa02\n$$\n..\n", 2),
        (b"\xa0\xa0\xa0\xa0*#*\n$.$\n***\n", 1),
        (b"1 2\n$$\n\xa0\xa0\xa0\xa01 3\n\xa0\xa0\xa0\xa0$.$\n", 4),
    ] {
        let error = error_of(input);
        assert!(
            error.to_string().ends_with("save the file as UTF-8") && error.place().line() == line,
            "{error}"
        );
    }
}

#[test]
fn a_lone_grid_needs_no_header() {
    for text in [
        "*#*#*\n*$*$*\n*****",
        "mine:\n  *#*#*\n  *$*$*\n  *****\nanswer 2\n",
        "*#*#* *$*$* *****",
    ] {
        assert_eq!(read(text.as_bytes()), read(CLEAN.as_bytes())[1..], "{text}");
    }
}

#[test]
fn skipped_text_is_reported_and_harmless() {
    let input = [
        "정답: 3\nred \x1b[31m\n".as_bytes(),
        CLEAN.as_bytes(),
        b"answer = 2",
    ]
    .concat();
    let mut reader = Reader::new(&input[..]);
    assert_eq!(reader.by_ref().flatten().count(), 2);
    let notes: Vec<_> = reader
        .take_skipped()
        .into_iter()
        .map(|note| (note.line, note.text))
        .collect();
    assert_eq!(
        notes,
        [
            (1, "정답: 3".into()),
            (2, "red \u{fffd}[31m".into()),
            (12, "answer = 2".into())
        ]
    );
}

#[test]
fn notes_that_nobody_collects_are_counted_and_not_kept() {
    let input = "note\n".repeat(5000) + CLEAN;
    let mut reader = Reader::new(input.as_bytes());
    assert!(reader.next().unwrap().is_ok());
    let notes = reader.take_skipped();
    assert_eq!((notes.len(), notes[99].more), (100, 4900));
}

/// Checks that each input gives an error whose message starts as expected.
fn assert_errors_start_with(table: &[(String, &str)]) {
    for (input, expected) in table {
        let message = error_of(input).to_string();
        assert!(message.starts_with(expected), "{input:?} gave {message:?}");
    }
}

#[test]
fn each_error_in_a_damaged_file_names_its_place_and_cause() {
    let changed = |from: &str, to: &str| CLEAN.replacen(from, to, 1);
    let table = [
        (
            changed("*$*$*", "*$*$"),
            "line 8, column 1, case 2: row 2 is too short: it has 4 of 5 cells",
        ),
        (
            changed("*$*$*", "*$*$*."),
            "line 8, column 6, case 2: row 2 is too long: it has 6 cells, not 5",
        ),
        (
            changed("*$*$*", "* $ * $ *"),
            "line 8, column 1, case 2: row 2 has white space between its cells",
        ),
        (
            changed("******\n", ""),
            "line 5, column 1, case 1: row 3 of 3 is missing",
        ),
        (
            changed("******\n", "oops\n"),
            "line 5, column 1, case 1: row 3 of 3 is missing",
        ),
        (
            changed("3 5", "4 5"),
            "line 6, column 1, case 2: row 4 of 4 is missing",
        ),
        (
            changed("3 6", "2 6"),
            "line 5, column 1, case 1: extra row: the header gives a height of 2",
        ),
        (
            changed("3 6", "6 3"),
            "line 2, column 1, case 1: the height and the width are swapped",
        ),
        (
            changed("*$*$*", "*$x$*"),
            "line 8, column 3, case 2: unknown character 'x'",
        ),
        (
            changed("*$*$*", "*$＊$*"),
            "line 8, column 3, case 2: unknown character '＊'",
        ),
        (
            changed("*#*#*", "XDXDX"),
            "line 7, column 1, case 2: unknown character 'X'",
        ),
        (
            changed("*$*$*", "*$*.*"),
            "line 6, column 1, case 2: a map needs two prisoners ($), and this one has 1",
        ),
        (
            changed("******", "***$**"),
            "line 5, column 4, case 1: a map needs two prisoners ($), and this is a third",
        ),
        (
            changed("2", "3"),
            "line 1, column 1, case 3: the case count is 3, but the cases that follow it number 2",
        ),
        (
            changed("2", "1"),
            "line 6, column 1, case 2: the case count on line 1 is 1, but here is one more case",
        ),
        (
            changed("3 6\n", ""),
            "line 2, column 1, case 1: these rows have no header",
        ),
        (
            changed("3 6", "0 6"),
            "line 2, column 1, case 1: the height and the width must each be 1 to 16384",
        ),
        (
            changed("3 6", "3 16385"),
            "line 2, column 3, case 1: the height and the width must each be",
        ),
        (
            format!("{CLEAN}2\n"),
            "line 10, column 1, case 3: this number is neither a case count nor",
        ),
    ];
    assert_errors_start_with(&table);
}

#[test]
fn each_error_in_irregular_input_names_its_place_and_cause() {
    let table = [
        (
            "input: 1 2 3 $#$ ***".into(),
            "line 1, column 14, case 1: text and rows of a map share this line",
        ),
        (
            "***** top\n*$#$*\n**#**\n".into(),
            "line 1, column 1, case 1: text and rows of a map share this line",
        ),
        (
            "**#**\n*$#$*\nend: *****\n".into(),
            "line 3, column 6, case 1: text and rows of a map share this line",
        ),
        (
            "$..$\nab.c\n".into(),
            "line 2, column 1, case 1: unknown character 'a'",
        ),
        (
            "$ #\n# $\n".into(),
            "line 2, column 1, case 1: row 2 has white space between its cells",
        ),
        (
            "$$\n..\nand\n$$\n..\n".into(),
            "line 1, column 1, case 1: these rows have no header",
        ),
        (
            "99999999999999999999999 9\n".into(),
            "line 1, column 1, case 1: the height and the width must",
        ),
        (
            "16000 16000\n".into(),
            "line 1, column 1, case 1: row 1 of 16000 is missing",
        ),
        (
            String::new(),
            "line 1, column 1, case 1: the input is empty",
        ),
        (
            " \n\n".into(),
            "line 1, column 1, case 1: the input is empty",
        ),
        (
            "hello\n".into(),
            "line 1, column 1, case 1: the input holds no map",
        ),
        (
            "\x7fELF\x02\x01\0".into(),
            "line 1, column 5, case 1: this is binary data, not text",
        ),
    ];
    assert_errors_start_with(&table);
}

#[test]
fn an_error_carries_the_offending_line_however_long() {
    let error = error_of(format!(
        "1 5002\n$${}x{}\n",
        ".".repeat(3000),
        ".".repeat(1999)
    ));
    let place = error.place();
    assert_eq!(
        (place.column(), &place.excerpt()[place.span()]),
        (3003, "x")
    );
    assert!(place.excerpt().len() < 300);
}

#[test]
fn a_row_of_one_door_or_wall_is_not_taken_for_a_comment_mark() {
    let remarked = read("4 1\n$\n# // a door\n* <- a wall\n$\n".as_bytes());
    assert_eq!(remarked[0].as_ref().unwrap().height(), 4);
    assert!(read("$\n# #\n$\n".as_bytes())[0].is_err());
}

#[test]
fn an_error_marks_the_same_place_whether_or_not_the_header_took_the_fast_path() {
    let input = "1 2\r\n$$\r\n10 2\r\n$$\r\n";
    let slow = Reader::new(Trickle(input.as_bytes(), 1))
        .find_map(Result::err)
        .unwrap();
    assert_eq!(slow.place(), error_of(input).place());
}

#[test]
fn maps_before_an_error_are_given_but_not_the_map_with_an_extra_row() {
    assert!(matches!(
        read(format!("{CLEAN}*****\n").as_bytes())[..],
        [Ok(_), Err(_)]
    ));
    assert!(matches!(
        read(format!("{CLEAN}\0").as_bytes())[..],
        [Ok(_), Ok(_), Err(_)]
    ));
}

#[test]
fn endless_input_is_refused_without_being_read() {
    assert!(matches!(read(io::repeat(0))[..], [Err(_)]));
    assert!(matches!(
        read(b"99999999 99999999\n".chain(io::repeat(b'.')))[..],
        [Err(_)]
    ));
}

#[test]
fn an_interactive_reader_does_not_wait_for_the_line_after_a_map() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("the reader asked for more input");
        }
    }
    assert!(
        Reader::new(b"1 2\n$$\n".chain(Broken))
            .interactive()
            .next()
            .unwrap()
            .is_ok()
    );
}

fn fragments() -> impl Strategy<Value = String> {
    let pieces = [
        "1", "2", "3", " ", "\n", "\r", "\r\n", "$", "$$", ".", "*#", "//", "/*", "*/", "x", "답",
        "\u{a0}", "\0",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..6)
        .prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(4000))]

    #[test]
    fn property_damaged_files_read_the_same_however_they_arrive_and_never_panic(
        edits in prop::collection::vec((0..CLEAN.len(), 0..4_usize, fragments()), 1..4),
    ) {
        let mut bytes = CLEAN.as_bytes().to_vec();
        for (at, removed, inserted) in edits {
            bytes.splice(at.min(bytes.len())..(at + removed).min(bytes.len()), inserted.bytes());
        }
        prop_assert_eq!(read(&bytes[..]), read(Trickle(&bytes, 1)));
        if let Some(error) = Reader::new(&bytes[..]).find_map(Result::err) {
            prop_assert!(error.place().excerpt().get(error.place().span()).is_some());
        }
        let mut is_legal = true;
        jailbreak_core::contest::validate(&bytes[..], |_| is_legal = false).unwrap();
        if is_legal {
            let maps: Vec<Map> = read(&bytes[..]).into_iter().map(Result::unwrap).collect();
            let mut written = Vec::new();
            jailbreak_core::write_maps(&mut written, &maps).unwrap();
            prop_assert_eq!(written, bytes);
        }
    }

    #[test]
    fn property_a_lost_or_doubled_row_is_never_read_as_a_whole_file(line in 2..9_usize, double: bool, ending in "\n|\r\n| \n") {
        let mut lines: Vec<&str> = CLEAN.lines().collect();
        if double { lines.insert(line, lines[line]); } else { lines.remove(line); }
        prop_assert!(read(lines.join(&ending).as_bytes()).last().unwrap().is_err());
    }
}
