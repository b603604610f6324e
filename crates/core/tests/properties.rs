//! The properties in checks/, on seeded input and on every length and position of an edge case.

mod checks;

use checks::charset::{OTHERS, WHATWG};

/// xorshift64*.
struct Random(u64);

impl Random {
    fn next_below(&mut self, limit: usize) -> usize {
        self.0 ^= self.0 >> 12;
        self.0 ^= self.0 << 25;
        self.0 ^= self.0 >> 27;
        (self.0.wrapping_mul(0x2545_F491_4F6C_DD1D) >> 33) as usize % limit
    }

    /// `options` random bytes, then runs of a few of the `fragments`, with a random byte now and then.
    fn create_input(&mut self, options: usize, fragments: &[&[u8]]) -> Vec<u8> {
        let mut bytes: Vec<u8> = (0..options).map(|_| self.next_below(256) as u8).collect();
        let chosen: Vec<_> =
            (0..=self.next_below(6)).map(|_| fragments[self.next_below(fragments.len())]).collect();
        let corruption_interval = [4, 60, usize::MAX][self.next_below(3)];
        for _ in 0..self.next_below(60) {
            bytes.extend(chosen[self.next_below(chosen.len())].repeat(1 + self.next_below(4)));
            if self.next_below(corruption_interval) == 0 {
                bytes.push(self.next_below(256) as u8);
            }
        }
        bytes
    }
}

#[rustfmt::skip]
const TEXT: &[&[u8]] = &[
    b"a", b"plain text, long enough to fill a block. ", b" ", b"\0", b"~\\", b"+", b"-", b"&", b"=", b"%",
    b"%41", b"%2f", b"%E4%B8%AD", b"%F0%9F%98%80", b"%ED%A0%80", b"%C0%80", b"%4", b"\xFE", b"\xFF",
    "é".as_bytes(), "Ê\u{304}".as_bytes(), "я".as_bytes(), "中".as_bytes(), "한".as_bytes(), "ｱ¥".as_bytes(),
    "😀".as_bytes(), "𠮷".as_bytes(), "\u{7FF}\u{800}\u{FFFF}\u{10FFFF}".as_bytes(), "丂€".as_bytes(),
];

#[rustfmt::skip]
const BYTES: &[&[u8]] = &[
    b"\xD6\xD0", b"\xE9F", b"\xB1", b"\x80", b"\x81\x30\x81\x30", b"\x95\x34\xB2\x35", b"\x8F\xB0\xA1", b"\x8E\xB1",
    b"\x88\x62", b"\x87\x45", b"\x1B$B", b"\x1B(B", b"\x1B(J", b"\x1B(I", b"F|", b"\xED\xA0\xBD", b"\xF4\x90\x80\x80",
    b"\xE0\x80\x80", b"\xF8\x88\x80\x80", b"\x3D\xD8\x00\xDE", b"\x2D\x4E\0\0", b"\0\0\x4E\x2D", b"+AGE", b"&2D3eAA-",
];

#[rustfmt::skip]
const MARKUP: &[&[u8]] = &[
    b"<meta ", b"<meta charset=gbk>", b"charset", b"=", b"utf-8", b"\"", b"'", b">", b"<", b"</", b"<!--", b"-->", b"<script>",
    b"</script>", b"<?xml encoding='big5'?>", b"http-equiv=content-type ", b"content=", b"<![CDATA[", b"\xD6\xD0\xCE\xC4",
    b"a\0", "中文".as_bytes(), b"\x1B$BF|\x1B(B", b"caf\xE9 ",
];

fn run_seeded(runs: usize, options: usize, fragments: &[&[u8]], check: fn(&[u8])) {
    let mut random = Random(0x9E37_79B9_7F4A_7C15);
    (0..runs).for_each(|_| check(&random.create_input(options, fragments)));
}

#[test]
fn levels_covered() {
    use std::io::Write;
    let mut names = Vec::new();
    checks::run_at_every_level(|name| names.push(name.to_owned()));
    // Past the test harness's capture, so that every log says what this CPU covered.
    writeln!(std::io::stderr(), "SIMD levels covered: {}", names.join(", ")).unwrap();
    assert_eq!(names[0], "scalar");
}

#[test]
fn percent_coding() {
    run_seeded(10_000, 17, TEXT, checks::percent::check_coding);
}

#[test]
fn queries() {
    run_seeded(5_000, 0, &TEXT[..24], checks::percent::check_query);
}

#[test]
fn charsets() {
    run_seeded(15_000, 3, &[TEXT, BYTES].concat(), checks::charset::any);
}

#[test]
fn utf7() {
    run_seeded(3_000, 1, &[TEXT, &BYTES[22..]].concat(), checks::charset::utf7);
}

#[test]
fn sniffing() {
    run_seeded(2_000, 1, MARKUP, checks::html::check_sniffing);
}

#[test]
fn every_fragment_at_every_position() {
    for filler in ["a", "中", "%41"] {
        for fragment in TEXT {
            for before in 0..=70 {
                for after in [0, 1, 70] {
                    let body = [
                        filler.repeat(before).as_bytes(),
                        fragment,
                        filler.repeat(after).as_bytes(),
                    ]
                    .concat();
                    for options in [0x00, 0xE2] {
                        checks::percent::check_coding(&[&[options; 17], &body[..]].concat());
                    }
                    checks::charset::decoding("utf8", &body, 7);
                    checks::charset::encoding("utf8", &checks::create_text(&body), 7);
                }
            }
        }
    }
}

#[test]
fn every_code_at_every_position() {
    for name in WHATWG.iter().map(|(name, _)| *name).chain(OTHERS) {
        let filler = checks::charset::encoding(name, &[0x4E2D; 40], 1);
        for fragment in BYTES {
            for before in 0..=66 {
                let bytes = [
                    &b"a".repeat(before % 5),
                    &filler[..filler.len().min(before)],
                    *fragment,
                    &filler,
                ]
                .concat();
                checks::charset::decoding(name, &bytes, before + 1);
            }
        }
    }
}

#[test]
fn every_code_across_the_end_of_a_batch_or_window() {
    for name in ["gb18030", "shiftjis", "utf16le"] {
        let filler = checks::charset::encoding(name, &[0x4E2D, 0x61, 0x4E2D].repeat(1800), 9);
        for end in [128, 640, 2688, 8192] {
            for (index, fragment) in BYTES.iter().enumerate() {
                for before in end - 3..end + 2 {
                    let bytes =
                        [&filler[index % 5..][..before], *fragment, &filler[..200]].concat();
                    checks::charset::decoding(name, &bytes, 61);
                }
            }
        }
    }
}

#[test]
fn escape_across_the_end_of_a_window() {
    for before in 8185..8195 {
        checks::percent::check_coding(&[&[0; 17], &b"a".repeat(before)[..], b"%41%42"].concat());
    }
}

#[test]
fn input_longer_than_a_window() {
    let mut random = Random(7);
    for from in 0..20 {
        let mut data = vec![from, 19 - from, 250];
        while data.len() < 20_000 {
            data.extend(random.create_input(0, &[TEXT, BYTES].concat()));
        }
        checks::charset::any(&data);
        checks::percent::check_coding(&data);
    }
}
