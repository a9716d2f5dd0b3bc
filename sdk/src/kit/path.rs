//! Ways across a grid: the best one between two cells (A*), or the cost from every cell to the nearest
//! goal (a flow field).

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

/// A column and a row, from 0.
pub type GridCell = (i32, i32);

/// The straight steps come first.
const STEPS: [GridCell; 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// A grid to find ways across.
pub struct Terrain<'a> {
    /// How many columns it has.
    pub width: i32,
    /// How many rows it has.
    pub height: i32,
    /// Whether a step may go diagonally. It costs √2 times as much, and never cuts a wall's corner.
    pub diagonal: bool,
    /// What it costs to step into a cell of the grid: 1 or more, or `None` for a wall.
    pub cost: &'a dyn Fn(GridCell) -> Option<f64>,
}

impl Terrain<'_> {
    /// The cells of a cheapest way, after `from` and up to `to`, and its cost. `from` may be a wall.
    pub fn find(&self, from: GridCell, to: GridCell) -> Option<(Vec<GridCell>, f64)> {
        self.index(from)?;
        let (costs, next) = self.search(&[to], Some(from));
        let cost = Some(costs[self.index(from)?]).filter(|cost| cost.is_finite())?;
        let mut cells = Vec::new();
        let mut cell = from;
        while cell != to {
            let step = STEPS[usize::from(next[self.index(cell)?])];
            cell = (cell.0 - step.0, cell.1 - step.1);
            cells.push(cell);
        }
        Some((cells, cost))
    }

    /// For each cell in reading order, the cost of the way to the nearest goal and its first step.
    /// A cell with no way has an infinite cost, and neither it nor a goal has a step.
    pub fn field(&self, goals: &[GridCell]) -> Vec<(f64, GridCell)> {
        let (costs, next) = self.search(goals, None);
        let flow = |(cost, step): (f64, u8)| {
            let (across, down) = STEPS[usize::from(step)];
            (cost, if cost > 0.0 && cost.is_finite() { (-across, -down) } else { (0, 0) })
        };
        costs.into_iter().zip(next).map(flow).collect()
    }

    /// Spreads out from the goals, and ends at `start` if there is one. It gives each cell's cost so far,
    /// and the step by which the search reached it.
    fn search(&self, goals: &[GridCell], start: Option<GridCell>) -> (Vec<f64>, Vec<u8>) {
        let count = self.width.max(0) as usize * self.height.max(0) as usize;
        let mut costs = vec![f64::INFINITY; count];
        let mut next = vec![0; count];
        // Positive floats sort as their bits do. Of equal estimates, the one that has come furthest
        // goes first, which keeps the search narrow across open ground.
        let entry = |cost: f64, cell: GridCell| {
            let estimate = cost + start.map_or(0.0, |start| self.least_cost(cell, start));
            (Reverse(estimate.to_bits()), cost.to_bits(), cell)
        };
        let mut open = BinaryHeap::new();
        for &goal in goals {
            if let Some(index) = self.index(goal).filter(|_| self.cost_of(goal).is_some()) {
                costs[index] = 0.0;
                open.push(entry(0.0, goal));
            }
        }

        while let Some((_, cost, cell)) = open.pop() {
            let cost = f64::from_bits(cost);
            if Some(cell) == start {
                break;
            }
            // A cheaper way to it may have been found since. A way can begin in a wall, but not cross one.
            let is_best = self.index(cell).is_some_and(|index| costs[index] == cost);
            let Some(price) = self.cost_of(cell).filter(|_| is_best) else { continue };
            for (number, &(across, down)) in (0..).zip(&STEPS[..if self.diagonal { 8 } else { 4 }])
            {
                let neighbour = (cell.0 + across, cell.1 + down);
                let Some(index) = self.index(neighbour) else { continue };
                let is_diagonal = across != 0 && down != 0;
                let total = cost + if is_diagonal { price * SQRT_2 } else { price };
                let corners = [(neighbour.0, cell.1), (cell.0, neighbour.1)];
                if total < costs[index]
                    && !(is_diagonal
                        && corners.iter().any(|&corner| self.cost_of(corner).is_none()))
                {
                    costs[index] = total;
                    next[index] = number;
                    open.push(entry(total, neighbour));
                }
            }
        }
        (costs, next)
    }

    fn index(&self, (column, row): GridCell) -> Option<usize> {
        let is_inside = (0..self.width).contains(&column) && (0..self.height).contains(&row);
        is_inside.then(|| row as usize * self.width as usize + column as usize)
    }

    /// The search relies on no cell costing less than 1.
    fn cost_of(&self, cell: GridCell) -> Option<f64> {
        (self.cost)(cell).map(|cost| cost.max(1.0))
    }

    fn least_cost(&self, a: GridCell, b: GridCell) -> f64 {
        let across = f64::from(a.0.abs_diff(b.0));
        let down = f64::from(a.1.abs_diff(b.1));
        across + down - if self.diagonal { (2.0 - SQRT_2) * across.min(down) } else { 0.0 }
    }
}
