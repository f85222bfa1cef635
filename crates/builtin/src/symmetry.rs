//! Turning and mirroring a map, which keeps its answer.

use jailbreak_core::Map;
use jailbreak_gen::edit;

/// Each of the four rotations of `map`, after its own mirror image.
pub(crate) fn orientations(map: &Map) -> Vec<Map> {
    let mut all = Vec::new();
    let mut turned = map.clone();
    for _ in 0..4 {
        let next = edit::rotate(&turned);
        all.push(edit::mirror(&turned));
        all.push(turned);
        turned = next;
    }
    all
}
