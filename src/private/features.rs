//! What varies with this crate's features, which a build script can't see.

#[cfg(not(feature = "dynamic"))]
pub use prompt_macros::discard as if_dynamic;
#[cfg(not(feature = "json"))]
pub use prompt_macros::discard as if_json;
#[cfg(feature = "dynamic")]
pub use prompt_macros::keep as if_dynamic;
#[cfg(feature = "json")]
pub use prompt_macros::keep as if_json;
#[cfg(feature = "json")]
pub use prompt_macros::prompt_with_json as prompt;
#[cfg(not(feature = "json"))]
pub use prompt_macros::prompt_without_json as prompt;
#[cfg(feature = "request")]
pub use prompt_macros::text_with_json as text;

#[cfg(feature = "date")]
pub use crate::__nothing as needs_date;
#[cfg(feature = "json")]
pub use crate::__nothing as needs_json;
#[cfg(not(feature = "request"))]
pub use crate::__same as text;
#[cfg(not(feature = "date"))]
pub use core::compile_error as needs_date;
#[cfg(not(feature = "json"))]
pub use core::compile_error as needs_json;

#[doc(hidden)]
#[macro_export]
macro_rules! __same {
    ($text:literal) => {
        $text
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __nothing {
    ($message:literal) => {};
}
