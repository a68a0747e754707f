//! Documents with each kind of damage to their layout, and the listings that should be found in them.

use proptest::prelude::*;

use super::*;

fn listings(text: &str) -> Vec<Listing> {
    find_listings(&Document::from_text(text))
}

fn text_of(listing: &Listing) -> String {
    listing.lines.iter().map(|line| format!("{}{}\n", line.number, line.text)).collect()
}

#[track_caller]
fn check(scan: &str, expected: &str) -> Listing {
    let mut found = listings(scan);
    assert_eq!(found.iter().map(text_of).collect::<Vec<_>>(), [expected]);
    found.remove(0)
}

fn doubtful(listing: &Listing) -> Vec<u16> {
    listing.lines.iter().filter(|line| line.number_is_doubtful).map(|line| line.number).collect()
}

#[test]
fn marked_lines_below_a_typed_listing_are_alternatives() {
    let program = "10 CLS\n20 LET K$=INKEY$\n30 PRINT K$\n";
    let listing =
        check(&format!("{program}\nFor other computers, change these.\n● 10 HOME\n★ 20 LET K$=GET$\n"), program);
    let found: Vec<_> = listing.alternatives.iter().map(|it| format!("{}{} {}", it.mark, it.line, it.text)).collect();
    assert_eq!(found, ["●10 HOME", "★20 LET K$=GET$"]);
}

#[test]
fn lines_under_a_machines_name_are_its_alternatives() {
    let program: String = (1..=12).map(|index| format!("{index}0 PRINT A{index}\n")).collect();
    let block = |name: &str| format!("{name}\n20 LET W=40\n50 PRINT W\n60 CLS\n110 GOTO 20\n115 CLS\n\n");
    let page = format!("{program}\nMake these changes for your computer.\n\n{}{}", block("BBC"), block("VIC-20"));
    let marks: Vec<String> = check(&page, &program).alternatives.into_iter().map(|it| it.mark).collect();
    assert_eq!(marks, [[" BBC"; 5], [" VIC-20"; 5]].concat());
    let versions = format!("Spectrum\n{program}\nThis one is for Acorn's machines.\n\nBBC\n{program}");
    assert_eq!(listings(&versions).iter().map(text_of).collect::<Vec<_>>(), [program.as_str(); 2]);
}

/// Lines that show a text to be a scan.
const DAMAGED: &str = "1 PRINT RND{4)\n2 PRINT RND{5)\n3 PRINT RND{6)\n";

fn doubtful_rows(listing: &Listing) -> usize {
    listing.lines.iter().filter(|line| line.rows_are_doubtful).count()
}

#[test]
fn a_column_of_keywords_takes_the_column_of_operands_after_it() {
    let operands = "\"Pick the\"\n\"apples and\"\n90\n\"mind the\"\n\"wasps.\"\n";
    let program = "20 PRINT \"Pick the\"\n30 PRINT \"apples and\"\n40 GOSUB 90\n50 PRINT \"mind the\"\n60 PRINT \"wasps.\"\n70 END\n";
    for keywords in [
        "20 PRINT\n30 PRINT\n40 GOSUB\n50 PRINT\n60 PRINT\n",
        "20\n30\n40\n50\n60\n\nPRINT\nPRINT\nGOSUB\nPRINT\nPRINT\n",
    ] {
        let listing = check(&format!("{DAMAGED}{keywords}\n{operands}\n70 END\n"), &format!("{DAMAGED}{program}"));
        assert_eq!(doubtful_rows(&listing), 0);
    }
}

