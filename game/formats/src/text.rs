//! The syntax of entities and brushes: a whole .map, or a BSP's entity lump.

use glam::{DVec2, DVec3, DVec4};

use crate::error::Problem;
use crate::limits::{self, MAX_ENTITIES, MAX_FACES, MAX_KEYS, MAX_TEXTURE_NAME_BYTES};
use crate::{Contents, Entity, SurfaceFlags};

/// An entity as it is written.
pub struct EntityText<'a> {
    pub entity: Entity,
    pub brushes: Vec<BrushText<'a>>,
}

/// A brush as it is written.
pub struct BrushText<'a> {
    pub line: usize,
    pub faces: Vec<FaceText<'a>>,
}

/// A face as it is written.
pub struct FaceText<'a> {
    pub line: usize,
    /// Three points in its plane, clockwise seen from outside.
    pub points: [DVec3; 3],
    pub texture: &'a str,
    pub alignment: Alignment,
    /// Units to a texel, across and down.
    pub scale: DVec2,
    pub attributes: Option<Attributes>,
}

/// How a texture lies on a face.
pub enum Alignment {
    /// Projected along the nearest world axis.
    Standard { offset: DVec2, degrees: f64 },
    /// Valve 220: an axis and an offset, across and down.
    Axes([DVec4; 2]),
}

/// The three numbers that may end a face.
#[derive(Clone, Copy, Debug, Default)]
pub struct Attributes {
    pub contents: Contents,
    pub flags: SurfaceFlags,
    pub value: i32,
}

impl Attributes {
    /// Editors write the bits as signed or as unsigned numbers.
    pub fn new(contents: i64, flags: i64, value: i64) -> Self {
        Self {
            contents: Contents::from_bits_retain(contents as u32),
            flags: SurfaceFlags::from_bits_retain(flags as u32),
            value: value.clamp(i32::MIN.into(), i32::MAX.into()) as i32,
        }
    }
}

/// The text in a field of a binary file. Tools leave rubbish after its end.
pub fn until_nul(bytes: &[u8]) -> &[u8] {
    bytes.split(|&byte| byte == 0).next().unwrap_or_default()
}

/// A file's text, with `\n` between lines.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// Reads entities up to the end of the text.
pub fn parse(text: &str) -> Result<Vec<EntityText<'_>>, Problem> {
    puffin::profile_function!();
    let mut parser = Parser { rest: text, line: 1, faces: 0 };
    let mut entities = Vec::new();
    while parser.peek().is_some() {
        entities.push(parser.entity()?);
        parser.check(entities.len(), MAX_ENTITIES, "entities")?;
    }
    Ok(entities)
}

struct Parser<'a> {
    rest: &'a str,
    line: usize,
    faces: usize,
}

