//! Unicode's normal form C.

use unicode_normalization::char::{canonical_combining_class, compose, decompose_canonical};

use crate::SeldomSort;

/// The text in normal form C. The crate's own `nfc` also links the 60 kB of tables for the forms K.
#[must_use]
pub fn composed(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    let mut parts = Vec::new();
    for letter in text.chars() {
        decompose_canonical(letter, |part| parts.push((canonical_combining_class(part), part)));
    }
    for marks in parts.split_mut(|&(class, _)| class == 0) {
        marks.seldom_sort_by_key(|&(class, _)| class);
    }
    // `base` is the last letter of class 0, and `last_class` is that of the last mark left after it.
    let (mut letters, mut base, mut last_class) = (Vec::new(), None::<usize>, None);
    for (class, part) in parts {
        if let Some(at) = base.filter(|_| last_class < Some(class))
            && let Some(whole) = compose(letters[at], part)
        {
            letters[at] = whole;
            continue;
        }
        match class {
            0 => (base, last_class) = (Some(letters.len()), None),
            _ => last_class = Some(class),
        }
        letters.push(part);
    }
    String::from_iter(letters)
}

#[cfg(test)]
mod tests {
    use unicode_normalization::UnicodeNormalization;

    use super::*;

    fn check(text: String) {
        assert_eq!(composed(&text), text.nfc().collect::<String>(), "{}", text.escape_unicode());
    }

    #[test]
    fn every_letter_is_composed_as_the_crate_does_it() {
        for letter in '\0'..='\u{2ffff}' {
            check(letter.into());
            check(String::from_iter([letter, '\u{301}', '\u{323}']));
        }
    }

    #[test]
    fn so_is_every_order_of_letters_and_marks() {
        // Marks of equal and unequal classes, Hangul, and a vowel sign of class 0 that composes.
        let letters = "aé\u{301}\u{302}\u{323}\u{334}\u{1100}\u{1161}\u{11a8}\u{b47}\u{b3e}";
        let letters = Vec::from_iter(letters.chars());
        let count = letters.len();
        for number in 0..count.pow(5) {
            check((0..5).map(|place| letters[number / count.pow(place) % count]).collect());
        }
    }
}
