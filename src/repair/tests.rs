use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::weights::{SIGNATURE, VERSION, Weights};
use super::*;
use crate::progress::Progress;

const ORCHARD: &str = "\
10 REM Orchard
20 MODE 5:VDU 23,1,0;0;0;0;
30 DIM height%(9),fruit$(3)
40 basket%=0:ladder%=4
50 FOR tree%=1 TO 9
60 height%(tree%)=RND(20)+5
70 PROCplant(tree%,height%(tree%))
80 NEXT tree%
90 REPEAT
100 key$=GET$
110 IF key$=\"L\" THEN ladder%=ladder%+1
120 IF FNreach(ladder%)>10 THEN basket%=basket%+1
130 PRINT TAB(0,1);\"You have picked \";basket%
140 UNTIL basket%>=12
150 GOTO 40
160 DEF PROCplant(place%,top%)
170 GCOL 0,2:MOVE place%*128,0
180 DRAW place%*128,top%*32
190 ENDPROC
200 DEF FNreach(rungs%)=rungs%*2
210 DIM code% 40:oswrch=&FFEE
220 FOR pass%=0 TO 2 STEP 2:P%=code%
230 [OPT pass%
240 .again LDA #42
250 JSR oswrch
260 DEX:BNE again
270 RTS
280 ]:NEXT
290 READ wait%,pitch%
300 SOUND 1,-15,pitch%,wait%
310 DATA 10,200,30,100,20,150";

/// The readings of a row that takes the place of the orchard's line of that number.
fn readings_of(row: &str) -> Readings {
    let number = |row: &str| row.split(' ').next().map(str::to_owned);
    let index = ORCHARD.lines().position(|line| number(line) == number(row)).unwrap();
    Context::new(ORCHARD.lines().enumerate().map(|(at, line)| if at == index { row } else { line })).readings(index)
}

#[track_caller]
fn assert_mended(rows: &[&str]) {
    for row in rows {
        let best = readings_of(row).best().text.replace(' ', "");
        assert!(ORCHARD.lines().any(|line| line.replace(' ', "") == best), "{row} became {best}");
    }
}

fn restored(scan: &str) -> Vec<Readings> {
    let line = |row: &str| {
        let (number, body) = row.split_at(row.find(' ').unwrap());
        NoisyLine { number: number.parse().ok(), prefix: number.into(), scanned: body.into(), ..NoisyLine::default() }
    };
    read_together(vec![scan.lines().map(line).collect()], is_scan(scan.lines()), &Progress::default())
        .unwrap()
        .remove(0)
}

fn text_of(readings: &[Readings]) -> String {
    readings.iter().map(|readings| readings.best().text.as_str()).collect::<Vec<_>>().join("\n")
}

/// The orchard, with enough wrong with it to be taken for a scan.
fn scanned_orchard() -> String {
    ORCHARD
        .replace("RND(20)", "RND{2O)")
        .replace("ENDPROC", "ENDPRQC")
        .replace("\"L\"", "“L”")
        .replace(" TO 9", " T0 9")
}

#[test]
fn keywords_signs_and_digits_are_mended() {
    assert_mended(&["190 ENDPRGC", "90 REPAT", "170 GCOL O,2:M0VE place%*128,O", "60 height%(tree%)=RND{20}+5"]);
    assert_mended(&["180 DRAW place%¥128,top%*¥32", "300 SOUND 1,—15,pitch%,wait%", "150 GOTO 4O"]);
}

#[test]
fn names_are_mended_from_the_rest_of_the_program() {
    assert_mended(&["140 UNTIL bas ket %>=12", "140 UNTIL basket>=12", "100 keyS=GETS", "80 NEXT tree¥"]);
    assert_mended(&["70 PROCp1ant(tree%,height% (tree%))", "120 IF FNreach(1adder%)>10 THEN basket%=basketh+1"]);
}

#[test]
fn arities_and_vdu_counts_supply_what_is_lost() {
    assert_mended(&["70 PROCplant(tree% height%(tree%))", "20 MODE 5:VDU 23,1,0;0:0;0;"]);
}

#[test]
fn quotes_are_mended() {
    assert_mended(&["110 IF key$=“L” THEN ladder%=ladder%+1", "130 PRINT TAB(0,1);\"You have picked ™;basket%"]);
    assert_mended(&["110 IF key$=\"L' THEN ladder%=ladder%+1"]);
}

#[test]
fn assembler_and_data_are_mended() {
    assert_mended(&["250 ISR oswrch", "260 DEX:BNE agaln", "240 .again LDA #4Z", "310 DATA 1O,200,3O,l00,20,150"]);
}

