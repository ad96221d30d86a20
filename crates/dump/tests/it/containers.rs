use std::io::{Cursor, Read};

use tactica_dump::{Input, ReadErrorKind, Reader};

use crate::*;

fn in_parts(pack: fn(&[u8]) -> Vec<u8>) -> Vec<u8> {
    clean().as_bytes().chunks(70).flat_map(pack).collect()
}

#[test]
fn every_member_and_frame_is_read() {
    assert_eq!(puzzles(in_parts(gzip)), expected());
    assert_eq!(puzzles(in_parts(pzstd)), expected());
    assert_eq!(
        puzzles(in_parts(|part| zstd::encode_all(part, 1).unwrap())),
        expected()
    );
}

#[test]
fn a_pipe_may_give_a_byte_at_a_time() {
    struct Trickle(Cursor<Vec<u8>>);
    impl Read for Trickle {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            (&mut self.0).take(1).read(buffer)
        }
    }
    let saved = format!("\u{feff}{}", clean().replace('\n', "\r\n"));
    for bytes in [saved.into_bytes(), in_parts(gzip), in_parts(pzstd)] {
        let reader = Reader::new("pipe", Input::new(Trickle(Cursor::new(bytes))).unwrap());
        let lines: Vec<_> = reader
            .map(|row| row.unwrap().unwrap().line_number)
            .collect();
        assert_eq!(lines, [2, 3]);
    }
}

fn fails(bytes: &[u8]) -> bool {
    let input = Input::new(Cursor::new(bytes.to_vec()));
    input.map_or(true, |input| {
        Reader::new("cut", input).any(|row| row.is_err())
    })
}

#[test]
fn an_archive_cut_anywhere_is_an_error() {
    for whole in [
        gzip(clean().as_bytes()),
        zstd::encode_all(clean().as_bytes(), 1).unwrap(),
    ] {
        for length in 1..whole.len() {
            assert!(fails(&whole[..length]), "cut to {length} bytes");
        }
    }
}

#[test]
fn an_archive_cut_between_frames_is_an_error() {
    let text = clean();
    let error = read(pzstd(&text.as_bytes()[..text.len() - 20])).unwrap_err();
    assert!(matches!(error.cause, ReadErrorKind::Cut), "{error}");
    assert_eq!(puzzles(pzstd(text.trim_end().as_bytes())), expected());
}

#[test]
fn a_wrong_checksum_is_an_error() {
    let mut packed = gzip(clean().as_bytes());
    let checksum = packed.len() - 8;
    packed[checksum] ^= 1;
    let error = read(packed).unwrap_err().to_string();
    assert!(
        error.contains("the gzip archive is cut or corrupt"),
        "{error}"
    );
}

#[test]
fn other_formats_are_named() {
    let error = Input::new(&b"PK\x03\x04 and so on"[..]).unwrap_err();
    assert!(error.to_string().contains("workbook"), "{error}");
}

#[test]
fn endless_rubbish_is_refused() {
    for byte in [0, b'x'] {
        let mut reader = Reader::new("endless", Input::new(std::io::repeat(byte)).unwrap());
        assert!(matches!(reader.next(), Some(Err(_))));
        assert!(reader.next().is_none());
    }
}