#[test]
fn operands_that_do_not_tally_with_their_keywords_are_doubted() {
    for (keywords, operands, doubtful) in [
        ("10 DATA\n20 DATA\n30 DATA\n40 DATA\n50 DATA", "1,2\n3,4\n5,6\n7,8", 5),
        ("10 PRINT\n20 PRINT\n30 PRINT\n40 DATA", "1,2\n3,4\n5,6\n7,8", 4),
        ("10 PRINT\n20 PRINT\n30 PRINT\n40 PRINT", "\"A\"\n\"B\"\n\"C\"\n\"D\"\n\"E\"", 4),
    ] {
        assert_eq!(
            doubtful_rows(&listings(&format!("{DAMAGED}{keywords}\n\n{operands}\n\n60 END\n"))[0]),
            doubtful,
            "{keywords}"
        );
    }
}

#[test]
fn bare_keywords_take_no_numbered_line_and_nothing_in_typed_text() {
    let program = "10 PRINT\n20 PRINT\n30 PRINT\n40 PRINT\n";
    check(&format!("{program}\n\"Is\"\n\"that\"\n\"all\"\n\"then\"\n"), program);
    check(
        &format!("{DAMAGED}{program}\n50\n60\n70\n80\n\nMODE 4\nCOLOUR 1\nMOVE 0,0\nDRAW 9,9\n"),
        &format!("{DAMAGED}{program}50 MODE 4\n60 COLOUR 1\n70 MOVE 0,0\n80 DRAW 9,9\n"),
    );
    let data = format!("{DAMAGED}10 DATA\n20 DATA\n30 DATA\n40 DATA\n50 1,2,3\n60 4,5,6\n70 7,8,9\n80 1,2,3\n");
    check(&data, &data);
}

#[test]
fn a_short_line_is_doubted_if_it_goes_on_after_a_blank_row() {
    let found = listings("10 CLS\n20 PRINT\n\n\"HELLO\"\n\"THERE\"\n\n30 END\n");
    assert!(found[0].lines[1].text == " PRINT" || found[0].lines[1].rows_are_doubtful, "{}", text_of(&found[0]));
}

#[test]
fn a_keyword_is_not_cut_up_to_make_a_number() {
    let found = listings(&format!("{DAMAGED}10 CLS\n20 CLG\n30 CLS\n40 CLG\n50 ON ERROR\nGOTO 10\n70 END\n"));
    assert!(text_of(&found[0]).contains("GOTO 10"), "{}", text_of(&found[0]));
}

#[test]
fn a_statement_with_no_colon_before_it_starts_a_line() {
    let full = |number: &str, word: &str| format!("{number} PRINT \"The {word} fall from the tree\"");
    let wrapped = |number: &str| format!("{}\n;:CLS\n", full(number, "pears"));
    let scan = format!("{}{}{}\nGOSUB 10\n50 END\n", wrapped("10"), wrapped("20"), full("30", "plums"));
    let numbers: Vec<u16> = listings(&scan)[0].lines.iter().map(|line| line.number).collect();
    assert_eq!(numbers, [10, 20, 30, 40, 50]);
}

#[test]
fn notes_on_the_rows_of_a_listing_are_left_out() {
    let scan = "10 CLS Clears the screen.\n20 LET G=RND(9) —— Picks a number for you to guess.\n30 INPUT A\n\
                40 IF A=G THEN GOTO 60 Checks your answer.\n50 GOTO 30 Goes back for another try.\n60 PRINT \"Well done\"\n";
    let program = "10 CLS\n20 LET G=RND(9)\n30 INPUT A\n40 IF A=G THEN GOTO 60\n50 GOTO 30\n60 PRINT \"Well done\"\n";
    assert!(check(scan, program).left_out.iter().any(|it| it.text.contains("Picks a number")));
}

#[test]
fn two_columns_that_were_read_straight_across_are_parted() {
    let line = |index: usize| format!("{} PRINT TAB({index});A", 10 * index);
    let scan: String = (1..=8).map(|index| format!("{} {}\n", line(index), line(index + 8))).collect();
    check(&scan, &(1..=16).map(|index| line(index) + "\n").collect::<String>());
}

