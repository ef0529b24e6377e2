//! Entities that several rows belong to: those that two tables share, and those that nobody stated.

use rustc_hash::{FxHashMap, FxHashSet};

use super::column::{Column, ColumnId, Transform, ValueType};
use super::names::NameHint;
use super::statistics::{Variable, count_values, select_evenly, sort_indexes};
use super::table::TableId;
use super::{Dataset, Result, Scope};

/// Dependence is measured for at most this many features.
pub(super) const MAX_TESTED_FEATURES: usize = 32;
/// Below this fraction of rows whose entity repeats, a split by entity barely changes a score.
const MIN_REPEATED_FRACTION: f64 = 0.1;

/// A column, or a prefix of a key, that appears to name an entity.
#[derive(Clone, Debug)]
pub struct Entity {
    pub column: ColumnId,
    pub entity_count: usize,
    /// The rows whose entity has other rows.
    pub repeated_row_count: usize,
    /// The significant intraclass correlation of the target, or 0.
    pub target_correlation: f64,
    /// The same for the features, at their upper quartile.
    pub feature_correlation: f64,
    /// Whether the rows of one entity are alike. If not, only the column's name is evidence.
    pub is_dependent: bool,
}

/// Scored rows whose entity is also in the training rows.
#[derive(Clone, Debug)]
pub struct SharedEntities {
    pub entity_count: usize,
    pub rows: Vec<usize>,
}

/// How much evidence a candidate needs. Statistics alone cannot tell a patient from a postcode, so
/// the less the column's name says, the more its values must show.
struct Requirements {
    min_entity_count: usize,
    min_correlation: f64,
    /// The column has no telling name: each entity's rows must be stored together, and both the
    /// target and the features must be correlated.
    is_unnamed: bool,
}

fn get_requirements(column: &Column) -> Option<Requirements> {
    let (min_entity_count, min_correlation, is_unnamed) = match (column.transform, column.hint) {
        (Transform::SortKey { .. }, _) => return None,
        (Transform::Prefix { .. } | Transform::LeadingDigits { .. }, _) => (10, 0.25, false),
        _ if matches!(column.value_type, ValueType::Float | ValueType::Date) => return None,
        (_, NameHint::Entity) => (5, 0.1, false),
        (_, NameHint::Identifier) => (20, 0.25, false),
        (_, NameHint::None) => (20, 0.5, true),
        (_, NameHint::Time | NameHint::StaticDate) => return None,
    };
    Some(Requirements { min_entity_count, min_correlation, is_unnamed })
}

pub(super) fn get_upper_quartile(mut values: Vec<f64>) -> f64 {
    values.sort_unstable_by(f64::total_cmp);
    values.get(values.len() * 3 / 4).copied().unwrap_or_default()
}

impl Dataset {
    pub fn find_shared_entities(
        &self,
        column: ColumnId,
        [trained, scored]: [&[TableId]; 2],
    ) -> Result<SharedEntities> {
        let cells = self.read_column(column)?;
        let trained: FxHashSet<_> = self.list_rows(trained).map(|row| cells[row]).collect();
        let is_shared = |&row: &usize| !cells[row].is_missing() && trained.contains(&cells[row]);
        let rows: Vec<_> = self.list_rows(scored).filter(is_shared).collect();
        let entity_count = count_values(rows.iter().map(|&row| cells[row])).len();
        Ok(SharedEntities { entity_count, rows })
    }

    /// The rows of `table` whose `outer` differs from that of the first row with the same `inner`.
    pub fn find_unnested_rows(
        &self,
        table: TableId,
        (inner, outer): (ColumnId, ColumnId),
    ) -> Result<Vec<usize>> {
        let (inner, outer) = (self.read_column(inner)?, self.read_column(outer)?);
        let mut parents = FxHashMap::default();
        let rows = self.tables[table].rows.clone().filter(|&row| {
            !inner[row].is_missing()
                && !outer[row].is_missing()
                && *parents.entry(inner[row]).or_insert(outer[row]) != outer[row]
        });
        Ok(rows.collect())
    }

