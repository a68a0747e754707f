//! Puts a page's fragments into rows, in reading order: the prose above the listings, their columns, then the rest.

mod checksums;
mod columns;
mod listing;

use self::columns::{Column, NARROWEST_COLUMN};
use super::fragment::{self, Fragment, Typeface, is_margin_symbol, usual_width};

/// A page with more is not one of listings, and its smallest are passed over.
const MOST_FRAGMENTS: usize = 5_000;

pub fn arrange(mut fragments: Vec<Fragment>) -> Vec<Fragment> {
    fragments.retain(|it| !it.glyphs.is_empty());
    if fragments.len() > MOST_FRAGMENTS {
        fragments.sort_by_key(|it| std::cmp::Reverse(it.glyphs.len()));
        fragments.truncate(MOST_FRAGMENTS);
    }
    let mut columns = columns::find(&fragments);
    columns.sort_by(|a, b| a.left().total_cmp(&b.left()));
    for column in &columns {
        fragments = fragments.into_iter().flat_map(|it| cut_at_gutter(column, it)).collect();
    }
    let (mut members, mut aside) = (vec![Vec::new(); columns.len()], Vec::new());
    for fragment in fragments {
        match home(&columns, &fragment) {
            Some(index) => members[index].push(fragment),
            None => aside.push(fragment),
        }
    }
    let mut listings: Vec<Vec<Fragment>> =
        columns.iter().zip(members).map(|(column, members)| listing::rows(column, members, &mut aside)).collect();
    listings.retain(|rows| !rows.is_empty());
    aside.retain(|it| it.typeface == Typeface::Unknown || it.is_legible());
    if columns.is_empty() {
        // With no listing to compare it with, what looks like prose may be one.
        aside
            .iter_mut()
            .filter(|it| it.typeface == Typeface::Prose)
            .for_each(|it| it.typeface = Typeface::Proportional);
    }
    let top = columns.iter().map(|column| column.levels(0.5).start).fold(f32::INFINITY, f32::min);
    let (before, after): (Vec<_>, Vec<_>) = paragraphs(aside).into_iter().partition(|rows| rows[0].level() < top);
    before.into_iter().chain(in_reading_order(listings)).chain(after).flatten().collect()
}

/// Where a gutter is narrow, a row of one column may have been read on into the next.
fn cut_at_gutter(column: &Column, fragment: Fragment) -> Vec<Fragment> {
    let crosses = column.levels(1.5).contains(&fragment.level()) && column.is_crossed_by(&fragment);
    match crosses.then(|| column.gutter_in(&fragment)).flatten() {
        Some(space) => vec![fragment.part(..space), fragment.part(space..)],
        None => vec![fragment],
    }
}

/// The column that a fragment stands in: the nearest to its left, and for choice one that has numbers above and below.
fn home(columns: &[Column], fragment: &Fragment) -> Option<usize> {
    let (left, right, y) = (fragment.bounds.left as f32, fragment.bounds.right as f32, fragment.level());
    let is_mark = fragment.glyphs.iter().any(|&(c, _)| is_margin_symbol(c));
    let holds = |column: &Column| {
        let margin = column.margin_at(y);
        let reaches = right > column.numbers_at(y).start + 0.5 * column.pitch;
        let overhang = if is_mark {
            NARROWEST_COLUMN - 4.0
        } else if reaches {
            4.0
        } else {
            0.5
        };
        column.holds_level(y) && left >= margin - overhang * column.pitch
    };
    let distance = |column: &Column| {
        let levels = column.levels(0.0);
        let outside = (levels.start - y).max(y - levels.end).max(0.0);
        (left - column.numbers_at(y).start).abs() + outside
    };
    (0..columns.len())
        .filter(|&it| holds(&columns[it]))
        .min_by(|&a, &b| distance(&columns[a]).total_cmp(&distance(&columns[b])))
}

/// They come from left to right, but one that stands over another is read before it.
fn in_reading_order(listings: Vec<Vec<Fragment>>) -> Vec<Vec<Fragment>> {
    let mut ordered: Vec<Vec<Fragment>> = Vec::new();
    for rows in listings {
        let last = &rows[rows.len() - 1];
        let is_under = |other: &Vec<Fragment>| other[0].level() > last.level();
        let place = ordered.iter().position(is_under).filter(|&at| ordered[at..].iter().all(is_under));
        let overlaps = |&at: &usize| ordered[at].iter().any(|row| row.bounds.right > rows[0].bounds.left);
        ordered.insert(place.filter(overlaps).unwrap_or(ordered.len()), rows);
    }
    ordered
}

/// Gathers fragments that stand one under another, and gives the rows of each such block.
fn paragraphs(mut fragments: Vec<Fragment>) -> Vec<Vec<Fragment>> {
    const REMEMBERED: usize = 30;
    fragments.sort_by(|a, b| a.level().total_cmp(&b.level()));
    let mut blocks: Vec<Vec<Fragment>> = Vec::new();
    for fragment in fragments {
        let this = fragment.bounds;
        let is_over = |block: &&mut Vec<Fragment>| {
            let is_near = |last: &Fragment| {
                let last = last.bounds;
                last.left < this.right && this.left < last.right && this.top < last.bottom + 3 * this.height()
            };
            block.iter().rev().take(3).any(is_near)
        };
        match blocks.iter_mut().rev().take(REMEMBERED).find(is_over) {
            Some(block) => block.push(fragment),
            None => blocks.push(vec![fragment]),
        }
    }
    let rows = |block: Vec<Fragment>| {
        let width = usual_width(&block);
        fragment::rows(block).into_iter().map(|row| fragment::joined(row, width)).collect()
    };
    blocks.into_iter().map(rows).collect()
}
