//! Makes a BASIC program from a seed, by the rules in `grammar.txt`.

use std::collections::HashMap;

/// Each is a rule that gives one line. `typos` takes lines of the other kinds and damages them.
pub const TOPICS: [&str; 10] =
    ["numbers", "strings", "formats", "control", "memory", "assembler", "text", "graphics", "system", "typos"];

/// Past this depth a rule takes its first choice, which must lead to an end.
const DEEPEST: u32 = 7;
const FIRST_LINE: u32 = 100;
const LINE_STEP: u32 = 10;
const FIRST_ROUTINE_LINE: u32 = 9000;
const LONGEST_LINE: usize = 230;
/// What a slip of the finger or the scanner puts in. None of it can make a poke or a call.
const SLIPS: &[u8] = b" ,;:()\"=.'1O0lIE%-+<~&^";

/// SplitMix64.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        (mixed ^ mixed >> 31) % limit
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u64) as usize]
    }
}

pub const RULES: &str = include_str!("grammar.txt");

pub struct Grammar<'a>(HashMap<&'a str, Vec<&'a str>>);

impl<'a> Grammar<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut rules: HashMap<_, Vec<_>> = HashMap::new();
        let mut name = "";
        for row in text.lines().filter(|row| !row.is_empty() && !row.starts_with('#')) {
            match row.strip_prefix("  ") {
                Some(choices) => rules.entry(name).or_default().extend(choices.split(" | ")),
                None => name = row,
            }
        }
        Self(rules)
    }

    pub fn program(&self, topic: &str, seed: u64) -> String {
        let mut writer =
            Writer { grammar: self, random: Random(seed.wrapping_mul(0x2545_F491_4F6C_DD1D)), line: 0, last_line: 0 };
        writer.last_line = FIRST_LINE + LINE_STEP * (3 + writer.random.below(10) as u32);
        let mut program = String::new();
        let mut add = |writer: &mut Writer, number: u32, rule: &str| {
            writer.line = number;
            let text = std::iter::repeat_with(|| writer.expand(rule, 0))
                .find(|text| text.len() <= LONGEST_LINE)
                .unwrap_or_default();
            let text = if rule == "{typos}" { writer.damage(text) } else { text };
            program += &format!("{number} {text}\n");
        };
        for (number, rule) in (1..).zip(&self.0["opening"]) {
            add(&mut writer, number, rule);
        }
        if matches!(topic, "text" | "graphics") {
            add(&mut writer, FIRST_LINE - 1, &format!("{{{topic}-mode}}"));
        }
        let last_line = writer.last_line;
        for number in (FIRST_LINE..last_line).step_by(LINE_STEP as usize) {
            add(&mut writer, number, &format!("{{{topic}}}"));
        }
        add(&mut writer, last_line, "END");
        for (number, rule) in (FIRST_ROUTINE_LINE..).zip(&self.0["routines"]) {
            add(&mut writer, number, rule);
        }
        program
    }
}

struct Writer<'a> {
    grammar: &'a Grammar<'a>,
    random: Random,
    line: u32,
    last_line: u32,
}

impl Writer<'_> {
    fn expand(&mut self, mut template: &str, depth: u32) -> String {
        let mut text = String::new();
        while let Some((before, rest)) = template.split_once('{')
            && let Some((name, after)) = rest.split_once('}')
        {
            text += before;
            text += &self.fill(name, depth);
            template = after;
        }
        text + template
    }

    fn fill(&mut self, name: &str, depth: u32) -> String {
        if let Some((low, high)) = name.split_once("..") {
            let [low, high] =
                [low, high].map(|bound| bound.parse::<i64>().expect("a range in the grammar has whole bounds"));
            return (low + self.random.below((high - low + 1) as u64) as i64).to_string();
        }
        match name {
            "" => String::new(),
            "hex" => format!("{:X}", self.random.below(1 << 32) >> (4 * self.random.below(8))),
            "later" => (self.line + LINE_STEP * (1 + self.random.below(3) as u32)).min(self.last_line).to_string(),
            _ => {
                let choices = &self.grammar.0[name];
                let choice = if depth >= DEEPEST { choices[0] } else { self.random.pick(choices) };
                self.expand(choice, depth + 1)
            }
        }
    }

    /// Drops, adds or changes one character, but never lays bare a `$`, which would then be an indirection.
    fn damage(&mut self, mut text: String) -> String {
        let at = self.random.below(text.len() as u64) as usize;
        let word = text[at..].trim_start_matches(|character: char| character.is_ascii_alphabetic());
        if !word.starts_with('$') {
            let slip = char::from(self.random.pick(SLIPS)).to_string();
            let (removed, added) = self.random.pick(&[(1, ""), (0, slip.as_str()), (1, slip.as_str())]);
            text.replace_range(at..at + removed, added);
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_topic_gives_the_same_loadable_program_for_a_seed() {
        let grammar = Grammar::new(RULES);
        for (seed, topic) in (0..300).zip(TOPICS.iter().cycle()) {
            let program = grammar.program(topic, seed);
            assert_eq!(program, grammar.program(topic, seed));
            assert!(crate::language::Program::from_text(&program).is_ok(), "{program}");
        }
    }
}
