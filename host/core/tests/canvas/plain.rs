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
    pub blend: Option<Blend>,
    pub erases: bool,
}

/// The colour of each entry in these tests.
pub fn rgb(entry: usize) -> u32 {
    DEFAULT_PALETTE[entry % 32]
}

/// The nearest of the first 32 entries.
fn blended(blend: Blend, over: Color, under: Color) -> Color {
    let channels = |entry: Color| rgb(entry.into()).to_be_bytes().map(f64::from);
    let amount = f64::from(blend.amount);
    let wanted = [0, 1, 2, 3].map(|channel| {
        let (over, under) = (channels(over)[channel], channels(under)[channel]);
        let result = match blend.mode {
            BlendMode::Mix => over * amount + under * (1.0 - amount),
            BlendMode::Add => under + over * amount,
            BlendMode::Subtract => under - over * amount,
            BlendMode::Multiply => under * over / 255.0 * amount + under * (1.0 - amount),
        };
        result.round().clamp(0.0, 255.0)
    });
    let distance = |entry: &Color| {
        (0..4).map(|at| (channels(*entry)[at] - wanted[at]).powi(2) as u32).sum::<u32>()
    };
    (0..32).min_by_key(distance).unwrap()
}

impl Plain {
    pub fn new(width: i32, height: i32, color: Option<Color>) -> Self {
        Self {
            width: width.into(),
            pixels: vec![color; (width * height) as usize],
            camera: (0, 0),
            clip: None,
            swaps: Vec::new(),
            pattern: 0xFFFF,
            blend: None,
            erases: false,
        }
    }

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
                let ink = swap.map_or(color, |swap| swap.1);
                self.pixels[index] = match (self.blend, self.pixels[index]) {
                    _ if self.erases => None,
                    (Some(blend), Some(under)) => Some(blended(blend, ink, under)),
                    _ => Some(ink),
                };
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

    pub fn blit(&mut self, image: &Image, cell: Rect, at: Point, options: &BlitOptions) {
        let part = options.source.unwrap_or(Rect { x: 0, y: 0, ..cell });
        let [scale_x, scale_y] =
            [options.scale_x, options.scale_y].map(|it| f64::from(it * options.scale));
        let (sin, cos) = f64::from(options.angle).sin_cos();
        let (w, h) = (f64::from(part.width), f64::from(part.height));
        // The point of the flipped part that it turns about, and how far that is from `at`.
        let (origin, moved) = match options.origin.map(|(x, y)| (f64::from(x), f64::from(y))) {
            Some((x, y)) => (
                (if options.flip_x { w - x } else { x }, if options.flip_y { h - y } else { y }),
                (0.0, 0.0),
            ),
            None => ((w / 2.0, h / 2.0), (w * scale_x / 2.0, h * scale_y / 2.0)),
        };
        let was_erasing = self.erases;
        self.erases |= options.erase;
        self.paint(|(x, y)| {
            let dx = (x - at.0) as f64 + 0.5 - moved.0;
            let dy = (y - at.1) as f64 + 0.5 - moved.1;
            let u = ((dx * cos + dy * sin + origin.0 * scale_x) / scale_x).floor();
            let v = ((dy * cos - dx * sin + origin.1 * scale_y) / scale_y).floor();
            in_box((u as i64, v as i64), w as i64, h as i64).then_some(())?;
            let u = part.x + if options.flip_x { w - 1.0 - u } else { u } as i32;
            let v = part.y + if options.flip_y { h - 1.0 - v } else { v } as i32;
            in_box((u.into(), v.into()), cell.width.into(), cell.height.into()).then_some(())?;
            let color = image.get(cell.x + u, cell.y + v)?;
            Some(options.tint.unwrap_or(color))
        });
        self.erases = was_erasing;
    }

    pub fn nine_slice(&mut self, image: &Image, area: Rect, border: i32) {
        let texel = |along: i64, size: i32, source: i32| {
            let [centre, size, source, border] =
                [along as f64 + 0.5, size.into(), source.into(), border.into()];
            if centre <= border.min(size / 2.0) {
                centre as i32
            } else if size - centre < border {
                (source - (size - centre)) as i32
            } else {
                (border + (centre - border) * (source - 2.0 * border) / (size - 2.0 * border))
                    as i32
            }
        };
        self.paint(|(x, y)| {
            let (x, y) = (x - i64::from(area.x), y - i64::from(area.y));
            in_box((x, y), area.width.into(), area.height.into()).then_some(())?;
            image.get(texel(x, area.width, image.width()), texel(y, area.height, image.height()))
        });
    }

    pub fn shift_rows(&mut self, offsets: &[i32], top: i32) {
        let old = self.pixels.clone();
        for (y, row) in (0..).zip(old.chunks(self.width as usize)) {
            let Some(offset) = offsets.get((y - i64::from(top)) as usize) else { continue };
            let open: Vec<i64> = (0..self.width).filter(|&x| !self.is_clipped((x, y))).collect();
            for (index, &x) in (0..).zip(&open) {
                let to = open[(index + i64::from(*offset)).rem_euclid(open.len() as i64) as usize];
                self.pixels[(y * self.width + to) as usize] = row[x as usize];
            }
        }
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

pub fn on_polygon(point: Point, corners: &[Point]) -> bool {
    (0..corners.len()).any(|at| on_line(point, corners[at], corners[(at + 1) % corners.len()]))
}

/// On an edge, or with an odd number of edges to the left of its centre.
pub fn in_polygon((x, y): Point, corners: &[Point]) -> bool {
    let is_to_the_left = |&at: &usize| {
        let (a, b) = (corners[at], corners[(at + 1) % corners.len()]);
        let (a, b) = if a.1 <= b.1 { (a, b) } else { (b, a) };
        let cross = |p: i64, q: i64| i128::from(p) * i128::from(q);
        (a.1..b.1).contains(&y) && cross(b.0 - a.0, y - a.1) < cross(x - a.0, b.1 - a.1)
    };
    on_polygon((x, y), corners) || (0..corners.len()).filter(is_to_the_left).count() % 2 == 1
}

/// Within half the width of the line, and half a pixel of its length. A tie counts on the left or top.
pub fn on_wide_line((x, y): Point, a: Point, b: Point, width: f64) -> bool {
    if width <= 1.0 {
        return width > 0.0 && on_line((x, y), a, b);
    }
    let (a, b) = if a <= b { (a, b) } else { (b, a) };
    let [x, y, dx, dy] = [x - a.0, y - a.1, b.0 - a.0, b.1 - a.1].map(i128::from);
    let squared = dx * dx + dy * dy;
    let (dx, length) = if squared == 0 { (1, 1.0) } else { (dx, (squared as f64).sqrt()) };
    let aside = if dy == 0 { y * dx } else { (x * dy - y * dx) * dy.signum() };
    let along = x * dx + y * dy;
    let within = |value: i128, half: f64| (-half..half).contains(&(value as f64));
    within(aside, width / 2.0 * length) && within(along - along.clamp(0, squared), length / 2.0)
}
