//! Numbers made from a position, which are the commander's only source of chance.

use crate::opponent::mix;
use crate::systems::battle::{Battle, Posture};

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
