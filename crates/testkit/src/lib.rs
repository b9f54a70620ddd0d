//! What the tests, fuzz targets, examples and benchmarks share.
