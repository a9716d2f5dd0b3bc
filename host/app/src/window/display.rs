//! Puts the console's picture in the window: centred, at a whole-number scale, and through the CRT
//! filter if asked.

use cartwheel_sdk::gfx::{HEIGHT, WIDTH};
use cartwheel_shell::Picture;
use macroquad::prelude::{
    DrawTextureParams, FilterMode, Material, MaterialParams, ShaderSource, Texture2D, WHITE,
    draw_texture_ex, gl_use_material, load_material, screen_dpi_scale, screen_height, screen_width,
    vec2,
};

/// How many times the window is drawn after its size changes. The driver may take a frame to resize
/// its buffer.
const DRAWS_TO_SETTLE: u32 = 3;

const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
uniform mat4 Model;
uniform mat4 Projection;
varying highp vec2 uv;
void main() {
    uv = texcoord;
    gl_Position = Projection * Model * vec4(position, 1.0);
}";

// macroquad's own material tints and blends, which is slow where the drawing is done in software.
const PLAIN: &str = "#version 100
varying highp vec2 uv;
uniform sampler2D Texture;
void main() { gl_FragColor = texture2D(Texture, uv); }";

// Scan lines, a little bleed between neighbours and dark corners. The picture is not bent, so
// that the mouse still points at the pixel under it.
const CRT: &str = "#version 100
precision highp float;
varying highp vec2 uv;
uniform sampler2D Texture;
void main() {
    vec2 beside = vec2(0.45 / 256.0, 0.0);
    vec3 colour = texture2D(Texture, uv).rgb * 0.6
        + texture2D(Texture, uv - beside).rgb * 0.2
        + texture2D(Texture, uv + beside).rgb * 0.2;
    float line = 1.12 - 0.55 * smoothstep(0.5, 0.95, fract(uv.y * 224.0));
    vec2 edge = uv * (1.0 - uv);
    float corners = pow(edge.x * edge.y * 16.0 + 0.001, 0.07);
    gl_FragColor = vec4(colour * line * corners, 1.0);
}";

/// The window's size in pixels at `scale`, enlarged by `density` to the nearest whole scale, or else at
/// the largest scale that fits in `room`.
pub fn window_size(scale: u32, density: f32, room: Option<(u32, u32)>) -> (u32, u32) {
    let scale = (scale as f32 * density).round() as u32;
    let (width, height) = (WIDTH as u32, HEIGHT as u32);
    let largest = room.map_or(scale, |(across, down)| (across / width).min(down / height));
    let scale = scale.min(largest).max(1);
    (width * scale, height * scale)
}

/// Where the picture lies in a window, in the window's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    left: i32,
    top: i32,
    scale: i32,
}

/// The window's size. macroquad measures it in points, which may be several pixels.
pub fn window_pixels() -> (i32, i32) {
    let pixels = |points: f32| (points * screen_dpi_scale()).round() as i32;
    (pixels(screen_width()), pixels(screen_height()))
}

impl Placement {
    /// Where it lies now, with a panel of this width beside it.
    pub fn current(side_width: i32) -> Self {
        Self::within(window_pixels(), WIDTH + side_width)
    }

    /// The largest whole-number scale that fits, at least 1, centred.
    fn within((width, height): (i32, i32), shown_width: i32) -> Self {
        let scale = (width / shown_width).min(height / HEIGHT).max(1);
        let left = (width - shown_width * scale) / 2;
        Self { left, top: (height - HEIGHT * scale) / 2, scale }
    }

    /// The console pixel under a point of the window. In the border it is off the screen.
    pub fn pixel_at(self, x: f32, y: f32) -> (i32, i32) {
        let along = |at: f32, start: i32| (at.floor() as i32 - start).div_euclid(self.scale);
        (along(x, self.left), along(y, self.top))
    }
}

/// The graphics card's side of the window.
pub struct Display {
    texture: Texture2D,
    side: Texture2D,
    plain: Material,
    /// Compiled on first use, which keeps start-up short.
    crt: Option<Material>,
    /// Where the picture was last drawn, and how many times it has been drawn there.
    placement: Placement,
    draws: u32,
}

