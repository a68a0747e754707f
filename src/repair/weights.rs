//! The trained weights, and the file that holds them: hashed contexts and chances, with no text.
//!
//! The file is a signature, a version byte and a deflated body. The body has the channel's costs, then four columns
//! for the contexts: their keys as differences, their sizes and leftovers, their answers, and the answers' costs.

use std::io::Read;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::channel::Channel;
use super::features::Key;

pub const SIGNATURE: &[u8] = b"LISTOWTS";
pub const VERSION: u8 = 1;
/// A cost is stored as a byte, in steps of this many nats.
pub const COST_STEP: f32 = 0.08;

static IN_USE: OnceLock<Weights> = OnceLock::new();

/// A context with this many answers is given a cost for every answer, to save searching for it.
const DENSE: usize = 6;
/// The stored cost of an answer that was never seen.
const UNSEEN: u8 = u8::MAX;

pub struct Weights {
    pub channel: Channel,
    contexts: FxHashMap<Key, Place>,
    /// For a dense context, 256 costs. For any other, pairs of an answer and its cost.
    entries: Vec<u8>,
    chance_of_cost: [f32; 256],
}

#[derive(Clone, Copy)]
struct Place {
    start: u32,
    length: u8,
    leftover: u8,
}

/// The answers that were seen in one context.
#[derive(Clone, Copy)]
pub struct Seen(Place);

impl Weights {
    pub fn built_in() -> &'static Self {
        IN_USE.get_or_init(|| Self::from_bytes(include_bytes!("weights.bin")).expect("the built-in weights are sound"))
    }

    /// Puts these in the place of the built-in ones, unless those have been used.
    #[cfg(feature = "workshop")]
    pub fn install(self) -> bool {
        IN_USE.set(self).is_ok()
    }

    pub fn seen(&self, key: Key) -> Option<Seen> {
        self.contexts.get(&key).copied().map(Seen)
    }

    /// The chance of an answer in a context, given its chance in a broader one.
    pub fn chance(&self, Seen(place): Seen, answer: Option<u8>, broader: f32) -> f32 {
        let (entries, length) = (&self.entries[place.start as usize..], usize::from(place.length));
        let cost = match answer {
            Some(answer) if length >= DENSE => entries[usize::from(answer)],
            _ if length >= DENSE => UNSEEN,
            _ => entries.as_chunks::<2>().0[..length]
                .iter()
                .find(|pair| Some(pair[0]) == answer)
                .map_or(UNSEEN, |pair| pair[1]),
        };
        self.chance_of_cost[usize::from(cost)] + self.chance_of_cost[usize::from(place.leftover)] * broader
    }

    /// None unless the bytes are whole and of this version.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let packed = bytes.strip_prefix(SIGNATURE)?.strip_prefix(&[VERSION])?;
        let mut body = Vec::new();
        flate2::read::DeflateDecoder::new(packed).read_to_end(&mut body).ok()?;
        let mut reader = Reader(&body);
        let channel = Channel::read(&mut reader)?;
        let count = reader.number()? as usize;
        let steps: Vec<u32> = (0..count).map(|_| reader.number()).collect::<Option<_>>()?;
        let (lengths, leftovers) = (reader.bytes(count)?, reader.bytes(count)?);
        let mut contexts = FxHashMap::with_capacity_and_hasher(count, rustc_hash::FxBuildHasher);
        let total = lengths.iter().map(|&length| usize::from(length)).sum();
        let mut pairs = reader.bytes(total)?.iter().zip(reader.bytes(total)?);
        let (mut key, mut entries): (Key, Vec<u8>) = (0, Vec::new());
        for ((step, &length), &leftover) in steps.into_iter().zip(lengths).zip(leftovers) {
            key = key.checked_add(step)?;
            let start = entries.len();
            contexts.insert(key, Place { start: start as u32, length, leftover });
            let pairs = pairs.by_ref().take(length.into());
            if usize::from(length) >= DENSE {
                entries.resize(start + 256, UNSEEN);
                pairs.for_each(|(&answer, &cost)| entries[start + usize::from(answer)] = cost);
            } else {
                entries.extend(pairs.flat_map(|(&answer, &cost)| [answer, cost]));
            }
        }
        let mut chance_of_cost = std::array::from_fn(|cost| (cost as f32 * -COST_STEP).exp());
        chance_of_cost[usize::from(UNSEEN)] = 0.0;
        Some(Self { channel, contexts, entries, chance_of_cost })
    }
}

pub struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    pub fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    /// Seven bits to a byte, lowest first, with the top bit set on all but the last.
    pub fn number(&mut self) -> Option<u32> {
        let length = 1 + self.0.iter().take(5).position(|&byte| byte < 0x80)?;
        Some(self.bytes(length)?.iter().rev().fold(0, |number, &byte| number << 7 | u32::from(byte & 0x7F)))
    }

    pub fn costs(&mut self, count: usize) -> Option<Vec<f32>> {
        Some(self.bytes(count)?.iter().map(|&cost| f32::from(cost) * COST_STEP).collect())
    }
}