#[test]
fn slashed_zeros_in_line_numbers_are_put_right() {
    let line = |(index, number): (usize, u16)| format!("{number} {} A\n", ["PRINT", "PRINT", "PR1NT"][index % 3]);
    let scan: String =
        [18, 20, 39, 48, 58, 66, 78, 89, 98, 188, 118, 129, 138].into_iter().enumerate().map(line).collect();
    check(&scan, &(10..=130).step_by(10).enumerate().map(line).collect::<String>());
}

#[test]
fn the_commands_of_a_spooled_listing_are_left_out() {
    check(">LIST\n   10READ A$:PRINT A$\n   20DATA cat\n>*SPOOL\n>SAVE \"X\"\n", "10READ A$:PRINT A$\n20DATA cat\n");
}

#[test]
fn first_lines_with_garbled_numbers_are_kept_where_there_is_no_prose() {
    let found = listings("41QMODE7:PROCa\n41 Q@QQDEF PROCa\n1@20CLS\n1@3@PRINT \"Hi\"\n1Q40ENDPROC\n");
    let text = text_of(&found[0]);
    assert!(text.contains("MODE7:PROCa\n") && text.contains("DEF PROCa\n1020CLS\n"), "{text}");
}

#[test]
fn a_folio_after_a_form_feed_is_not_the_end_of_a_remark() {
    let scan = "10 REM SOLVES AN EQUATION OF THE FORM\n\u{c}43\n20 REM A*X+B\n30 MODE 7\n";
    check(scan, &scan.replace("\u{c}43\n", ""));
}

#[test]
fn numbers_may_leap_to_a_far_part_of_a_program() {
    let program = "10 MODE 2\n20 PROCa\n30 END\n10000DEFPROCa\n10010CLS\n10020ENDPROC\n32070DEFPROCb\n32080ENDPROC\n";
    check(&program.replace("10000", "1OO00"), program);
}

#[test]
fn code_whose_numbers_were_all_lost_is_kept_and_doubted() {
    let program: String = (1..=30).map(|line| format!("{line}0 PRINT {line}\n")).collect();
    let lost = |(index, row): (usize, &str)| format!("{}\n", if (9..16).contains(&index) { &row[4..] } else { row });
    let found = listings(&program.lines().enumerate().map(lost).collect::<String>());
    assert_eq!(text_of(&found[0]).replace(' ', ""), program.replace(' ', ""));
    assert!(doubtful(&found[0]).contains(&130));
}

#[test]
fn a_number_in_angle_brackets_is_a_byte_only_beside_a_teletext_code() {
    check("10 PRINT \"<200>\"\n20 PRINT \"<145><200>\"\n", "10 PRINT \"<200>\"\n20 PRINT \"«145»«200»\"\n");
}

const PROSE: &str = "The frog must cross the pond before the heron wakes, and it\n\
    can only do so by hopping from one lily to the next. You steer\n\
    it with the keys that are shown on the screen.\n";

const POND: &str = "10 REM Pond Hop, by the editor\n\
    20 MODE 5\n\
    30 PRINT \"Hop across the pond without waking the heron or getting your feet wet\"\n\
    40 IF frog%>1000 AND lily%<20 THEN score%=score%+1250:PROCsplash(frog%,lily%)\n\
    50 DATA 100,200,300,400,500,600,700,800,900,1000,1100,1200,1300,1400,1500,1600,1700\n\
    60 GOTO 20\n\
    70\n\
    80 DEF PROCsplash(across%,down%):SOUND 0,-15,across% MOD 8,down%:COLOUR 3:ENDPROC\n\
    90 END\n";

/// As a printer of this width lists it, and as OCR, which drops spaces at either end of a row, reads it.
fn printed(program: &str, width: usize) -> String {
    let lines = program.lines().map(|line| {
        let digits = line.bytes().take_while(u8::is_ascii_digit).count();
        format!("{:>5}{}", &line[..digits], &line[digits..]).chars().collect::<Vec<char>>()
    });
    let rows = |line: Vec<char>| {
        line.chunks(width).map(|row| format!("{}\n", String::from_iter(row).trim())).collect::<String>()
    };
    lines.map(rows).collect()
}

