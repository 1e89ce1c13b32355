//! Odds and distances, worked out by the engine once and then looked up.

use std::cell::{OnceCell, RefCell};
use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use crate::base::dice::RollRequest;
use crate::base::engine::{ByRole, Role};
use crate::base::grid::{Facing, Grid, Square};
use crate::bridge::odds;
use crate::model::rules::BattleRules;
use crate::systems::battle::{Field, Fighter, Melee, MeleeFate, Troop, Volley};

/// A table is begun afresh at this size.
const MOST_ENTRIES: usize = 200_000;

/// What a fight does to one unit: the hit points on average, and the chance of each fate.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Harm {
    pub hp: f32,
    /// That it comes to be SHAKEN or lost, when it was neither.
    pub shaken: f32,
    pub routs: f32,
    pub destroyed: f32,
    /// That it gives up the square, in any way.
    pub beaten: f32,
}

struct Cache<K, V>(RefCell<FxHashMap<K, V>>);

/// Its entries depend on the field alone, so what it already holds never changes a decision.
pub(super) struct OddsCache {
    field: Field,
    odds: Rc<OddsTables>,
    /// To each square, row by row, for each kind of mobility.
    ways: Vec<[OnceCell<Ways>; 3]>,
}

/// From each square: the steps to a goal, and the facings that lead nearer, a bit for each.
pub(super) type Ways = Grid<(u16, u8)>;

/// These hold for any battle under the same rules.
#[derive(Default)]
struct OddsTables {
    charges: Cache<[u64; 2], ByRole<Harm>>,
    volleys: Cache<u64, Harm>,
}