#[test]
fn a_clean_program_stands_as_it_is() {
    let readings = restored(ORCHARD);
    assert_eq!(text_of(&readings), ORCHARD);
    assert!(readings.iter().all(|readings| readings.verdict == Verdict::AsItStands && readings.reason.is_none()));
}

#[test]
fn in_a_clean_program_only_a_plain_slip_is_safe_to_mend() {
    for row in ["190 ENDPRGC", "20 M0DE 4"] {
        assert_eq!(readings_of(row).verdict, Verdict::Safe, "{row}");
    }
    for row in ["270 TSB &70", "140 UNTIL baskets%>=12", "90 WHILE basket%<12"] {
        assert_ne!(readings_of(row).verdict, Verdict::Safe, "{row}");
    }
}

#[test]
fn in_a_scan_sure_fixes_are_safe_and_nonsense_is_a_question() {
    let readings = restored(&scanned_orchard().replace("GOTO 40", "}{ ~~ k ; ) ("));
    assert_eq!(readings[4].verdict, Verdict::Safe);
    assert_eq!(readings[14].verdict, Verdict::Question);
    assert!(readings[14].doubt > readings[4].doubt && readings[14].reason.is_some());
}

#[test]
fn a_name_that_is_misread_again_and_again_gives_way_to_its_twin() {
    let scan =
        scanned_orchard().replace("ladder%=ladder%", "1adder%=1adder%").replace("basket%=basket%", "basketX=basketX");
    assert_eq!(text_of(&restored(&scan)), ORCHARD);
}

#[test]
fn a_glyph_that_is_doubled_in_every_use_of_a_name_is_dropped() {
    let program = format!("{ORCHARD}\n320 a$=key$:b$=key$+key$\n330 PRINT key$;key$;a$;b$");
    let scan = format!("{}\n320 a$=key$:b$=keyS$+keyS$\n330 PRINT key$;keyS$;a$;b$", scanned_orchard());
    assert_eq!(text_of(&restored(&scan)), program);
}

#[test]
fn what_parses_but_nobody_writes_is_mended() {
    for (scanned, printed) in [
        ("320 FOR I=2 TO 9:MOVE 1*50,I:NEXT", "320 FOR I=2 TO 9:MOVE I*50,I:NEXT"),
        ("320 IF basket%<@ THEN END", "320 IF basket%<0 THEN END"),
        ("320 [OPT 2:LDA &71:INC 871:]", "320 [OPT 2:LDA &71:INC &71:]"),
        ("320 [OPT 2:LDA &71:INC 671:]", "320 [OPT 2:LDA &71:INC &71:]"),
        ("320 VDU 19,2,6;9;23,1,0;0;0;9;", "320 VDU 19,2,6;0;23,1,0;0;0;0;"),
        ("320 VDU 23,1,0;0;0;8;", "320 VDU 23,1,0;0;0;0;"),
        ("320 S=1:LET IS=INKEYS(9):IF IS=\"Q\" THEN END", "320 S=1:LET I$=INKEY$(9):IF I$=\"Q\" THEN END"),
        ("320 *FY15,1", "320 *FX15,1"),
        ("320 PRINT STRING$(18,\"\")", "320 PRINT STRING$(18,\" \")"),
    ] {
        assert_eq!(restored(&format!("{}\n{scanned}", scanned_orchard())).last().unwrap().best().text, printed);
    }
}

#[test]
fn a_fixed_subscript_in_a_loop_and_coordinates_in_two_cases_are_doubted() {
    for rows in ["320 FOR I=2 TO 9:height%(1)=I:NEXT", "320 x=1:y=2:MOVE x,y:Y=y\n330 PRINT Y\n340 PROCplant(x,Y)"] {
        let last = restored(&format!("{}\n{rows}", scanned_orchard())).pop().unwrap();
        assert!(matches!(last.verdict, Verdict::Guess | Verdict::Question), "{rows}");
    }
}

#[test]
fn what_is_only_unusual_is_left() {
    for row in [
        "320 CALL 65518:?2304=1:?8192=1",
        "320 [OPT 2:JSR 65518:STA 31744,X:]",
        "320 VDU 19,1,16,255,128,0:VDU 23,224,0;255;24;0;",
        "320 DIM tab% 300:tab%?280=2:tab%?281=3",
        "320 *GAME",
        "320 *MENU",
        "320 PRINT STRING$(3,\"*\")+\"\"",
    ] {
        assert_eq!(restored(&format!("{}\n{row}", scanned_orchard())).last().unwrap().best().text, row);
    }
}

