//! The two things asked of the processor that safe Rust cannot ask. Neither changes a result.

#![allow(unsafe_code)]

/// Starts fetching a value into the cache, without waiting for it.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and the pointer is that of a live value.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    std::hint::black_box(value);
}

/// Runs `work`, which must be `#[inline(always)]`, with the newer instructions if there are any.
/// Fused multiply-add is left out, since it rounds differently. What `work` changes most is passed
/// apart, as `subject`: the compiler then knows that no other pointer reaches it.
#[inline(always)]
pub fn with_wide_registers<S: ?Sized, T>(subject: &mut S, work: impl FnOnce(&mut S) -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt")]
        fn compiled_wide<S: ?Sized, T>(subject: &mut S, work: impl FnOnce(&mut S) -> T) -> T {
            work(subject)
        }

        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
        {
            // SAFETY: the processor has just been found to have every feature that is enabled.
            return unsafe { compiled_wide(subject, work) };
        }
    }
    work(subject)
}
