//! Scans whose true text is known, for fitting.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::train;
use crate::language::rows;
use crate::ocr::Pages;
use crate::progress::Progress;
use crate::repair::training::{self, FOLDS};
use crate::restore::Document;
use crate::restore::layout::Listing;

/// What was printed after each number.
pub type Answer = BTreeMap<u16, String>;

pub struct Sample {
    pub document: Document,
    /// One for each listing.
    pub answers: Vec<Answer>,
    /// Scans of one program are in the same one.
    pub fold: usize,
    /// How much each of its lines counts: the more the smaller its folder, so that no one kind of scan decides all.
    pub importance: f32,
}

/// Each NAME.scan.txt has its answer in NAME.bas, or one for each listing in NAME.*.bas. Its pages, NAME-1.jpg or .png
/// and on, are a sample too.
pub fn read(folders: &[PathBuf]) -> Result<Vec<Sample>, String> {
    /// Lines count singly in a folder of this many.
    const LARGE: f32 = 6000.0;
    let mut samples: Vec<Sample> = Vec::new();
    for folder in folders {
        let first = samples.len();
        let keys = train::files_ending(folder, ".bas")?;
        for keys in keys.chunk_by(|one, next| one.file_prefix() == next.file_prefix()) {
            let name = keys[0].file_prefix().unwrap_or_default().to_string_lossy();
            let answers: Vec<Answer> = keys.iter().map(|key| answer(key)).collect::<Result<_, _>>()?;
            let page = |page| ["jpg", "png"].map(|kind| folder.join(format!("{name}-{page}.{kind}")));
            let pages: Vec<PathBuf> = (1..).map_while(|it| page(it).into_iter().find(|path| path.exists())).collect();
            let text = train::read(&folder.join(format!("{name}.scan.txt")))?;
            let from_pages = (!pages.is_empty()).then(|| read_pages(&pages)).transpose()?;
            let documents = from_pages.into_iter().chain((!text.is_empty()).then(|| Document::from_text(&text)));
            let fold = crc32fast::hash(name.as_bytes()) as usize % FOLDS;
            samples.extend(documents.map(|document| Sample {
                document,
                answers: answers.clone(),
                fold,
                importance: 1.0,
            }));
        }
        let lines: usize = samples[first..].iter().flat_map(|sample| &sample.answers).map(Answer::len).sum();
        samples[first..].iter_mut().for_each(|sample| sample.importance = (LARGE / lines.max(1) as f32).sqrt());
    }
    Ok(samples)
}

fn read_pages(paths: &[PathBuf]) -> Result<Document, String> {
    let document = Pages::open(paths).and_then(|pages| pages.read(&pages.all(), &Progress::default()));
    document.map_err(|error| error.to_string())
}

fn answer(key: &Path) -> Result<Answer, String> {
    let text = train::read(key)?;
    Ok(rows::rows(&text).iter().filter_map(|row| Some((row.number()?, row.body().to_owned()))).collect())
}

/// How many lines a listing has lost or gained. One with the wrong rows counts in part.
pub fn lines_astray(listing: &Listing, answer: &Answer) -> f32 {
    /// A line with this share of its glyphs wrong is as good as lost.
    const HOPELESS: f32 = 0.4;
    let found: BTreeMap<u16, &str> = listing.lines.iter().map(|line| (line.number, line.text.as_str())).collect();
    let astray = |(number, printed): (&u16, &String)| {
        let share = |text: &&str| training::distance(text, printed) as f32 / (printed.len() + 4) as f32;
        found.get(number).map_or(1.0, |text| (share(text) / HOPELESS).min(1.0))
    };
    let known = found.keys().filter(|number| answer.contains_key(number)).count();
    answer.iter().map(astray).sum::<f32>() + (listing.lines.len() - known) as f32
}

/// The index of the listing that is most like an answer.
pub fn nearest(listings: &[Listing], answer: &Answer) -> Option<usize> {
    let astray = listings.iter().map(|listing| lines_astray(listing, answer)).enumerate();
    astray.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}