#[test]
fn an_instruction_of_the_65c02_is_never_safe_to_change() {
    for row in ["270 PHX", "270 phx"] {
        assert_ne!(restored(&scanned_orchard().replace("270 RTS", row))[26].verdict, Verdict::Safe);
    }
}

#[test]
fn an_at_sign_in_a_routines_name_is_never_safe_to_change() {
    let rows = "320 PROC@:PROC0:PROC0\n330 DEF PROC@:ENDPROC\n340 DEF PROC0:ENDPROC";
    let readings = restored(&format!("{}\n{rows}", scanned_orchard()));
    assert!(readings[31..33].iter().all(|readings| readings.verdict != Verdict::Safe));
}

#[test]
fn a_sound_string_keeps_its_characters() {
    for row in ["320 PRINT TAB(2,5);\"1: TRIGONOMETRIC TABLES.\"", "320 INPUT\"Source filing system: *\"key$"] {
        assert_eq!(restored(&format!("{}\n{row}", scanned_orchard())).last().unwrap().best().text, row);
    }
}

#[test]
fn a_word_processors_quotes_are_no_sign_of_a_scan() {
    let program = "10 PRINT \"R O B O T\"\n20 PRINT'\"a\"\n30 INPUT LINE'TAB(14)a$\n40 DATA 1,-2\n50 PRINT \"End\"";
    let readings = restored(&program.replace("\"R", "“R").replace('"', "”").replace('\'', "’").replace('-', "–"));
    assert_eq!(text_of(&readings), program);
    assert!(readings.iter().all(|readings| readings.verdict == Verdict::Safe));
}

#[test]
fn a_character_with_no_plain_form_is_a_matter_for_the_user() {
    for row in ["130 PRINT \"20°C\"", "130 PRINT \"© 1984\"", "130 PRINT \"Take ½ cup\""] {
        assert_ne!(readings_of(row).verdict, Verdict::Safe, "{row}");
    }
}

#[test]
fn a_name_is_not_replaced_because_the_part_in_hand_does_not_set_it() {
    let part = "410 M0DE 4\n420 LET P=RND{4)\n430 PRlNT P\n440 IF P>2 THEN LET P=KP\n450 LET P=P+1\n460 G0TO 70";
    assert_eq!(restored(part)[3].best().text, "440 IF P>2 THEN LET P=KP");
}

#[test]
fn a_scan_of_another_dialect_has_only_its_misreadings_mended() {
    let program =
        "10 MODE 12\n20 n%=RND(4)\n30 WHILE n%<9\n40 n%+=1\n50 PRINT n%\n60 SWAP n%,m%\n70 ENDWHILE\n80 ENDIF";
    let scan = program.replace("MODE", "M0DE").replace("RND(", "RND{").replace("PRINT", "PRlNT");
    assert_eq!(text_of(&restored(&scan)), program);
}

#[test]
fn the_safe_fix_of_a_row_is_the_one_that_restoring_makes() {
    for text in ["10 for i=1 to 3\n20 print i\n30 next i", "10 PRNT “a”\n20 a-=1\n30 IF a=<1 END\n40 A$=\"ñ\"\n50 A=(1"]
    {
        let context = Context::new(text.lines());
        let safe_fix = |it: Readings| (it.verdict == Verdict::Safe).then(|| it.best().text.clone());
        let made = restored(text).into_iter().map(safe_fix);
        let offered: Vec<_> = (0..text.lines().count()).map(|index| safe_fix(context.readings(index))).collect();
        assert!(offered[0].is_some() && made.eq(offered), "{text}");
    }
}

#[test]
fn the_page_can_overrule_a_digit() {
    let line = |confidence: f32| {
        let sure = Sighting { confidence: Some(0.999), alternatives: Vec::new() };
        let mut sightings = vec![sure; "PLOT 35,0,0".len()];
        sightings[5] = Sighting { confidence: Some(confidence), alternatives: vec![('8', 1.0 - confidence)] };
        NoisyLine {
            scanned: "PLOT 35,0,0".into(),
            evidence: Evidence { sightings, ..Evidence::default() },
            ..NoisyLine::default()
        }
    };
    let best = |confidence| Context::of_lines(vec![line(confidence)]).readings(0).best().text.clone();
    assert_eq!([best(0.55), best(0.9999)], ["PLOT 85,0,0", "PLOT 35,0,0"]);
}

