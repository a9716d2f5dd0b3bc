//! The machine, its session and its history. No files, clock, window or unsafe code.

#![forbid(unsafe_code)]
