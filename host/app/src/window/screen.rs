//! Puts the console's picture in the window: centred, at a whole-number scale, and through the CRT
//! filter if asked.

use std::ffi::CStr;

use cartwheel_sdk::gfx::{HEIGHT, WIDTH};
use macroquad::miniquad::{
    Bindings, BufferLayout, BufferSource, BufferType, BufferUsage, FilterMode, MipmapFilterMode,
    PassAction, Pipeline, PipelineParams, RenderingBackend, ShaderMeta, ShaderSource, TextureId,
    UniformBlockLayout, VertexAttribute, VertexFormat, gl, window,
};

use super::damage::Damage;

/// How many times the whole window is drawn after its size or filter changes. The driver may take
/// a frame to resize its buffer.
const FULL_DRAWS: u32 = 3;

const VERTEX: &str = "#version 100
attribute vec2 corner;
varying highp vec2 uv;
void main() {
    uv = corner;
    gl_Position = vec4(corner.x * 2.0 - 1.0, 1.0 - corner.y * 2.0, 0.0, 1.0);
}";

const PLAIN: &str = "#version 100
varying highp vec2 uv;
uniform sampler2D picture;
void main() { gl_FragColor = texture2D(picture, uv); }";

// Scan lines, a little bleed between neighbours and dark corners. The picture is not bent, so
// that the mouse still points at the pixel under it.
const CRT: &str = "#version 100
precision highp float;
varying highp vec2 uv;
uniform sampler2D picture;
void main() {
    vec2 beside = vec2(0.45 / 256.0, 0.0);
    vec3 colour = texture2D(picture, uv).rgb * 0.6
        + texture2D(picture, uv - beside).rgb * 0.2
        + texture2D(picture, uv + beside).rgb * 0.2;
    float line = 1.12 - 0.55 * smoothstep(0.5, 0.95, fract(uv.y * 224.0));
    vec2 edge = uv * (1.0 - uv);
    float corners = pow(edge.x * edge.y * 16.0 + 0.001, 0.07);
    gl_FragColor = vec4(colour * line * corners, 1.0);
}";

/// Where the picture lies in a window, in the window's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    left: i32,
    top: i32,
    scale: i32,
}

impl Placement {
    /// The largest whole-number scale that fits, at least 1, centred.
    pub fn within((width, height): (f32, f32)) -> Self {
        let (width, height) = (width as i32, height as i32);
        let scale = (width / WIDTH).min(height / HEIGHT).max(1);
        let left = (width - WIDTH * scale) / 2;
        Self { left, top: (height - HEIGHT * scale) / 2, scale }
    }

    /// The console pixel under a point of the window. In the border it is off the screen.
    pub fn pixel_at(self, x: f32, y: f32) -> (i32, i32) {
        let along = |at: f32, start: i32| (at.floor() as i32 - start).div_euclid(self.scale);
        (along(x, self.left), along(y, self.top))
    }
}

/// The graphics card's side of the window.
pub struct Screen {
    backend: Box<dyn RenderingBackend>,
    texture: TextureId,
    bindings: Bindings,
    plain: Pipeline,
    /// Compiled on first use, which keeps start-up short.
    crt: Option<Pipeline>,
    /// Only with a software renderer, where drawing is dear and the buffer outlasts a swap.
    damage: Option<Damage>,
    /// The window's size and filter, and how many times it has been drawn with them.
    drawn: (((f32, f32), bool), u32),
}

impl Screen {
    pub fn new() -> Result<Self, String> {
        let mut backend = window::new_rendering_backend();
        let corners: [f32; 8] = [0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0, 1.0];
        let triangles: [u16; 6] = [0, 1, 2, 0, 2, 3];
        let usage = BufferUsage::Immutable;
        let corners =
            backend.new_buffer(BufferType::VertexBuffer, usage, BufferSource::slice(&corners));
        let index_buffer =
            backend.new_buffer(BufferType::IndexBuffer, usage, BufferSource::slice(&triangles));
        let black = vec![0; WIDTH as usize * HEIGHT as usize * 4];
        let texture = backend.new_texture_from_rgba8(WIDTH as u16, HEIGHT as u16, &black);
        backend.texture_set_filter(texture, FilterMode::Nearest, MipmapFilterMode::None);
        let bindings =
            Bindings { vertex_buffers: vec![corners], index_buffer, images: vec![texture] };
        let plain = pipeline(&mut *backend, PLAIN)?;
        let damage = draws_in_software().then(Damage::default);
        Ok(Self { backend, texture, bindings, plain, crt: None, damage, drawn: Default::default() })
    }

