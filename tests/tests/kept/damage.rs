//! Files that are cut short or damaged, a full disk, and two consoles on one cart.

use cartwheel_runtime::platform::Storage;

use crate::computer::{Computer, GAMES, frame, get, notices, play, used_cache};

/// The sum in the restless cart after this many frames.
fn sum_after(frames: u64) -> String {
    get(&mut Computer::restless().played(frames), "sum")
}

#[test]
fn a_log_that_is_cut_anywhere_after_its_files_opens_up_to_the_cut_and_grows_again() {
    let original = Computer::restless();
    original.played(900);
    let key = original.file(".game");
    let bytes = original.storage.read(&key).unwrap();
    let mut lengths = Vec::new();
    for lost in [0, 1, 5, 700, 701, 3000, 6000] {
        original.storage.replace(&key, &bytes[..bytes.len() - lost]).unwrap();
        let mut game = original.continued();
        let length = frame(&game);
        assert_eq!(get(&mut game, "sum"), sum_after(length));
        play(&mut game, 10);
        game.close();
        assert_eq!(original.lengths(), [length + 10]);
        assert_eq!(frame(&original.continued()), length + 10);
        lengths.push(length);
    }
    // A frame takes at least the eight bytes of its checksum, and a record holds a second at most.
    assert!(lengths.is_sorted_by(|a, b| a >= b), "{lengths:?}");
    assert!(
        lengths[0] == 900 && (840..900).contains(&lengths[1]) && lengths[6] >= 900 - 60 - 6000 / 8
    );
}

#[test]
fn damage_in_the_middle_of_a_log_is_told() {
    let computer = Computer::restless();
    computer.played(900);
    let key = computer.file(".game");
    let mut bytes = computer.storage.read(&key).unwrap();
    let middle = bytes.len() - 5000;
    bytes[middle] ^= 1;
    computer.storage.replace(&key, &bytes).unwrap();
    let mut game = computer.continued();
    assert!(notices(&mut game).contains(&format!("last {} frames cannot be", 900 - frame(&game))));
    assert_eq!(get(&mut game, "sum"), sum_after(frame(&game)));
}

#[test]
fn a_cache_or_summary_that_is_damaged_or_gone_gives_way_to_the_log() {
    let expected = sum_after(1500);
    for kind in [".cache", ".summary"] {
        let spoilers: [fn(&mut Vec<u8>); 3] =
            [Vec::clear, |bytes| bytes.truncate(bytes.len() / 2), |bytes| bytes[90] ^= 1];
        for spoil in spoilers {
            let computer = Computer::restless();
            computer.played(1500);
            let mut bytes = computer.storage.read(&computer.file(kind)).unwrap();
            spoil(&mut bytes);
            computer.storage.replace(&computer.file(kind), &bytes).unwrap();
            assert_eq!(computer.lengths(), [1500]);
            let mut game = computer.continued();
            assert_eq!((frame(&game), used_cache(&game)), (1500, kind != ".cache"));
            assert_eq!((get(&mut game, "sum"), notices(&mut game)), (expected.clone(), "".into()));
        }
    }
}

#[test]
fn only_the_build_that_wrote_a_cache_reads_it() {
    let mut computer = Computer::restless();
    computer.played(1500);
    assert!(used_cache(&computer.continued()));
    computer.source.platform.build = Some(77);
    let game = computer.continued();
    assert_eq!((frame(&game), used_cache(&game)), (1500, false));
}

#[test]
fn a_cache_of_a_future_that_was_dropped_is_not_used() {
    let computer = Computer::restless();
    let mut game = computer.new_game();
    play(&mut game, 1500);
    // The cache that follows an edit is of that very frame.
    game.edit("main.lua", computer.text("main.lua").replace("STEP = 1", "STEP = 5").as_bytes())
        .unwrap();
    game.keep_now();
    let stale = computer.storage.read(&computer.file(".cache")).unwrap();
    game.rewind(100);
    game.edit("main.lua", computer.text("main.lua").as_bytes()).unwrap();
    play(&mut game, 100);
    game.close();
    computer.storage.replace(&computer.file(".cache"), &stale).unwrap();
    let mut game = computer.continued();
    assert_eq!((used_cache(&game), get(&mut game, "total")), (false, "1500".into()));
}

#[test]
fn a_game_that_cannot_be_read_is_named_and_left_and_the_one_before_it_goes_on() {
    for (start, why) in [("cartwheel game 2\n", "from a newer Cartwheel"), ("junk", "is damaged")] {
        let computer = Computer::restless();
        computer.played(100);
        let older = computer.storage.list(GAMES);
        computer.played(200);
        let files = computer.storage.list(GAMES);
        let newer = files.iter().find(|file| file.ends_with(".game") && !older.contains(file));
        let key = format!("{GAMES}/{}", newer.unwrap());
        computer.storage.replace(&key, start.as_bytes()).unwrap();

        let mut game = computer.continued();
        let told = notices(&mut game);
        assert!(told.contains(&key) && told.contains(why), "{told}");
        assert_eq!(frame(&game), 100);
        game.close();
        assert_eq!(computer.storage.read(&key).unwrap(), start.as_bytes());
    }
}

#[test]
fn a_full_disk_drops_no_game_and_what_waited_is_written_when_there_is_room() {
    let computer = Computer::restless();
    for length in [110, 120, 130, 140, 150] {
        computer.played(length);
    }
    let mut game = computer.continued();
    computer.storage.set_full(true);
    play(&mut game, 200);
    game.restart();
    play(&mut game, 300);
    assert_eq!(notices(&mut game).matches("the game cannot be kept").count(), 1);
    assert_eq!(computer.lengths(), [150, 140, 130, 120, 110]);

    computer.storage.set_full(false);
    game.close();
    assert_eq!(computer.lengths(), [300, 350, 140, 130, 120]);
    assert_eq!(get(&mut computer.continued(), "sum"), sum_after(300));
}

#[test]
fn two_consoles_that_continue_one_game_leave_two_and_the_second_is_marked() {
    let computer = Computer::restless();
    computer.played(100);
    let mut consoles = [computer.continued(), computer.continued()];
    for _ in 0..10 {
        for (game, frames) in consoles.iter_mut().zip([70, 90]) {
            play(game, frames);
            assert_eq!(notices(game), "");
        }
    }
    assert_eq!(consoles.each_mut().map(|game| get(game, "marked")), ["false", "true"]);
    for game in &mut consoles {
        game.close();
    }
    assert_eq!(computer.lengths(), [1000, 800]);
    assert_eq!(get(&mut computer.continued(), "sum"), sum_after(1000));
}

#[test]
fn a_game_that_another_console_drops_is_written_again() {
    let computer = Computer::restless();
    let mut game = computer.new_game();
    play(&mut game, 70);
    for length in [110, 120, 130, 140, 150] {
        computer.played(length);
    }
    play(&mut game, 30);
    game.close();
    assert_eq!(computer.lengths()[0], 100);
    assert_eq!(get(&mut computer.continued(), "sum"), sum_after(100));
}
