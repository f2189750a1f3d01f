//! Spreadsheets, as CSV files or workbooks, read as spawn tables.

mod chances;
mod code_page;
mod columns;
mod entries;
mod groups;
mod names;
mod numbers;
mod options;
mod places;
mod records;
mod report;
mod rows;
mod tables;
mod totals;
#[cfg(feature = "workbooks")]
mod workbook;

pub use self::options::SheetOptions;
pub use self::places::Places;
pub(crate) use self::report::Report;
use crate::node::Map;
use crate::source::Source;
use crate::{Problem, Problems};

const READS_SHEETS: bool = cfg!(any(not(feature = "lean"), feature = "sheets"));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Csv,
    Xlsx,
    Ods,
    /// A kind of workbook that is never read.
    Foreign,
}

/// A spreadsheet's file.
pub(crate) struct SheetFile<'a> {
    name: &'a str,
    /// The name without its folders and extension.
    stem: &'a str,
    pub format: Format,
}

impl<'a> SheetFile<'a> {
    /// The file of this name, if the name is a spreadsheet's.
    pub fn named(name: &'a str) -> Option<Self> {
        let (stem, extension) = name.rsplit(['/', '\\']).next()?.rsplit_once('.')?;
        let format = match extension.to_ascii_lowercase().as_str() {
            "csv" | "tsv" => Format::Csv,
            "xlsx" | "xlsm" => Format::Xlsx,
            "ods" => Format::Ods,
            "xls" | "xlsb" | "fods" | "numbers" => Format::Foreign,
            _ => return None,
        };
        Some(Self { name, stem, format })
    }

    /// Why this build cannot read the file, if it cannot.
    pub fn refusal(&self) -> Option<Problem> {
        let (message, remedy) = match self.format {
            Format::Foreign => {
                ("this kind of workbook is not read", "save it as .xlsx, .ods or \"CSV UTF-8\"")
            }
            Format::Xlsx | Format::Ods if cfg!(not(feature = "workbooks")) => (
                "this build reads no workbooks: its `workbooks` feature is off",
                "save each sheet as \"CSV UTF-8\", or turn the feature on",
            ),
            Format::Csv if !READS_SHEETS => (
                "this is a `lean` build of pcg, which reads no spreadsheets",
                "build it with the feature `sheets` too, or write the table as TOML",
            ),
            _ => return None,
        };
        Some(Problem::new(message, remedy).in_file(self.name, None))
    }
}

/// Reads the spreadsheets of one pack.
pub(crate) struct Reader<'a> {
    pub options: &'a SheetOptions,
    pub report: Report,
    /// How many more bytes the pack may have. Unpacking a workbook uses some.
    pub room: u64,
    /// Whether the files were found in a folder, where a workbook may be there for other reasons.
    pub is_folder: bool,
}

impl Reader<'_> {
    /// The spawn tables that a file defines, by id, as a TOML pack would have them.
    pub fn read(&mut self, file: &SheetFile, bytes: &[u8]) -> Result<Map, Problems> {
        let tables = match (file.refusal(), file.format) {
            (Some(refusal), _) => Err(refusal.into()),
            #[cfg(feature = "workbooks")]
            (None, Format::Xlsx | Format::Ods) => workbook::read(file, bytes, self),
            (None, _) if READS_SHEETS => self.read_csv(file, bytes),
            (None, _) => unreachable!("without `sheets` every format is refused"),
        };
        self.report.list_unread(file.name);
        tables
    }

    fn read_csv(&mut self, file: &SheetFile, bytes: &[u8]) -> Result<Map, Problems> {
        let stated = self.options.encoding.as_deref();
        let decoded = code_page::decode(file.name, bytes, stated)?;
        self.report.used_code_page |= decoded.code_page.is_some();
        if let (Some(guess), None) = (decoded.code_page, stated) {
            let text = format!(
                "this is not Unicode, and was read as {guess}; if its letters are wrong, state \
                 another with --encoding, or save it as \"CSV UTF-8\""
            );
            self.report.note(file.name, text);
        }
        let source = Source::new(file.name.to_owned(), decoded.text);
        let mut sheet = tables::with_headers(self.options, |it| records::split(&source, it))?;
        sheet.damage = decoded.damage;
        tables::read(&sheet, file.stem, self.options, &mut self.report)
    }
}
