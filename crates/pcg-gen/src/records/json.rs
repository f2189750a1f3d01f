//! A system's JSON, with the bytes that `serialize` gives and less work for each planet and moon.

use std::io;
use std::sync::LazyLock;

use serde::Serializer as _;
use serde_json::{Result, Serializer, to_writer};

use super::fields::FIELDS;
use super::serialize::{
    BODY_AND_ORBIT, Belts, Primary, REST_OF_BODY, added_entries, lists_planets, lone_star_entries,
};
use super::{Body, Datum, GeneratedName, JsonKey, Key, RecordField, Star, System};

static BODY_KEYS: LazyLock<Vec<(&RecordField, JsonKey)>> = LazyLock::new(|| {
    let fields = FIELDS[BODY_AND_ORBIT].iter().chain(&FIELDS[REST_OF_BODY]);
    fields.filter(|it| it.is_recorded).map(|it| (it, JsonKey::new(it.name))).collect()
});

struct Writer<'a, 'w> {
    system: &'a System<'w>,
    star_name: GeneratedName,
    out: &'a mut Vec<u8>,
}

impl System<'_> {
    /// Appends its record as JSON: the bytes that `serde_json` would write, in less time.
    ///
    /// ```
    /// # use pcg_gen::{Settings, World};
    /// let world = World::new(&Settings::new(42), &[])?;
    /// let (system, mut line) = (world.system(4)?, Vec::new());
    /// system.write_json(&mut line)?;
    /// assert_eq!(line, serde_json::to_vec(&system)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_json(&self, out: &mut Vec<u8>) -> io::Result<()> {
        Ok(Writer { system: self, star_name: GeneratedName::new(), out }.system()?)
    }
}

impl<'w> Writer<'_, 'w> {
    fn system(&mut self) -> Result<()> {
        let system = self.system;
        self.out.extend_from_slice(b"{\"star\":");
        to_writer(&mut *self.out, &Primary(system))?;
        self.tables(b",\"companions\":[", &system.companions, Self::companion)?;
        self.tables(b",\"planets\":[", &system.planets, Self::body)?;
        self.out.extend_from_slice(b",\"belts\":");
        to_writer(&mut *self.out, &Belts(system))?;
        self.out.push(b'}');
        Ok(())
    }

    /// Writes a list of tables, and closes each.
    fn tables<T>(
        &mut self,
        opening: &[u8],
        items: &[T],
        write: fn(&mut Self, &T) -> Result<()>,
    ) -> Result<()> {
        self.out.extend_from_slice(opening);
        for item in items {
            write(self, item)?;
            self.out.extend_from_slice(b"},");
        }
        self.out.pop_if(|last| *last == b',');
        self.out.push(b']');
        Ok(())
    }

    fn companion(&mut self, star: &Star<'w>) -> Result<()> {
        lone_star_entries(star, None, &mut Serializer::new(&mut *self.out).serialize_map(None)?)?;
        if !lists_planets(star) {
            return Ok(());
        }
        self.tables(b",\"planets\":[", self.system.planets_of(star), Self::body)
    }

    fn body(&mut self, body: &Body<'w>) -> Result<()> {
        let start = self.out.len();
        BODY_KEYS.iter().try_for_each(|(field, key)| self.entry(field, key, body))?;
        self.out[start] = b'{';
        self.added_entries(body)?;
        self.tables(b",\"moons\":[", &body.moons, Self::body)?;
        self.out.extend_from_slice(b",\"rings\":");
        to_writer(&mut *self.out, &body.rings)
    }

    #[inline(always)]
    fn entry(&mut self, field: &RecordField, key: &JsonKey, body: &Body<'w>) -> Result<()> {
        let (out, datum) = (&mut *self.out, &field.read_from(None, None, Some(body)));
        if matches!(datum, Datum::Absent) {
            return Ok(());
        }
        key.write(out);
        match datum {
            Datum::Number(number) if number.to_bits() == 0 => {
                out.extend_from_slice(b"0.0");
                Ok(())
            }
            Datum::Number(number) => to_writer(out, number),
            Datum::Shares(shares) if !shares.is_empty() => {
                let start = out.len();
                for (key, fraction) in shares.json_entries() {
                    key.write(out);
                    to_writer(&mut *out, &fraction)?;
                }
                out[start] = b'{';
                out.push(b'}');
                Ok(())
            }
            _ if field.key == Key::BodyName => {
                let name = body.source.name_after(&self.star_name, body.star_id, body.member);
                Serializer::new(out).collect_str(&name)
            }
            _ => to_writer(out, datum),
        }
    }

    /// Writes them as a table, whose opening brace then becomes a comma.
    fn added_entries(&mut self, body: &Body<'w>) -> Result<()> {
        let start = self.out.len();
        let mut serializer = Serializer::new(&mut *self.out);
        added_entries(body, Some(self.system), &mut serializer.serialize_map(None)?)?;
        self.out[start] = b',';
        self.out.pop_if(|last| *last == b',');
        Ok(())
    }
}
