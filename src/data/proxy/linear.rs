//! Targets that are a sum, or another linear function, of a few columns.

/// Forward selection takes more columns than a result may have, because a difference of two
/// correlated columns shows only once both are in.
const MAX_SELECTED: usize = 12;
const MAX_TERMS: usize = 6;
/// A fitted coefficient this close to 1 or -1 is tried as exactly that.
const UNIT_TOLERANCE: f64 = 0.25;
/// A row satisfies a relation if its residual is within this fraction of the target's typical
/// deviation, which allows for rounded cells.
const ROW_TOLERANCE: f64 = 0.005;

#[derive(Debug)]
pub struct LinearRelation {
    /// The index of each column, and its coefficient.
    pub terms: Vec<(usize, f64)>,
    /// The fraction of the target's variance that is left.
    pub residual_fraction: f64,
    pub exact_row_count: usize,
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn subtract_multiple(values: &mut [f64], factor: f64, other: &[f64]) {
    values.iter_mut().zip(other).for_each(|(value, other)| *value -= factor * other);
}

fn center(values: &[f64]) -> Vec<f64> {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    values.iter().map(|value| value - mean).collect()
}

fn get_median(mut values: Vec<f64>) -> f64 {
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f64::total_cmp).1
}

/// Least squares with an intercept, by forward selection among `candidates` with Gram-Schmidt.
fn fit_forward(target: &[f64], columns: &[Vec<f64>], candidates: &[usize]) -> Vec<(usize, f64)> {
    let mut residual = center(target);
    let total = dot(&residual, &residual);
    let mut remainders: Vec<_> = candidates.iter().map(|&index| center(&columns[index])).collect();
    let norms: Vec<_> = remainders.iter().map(|values| dot(values, values)).collect();
    // For each step: the chosen candidate, and the projections of the target and of each candidate.
    let mut steps: Vec<(usize, f64, Vec<f64>)> = Vec::new();
    while steps.len() < MAX_SELECTED.min(target.len() / 4)
        && dot(&residual, &residual) > 1e-16 * total
    {
        let gains = remainders.iter().enumerate().filter_map(|(index, values)| {
            let norm = dot(values, values);
            (norm > 1e-12 * norms[index]).then(|| (index, dot(values, &residual).powi(2) / norm))
        });
        let Some((chosen, _)) = gains.rev().max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
        let direction = remainders[chosen].clone();
        let norm = dot(&direction, &direction);
        let project_out = |values: &mut Vec<f64>| {
            let factor = dot(values, &direction) / norm;
            subtract_multiple(values, factor, &direction);
            factor
        };
        steps.push((
            chosen,
            project_out(&mut residual),
            remainders.iter_mut().map(project_out).collect(),
        ));
    }
    let mut terms: Vec<(usize, f64)> = Vec::new();
    for (chosen, target_factor, factors) in steps.into_iter().rev() {
        let later: f64 =
            terms.iter().map(|&(index, coefficient)| factors[index] * coefficient).sum();
        terms.push((chosen, target_factor - later));
    }
    terms.sort_unstable_by_key(|(index, _)| *index);
    terms.into_iter().map(|(index, coefficient)| (candidates[index], coefficient)).collect()
}

fn compute_residuals(target: &[f64], columns: &[Vec<f64>], terms: &[(usize, f64)]) -> Vec<f64> {
    let mut residuals = target.to_vec();
    terms
        .iter()
        .for_each(|&(index, factor)| subtract_multiple(&mut residuals, factor, &columns[index]));
    residuals
}

fn get_absolute_deviations(values: &[f64]) -> Vec<f64> {
    let median = get_median(values.to_vec());
    values.iter().map(|value| (value - median).abs()).collect()
}

fn sum_squared_deviations(values: &[f64]) -> f64 {
    center(values).iter().map(|value| value * value).sum()
}

/// Measures `terms` on the rows of `target`.
pub fn evaluate_terms(
    target: &[f64],
    columns: &[Vec<f64>],
    terms: Vec<(usize, f64)>,
) -> LinearRelation {
    let residuals = compute_residuals(target, columns, &terms);
    let mut deviations = get_absolute_deviations(target);
    deviations.retain(|&deviation| deviation > 0.0);
    let tolerance =
        if deviations.is_empty() { 0.0 } else { ROW_TOLERANCE * get_median(deviations) };
    LinearRelation {
        terms,
        residual_fraction: sum_squared_deviations(&residuals) / sum_squared_deviations(target),
        exact_row_count: get_absolute_deviations(&residuals)
            .iter()
            .filter(|&&it| it <= tolerance)
            .count(),
    }
}

/// Candidate terms: the columns whose coefficient is about 1 or -1, then the columns that matter
/// with their fitted coefficients. `target` has at least one row.
pub fn propose_terms(target: &[f64], columns: &[Vec<f64>]) -> [Option<Vec<(usize, f64)>>; 2] {
    let all: Vec<_> = (0..columns.len()).collect();
    let first_fit = fit_forward(target, columns, &all);
    // A few corrupt rows would dominate the squared error, so the worst 5% are left out.
    let errors = get_absolute_deviations(&compute_residuals(target, columns, &first_fit));
    let mut rows: Vec<_> = (0..target.len()).collect();
    rows.sort_by(|&a, &b| errors[a].total_cmp(&errors[b]));
    rows.truncate(rows.len() - rows.len() / 20);
    let select_rows = |values: &[f64]| rows.iter().map(|&row| values[row]).collect::<Vec<_>>();
    let columns: Vec<_> = columns.iter().map(|values| select_rows(values)).collect();
    let target = select_rows(target);

    let mut terms = fit_forward(&target, &columns, &all);
    let noise = sum_squared_deviations(&compute_residuals(&target, &columns, &terms));
    let min_contribution = (0.1 * noise).max(1e-8 * sum_squared_deviations(&target));
    terms.retain(|&(index, it)| {
        it * it * sum_squared_deviations(&columns[index]) > min_contribution
    });
    let units = terms.iter().filter(|(_, it)| (it.abs() - 1.0).abs() <= UNIT_TOLERANCE);
    let units: Vec<_> = units.map(|&(index, coefficient)| (index, coefficient.signum())).collect();
    let selected: Vec<_> = terms.iter().map(|(index, _)| *index).collect();
    [units, fit_forward(&target, &columns, &selected)]
        .map(|terms| (1..=MAX_TERMS).contains(&terms.len()).then_some(terms))
}
