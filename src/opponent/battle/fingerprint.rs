//! Numbers made from a position, which are the commander's only source of chance.

use crate::systems::battle::{Battle, Posture};

/// SplitMix64. Written out because a saved game must play the same on every machine and version.
pub fn mix(seed: u64, value: u64) -> u64 {
    let mut bits = (seed ^ value).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

pub fn packed(bytes: [u8; 4]) -> u64 {
    u32::from_le_bytes(bytes).into()
}

pub fn posture_key(Posture { at, facing, formation }: Posture) -> u64 {
    packed([at.x, at.y, facing as u8, formation as u8])
}

/// A number that changes with anything on the table that a plan depends on.
pub fn fingerprint(battle: &Battle) -> u32 {
    let bound = u64::from(battle.turn()) << 1 | battle.phasing() as u64;
    let all = battle.on_table().fold(bound, |so_far, (id, unit)| {
        let state = [
            id.0,
            unit.hp,
            unit.control as u8 * 2 + u8::from(unit.bound.acted),
            battle[unit.brigade].pips,
        ];
        mix(so_far, packed(state) << 32 | posture_key(unit.posture()))
    });
    all as u32
}
