//! Times generating and validating one large input of each of several forms.
//!
//! Usage: `spec MEGABYTES`

use std::env;
use std::time::Instant;

use jailbreak_spec::{Scale, Spec};

/// A name, a spec with no real bound on its size, and the bytes in a value.
const FORMS: [(&str, &str, f64); 4] = [
    ("array", "N\nA[N]\n\n1 <= N <= 1e9\n1e8 <= A < 1e9", 10.0),
    (
        "grid",
        "H W\nrepeat H: S\n\n1 <= H, W <= 1e6\nS in [.#]\nlen(S) = W",
        1.0,
    ),
    (
        "tree",
        "N\nrepeat N-1: U V\n\n2 <= N <= 1e9\ntree(N, U, V)",
        7.0,
    ),
    (
        "graph",
        "N M\nrepeat M: U V W\n\n2 <= N <= 1e9\nN-1 <= M <= 1e9\n1 <= U < V <= N\n\
         1e8 <= W < 1e9\ndistinct(U, V)\nconnected(N, U, V)",
        8.0,
    ),
];

fn main() {
    let argument = env::args().nth(1).and_then(|text| text.parse().ok());
    let megabytes: f64 = argument.expect("a number of megabytes");
    println!("form   megabytes  generate  validate");
    for (name, text, bytes_in_value) in FORMS {
        let spec = Spec::parse(text).expect("a spec");
        let values = (megabytes * 1e6 / bytes_in_value) as usize;

        let start = Instant::now();
        let input = spec.generate_up_to(0, Scale::AllMaximum, values);
        let bytes = input.expect("an input").to_bytes();
        let generating = start.elapsed().as_secs_f64();

        let start = Instant::now();
        spec.read(&bytes).expect("a legal input");
        let validating = start.elapsed().as_secs_f64();
        let size = bytes.len() as f64 / 1e6;
        println!("{name:<6} {size:>9.1} {generating:>7.2} s {validating:>7.2} s");
    }
}
