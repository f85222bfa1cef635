//! Splitting an input at the rounds of its last `repeat`, which may be test cases.

use crate::input::Input;
use crate::model::Node;
use crate::spec::Spec;

impl Spec {
    /// For each round of the `repeat` that ends the layout, `input` with only that
    /// round. `None` unless there are 2 to `most`, and each is legal alone.
    pub fn single_rounds(&self, input: &Input, most: usize) -> Option<Vec<Input>> {
        let &Node::Repeat { scope, .. } = self.structure.layout.last()? else {
            return None;
        };
        let rounds = input.rows(scope);
        if !(2..=most).contains(&rounds) {
            return None;
        }
        let singles = (0..rounds).map(|round| {
            let mut single = input.clone();
            single.pick_rows(scope, &[round]);
            single.recount(scope);
            self.read(&single.to_bytes()).ok()
        });
        singles.collect()
    }
}
