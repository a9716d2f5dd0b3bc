//! A plugin puts calls off and remembers answers, and a linked cart does neither. No cart may be able
//! to tell which it is.

use std::panic::Location;

use cartwheel_core::{Machine, Random};
use cartwheel_sdk::Value;
use cartwheel_sdk::gfx::{HEIGHT, WIDTH};
use cartwheel_sdk::protocol::{Call, Pipe};

use super::{LOADING_CALLS, new_machine, valid_calls};
use crate::rust::calls::apply;

fn loaded_machine() -> Machine {
    let mut machine = new_machine();
    for call in valid_calls().into_iter().take(LOADING_CALLS) {
        apply(call, Some(&mut machine)).unwrap();
    }
    machine
}

/// The picture and the sound of the frame, and the generator's next number.
fn frame(mut machine: Machine) -> impl PartialEq {
    machine.gfx.end_frame();
    let mut rgba = vec![0; (WIDTH * HEIGHT * 4) as usize];
    machine.gfx.write_rgba(&mut rgba);
    (rgba, machine.audio.render().mix(1.0, 1.0), machine.random.bits())
}

/// Makes the calls both ways, and returns how many round trips the plugin needed.
fn assert_alike(start: &Machine, calls: &[&Call]) -> usize {
    let mut linked = start.clone();
    let mut remote = start.clone();
    let mut trips = 0;
    let mut exchange = |batch: Vec<Call>| {
        trips += 1;
        let mut answer = Value::Nil;
        for (index, call) in batch.into_iter().enumerate() {
            answer = apply(call, Some(&mut remote)).map_err(|why| (index, why))?;
        }
        Ok(answer)
    };
    let mut pipe = Pipe::new(&mut exchange);
    for (index, &call) in calls.iter().enumerate() {
        // A refusal would end the frame, as when an image is drawn into itself.
        let Ok(expected) = apply(call.clone(), Some(&mut linked)) else { continue };
        let answer = pipe.call(call.clone(), Location::caller()).unwrap();
        assert_eq!(answer, expected, "the last of {:?}", &calls[index.saturating_sub(5)..=index]);
    }
    pipe.finish().unwrap();
    assert!(frame(linked) == frame(remote), "the frames differ after {calls:?}");
    trips
}

#[test]
fn no_call_leaves_a_stale_answer_to_any_other() {
    let start = loaded_machine();
    let calls = valid_calls();
    for question in &calls {
        for change in &calls {
            assert_alike(&start, &[question, change, question]);
        }
    }
}

#[test]
fn long_runs_of_random_calls_give_the_same_answers_and_frames() {
    let start = loaded_machine();
    let calls = valid_calls();
    for seed in 0..50 {
        let mut random = Random::new(seed);
        let mut pick = || &calls[random.between(0, calls.len() as i64 - 1) as usize];
        assert_alike(&start, &Vec::from_iter((0..1000).map(|_| pick())));
    }
}

#[test]
fn drawing_between_lookups_costs_no_round_trips() {
    let rule = Call::RulesGet("width".into());
    let rect = Call::Rect(1, 2, 3, 4, 5.into());
    // One trip for the first answer, and one for the drawing at the end of the frame.
    assert_eq!(assert_alike(&loaded_machine(), &[&rule, &rect].repeat(100)), 2);
}
