//! The behaviour tests, in one binary so that they link once.

mod conformance;
mod manifest;
mod request;
mod revisions;
mod rollouts;
mod scratch;
mod skills;
