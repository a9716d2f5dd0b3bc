//! The native half of the SDK's `cartwheel.path`. Cells count from 1 in Lua.

use cartwheel_core::Machine;
use cartwheel_sdk::kit::{GridCell, Terrain};

use super::read;
use crate::args::Arg;
use crate::vm::{Binding, Call, Held, Result, Val};

/// The most cells in a grid. `path.lua` says the same.
const CELL_LIMIT: i64 = 1 << 20;

/// What `require("cartwheel.native")` gives.
pub const BINDINGS: &[Binding] =
    &[Binding::new("path.find", find), Binding::new("path.field", field)];

/// Runs a search of the grid that is the first argument.
fn with_terrain<T>(call: &Call, search: impl FnOnce(&Terrain) -> T) -> Result<T> {
    let grid = call.arg(1, "grid");
    let side =
        |name| grid.value.field(name).as_int().filter(|side| (1..=CELL_LIMIT).contains(side));
    let costs = grid.value.field("costs");
    let size = side("width").zip(side("height"));
    let Some((width, height)) =
        size.filter(|(width, height)| width * height <= CELL_LIMIT && costs.is_table())
    else {
        return Err(grid.must_be("made by path.grid"));
    };
    call.burn((width * height) as usize * 16);
    let cost = |(column, row): GridCell| {
        call.get(costs, i64::from(row) * width + i64::from(column) + 1).as_number()
    };
    let diagonal = grid.value.field("diagonal").as_bool() == Some(true);
    Ok(search(&Terrain { width: width as i32, height: height as i32, diagonal, cost: &cost }))
}

fn cell(column: Arg, row: Arg) -> Result<GridCell> {
    Ok((read::coord(column)?.saturating_sub(1), read::coord(row)?.saturating_sub(1)))
}

fn find(call: &Call, _: &mut Machine) -> Result<(Option<Held>, Option<f64>)> {
    let from = cell(call.arg(2, "column"), call.arg(3, "row"))?;
    let to = cell(call.arg(4, "to_column"), call.arg(5, "to_row"))?;
    let Some((cells, cost)) = with_terrain(call, |terrain| terrain.find(from, to))? else {
        return Ok((None, None));
    };
    let number = |along: i32| Val::from(i64::from(along) + 1);
    let record = |(column, row)| call.record(&[("column", number(column)), ("row", number(row))]);
    Ok((Some(call.hold(cells.into_iter().map(record).collect::<Vec<_>>())), Some(cost)))
}

/// Two lists in reading order: each cell's cost, and its step as `across + 3 * down + 4`.
fn field(call: &Call, _: &mut Machine) -> Result<(Vec<f64>, Vec<i32>)> {
    let list = call.arg(2, "goals");
    let mut goals = Vec::new();
    for goal in call.items(list.table()?) {
        call.burn(16);
        let goal = cell(list.with(goal.field("column")), list.with(goal.field("row")));
        goals.push(goal.map_err(|_| "each goal needs a column and a row")?);
    }
    let flow = with_terrain(call, |terrain| terrain.field(&goals))?;
    Ok(flow.into_iter().map(|(cost, (across, down))| (cost, across + 3 * down + 4)).unzip())
}
