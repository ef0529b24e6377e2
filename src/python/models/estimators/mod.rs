//! Estimators: fitting, predicting, scoring and model selection.

pub mod fitting;
pub mod forecasts;
pub mod members;
pub mod methods;
pub mod pipelines;
pub mod scores;
pub mod selection;
pub mod stopping;
pub mod subclasses;
pub mod training;
pub mod tuners;
pub mod validation;
