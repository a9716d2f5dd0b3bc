use cartwheel_core::pad::PadButton::{self, *};

use super::database::LINES;
use super::mapping::{AxisRange, Controls, Mapping};
use crate::pads::seats::Axis;
use crate::pads::seats::Report::{self, Key, Moved};

const FIRST_BUTTON: u16 = 0x120;
const FIRST_HAT: u16 = 0x10;

fn stick(code: u16) -> AxisRange {
    AxisRange { code, least: 0, most: 256, is_filtered: true }
}

fn hat(code: u16) -> AxisRange {
    AxisRange { code, least: -1, most: 1, is_filtered: false }
}

/// A device with this GUID, whose buttons, hats and axes are numbered straight through.
fn device(guid: &str) -> Controls {
    let byte = |index: usize| u8::from_str_radix(&guid[index * 2..][..2], 16).unwrap();
    let word = |index: usize| u16::from_le_bytes([byte(index * 2), byte(index * 2 + 1)]);
    let mut controls = Controls {
        bus: word(0),
        keys: (FIRST_BUTTON..0x2ff).collect(),
        axes: (0..FIRST_HAT).map(stick).chain((FIRST_HAT..0x18).map(hat)).collect(),
        ..Controls::default()
    };
    // One with no vendor has the start of its name there.
    if word(3) == 0 && word(5) == 0 {
        (controls.vendor, controls.product, controls.version) = (word(2), word(4), word(6));
    } else {
        controls.name = (4..16).map(byte).filter(|&byte| byte != 0).map(char::from).collect();
    }
    controls
}

/// Works what a line calls `b3`, `h0.4`, `a2` or `-a1` on such a device.
fn work(mapping: &mut Mapping, source: &str) -> Vec<Report> {
    let number =
        |text: &str| text.trim_matches(|c: char| !c.is_ascii_digit()).parse::<u16>().unwrap();
    match source.split_once('.') {
        Some((hat, direction)) => {
            let (axis, value) =
                [(1, -1), (0, 1), (1, 1), (0, -1)][number(direction).ilog2() as usize];
            mapping.axis(FIRST_HAT + 2 * number(hat) + axis, value)
        }
        None if source.starts_with('b') => mapping.key(FIRST_BUTTON + number(source), true),
        None if source.starts_with('-') != source.ends_with('~') => mapping.axis(number(source), 0),
        None => mapping.axis(number(source), 256),
    }
}

#[test]
fn every_pad_in_the_database_has_its_buttons_and_directions_where_its_line_says() {
    let expected = [
        ("a", Key(South, true)),
        ("b", Key(East, true)),
        ("start", Key(Start, true)),
        ("dpup", Key(Up, true)),
        ("dpleft", Key(Left, true)),
        ("righttrigger", Key(R2, true)),
        ("lefty", Moved(Axis::StickY, 1.0)),
        ("-leftx", Moved(Axis::StickX, -1.0)),
    ];
    // SDL's own stand-ins, such as `xinput`, have no GUID.
    let lines: Vec<_> = LINES.lines().filter(|line| line.find(',') == Some(32)).collect();
    assert!(lines.len() > 700);
    let mut wrong = Vec::new();
    for line in lines {
        for (name, source) in line.split(',').filter_map(|field| field.split_once(':')) {
            let Some((_, report)) = expected.iter().find(|known| known.0 == name) else { continue };
            let mut mapping = Mapping::of(&device(line), "").unwrap();
            if !work(&mut mapping, source).contains(report) {
                wrong.push(format!("{name}:{source} of {line:.70}"));
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}

/// The codes are those of the kernel's hid-steam driver.
fn steam_deck(version: u16) -> Controls {
    let keys = [0x121, 0x122, 0x126, 0x130, 0x131, 0x133, 0x134].into_iter().chain(0x136..=0x13e);
    Controls {
        bus: 3,
        vendor: 0x28de,
        product: 0x1205,
        version,
        keys: keys.chain(0x220..=0x223).chain(0x2c0..=0x2c3).collect(),
        axes: [0, 1, 3, 4].into_iter().chain(0x10..=0x15).map(stick).collect(),
        ..Controls::default()
    }
}

#[test]
fn a_steam_decks_trackpads_press_nothing_whether_or_not_the_database_knows_it() {
    let unknown = Controls { product: 0x1299, ..steam_deck(0x111) };
    for controls in [steam_deck(0x111), steam_deck(0x999), unknown] {
        let mut deck = Mapping::of(&controls, "").unwrap();
        assert_eq!(deck.key(0x130, true), [Key(South, true)]);
        assert_eq!(deck.key(0x220, true), [Key(Up, true)]);
        assert_eq!([deck.key(0x121, true), deck.key(0x122, true)], [[], []]);
        assert_eq!([deck.axis(0x10, 256), deck.axis(0x13, 0)], [[], []]);
    }
    let mut deck = Mapping::of(&steam_deck(0x111), "").unwrap();
    assert_eq!(deck.axis(0x15, 256), [Key(L2, true)]);
}

#[test]
fn the_players_own_line_comes_before_the_databases() {
    let own = "junk\n03000000de2800000512000011010000,Mac,a:b9,platform:Mac OS X,\n\
               0300f617DE2800000512000011010000,Swapped,a:b4,b:b3,x:,y:b999,leftx:é,";
    let mut deck = Mapping::of(&steam_deck(0x111), own).unwrap();
    assert_eq!(
        [deck.key(0x130, true), deck.key(0x131, true)],
        [[Key(East, true)], [Key(South, true)]]
    );
}

#[test]
fn an_axis_that_is_two_buttons_lets_go_of_one_before_it_presses_the_other() {
    let guid = "03000000aaaa0000bbbb000001000000";
    let own = format!("{guid},Pad,dpleft:-a0,dpright:+a0,-lefty:b0,+lefty:b1");
    let mut pad = Mapping::of(&device(guid), &own).unwrap();
    assert_eq!(pad.axis(0, 0), [Key(Right, false), Key(Left, true)]);
    assert_eq!(pad.axis(0, 256), [Key(Left, false), Key(Right, true)]);
    assert_eq!(pad.key(FIRST_BUTTON, true), [Moved(Axis::StickY, -1.0)]);
    assert_eq!(pad.key(FIRST_BUTTON + 1, true), [Moved(Axis::StickY, 0.0)]);
}

#[test]
fn an_unknown_pad_has_every_button_that_the_kernel_names() {
    let pressed = |vendor, keys: std::ops::Range<u16>| -> Vec<PadButton> {
        let controls = Controls { vendor, keys: keys.clone().collect(), ..Controls::default() };
        let mut pad = Mapping::of(&controls, "").unwrap();
        let button = |report| if let Key(button, true) = report { button } else { panic!() };
        keys.flat_map(|code| pad.key(code, true)).map(button).collect()
    };
    assert_eq!(pressed(0x045e, 0x130..0x13a), [South, East, C, West, North, Z, L, R, L2, R2]);
    assert_eq!(pressed(0x054c, 0x130..0x135), [South, East, C, North, West]);
    assert_eq!(pressed(0x0079, 0x120..0x124), [North, East, South, West]);
}

#[test]
fn a_keyboard_and_a_known_pads_touchpad_are_no_pads() {
    for keys in [vec![1, 30, 57], vec![0x110, 0x145, 0x14a], vec![]] {
        assert!(Mapping::of(&Controls { keys, ..steam_deck(0x111) }, "").is_none());
    }
}
