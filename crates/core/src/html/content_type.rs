use crate::charset::CharsetId;
use crate::detect::Encoding;
use data_url::mime::Mime;

/// The format of a document, which determines the declarations that it can have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Html,
    Xhtml,
    Xml,
    Css,
    Json,
    /// JavaScript, CSV and any other text without declarations.
    Plain,
}

impl Syntax {
    const ALL: [Self; 6] = [Self::Html, Self::Xhtml, Self::Xml, Self::Css, Self::Json, Self::Plain];

    /// Whether the standard of this syntax makes an undeclared document UTF-8.
    pub(super) fn defaults_to_utf8(self) -> bool {
        matches!(self, Self::Xhtml | Self::Xml | Self::Json)
    }
}

/// A parsed `Content-Type` header. The default stands for no header.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ContentType {
    pub(super) syntax: Option<Syntax>,
    encoding: Option<Encoding>,
    /// Whether its label is one of the Encoding Standard's.
    is_standard: bool,
}

impl ContentType {
    /// Parses `header`. An unknown label or an invalid media type is ignored.
    pub fn parse(header: &str) -> Self {
        let (syntax, label) = extract_mime_type(header);
        let label = label.unwrap_or_default();
        let is_standard = Encoding::for_standard_label(label.as_bytes()).is_some();
        Self { syntax, encoding: Encoding::for_label(label.as_bytes()), is_standard }
    }

    /// Under `strict`, only the standard's labels count, including those of `replacement`.
    pub(super) fn get_encoding(self, strict: bool) -> Option<Encoding> {
        let is_readable = |encoding: &Encoding| encoding.charset != CharsetId::REPLACEMENT;
        self.encoding
            .filter(|encoding| if strict { self.is_standard } else { is_readable(encoding) })
    }

    /// Packs the header into the low twelve bits. The default is zero.
    pub fn to_bits(self) -> u32 {
        let encoding = self.encoding.map_or(0, |encoding| u32::from(encoding.number()) + 1);
        encoding
            | u32::from(self.is_standard) << 8
            | self.syntax.map_or(0, |syntax| syntax as u32 + 1) << 9
    }

    /// The inverse of [`Self::to_bits`]. Higher bits are ignored.
    pub fn from_bits(bits: u32) -> Self {
        Self {
            syntax: Syntax::ALL.get((bits as usize >> 9 & 7).wrapping_sub(1)).copied(),
            encoding: (bits as u8).checked_sub(1).and_then(Encoding::from_number),
            is_standard: bits >> 8 & 1 != 0,
        }
    }
}

/// Returns the `charset` parameter of a `Content-Type` header, whether or not it is a known label.
pub fn extract_charset_label(header: &str) -> Option<String> {
    extract_mime_type(header).1
}

/// The Fetch Standard's "extract a MIME type": `fetch` joins repeated headers with commas, and the
/// last valid one counts. Returns its syntax and its `charset`.
fn extract_mime_type(header: &str) -> (Option<Syntax>, Option<String>) {
    let mut last: Option<Mime> = None;
    let mut inherited = None;
    for mime in split_values(header).filter_map(|value| value.parse::<Mime>().ok()) {
        if mime.matches("*", "*") {
            continue;
        }
        match last.take() {
            Some(last) if last.matches(&mime.type_, &mime.subtype) => {
                inherited.get_or_insert_with(|| into_label(last));
            }
            _ => inherited = None,
        }
        last = Some(mime);
    }
    (last.as_ref().and_then(get_syntax), last.and_then(into_label).or(inherited.flatten()))
}

fn into_label(mime: Mime) -> Option<String> {
    mime.parameters.into_iter().find(|(name, _)| name == "charset").map(|(_, label)| label)
}

fn get_syntax(mime: &Mime) -> Option<Syntax> {
    Some(match &*mime.subtype {
        "octet-stream" | "unknown" => return None,
        "html" => Syntax::Html,
        "xhtml+xml" | "vnd.wap.xhtml+xml" => Syntax::Xhtml,
        "css" => Syntax::Css,
        subtype if subtype == "xml" || subtype.ends_with("+xml") => Syntax::Xml,
        subtype if subtype == "json" || subtype.ends_with("+json") => Syntax::Json,
        _ => Syntax::Plain,
    })
}

/// Splits at the commas that are outside quotes.
fn split_values(header: &str) -> impl Iterator<Item = &str> {
    let (mut quoted, mut escaped) = (false, false);
    header.split(move |character| {
        let was_escaped = std::mem::take(&mut escaped);
        match character {
            '\\' => escaped = quoted && !was_escaped,
            '"' => quoted ^= !was_escaped,
            _ => {}
        }
        character == ',' && !quoted
    })
}
