//! The programs and scans in samples/, built into the binary.

pub struct Sample {
    pub title: &'static str,
    /// A few words for a menu.
    pub blurb: &'static str,
    pub file_name: &'static str,
    pub bytes: &'static [u8],
}

pub const PROGRAMS: &[Sample] = &[];

/// The first is the one that the welcome page offers.
pub const SCANS: &[Sample] = &[];
