//! Whether the vector paths can run on this processor.

#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn is_available() -> bool {
    std::arch::is_x86_feature_detected!("avx2")
}

/// Whether a test can compare a vector path with its scalar twin. If it cannot, this says so.
#[cfg(test)]
pub fn can_run_test(name: &str) -> bool {
    use std::io::Write;

    #[cfg(target_arch = "x86_64")]
    if is_available() {
        return true;
    }
    // The test harness hides what a passing test prints, but not a direct write.
    let mut stderr = std::io::stderr();
    writeln!(stderr, "SKIPPED {name}: this processor has no AVX2").unwrap();
    false
}
