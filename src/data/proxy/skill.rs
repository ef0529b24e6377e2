//! How well one column predicts the target, by leave-one-out validation.
//!
//! The skill is the fraction of a constant prediction's error that the column removes: 0 for an
//! unrelated column and 1 for a copy. For classes the error is the balanced error rate, so a rare
//! class counts as much as a frequent one. For a quantity it is the root mean square error in rank.

use crate::data::cell::Cell;
use crate::data::statistics::{Variable, sort_indexes};

/// How the values of a column are compared.
#[derive(Clone, Copy)]
pub enum Scale {
    Nominal,
    /// A value that only one row has is predicted from the next lower value.
    Ordinal,
    /// So is a value that under 5% of the rows have. Its rows may be copies or belong to one
    /// entity, and would then predict each other whatever the column measures.
    Continuous,
}

pub struct Target {
    pub variable: Variable,
    /// The row count of each class; empty for a quantity.
    pub class_sizes: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Skill {
    pub value: f64,
    /// The rows whose class is predicted correctly; `None` for a quantity.
    pub correct_count: Option<usize>,
}

impl Target {
    pub fn new(cells: &[Cell], has_classes: bool) -> Self {
        let variable =
            if has_classes { Variable::from_classes(cells) } else { Variable::from_ranks(cells) };
        let mut class_sizes = Vec::new();
        if let Variable::Classes(classes) = &variable {
            class_sizes.resize(classes.iter().max().map_or(0, |last| last + 1), 0);
            classes.iter().for_each(|&class| class_sizes[class] += 1);
        }
        Self { variable, class_sizes }
    }

    /// Predicts each row from the other rows with its value, or from the next lower value.
    pub fn measure_skill(&self, cells: &[Cell], scale: Scale) -> Skill {
        let order = sort_indexes(cells);
        let missing: Vec<_> = (0..cells.len()).filter(|&row| cells[row].is_missing()).collect();
        let levels: Vec<_> = order.chunk_by(|&a, &b| cells[a] == cells[b]).collect();
        let get_neighbour = |index: usize| {
            let is_held_out = match scale {
                Scale::Nominal => false,
                Scale::Ordinal => levels[index].len() == 1,
                Scale::Continuous => {
                    levels[index].len() == 1 || levels[index].len() * 20 < cells.len()
                }
            };
            levels
                .get(index.checked_sub(1).unwrap_or(1))
                .filter(|_| is_held_out)
                .map(|rows| rows[0])
        };
        let groups = levels.iter().enumerate().map(|(index, &rows)| (rows, get_neighbour(index)));
        let groups = groups.chain([(&missing[..], None)]);
        match &self.variable {
            Variable::Classes(classes) => self.measure_class_skill(classes, groups),
            Variable::Ranks(ranks) => measure_rank_skill(ranks, groups),
        }
    }

    fn measure_class_skill<'a>(
        &self,
        classes: &[usize],
        groups: impl Iterator<Item = (&'a [usize], Option<usize>)>,
    ) -> Skill {
        let mut correct_counts = vec![0; self.class_sizes.len()];
        let mut group_classes = Vec::new();
        for (rows, neighbour) in groups {
            if let Some(class) = neighbour.map(|row| classes[row]) {
                correct_counts[class] += rows.iter().filter(|&&row| classes[row] == class).count();
                continue;
            }
            group_classes.clear();
            group_classes.extend(rows.iter().map(|&row| classes[row]));
            group_classes.sort_unstable();
            let counts = group_classes.chunk_by(|a, b| a == b).map(|run| (run[0], run.len()));
            let get_vote =
                |(class, count): (usize, usize)| count as f64 / self.class_sizes[class] as f64;
            let best = counts.clone().max_by(|&a, &b| get_vote(a).total_cmp(&get_vote(b)));
            let Some((class, count)) = best else { continue };
            // Only the rows of the leading class can be right, if it still leads without them.
            if count > 1
                && counts
                    .filter(|it| it.0 != class)
                    .all(|it| get_vote(it) < get_vote((class, count - 1)))
            {
                correct_counts[class] += count;
            }
        }
        let class_count = self.class_sizes.len() as f64;
        let recalls =
            correct_counts.iter().zip(&self.class_sizes).map(|(&a, &b)| a as f64 / b as f64);
        Skill {
            value: (recalls.sum::<f64>() - 1.0) / (class_count - 1.0),
            correct_count: Some(correct_counts.iter().sum()),
        }
    }
}

fn measure_rank_skill<'a>(
    ranks: &[f64],
    groups: impl Iterator<Item = (&'a [usize], Option<usize>)>,
) -> Skill {
    let mut squared_error = 0.0;
    for (rows, neighbour) in groups {
        let sum: f64 = rows.iter().map(|&row| ranks[row]).sum();
        let errors = rows.iter().map(|&row| match (rows.len(), neighbour) {
            // The neighbour's own noise doubles the squared error.
            (_, Some(neighbour)) => (ranks[row] - ranks[neighbour]).powi(2) / 2.0,
            (1, None) => ranks[row].powi(2),
            (count, _) => (ranks[row] - (sum - ranks[row]) / (count - 1) as f64).powi(2),
        });
        squared_error += errors.sum::<f64>();
    }
    let total: f64 = ranks.iter().map(|rank| rank * rank).sum();
    Skill { value: 1.0 - (squared_error / total).sqrt(), correct_count: None }
}
