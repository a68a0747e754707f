//! Files that are easily mistaken for ones that Listo reads, named so that the user knows what to do.

use super::FormatError;

const TO_SSD: &str = "convert it to an .ssd first";
const TO_UEF: &str = "convert it to a .uef first";
const COPY_OUT: &str = "copy the program out of it, or onto a DFS disc, first";
const AS_TEXT: &str = "save it as plain text first";

const PAGES: &[(&[u8], &str)] = &[
    (b"\x89PNG", "a PNG image"),
    (b"\xFF\xD8\xFF", "a JPEG image"),
    (b"II*\0", "a TIFF image"),
    (b"MM\0*", "a TIFF image"),
    (b"%PDF-", "a PDF"),
];

/// Where the signature is, the signature, what it marks, and advice.
const OTHERS: &[(usize, &[u8], &str, &str)] = &[
    (0x200 + 1, b"Hugo", "an ADFS disc image", COPY_OUT),
    (0x400 + 1, b"Hugo", "an ADFS disc image", COPY_OUT),
    (0x400 + 1, b"Nick", "an ADFS disc image", COPY_OUT),
    (0x800 + 1, b"Nick", "an ADFS disc image", COPY_OUT),
    (0, b"HXCPICFE", "an HFE flux image", TO_SSD),
    (0, b"HXCHFEV3", "an HFE flux image", TO_SSD),
    (0, b"SCP", "a SuperCard Pro flux image", TO_SSD),
    (0, b"FSD", "an FSD disc image", TO_SSD),
    (0, b"CAPS\0", "an IPF flux image", TO_SSD),
    (0, b"Formatted Disk Image", "an FDI flux image", TO_SSD),
    (0, b"Compressed Square Wave", "a CSW tape recording", TO_UEF),
    (8, b"WAVEfmt", "a sound recording", TO_UEF),
    (0, b"PK\x03\x04", "a zip archive or a word processor's document", "unpack it, or save it as plain text, first"),
    (0, b"\xD0\xCF\x11\xE0", "a Word document", AS_TEXT),
    (0, b"\xFF\xFE\0\0", "UTF-32 text", "save it as UTF-8 first"),
    (0, b"\0\0\xFE\xFF", "UTF-32 text", "save it as UTF-8 first"),
];

pub(super) fn decline(bytes: &[u8]) -> Result<(), FormatError> {
    if let Some((_, kind)) = PAGES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        return Err(FormatError::Page(kind));
    }
    if bytes.starts_with(b"{\\rtf") {
        return Err(FormatError::OtherKind { kind: "a rich text document", advice: AS_TEXT });
    }
    // Text may start with the same letters, but holds no zeros.
    let is_binary = bytes.iter().take(0x1000).any(|&byte| byte == 0);
    let is_at = |at: usize, signature: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(signature));
    match OTHERS.iter().find(|(at, signature, ..)| is_binary && is_at(*at, signature)) {
        Some((_, _, kind, advice)) => Err(FormatError::OtherKind { kind, advice }),
        None => Ok(()),
    }
}
