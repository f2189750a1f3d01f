//! A pack's files, gathered from disk or memory.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use crate::folder::{read_files, too_large};
use crate::limits::MAX_PACK_BYTES;
use crate::node::{Map, Node, Value};
use crate::parse::parse;
use crate::sheet::{Format, Reader, Report, SheetFile};
use crate::source::Source;
use crate::{Problem, Problems, SheetOptions, decode_text};

/// One or more files of table rows, to be layered over [`Tables`](crate::Tables).
///
/// Making a pack never fails: whatever is wrong is reported when it is layered, with the rest.
#[derive(Clone, Debug, Default)]
pub struct Pack {
    pub(crate) files: Vec<PackFile>,
    pub(crate) problems: Problems,
    pub(crate) report: Report,
}

#[derive(Clone, Debug)]
pub(crate) struct PackFile {
    pub tables: Map,
    /// The spawn tables that it replaces whole, if it is a spreadsheet.
    pub replaces: Vec<String>,
}

impl Pack {
    /// A pack of one TOML text. `name` stands for it in errors.
    pub fn from_text(name: &str, text: &str) -> Self {
        Self::from_files([(name, text)])
    }

    /// A pack of `(name, bytes)` files. Later files win.
    ///
    /// A name that ends in `.csv` or `.tsv` is a spreadsheet with the columns `item` and `weight`.
    /// It defines, or replaces, the spawn table named after the file, or those that its rows name.
    /// With the `workbooks` feature, so does each sheet of an `.xlsx` or `.ods` file. Any other
    /// file is TOML.
    pub fn from_files<N: AsRef<str>, B: AsRef<[u8]>>(
        files: impl IntoIterator<Item = (N, B)>,
    ) -> Self {
        Self::from_files_with(files, &SheetOptions::new())
    }

    /// As [`from_files`](Self::from_files), with options for the spreadsheets.
    pub fn from_files_with<N: AsRef<str>, B: AsRef<[u8]>>(
        files: impl IntoIterator<Item = (N, B)>,
        options: &SheetOptions,
    ) -> Self {
        let report = Report::default();
        Self::gather(files, Reader { options, report, room: MAX_PACK_BYTES, is_folder: false })
    }

    /// One TOML file of any name, for [`Tables::from_document`](crate::Tables::from_document).
    ///
    /// It is for the caller to limit its size.
    pub fn from_document(name: &str, bytes: &[u8]) -> Self {
        let mut pack = Self::default();
        pack.add_toml(name, bytes);
        pack
    }

    /// Reads a file, or every `.toml` file and spreadsheet under a folder in order of path.
    ///
    /// Hidden files and folders are skipped.
    pub fn read(path: impl AsRef<Path>) -> Self {
        Self::read_with(path, &SheetOptions::new())
    }

    /// As [`read`](Self::read), with options for the spreadsheets.
    pub fn read_with(path: impl AsRef<Path>, options: &SheetOptions) -> Self {
        let (mut report, is_folder) = (Report::default(), path.as_ref().is_dir());
        match read_files(path.as_ref(), &mut report) {
            Ok(files) => {
                Self::gather(files, Reader { options, report, room: MAX_PACK_BYTES, is_folder })
            }
            Err(problem) => Self { report, ..problem.into() },
        }
    }

    /// What its author should know about how the spreadsheets were read: columns that were not,
    /// an encoding that was guessed, rows that could be taken two ways. Each is one line.
    pub fn notes(&self) -> &[String] {
        &self.report.notes
    }

    fn gather<N: AsRef<str>, B: AsRef<[u8]>>(
        files: impl IntoIterator<Item = (N, B)>,
        mut reader: Reader,
    ) -> Self {
        let (mut pack, mut definers) = (Self::default(), BTreeMap::new());
        for (name, bytes) in files {
            let (name, bytes) = (name.as_ref(), bytes.as_ref());
            let Some(room) = reader.room.checked_sub(bytes.len() as u64) else {
                return too_large(name).into();
            };
            reader.room = room;
            match SheetFile::named(name).map(|file| reader.read(&file, bytes)) {
                None => pack.add_toml(name, bytes),
                // A folder that loaded before workbooks were read must still load.
                Some(Err(problems)) if reader.is_folder && is_workbook(name) => {
                    reader.room = room;
                    for problem in problems.iter().take(1) {
                        let remedy = "to see every mistake, check the workbook alone";
                        reader.report.note(
                            name,
                            format_args!("left out, as {}; {remedy}", problem.message()),
                        );
                    }
                }
                Some(Err(problems)) => pack.problems.append(problems),
                Some(Ok(tables)) => {
                    for id in tables.keys() {
                        if let Some(earlier) = definers.insert(id.clone(), name.to_owned()) {
                            reader
                                .report
                                .note(name, format_args!("replaces the `{id}` of {earlier}"));
                        }
                    }
                    pack.add_spawn_tables(tables);
                }
            }
        }
        Self { report: reader.report, ..pack }
    }

    fn add_spawn_tables(&mut self, tables: Map) {
        let Some(origin) = tables.values().next().map(|table| table.origin.clone()) else { return };
        let replaces = tables.keys().cloned().collect();
        let tables =
            Map::from_iter([("table".into(), Node { value: Value::Table(tables), origin })]);
        self.files.push(PackFile { tables, replaces });
    }

    fn add_toml(&mut self, name: &str, bytes: &[u8]) {
        match decode_text(name, bytes) {
            Ok(text) => {
                let source: Arc<Source> = Source::new(name.to_owned(), text);
                let tables = parse(&source, &mut self.problems);
                self.files.push(PackFile { tables, replaces: Vec::new() });
            }
            Err(problem) => self.problems.push(problem),
        }
    }
}

fn is_workbook(name: &str) -> bool {
    SheetFile::named(name).is_some_and(|file| file.format != Format::Csv)
}

impl From<Problem> for Pack {
    fn from(problem: Problem) -> Self {
        Self { problems: problem.into(), ..Self::default() }
    }
}
