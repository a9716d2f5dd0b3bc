//! A plain renderer. It asks of every pixel whether each call's rule covers it, and shares no code
//! with the canvas.

use cartwheel_sdk::gfx::*;

type Point = (i64, i64);

pub struct Plain {
    pub width: i64,
    pub pixels: Vec<Option<Color>>,
    pub camera: Point,
    pub clip: Option<[i64; 4]>,
    pub swaps: Vec<(Color, Color)>,
    pub pattern: u16,
}

impl Plain {
    fn is_clipped(&self, (x, y): Point) -> bool {
        self.clip.is_some_and(|[left, top, w, h]| !in_box((x - left, y - top), w, h))
    }

    /// Gives each pixel the colour that `rule` gives its place in the world, if any.
    pub fn paint(&mut self, rule: impl Fn(Point) -> Option<Color>) {
        for index in 0..self.pixels.len() {
            let (x, y) = (index as i64 % self.width, index as i64 / self.width);
            let in_pattern = self.pattern >> (15 - (y % 4 * 4 + x % 4)) & 1 == 1;
            if let Some(color) = rule((x + self.camera.0, y + self.camera.1))
                && in_pattern
                && !self.is_clipped((x, y))
            {
                let swap = self.swaps.iter().rfind(|swap| swap.0 == color);
                self.pixels[index] = Some(swap.map_or(color, |swap| swap.1));
            }
        }
    }

    pub fn shape(&mut self, color: Color, covers: impl Fn(Point) -> bool) {
        self.paint(|point| covers(point).then_some(color));
    }

    pub fn border(&mut self, color: Color, covers: impl Fn(Point) -> bool) {
        self.shape(color, |point| covers(point) && !sides(point).into_iter().all(&covers));
    }

    pub fn flood(&mut self, (x, y): Point, color: Color) {
        let camera = self.camera;
        let height = self.pixels.len() as i64 / self.width;
        let at = |(x, y): Point| {
            let open = in_box((x, y), self.width, height) && !self.is_clipped((x, y));
            open.then(|| self.pixels[(y * self.width + x) as usize])
        };
        let start = (x - camera.0, y - camera.1);
        let mut area = std::collections::HashSet::new();
        let mut queue = vec![start];
        while let Some(point) = queue.pop() {
            if at(point).is_some() && at(point) == at(start) && area.insert(point) {
                queue.extend(sides(point));
            }
        }
        self.shape(color, |(x, y)| area.contains(&(x - camera.0, y - camera.1)));
    }

    pub fn blit(&mut self, image: &Image, part: Rect, at: Point, options: &BlitOptions) {
        let scale = f64::from(options.scale);
        let (sin, cos) = f64::from(options.angle).sin_cos();
        let (w, h) = (f64::from(part.width), f64::from(part.height));
        self.paint(|(x, y)| {
            let dx = (x - at.0) as f64 + 0.5 - w * scale / 2.0;
            let dy = (y - at.1) as f64 + 0.5 - h * scale / 2.0;
            let u = ((dx * cos + dy * sin + w * scale / 2.0) / scale).floor();
            let v = ((dy * cos - dx * sin + h * scale / 2.0) / scale).floor();
            in_box((u as i64, v as i64), w as i64, h as i64).then_some(())?;
            let u = if options.flip_x { w - 1.0 - u } else { u };
            let v = if options.flip_y { h - 1.0 - v } else { v };
            let color = image.get(part.x + u as i32, part.y + v as i32)?;
            Some(options.tint.unwrap_or(color))
        });
    }

    pub fn tiles(&mut self, grid: &Grid, tiles: &[Tile], size: Point, at: Point) {
        let area = grid.area();
        for row in area.y..area.y + area.height {
            for column in area.x..area.x + area.width {
                let cell = grid.get(column, row);
                let Some(tile) = tiles.get((cell.tile() as usize).wrapping_sub(1)) else {
                    continue;
                };
                let [flip_x, flip_y, diagonal] = cell.flips();
                let turned = |a, b| if diagonal { (b, a) } else { (a, b) };
                let (w, h) = turned(i64::from(tile.image.width()), i64::from(tile.image.height()));
                let left = at.0 + i64::from(column) * size.0 + i64::from(tile.offset.0);
                let top = at.1 + i64::from(row + 1) * size.1 + i64::from(tile.offset.1) - h;
                self.paint(|(x, y)| {
                    let (x, y) =
                        in_box((x - left, y - top), w, h).then_some((x - left, y - top))?;
                    let (u, v) = turned(
                        if flip_x { w - 1 - x } else { x },
                        if flip_y { h - 1 - y } else { y },
                    );
                    tile.image.get(u as i32, v as i32)
                });
            }
        }
    }

