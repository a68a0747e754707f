//! What books and magazines put around a listing.

use super::*;

/// The height of the middle of a row's capitals, for text that was set 50 points from the top.
fn middle(row: usize) -> f32 {
    PAGE_HEIGHT - 50.0 - row as f32 * LEADING + 2.6
}

#[test]
fn symbols_that_touch_a_number_become_its_mark() {
    let (square, triangle) = (middle(1) - 2.6, middle(3) - 2.6);
    let symbols = format!("34.5 {square} 5.2 5.2 re f 34 {triangle} m 40 {triangle} l 37 {} l f ", triangle + 5.5);
    let document = scanned(&printed(&(symbols + &typeset("Courier", 40.0, 50.0, LEFT_COLUMN))));
    assert_eq!(program(&document), LEFT_COLUMN);
    let marks: Vec<&str> = document.rows.iter().flat_map(|row| &row.print).map(|print| print.mark.as_str()).collect();
    assert_eq!(marks, ["", "■", "", "▲", "", ""]);
}

#[test]
fn leader_lines_brackets_and_notes_stay_out_of_the_listing() {
    let leader = format!("1 w {} {1} m 200 {1} l S ", 22.0 + 9.0 * PITCH, middle(0));
    let (top, bottom, level) = (middle(2) + 4.0, middle(4) - 4.0, middle(3));
    let bracket = format!("146 {top} m 152 {top} l 152 {bottom} l 146 {bottom} l S 152 {level} m 200 {level} l S ");
    let notes = "Chooses the screen with big letters.\n\n\nMakes the frog hop along until it\nreaches the far side of the pond.";
    let text = typeset("Courier", 20.0, 50.0, LEFT_COLUMN) + &typeset("Helvetica", 203.0, 50.0, notes);
    let document = scanned(&printed(&(leader + &bracket + &text)));
    assert_eq!(program(&document), LEFT_COLUMN);
    let prose = document.rows.iter().filter(|row| row.print.as_ref().unwrap().is_prose);
    assert_eq!(prose.count(), 3);
}

#[test]
fn columns_that_are_one_space_apart_are_parted() {
    let right = typeset("Courier", 20.0 + 24.0 * PITCH, 50.0, RIGHT_COLUMN);
    let document = scanned(&printed(&(typeset("Courier", 20.0, 50.0, LEFT_COLUMN) + &right)));
    assert_eq!(program(&document), format!("{LEFT_COLUMN}{RIGHT_COLUMN}"));
}

#[test]
fn a_short_column_is_found_though_an_advert_cuts_it() {
    let (upper, lower) = ("70 PRINT \"Splash\"\n", "80 PRINT \"Ribbit\"\n");
    let right = typeset("Courier", 220.0, 50.0, upper)
        + &typeset("Helvetica", 220.0, 73.0, "10 tapes for a pound, post free.")
        + &typeset("Courier", 220.0, 96.0, lower);
    let document = scanned(&printed(&(typeset("Courier", 20.0, 50.0, LEFT_COLUMN) + &right)));
    assert_eq!(program(&document), format!("{LEFT_COLUMN}{upper}{lower}"));
}

#[test]
fn a_menu_in_the_programs_strings_is_no_column() {
    let menu: String = (1..=6).map(|item| format!("{item}0 PRINT \"Hit    {item} - Frog\"\n")).collect();
    let listing = format!("5 CLS\n{menu}70 END\n");
    assert_eq!(program(&scanned(&printed(&typeset("Courier", 20.0, 50.0, &listing)))), listing);
}

#[test]
fn a_column_of_checksums_is_set_aside() {
    let sums = typeset("Courier", 20.0 + 30.0 * PITCH, 50.0, "4F21\n90C3\n1B77\nE408\n3352\n7DA9");
    let document = scanned(&printed(&(typeset("Courier", 20.0, 50.0, LEFT_COLUMN) + &sums)));
    let rows: Vec<&str> = document.rows.iter().take(6).map(|row| row.text.as_str()).collect();
    assert_eq!(rows, LEFT_COLUMN.lines().collect::<Vec<_>>());
}

#[test]
fn checksums_between_two_columns_join_neither() {
    let sums = typeset("Courier", 20.0 + 25.0 * PITCH, 50.0, "4421\n9073\n1377\n8408\n3352\n7249");
    let right = typeset("Courier", 20.0 + 32.0 * PITCH, 50.0, RIGHT_COLUMN);
    let document = scanned(&printed(&(typeset("Courier", 20.0, 50.0, LEFT_COLUMN) + &sums + &right)));
    assert_eq!(program(&document), format!("{LEFT_COLUMN}{RIGHT_COLUMN}"));
}

#[test]
fn short_statements_that_are_indented_alike_are_no_checksums() {
    let listing: String = (1..=7).map(|line| format!("{line}0          LDA &7{line}\n")).collect();
    let document = scanned(&printed(&typeset("Courier", 20.0, 50.0, &listing)));
    assert_eq!(program(&document).replace(' ', ""), listing.replace(' ', ""));
}

#[test]
fn a_short_column_of_assignments_is_found() {
    let right = "70 frog%=96\n80 lily%=12\n";
    let text = typeset("Courier", 20.0, 50.0, LEFT_COLUMN) + &typeset("Courier", 220.0, 50.0, right);
    assert_eq!(program(&scanned(&printed(&text))), format!("{LEFT_COLUMN}{right}"));
}

#[test]
fn a_listing_is_found_in_a_panel_on_a_speckled_wall() {
    let page = printed(&typeset("Courier", 140.0, 80.0, LEFT_COLUMN));
    let panel = Rect { left: 130, top: 65, right: 280, bottom: 150 }.scaled(300.0 / 72.0);
    let wall = Picture::from_fn(page.width, page.height, |x, y| {
        let speckle = crc32fast::hash(&[(x / 7) as u8, (y / 7) as u8]) as u8;
        if panel.contains(x as u32, y as u32) { page.at(x, y) } else { speckle }
    });
    assert_eq!(program(&scanned(&wall)), LEFT_COLUMN);
}
