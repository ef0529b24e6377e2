//! Rules about validation that leaks nothing but is less informative than it could be.

mod no_holdout;
mod no_refit;
mod single_split_selection;
mod test_reused;
mod unpaired_comparison;

use super::reporter::Reporter;
use crate::flow::Flow;

pub fn check(flow: &mut Flow<'_>, out: &mut Reporter<'_>) {
    no_holdout::check(flow, out);
    test_reused::check(flow, out);
    single_split_selection::check(flow, out);
    unpaired_comparison::check(flow, out);
    no_refit::check(flow, out);
}
