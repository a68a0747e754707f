//! The parts that make the editor a place to work on programs.

mod editing;
mod find;
mod preferences;
mod welcome;
mod window;

pub use editing::Editing;
pub use find::Find;
pub use welcome::show_welcome;
pub use window::Window;