#[test]
fn a_clean_listing_passes_through() {
    for program in [POND, "10PRINT \"x\"  \n20   GOTO10\n", "7 CLS\n", "30 END\n10 A=1\n50 B=2\n40 C=3\n20 D=4\n"] {
        check(program, program);
    }
}

#[test]
fn lines_out_of_order_are_kept_and_flagged() {
    let listing = check("10 CLS\n20 A=1\n50 B=2\n40 C=3\n", "10 CLS\n20 A=1\n50 B=2\n40 C=3\n");
    assert_eq!((doubtful(&listing), listing.name), (vec![40], None));
}

#[test]
fn prose_alone_has_no_listing() {
    assert_eq!(listings(&format!("1. Hopping\n{PROSE}2. Waking the heron up again\n{PROSE}\n14\n")), []);
    assert_eq!(listings(""), []);
}

#[test]
fn rows_are_joined_at_any_width() {
    for width in [28, 32, 37, 40, 47, 60, 72] {
        let found = listings(&format!("{PROSE}{}{PROSE}", printed(POND, width)));
        assert_eq!(found.len(), 1, "width {width}");
        assert_eq!(text_of(&found[0]).replace(' ', ""), POND.replace(' ', ""), "width {width}");
        assert_eq!(found[0].width, Some(width));
    }
}

#[test]
fn a_hanging_indent_is_one_space() {
    check(
        "10 IF wet THEN\n     PRINT \"Splash\" ELSE\n     PRINT \"Hop\"\n20 PRINT \"The heron is fast\n     asleep\"\n30 END\n",
        "10 IF wet THEN PRINT \"Splash\" ELSE PRINT \"Hop\"\n20 PRINT \"The heron is fast asleep\"\n30 END\n",
    );
}

#[test]
fn misread_numbers_are_mended_from_the_sequence() {
    let listing = check(
        "1O CLS\n2O A=1\n3o B=2\nh0 C=3\nSO D=4\n60 E=5\n10 F=6\n8 0 G=7\n90 H=8\nl00 I=9\n110 END\n",
        "10 CLS\n20 A=1\n30 B=2\n40 C=3\n50 D=4\n60 E=5\n70 F=6\n80 G=7\n90 H=8\n100 I=9\n110 END\n",
    );
    assert_eq!(listing.lines[3].number_as_scanned, "h0");
    assert!(doubtful(&listing).is_empty());
}

#[test]
fn numbers_whose_zeros_are_all_letters_are_not_taken_for_a_clean_listing() {
    check("1O CLS\n2O PRINT 1\n3O END\n", "10 CLS\n20 PRINT 1\n30 END\n");
}

#[test]
fn a_number_is_parted_from_text_that_touches_it() {
    check(
        "10MODE4\n2OON ERROR END\n301F A=1 THEN B=2\n4OREPEAT\n5@x=1\n600y=2\n70END\n",
        "10MODE4\n20ON ERROR END\n30 1F A=1 THEN B=2\n40REPEAT\n50x=1\n60y=2\n70END\n",
    );
}

#[test]
fn a_jump_settles_a_number_that_the_sequence_does_not() {
    let listing = check(
        "10 GOSUB 580\n20 CLS\n30 END\n5B0 PRINT\n900 RETURN\n",
        "10 GOSUB 580\n20 CLS\n30 END\n580 PRINT\n900 RETURN\n",
    );
    assert!(doubtful(&listing).is_empty());
    assert_eq!(doubtful(&listings("10 CLS\n20 CLS\n30 END\n5S0 PRINT\n900 RETURN\n")[0]).len(), 1);
}

#[test]
fn a_column_of_numbers_is_paired_with_its_text() {
    check(
        "10\n20\n3O\n40\n50\n60\n\nPROChop\nEND\n\nDEF PROChop\nPRINT \"Hop\"\nENDPROC\n70\n80 DEF FNwet=0\n",
        "10 PROChop\n20 END\n30\n40 DEF PROChop\n50 PRINT \"Hop\"\n60 ENDPROC\n70\n80 DEF FNwet=0\n",
    );
}

