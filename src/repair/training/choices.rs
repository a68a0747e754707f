//! Fits weights so that, in each of many choices, the right options are the cheap ones. Logistic regression is the case
//! of two options.

/// One choice, whose options are the likelier the less they cost.
#[derive(Clone)]
pub struct Choice {
    /// How much it counts.
    pub importance: f32,
    pub options: Vec<Alternative>,
}

#[derive(Clone)]
pub struct Alternative {
    pub is_right: bool,
    /// In nats, with the weights as they are.
    pub cost: f32,
    /// What each weight adds to the cost for each unit that it is raised.
    pub slopes: Vec<f32>,
}

/// What is believed of the change to a weight before any choice is seen.
#[derive(Clone, Copy)]
pub struct Prior {
    pub mean: f32,
    /// With none, the change is the mean.
    pub spread: f32,
}

impl Choice {
    /// The same, with its costs divided by a temperature.
    pub fn at(&self, temperature: f32) -> Self {
        let mut choice = self.clone();
        let costs = choice.options.iter_mut().flat_map(|option| option.slopes.iter_mut().chain([&mut option.cost]));
        costs.for_each(|cost| *cost /= temperature);
        choice
    }

    pub fn turns_on(&self, weight: usize) -> bool {
        self.options.iter().any(|option| option.slopes[weight] != self.options[0].slopes[weight])
    }

    /// The chance of each option once the weights are changed, and that of the right ones together.
    fn chances(&self, changes: &[f32]) -> (Vec<f64>, f64) {
        let change = |option: &Alternative| option.slopes.iter().zip(changes).map(|(a, b)| a * b).sum::<f32>();
        let mut chances: Vec<f64> = self.options.iter().map(|it| f64::from(-it.cost - change(it)).exp()).collect();
        let total: f64 = chances.iter().sum();
        chances.iter_mut().for_each(|chance| *chance /= total);
        let right = self.options.iter().zip(&chances).filter(|(option, _)| option.is_right).map(|(_, it)| it).sum();
        (chances, right)
    }
}

/// In nats: how surprising the right options are, once the weights are changed.
pub fn loss(choices: &[&Choice], changes: &[f32]) -> f32 {
    choices.iter().map(|choice| -choice.importance * choice.chances(changes).1.ln() as f32).sum()
}

/// The likeliest changes to the weights, by Newton's method from those in `start`.
pub fn fit(choices: &[&Choice], priors: &[Prior], start: &[f32]) -> Vec<f32> {
    const MOST_STEPS: usize = 30;
    /// A step is no longer than this many spreads, and the last is shorter than this.
    const LONGEST: f64 = 2.0;
    const SETTLED: f64 = 0.01;
    let first = |(prior, &start): (&Prior, &f32)| if prior.spread > 0.0 { start } else { prior.mean };
    let mut changes: Vec<f32> = priors.iter().zip(start).map(first).collect();
    let free = || (0..priors.len()).filter(|&weight| priors[weight].spread > 0.0);
    let turning: Vec<Vec<usize>> = choices.iter().map(|it| free().filter(|&at| it.turns_on(at)).collect()).collect();
    for _ in 0..MOST_STEPS {
        let (mut slopes, mut curvature) = (vec![0.0; priors.len()], vec![vec![0.0; priors.len()]; priors.len()]);
        for (weight, prior) in priors.iter().enumerate() {
            curvature[weight][weight] = if prior.spread > 0.0 { f64::from(prior.spread).powi(-2) } else { 1.0 };
            slopes[weight] = f64::from(changes[weight] - prior.mean) * curvature[weight][weight];
        }
        for (choice, turning) in choices.iter().zip(&turning) {
            let ((chances, right), importance) = (choice.chances(&changes), f64::from(choice.importance));
            let options = || choice.options.iter().zip(&chances);
            let mean =
                |&weight: &usize| options().map(|(it, chance)| chance * f64::from(it.slopes[weight])).sum::<f64>();
            let means: Vec<f64> = turning.iter().map(mean).collect();
            for (option, chance) in options() {
                let offsets =
                    || turning.iter().zip(&means).map(|(&at, mean)| (at, f64::from(option.slopes[at]) - mean));
                for (row, offset) in offsets() {
                    slopes[row] += importance * offset * if option.is_right { chance / right } else { 0.0 };
                    offsets()
                        .for_each(|(column, other)| curvature[row][column] += importance * chance * offset * other);
                }
            }
        }
        let step = solve(curvature, slopes);
        let length = free().map(|weight| step[weight].abs() / f64::from(priors[weight].spread)).fold(0.0, f64::max);
        changes.iter_mut().zip(step).for_each(|(change, step)| *change -= (step / (length / LONGEST).max(1.0)) as f32);
        if length < SETTLED {
            break;
        }
    }
    changes
}

/// By Gauss and Jordan's elimination, which needs no pivoting where the matrix is positive definite.
fn solve(mut matrix: Vec<Vec<f64>>, mut right: Vec<f64>) -> Vec<f64> {
    for pivot in 0..right.len() {
        let pivot_row = matrix[pivot].clone();
        for row in (0..right.len()).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / pivot_row[pivot];
            matrix[row].iter_mut().zip(&pivot_row).for_each(|(own, other)| *own -= factor * other);
            right[row] -= factor * right[pivot];
        }
    }
    right.iter().enumerate().map(|(row, right)| right / matrix[row][row]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fitted_odds_are_those_that_were_seen_and_a_fixed_weight_stays() {
        let choice = |first_is_right: bool, importance: f32| {
            let option = |is_right, slope| Alternative { is_right, cost: 0.0, slopes: vec![slope, slope] };
            Choice { importance, options: vec![option(first_is_right, 0.0), option(!first_is_right, 1.0)] }
        };
        let priors = [Prior { mean: 0.0, spread: 3.0 }, Prior { mean: 1.0, spread: 0.0 }];
        let changes = fit(&[&choice(true, 9000.0), &choice(false, 1000.0)], &priors, &[0.0; 2]);
        assert!((changes[0] + 1.0 - 9.0_f32.ln()).abs() < 0.01 && changes[1] == 1.0, "{changes:?}");
    }
}
