//! From a damaged line to its ranked readings.
