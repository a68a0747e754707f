//! The questions that the model of BASIC is asked, and the contexts in which their answers are counted.
//!
//! Training, a program's own memory and the search all go through here, so they cannot disagree. After any change to a
//! context, raise the weights' version and train again.

use super::glyph::Glyph;
use super::group::Group;
use super::situation::{Kind, Letters, Role, Script, Situation};
use super::split::Placed;
use super::token::{Class, Token};

/// The hash of a context.
pub type Key = u32;

pub const MAX_CONTEXTS: usize = 5;

/// Contexts from the broadest to the narrowest.
#[derive(Clone, Copy, Default)]
pub struct Chain {
    keys: [Key; MAX_CONTEXTS],
    length: usize,
}

impl Chain {
    /// Each context adds its facts to those before it.
    fn narrowing<const N: usize>(topic: Topic, facts: [u64; N]) -> Self {
        let mut chain = Self { length: N, ..Self::default() };
        let mut state = topic as u64 + 1;
        for (key, fact) in chain.keys.iter_mut().zip(facts) {
            state = mix(mix(state) ^ fact);
            *key = (state >> 32) as Key;
        }
        chain
    }

    fn and(mut self, narrower: Self) -> Self {
        self.keys[self.length..][..narrower.length].copy_from_slice(narrower.keys());
        Self { length: self.length + narrower.length, ..self }
    }

    pub fn keys(&self) -> &[Key] {
        &self.keys[..self.length]
    }
}

/// The same on every host, as the weights need.
fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (value ^ value >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9)
}

fn pack<const N: usize>(facts: [u8; N]) -> u64 {
    facts.into_iter().fold(0, |packed, fact| packed << 8 | u64::from(fact))
}

#[derive(Clone, Copy)]
enum Topic {
    Class,
    ClassAfterWords,
    ClassAnywhere,
    Gap,
    Word,
    WordInSlot,
    WordAfterWords,
    Largeness,
    MnemonicCase,
    Ending,
    Letter,
    DataShape,
    Case,
}

#[derive(Clone, Copy, Default)]
pub struct Question {
    /// Counted over all the programs that the weights were trained on.
    pub general: Chain,
    /// Counted in the program being read.
    pub local: Chain,
    /// How many local answers, for each different one, weigh as much as all that is known otherwise.
    pub caution: f32,
}

fn role_number(role: Role) -> u8 {
    let kind_number = |kind: Kind| kind as u8;
    match role {
        Role::Statement => 0,
        Role::Target => 1,
        Role::Routine => 2,
        Role::Wants(kind) => 3 + kind_number(kind),
        Role::After(kind) => 6 + kind_number(kind),
    }
}

fn two_words(situation: &Situation) -> [u64; 2] {
    situation.ids.map(u64::from)
}

/// Which group does the next token belong to?
pub fn group(situation: &Situation) -> Question {
    in_situation(situation, 0)
}

/// Which class in its group?
pub fn class(situation: &Situation, group: Group) -> Question {
    in_situation(situation, group.0)
}

/// The same, wherever it stands.
pub fn class_anywhere(group: Group) -> Question {
    let chain = Chain::narrowing(Topic::ClassAnywhere, [group.0.into()]);
    Question { general: chain, local: chain, caution: 4.0 }
}

fn in_situation(situation: &Situation, group: u8) -> Question {
    let frame = situation.frame();
    let capped = |count: Option<u8>, most: u8| count.map_or(0, |count| 1 + count.min(most));
    let place = pack([group, situation.carry.in_assembler.into(), role_number(situation.role), situation.depth.min(1)]);
    let is_looped_over = frame.head.is_array() && situation.carry.loops[0] != 0;
    let (due, arity) = (capped(frame.due, 2), capped(situation.arity, 1));
    let slot = pack([frame.head.0, frame.argument, frame.compared.into(), due, arity, is_looped_over.into()]);
    let [last, before] = situation.classes.map(|class| u64::from(class.0));
    let [last_word, word_before] = two_words(situation);
    let setting = mix(mix(place) ^ slot);
    Question {
        general: Chain::narrowing(Topic::Class, [place, slot, last, before]),
        local: Chain::narrowing(Topic::ClassAfterWords, [setting ^ last, last_word << 8 | before, word_before]),
        caution: 3.0,
    }
}

