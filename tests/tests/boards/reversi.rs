use crate::{printed, table};

/// A forced pass uses a ply, and a finished game is one leaf.
const COUNT_LEAVES: &str = r#"
local board, game = require("logic.board"), require("logic.game")
local function leaves(own, others, empty, depth, passed)
  if depth == 0 then return 1 end
  local moves, count = board.moves(own, others, empty), 0
  if moves == 0 then return passed and 1 or leaves(others, own, empty, depth - 1, true) end
  if depth == 1 then return board.count(moves) end
  for _, square in ipairs(board.list(moves)) do
    local flips = board.flips(own, others, square)
    count = count + leaves(others ~ flips, own | flips | square, empty ~ square, depth - 1)
  end
  return count
end
local own, others, empty = game.sets(game.new(8))
for depth = 1, 10 do print(leaves(own, others, empty, depth)) end
"#;

#[test]
#[ignore = "needs CARTWHEEL_TEST_DATA"]
fn move_counts_match_the_published_ones_to_depth_10() {
    let expected: Vec<_> = table("reversi/perft.tsv").into_iter().map(|r| r[1].clone()).collect();
    assert_eq!(printed("reversi", COUNT_LEAVES), expected[..10]);
}
