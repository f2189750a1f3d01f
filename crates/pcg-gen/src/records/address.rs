//! Addresses: how a star, companion, planet or moon is named in text.

use std::fmt;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use super::{EntityId, path_steps};

/// The most stars in a world: 2^53, the last count that JavaScript reads exactly.
pub const MAX_STARS: u64 = 1 << 53;

/// A system's id, and a member of it.
pub(crate) type Target = (u64, Member);

/// What a star's code starts with.
pub(crate) const CODE_PREFIX: &str = "GSC_";

/// One object of a world, such as `42`, `42B`, `42.3`, `42.3.1`, `42B.1` or `sol.3`.
///
/// That of a belt or an entity, such as `42.3/station.1`, is a name for the world to look up.
///
/// ```
/// # use pcg_gen::{Address, Member};
/// let address: Address = "42.3.1".parse()?;
/// assert_eq!(address, Address::new(42, Member::Moon(3, 1)));
/// assert_eq!(address.to_string(), "42.3.1");
/// # Ok::<(), pcg_gen::AddressError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    /// The system.
    pub system: SystemName,
    /// The object within it.
    pub member: Member,
}

/// How an address names its system.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum SystemName {
    /// A generated star's id, counted from 1.
    Id(u64),
    /// A name, for the world to look up.
    Text(String),
}

/// An object within a system. Numbers count outward from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Member {
    /// The primary star, or the system as a whole.
    Star,
    /// A companion star: 1 is `B`.
    Companion(u8),
    /// A planet of the primary star, or of a close pair that the primary is in.
    Planet(u32),
    /// Such a planet's moon.
    Moon(u32, u32),
    /// A companion, and a planet of its own.
    CompanionPlanet(u8, u32),
    /// Such a planet's moon.
    CompanionMoon(u8, u32, u32),
    /// A belt.
    Belt(u32),
    /// Something that a row of the `entity` table has made.
    Entity(EntityId),
}

/// Text that is not an address.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{text}` is not an address: {reason}; write a star as 42, its companion as 42B, \
     a planet as 42.3 or a moon as 42.3.1"
)]
pub struct AddressError {
    text: String,
    reason: &'static str,
}

impl Address {
    /// The longest address, in bytes.
    pub const MAX_LENGTH: usize = 256;

    /// An object in the system of star `id`.
    pub fn new(id: u64, member: Member) -> Self {
        Self { system: SystemName::Id(id), member }
    }
}

impl Member {
    /// Whether it is a planet, of any star.
    pub fn is_planet(self) -> bool {
        matches!(self, Self::Planet(_) | Self::CompanionPlanet(..))
    }

    /// Whether it is a moon, of any star's planet.
    pub fn is_moon(self) -> bool {
        matches!(self, Self::Moon(..) | Self::CompanionMoon(..))
    }

    /// A moon's planet, or a planet's star. Anything else but the primary has the primary.
    pub fn parent(self) -> Option<Self> {
        match self {
            Self::Star => None,
            Self::Moon(planet, _) => Some(Self::Planet(planet)),
            Self::CompanionMoon(rank, planet, _) => Some(Self::CompanionPlanet(rank, planet)),
            Self::CompanionPlanet(rank, _) => Some(Self::Companion(rank)),
            _ => Some(Self::Star),
        }
    }

    /// The rank of the star that a planet or moon belongs to, and its numbers under that star.
    pub(crate) fn under_star(self) -> (u8, Self) {
        match self {
            Self::CompanionPlanet(rank, planet) => (rank, Self::Planet(planet)),
            Self::CompanionMoon(rank, planet, moon) => (rank, Self::Moon(planet, moon)),
            _ => (0, self),
        }
    }

    /// A star's planet of this number, or a planet's moon.
    #[inline]
    pub(crate) fn satellite(self, number: u32) -> Self {
        self.join(Self::Planet(number)).unwrap_or(self)
    }

    /// What `inner` stands for after the name of this one: `Earth.1` is a moon.
    #[inline]
    pub(crate) fn join(self, inner: Self) -> Option<Self> {
        match (self, inner) {
            (Self::Star, member) | (member, Self::Star) => Some(member),
            (Self::Planet(planet), Self::Planet(moon)) => Some(Self::Moon(planet, moon)),
            (Self::Companion(rank), Self::Planet(planet)) => {
                Some(Self::CompanionPlanet(rank, planet))
            }
            (Self::Companion(rank), Self::Moon(planet, moon))
            | (Self::CompanionPlanet(rank, planet), Self::Planet(moon)) => {
                Some(Self::CompanionMoon(rank, planet, moon))
            }
            _ => None,
        }
    }
}

/// Whether text reads as a name and nothing else, so that it can serve as an address.
pub(crate) fn is_usable_name(text: &str) -> bool {
    let name = Address { system: SystemName::Text(text.to_owned()), member: Member::Star };
    parse(text.trim()) == Ok(name)
        && split_path(text).is_none()
        && !fold(text).starts_with(&CODE_PREFIX.to_lowercase())
}

