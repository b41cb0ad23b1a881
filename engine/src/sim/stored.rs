//! The state as replays hold it, which `docs/formats.md` describes.
//!
//! What a release wrote must always be read, and must hash as it did. So a part whose fields change keeps its old ones
//! as a form, and `host/tests/stored_state.rs` fails until it does.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::problem::Result;

pub trait Stored: Sized {
    /// In the newest version.
    type Form: Serialize;

    fn store(&self) -> Self::Form;

    /// Fails if no game could have had it.
    fn restore(form: Self::Form) -> Result<Self>;
}

/// A part that is plain data is its own form.
impl<T: Clone + Serialize + DeserializeOwned> Stored for T {
    type Form = Self;

    fn store(&self) -> Self {
        self.clone()
    }

    fn restore(form: Self) -> Result<Self> {
        Ok(form)
    }
}
