//! Row hashes that are equal for copies, and likely to be equal for near copies.
//!
//! Near copies are found by locality-sensitive hashing: each band hashes a different window of the
//! columns, with continuous values rounded to a grid that is much coarser than the noise in a copy.

use super::cell::{Cell, combine_hashes};
use super::column::{Column, ColumnId};
use super::statistics::{count_values, select_evenly};

const BAND_COUNT: usize = 4;
/// The grid's spacing and the tolerance of a near copy, in units of the column's spread.
const GRID_SPACING: f64 = 0.25;
const TOLERANCE: f64 = 0.05;
/// A column's spread and entropy are estimated from this many rows.
const MAX_ESTIMATION_ROWS: usize = 2_000;

#[derive(Clone, Copy, Debug)]
pub struct ComparedColumn {
    pub id: ColumnId,
    /// 0 for a discrete column, whose values must be equal.
    spread: f64,
}

impl ComparedColumn {
    fn new(column: &Column) -> Self {
        let cells = select_evenly(&column.sample, MAX_ESTIMATION_ROWS);
        let mut numbers: Vec<_> = cells.iter().filter_map(|cell| cell.as_number()).collect();
        numbers.sort_unstable_by(f64::total_cmp);
        numbers.dedup();
        let get_quartile = |index: usize| numbers[numbers.len() * index / 4];
        let has_spread = column.is_continuous() && !numbers.is_empty();
        // The interquartile range of a normal distribution is 1.35 standard deviations.
        let spread = if has_spread { (get_quartile(3) - get_quartile(1)) / 1.35 } else { 0.0 };
        Self { id: column.parent, spread }
    }

    pub fn to_exact(self) -> Self {
        Self { spread: 0.0, ..self }
    }

    pub fn is_exact(self) -> bool {
        self.spread == 0.0
    }

    #[inline]
    pub fn is_match(self, a: Cell, b: Cell) -> bool {
        let distance = || Some((a.as_number()? - b.as_number()?).abs());
        a == b || (!self.is_exact() && distance().is_some_and(|it| it <= TOLERANCE * self.spread))
    }

    /// Each band shifts the grid, so that a pair which straddles one grid line shares other cells.
    #[inline]
    fn quantize(self, cell: Cell, band: usize) -> u64 {
        /// Makes the grid coordinate positive, so that truncation rounds down.
        const ORIGIN: f64 = (1_u64 << 32) as f64 + 0.137;
        match cell.as_number().filter(|_| !self.is_exact()) {
            Some(number) => {
                let offset = ORIGIN + band as f64 / BAND_COUNT as f64;
                (number * (GRID_SPACING * self.spread).recip() + offset) as i64 as u64
            }
            None => cell.to_bits(),
        }
    }

    /// The collision entropy of the quantized column, in bits.
    fn estimate_entropy(self, column: &Column) -> f64 {
        let cells = select_evenly(&column.sample, MAX_ESTIMATION_ROWS);
        let counts = count_values(cells.iter().map(|&cell| self.quantize(cell, 0)));
        let collision_count: usize = counts.values().map(|count| count * count).sum();
        (cells.len().pow(2).max(1) as f64 / collision_count.max(1) as f64).log2()
    }
}

#[derive(Debug)]
pub struct FingerprintPlan {
    /// The columns that describe a row.
    pub content: Vec<ComparedColumn>,
    /// Keys, entities and times, which a copy may have anew.
    pub locators: Vec<ComparedColumn>,
    bands: Vec<Vec<ComparedColumn>>,
}

impl FingerprintPlan {
    /// `content` and `locators` partition the columns that every table has.
    pub fn new(content: &[&Column], locators: &[&Column], row_count: f64) -> Self {
        let compared: Vec<_> = content.iter().map(|column| ComparedColumn::new(column)).collect();
        let entropies: Vec<_> =
            compared.iter().zip(content).map(|(it, column)| it.estimate_entropy(column)).collect();
        // With twice the bits of a row number, about one pair of unrelated rows shares a hash.
        let row_bits = row_count.max(2.0).log2();
        let create_band = |band: usize| {
            let indexes = (0..compared.len()).cycle().skip(band * compared.len() / BAND_COUNT);
            let window = indexes.take(compared.len()).scan(0.0, |bits, index| {
                let needs_more = *bits < 2.0 * row_bits + 4.0;
                *bits += entropies[index];
                needs_more.then_some(compared[index])
            });
            window.collect()
        };
        // With fewer bits than that of a row number, every row has close neighbours by chance.
        let band_count =
            if entropies.iter().sum::<f64>() > row_bits + 4.0 { BAND_COUNT } else { 0 };
        Self {
            bands: (0..band_count).map(create_band).collect(),
            locators: locators
                .iter()
                .map(|it| ComparedColumn { id: it.parent, spread: 0.0 })
                .collect(),
            content: compared,
        }
    }

    pub fn get_hash_count(&self) -> usize {
        2 + self.bands.len()
    }

    /// For each row: the hash of its content, that of all its columns, then one for each band.
    pub fn hash_rows(&self, columns: &[Vec<Cell>], row_count: usize) -> Vec<Vec<u64>> {
        fn extend_hashes(
            mut hashes: Vec<u64>,
            (columns, compared): (&[Vec<Cell>], &[ComparedColumn]),
            get_bits: impl Fn(ComparedColumn, Cell) -> u64,
        ) -> Vec<u64> {
            for &column in compared {
                for (hash, &cell) in hashes.iter_mut().zip(&columns[column.id]) {
                    *hash = combine_hashes(*hash, get_bits(column, cell));
                }
            }
            hashes
        }
        let content =
            extend_hashes(vec![0; row_count], (columns, &self.content), |_, it| it.to_bits());
        let verbatim =
            extend_hashes(content.clone(), (columns, &self.locators), |_, it| it.to_bits());
        let bands = self.bands.iter().enumerate().map(|(index, band)| {
            extend_hashes(vec![0; row_count], (columns, band), |it, cell| it.quantize(cell, index))
        });
        [content, verbatim].into_iter().chain(bands).collect()
    }
}

/// The rows that share a hash with another row, sorted by hash and then by row.
#[derive(Debug, Default)]
pub struct Collisions(Vec<(u64, usize)>);

impl Collisions {
    pub fn from_hashes(hashes: &[u64]) -> Self {
        // A counting filter discards most unique hashes, which is cheaper than sorting them.
        let slot_count = (hashes.len() * 8).next_power_of_two().max(32);
        let mut filter = vec![0_u64; slot_count / 32];
        let locate = |hash: u64| ((hash >> 5) as usize & (slot_count / 32 - 1), (hash & 31) * 2);
        for &hash in hashes {
            let (word, shift) = locate(hash);
            filter[word] |= (filter[word] >> shift & 1) << (shift + 1) | 1 << shift;
        }
        let candidates = hashes.iter().copied().zip(0..).filter(|&(hash, _)| {
            let (word, shift) = locate(hash);
            filter[word] >> shift & 2 != 0
        });
        let mut candidates: Vec<_> = candidates.collect();
        candidates.sort_unstable();
        let groups = candidates.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1);
        Self(groups.flatten().copied().collect())
    }

    pub fn list_groups(&self) -> impl Iterator<Item = impl Iterator<Item = usize> + Clone> {
        self.0.chunk_by(|a, b| a.0 == b.0).map(|group| group.iter().map(|&(_, row)| row))
    }
}
