//! Running a hot loop with the processor's newer instructions, where it has them.
//!
//! Fused multiply-add is left out on purpose: without it, every result is the same bit for bit.

#![allow(unsafe_code)]

/// Calls `work`, which must be `#[inline(always)]` for this to do any good.
#[inline(always)]
pub fn with_wide_registers<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt")]
        fn compiled_wide<T>(work: impl FnOnce() -> T) -> T {
            work()
        }

        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
        {
            // SAFETY: the processor has just been found to have every feature that is enabled.
            return unsafe { compiled_wide(work) };
        }
    }
    work()
}
