//! Catching a solver's panic, quietly and with its message.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::Once;

const NO_MESSAGE: &str = "no message";

/// A message is cut off after so many characters.
const LONGEST_MESSAGE: usize = 200;

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static MESSAGE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs `work`. After an error, whatever it was changing must be thrown away.
pub(crate) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(wrap_hook);
    IS_CATCHING.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(false);
    result.map_err(|_| MESSAGE.take().unwrap_or_else(|| NO_MESSAGE.into()))
}

/// Any other panic still reaches the hook that was there.
fn wrap_hook() {
    let earlier = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if IS_CATCHING.get() {
            MESSAGE.set(Some(describe(info)));
        } else {
            earlier(info);
        }
    }));
}

fn describe(info: &PanicHookInfo<'_>) -> String {
    let literal = info.payload().downcast_ref::<&str>().copied();
    let formatted = info.payload().downcast_ref::<String>().map(String::as_str);
    let text = literal.or(formatted).unwrap_or(NO_MESSAGE);
    let text: String = text.chars().take(LONGEST_MESSAGE).collect();
    match info.location() {
        Some(place) => format!("{text}, at {place}"),
        None => text,
    }
}
