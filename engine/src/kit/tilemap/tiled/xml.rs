//! `.tmx`, `.tsx` and `.tx` files.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::node::{Node, Parts, check_depth, damaged};
use crate::base::problem::Result;

const MOST_ATTRIBUTES: usize = 64;

pub fn parse(text: &str, parts: &mut Parts) -> Result<Node> {
    let (mut reader, mut line) = (Reader::from_str(text), 1);
    reader.expand_empty_elements(true);
    read_root(&mut reader, text, &mut line, parts)
        .map_err(|problem| problem.within(format_args!("line {line}")))
}

fn read_root(reader: &mut Reader<&[u8]>, text: &str, line: &mut usize, parts: &mut Parts) -> Result<Node> {
    let (mut open, mut counted) = (Vec::<Node>::new(), 0);
    loop {
        let event = reader.read_event();
        let read = text.as_bytes().get(counted..reader.buffer_position()).unwrap_or_default();
        *line += read.iter().filter(|byte| **byte == b'\n').count();
        counted += read.len();
        let event = event.map_err(|error| match error {
            quick_xml::Error::UnexpectedEof(_) => damaged("it ends too early"),
            error => damaged(error),
        })?;
        match (event, open.last_mut()) {
            (Event::Start(tag), _) => {
                open.push(element(&tag, *line)?);
                check_depth(open.len())?;
            }
            (Event::Text(text), Some(node)) => node.text += &text.unescape().map_err(damaged)?,
            (Event::CData(text), Some(node)) => node.text += &String::from_utf8_lossy(&text),
            (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                (Some(node), None) if text.as_bytes()[..counted].ends_with(b">") => return Ok(node),
                // The oldest form of a layer has an element for each cell.
                (Some(node), Some(cells))
                    if node.name == "tile" && matches!(&*cells.name, "data" | "chunk") =>
                {
                    cells.text.extend([node.get("gid").unwrap_or("0"), ","]);
                }
                (Some(node), Some(parent)) => {
                    parts.add(1)?;
                    parent.children.push(node);
                }
                _ => return Err(damaged("it ends too early")),
            },
            (Event::Eof, _) => return Err(damaged("it ends too early")),
            _ => {}
        }
    }
}

fn element(tag: &BytesStart<'_>, line: usize) -> Result<Node> {
    let mut node = Node { line, ..Node::named(&String::from_utf8_lossy(tag.local_name().as_ref())) };
    for attribute in tag.attributes() {
        let attribute = attribute.map_err(damaged)?;
        if node.attributes.len() == MOST_ATTRIBUTES {
            return Err(damaged("a tag has too many attributes"));
        }
        let name = String::from_utf8_lossy(attribute.key.as_ref()).into_owned();
        node.attributes.push((name, attribute.unescape_value().map_err(damaged)?.into_owned()));
    }
    Ok(node)
}
