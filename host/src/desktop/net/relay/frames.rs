//! The server's side of WebSocket's framing.
//!
//! tungstenite reads and writes the headers. Its `WebSocket` is not used here, because it reserves whatever length a
//! header claims, and keeps the room of its largest message until it closes. This holds only what has arrived.

use std::io::Cursor;

use gamehost_engine::online::Refusal;
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{Control, Data, OpCode};

const LONGEST_HEADER: usize = 14;
const LONGEST_CONTROL: u64 = 125;

#[derive(Debug, PartialEq)]
pub enum Incoming {
    Message(Vec<u8>),
    Ping(Vec<u8>),
    /// A pong, or an empty piece of a message.
    Nothing,
    Close,
}

#[derive(Default)]
pub struct Frames {
    header: Vec<u8>,
    frame: Option<Frame>,
    /// Until its last frame has come.
    message: Option<Vec<u8>>,
    control: Vec<u8>,
}

struct Frame {
    opcode: OpCode,
    is_final: bool,
    mask: [u8; 4],
    length: usize,
    read: usize,
}

impl Frames {
    pub fn bytes(&self) -> usize {
        self.message.as_ref().map_or(0, Vec::len)
    }

    /// Takes from the front of `input` until something is whole, or all of it if nothing is.
    pub fn next(&mut self, input: &mut &[u8], limit: usize) -> Result<Option<Incoming>, Refusal> {
        loop {
            if self.frame.is_none() {
                self.frame = self.begin(input, limit)?;
            }
            let Some(frame) = &mut self.frame else { return Ok(None) };
            let payload = match frame.opcode {
                OpCode::Data(_) => self.message.get_or_insert_default(),
                OpCode::Control(_) => &mut self.control,
            };
            let (piece, rest) = input.split_at(input.len().min(frame.length - frame.read));
            payload.extend(piece.iter().zip(frame.read..).map(|(byte, index)| byte ^ frame.mask[index % 4]));
            frame.read += piece.len();
            *input = rest;
            let Some(frame) = self.frame.take_if(|frame| frame.read == frame.length) else { return Ok(None) };
            let control = std::mem::take(&mut self.control);
            return Ok(match frame.opcode {
                OpCode::Data(_) if frame.is_final => self.message.take().map(Incoming::Message),
                OpCode::Data(_) if frame.length > 0 => continue,
                OpCode::Control(Control::Ping) => Some(Incoming::Ping(control)),
                OpCode::Control(Control::Close) => Some(Incoming::Close),
                _ => Some(Incoming::Nothing),
            });
        }
    }

    fn begin(&mut self, input: &mut &[u8], limit: usize) -> Result<Option<Frame>, Refusal> {
        let had = self.header.len();
        self.header.extend_from_slice(&input[..input.len().min(LONGEST_HEADER - had)]);
        let mut cursor = Cursor::new(&self.header);
        let Some((header, length)) = FrameHeader::parse(&mut cursor).map_err(|_| Refusal::Malformed)? else {
            *input = &[];
            return Ok(None);
        };
        *input = &input[cursor.position() as usize - had..];
        self.header.clear();
        let FrameHeader { is_final, rsv1: false, rsv2: false, rsv3: false, opcode, mask: Some(mask) } =
            header
        else {
            return Err(Refusal::Malformed);
        };
        match (opcode, self.message.is_some()) {
            (OpCode::Data(Data::Binary), false) | (OpCode::Data(Data::Continue), true) => {
                if length > limit.saturating_sub(self.bytes()) as u64 {
                    return Err(Refusal::TooLarge);
                }
            }
            (OpCode::Control(Control::Ping | Control::Pong | Control::Close), _)
                if is_final && length <= LONGEST_CONTROL => {}
            _ => return Err(Refusal::Malformed),
        }
        Ok(Some(Frame { opcode, is_final, mask, length: length as usize, read: 0 }))
    }
}

pub const BINARY: OpCode = OpCode::Data(Data::Binary);
pub const PONG: OpCode = OpCode::Control(Control::Pong);
pub const CLOSE: OpCode = OpCode::Control(Control::Close);

pub fn frame(opcode: OpCode, payload: &[u8]) -> Vec<u8> {
    let (header, length) = (FrameHeader { opcode, ..FrameHeader::default() }, payload.len() as u64);
    let mut bytes = Vec::with_capacity(header.len(length) + payload.len());
    // Writing to a vector cannot fail.
    let _ = header.format(length, &mut bytes);
    bytes.extend_from_slice(payload);
    bytes
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    const CONTINUE: OpCode = OpCode::Data(Data::Continue);

    /// As tungstenite's client writes it.
    fn sent(opcode: OpCode, is_final: bool, payload: &[u8]) -> Vec<u8> {
        let header = FrameHeader { opcode, is_final, mask: Some([1, 20, 3, 200]), ..FrameHeader::default() };
        let mut bytes = Vec::new();
        tungstenite::protocol::frame::Frame::from_payload(header, payload.to_vec().into())
            .format(&mut bytes)
            .unwrap();
        bytes
    }

    fn read(bytes: &[u8], piece: usize, limit: usize) -> Result<Vec<Incoming>, Refusal> {
        let (mut frames, mut all) = (Frames::default(), Vec::new());
        for mut input in bytes.chunks(piece) {
            while let Some(incoming) = frames.next(&mut input, limit)? {
                all.push(incoming);
            }
            assert!(input.is_empty() && frames.bytes() <= limit);
        }
        Ok(all)
    }

    #[test]
    fn a_message_is_the_same_however_it_is_cut() {
        let long: Vec<u8> = (0..70_000_u32).map(|index| (index % 251) as u8).collect();
        let bytes = [
            sent(BINARY, false, &long[..301]),
            sent(OpCode::Control(Control::Ping), true, b"there?"),
            sent(CONTINUE, true, &long[301..]),
            sent(BINARY, true, b""),
            sent(CLOSE, true, b""),
        ]
        .concat();
        let expected = [
            Incoming::Ping(b"there?".into()),
            Incoming::Message(long),
            Incoming::Message(vec![]),
            Incoming::Close,
        ];
        for piece in [1, 2, 3, 7, 13, 4096, bytes.len()] {
            assert_eq!(read(&bytes, piece, 70_000).unwrap(), expected);
        }
    }

    #[test]
    fn what_breaks_the_rules_is_refused() {
        for malformed in [
            frame(BINARY, b"unmasked"),
            sent(OpCode::Data(Data::Text), true, b"text"),
            sent(CONTINUE, true, b"of nothing"),
            [sent(BINARY, false, b"one"), sent(BINARY, true, b"inside another")].concat(),
            sent(PONG, false, b""),
            sent(PONG, true, &[0; 126]),
        ] {
            assert!(matches!(read(&malformed, 5, 100), Err(Refusal::Malformed)));
        }
        let in_pieces = [sent(BINARY, false, &[0; 60]), sent(CONTINUE, true, &[0; 41])].concat();
        let only_claimed = [&[0x82, 0xff][..], &[0xff; 12]].concat();
        for large in [in_pieces, only_claimed] {
            assert!(matches!(read(&large, 5, 100), Err(Refusal::TooLarge)));
        }
    }

    proptest! {
        #[test]
        fn any_bytes_give_one_result_whole_or_in_pieces(
            bytes in vec(prop_oneof![Just(0x82), Just(0x80), Just(0x02), 0x80..0x8b_u8, any::<u8>()], 1..200),
            piece in 1..20_usize,
        ) {
            prop_assert_eq!(read(&bytes, piece, 50).ok(), read(&bytes, bytes.len(), 50).ok());
        }
    }
}