impl<'a> Parser<'a> {
    fn entity(&mut self) -> Result<EntityText<'a>, Problem> {
        self.expect('{', "`{` to open an entity")?;
        let (mut entity, mut brushes, mut keys) = (Entity::default().on_line(self.line), Vec::new(), 0);
        while !self.accept('}') {
            if self.accept('{') {
                brushes.push(self.brush()?);
            } else {
                let key = self.quoted("a key in quotes, a brush or `}`")?;
                entity.set(key, self.quoted("a value in quotes")?.replace("\\\"", "\""));
                keys += 1;
                self.check(keys, MAX_KEYS, "keys in this entity")?;
            }
        }
        Ok(EntityText { entity, brushes })
    }

    fn brush(&mut self) -> Result<BrushText<'a>, Problem> {
        let mut brush = BrushText { line: self.line, faces: Vec::new() };
        while !self.accept('}') {
            brush.faces.push(self.face()?);
            self.count_face()?;
        }
        if brush.faces.is_empty() {
            self.count_face()?;
        }
        Ok(brush)
    }

    fn count_face(&mut self) -> Result<(), Problem> {
        self.faces += 1;
        self.check(self.faces, MAX_FACES, "faces")
    }

    fn face(&mut self) -> Result<FaceText<'a>, Problem> {
        let line = self.line;
        let points = [self.point()?, self.point()?, self.point()?];
        let texture = match self.peek() {
            Some('"') => self.quoted("a texture's name")?,
            _ => self.take(self.word().len()),
        };
        self.check(texture.len(), MAX_TEXTURE_NAME_BYTES, "bytes in this texture's name")?;
        let alignment = if self.peek() == Some('[') {
            let axes = [self.axis()?, self.axis()?];
            // The rotation, which the axes already hold.
            self.number()?;
            Alignment::Axes(axes)
        } else {
            Alignment::Standard { offset: self.numbers()?.into(), degrees: self.number()? }
        };
        let scale = self.numbers()?.into();
        let attributes = match self.peek() {
            Some('(' | '}') | None => None,
            _ => Some(self.numbers()?.map(|number| number as i64)),
        };
        let attributes = attributes.map(|[contents, flags, value]| Attributes::new(contents, flags, value));
        Ok(FaceText { line, points, texture, alignment, scale, attributes })
    }

    fn point(&mut self) -> Result<DVec3, Problem> {
        self.expect('(', "`(` to open one of a face's three points, or `}` to close the brush")?;
        let point = self.numbers()?.into();
        self.expect(')', "`)` after a point's three numbers")?;
        Ok(point)
    }

    fn axis(&mut self) -> Result<DVec4, Problem> {
        self.expect('[', "`[` to open a texture axis")?;
        let axis = self.numbers()?.into();
        self.expect(']', "`]` after a texture axis's four numbers")?;
        Ok(axis)
    }

    fn numbers<const N: usize>(&mut self) -> Result<[f64; N], Problem> {
        let mut numbers = [0.0; N];
        for number in &mut numbers {
            *number = self.number()?;
        }
        Ok(numbers)
    }

    fn number(&mut self) -> Result<f64, Problem> {
        let line = self.line;
        self.peek();
        let ends = |c: char| is_blank(c) || "()[]}/".contains(c);
        let digits = self.rest.split(ends).next().unwrap_or_default();
        // A face that is a number short is at fault, not the one on the next line.
        let missing = || Problem { line: Some(line), ..self.expected("a number") };
        let number = digits.parse().ok().filter(|n: &f64| n.is_finite()).ok_or_else(missing)?;
        self.take(digits.len());
        Ok(number)
    }

    /// The text between quotes. `\"` stands for a quote, except at the end of a line, where it ends a Windows path.
    fn quoted(&mut self, what: &str) -> Result<&'a str, Problem> {
        self.expect('"', what)?;
        let closes = |&at: &usize| {
            let after = self.rest[at + 1..].trim_start_matches([' ', '\t']);
            !self.rest[..at].ends_with('\\') || after.starts_with(['\n', '}'])
        };
        let end = self.rest.match_indices('"').map(|(at, _)| at).find(closes);
        let end = end.ok_or_else(|| {
            Problem::at(self.line, "this quote is never closed: one is missing here or above, or the file is cut short")
        })?;
        Ok(&self.take(end + 1)[..end])
    }

    fn expect(&mut self, mark: char, what: &str) -> Result<(), Problem> {
        if self.accept(mark) { Ok(()) } else { Err(self.expected(what)) }
    }

    fn accept(&mut self, mark: char) -> bool {
        let found = self.peek() == Some(mark);
        if found {
            self.take(mark.len_utf8());
        }
        found
    }

    /// Passes over blanks and comments, and shows what follows.
    fn peek(&mut self) -> Option<char> {
        loop {
            self.take(self.rest.len() - self.rest.trim_start_matches(is_blank).len());
            if !self.rest.starts_with("//") && !self.rest.starts_with(';') {
                return self.rest.chars().next();
            }
            self.take(self.rest.find('\n').unwrap_or(self.rest.len()));
        }
    }

    fn word(&self) -> &'a str {
        self.rest.split(is_blank).next().unwrap_or_default()
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        taken
    }

    fn expected(&self, what: &str) -> Problem {
        Problem::at(
            self.line,
            match self.word() {
                "" => format!("expected {what}, but the text ends: the file may be cut short"),
                word => format!("expected {what}, but found `{word:.32}`"),
            },
        )
    }

    fn check(&self, count: usize, limit: usize, what: &str) -> Result<(), Problem> {
        limits::check(count, limit, what).map_err(|problem| Problem::at(self.line, problem.text))
    }
}

/// Besides white space, the marks with which DOS and C end a text.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\0' | '\x1a')
}
