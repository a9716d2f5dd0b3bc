-- A saved game of version 1. Every later version of the cart must continue it: never change it.
return {
  version = 1,
  preset = "default",
  mode = "ultra",
  frames = 1800,
  marked = false,
  games = {
    {
      board = { width = 10, height = 20, rows = { "JJJ...LLOO", "J......LOO" } },
      piece = { kind = "T", turn = 2, x = 4, y = 9, kick = 0, fall = 0.25, lowest = 9, rest = 0, resets = 0, landed = false },
      queue = { "S", "Z", "I", "O", "L", "T" },
      held = "I",
      hold_used = true,
      randomiser = { seed = 1234567, bag = { "I", "S", "Z", "J" } },
      garbage = { seed = 7654321, holes = {} },
      streak = { clears = 1, difficult = true },
      start_level = 1,
      level = 1,
      score = 4321,
      lines = 12,
      pieces = 34,
      tetrises = 2,
      spins = 1,
      best_combo = 3,
      sent = 0,
    },
  },
}
