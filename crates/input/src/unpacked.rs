//! Bytes, whatever they were packed in.

use std::fmt;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

type Bytes = Box<dyn Read + Send>;

const HEAD: u64 = 8;
const GZIP: &[u8] = b"\x1f\x8b";
const ZSTD: &[u8] = b"\x28\xb5\x2f\xfd";

/// Files that people try, each with what to do instead.
const FOREIGN: &[(&[u8], &str)] = &[
    (
        b"PK\x03\x04",
        "a zip file or a workbook: unpack it, or save it as text",
    ),
    (b"\xd0\xcf\x11\xe0", "an Office document: save it as text"),
    (b"\xfd7zXZ", "an xz archive: unpack it first"),
    (b"BZh91AY", "a bzip2 archive: unpack it first"),
    (b"7z\xbc\xaf", "a 7z archive: unpack it first"),
    (b"PAR1\x15", "a Parquet file: export it as text"),
    (b"SQLite f", "a SQLite database, not text"),
    (b"\xff\xfe\0\0", "UTF-32: save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32: save it as UTF-8"),
];

/// What a stream was packed in, which says whether a cut shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Packing {
    /// Nothing: a cut cannot be told from the end.
    Plain,
    /// gzip or zstd.
    Archive,
    /// zstd as pzstd writes it: a frame ends anywhere in a line, and a file cut there still unpacks.
    Blocks,
}

/// A stream of bytes, unpacked.
///
/// Plain, gzip and zstd are told by content, and every member or frame is read.
/// A cut or corrupt archive is a read error, never an early end.
pub struct Unpacked {
    bytes: Bytes,
    packing: Packing,
}

impl Unpacked {
    /// Opens a file.
    ///
    /// # Errors
    /// As [`Unpacked::new`], or the file cannot be opened. The error does not repeat the path.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        Self::new(File::open(path)?)
    }

    /// Reads from any source of bytes.
    ///
    /// # Errors
    /// The first bytes cannot be read, or they start a known format that is not text.
    pub fn new(bytes: impl Read + Send + 'static) -> io::Result<Self> {
        let (head, bytes) = peek(Box::new(bytes))?;
        let (bytes, packing) = if head.starts_with(GZIP) {
            let decoder = flate2::read::MultiGzDecoder::new(bytes);
            (Archive::boxed("gzip", decoder), Packing::Archive)
        } else if is_zstd(&head) {
            let packing = if head.starts_with(ZSTD) {
                Packing::Archive
            } else {
                Packing::Blocks
            };
            (Archive::boxed("zstd", zstd::Decoder::new(bytes)?), packing)
        } else {
            (bytes, Packing::Plain)
        };
        let (head, bytes) = peek(bytes)?;
        if let Some((_, what)) = FOREIGN.iter().find(|(magic, _)| head.starts_with(magic)) {
            let message = format!("this is {what}");
            return Err(io::Error::new(io::ErrorKind::InvalidData, message));
        }
        Ok(Self { bytes, packing })
    }

    /// What the stream was packed in.
    pub fn packing(&self) -> Packing {
        self.packing
    }

    /// All the bytes, if there are at most `limit`.
    ///
    /// # Errors
    /// If they cannot be read, or, as [`io::ErrorKind::FileTooLarge`], once there are more.
    pub fn read_within(self, limit: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.take((limit as u64).saturating_add(1))
            .read_to_end(&mut bytes)?;
        if bytes.len() > limit {
            let message = format!("it holds over {} MiB: split it", limit as f64 / 1_048_576.0);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
        }
        Ok(bytes)
    }
}

impl Read for Unpacked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer)
    }
}

impl fmt::Debug for Unpacked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Unpacked").finish_non_exhaustive()
    }
}

/// The first bytes, and the whole stream again: a pipe cannot seek.
fn peek(mut bytes: Bytes) -> io::Result<(Vec<u8>, Bytes)> {
    let mut head = Vec::new();
    bytes.by_ref().take(HEAD).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(bytes))))
}

/// The Lichess dump starts with a skippable frame, which has magic numbers of its own.
fn is_zstd(head: &[u8]) -> bool {
    head.starts_with(ZSTD) || matches!(head, [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..])
}

/// A decoder whose errors say what they mean.
struct Archive<R> {
    format: &'static str,
    decoder: R,
}

impl<R: Read + Send + 'static> Archive<R> {
    fn boxed(format: &'static str, decoder: R) -> Bytes {
        Box::new(Self { format, decoder })
    }
}

impl<R: Read> Read for Archive<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.decoder.read(buffer).map_err(|error| {
            // The source failed, not the archive.
            if error.raw_os_error().is_some() || error.kind() == io::ErrorKind::ConnectionAborted {
                return error;
            }
            // Not `UnexpectedEof`, which some parsers take for the end of their input.
            let message = format!("the {} archive is cut or corrupt ({error})", self.format);
            io::Error::new(io::ErrorKind::InvalidData, message)
        })
    }
}
