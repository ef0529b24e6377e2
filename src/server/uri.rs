//! Conversion between URIs and absolute paths.

use std::path::{Path, PathBuf};

use gen_lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::path::absolute;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// `None` for a scheme other than `file` and `untitled`. An untitled document is placed in the
/// working directory, and gets `default_extension` if it has none.
pub fn parse_uri(uri: &Uri, default_extension: &str) -> Option<PathBuf> {
    let (scheme, rest) = uri.0.split_once(':')?;
    let rest = percent_decode_str(rest).decode_utf8().ok()?;
    let path = match scheme {
        "file" => match rest.strip_prefix("//localhost/").or(rest.strip_prefix("///")) {
            Some(path) if cfg!(windows) => PathBuf::from(path),
            Some(path) => Path::new("/").join(path),
            None => PathBuf::from(&*rest),
        },
        "untitled" if Path::new(&*rest).extension().is_some() => PathBuf::from(&*rest),
        "untitled" => Path::new(&*rest).with_extension(default_extension),
        _ => return None,
    };
    Some(absolute(&path))
}

pub fn create_file_uri(path: &Path) -> Uri {
    let text = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let prefix = match text.as_bytes() {
        [b'/', b'/', ..] => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    Uri(format!("{prefix}{}", utf8_percent_encode(&text, ESCAPED)))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_path_with_reserved_characters_round_trips() {
        let path = Path::new("/my project/100% é#?.py");
        let uri = create_file_uri(path);
        assert_eq!(uri.0, "file:///my%20project/100%25%20%C3%A9%23%3F.py");
        assert_eq!(parse_uri(&uri, "").as_deref(), Some(path));
        assert_eq!(parse_uri(&"git:/a.py".into(), "py"), None);
        assert_eq!(parse_uri(&"untitled:New-1".into(), "py"), Some(absolute("New-1.py".as_ref())));
    }
}