    /// The varying content columns of `scope` other than its target and `excluded`.
    pub(super) fn list_tested_features(&self, scope: &Scope, excluded: ColumnId) -> Vec<Variable> {
        let features = self.columns.iter().filter(|column| {
            column.is_content()
                && column.distinct_count > 1
                && column.hint != NameHint::Time
                && ![scope.target, Some(excluded)].contains(&Some(column.parent))
        });
        let features = select_evenly(&features.collect::<Vec<_>>(), MAX_TESTED_FEATURES);
        crate::workers::map_light(&features, 4, |column| column.to_variable())
    }

    /// The column with the best evidence of naming an entity.
    pub fn infer_entity(&self, scope: &Scope) -> Result<Option<Entity>> {
        self.entities.get_or_compute(scope, || {
            // Copies agree in every column, so they would make any column look like an entity.
            let mut rows = self.list_sample_rows(&scope.tables);
            rows.retain(|row| self.distinct_rows.binary_search(row).is_ok());
            let mut best: Option<Entity> = None;
            for (id, column) in self.columns.iter().enumerate() {
                let is_eligible = Some(column.parent) != scope.target
                    && !scope.series.contains(&id)
                    && self.has_column(&scope.tables, id);
                let Some(required) = get_requirements(column).filter(|_| is_eligible) else {
                    continue;
                };
                let Some(entity) = self.test_entity(scope, id, &required, &rows)? else { continue };
                let rank = |it: &Entity| {
                    let is_named = self.columns[it.column].hint == NameHint::Entity;
                    (it.is_dependent, is_named, it.target_correlation + it.feature_correlation)
                };
                if best.as_ref().is_none_or(|best| rank(&entity) > rank(best)) {
                    best = Some(entity);
                }
            }
            Ok(best)
        })
    }

    fn test_entity(
        &self,
        scope: &Scope,
        id: ColumnId,
        required: &Requirements,
        rows: &[usize],
    ) -> Result<Option<Entity>> {
        let (column, cells) = (&self.columns[id], self.select_sample_rows(id, rows));
        if column.distinct_count < required.min_entity_count {
            return Ok(None);
        }
        if required.is_unnamed {
            let run_count = cells.chunk_by(|a, b| a == b).count();
            let is_sorted_quantity = column.is_numeric()
                && cells.first().and_then(|cell| cell.as_number()).is_none_or(|first| first > 1.0);
            if run_count * 10 > column.distinct_count * 11 || is_sorted_quantity {
                return Ok(None);
            }
        }
        let order: Vec<_> = sort_indexes(&cells).into_iter().map(|index| rows[index]).collect();
        let groups = order.chunk_by(|&a, &b| column.sample[a] == column.sample[b]);
        let groups: Vec<_> = groups.filter(|group| group.len() > 1).collect();
        if groups.len() < required.min_entity_count {
            return Ok(None);
        }
        let correlate = |it: &Variable| it.correlate_within_groups(&groups).get_significant_value();
        let target_correlation =
            scope.target.map_or(0.0, |it| correlate(&self.columns[it].to_variable()));
        let features = self.list_tested_features(scope, id);
        let feature_correlation = get_upper_quartile(features.iter().map(correlate).collect());
        let combine = if required.is_unnamed { f64::min } else { f64::max };
        let is_dependent =
            combine(target_correlation, feature_correlation) >= required.min_correlation;
        let is_evident_by_name = column.hint == NameHint::Entity
            && !column.is_derived()
            && groups.len() >= 2 * required.min_entity_count;
        if !is_dependent && !is_evident_by_name {
            return Ok(None);
        }

        let cells = self.read_column(id)?;
        let present =
            self.list_rows(&scope.tables).map(|row| cells[row]).filter(|it| !it.is_missing());
        let sizes = count_values(present);
        let repeated_row_count = sizes.values().filter(|&&size| size > 1).sum();
        let min_row_count = MIN_REPEATED_FRACTION * self.count_rows(&scope.tables) as f64;
        Ok((repeated_row_count as f64 >= min_row_count).then_some(Entity {
            column: id,
            entity_count: sizes.len(),
            repeated_row_count,
            target_correlation,
            feature_correlation,
            is_dependent,
        }))
    }
}
