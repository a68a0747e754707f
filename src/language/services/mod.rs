//! What an editor asks of the language, as pure functions of the text.

mod footprint;

pub use footprint::{DISC_PAGE, Footprint, TAPE_PAGE};
