//! Reads the manual from the repository. The console's build script turns it into the web pages that
//! `cartwheel site` writes, and the tests run its examples.

mod examples;
mod html;
mod page;
mod site;

pub use examples::{Example, TUTORIAL, examples, patched};
pub use page::{CONTENTS, CodeBlock, Page, pages};
pub use site::site;
