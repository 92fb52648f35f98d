//! Macros that vary with this crate's features, which a build script can't see.

/// Defines `$name!` as `$on` with the feature and as `$off` without it.
macro_rules! by_feature {
    ($feature:literal, $exported:ident as $name:ident, $on:tt, $off:tt) => {
        #[cfg(feature = $feature)]
        #[doc(hidden)]
        #[macro_export]
        macro_rules! $exported $on

        #[cfg(not(feature = $feature))]
        #[doc(hidden)]
        #[macro_export]
        macro_rules! $exported $off

        pub use $exported as $name;
    };
}

by_feature!("json", __if_json as if_json, { ($($item:tt)*) => { $($item)* } }, { ($($item:tt)*) => {} });
by_feature!("dynamic", __if_dynamic as if_dynamic, { ($($item:tt)*) => { $($item)* } }, { ($($item:tt)*) => {} });
by_feature!("json", __needs_json as needs_json, { ($message:literal) => {} }, { ($message:literal) => { ::core::compile_error!($message); } });
by_feature!("date", __needs_date as needs_date, { ($message:literal) => {} }, { ($message:literal) => { ::core::compile_error!($message); } });

#[cfg(not(feature = "request"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __text {
    ($text:literal) => {
        $text
    };
}

#[cfg(not(feature = "request"))]
pub use __text as text;
#[cfg(feature = "request")]
pub use prompt_macros::text_with_json as text;
