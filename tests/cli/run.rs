//! `listo run`.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::Folder;

fn program(listing: &str) -> Folder {
    Folder::with(&[("p.bas", listing.as_bytes())])
}

/// The report of a run, less its time.
fn report(folder: &Folder, options: &[&str]) -> (Option<i32>, Value) {
    let outcome = folder.listo(&[&["run", "p.bas", "--report", "report.json"], options].concat());
    let mut report: Value = serde_json::from_slice(&folder.read("report.json")).unwrap();
    assert!(report.as_object_mut().unwrap().remove("seconds").unwrap().is_f64());
    (outcome.status, report)
}

fn spawn(folder: &Folder) -> std::process::Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_listo"));
    command.args(["run", "p.bas", "--report", "report.json"]).current_dir(folder.0.path());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn text_is_printed_without_control_sequences() {
    let folder = program("10 COLOUR 65:PRINT TAB(9,9);\"A\";CHR$27;\"[2J\"\n20 INPUT N$:PRINT N$");
    assert_eq!(folder.succeeds(&["run", "p.bas", "--keys", "Bo|?e|M"]), "A[2J\n?Boe\nBe\n");
}

#[test]
fn each_way_of_stopping_is_reported() {
    let stopped = |listing: &str, options: &[&str]| report(&program(listing), options);
    assert_eq!(stopped("10 MODE 2", &[]), (Some(0), json!({"stop": "end", "error": null, "mode": 2})));
    assert_eq!(stopped("10 A=GET", &["--keys="]).1["stop"], "input");
    assert_eq!(stopped("10 GOTO 10", &["--seconds", "0.5"]).1["stop"], "timeout");
    let error = json!({"number": 4, "message": "Mistake", "line": 40});
    assert_eq!(stopped("40 CLOUR 1", &[]), (Some(1), json!({"stop": "error", "error": error, "mode": 7})));
}

#[test]
fn a_break_reports_its_line_and_the_values_asked_for() {
    let folder = program("10 FOR n%=1 TO 9\n70 PRINT n%\n80 NEXT");
    assert_eq!(
        report(&folder, &["--break", "70:n%>2", "--print", "n%", "--print", "n%/8", "--print", "nobody"]).1,
        json!({"stop": "break", "error": null, "mode": 7, "line": 70,
               "printed": {"n%": "3", "n%/8": "0.375", "nobody": null}})
    );
}

#[test]
fn a_bad_condition_is_named_and_the_run_goes_on() {
    let outcome = program("10 PRINT 1").listo(&["run", "p.bas", "--break", "10:x>", "--break", "15"]);
    assert_eq!((outcome.status, outcome.stdout.trim()), (Some(0), "1"));
    assert!(outcome.stderr.contains("--break 10:x>: No such variable") && outcome.stderr.contains("no line 15"));
}

#[test]
fn the_outputs_are_written_after_an_error() {
    let folder = program("10 MODE 1:PLOT 85,636,428:SOUND 1,-15,53,4\n20 VDU 2:PRINT \"ink\":VDU 3:A=INKEY 9:STOP");
    let outputs = ["vdu", "vdu-log", "ram", "screenshot", "wav", "sound-log", "printer"];
    let options = outputs.map(|name| format!("--{name}={name}"));
    assert_eq!(report(&folder, &options.each_ref().map(String::as_str)).0, Some(1));
    let text = |name| String::from_utf8(folder.read(name)).unwrap();
    assert!(folder.read("vdu").starts_with(&[22, 1, 25, 85]));
    assert!(text("vdu-log").contains("   10  PLOT 85,636,428  triangle, absolute\n"));
    assert_eq!((folder.read("ram").len(), text("printer").as_str()), (0x8000, "ink\n"));
    assert_eq!(image::load_from_memory(&folder.read("screenshot")).unwrap().to_rgb8().dimensions(), (640, 512));
    assert!(folder.read("wav").starts_with(b"RIFF"));
    // As on a real Model B, where MODE 1 takes a tenth of a second.
    let sound_log = text("sound-log");
    let writes: Vec<_> = sound_log.lines().map(|row| (&row[..4], &row[row.len() - 2..])).collect();
    assert_eq!(writes, [("0.12", "d0"), ("0.12", "c5"), ("0.12", "1d")]);
}

#[test]
fn an_output_never_replaces_the_program() {
    let folder = program("10 END");
    assert!(folder.refuses(&["run", "p.bas", "--vdu", "p.bas"]).contains("p.bas: this is the input"));
    assert_eq!(folder.read("p.bas"), b"10 END");
}