    /// Text at a whole scale, with no wrapping.
    pub fn text(
        &mut self,
        face: &Typeface,
        text: &str,
        at: Point,
        color: Color,
        options: &TextOptions,
    ) {
        let scale = options.scale as i64;
        let height = i64::from(face.height());
        let lines: Vec<Vec<(char, i32)>> = text
            .split('\n')
            .map(|line| {
                line.chars().flat_map(|c| (0..face.advance(c)).map(move |x| (c, x))).collect()
            })
            .collect();
        let ink = |(x, y): Point| {
            let row = (y - at.1).div_euclid(scale);
            let Some(line) = lines.get(row.div_euclid(height) as usize) else { return false };
            let width = line.len() as i64 * scale;
            let left = at.0 - [0, width / 2, width][options.align as usize];
            let column = line.get((x - left).div_euclid(scale) as usize);
            column.is_some_and(|&(letter, x)| face.is_inked(letter, x, (row % height) as i32))
        };
        let reach = if options.outline.is_some() { -1..=1 } else { 0..=0 };
        let body = |(x, y): Point| {
            reach.clone().any(|dx| reach.clone().any(|dy| ink((x + dx * scale, y + dy * scale))))
        };
        self.paint(|(x, y)| {
            let outline = || options.outline.filter(|_| body((x, y)));
            let shadow = || options.shadow.filter(|_| body((x - scale, y - scale)));
            ink((x, y)).then_some(color).or_else(outline).or_else(shadow)
        });
    }
}

fn sides((x, y): Point) -> [Point; 4] {
    [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
}

pub fn in_box((x, y): Point, width: i64, height: i64) -> bool {
    (0..width).contains(&x) && (0..height).contains(&y)
}

pub fn in_circle((x, y): Point, radius: i64) -> bool {
    radius >= 0 && ((x, y) == (0, 0) || x * x + y * y < radius * radius + radius)
}

pub fn in_ellipse((x, y): Point, width: i64, height: i64) -> bool {
    let [u, v, w, h] = [2 * x + 1 - width, 2 * y + 1 - height, width, height].map(i128::from);
    in_box((x, y), width, height)
        && (u.abs() <= 1 || v.abs() <= 1 || u * u * h * h + v * v * w * w < w * w * h * h - w * h)
}

pub fn on_line(point: Point, a: Point, b: Point) -> bool {
    let (a, b) = if a.1 <= b.1 { (a, b) } else { (b, a) };
    let sign = if b.0 >= a.0 { 1 } else { -1 };
    let [x, y, dx, dy] =
        [(point.0 - a.0) * sign, point.1 - a.1, (b.0 - a.0) * sign, b.1 - a.1].map(i128::from);
    let (along, aside, length, drift) = if dx > dy { (x, y, dx, dy) } else { (y, x, dy, dx) };
    (0..=length).contains(&along) && aside == (2 * along * drift + length) / (2 * length).max(1)
}

pub fn on_triangle(point: Point, [a, b, c]: [Point; 3]) -> bool {
    on_line(point, a, b) || on_line(point, b, c) || on_line(point, c, a)
}

/// On an edge, or with its centre strictly inside.
pub fn in_triangle(point: Point, [a, b, c]: [Point; 3]) -> bool {
    let turn = |from: Point, to: Point| {
        let cross = |p: i64, q: i64| i128::from(p) * i128::from(q);
        (cross(to.0 - from.0, point.1 - from.1) - cross(to.1 - from.1, point.0 - from.0)).signum()
    };
    on_triangle(point, [a, b, c]) || (turn(a, b) + turn(b, c) + turn(c, a)).abs() == 3
}