/// Is there a space before a token of this class?
pub fn gap(situation: &Situation, next: Class) -> Question {
    let broadly = |class: Class| match class {
        _ if class.is_variable() => Class::VARIABLE.0,
        _ if class.is_mnemonic() => Class::ASSIGNMENT.0,
        _ => class.keyword().map_or(class.0, |keyword| 0x80 + keyword.usage as u8),
    };
    let last = situation.classes[0];
    let chain = Chain::narrowing(Topic::Gap, [pack([broadly(last), broadly(next)]), pack([last.0, next.0])]);
    Question { general: chain, local: chain, caution: 2.0 }
}

/// Which constant is it, wherever it stands?
pub fn constant(class: Class) -> Question {
    Question { local: Chain::narrowing(Topic::Word, [class.0.into()]), caution: 3.0, ..Question::default() }
}

/// Which name or constant is it, here? The general answers are the values of small numbers.
pub fn word(situation: &Situation, class: Class) -> Question {
    let frame = situation.frame();
    let last = situation.classes[0].0;
    let slot = pack([class.0, frame.head.0, frame.argument, frame.command]);
    let in_slot = Chain::narrowing(Topic::WordInSlot, [slot << 8 | u64::from(last)]);
    let [last_word, word_before] = two_words(situation);
    let after_words =
        Chain::narrowing(Topic::WordAfterWords, [mix(last_word << 8 | u64::from(class.0)) ^ word_before, slot]);
    let is_negated =
        last == Class::MINUS.0 && matches!(situation.classes[1], Class::EQUALS | Class::COMMA | Class::OPEN);
    let has_value = class == Class::NUMBER && !situation.wants_line_number();
    Question {
        general: if has_value {
            Chain::narrowing(Topic::WordInSlot, [pack([last, is_negated.into()]), slot])
        } else {
            Chain::default()
        },
        local: in_slot.and(after_words),
        caution: 2.5,
    }
}

/// Is a constant here more than a byte?
pub fn largeness(situation: &Situation) -> Question {
    let frame = situation.frame();
    let facts = [
        pack([situation.carry.in_assembler.into(), situation.classes[0].0]),
        pack([frame.head.0, frame.argument, frame.command]),
    ];
    Question { general: Chain::narrowing(Topic::Largeness, facts), ..Question::default() }
}

/// Is a mnemonic in small letters?
pub fn mnemonic_case() -> Question {
    let chain = Chain::narrowing(Topic::MnemonicCase, [0]);
    Question { general: chain, local: chain, caution: 1.0 }
}

fn folded(letters: Letters) -> [Glyph; 4] {
    letters.recent.to_le_bytes().map(|glyph| glyph.to_ascii_lowercase())
}

fn shape(glyph: Glyph) -> Glyph {
    match glyph {
        b'0'..=b'9' => b'9',
        b'A'..=b'Z' => b'A',
        b'a'..=b'z' => b'a',
        _ => glyph,
    }
}

/// Does what is being spelt out end here? `setting` tells apart strings that are put to different uses.
pub fn ending(letters: Letters, setting: u16) -> Question {
    let [last, second, third, fourth] = folded(letters);
    let length = letters.recent.to_le_bytes().iter().filter(|&&glyph| glyph != 0).count() as u8;
    let setting = if length <= 2 { setting } else { 0 };
    let facts = [
        pack([letters.script as u8, length, shape(last)]),
        u64::from(setting) << 8 | u64::from(shape(second)),
        last.into(),
        pack([second, third]),
    ];
    let local = Chain::narrowing(Topic::Ending, [facts[0], pack([last, second, third, fourth])]);
    Question { general: Chain::narrowing(Topic::Ending, facts), local, caution: 4.0 }
}

pub fn setting(situation: &Situation) -> u16 {
    u16::from_le_bytes([situation.frame().head.0, situation.classes[1].0])
}