impl Display {
    pub fn new() -> Result<Self, String> {
        Ok(Self {
            texture: black_texture(WIDTH),
            side: black_texture(WIDTH),
            plain: material(PLAIN)?,
            crt: None,
            placement: Placement::current(0),
            draws: 0,
        })
    }

    /// Replaces the picture, and the panel beside it.
    pub fn upload(&mut self, rgba: &[u8], side: Option<&Picture>) {
        self.texture.update_from_bytes(WIDTH as u32, HEIGHT as u32, rgba);
        if let Some(side) = side {
            if self.side.width() as i32 != side.width {
                self.side = black_texture(side.width);
            }
            self.side.update_from_bytes(side.width as u32, HEIGHT as u32, &side.rgba);
        }
    }

    /// Where the picture was last drawn.
    pub fn placement(&self) -> Placement {
        self.placement
    }

    /// Draws the picture. It says false if it should be drawn again even though nothing changes.
    pub fn draw(&mut self, crt: bool, has_side: bool) -> bool {
        let placement = Placement::current(if has_side { self.side.width() as i32 } else { 0 });
        // A scan line needs two rows of the window to each of the console's.
        if crt && placement.scale > 1 {
            let compile = || material(CRT).unwrap_or_else(|_| self.plain.clone());
            gl_use_material(self.crt.get_or_insert_with(compile));
        } else {
            gl_use_material(&self.plain);
        }
        draw_at(&self.texture, 0, placement);
        if has_side {
            gl_use_material(&self.plain);
            draw_at(&self.side, WIDTH, placement);
        }

        self.draws = if placement == self.placement { self.draws.saturating_add(1) } else { 1 };
        self.placement = placement;
        self.draws >= DRAWS_TO_SETTLE
    }
}

fn black_texture(width: i32) -> Texture2D {
    let black = vec![0; (width * HEIGHT * 4) as usize];
    let texture = Texture2D::from_rgba8(width as u16, HEIGHT as u16, &black);
    texture.set_filter(FilterMode::Nearest);
    texture
}

/// Draws a texture this many of the console's pixels from the picture's left edge.
fn draw_at(texture: &Texture2D, x: i32, Placement { left, top, scale }: Placement) {
    let points = |pixels: i32| pixels as f32 / screen_dpi_scale();
    let size = vec2(points(texture.width() as i32 * scale), points(HEIGHT * scale));
    let params = DrawTextureParams { dest_size: Some(size), ..DrawTextureParams::default() };
    draw_texture_ex(texture, points(left + x * scale), points(top), WHITE, params);
}

fn material(fragment: &str) -> Result<Material, String> {
    load_material(ShaderSource::Glsl { vertex: VERTEX, fragment }, MaterialParams::default())
        .map_err(|error| format!("the graphics driver refused a shader: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_picture_is_centred_at_the_largest_whole_scale() {
        assert_eq!(Placement::within((768, 672), WIDTH), Placement { left: 0, top: 0, scale: 3 });
        assert_eq!(
            Placement::within((1920, 1080), WIDTH),
            Placement { left: 448, top: 92, scale: 4 }
        );
        assert_eq!(Placement::within((100, 100), WIDTH).scale, 1);
    }

    #[test]
    fn the_window_follows_the_displays_density_and_never_outgrows_the_screen() {
        let scale = |asked, density| window_size(asked, density, Some((2560, 1360))).0 / 256;
        assert_eq!([1.0, 1.25, 1.5, 1.75, 2.0].map(|density| scale(3, density)), [3, 4, 5, 5, 6]);
        assert_eq!([scale(8, 1.0), scale(8, 2.0)], [6, 6]);
    }

    #[test]
    fn the_mouse_maps_to_the_pixel_under_it() {
        let placement = Placement::within((1920, 1080), WIDTH);
        assert_eq!(placement.pixel_at(448.0, 92.0), (0, 0));
        assert_eq!(placement.pixel_at(1471.9, 987.0), (255, 223));
        assert_eq!(placement.pixel_at(447.0, 91.0), (-1, -1));
    }
}
