//! Restoring in the real window, as a person would.

mod keeping;
mod opening;
mod pages;
mod queue;

use super::Restore;
use super::review::State;
use super::session::Session;
use crate::ui::tests::harness::Window;

/// Lines 30 and 40 have safe fixes. No reading of 60 or 90 is BASIC, so they will always be asked about.
const CHAPTER: &str = r#"COUNTING SHEEP

This little program counts sheep until you fall asleep.
Type it in just as it is printed here.

10 REM Sheep
20 total%=0:limit%=5
30 FOR sheep%=1 TO limit%:total%=total%+ABS{sheep%)
40 PRINT TAB{2);sheep%
50 NEXT sheep%
60 PRINT TAB(3,TO STEP TO STEP (((
70 PRINT total%
80 IF total%=0 THEN GOTO 20
90 PRINT TAB(3,TO STEP TO STEP (((
100 END

Line 60 prints a message under the last of the sheep.
"#;

const SECOND_CHAPTER: &str = r#"
STARS

The next program fills the whole of the screen with stars.

10 REM Stars
20 MODE 4
30 FOR star%=1 TO 100
40 PLOT 69,RND{1279),RND(1023)
50 NEXT star%
60 END
"#;

fn chapter() -> Window {
    Window::with_file("sheep.txt", CHAPTER.as_bytes())
}

impl Window {
    fn review_session(&mut self) -> &mut Session {
        let id = self.document().id();
        self.part::<Restore>().sessions.get_mut(&id).expect("the document has a review")
    }

    fn has_review(&mut self) -> bool {
        !self.part::<Restore>().sessions.is_empty()
    }

    /// The printed numbers of the lines in the queue, lowest first.
    fn open_lines(&mut self) -> Vec<u16> {
        let Session { review, queue, .. } = self.review_session();
        let mut numbers: Vec<u16> = queue.iter().map(|&line| review.listing.lines[line].scanned.number).collect();
        numbers.sort_unstable();
        numbers
    }

    fn state_of_line(&mut self, printed: u16) -> State {
        let review = &self.review_session().review;
        review.links[review.listing.lines.iter().position(|line| line.scanned.number == printed).unwrap()].state
    }

    fn line(&mut self, number: u16) -> String {
        let document = self.document();
        document.row(document.row_of_line(number).expect("the line is in the text")).trim().to_owned()
    }

    /// Has the queue ask about a line.
    fn ask_about(&mut self, number: u16) {
        self.click(&format!("Check line {number}"));
        self.step();
    }

    /// Types at the queue, and waits for it to take the answer in.
    fn answer(&mut self, keys: &str) {
        self.type_text(keys);
        self.finish_jobs();
        self.step();
    }

    fn answer_by_editing(&mut self, row: &str) {
        self.answer("e");
        self.press_with(eframe::egui::Modifiers::COMMAND, eframe::egui::Key::A);
        self.answer(&format!("{row}\n"));
    }
}
