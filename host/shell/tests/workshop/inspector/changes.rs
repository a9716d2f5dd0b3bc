//! Finding when a value last changed.

use super::*;

const CART: &str = "
local still, door, bag, ring = 1, 'shut', { 1, 2 }, {}
ring.next = { next = ring, n = 0 }
function _update()
  local frame = sys.frame() + 1
  if frame == 30 or frame == 200 then door = 'open' end
  if frame == 40 or frame == 201 then door = 'shut' end
  if frame == 70 then boss = { health = 9 } end
  if frame == 90 then ring.next.n = 1 end
  bag = { 1, frame < 120 and 2 or 3 }
end";

#[track_caller]
fn last_change(rig: &mut Rig, expression: &str) -> Option<u64> {
    game(rig).last_change(expression).unwrap().frame
}

#[test]
fn the_last_change_is_found_and_the_game_stays_where_it_was() {
    let mut rig = open(CART);
    run_to(&mut rig, 500);
    let change = game(&mut rig).last_change("door").unwrap();
    assert_eq!((change.frame, change.value), (Some(201), Value::Text("shut".into())));
    assert_eq!(last_change(&mut rig, "bag"), Some(120));
    assert_eq!(last_change(&mut rig, "ring"), Some(90));
    assert_eq!(last_change(&mut rig, "boss.health"), Some(70));
    assert_eq!(last_change(&mut rig, "still"), Some(0));
    assert_eq!(last_change(&mut rig, "sys.frame()"), Some(500));
    assert!(game(&mut rig).last_change("nothing.here").is_err());
    assert!(game(&mut rig).last_change("still = 2").is_err());
    assert_eq!(session(&rig).frame(), 500);

    for (frame, found) in [(201, 201), (200, 200), (199, 40), (29, 0)] {
        game(&mut rig).seek(frame);
        assert_eq!(last_change(&mut rig, "door"), Some(found));
        assert_eq!((session(&rig).frame(), session(&rig).head()), (frame, 500));
    }
}

#[test]
fn a_change_is_found_on_either_side_of_any_snapshot() {
    let mut rig = open("function _update() frame = sys.frame() + 1 end");
    run_to(&mut rig, 130);
    for frame in 1..=130 {
        assert_eq!(last_change(&mut rig, &format!("frame >= {frame} or nil")), Some(frame));
    }
}

#[test]
fn edits_and_commands_count_as_changes() {
    let mut rig = open("speed, lives = 1, 3");
    run_to(&mut rig, 50);
    game(&mut rig).edit("main.lua", b"function _update() end speed, lives = 2, 3").unwrap();
    run_to(&mut rig, 75);
    game(&mut rig).evaluate("lives = 9").unwrap();
    game(&mut rig).evaluate("lives = 3").unwrap();
    run_to(&mut rig, 200);
    assert_eq!(last_change(&mut rig, "speed"), Some(50));
    assert_eq!(last_change(&mut rig, "lives"), Some(75));
}

#[test]
fn a_very_deep_or_much_shared_table_can_be_compared() {
    let mut rig = open(
        "for i = 1, 50000 do list = { list } end
        for i = 1, 60 do shared = { shared, shared } end",
    );
    rig.click("shared");
    rig.click("Last change");
    wait_for_search(&mut rig);
    rig.sees("No change since the cart loaded");
    assert_eq!(last_change(&mut rig, "list"), Some(0));
}

#[test]
fn the_inspector_jumps_from_change_to_change_and_back_with_nothing_lost() {
    let mut rig = open(CART);
    play_to(&mut rig, 1500);
    rig.click("door");
    rig.click("Last change");
    // The game goes on during a long search.
    rig.sees("Searching history");
    wait_for_search(&mut rig);
    let head = session(&rig).head();
    assert!(head > 1520);
    rig.tick(30);
    assert_eq!(session(&rig).frame(), 201);

    rig.click("Earlier change");
    wait_for_search(&mut rig);
    assert_eq!(session(&rig).frame(), 200);
    rig.sees("\"open\"");

    rig.click("Back to now");
    assert_eq!(session(&rig).frame(), head);
    rig.click("Hold the game still");
    assert!(session(&rig).frame() > head);
    assert!(!session(&rig).machine().marked);
    assert_replay_verifies(&mut rig);
}

#[test]
fn a_search_ends_when_it_is_stopped_or_its_history_is_dropped() {
    let interruptions: [fn(&mut Rig); 3] = [
        |rig| rig.click("Stop searching"),
        |rig| game(rig).rewind(1200),
        |rig| game(rig).restart(),
    ];
    for interrupt in interruptions {
        let mut rig = open(CART);
        play_to(&mut rig, 1500);
        rig.click("door");
        rig.click("Last change");
        interrupt(&mut rig);
        wait_for_search(&mut rig);
        assert_eq!(session(&rig).frame(), session(&rig).head());
    }
}
