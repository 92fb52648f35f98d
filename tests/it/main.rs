//! The behaviour tests, in one binary so that they link once.

mod conformance;
mod diagnostics;
mod projects;
mod registry;
mod request;
mod scratch;
mod ways_in;
