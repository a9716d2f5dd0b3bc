//! A Cartwheel cart.
