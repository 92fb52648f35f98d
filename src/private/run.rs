use crate::render::{Sink, Text};
use crate::{Result, Value};

/// A tuple of values that alternate with a prompt's own text.
pub trait Run<Rules> {
    /// Writes each value between two of `texts`.
    fn write<S: Sink>(self, texts: &[Text], out: &mut S) -> Result;
}

macro_rules! tuples {
    ($(($($ty:ident $index:tt),+))*) => {$(
        impl<R, $($ty: Value<R>),+> Run<R> for ($($ty,)+) {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn write<S: Sink>(self, texts: &[Text], out: &mut S) -> Result {
                out.text(texts[0]);
                $(
                    self.$index.write_value(out)?;
                    out.text(texts[$index + 1]);
                )+
                Ok(())
            }
        }
    )*};
}

tuples! {
    (A 0)
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
}
