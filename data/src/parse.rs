//! TOML text to values that remember where they were written.

use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::limits::MAX_DEPTH;
use crate::node::{Map, Node, Value};
use crate::source::{Origin, Source};
use crate::{Problem, Problems};

/// Parsing a text whole takes up to a hundred times its size, so a longer one is parsed in pieces.
const MOST_BYTES_AT_ONCE: usize = 256 << 10;

/// Parses a file. One with a syntax error gives nothing, since what follows may be misread.
pub(crate) fn parse(source: &Arc<Source>, problems: &mut Problems) -> Map {
    let is_long = source.text.len() > MOST_BYTES_AT_ONCE;
    let pieced = is_long.then(|| parse_in_pieces(source)).flatten();
    pieced.unwrap_or_else(|| parse_whole(source, problems))
}

fn parse_whole(source: &Arc<Source>, problems: &mut Problems) -> Map {
    match DeTable::parse(&source.text) {
        Ok(table) => Converter::new(source, problems).table(table.into_inner(), 0),
        Err(error) => {
            let origin = Origin::new(source, error.span().unwrap_or(0..0));
            let problem = match error.message() {
                message if message.contains("recurs") => too_deep(),
                message if message.contains("duplicate") => {
                    Problem::new(message, "give each key and each [row] once in a file")
                }
                message => Problem::new(
                    format!("this is not valid TOML: {}", message.trim_end()),
                    "write `key = value`, with text in straight quotes and a point in decimals",
                ),
            };
            problems.push(problem.at(&origin));
            Map::new()
        }
    }
}

/// Parses the text with each line's inline table blanked, and each of those when it is reached.
///
/// `None` if anything is wrong, or if something that looked like such a table was not one.
fn parse_in_pieces(source: &Arc<Source>) -> Option<Map> {
    let (mut outline, mut blanks) = (String::with_capacity(source.text.len()), Vec::new());
    for line in source.text.split_inclusive('\n') {
        let opens_value =
            |&at: &usize| line[at..].starts_with('{') && line[..at].trim_end().ends_with('=');
        match line.find(['{', '#']).filter(opens_value).zip(line.rfind('}')) {
            Some((open, close)) if open < close => {
                blanks.push(outline.len() + open..outline.len() + close + 1);
                outline.push_str(&line[..=open]);
                outline.extend(std::iter::repeat_n(' ', close - open - 1));
                outline.push_str(&line[close..]);
            }
            _ => outline.push_str(line),
        }
    }
    let (table, mut problems) = (DeTable::parse(&outline).ok()?, Problems::new());
    let mut converter = Converter { blanks: &blanks, ..Converter::new(source, &mut problems) };
    let map = converter.table(table.into_inner(), 0);
    (converter.filled == blanks.len() && problems.is_empty()).then_some(map)
}

fn too_deep() -> Problem {
    Problem::new(format!("values are nested past the limit of {MAX_DEPTH} levels"), "flatten them")
}

struct Converter<'a> {
    source: &'a Arc<Source>,
    problems: &'a mut Problems,
    /// Where the parsed text starts in the source.
    offset: usize,
    /// The inline tables that were blanked in it, in order, and how many have been filled in.
    blanks: &'a [Range<usize>],
    filled: usize,
}

impl<'a> Converter<'a> {
    fn new(source: &'a Arc<Source>, problems: &'a mut Problems) -> Self {
        Self { source, problems, offset: 0, blanks: &[], filled: 0 }
    }

    fn table(&mut self, table: DeTable<'_>, depth: usize) -> Map {
        let mut map = Map::new();
        for (key, value) in table {
            if let Some(mut node) = self.value(value, depth + 1) {
                // Cover `key = value` if it is written so. A table's own span is its header.
                let start = &mut node.origin.span.start;
                *start = (self.offset + key.span().start).min(*start);
                map.insert(key.into_inner().into_owned(), node);
            }
        }
        map
    }

    fn is_blank(&self, span: &Range<usize>) -> bool {
        let found = self.blanks.binary_search_by_key(&span.start, |blank| blank.start);
        found.is_ok_and(|at| self.blanks[at] == *span)
    }

    fn value(&mut self, value: Spanned<DeValue<'_>>, depth: usize) -> Option<Node> {
        let (source, span) = (self.source, value.span());
        if self.is_blank(&span) {
            let piece = DeValue::parse(&source.text[span.clone()]).ok()?;
            self.filled += usize::from(piece.span() == (0..span.len()));
            let mut inner =
                Converter { offset: span.start, ..Converter::new(source, self.problems) };
            return inner.value(piece, depth);
        }
        let origin = Origin::new(source, self.offset + span.start..self.offset + span.end);
        let out_of_range = || Problem::new("this number is too large", "use a smaller one");
        let value = match value.into_inner() {
            _ if depth > MAX_DEPTH => Err(too_deep()),
            DeValue::Boolean(flag) => Ok(Value::Bool(flag)),
            DeValue::String(text) => Ok(Value::Text(text.into_owned())),
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                .map(Value::Integer)
                .map_err(|_| out_of_range()),
            DeValue::Float(number) => {
                number.as_str().parse().map(Value::Float).map_err(|_| out_of_range())
            }
            DeValue::Datetime(_) => Err(Problem::new("tables hold no dates", "put it in quotes")),
            DeValue::Array(items) => Ok(Value::Array(
                items.into_iter().filter_map(|item| self.value(item, depth + 1)).collect(),
            )),
            DeValue::Table(table) => Ok(Value::Table(self.table(table, depth))),
        };
        match value {
            Ok(value) => Some(Node { value, origin }),
            Err(problem) => {
                self.problems.push_with(|| problem.at(&origin));
                None
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether it can be parsed in pieces, having checked that this gives the same values and spans.
    fn is_pieced(text: &str) -> bool {
        let (source, mut problems) = (Source::new(String::new(), text.into()), Problems::new());
        let Some(pieced) = parse_in_pieces(&source) else { return false };
        assert_eq!(format!("{pieced:?}"), format!("{:?}", parse_whole(&source, &mut problems)));
        assert!(problems.is_empty(), "{text}");
        true
    }

    #[test]
    fn pieces_give_what_the_whole_does_or_nothing() {
        let text = "# {a}\n[t.'é']\na = { b.c = [1, { d = '}é#' }], e = {} } # f\ng = [\n  { h = 1.5 },\n]\n";
        assert!(is_pieced(text) && is_pieced("a = [{ b = 1 }, { c = 2 }]\nd = '{e} f'"));
        for at in (0..text.len()).filter(|&at| text.is_char_boundary(at)) {
            for slip in ["{", "}", "'", "'''", "#", "\n", ",", "=", "[", " ", "\u{1}"] {
                is_pieced(&[&text[..at], slip, &text[at..]].concat());
            }
        }
        for text in [
            "a = 'b = {c = 1}'",
            "a = '''\nb = { c = 1 }\n'''",
            "a = { b = { c = 1 },\n d = 2 }",
            "a = { b = 1 } # }",
            "a = { b = 1, b = 2 }",
            "a = { b = 1 }\na.c = 2",
            "a = { b = 1979-05-27 }",
        ] {
            assert!(!is_pieced(text), "{text}");
        }
    }
}