/// The readings of lines from a page. Its reader is all but sure of every glyph except `?`.
fn from_page(rows: &str) -> Vec<Readings> {
    let sighting =
        |read: char| Sighting { confidence: Some(if read == '?' { 0.6 } else { 0.9999 }), alternatives: Vec::new() };
    let line = |row: &str| {
        let (number, body) = row.split_at(row.find(' ').unwrap());
        let evidence =
            Evidence { sightings: body.chars().map(sighting).collect(), on_grid: true, ..Evidence::default() };
        NoisyLine {
            number: number.parse().ok(),
            prefix: number.into(),
            scanned: body.into(),
            evidence,
            ..NoisyLine::default()
        }
    };
    read_together(vec![rows.lines().map(line).collect()], true, &Progress::default()).unwrap().remove(0)
}

#[test]
fn a_face_whose_percent_is_always_read_as_x_is_mended() {
    let program = include_str!("../../samples/kaleidoscope.bas").lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let readings = from_page(&program.replace('%', "X"));
    let is_silent = |(readings, row): &(&Readings, &str)| {
        readings.best().text != *row && matches!(readings.verdict, Verdict::AsItStands | Verdict::Safe)
    };
    let right = readings.iter().zip(program.lines()).filter(|(readings, row)| readings.best().text == *row).count();
    assert!(right * 10 >= readings.len() * 9, "{}", text_of(&readings));
    assert_eq!(readings.iter().zip(program.lines()).filter(is_silent).map(|it| it.1).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn legible_print_of_another_basic_is_not_queued() {
    let program =
        "10 BORDER 0: PAPER 0\n20 INK 7: CLS\n30 PRINT AT 1,2;\"A\"\n40 PAUSE 0\n50 POKE 23658,?\n60 GO TO 10";
    let readings = from_page(program);
    let queued = readings.iter().filter(|readings| matches!(readings.verdict, Verdict::Guess | Verdict::Question));
    assert_eq!(queued.map(|readings| &readings.best().text[..7]).collect::<Vec<_>>(), ["50 POKE"]);
}

#[test]
fn a_name_that_nothing_reads_is_queued_if_it_looks_misspelt_or_is_a_speck() {
    for (row, name) in [("320 baskel1%=0", "baskel1%"), ("320 CLS:_=-1", "_")] {
        let last = restored(&format!("{}\n{row}", scanned_orchard())).pop().unwrap();
        assert!(!last.best().text.contains(name) || last.reason == Some(Reason::Unused(name.into())), "{last:?}");
    }
    assert_eq!(restored(&format!("{}\n320 harvest%=0", scanned_orchard())).pop().unwrap().verdict, Verdict::AsItStands);
}

#[test]
fn a_name_in_a_remark_is_not_made_english() {
    let row = "320 REM FNreach and PROCplant take top%";
    assert_eq!(restored(&format!("{}\n{row}", scanned_orchard())).last().unwrap().best().text, row);
}

#[test]
fn escapes_and_spacing_come_through_untouched() {
    let row = "130   PRINT  TAB{0,1);\"«129»You  have £ \";basket%  ";
    assert_eq!(readings_of(row).best().text, row.replace('{', "("));
}

#[test]
fn an_overlong_line_or_a_heap_of_signs_is_left_alone() {
    for length in [230, 1_000_000] {
        let row = format!("90 A={}", "(".repeat(length));
        let readings = readings_of(&row);
        assert!(readings.verdict == Verdict::Question && readings.best().text == row);
    }
}

#[test]
fn reading_can_be_cancelled() {
    let progress = Progress::default();
    progress.cancel();
    assert!(read_together(vec![vec![NoisyLine::default()]], false, &progress).is_err());
}

#[test]
fn weights_of_another_version_or_cut_short_are_refused() {
    let mut bytes = include_bytes!("weights.bin").to_vec();
    assert!(Weights::from_bytes(&bytes[..bytes.len() / 2]).is_none());
    bytes[SIGNATURE.len()] = VERSION + 1;
    assert!(Weights::from_bytes(&bytes).is_none());
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_has_ranked_readings(bodies in prop::collection::vec("([ -~]|[“¥£é«»\t\u{81}]|«12»|PROC|DATA|VDU|FOR|\\(\\(){0,16}", 1..5)) {
        let scan: Vec<String> = bodies.iter().zip(1..).map(|(body, number)| format!("{number} {body}")).collect();
        for readings in restored(&scan.join("\n")) {
            prop_assert!(readings.all.is_sorted_by(|a, b| a.cost <= b.cost) && !readings.all.is_empty());
            prop_assert!((0.0..=1.0).contains(&readings.doubt));
        }
    }
}
