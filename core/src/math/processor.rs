//! What is asked of the processor beyond plain Rust. None of it changes a result.

#![allow(unsafe_code)]

use std::cell::Cell;

thread_local! {
    static MAY_USE_AVX2: Cell<bool> = const { Cell::new(true) };
}

/// Runs `work` as a processor without AVX2 would, on this thread, so that tests can compare the two.
pub fn without_avx2<T>(work: impl FnOnce() -> T) -> T {
    let before = MAY_USE_AVX2.replace(false);
    let result = work();
    MAY_USE_AVX2.set(before);
    result
}

/// As [`without_avx2`], for the rest of this thread's life.
pub fn forgo_avx2() {
    MAY_USE_AVX2.set(false);
}

/// Whether this thread's vector code runs on AVX2.
pub fn uses_avx2() -> bool {
    #[cfg(target_arch = "x86_64")]
    return x86::avx2().is_some();
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// Starts fetching a value into the cache, without waiting for it.
#[inline(always)]
pub fn prefetch<T>(value: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch accepts any address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(value.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    std::hint::black_box(value);
}

/// As [`prefetch`], for a value that spans several lines of the cache.
#[inline(always)]
pub fn prefetch_whole<T>(value: *const T) {
    const LINE: usize = 64;
    for line in 0..size_of::<T>().div_ceil(LINE) {
        prefetch(value.wrapping_byte_add(line * LINE));
    }
}

/// `with_vectors!(selection, |simd, selection| body)` compiles `body` once for AVX2 and once for the
/// baseline, and runs whichever suits the processor. What it calls must be `#[inline(always)]` to
/// gain from that.
///
/// What the body changes most is passed apart, as `subject`: the compiler then knows that no other
/// pointer reaches it.
#[cfg(target_arch = "x86_64")]
macro_rules! with_vectors {
    ($selection:expr, |$simd:pat_param, $name:pat_param| $body:expr) => {
        match $crate::math::processor::x86::avx2() {
            Some(token) => $crate::math::processor::x86::run(
                token,
                $selection,
                #[inline(always)]
                |$simd, $name| $body,
            ),
            None => {
                let ($simd, $name) = ($crate::math::processor::x86::sse2(), $selection);
                $body
            }
        }
    };
}

#[cfg(not(target_arch = "x86_64"))]
macro_rules! with_vectors {
    ($selection:expr, |$simd:pat_param, $name:pat_param| $body:expr) => {
        fearless_simd::dispatch!(fearless_simd::Level::new(), token => {
            let ($simd, $name) = (token, $selection);
            $body
        })
    };
}

pub(crate) use with_vectors;

#[cfg(target_arch = "x86_64")]
pub mod x86 {
    use fearless_simd::{Avx2, Level, Sse2};

    #[inline(always)]
    pub fn avx2() -> Option<Avx2> {
        if super::MAY_USE_AVX2.get() { Level::new().as_avx2() } else { None }
    }

    #[inline(always)]
    pub fn sse2() -> Sse2 {
        Level::baseline().as_sse2().expect("every x86-64 processor has SSE2")
    }

    #[inline(always)]
    pub fn run<S: ?Sized, T>(
        token: Avx2,
        selection: &mut S,
        work: impl FnOnce(Avx2, &mut S) -> T,
    ) -> T {
        // The token's own list, or its operations would not be inlined. Rust never fuses a multiply
        // and an add unasked, so `fma` changes no rounding.
        #[target_feature(
            enable = "avx2,bmi1,bmi2,cmpxchg16b,f16c,fma,fxsr,lzcnt,movbe,popcnt,xsave"
        )]
        fn compiled_wide<S: ?Sized, T>(
            token: Avx2,
            selection: &mut S,
            work: impl FnOnce(Avx2, &mut S) -> T,
        ) -> T {
            work(token, selection)
        }

        // SAFETY: the token exists only on a processor that has every one of those features.
        unsafe { compiled_wide(token, selection, work) }
    }
}
