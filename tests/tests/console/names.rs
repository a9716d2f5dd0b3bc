//! Which cart a name means, and which carts are on the shelf.

use cartwheel_tests::Desk;

#[test]
fn a_folder_wins_over_the_built_in_game_of_its_name() {
    let desk = Desk::new();
    desk.run("new snake").ok();
    desk.write("snake/main.lua", "\nif then");
    for command in ["test snake", "check snake", "pack snake -o a.cart", "export snake -o a"] {
        desk.run(command).fails(1, "main.lua:2: ");
    }
    std::fs::remove_file(desk.path("snake/main.lua")).unwrap();
    desk.run("run snake --headless --frames 1").fails(1, "no file \"main.lua\"");
}

#[test]
fn a_folder_or_file_that_is_no_cart_does_not_hide_an_id() {
    let desk = Desk::with(&[("snake/notes.txt", ""), ("tetris", "a program")]);
    desk.run("run snake --headless --frames 1").ok();
    desk.run("run tetris --headless --frames 1").ok();
}

#[test]
fn every_twin_is_listed_with_where_it_is() {
    let cart = "print('mine') function _draw() end";
    let desk = Desk::with(&[
        ("home/carts/snake.lua", cart),
        ("carts/a-copy/main.lua", "print('copy') function _draw() end"),
        ("carts/a-copy/cart.toml", "id = 'quest'"),
        ("carts/quest/main.lua", cart),
    ]);
    let list = desk.run("list").ok().out;
    let lines = |id: &str| Vec::from_iter(list.lines().filter(|line| line.starts_with(id)));
    let snakes = lines("snake ");
    let quests = lines("quest ");
    assert!(snakes.len() == 2 && quests.len() == 2, "{list}");
    assert!(snakes[0].contains("(built in)") && snakes[1].contains("snake.lua)"), "{list}");
    assert!(quests[0].contains("a-copy)") && quests[1].contains("quest)"), "{list}");
    assert!(!lines("tetris ")[0].contains("(built in)"), "{list}");
    assert_eq!(desk.run("run snake --headless --frames 0").ok().out, "mine\n");
    assert_eq!(desk.run("run quest --headless --frames 0").ok().out, "mine\n");
}
