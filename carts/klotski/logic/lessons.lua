-- Five easy layouts that teach the game, one idea each. The solver confirms each par.

---@type klotski.Layout[]
return {
  {
    name = "The Open Gate",
    par = 1,
    board = "CC.a CC.a b..d b..d e..f",
    teaching = "Take Cao Cao and slide him to the gate. Even round a corner, it is one move.",
  },
  {
    name = "Stand Aside",
    par = 3,
    board = "aCCb aCCb .de. f..g f..g",
    teaching = "Clear the road first. A soldier fits in any gap.",
  },
  {
    name = "Past Guan Yu",
    par = 4,
    board = ".CC. .CC. abb. a..d e..d",
    teaching = "Guan Yu is too wide to stand aside. Let him go up past Cao Cao.",
  },
  {
    name = "Two Gaps",
    par = 8,
    board = "abde fCCe fCCg h..g hijk",
    teaching = "A big piece needs both gaps side by side. Keep them together.",
  },
  {
    name = "A Step Back",
    par = 9,
    board = "abde ..de CCff CCg. .hii",
    teaching = "Sometimes Cao Cao must step back to let others by.",
  },
}
