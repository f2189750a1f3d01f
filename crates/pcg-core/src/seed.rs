//! Seeds, and the derivation of one seed from another.

use std::fmt;

use crate::Stream;

/// 2^64 divided by the golden ratio: consecutive multiples are far apart.
pub(crate) const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// Scrambles 64 bits one-to-one, so that each input bit flips about half of the output.
///
/// The constants are David Stafford's "Mix13", as used by SplitMix64.
#[inline(always)]
#[must_use]
pub const fn mix(bits: u64) -> u64 {
    let bits = mix_middle_steps(mix_first_step(bits));
    bits ^ (bits >> 31)
}

#[inline(always)]
pub(crate) const fn mix_first_step(bits: u64) -> u64 {
    bits ^ (bits >> 30)
}

#[inline(always)]
pub(crate) const fn mix_middle_steps(bits: u64) -> u64 {
    let bits = bits.wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb)
}

/// A hashed name for one use of a seed. Make it a `const` to hash it at compile time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label(u64);

impl Label {
    /// Hashes the name's bytes exactly as given.
    #[inline]
    #[must_use]
    pub const fn new(name: &str) -> Self {
        let bytes = name.as_bytes();
        let mut hash = GOLDEN_GAMMA;
        let mut at = 0;
        while at < bytes.len() {
            hash = mix(hash ^ bytes[at] as u64).wrapping_add(GOLDEN_GAMMA);
            at += 1;
        }
        Self(mix(hash))
    }

    /// The hash.
    #[inline]
    #[must_use]
    pub const fn value(self) -> u64 {
        self.0
    }
}

impl From<&str> for Label {
    #[inline]
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

/// The 64 bits from which something is generated.
///
/// Give each object, and each group of its properties, a seed of its own with
/// [`derive`](Self::derive). A property added later then moves no earlier one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seed(u64);

impl Seed {
    /// Any number is a good seed, and neighbouring numbers give unrelated results.
    #[inline]
    #[must_use]
    pub const fn new(value: u64) -> Self {
        Self(value)
    }

    /// Reads a seed as a player would type it.
    ///
    /// Decimal digits that fit 64 bits are that number. Anything else is hashed, after trimming
    /// and Unicode normalisation (NFC), so that text which looks the same is the same.
    ///
    /// ```
    /// # use pcg_core::Seed;
    /// assert_eq!(Seed::from_text(" 042 "), Seed::new(42));
    /// assert_eq!(Seed::from_text("caf\u{e9}"), Seed::from_text("cafe\u{301}"));
    /// ```
    #[cfg(feature = "text")]
    #[must_use]
    pub fn from_text(text: &str) -> Self {
        use unicode_normalization::UnicodeNormalization;

        let text = text.trim();
        match text.parse() {
            Ok(number) if !text.starts_with('+') => Self(number),
            _ => Self(Label::new(&text.nfc().collect::<String>()).0),
        }
    }

    /// The seed as a number.
    #[inline]
    #[must_use]
    pub const fn value(self) -> u64 {
        self.0
    }

    /// The seed of the `index`th thing called `label`. Different indices never collide.
    #[inline]
    #[must_use]
    pub fn derive(self, label: impl Into<Label>, index: u64) -> Self {
        Self(mix(self.child(label).0.wrapping_add(index.wrapping_mul(GOLDEN_GAMMA))))
    }

    /// The seed of the only thing called `label`.
    #[inline]
    #[must_use]
    pub fn child(self, label: impl Into<Label>) -> Self {
        Self(mix(self.0 ^ label.into().0))
    }

    /// Starts this seed's stream of random bits.
    #[inline]
    #[must_use]
    pub fn stream(self) -> Stream {
        Stream::new(self)
    }
}

impl From<u64> for Seed {
    fn from(value: u64) -> Self {
        Self(value)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A string, because JSON and TOML numbers cannot hold every seed.
#[cfg(feature = "tables")]
impl serde::Serialize for Seed {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
