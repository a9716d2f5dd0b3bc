//! The sound card and gamepads.