/// Which glyph comes next, case aside?
pub fn letter(letters: Letters) -> Question {
    let [last, second, third, fourth] = folded(letters).map(u64::from);
    let script = match letters.script {
        Script::Remark | Script::Comment => Script::Quoted,
        script => script,
    } as u64;
    let caution = 4.0;
    if letters.script == Script::Data {
        let shapes = folded(letters).map(shape);
        let facts = [script, shapes[0].into(), pack(shapes), last << 8 | second, third];
        let chain = Chain::narrowing(Topic::DataShape, facts);
        let local = Chain::narrowing(Topic::DataShape, [pack(shapes), last, second, third << 8 | fourth]);
        return Question { general: chain, local, caution };
    }
    Question {
        general: Chain::narrowing(Topic::Letter, [script, last, second, third, fourth]),
        local: Chain::narrowing(Topic::Letter, [script << 8 | last, second, third << 8 | fourth]),
        caution,
    }
}

/// Is the next letter a capital?
pub fn case(letters: Letters, letter: Glyph) -> Question {
    let [last, second, ..] = letters.recent.to_le_bytes().map(shape);
    let facts = [pack([letters.script as u8, last, letters.cases]), second.into(), letter.to_ascii_lowercase().into()];
    let chain = Chain::narrowing(Topic::Case, facts);
    Question { general: chain, local: chain, caution: 3.0 }
}

/// An answer as each set of counts knows it.
#[derive(Clone, Copy)]
pub struct Answer {
    pub general: Option<u8>,
    pub local: u32,
}

impl From<u8> for Answer {
    fn from(value: u8) -> Self {
        Self { general: Some(value), local: value.into() }
    }
}

impl From<bool> for Answer {
    fn from(yes: bool) -> Self {
        u8::from(yes).into()
    }
}

impl From<&Token> for Answer {
    fn from(word: &Token) -> Self {
        Self { general: word.value().and_then(|value| value.try_into().ok()), local: word.id }
    }
}

/// Takes questions with their answers.
pub trait Listener {
    fn hear(&mut self, question: &Question, answer: Answer);

    fn hear_glyph(&mut self, letters: Letters, setting: u16, glyph: Glyph) -> Letters {
        self.hear(&ending(letters, setting), false.into());
        self.hear(&letter(letters), glyph.to_ascii_lowercase().into());
        if glyph.is_ascii_alphabetic() {
            self.hear(&case(letters, glyph), glyph.is_ascii_uppercase().into());
        }
        letters.then(glyph)
    }

    fn hear_spelling(&mut self, script: Script, glyphs: &[Glyph]) {
        let letters = glyphs.iter().fold(Letters::start(script), |letters, &glyph| self.hear_glyph(letters, 0, glyph));
        self.hear(&ending(letters, 0), true.into());
    }

    /// Everything but the spelling of a name, which counts once however often the name is used.
    fn hear_token(&mut self, situation: &Situation, Placed { token, follows_gap, .. }: &Placed) {
        if let Some(mut letters) = situation.text {
            let next = (token.class == Class::LETTER).then(|| token.glyphs[0]);
            if *follows_gap && letters.heeds_gap_before(next) {
                letters = self.hear_glyph(letters, setting(situation), b' ');
            }
            match next {
                Some(glyph) => _ = self.hear_glyph(letters, setting(situation), glyph),
                None => self.hear(&ending(letters, setting(situation)), true.into()),
            }
            return;
        }
        let own_group = Group::of(token.class, situation);
        self.hear(&group(situation), own_group.0.into());
        if own_group.has_choice() {
            self.hear(&class(situation, own_group), token.class.0.into());
            self.hear(&class_anywhere(own_group), token.class.0.into());
        }
        if ![situation.classes[0], token.class].contains(&Class::EDGE) {
            self.hear(&gap(situation, token.class), (*follows_gap).into());
        }
        if token.class.is_name() || token.class.is_constant() {
            self.hear(&word(situation, token.class), token.into());
        }
        if token.class.is_constant() {
            self.hear(&constant(token.class), token.into());
            self.hear(&largeness(situation), token.is_large().into());
            self.hear_spelling(script_of(token.class), token.free_glyphs());
        }
        if token.class.is_mnemonic() {
            self.hear(&mnemonic_case(), token.glyphs[0].is_ascii_lowercase().into());
        }
    }
}

/// How a name or constant of this class is spelt.
pub fn script_of(class: Class) -> Script {
    match class {
        Class::NUMBER => Script::Number,
        Class::HEX => Script::Hex,
        _ => Script::Name,
    }
}
