//! Reads MML text into commands, with repeats written out.

use super::note::{Echo, Envelope, MS, Shape, Vibrato};
use std::ops::{Range, RangeInclusive};

/// The most commands in a track once its repeats are written out.
const MAX_COMMANDS: usize = 50_000;
const MAX_DOTS: u32 = 4;
/// The waves, from `@0` on.
pub const WAVES: [Shape; 6] = [
    Shape::Pulse(0.125),
    Shape::Pulse(0.25),
    Shape::Pulse(0.5),
    Shape::Triangle,
    Shape::Saw,
    Shape::Noise,
];

/// What is wrong with a string of MML, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MmlError {
    /// The byte at which the faulty command starts.
    pub offset: usize,
    /// The cause.
    pub message: String,
}

/// A written length: `8.` is a division of 8 and one dot.
#[derive(Clone, Copy, PartialEq)]
pub struct Length {
    pub division: Option<i32>,
    pub dots: u32,
}

/// One instruction to a track. Times are in samples.
#[derive(Clone, Copy)]
pub enum Command {
    /// Semitones above the octave's C.
    Note(i32, Length),
    Rest(Length),
    /// `&` before a note or rest.
    Tie,
    /// `&` before a bare length.
    Extend(Length),
    Octave(i32),
    OctaveBy(i32),
    DefaultLength(Length),
    Tempo(i32),
    Volume(i32),
    Gate(i32),
    Transpose(i32),
    Shape(Shape),
    Envelope(Envelope),
    Vibrato(Vibrato),
    Slide(i32),
    /// In hundredths, to the right.
    Pan(i32),
    Echo(Echo),
}

/// What a piece of MML says.
#[derive(Clone, Copy)]
pub enum Symbol {
    /// The `[` of a repeat.
    Open,
    /// The `]` of a repeat, and how many passes there are.
    Close(usize),
    /// Anything else.
    Command(Command),
}

/// One command or bracket, as it is written.
#[derive(Clone)]
pub struct Token {
    /// Its bytes, without the blanks around it.
    pub span: Range<usize>,
    /// What it says.
    pub symbol: Symbol,
}

/// The tokens of `text`, in the order in which they are written.
pub fn tokens(text: &str) -> impl Iterator<Item = Result<Token, MmlError>> {
    let mut reader = Reader { rest: text };
    std::iter::from_fn(move || {
        reader.skip_blanks();
        let offset = text.len() - reader.rest.len();
        let symbol = match reader.letter()? {
            '[' => Ok(Symbol::Open),
            ']' => reader
                .optional("a repeat count", 1..=999)
                .map(|count| Symbol::Close(count.unwrap_or(2) as usize)),
            letter => reader.command(letter).map(Symbol::Command),
        };
        let end = text[..text.len() - reader.rest.len()].trim_end_matches(is_blank).len();
        Some(match symbol {
            Ok(symbol) => Ok(Token { span: offset..end, symbol }),
            Err(message) => Err(MmlError { offset, message }),
        })
    })
}

/// The commands of `text` with its repeats written out, each with its byte offset.
pub fn parse(text: &str) -> Result<Vec<(usize, Command)>, MmlError> {
    let mut commands = Vec::new();
    // For each unclosed `[`: its offset, and how many commands came before it.
    let mut open = Vec::new();
    for token in tokens(text) {
        let Token { span: Range { start: offset, .. }, symbol } = token?;
        let here = |message| MmlError { offset, message };
        let too_long = || here(format!("the track has over {MAX_COMMANDS} commands, with repeats"));
        match symbol {
            Symbol::Open => open.push((offset, commands.len())),
            Symbol::Close(count) => {
                let (_, first) = open.pop().ok_or_else(|| here("this ] has no [".into()))?;
                let body = first..commands.len();
                if first + body.len() * count > MAX_COMMANDS {
                    return Err(too_long());
                }
                if !body.is_empty() {
                    for _ in 1..count {
                        commands.extend_from_within(body.clone());
                    }
                }
            }
            Symbol::Command(_) if commands.len() == MAX_COMMANDS => return Err(too_long()),
            Symbol::Command(command) => commands.push((offset, command)),
        }
    }
    match open.pop() {
        Some((offset, _)) => Err(MmlError { offset, message: "this [ has no ]".into() }),
        None => Ok(commands),
    }
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || letter == '|'
}

struct Reader<'a> {
    rest: &'a str,
}

