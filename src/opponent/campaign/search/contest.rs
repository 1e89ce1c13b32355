//! Choosing among courses by rehearsing them on the same luck, and dropping the worse as they show.

/// Each round leaves one in so many.
const THINNED_BY: usize = 3;
const FEWEST_RUNS: u32 = 3;

/// By how much a course must do better than another, after so many standard errors are taken off for luck.
#[derive(Clone, Copy)]
pub struct Bar {
    pub margin: f32,
    pub doubt: f32,
}

/// A course's lead over the first, in the rehearsals so far.
struct Rival {
    place: usize,
    sum: f32,
    sum_of_squares: f32,
}

impl Rival {
    /// Its mean lead, with so many standard errors added.
    fn lead(&self, runs: u32, errors: f32) -> f32 {
        let (runs, mean) = (runs as f32, self.sum / runs as f32);
        mean + errors * ((self.sum_of_squares / runs - mean * mean).max(0.0) / (runs - 1.0)).sqrt()
    }
}

/// The place of the best of so many courses. The first is what he would do anyway, and another must
/// clear the bar.
pub fn best(
    courses: usize,
    Bar { margin, doubt }: Bar,
    rehearsals: f32,
    rehearse: impl Fn(usize, u32) -> f32,
) -> usize {
    let mut rivals: Vec<_> =
        (1..courses).map(|place| Rival { place, sum: 0.0, sum_of_squares: 0.0 }).collect();
    let (rounds, mut runs) =
        (rivals.len().checked_ilog(THINNED_BY).map_or(0, |rounds| rounds + 2), 0);
    for _ in 0..rounds {
        let more = (rehearsals as u32 / rounds / (rivals.len() as u32 + 1)).max(FEWEST_RUNS);
        for run in runs..runs + more {
            let usual = rehearse(0, run);
            for rival in &mut rivals {
                let lead = rehearse(rival.place, run) - usual;
                (rival.sum, rival.sum_of_squares) =
                    (rival.sum + lead, rival.sum_of_squares + lead * lead);
            }
        }
        runs += more;
        rivals.sort_by(|one, other| other.sum.total_cmp(&one.sum));
        rivals.truncate(rivals.len().div_ceil(THINNED_BY));
        rivals.retain(|rival| rival.lead(runs, 1.0) > margin);
        if rivals.is_empty() {
            break;
        }
    }
    rivals.first().filter(|rival| rival.lead(runs, -doubt) > margin).map_or(0, |rival| rival.place)
}
