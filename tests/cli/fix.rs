//! `listo fix`.

use super::Folder;

const CLEAN: &str = "10 REM Tides\n\n  20 depth=4\n30 PRINT depth  \n";
const SCAN: &str = "\
10 REM Tides
20 M0DE 4
30 depth=RND{4)
40 PRINT “Depth ”;depth
50 COLOUR O
60 PRINT shoal
";
const SECOND: &str = "\nNow a second program to type in.\n\n10 REM Stars\n20 MODE 1\n30 PLOT 69,5,5\n40 GOTO 30\n";

fn folder() -> Folder {
    let book = format!("{SCAN}{SECOND}");
    Folder::with(&[("clean.bas", CLEAN.as_bytes()), ("scan.txt", SCAN.as_bytes()), ("book.txt", book.as_bytes())])
}

#[test]
fn a_clean_program_comes_out_exactly_as_it_went_in() {
    assert_eq!(folder().succeeds(&["fix", "clean.bas"]), CLEAN);
}

#[test]
fn the_result_is_printed_and_the_doubts_are_named() {
    let outcome = folder().listo(&["fix", "scan.txt"]);
    assert_eq!(outcome.status, Some(0));
    assert!(outcome.stdout.contains("20 MODE 4\n") && outcome.stdout.contains("PRINT \"Depth \";depth\n"));
    assert!(outcome.stderr.contains("to compare with the page (60"), "{}", outcome.stderr);
}

#[test]
fn only_guessing_changes_what_may_be_the_authors_own() {
    let folder = Folder::with(&[("typed.bas", b"10 total=1\n20 PRINT tota1\n30 PRINT total\n")]);
    assert!(folder.listo(&["fix", "typed.bas"]).stdout.contains("tota1"));
    assert!(!folder.listo(&["fix", "typed.bas", "--guess"]).stdout.contains("tota1"));
}

#[test]
fn errors_that_remain_give_status_1() {
    let folder = Folder::with(&[("typed.bas", b"10 CLS\n20 WHILE TRUE\n30 END\n")]);
    assert_eq!(folder.listo(&["fix", "typed.bas"]).status, Some(1));
}

#[test]
fn a_diff_shows_only_the_changes() {
    let diff = folder().listo(&["fix", "scan.txt", "--diff"]).stdout;
    assert!(diff.starts_with("--- ") && diff.contains("-20 M0DE 4\n") && diff.contains("+20 MODE 4\n"), "{diff}");
}

#[test]
fn each_listing_gets_a_file_a_report_and_a_record() {
    let folder = folder();
    folder.listo(&["fix", "book.txt", "--out-dir", "out", "--report", "report.json", "--record", "changes.md"]);
    let report: serde_json::Value = serde_json::from_slice(&folder.read("report.json")).unwrap();
    assert_eq!([&report["listings"][0]["file"], &report["listings"][1]["file"]], ["tides.bas", "stars.bas"]);
    assert_eq!(report["listings"][0]["review"][0], 60);
    assert!(folder.read("out/stars.bas").ends_with(b"40 GOTO 30\n"));
    assert!(folder.read("changes.md").starts_with(b"# Changes from the scan of Tides"));
}

#[test]
fn the_kind_of_output_comes_from_its_extension() {
    let folder = folder();
    folder.listo(&["fix", "scan.txt", "-o", "tides.ssd"]);
    assert!(folder.succeeds(&["list", "tides.ssd", "--name", "SCAN"]).contains("20 MODE 4"));
}

#[test]
fn what_cannot_be_done_is_refused_with_the_cause() {
    let folder = folder();
    assert!(folder.refuses(&["fix", "scan.txt", "-o", "scan.txt"]).contains("never changed"));
    assert!(folder.refuses(&["fix", "clean.bas", "--out-dir", "."]).contains("never changed"));
    assert!(folder.refuses(&["fix", "book.txt", "-o", "one.bas"]).contains("--out-dir"));
    assert!(folder.refuses(&["fix", "scan.txt", "--pages", "2"]).contains("scan.txt: --pages"));
    assert!(folder.refuses(&["fix", "absent.txt"]).contains("absent.txt"));
    assert_eq!(folder.read("scan.txt"), SCAN.as_bytes());
    let prose = Folder::with(&[("prose.txt", b"There is no program here.\n")]);
    assert!(prose.refuses(&["fix", "prose.txt"]).contains("prose.txt: no BASIC listing"));
}
