//! The pieces that the console's screens are made of.

mod area;
mod buttons;
mod chime;
mod entry;
mod hints;
mod icons;
mod list;
mod notices;
mod painter;
mod row;
pub mod theme;
mod timebar;
mod wheel;

pub use area::Area;
pub use buttons::ButtonRow;
pub use chime::{Chime, Chimes, Preview};
pub use entry::{Edit, Entry};
pub use hints::Hints;
pub use icons::Icon;
pub use list::{List, ROW, Response, TALL_ROW};
pub use notices::{Notices, Tone};
pub use painter::{LINE, Painter, shortened, width_of, wrapped};
pub use row::{Change, Row, Widget};
pub use timebar::{Timebar, clock};
pub use wheel::draw_wheel;
