//! Finds decisions.
