//! The values that go into a statement.

use rusqlite::types::ValueRef;

pub(super) type Params<'a> = &'a [ValueRef<'a>];

macro_rules! params {
    ($($value:expr),* $(,)?) => { &[$($crate::store::params::Param::value(&$value)),*] };
}
pub(super) use params;

pub(super) trait Param {
    fn value(&self) -> ValueRef<'_>;
}

macro_rules! integers {
    ($($kind:ty),*) => {$(
        impl Param for $kind {
            fn value(&self) -> ValueRef<'_> {
                ValueRef::Integer(i64::try_from(*self).unwrap_or(i64::MAX))
            }
        }
    )*};
}
integers!(bool, i32, i64, u32, u64, usize);

impl Param for str {
    fn value(&self) -> ValueRef<'_> {
        ValueRef::Text(self.as_bytes())
    }
}

impl Param for String {
    fn value(&self) -> ValueRef<'_> {
        self.as_str().value()
    }
}

impl Param for [u8; 32] {
    fn value(&self) -> ValueRef<'_> {
        ValueRef::Blob(self)
    }
}

impl<T: Param> Param for Option<T> {
    fn value(&self) -> ValueRef<'_> {
        self.as_ref().map_or(ValueRef::Null, T::value)
    }
}

impl<T: Param + ?Sized> Param for &T {
    fn value(&self) -> ValueRef<'_> {
        T::value(self)
    }
}
