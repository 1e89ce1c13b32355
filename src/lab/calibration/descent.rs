//! The one way of fitting: change a number at a time, for as long as that helps.

use std::ops::RangeInclusive;

/// A number to be fitted.
#[derive(Clone, Debug)]
pub(super) struct Parameter {
    pub value: f64,
    pub range: RangeInclusive<f64>,
}

/// Turns the dials by each of `steps` in turn until `cost` is least, and returns that cost.
pub(super) fn descend(
    parameters: &mut [Parameter],
    steps: &[f64],
    mut cost: impl FnMut(&[Parameter]) -> f64,
) -> f64 {
    let mut least = cost(parameters);
    for &step in steps {
        let mut before = f64::INFINITY;
        // Gains too small to matter are not worth another round.
        while least < before * 0.9999 {
            before = least;
            for index in 0..parameters.len() {
                for change in [step, -step] {
                    let was = parameters[index].value;
                    if !parameters[index].range.contains(&(was + change)) {
                        continue;
                    }
                    parameters[index].value += change;
                    match cost(parameters) {
                        less if less < least => least = less,
                        _ => parameters[index].value = was,
                    }
                }
            }
        }
    }
    least
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_least_cost_within_the_ranges() {
        let mut parameters = [
            Parameter { value: 0.0, range: -9.0..=9.0 },
            Parameter { value: 0.0, range: 0.0..=9.0 },
        ];
        let cost = |parameters: &[Parameter]| {
            (parameters[0].value - 2.5).powi(2) + (parameters[1].value + 1.0).powi(2)
        };
        assert_eq!(descend(&mut parameters, &[1.0, 0.5], cost), 1.0);
        assert_eq!(parameters.map(|parameter| parameter.value), [2.5, 0.0]);
    }
}
