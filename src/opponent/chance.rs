//! The commanders' own chance, which has nothing to do with the dice.

/// SplitMix64. Written out because a saved game must play the same on every machine and version.
pub fn mix(seed: u64, value: u64) -> u64 {
    let mut bits = (seed ^ value).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