thread_local! {
    static LATEST: RefCell<Option<Rc<OddsCache>>> = const { RefCell::new(None) };
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Eq + Hash, V: Clone> Cache<K, V> {
    fn get(&self, key: K, work_out: impl FnOnce() -> V) -> V {
        let known = self.0.borrow().get(&key).cloned();
        known.unwrap_or_else(|| self.learn(key, work_out))
    }

    #[cold]
    fn learn(&self, key: K, work_out: impl FnOnce() -> V) -> V {
        let value = work_out();
        let mut entries = self.0.borrow_mut();
        if entries.len() >= MOST_ENTRIES {
            entries.clear();
        }
        entries.insert(key, value.clone());
        value
    }
}

/// Three bytes for a volley that is yet to be fired.
fn key_of(Volley { dice, to_hit, to_save, may_reroll, .. }: Volley) -> u64 {
    u32::from_le_bytes([dice, to_hit, to_save << 1 | u8::from(may_reroll), 0]).into()
}

impl Harm {
    pub fn to(unit: &Fighter, hp: u8, fate: MeleeFate, rules: &BattleRules) -> Self {
        let counts = |hp| hp == 0 || Fighter { hp, ..*unit }.is_shaken(rules);
        Self {
            hp: f32::from(unit.hp - hp),
            shaken: f32::from(counts(hp) && !counts(unit.hp)),
            routs: f32::from(fate == MeleeFate::Routs),
            destroyed: f32::from(hp == 0),
            beaten: f32::from(fate >= MeleeFate::Withdraws),
        }
    }

    fn add(&mut self, other: Self, chance: f32) {
        self.hp += other.hp * chance;
        self.shaken += other.shaken * chance;
        self.routs += other.routs * chance;
        self.destroyed += other.destroyed * chance;
        self.beaten += other.beaten * chance;
    }
}

impl OddsCache {
    /// Lends the cache that this thread last used, or as much of it as holds for this field.
    pub fn with<T>(field: &Field, work: impl FnOnce(&Self) -> T) -> T {
        let latest = LATEST.take().filter(|latest| latest.field.rules == field.rules);
        let odds_cache = match latest {
            Some(latest) if Arc::ptr_eq(&latest.field.scenario, &field.scenario) => latest,
            other => Rc::new(Self {
                field: field.clone(),
                odds: other.map(|other| other.odds.clone()).unwrap_or_default(),
                ways: field.scenario.ground.squares().map(|_| Default::default()).collect(),
            }),
        };
        let result = work(&odds_cache);
        LATEST.set(Some(odds_cache));
        result
    }

    /// A melee that is yet to begin, after any fire that the attacker meets on the way in.
    pub fn charge(&self, mut melee: Melee, fire: Option<Volley>) -> ByRole<Harm> {
        for role in Role::BOTH {
            // These tell only in firing, and would make eight entries of one.
            (melee.fighters[role].screen, melee.fighters[role].first_volley) = (false, false);
        }
        let rules = &self.field.rules;
        let [attacker, defender] = Role::BOTH.map(|role| melee.fighters[role].key());
        let key =
            [attacker << 24 | fire.map_or(0, key_of), defender << 1 | u64::from(melee.impact)];
        self.odds.charges.get(key, || {
            let mut harm = ByRole::<Harm>::default();
            let attacker = melee.fighters.attacker;
            match fire {
                None => odds::each_outcome(melee, rules, 1.0, &mut |ends, chance| {
                    for role in Role::BOTH {
                        let (unit, end) = (&melee.fighters[role], ends[role]);
                        harm[role].add(Harm::to(unit, end.hp, end.fate, rules), chance);
                    }
                }),
                Some(volley) => odds::each_outcome(volley, (), 1.0, &mut |hits, chance| {
                    let mut hurt = melee;
                    let hp = attacker.hp.saturating_sub(hits);
                    hurt.fighters.attacker.hp = hp;
                    let (shot, then) =
                        (Harm::to(&attacker, hp, MeleeFate::Holds, rules), self.charge(hurt, None));
                    harm.attacker.add(Harm { destroyed: 0.0, ..shot }, chance);
                    Role::BOTH.into_iter().for_each(|role| harm[role].add(then[role], chance));
                }),
            }
            harm
        })
    }

    pub fn volley(&self, volley: Volley, target: &Fighter) -> Harm {
        self.odds.volleys.get(target.key() << 24 | key_of(volley), || {
            let mut harm = Harm::default();
            odds::each_outcome(volley, (), 1.0, &mut |hits, chance| {
                let hp = target.hp.saturating_sub(hits);
                harm.add(Harm::to(target, hp, MeleeFate::Holds, &self.field.rules), chance);
            });
            harm
        })
    }

    /// The reading that lies so far, from 0 to 1, through all the ways that some dice can fall.
    pub fn reading(&self, request: RollRequest, quantile: f32) -> u8 {
        let (mut below, mut found) = (0.0, 0);
        odds::each_chance(request, |reading, chance| {
            if quantile >= below {
                found = reading;
            }
            below += chance;
        });
        found
    }

    /// The steps that some troops need from each square to a goal, or to its edge if it is closed to them.
    pub fn distances(&self, goal: Square, troop: Troop) -> &Ways {
        let width = self.field.scenario.ground.width();
        self.ways[usize::from(goal.y) * usize::from(width) + usize::from(goal.x)][troop.mobility()]
            .get_or_init(|| {
                let scenario = &self.field.scenario;
                let mut origins = ArrayVec::<Square, 9>::from_iter([goal]);
                if !scenario.is_open_to(goal, troop) {
                    origins.extend(
                        Facing::ALL.into_iter().filter_map(|way| scenario.step(goal, way, troop)),
                    );
                }
                let grid = scenario.distances(origins, troop);
                let steps = |at: Option<Square>| {
                    at.and_then(|at| grid.get(at).copied()).unwrap_or(u16::MAX)
                };
                Grid::new(width, grid.height(), |at| {
                    let onward = Facing::ALL
                        .into_iter()
                        .filter(|&way| steps(at.step(way)) < steps(Some(at)));
                    (steps(Some(at)), onward.fold(0, |all, way| all | 1 << way as u8))
                })
            })
    }
}