/// Where text such as `42.3/station.1` leads, whose host is given by number.
pub(crate) fn split_path(text: &str) -> Option<Target> {
    let (host, path) = text.split_once('/')?;
    let Ok(Address { system: SystemName::Id(id), member }) = parse(host) else { return None };
    Some((id, member.follow(&path_steps(path)?)?))
}

/// Splits the text of an added system's companion, such as `sol B`.
pub(crate) fn split_companion(text: &str) -> Option<(&str, Member)> {
    let (row_id, letter) = text.rsplit_once(' ')?;
    let rank = (1..).zip(["B", "C", "D", "E"]).find(|(_, own)| own.eq_ignore_ascii_case(letter))?.0;
    Some((row_id, Member::Companion(rank)))
}

/// A name in the form that is compared: lower case, composed, and with single spaces.
pub(crate) fn fold(name: &str) -> String {
    // Going through upper case makes ß equal SS.
    let words: Vec<&str> = name.split_whitespace().collect();
    words.join(" ").to_uppercase().to_lowercase().nfc().collect()
}

/// As [`fold`], but a last word of one capital stays one: `Vesper b` is a planet, `Vesper B` a star.
pub(crate) fn fold_but_letter(name: &str) -> String {
    let mut folded = fold(name);
    if let Some((_, letter)) = name.trim().rsplit_once(char::is_whitespace)
        && matches!(letter.as_bytes(), [b'A'..=b'Z'])
    {
        folded.pop();
        folded.push_str(letter);
    }
    folded
}

impl From<u64> for Address {
    fn from(id: u64) -> Self {
        Self::new(id, Member::Star)
    }
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        parse(text.trim()).map_err(|reason| AddressError {
            text: text[..text.floor_char_boundary(60)].escape_debug().to_string(),
            reason,
        })
    }
}

fn parse(text: &str) -> Result<Address, &'static str> {
    if text.len() > Address::MAX_LENGTH {
        return Err("it is too long");
    }
    // "61 Cygni" is a name, and "42x" a mistake.
    let is_name =
        match text.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first)) {
            true => text.contains(' ') && text.contains(char::is_alphabetic),
            false => !text.is_empty(),
        };
    if !is_name && let Some((host, _)) = text.split_once('/') {
        parse(host)?;
        split_path(text)
            .ok_or("an entity is a kind and a number up to 10,000,000, as in 42.3/station.1")?;
        return Ok(Address { system: SystemName::Text(text.to_owned()), member: Member::Star });
    }
    let (mut head, mut numbers) = (text, Vec::<u32>::new());
    while let Some((before, last)) = head.rsplit_once('.') {
        if is_name && (last.is_empty() || !last.bytes().all(|byte| byte.is_ascii_digit())) {
            break;
        }
        numbers.insert(0, number(last)?);
        head = before;
    }
    let member = match numbers[..] {
        [] => Member::Star,
        [planet] => Member::Planet(planet),
        [planet, moon] => Member::Moon(planet, moon),
        _ => return Err("a moon has no moons"),
    };
    if is_name {
        return Ok(Address { system: SystemName::Text(head.to_owned()), member });
    }
    let digits = head.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
    let star = match head.to_ascii_uppercase().as_bytes()[digits.len()..] {
        [] | [b'A'] => Member::Star,
        [letter] => Member::Companion(letter - b'A'),
        _ => return Err("a companion is one letter"),
    };
    Ok(Address::new(number(digits)?, star.join(member).unwrap_or(star)))
}

fn number<T: FromStr + PartialEq + From<u8>>(digits: &str) -> Result<T, &'static str> {
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err("a whole number is missing");
    }
    match digits.parse() {
        Ok(number) if number == T::from(0) => Err("numbers start at 1"),
        Ok(number) => Ok(number),
        Err(_) => Err("a number is too large"),
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.system {
            SystemName::Id(id) => write!(formatter, "{id}{}", self.member),
            // With no space, `arC` would be a system of its own.
            SystemName::Text(name)
                if matches!(self.member, Member::Companion(_))
                    || self.member.under_star().0 > 0 =>
            {
                write!(formatter, "{name} {}", self.member)
            }
            SystemName::Text(name) => write!(formatter, "{name}{}", self.member),
        }
    }
}

/// What follows the system in an address.
impl fmt::Display for Member {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Star => Ok(()),
            Self::Companion(number) => write!(formatter, "{}", char::from(b'A' + number.min(25))),
            Self::Planet(planet) => write!(formatter, ".{planet}"),
            Self::Moon(planet, moon) => write!(formatter, ".{planet}.{moon}"),
            Self::CompanionPlanet(rank, _) | Self::CompanionMoon(rank, ..) => {
                write!(formatter, "{}{}", Self::Companion(rank), self.under_star().1)
            }
            Self::Belt(belt) => write!(formatter, "/belt.{belt}"),
            Self::Entity(entity) => entity.fmt(formatter),
        }
    }
}

impl serde::Serialize for Address {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