#[test]
fn bad_input_names_the_file_and_the_cause() {
    let folder = Folder::with(&[("empty.bas", b""), ("p.bas", b"10 END"), ("font", b"abc")]);
    assert_eq!(folder.refuses(&["run", "gone.bas"]), "listo: gone.bas: no such file\n");
    assert!(folder.refuses(&["run", "empty.bas"]).contains("empty.bas: the file is empty"));
    assert!(folder.refuses(&["run", "p.bas", "--font", "font"]).contains("font: a font has 768 bytes, and this has 3"));
}

#[test]
fn odd_file_names_are_run() {
    let folder = Folder::with(&[("-café au lait.bas", b"10 PRINT ;7")]);
    assert_eq!(folder.succeeds(&["run", "--", "-café au lait.bas"]), "7\n");
}

#[test]
fn keys_come_from_standard_input() {
    let folder = program("10 INPUT A,B:PRINT ;A*B");
    let mut child = spawn(&folder);
    child.stdin.take().unwrap().write_all(b"6\r\n7\n").unwrap();
    assert_eq!(child.wait_with_output().unwrap().stdout, b"?6\n?7\n42\n");
}

/// A program that writes to a file, which it leaves open, before it goes on to more.
fn scoring(more: &str) -> Folder {
    program(&format!("10 F=OPENOUT\"SCORE\":BPUT#F,65\n20 PRINT \"again\":{more}"))
}

#[track_caller]
fn assert_cut_short_with_nothing_lost(folder: &Folder) {
    assert_eq!(serde_json::from_slice::<Value>(&folder.read("report.json")).unwrap()["stop"], "timeout");
    assert_eq!(folder.read("SCORE"), b"A");
}

#[test]
fn a_closed_pipe_ends_an_endless_program_quietly() {
    let folder = scoring("GOTO 20");
    let mut child = spawn(&folder);
    child.stdout.take().unwrap().read_exact(&mut [0; 6]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
    assert_cut_short_with_nothing_lost(&folder);
}

#[test]
fn a_closed_pipe_does_not_hide_errors_from_the_status() {
    let folder = program("10 PRINT 1\n20 NEXT ((,,,))**,,)");
    for name in ["run", "fix", "check"] {
        let (_, closed) = std::io::pipe().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_listo"));
        command.args([name, "p.bas"]).current_dir(folder.0.path()).stdout(closed);
        assert_eq!(command.output().unwrap().status.code(), Some(1), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_busy_or_waiting_run_after_its_outputs() {
    use std::os::unix::process::ExitStatusExt;
    for more in ["REPEAT UNTIL FALSE", "A=GET"] {
        let folder = scoring(more);
        let mut child = spawn(&folder);
        let _held_open = child.stdin.take();
        child.stdout.as_mut().unwrap().read_exact(&mut [0; 6]).unwrap();
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(2));
        assert_cut_short_with_nothing_lost(&folder);
    }
}

#[test]
fn the_program_describes_itself() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.succeeds(&["--version"]), format!("listo {}\n", env!("CARGO_PKG_VERSION")));
    assert!(folder.succeeds(&["--help"]).contains("Examples:"));
    assert!(folder.succeeds(&["completions", "bash"]).contains("--screenshot"));
}

#[test]
fn a_program_saves_into_its_own_folder() {
    let folder = program("10 F=OPENOUT\"SCORE\":BPUT#F,65:CLOSE#F");
    folder.succeeds(&["run", "p.bas"]);
    assert_eq!(folder.read("SCORE"), b"A");
}

#[test]
fn an_exported_disc_or_tape_runs() {
    let folder = program("10 PRINT \"started\"");
    for image in ["p.ssd", "p.uef"] {
        folder.succeeds(&["convert", "p.bas", image]);
        assert!(folder.succeeds(&["run", image, "--keys=", "--seconds", "9"]).contains("started\n"), "{image}");
    }
}

#[test]
fn page_is_1900_only_when_a_disc_is_booted() {
    let folder = program("10 PRINT \"at \";~PAGE");
    folder.succeeds(&["convert", "p.bas", "p.ssd"]);
    assert!(folder.succeeds(&["run", "p.ssd", "--keys=", "--seconds", "9"]).contains("at 1900\n"));
    assert_eq!(folder.succeeds(&["run", "p.ssd", "--name", "P"]), "at E00\n");
}
