//! A hash of simulation state that is the same on every machine, and that can miss no field.

use std::ops::RangeInclusive;
use std::sync::Arc;

use arrayvec::ArrayVec;

use super::random::mix;
use super::{Aabb, BlockBox, BlockPos, Vec2, Vec3};

#[derive(Clone, Copy, Debug, Default)]
pub struct Digest(u64);

impl Digest {
    #[inline]
    pub fn word(&mut self, word: u64) -> &mut Self {
        // The constant keeps a run of zeros from hashing like no input at all.
        self.0 = mix(self.0 ^ word).wrapping_add(0x2545_F491_4F6C_DD1D);
        self
    }

    pub fn finish(&self) -> u64 {
        self.0
    }
}

/// Unlike `std::hash::Hash`, this takes floats, and depends on no word size or byte order.
pub trait StateHash {
    fn hash_into(&self, digest: &mut Digest);
}

/// Implements [`StateHash`] for a struct. The struct is destructured, so a new field does not compile
/// until it is listed: as hashed, or under `except` with a comment that says why no result needs it.
macro_rules! hash_fields {
    ($name:ident { $($field:ident),* $(,)? } $(except { $($skipped:ident),* $(,)? })?) => {
        impl $crate::math::StateHash for $name {
            #[inline]
            fn hash_into(&self, digest: &mut $crate::math::Digest) {
                let $name { $($field,)* $($($skipped: _,)*)? } = self;
                $($crate::math::StateHash::hash_into($field, digest);)*
            }
        }
    };
}
pub(crate) use hash_fields;

/// Implements [`StateHash`] for integers and for enums without fields. The cast does not compile for others.
macro_rules! hash_variants {
    ($($name:ty),*) => {
        $(impl $crate::math::StateHash for $name {
            #[inline]
            fn hash_into(&self, digest: &mut $crate::math::Digest) {
                digest.word(*self as u64);
            }
        })*
    };
}
pub(crate) use hash_variants;

hash_variants!(bool, u8, u16, u32, u64, usize, i16, i32);
hash_fields!(Vec2 { x, z });
hash_fields!(Vec3 { x, y, z });
hash_fields!(BlockPos { x, y, z });
hash_fields!(Aabb { min, max });
hash_fields!(BlockBox { min, max });

/// Implements [`StateHash`] for each type by hashing what the expression makes of a value.
macro_rules! hash_as {
    ($(impl $([$($generics:tt)*])? for $name:ty: |$value:pat_param| $parts:expr;)*) => {
        $(impl$(<$($generics)*>)? $crate::math::StateHash for $name {
            #[inline]
            fn hash_into(&self, digest: &mut $crate::math::Digest) {
                let $value = self;
                $crate::math::StateHash::hash_into(&$parts, digest);
            }
        })*
    };
}
pub(crate) use hash_as;

hash_as! {
    impl for f32: |value| value.to_bits();
    impl for f64: |value| value.to_bits();
    impl for str: |text| text.as_bytes();
    impl for String: |text| text.as_bytes();
    impl [T: StateHash] for Vec<T>: |items| items.as_slice();
    impl [T: StateHash] for Option<T>: |item| item.as_slice();
    impl [T: StateHash] for RangeInclusive<T>: |range| (range.start(), range.end());
    impl [T: StateHash + ?Sized] for Arc<T>: |shared| &**shared;
    impl [T: StateHash] for Box<T>: |boxed| &**boxed;
    impl [T: StateHash, const N: usize] for [T; N]: |items| items.as_slice();
    impl [T: StateHash, const N: usize] for ArrayVec<T, N>: |items| items.as_slice();
    impl [T: StateHash, E: StateHash] for Result<T, E>: |result| (result.as_ref().ok(), result.as_ref().err());
}

impl<T: StateHash + ?Sized> StateHash for &T {
    fn hash_into(&self, digest: &mut Digest) {
        (**self).hash_into(digest);
    }
}

impl<T: StateHash> StateHash for [T] {
    fn hash_into(&self, digest: &mut Digest) {
        digest.word(self.len() as u64);
        self.iter().for_each(|item| item.hash_into(digest));
    }
}

impl<A: StateHash, B: StateHash> StateHash for (A, B) {
    fn hash_into(&self, digest: &mut Digest) {
        self.0.hash_into(digest);
        self.1.hash_into(digest);
    }
}
