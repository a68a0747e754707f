//! From a document to its listings, each line with its readings and a verdict.

use super::layout::{self, Listing, ScannedLine};
use super::review::{RestoredLine, RestoredListing};
use crate::ocr::document::{Document, Origin};
use crate::progress::{Cancelled, Progress};
use crate::repair::{self, Evidence, RowBreak, Sighting};

#[derive(Clone, Debug, PartialEq)]
pub struct Restoration {
    pub listings: Vec<RestoredListing>,
}

pub fn restore(document: &Document, progress: &Progress) -> Result<Restoration, Cancelled> {
    progress.report("Finding listings", 0, 1)?;
    let layout::Layout { listings, is_scan, .. } = layout::lay_out(document);
    let programs = to_repair(document, &listings);
    let found = repair::read_together(programs.clone(), is_scan, progress)?;
    let listings = listings.into_iter().zip(programs).zip(found).map(|((listing, program), found)| {
        let lines = listing.lines.into_iter().zip(program).zip(found);
        let lines = lines.map(|((scanned, line), readings)| RestoredLine::new(scanned, line.evidence, readings));
        RestoredListing {
            name: listing.name,
            lines: lines.collect(),
            citations: listing.citations,
            left_out: listing.left_out,
            alternatives: listing.alternatives,
        }
    });
    Ok(Restoration { listings: listings.collect() })
}

pub fn to_repair(document: &Document, listings: &[Listing]) -> Vec<Vec<repair::NoisyLine>> {
    let line = |line: &ScannedLine| repair::NoisyLine {
        number: Some(line.number),
        number_as_scanned: line.number_as_scanned.clone(),
        scanned: line.text.clone(),
        evidence: evidence(document, line),
        ..repair::NoisyLine::default()
    };
    listings.iter().map(|listing| listing.lines.iter().map(line).collect()).collect()
}

fn evidence(document: &Document, line: &ScannedLine) -> Evidence {
    let breaks = line.joins.iter().map(|join| RowBreak { at: join.at, falls_short: join.shortfall > 0 }).collect();
    if document.pages.is_empty() {
        return Evidence { breaks, ..Evidence::default() };
    }
    let sighting = |&origin: &Origin| {
        let glyph = document.glyph(origin);
        let alternatives = glyph.map(|glyph| glyph.alternatives.clone()).unwrap_or_default();
        Sighting { confidence: glyph.map(|glyph| glyph.confidence), alternatives }
    };
    let on_grid = line.rows().iter().all(|&row| document.rows[row].print.as_ref().is_some_and(|print| print.on_grid));
    Evidence { sightings: line.origins.iter().map(sighting).collect(), breaks, on_grid }
}
