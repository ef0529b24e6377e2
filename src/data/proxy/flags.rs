//! Classes that are marked by a missing value, or by an OR of flags.

use super::skill::{Skill, Target};
use crate::data::cell::Cell;
use crate::data::statistics::Variable;

const MAX_OR_TERMS: usize = 6;
/// A term of an OR is set for at least this many rows of the class, and almost no other row.
const MIN_TERM_SUPPORT: usize = 3;
const MIN_TERM_PRECISION: f64 = 0.97;

/// The skill of `flags` as a test for `class`: sensitivity plus specificity minus one.
fn measure_flag_skill(flags: &[bool], classes: &[usize], class: usize, class_size: usize) -> Skill {
    let set_count = flags.iter().filter(|&&flag| flag).count();
    let hit_count = flags.iter().zip(classes).filter(|&(&flag, &it)| flag && it == class).count();
    let (false_alarm_count, other_count) = (set_count - hit_count, classes.len() - class_size);
    Skill {
        value: hit_count as f64 / class_size as f64 - false_alarm_count as f64 / other_count as f64,
        correct_count: Some(hit_count + other_count - false_alarm_count),
    }
}

fn get_best_skill(skills: impl Iterator<Item = Skill>) -> Option<Skill> {
    skills.max_by(|a, b| a.value.total_cmp(&b.value))
}

/// How well the absence or the presence of a value marks one class.
pub fn measure_missingness_skill(target: &Target, cells: &[Cell]) -> Option<Skill> {
    let Variable::Classes(classes) = &target.variable else { return None };
    cells.iter().find(|cell| cell.is_missing())?;
    let skills = [true, false].into_iter().filter_map(|is_missing| {
        let flags: Vec<_> = cells.iter().map(|cell| cell.is_missing() == is_missing).collect();
        let mut hit_counts = vec![0; target.class_sizes.len()];
        flags
            .iter()
            .zip(classes)
            .for_each(|(&flag, &class)| hit_counts[class] += usize::from(flag));
        // The class must be most of the flagged rows, or the flag only narrows the classes down.
        let flagged_count: usize = hit_counts.iter().sum();
        let class = hit_counts.iter().position(|count| count * 2 > flagged_count)?;
        Some(measure_flag_skill(&flags, classes, class, target.class_sizes[class]))
    });
    get_best_skill(skills)
}

/// Covers one class of a binary target greedily with columns that each imply it. A term is "differs
/// from the column's `default`". Returns the indexes of the terms in `columns`.
pub fn find_disjunction(
    target: &Target,
    columns: &[(&[Cell], Cell)],
) -> Option<(Vec<usize>, Skill)> {
    let (Variable::Classes(classes), [_, _]) = (&target.variable, &target.class_sizes[..]) else {
        return None;
    };
    let list_flagged = |index: usize| {
        let (cells, default) = columns[index];
        (0..cells.len()).filter(move |&row| cells[row] != default && !cells[row].is_missing())
    };
    let covers = [0, 1].into_iter().filter_map(|class| {
        let implies_class = |&index: &usize| {
            let hit_count = list_flagged(index).filter(|&row| classes[row] == class).count();
            hit_count as f64 >= MIN_TERM_PRECISION * list_flagged(index).count() as f64
        };
        let candidates: Vec<_> = (0..columns.len()).filter(implies_class).collect();
        let (mut covered, mut terms) = (vec![false; classes.len()], Vec::new());
        while terms.len() < MAX_OR_TERMS {
            let count_new = |index| {
                list_flagged(index).filter(|&row| !covered[row] && classes[row] == class).count()
            };
            let gains = candidates.iter().rev().map(|&index| (index, count_new(index)));
            let best =
                gains.max_by_key(|(_, gain)| *gain).filter(|(_, gain)| *gain >= MIN_TERM_SUPPORT);
            let Some((index, _)) = best else { break };
            list_flagged(index).for_each(|row| covered[row] = true);
            terms.push(index);
        }
        terms.sort_unstable();
        let skill = measure_flag_skill(&covered, classes, class, target.class_sizes[class]);
        (terms.len() > 1).then_some((terms, skill))
    });
    covers.max_by(|a, b| a.1.value.total_cmp(&b.1.value))
}
