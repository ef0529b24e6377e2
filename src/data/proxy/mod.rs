//! Features that give the target away.
//!
//! An honest feature can be strong, so strength alone must be close to perfect. A weaker relation
//! counts only with a second sign: every other feature is far weaker, or the relation is one that
//! measurements do not have (an identifier, a missing value, a sum with unit coefficients).

mod flags;
mod linear;
mod skill;

use rustc_hash::FxHashSet;

use self::skill::{Scale, Skill, Target};
use super::cell::Cell;
use super::column::{Column, ColumnId, Transform, ValueType};
use super::statistics::{count_values, select_evenly};
use super::table::{TableId, append_columns};
use super::{Dataset, Result};
use crate::workers;

/// The skill from which a relation is taken to be deterministic.
const CERTAIN_SKILL: f64 = 0.99;
/// The skill that counts if no other feature reaches `WEAK_SKILL`.
const OUTLIER_SKILL: f64 = 0.95;
const WEAK_SKILL: f64 = 0.5;
const MISSINGNESS_SKILL: f64 = 0.8;
/// A sum with unit coefficients counts if it leaves at most this fraction of the variance.
const MAX_SUM_RESIDUAL: f64 = 0.02;

/// Smaller classes are left out, since any column could separate them by chance.
const MIN_CLASS_SIZE: usize = 10;
const MIN_ROW_COUNT: usize = 20;
/// A class with fewer sampled rows is read from the whole table, up to this many rows.
const RARE_CLASS_SIZE: usize = 300;
const MAX_FITTED_ROWS: usize = 4_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ProxyQuery {
    pub tables: Vec<TableId>,
    pub target: ColumnId,
    pub features: Vec<ColumnId>,
    /// The rows are a time series, in which a lag of the target or a row counter is honest.
    pub is_temporal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProxyKind {
    Value,
    Missingness,
    Identifier,
    Sum,
    Linear,
    Or,
}

#[derive(Clone, Debug)]
pub struct Proxy {
    pub kind: ProxyKind,
    pub columns: Vec<ColumnId>,
    /// The relation is deterministic, apart from a few rows.
    pub is_certain: bool,
    pub accuracy: Accuracy,
    /// The rows that were tested, and whether they are a sample.
    pub row_count: usize,
    pub is_sampled: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Accuracy {
    CorrectRows(usize),
    ExplainedVariance(f64),
}

impl From<Skill> for Accuracy {
    fn from(skill: Skill) -> Self {
        let explained = Self::ExplainedVariance(1.0 - (1.0 - skill.value).powi(2));
        skill.correct_count.map_or(explained, Self::CorrectRows)
    }
}

/// The tested rows of one query.
struct ProxySearch<'d> {
    target_cells: Vec<Cell>,
    target: Target,
    /// Each feature with its cells. A text key is represented by its sort key.
    features: Vec<(&'d Column, Vec<Cell>)>,
    is_sampled: bool,
}

impl Dataset {
    /// The proxies among `query.features`, the certain ones first.
    pub fn find_proxies(&self, query: &ProxyQuery) -> Result<Vec<Proxy>> {
        self.proxies.get_or_compute(query, || {
            let Some(search) = self.prepare_search(query)? else { return Ok(Vec::new()) };
            let skills = workers::map_light(&search.features, 2, |(column, cells)| {
                search.measure_feature(column, cells)
            });
            let mut proxies = search.find_single_columns(self, query, &skills);
            // A combination is searched among the other columns, so each leak is reported once.
            let reported: FxHashSet<_> = proxies.iter().map(|proxy| proxy.columns[0]).collect();
            let others: Vec<_> = (search.features.iter())
                .filter(|(column, _)| column.is_content() && !reported.contains(&column.parent))
                .collect();
            proxies.extend(search.find_disjunction(&others, &skills));
            let target = &self.columns[query.target];
            if target.is_numeric() && target.distinct_count > 2 {
                proxies.extend(search.find_linear_relation(&others));
            }
            proxies.sort_by_key(|proxy| !proxy.is_certain);
            Ok(proxies)
        })
    }

    fn prepare_search(&self, query: &ProxyQuery) -> Result<Option<ProxySearch<'_>>> {
        let find_sort_key = |id: ColumnId| {
            let is_sort_key =
                |it: &Column| it.parent == id && matches!(it.transform, Transform::SortKey { .. });
            self.columns[id].is_key.then(|| self.columns.iter().position(is_sort_key)).flatten()
        };
        let features = query.features.iter().filter(|&&id| id != query.target);
        let mut ids: Vec<_> = features.map(|&id| find_sort_key(id).unwrap_or(id)).collect();
        ids.push(query.target);

        let target = &self.columns[query.target];
        let mut rows = self.list_sample_rows(&query.tables);
        let is_sampled = rows.len() < self.count_rows(&query.tables);
        rows.retain(|&row| match target.has_classes() {
            true => !target.sample[row].is_missing(),
            false => target.sample[row].as_number().is_some(),
        });
        let mut rare_rows = Vec::new();
        if is_sampled && target.distinct_count <= 2 {
            let sizes = count_values(rows.iter().map(|&row| target.sample[row]));
            let is_rare = |cell: Cell| sizes.get(&cell).is_none_or(|&size| size < RARE_CLASS_SIZE);
            if sizes.len() < 2 || sizes.keys().any(|&cell| is_rare(cell)) {
                let labels = self.read_column(query.target)?;
                let all = self
                    .list_rows(&query.tables)
                    .filter(|&it| !labels[it].is_missing() && is_rare(labels[it]));
                rare_rows = select_evenly(&all.collect::<Vec<_>>(), RARE_CLASS_SIZE);
                rare_rows.sort_unstable();
                rows.retain(|&row| !is_rare(target.sample[row]));
            }
        }
        let mut cells: Vec<_> = ids.iter().map(|&id| self.select_sample_rows(id, &rows)).collect();
        append_columns(&mut cells, self.fetch_rows(&ids, &rare_rows)?);

        let labels = cells[ids.len() - 1].clone();
        let sizes = count_values(labels.iter().copied());
        let is_tested = |label: &Cell| !target.has_classes() || sizes[label] >= MIN_CLASS_SIZE;
        let kept: Vec<_> = (0..labels.len()).filter(|&row| is_tested(&labels[row])).collect();
        if kept.len() < MIN_ROW_COUNT || sizes.keys().filter(|it| is_tested(it)).count() < 2 {
            return Ok(None);
        }
        if kept.len() < labels.len() {
            cells
                .iter_mut()
                .for_each(|cells| *cells = kept.iter().map(|&row| cells[row]).collect());
        }
        let target_cells = cells.pop().unwrap_or_default();
        Ok(Some(ProxySearch {
            target: Target::new(&target_cells, target.has_classes()),
            target_cells,
            features: ids.iter().map(|&id| &self.columns[id]).zip(cells).collect(),
            is_sampled,
        }))
    }
}

impl ProxySearch<'_> {
    fn create_proxy(&self, kind: ProxyKind, columns: Vec<ColumnId>, skill: Skill) -> Proxy {
        Proxy {
            kind,
            columns,
            is_certain: skill.value >= CERTAIN_SKILL,
            accuracy: skill.into(),
            row_count: self.target_cells.len(),
            is_sampled: self.is_sampled,
        }
    }

    fn measure_feature(&self, column: &Column, cells: &[Cell]) -> Skill {
        // A text with few rows per value predicts only through repeated rows or entities.
        let is_text = column.value_type == ValueType::Text;
        if column.value_type == ValueType::Date
            || (is_text && column.distinct_count * 8 > cells.len())
        {
            return Skill::default();
        }
        let scale = match column.value_type {
            ValueType::Text => Scale::Nominal,
            _ if column.is_continuous() || column.distinct_count * 8 > cells.len() => {
                Scale::Continuous
            }
            _ => Scale::Ordinal,
        };
        self.target.measure_skill(cells, scale)
    }

    /// Whether `skill` is that of a deterministic relation, or far above every other feature's.
    fn is_suspicious(&self, skill: Skill, columns: &[ColumnId], skills: &[Skill]) -> bool {
        let mut others =
            self.features.iter().zip(skills).filter(|((it, _), _)| !columns.contains(&it.parent));
        skill.value >= CERTAIN_SKILL
            || (skill.value >= OUTLIER_SKILL && others.all(|(_, other)| other.value < WEAK_SKILL))
    }

    fn find_single_columns(
        &self,
        dataset: &Dataset,
        query: &ProxyQuery,
        skills: &[Skill],
    ) -> Vec<Proxy> {
        // In a time series, a feature must be much better than the previous row's target.
        let mut max_error = 1.0;
        if query.is_temporal {
            let positions: Vec<_> =
                (0..self.target_cells.len()).map(|it| Cell::from_number(it as f64)).collect();
            max_error = (1.0 - self.target.measure_skill(&positions, Scale::Ordinal).value) / 4.0;
        }
        let proxies = self.features.iter().zip(skills).filter_map(|((column, cells), &skill)| {
            let columns = vec![column.parent];
            let missingness =
                flags::measure_missingness_skill(&self.target, cells).unwrap_or_default();
            let is_better_than_lag = 1.0 - skill.value <= max_error;
            let is_key = dataset.columns[column.parent].is_key;
            // An entity with a constant label is a matter for `group-overlap`.
            let is_entity =
                column.has_identifier_name() && column.distinct_count.pow(2) > cells.len();
            let (kind, skill) = if missingness.value >= MISSINGNESS_SKILL
                && skill.value < missingness.value + 0.05
            {
                (ProxyKind::Missingness, missingness)
            } else if is_key && skill.value >= WEAK_SKILL && is_better_than_lag {
                (ProxyKind::Identifier, skill)
            } else if !is_entity
                && is_better_than_lag
                && self.is_suspicious(skill, &columns, skills)
            {
                (ProxyKind::Value, skill)
            } else if missingness.value >= MISSINGNESS_SKILL {
                (ProxyKind::Missingness, missingness)
            } else {
                return None;
            };
            Some(self.create_proxy(kind, columns, skill))
        });
        proxies.collect()
    }

    fn find_disjunction(
        &self,
        features: &[&(&Column, Vec<Cell>)],
        skills: &[Skill],
    ) -> Option<Proxy> {
        // A flag is unset at its most frequent value, and a count or an amount at zero.
        let terms = features.iter().filter_map(|(column, cells)| {
            let default = match column.distinct_count {
                2 => {
                    count_values(cells.iter().copied()).into_iter().max_by_key(|it| (it.1, it.0))?.0
                }
                _ if column.is_numeric() => Cell::from_number(0.0),
                _ => return None,
            };
            Some((column.parent, (&cells[..], default)))
        });
        let (ids, terms): (Vec<_>, Vec<_>) = terms.unzip();
        let (indexes, skill) = flags::find_disjunction(&self.target, &terms)?;
        let columns: Vec<_> = indexes.into_iter().map(|index| ids[index]).collect();
        self.is_suspicious(skill, &columns, skills)
            .then(|| self.create_proxy(ProxyKind::Or, columns, skill))
    }

    fn find_linear_relation(&self, features: &[&(&Column, Vec<Cell>)]) -> Option<Proxy> {
        let features: Vec<_> = features.iter().filter(|(column, _)| column.is_numeric()).collect();
        // A missing term counts as zero, as in `DataFrame.sum`.
        let to_numbers = |cells: &[Cell]| {
            cells.iter().map(|it| it.as_number().unwrap_or(0.0)).collect::<Vec<_>>()
        };
        let target = to_numbers(&self.target_cells);
        let columns: Vec<_> = features.iter().map(|(_, cells)| to_numbers(cells)).collect();
        let fitted: Vec<_> = columns.iter().map(|it| select_evenly(it, MAX_FITTED_ROWS)).collect();
        let [sum, weighted] =
            linear::propose_terms(&select_evenly(&target, MAX_FITTED_ROWS), &fitted)
                .map(|terms| Some(linear::evaluate_terms(&target, &columns, terms?)));

        // Rows at the most frequent target value, often zero, would satisfy any relation.
        let modal_count = count_values(&self.target_cells).into_values().max()?;
        let is_exact = |relation: &&linear::LinearRelation| {
            (target.len() - relation.exact_row_count) * 20 <= target.len() - modal_count
        };
        let is_close_sum = |relation: &&linear::LinearRelation| {
            let is_needed = |&term: &(usize, f64)| {
                let alone = linear::evaluate_terms(&target, &columns, vec![term]);
                alone.residual_fraction > 2.0 * relation.residual_fraction
            };
            relation.residual_fraction <= MAX_SUM_RESIDUAL && relation.terms.iter().all(is_needed)
        };
        let exact = sum.iter().chain(&weighted).find(is_exact);
        let relation = exact.or_else(|| sum.iter().find(is_close_sum))?;
        let is_sum = relation.terms.iter().all(|(_, coefficient)| coefficient.abs() == 1.0);
        let kind = match relation.terms.len() {
            1 => ProxyKind::Value,
            _ if is_sum => ProxyKind::Sum,
            _ => ProxyKind::Linear,
        };
        let ids = relation.terms.iter().map(|&(index, _)| features[index].0.parent).collect();
        let accuracy = match exact {
            Some(_) => Accuracy::CorrectRows(relation.exact_row_count),
            None => Accuracy::ExplainedVariance(1.0 - relation.residual_fraction),
        };
        Some(Proxy {
            is_certain: exact.is_some(),
            accuracy,
            ..self.create_proxy(kind, ids, Skill::default())
        })
    }
}
