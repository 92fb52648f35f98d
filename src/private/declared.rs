//! Holds a user's own field to the type that front matter declares.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

/// The declarable types, in lower case so that errors spell them as front matter does.
#[expect(non_camel_case_types, missing_docs)]
pub mod declared_as {
    pub enum string {}
    pub enum number {}
    pub enum integer {}
    pub enum boolean {}
    pub enum array {}
    pub enum object {}
}

use declared_as::{array, boolean, integer, number, string};

/// A type of the standard library, whose JSON kind is certain. A user's own type is taken on trust.
pub trait Standard {}

/// A standard type that suits the declaration `Declared` on `LINE`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` isn't of the type that line {LINE} of the prompt declares [unsupported-type]",
    label = "doesn't suit the `input` declaration",
    note = "an `Option` needs `required: false`"
)]
pub trait Suits<Declared, const LINE: usize> {}

macro_rules! standard {
    (@impl [$($generic:tt)*] $name:ident, $ty:ty) => { impl<$($generic)*> $name for $ty {} };
    (@suits [$($generic:tt)*] $declared:ty, $ty:ty) => {
        #[diagnostic::do_not_recommend]
        impl<const LINE: usize, $($generic)*> Suits<$declared, LINE> for $ty {}
    };
    ($($generics:tt $ty:ty: $($declared:ty),*;)*) => {$(
        standard!(@impl $generics Standard, $ty);
        $(standard!(@suits $generics $declared, $ty);)*
    )*};
}

macro_rules! integers {
    ($($ty:ty)*) => { standard! { $([] $ty: integer, number;)* } };
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

standard! {
    [] str: string;
    [] String: string;
    [] char: string;
    [] f32: number;
    [] f64: number;
    [] bool: boolean;
    [T] [T]: array;
    [T] Vec<T>: array;
    [T, const N: usize] [T; N]: array;
    [T] Option<T>: ;
}

macro_rules! pointers {
    ($($ty:ty $(where $bound:ident)?),*) => {$(
        impl<T: Standard $(+ $bound)? + ?Sized> Standard for $ty {}
        #[diagnostic::do_not_recommend]
        impl<D, const LINE: usize, T: Suits<D, LINE> $(+ $bound)? + ?Sized> Suits<D, LINE> for $ty {}
    )*};
}

pointers!(&T, &mut T, Box<T>, Rc<T>, Arc<T>, Cow<'_, T> where ToOwned);
