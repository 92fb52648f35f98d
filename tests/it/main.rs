//! The behaviour tests, in one binary so that they link once.

mod conformance;
mod findings;
mod limits;
mod manifest;
mod revisions;
mod rollouts;
mod scratch;
mod skills;