#[test]
fn the_end_of_a_line_may_be_filed_among_the_numbers() {
    let scan = "10 PRINT \"A thin heron stands near th\ne pond\"\n20\n30\n(2)\n40\nCLS\n\
        DIM frog(2),lily(2),heron(2),newts\nEND\n";
    let lines =
        "10 PRINT \"A thin heron stands near the pond\"\n20 CLS\n30 DIM frog(2),lily(2),heron(2),newts(2)\n40 END\n";
    check(scan, lines);
}

#[test]
fn numbers_and_text_may_alternate() {
    check("10\nCLS\n20\nLDA #1\n\\\nload it\n30\nEND\n", "10 CLS\n20 LDA #1 \\ load it\n30 END\n");
}

#[test]
fn furniture_is_dropped() {
    check(
        "```basic\n10 CLS\n20 A=1\n117\nPOND LIFE\n30 B=2\n. 40 C=3 .\n~\n●▲50 D=4\n```\n\n118 Games for rainy days\n```\n60 END\n```\n",
        "10 CLS\n20 A=1\n30 B=2\n40 C=3\n50 D=4\n60 END\n",
    );
}

#[test]
fn a_line_goes_on_over_the_page() {
    let scan =
        printed(POND, 40).replacen("\n00,", "\n23\nPOND LIFE\n00,", 1).replacen("\n60 ", "\n24\nPOND LIFE\n60 ", 1);
    assert_eq!(text_of(&listings(&scan)[0]).replace(' ', ""), POND.replace(' ', ""));
}

#[test]
fn listings_are_told_apart_and_named() {
    let found =
        listings(&format!("{PROSE}{POND}{PROSE}Heron Watch\n{PROSE}Program listing\n10 CLS\n20 A=1\n30 END\n{PROSE}"));
    let names: Vec<_> = found.iter().map(|listing| (listing.name.as_deref(), listing.lines.len())).collect();
    assert_eq!(names, [(Some("Pond Hop"), 9), (Some("Heron Watch"), 3)]);
}

#[test]
fn the_prose_is_kept_as_citations() {
    let scan = format!(
        "{POND}{PROSE}It is slow. The colours are chosen in lines 20 and\n80. For more of them you could try this instead:\n20 MODE 2\n{PROSE}"
    );
    let listing = check(&scan, POND);
    let cited: Vec<_> = listing.citations.iter().map(|c| (c.number, c.text.as_str(), c.is_quotation)).collect();
    let sentence = "The colours are chosen in lines 20 and 80.";
    for citation in [(20, sentence, false), (80, sentence, false), (20, "MODE 2", true)] {
        assert!(cited.contains(&citation), "{cited:?}");
    }
}

#[test]
fn teletext_notation_is_read_in_strings_only() {
    check("10 PRINT \"<129>Red<12>\":IF A<129>B END\n", "10 PRINT \"«129»Red<12>\":IF A<129>B END\n");
}

#[test]
fn huge_rows_and_columns_are_survived() {
    assert_eq!(listings(&format!("Pond\n10 PRINT {}\n20 END\n", "(".repeat(200_000)))[0].lines.len(), 2);
    assert_eq!(listings(&format!("{}CLS\n", "7\n".repeat(2_000))).iter().filter(|l| l.lines.len() > 2_000).count(), 0);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_character_has_an_origin_in_the_document(text in "((10|2O|30| |PRINT|REM|\"|é|<129>|A=1|line 10\\.|\\.){0,6}\n){0,12}") {
        let document = Document::from_text(&text);
        for line in find_listings(&document).iter().flat_map(|listing| &listing.lines) {
            prop_assert_eq!(line.origins.len(), line.text.chars().count());
            prop_assert!(line.joins.iter().all(|join| line.text.is_char_boundary(join.at)));
            for (c, origin) in line.text.chars().zip(&line.origins).filter(|(c, _)| !" «»".contains(*c)) {
                prop_assert_eq!(document.rows[origin.row].text.chars().nth(origin.column), Some(c));
            }
        }
    }
}

