//! Breakpoints, stepping, history and the records of a run. [`Session`] is what the window drives.

mod breakpoints;
mod describe;
mod history;
mod lines;
mod profile;
mod search;
mod session;
mod stepping;
mod subject;
#[cfg(test)]
mod tests;
mod trace;
mod vdu_log;

pub use breakpoints::{Breakpoint, Breakpoints, Trigger};
pub use history::Moment;
pub use lines::Location;
pub use profile::{LineProfile, Profile, RoutineProfile};
pub use search::Goal;
pub use session::{Event, Pause, Session, State};
pub use stepping::Step;
pub use subject::Subject;
pub use trace::Trace;
pub use vdu_log::{Entry, Row, VduLog};
