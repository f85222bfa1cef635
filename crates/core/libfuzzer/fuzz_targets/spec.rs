//! Any text through the parser of specs. One that parses must print as a spec
//! that prints the same, and what it generates must be legal.

#![no_main]

use jailbreak_spec::{Scale, Spec};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(spec) = Spec::parse(text) else {
        return;
    };
    let printed = spec.to_string();
    let again = Spec::parse_unproven(&printed).expect("a printed spec parses");
    assert_eq!(again.to_string(), printed);
    if let Some(input) = spec.generate(0, Scale::Tiny) {
        again
            .read(&input.to_bytes())
            .expect("a generated input is legal");
    }
});