const HERON: &str = "10 CLS\n20 LET A=RND\n30 PRINT A\n40 LET B$=INKEY$\n50 CLS\n60 GOTO 20\n";

fn alternatives(listing: &Listing) -> Vec<String> {
    listing.alternatives.iter().map(|it| format!("{}|{}|{}", it.mark, it.line, it.text)).collect()
}

#[test]
fn lines_for_other_machines_neither_join_a_listing_nor_split_it() {
    let changes = "For other computers, make the changes below.\n●10,50 HOME\n★▲ 20 LET A=RND(1)\n■ 20 LET A=RND(0)\n\
        ● 35 B$=\"\"\n★ 40 LET B$=INKEY$(0)\n";
    let rest = "70 PRINT B$\n80 STOP\n";
    let listing = check(&format!("{}{changes}{rest}", HERON.replace("20 L", "★▲■20 L")), &format!("{HERON}{rest}"));
    let expected =
        ["●|10|HOME", "●|50|HOME", "★▲|20|LET A=RND(1)", "■|20|LET A=RND(0)", "●|35|B$=\"\"", "★|40|LET B$=INKEY$(0)"];
    assert_eq!(alternatives(&listing), expected);
    assert_eq!(listing.left_out.len(), 1);
}

#[test]
fn a_second_program_with_marks_of_its_own_is_no_set_of_alternatives() {
    let marked = HERON.replace("10 C", "●10 C").replace("20 L", "★20 L");
    let found = listings(&format!("{marked}Heron Watch\n{PROSE}{marked}"));
    assert_eq!(found.iter().map(text_of).collect::<Vec<_>>(), [HERON, HERON]);
}

#[test]
fn a_reference_to_another_page_is_no_part_of_a_line() {
    for reference in ["From page 47", "Continued on page 103", "TURN TO PAGE 9 >", "listing continued"] {
        let scan = printed(POND, 40).replacen("\n00,", &format!("\n{reference}\n00,"), 1);
        let scan = scan.replacen("\n40 ", &format!("\n{reference}\n40 "), 1);
        assert_eq!(text_of(&listings(&scan)[0]).replace(' ', ""), POND.replace(' ', ""), "{reference}");
    }
}

/// A page whose rows are each `mark|text`. A mark of `p` stands for prose.
fn page(rows: &[&str]) -> Document {
    use crate::ocr::document::{Glyph, Page, Print, Row};
    let row = |row: &&str| {
        let (mark, text) = row.split_once('|').unwrap();
        let (is_prose, glyphs) = (mark == "p", vec![Glyph { confidence: 0.9999, ..Glyph::default() }; text.len()]);
        let print = Print { glyphs, on_grid: !is_prose, mark: mark.replace('p', ""), is_prose, ..Print::default() };
        Row { text: text.to_owned(), print: Some(print) }
    };
    Document { rows: rows.iter().map(row).collect(), pages: vec![Page::default()] }
}

#[test]
fn a_pages_marks_and_prose_are_heeded() {
    let found = find_listings(&page(&[
        "|10 CLS",
        "★|20 LET A=RND",
        "|30 PRINT \"A is",
        "p|40: A=0 (or less) ends it.",
        "|50 STOP",
        "★|20 LET A=RND(1)",
        "■|20 LET A=RND(0)",
    ]));
    assert_eq!(found.iter().map(text_of).collect::<Vec<_>>(), ["10 CLS\n20 LET A=RND\n30 PRINT \"A is\n50 STOP\n"]);
    assert_eq!(alternatives(&found[0]), ["★|20|LET A=RND(1)", "■|20|LET A=RND(0)"]);
}
