//! A board of any shape, kept as counts of discs in every line that could win on it.

use crate::board::{Board, Cell, DIRECTIONS, MAX_SIDE};

/// A set of cells. Each column has a spare bit above its rows.
pub type Cells = u128;

const STRIDE: i32 = MAX_SIDE + 1;
/// What a line that only one side holds is worth, by the discs that it still lacks.
const LINE_WORTH: [i32; 5] = [0, 14, 7, 2, 1];
/// What a threat is worth if it falls to its owner when the rest of the board has filled up.
const TIMELY_THREAT: i32 = 70;

fn bit((column, row): Cell) -> Cells {
    1 << (column * STRIDE + row)
}

pub fn column_cells(column: i32) -> Cells {
    ((1 << MAX_SIDE) - 1) << (column * STRIDE)
}

/// What changes with each move. Side 0 moved first.
#[derive(Clone, Copy, Default)]
pub struct Node {
    /// Unique to the position.
    pub key: Cells,
    filled: Cells,
    /// The empty cells that would win for each side.
    threats: [Cells; 2],
    /// The worth of side 0's lines, less side 1's.
    balance: i32,
    side: usize,
}

impl Node {
    /// The cells that would win for the side to move.
    pub fn my_threats(&self) -> Cells {
        self.threats[self.side]
    }

    pub fn their_threats(&self) -> Cells {
        self.threats[1 - self.side]
    }
}

pub struct Lines {
    connect: u8,
    board: Cells,
    bottom: Cells,
    /// The rows that fall to each side if a column is left until last.
    timely: [Cells; 2],
    cells: Vec<Cells>,
    counts: Vec<[u8; 2]>,
    /// By a cell's bit, the lines through it.
    through: Vec<Vec<usize>>,
}

impl Lines {
    /// The lines of `board`, and its position.
    pub fn of(board: &Board) -> (Self, Node) {
        let shape = board.shape();
        let mut lines = Self {
            connect: shape.connect as u8,
            board: 0,
            bottom: (0..shape.width).map(|column| bit((column, 0))).sum(),
            timely: [0; 2],
            cells: Vec::new(),
            counts: Vec::new(),
            through: vec![Vec::new(); Cells::BITS as usize],
        };
        for (column, row) in (0..shape.width).flat_map(|x| (0..shape.height).map(move |y| (x, y))) {
            lines.board |= bit((column, row));
            let played_before = (shape.width - 1) * shape.height + row;
            lines.timely[played_before as usize % 2] |= bit((column, row));
            for (dx, dy) in DIRECTIONS {
                let line = (0..shape.connect).map(|step| (column + step * dx, row + step * dy));
                if line.clone().all(|cell| shape.holds(cell)) {
                    lines.add(line.map(bit).collect());
                }
            }
        }
        let side_of = |player| usize::from(player != board.player_after(0));
        let mut node = Node::default();
        for disc in board.discs() {
            node.side = side_of(disc.player);
            node = lines.play(&node, bit(disc.cell));
        }
        node.side = side_of(board.turn());
        (lines, node)
    }

    fn add(&mut self, line: Vec<Cells>) {
        for cell in &line {
            self.through[cell.trailing_zeros() as usize].push(self.cells.len());
        }
        self.cells.push(line.into_iter().sum());
        self.counts.push([0; 2]);
    }

    /// The lowest empty cell of each open column.
    pub fn playable(&self, node: &Node) -> Cells {
        (node.filled + self.bottom) & self.board
    }

    /// The playable cells after which the opponent cannot win at once.
    pub fn safe(&self, node: &Node) -> Cells {
        let playable = self.playable(node);
        let candidates = match playable & node.their_threats() {
            0 => playable,
            block if block & (block - 1) == 0 => block,
            _ => 0,
        };
        candidates & !(node.their_threats() >> 1)
    }

    /// Plays `cell`, which must be [taken back](Self::take_back) before `from` is used again.
    pub fn play(&mut self, from: &Node, cell: Cells) -> Node {
        let side = from.side;
        let filled = from.filled | cell;
        let worth = |held: u8| match held {
            0 => 0,
            _ => LINE_WORTH[usize::from(self.connect - held).min(LINE_WORTH.len() - 1)],
        };
        let mut threats = from.threats;
        let mut gain = 0;
        for &line in &self.through[cell.trailing_zeros() as usize] {
            let mine = self.counts[line][side];
            let theirs = self.counts[line][1 - side];
            self.counts[line][side] += 1;
            if theirs == 0 {
                gain += worth(mine + 1) - worth(mine);
                if mine + 2 == self.connect {
                    threats[side] |= self.cells[line];
                }
            } else if mine == 0 {
                gain += worth(theirs);
            }
        }
        Node {
            key: from.key + (cell << side),
            filled,
            threats: threats.map(|cells| cells & !filled),
            balance: from.balance + if side == 0 { gain } else { -gain },
            side: 1 - side,
        }
    }

    pub fn take_back(&mut self, from: &Node, cell: Cells) {
        for &line in &self.through[cell.trailing_zeros() as usize] {
            self.counts[line][from.side] -= 1;
        }
    }

    /// A guess at how well the side to move stands.
    pub fn estimate(&self, node: &Node) -> i32 {
        let mut balance = node.balance;
        let timely = [0, 1].map(|side| node.threats[side] & self.timely[side]);
        // Only the lowest in each column counts, since the game ends there.
        let stops = timely[0] | timely[1] | (self.bottom << MAX_SIDE);
        let lowest = stops & !(stops - self.bottom) & !self.playable(node);
        if lowest & self.board != 0 {
            let [first, second] = timely.map(|cells| (cells & lowest).count_ones() as i32);
            balance += TIMELY_THREAT * (first - second);
        }
        if node.side == 0 { balance } else { -balance }
    }
}