impl Reader<'_> {
    fn command(&mut self, letter: char) -> Result<Command, String> {
        Ok(match letter {
            'a'..='g' => {
                let natural = [9, 11, 0, 2, 4, 5, 7][letter as usize - 'a' as usize];
                Command::Note(natural + self.accidentals(), self.length()?)
            }
            'r' => Command::Rest(self.length()?),
            '&' if self.at_digit() => Command::Extend(self.length()?),
            '&' => Command::Tie,
            'o' => Command::Octave(self.number("the octave (o)", 0..=9)?),
            '>' => Command::OctaveBy(1),
            '<' => Command::OctaveBy(-1),
            'l' if self.at_digit() => Command::DefaultLength(self.length()?),
            'l' => return Err("l needs a length, as in l8".into()),
            't' => Command::Tempo(self.number("the tempo (t)", 10..=999)?),
            'v' => Command::Volume(self.number("the volume (v)", 0..=15)?),
            'q' => Command::Gate(self.number("the gate (q)", 1..=8)?),
            'k' => Command::Transpose(self.number("the transposition (k)", -48..=48)?),
            'p' => Command::Pan(self.number("the pan (p)", -100..=100)?),
            '@' => self.instrument()?,
            '0'..='9' | '.' => return Err("a length must follow a note, r, l or &".into()),
            '+' | '#' | '-' => {
                return Err(format!("{letter} goes straight after a note's letter: c{letter}8"));
            }
            _ => return Err(format!("{letter:?} is not a note or a command")),
        })
    }

    fn instrument(&mut self) -> Result<Command, String> {
        if self.eat('e') {
            let attack = self.milliseconds("the attack")?;
            let usage = "@e takes attack, decay, sustain and release, as in @e5,100,60,50";
            let decay = self.comma(usage)?.milliseconds("the decay")?;
            let sustain = f64::from(self.comma(usage)?.number("the sustain", 0..=100)?) / 100.0;
            let release = self.comma(usage)?.milliseconds("the release")?;
            Ok(Command::Envelope(Envelope { attack, decay, sustain, release }))
        } else if self.eat('v') {
            self.vibrato().map(Command::Vibrato)
        } else if self.eat('s') {
            self.number("the slide (@s)", -96..=96).map(Command::Slide)
        } else if self.eat('d') {
            self.echo().map(Command::Echo)
        } else if self.at_digit() {
            Ok(Command::Shape(WAVES[self.number("the wave (@)", 0..=5)? as usize]))
        } else {
            Err("@ must be followed by a wave from 0 to 5, or by e, v, s or d".into())
        }
    }

    fn vibrato(&mut self) -> Result<Vibrato, String> {
        let cents = self.number("the vibrato's depth", 0..=1200)?;
        if cents == 0 && self.peek() != Some(',') {
            return Ok(Vibrato::default());
        }
        self.comma("@v takes depth, rate and delay, as in @v20,6,150")?;
        self.skip_blanks();
        let rate = self.take_while(|c| c.is_ascii_digit() || c == '.').parse::<f64>();
        let hz = match rate {
            Ok(hz) if cents == 0 || (0.1..=100.0).contains(&hz) => hz,
            _ => return Err("the vibrato's rate must be from 0.1 to 100".into()),
        };
        let delay = if self.eat(',') { self.milliseconds("the vibrato's delay")? } else { 0.0 };
        Ok(Vibrato { cents: cents.into(), hz, delay })
    }

    fn echo(&mut self) -> Result<Echo, String> {
        let delay = f64::from(self.number("the echo's delay", 0..=2000)?) * MS;
        if delay == 0.0 && self.peek() != Some(',') {
            return Ok(Echo::default());
        }
        self.comma("@d takes a delay and a level, as in @d250,40")?;
        let level = f64::from(self.number("the echo's level", 0..=70)?) / 100.0;
        Ok(if delay == 0.0 || level == 0.0 { Echo::default() } else { Echo { delay, level } })
    }

    fn accidentals(&mut self) -> i32 {
        let mut step = || match () {
            () if self.eat('+') || self.eat('#') => 1,
            () if self.eat('-') => -1,
            () => 0,
        };
        step() + step()
    }

    fn length(&mut self) -> Result<Length, String> {
        let division = self.optional("a length", 1..=192)?;
        let mut dots = 0;
        while self.eat('.') {
            dots += 1;
            if dots > MAX_DOTS {
                return Err(format!("a length has at most {MAX_DOTS} dots"));
            }
        }
        Ok(Length { division, dots })
    }

    fn milliseconds(&mut self, what: &str) -> Result<f64, String> {
        Ok(f64::from(self.number(what, 0..=10_000)?) * MS)
    }

    fn optional(&mut self, what: &str, range: RangeInclusive<i32>) -> Result<Option<i32>, String> {
        self.at_digit().then(|| self.number(what, range)).transpose()
    }

    fn number(&mut self, what: &str, range: RangeInclusive<i32>) -> Result<i32, String> {
        let negative = !self.eat('+') && self.eat('-');
        self.skip_blanks();
        let digits = self.take_while(|c| c.is_ascii_digit());
        let (low, high) = (range.start(), range.end());
        match digits.parse::<i32>().map(|size| if negative { -size } else { size }) {
            Ok(value) if range.contains(&value) => Ok(value),
            Ok(value) => Err(format!("{what} must be from {low} to {high}, not {value}")),
            Err(_) => Err(format!("{what} needs a number from {low} to {high}")),
        }
    }

    fn comma(&mut self, usage: &str) -> Result<&mut Self, String> {
        if self.eat(',') { Ok(self) } else { Err(usage.into()) }
    }

    fn at_digit(&mut self) -> bool {
        self.peek().is_some_and(|c| c.is_ascii_digit())
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.peek() == Some(wanted) && self.letter().is_some()
    }

    fn letter(&mut self) -> Option<char> {
        let letter = self.peek()?;
        self.rest = &self.rest[letter.len_utf8()..];
        Some(letter)
    }

    fn peek(&mut self) -> Option<char> {
        self.skip_blanks();
        self.rest.chars().next().map(|c| c.to_ascii_lowercase())
    }

    fn skip_blanks(&mut self) {
        self.take_while(is_blank);
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &str {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()));
        taken
    }
}