    /// Replaces the picture with one of the console's size.
    pub fn upload(&mut self, rgba: &[u8]) {
        self.backend.texture_update(self.texture, rgba);
        self.damage.iter_mut().for_each(|damage| damage.note(rgba));
    }

    pub fn draw(&mut self, crt: bool) {
        let size = window::screen_size();
        let Placement { left, top, scale } = Placement::within(size);
        let (width, height) = (WIDTH * scale, HEIGHT * scale);
        // A scan line needs two rows of the window to each of the console's.
        let pipeline = if crt && scale > 1 {
            *self.crt.get_or_insert_with(|| pipeline(&mut *self.backend, CRT).unwrap_or(self.plain))
        } else {
            self.plain
        };
        let times = if self.drawn.0 == (size, crt) { self.drawn.1 } else { 0 };
        self.drawn = ((size, crt), times.saturating_add(1));
        let part = self.damage.as_mut().map(Damage::take).filter(|_| times >= FULL_DRAWS);
        let covered = part.is_some() || (width as f32, height as f32) == size;
        let border = PassAction::clear_color(0.0, 0.0, 0.0, 1.0);
        self.backend.begin_default_pass(if covered { PassAction::Nothing } else { border });
        self.backend.apply_pipeline(&pipeline);
        self.backend.apply_viewport(left, size.1 as i32 - top - height, width, height);
        if let Some((across, down)) = part.map(Option::unwrap_or_default) {
            // The CRT filter bleeds into the column on each side.
            let (x, y) =
                (left + (across.start - 1) * scale, size.1 as i32 - top - down.end * scale);
            let (columns, rows) = (across.len() as i32 + 2, down.len() as i32);
            self.backend.apply_scissor_rect(x, y, columns * scale, rows * scale);
        }
        self.backend.apply_bindings(&self.bindings);
        self.backend.draw(0, 6, 1);
        self.backend.end_render_pass();
        self.backend.commit_frame();
        if times < FULL_DRAWS {
            window::schedule_update();
        }
    }
}

fn draws_in_software() -> bool {
    const GL_RENDERER: u32 = 0x1f01;
    // SAFETY: the window's context is current on this thread, and the driver answers with null or
    // with a C string that it keeps.
    unsafe {
        let name = gl::glGetString(GL_RENDERER);
        !name.is_null() && CStr::from_ptr(name.cast()).to_bytes().starts_with(b"llvmpipe")
    }
}

fn pipeline(backend: &mut dyn RenderingBackend, fragment: &str) -> Result<Pipeline, String> {
    let uniforms = UniformBlockLayout { uniforms: Vec::new() };
    let meta = ShaderMeta { uniforms, images: vec!["picture".into()] };
    let shader = backend
        .new_shader(ShaderSource::Glsl { vertex: VERTEX, fragment }, meta)
        .map_err(|error| format!("the graphics driver refused a shader: {error}"))?;
    let corner = VertexAttribute::new("corner", VertexFormat::Float2);
    let layout = [BufferLayout::default()];
    Ok(backend.new_pipeline(&layout, &[corner], shader, PipelineParams::default()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_picture_is_centred_at_the_largest_whole_scale() {
        assert_eq!(Placement::within((768.0, 672.0)), Placement { left: 0, top: 0, scale: 3 });
        assert_eq!(Placement::within((1920.0, 1080.0)), Placement { left: 448, top: 92, scale: 4 });
        assert_eq!(Placement::within((100.0, 100.0)).scale, 1);
    }

    #[test]
    fn the_mouse_maps_to_the_pixel_under_it() {
        let placement = Placement::within((1920.0, 1080.0));
        assert_eq!(placement.pixel_at(448.0, 92.0), (0, 0));
        assert_eq!(placement.pixel_at(1471.9, 987.0), (255, 223));
        assert_eq!(placement.pixel_at(447.0, 91.0), (-1, -1));
    }
}
