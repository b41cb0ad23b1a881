//! Between the state as a step uses it, which may change in any release, and as a replay holds it, which may not.

pub mod forms;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use crate::base::color::Color;
use crate::base::math::{Rect, Vec2};
use crate::base::pixel::Blend;
use crate::base::problem::Result;
use crate::value::Value;

pub trait Stored: Sized {
    /// In the newest version.
    type Form: Serialize;

    fn store(&self) -> Self::Form;

    /// Fails if no game could have had it.
    fn restore(form: Self::Form) -> Result<Self>;

    /// The fingerprint of the value that its JSON is.
    fn hash_stored(&self) -> u64 {
        Value::from_json(&serde_json::to_value(self.store()).unwrap_or_default()).fingerprint()
    }
}

/// For a struct that is stored field by field. One that gains a field no longer compiles, so none is forgotten.
macro_rules! stored_as {
    ($form:ident, $name:ident { $($field:ident),+ }) => {
        impl $crate::sim::stored::Stored for $name {
            type Form = $crate::sim::stored::forms::$form;

            fn store(&self) -> Self::Form {
                Self::Form { $($field: $crate::sim::stored::Stored::store(&self.$field)),+ }
            }

            fn restore(form: Self::Form) -> $crate::base::problem::Result<Self> {
                Ok(Self { $($field: $crate::sim::stored::Stored::restore(form.$field)?),+ })
            }
        }
    };
}
pub(super) use stored_as;

macro_rules! stored_as_it_is {
    ($($name:ty),+) => {$(
        impl Stored for $name {
            type Form = Self;

            fn store(&self) -> Self {
                Clone::clone(self)
            }

            fn restore(form: Self) -> Result<Self> {
                Ok(form)
            }
        }
    )+};
}
stored_as_it_is!(bool, u32, u64, i64, f32, f64, Arc<str>, Vec2, Rect, Color, Value, [Value; 1], BTreeMap<String, Value>);
stored_as_it_is!(Blend, [f32; 2], [Vec2; 2]);

impl<T: Stored> Stored for Option<T> {
    type Form = Option<T::Form>;

    fn store(&self) -> Self::Form {
        self.as_ref().map(T::store)
    }

    fn restore(form: Self::Form) -> Result<Self> {
        form.map(T::restore).transpose()
    }
}

impl<T: Stored> Stored for Vec<T> {
    type Form = Vec<T::Form>;

    fn store(&self) -> Self::Form {
        self.iter().map(T::store).collect()
    }

    fn restore(form: Self::Form) -> Result<Self> {
        form.into_iter().map(T::restore).collect()
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    type Form = (A::Form, B::Form);

    fn store(&self) -> Self::Form {
        (self.0.store(), self.1.store())
    }

    fn restore((a, b): Self::Form) -> Result<Self> {
        Ok((A::restore(a)?, B::restore(b)?))
    }
}
