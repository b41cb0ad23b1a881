//! A page of Markdown, as the parts that can be checked.

use std::path::{Path, PathBuf};

use pulldown_cmark::{BrokenLink, CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use walkdir::WalkDir;

use crate::support::project;

pub enum Part {
    Heading(String),
    /// `label` is all that follows the opening fence.
    Block {
        label: String,
        code: String,
    },
    /// Code within a sentence.
    Span(String),
    Link(String),
    Image {
        path: String,
        description: String,
    },
    Html(String),
}

pub struct Page {
    pub path: PathBuf,
    /// Each with its line.
    pub parts: Vec<(usize, Part)>,
}

impl Page {
    pub fn read(path: &Path) -> Self {
        Self::parse(path, &std::fs::read_to_string(path).unwrap())
    }

    pub fn parse(path: &Path, text: &str) -> Self {
        // `[text][name]` with no such name becomes a link that leads nowhere. A lone `[text]` is only text.
        let undefined = |link: BrokenLink| {
            text[link.span].contains("][").then(|| (format!("[{}]", link.reference).into(), "".into()))
        };
        let parser = Parser::new_with_broken_link_callback(text, Options::ENABLE_TABLES, Some(undefined));
        let (mut parts, mut inside) = (Vec::new(), String::new());
        let mut open = Vec::new();
        for (event, range) in parser.into_offset_iter() {
            let line = text[..range.start].matches('\n').count() + 1;
            match event {
                Event::Start(Tag::Link { dest_url, .. }) => {
                    parts.push((line, Part::Link(dest_url.into_string())))
                }
                Event::Start(tag @ (Tag::Heading { .. } | Tag::CodeBlock(_) | Tag::Image { .. })) => {
                    open.push((tag, inside.len()));
                }
                Event::End(TagEnd::Heading(_) | TagEnd::CodeBlock | TagEnd::Image) => {
                    let (tag, start) = open.pop().unwrap();
                    parts.push((line, closed(tag, inside.split_off(start))));
                }
                Event::Text(words) => inside += &words,
                Event::Code(code) => {
                    inside += &code;
                    parts.push((line, Part::Span(code.into_string())));
                }
                Event::Html(html) | Event::InlineHtml(html) => {
                    parts.push((line, Part::Html(html.into_string())))
                }
                _ => {}
            }
        }
        Self { path: path.to_owned(), parts }
    }

    pub fn fault(&self, line: usize, what: &str) -> String {
        format!("{}:{line}: {what}", self.path.strip_prefix(project("")).unwrap_or(&self.path).display())
    }
}

fn closed(tag: Tag, inside: String) -> Part {
    match tag {
        Tag::Image { dest_url, .. } => Part::Image { path: dest_url.into_string(), description: inside },
        Tag::CodeBlock(CodeBlockKind::Fenced(label)) => {
            Part::Block { label: label.into_string(), code: inside }
        }
        Tag::CodeBlock(CodeBlockKind::Indented) => Part::Block { label: String::new(), code: inside },
        _ => Part::Heading(inside),
    }
}

/// At any depth.
pub fn pages_in(path: &str) -> Vec<Page> {
    let entries = WalkDir::new(project(path)).sort_by_file_name().into_iter();
    let paths = entries
        .filter_entry(|entry| entry.file_name() != "node_modules" && entry.file_name() != "target")
        .map(|entry| entry.unwrap().into_path());
    paths
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .map(|path| Page::read(&path))
        .collect()
}

pub fn manual() -> Vec<Page> {
    ["README.md", "docs"].into_iter().flat_map(pages_in).collect()
}
