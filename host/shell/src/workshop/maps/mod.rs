use super::Editor;
use super::project::Project;
use super::ui::Ui;

#[derive(Default)]
pub struct MapEditor {}

impl Editor for MapEditor {
    fn frame(&mut self, _ui: &mut Ui, _project: &mut Project) {}

    fn file(&self) -> Option<&str> {
        None
    }
}
