//! The manual and the README: `code` runs their blocks, `commands` checks those that are only mentioned, and `links`
//! follows their links.

#[cfg(unix)]
mod code;
mod commands;
mod links;
mod page;

/// Shows every fault at once, since an edit seldom makes only one.
#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}
