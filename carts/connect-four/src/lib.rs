//! Connect Four, a Cartwheel cart.

pub mod solver;
