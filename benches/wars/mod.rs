//! Made-up opposed campaigns, on squares, hexes and places by turns. A river parts the two armies.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

const SIZE: u32 = 24;
const RIVER: u32 = SIZE / 2;
/// The towns lie about the points of a lattice, so many each way.
const TOWNS: u32 = 4;

/// The text of its file.
pub fn war(seed: u64) -> String {
    let mut dice = ChaCha8Rng::seed_from_u64(seed);
    let mut below = |count: u32| dice.next_u32() % count;
    let layout = ["squares", "hexes", "places"][seed as usize % 3];
    let spots: Vec<_> = (0..TOWNS * TOWNS)
        .map(|town| [town % TOWNS, town / TOWNS].map(|along| along * SIZE / TOWNS + 1 + below(4)))
        .collect();
    let (mut places, mut columns, mut roads) = (String::new(), String::new(), String::new());
    for (town, &[x, y]) in (0..).zip(&spots) {
        let (side, holder) =
            if y < RIVER { ("player", "friendly") } else { ("opponent", "hostile") };
        let is_an_objective = (town + town / TOWNS).is_multiple_of(2);
        let at = match layout {
            "places" => format!("x = {x}, y = {y}"),
            _ => format!("at = '{}{}'", char::from(b'A' + x as u8), y + 1),
        };
        let mut features =
            format!("objective = {is_an_objective}, depot = {}", is_an_objective || below(3) == 0);
        if is_an_objective && below(3) == 0 {
            features += ", fortress = 2, provisions = 4";
            columns += &format!(
                "{{ name = 'Garrison {town}', side = '{side}', at = 'Town {town}', garrison = true, units = [{{ name = 'Depot {town}', men = 1000 }}] }},\n"
            );
        }
        places += &format!(
            "{{ name = 'Town {town}', kind = 'location', {at}, {holder} = true, {features} }},\n"
        );
        if !is_an_objective {
            let mut unit = |arm, number| {
                format!(
                    "{{ name = '{arm} {town}-{number}', arm = '{arm}', men = {} }}",
                    700 + 100 * below(7)
                )
            };
            let mut units: Vec<_> =
                (0..3 + town % TOWNS).map(|number| unit("infantry", number)).collect();
            units.push(unit("cavalry", 0));
            let general = format!("{{ name = 'General {town}', rating = {} }}", 1 + below(3));
            columns += &format!(
                "{{ name = 'Column {town}', side = '{side}', at = 'Town {town}', generals = [{general}], units = [{}] }},\n",
                units.join(", ")
            );
        }
        let onward = [
            (town % TOWNS + 1 < TOWNS).then_some(town + 1),
            (town / TOWNS + 1 < TOWNS).then_some(town + TOWNS),
        ];
        for to in onward.into_iter().flatten() {
            roads += &format!(
                "{{ from = 'Town {town}', to = 'Town {to}', length = {} }},\n",
                3 + below(4)
            );
        }
    }
    let bridges = [below(8), 8 + below(8), 16 + below(8)];
    let mut cell = |x, y| match below(10) {
        _ if y == RIVER && bridges.contains(&x) => 'x',
        _ if y == RIVER => 'w',
        0..3 if x % 2 == 0 && y % 2 == 0 && !spots.contains(&[x, y]) => '^',
        0..3 => 'r',
        _ => 'o',
    };
    let ground: Vec<String> = (0..SIZE).map(|y| (0..SIZE).map(|x| cell(x, y)).collect()).collect();
    let ways = match layout {
        "places" => format!("roads = [\n{roads}]"),
        _ => format!("ground = '''\n{}\n'''", ground.join("\n")),
    };
    format!(
        "title = 'War {seed}'\nstart = 1810-04-01\nturn_limit = 20\nrecall_below = 60\nobjectives_to_win = 6\nhold_for = 1\n\
         reference_strength = 2000\nplayer = {{ name = 'North', profile = 'british', colour = 'red' }}\n\
         opponent = {{ name = 'South', profile = 'french', colour = 'blue' }}\ncolumn = [\n{columns}]\n\
         [rules.off_table]\nmost_exposed = 3\n[map]\nlayout = '{layout}'\nplaces = [\n{places}]\n{ways}\n"
    )
}
