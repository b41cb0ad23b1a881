//! Every link and picture leads to a file in the checkout, and to a heading if it names one. Addresses on the web are
//! not fetched, since tests have no network.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::assert_none;
use super::page::{Page, Part, manual, pages_in};
use crate::support::{Sandbox, project};

/// As GitHub and mdBook make them. A repeated one gets a number.
fn anchors(page: &Page) -> Vec<String> {
    let mut anchors = Vec::new();
    for (_, part) in &page.parts {
        let Part::Heading(heading) = part else { continue };
        let mut plain = heading.to_lowercase().replace(' ', "-");
        plain.retain(|letter| letter.is_alphanumeric() || letter == '-' || letter == '_');
        let mut choices = std::iter::once(plain.clone()).chain((1..).map(|count| format!("{plain}-{count}")));
        anchors.push(choices.find(|choice| !anchors.contains(choice)).unwrap());
    }
    anchors
}

fn links(page: &Page) -> Vec<(usize, &str)> {
    let mut links = Vec::new();
    for (line, part) in &page.parts {
        match part {
            Part::Link(link) | Part::Image { path: link, .. } => links.push((*line, link.as_str())),
            Part::Html(html) => {
                let values = [" href=\"", " src=\""].into_iter().flat_map(|name| html.split(name).skip(1));
                links.extend(values.filter_map(|rest| Some((*line, rest.split_once('"')?.0))));
            }
            _ => {}
        }
    }
    links.retain(|(_, link)| !link.starts_with("https://"));
    links
}

/// The file that a link names, with no `..` in its path.
fn target(page: &Page, link: &str) -> PathBuf {
    let file = link.split('#').next().unwrap_or_default();
    let mut path = PathBuf::new();
    for part in if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) }.components()
    {
        match part {
            Component::ParentDir => _ = path.pop(),
            _ => path.push(part),
        }
    }
    path
}

fn faults(page: &Page, root: &Path) -> Vec<String> {
    let mut faults = Vec::new();
    for (line, link) in links(page) {
        let path = target(page, link);
        if !path.starts_with(root) || !path.exists() {
            faults.push(page.fault(line, &format!("there is no {link}")));
        } else if let Some((_, anchor)) = link.split_once('#')
            && !(path.extension().is_some_and(|ending| ending == "md")
                && anchors(&Page::read(&path)).iter().any(|known| known == anchor))
        {
            faults.push(page.fault(line, &format!("there is no heading for {link}")));
        }
    }
    for (line, part) in &page.parts {
        let Part::Image { path, description } = part else { continue };
        let bytes = std::fs::read(target(page, path)).unwrap_or_default();
        if description.is_empty() || image::guess_format(&bytes).is_err() {
            faults.push(page.fault(*line, &format!("{path} must be a picture, with a description")));
        }
    }
    faults
}

#[test]
fn the_manuals_links_lead_somewhere() {
    let others = ["CHANGELOG.md", "editors", "examples", "scripts"].into_iter().flat_map(pages_in);
    let pages: Vec<_> = manual().into_iter().chain(others).collect();
    assert!(pages.iter().map(|page| links(page).len()).sum::<usize>() > 300);
    assert_none(&pages.iter().flat_map(|page| faults(page, &project(""))).collect::<Vec<_>>());
}

#[test]
fn each_page_and_picture_is_linked_to() {
    let pages = manual();
    let games = pages_in("scripts");
    let linked: BTreeSet<_> = pages
        .iter()
        .chain(&games)
        .flat_map(|page| {
            links(page).into_iter().map(|(_, link)| target(page, link)).filter(|path| *path != page.path)
        })
        .collect();
    let listed: Vec<_> = links(&pages[0]).into_iter().map(|(_, link)| target(&pages[0], link)).collect();
    let mut faults = Vec::new();
    for entry in WalkDir::new(project("docs")).into_iter().map(Result::unwrap) {
        let path = entry.path().to_owned();
        if entry.file_type().is_file() && entry.depth() == 1 && !listed.contains(&path) {
            faults.push(format!(
                "the README, from which the site takes its contents, lacks {}",
                path.display()
            ));
        } else if entry.file_type().is_file() && !linked.contains(&path) {
            faults.push(format!("nothing links to {}", path.display()));
        }
    }
    assert_none(&faults);
}

#[test]
fn each_kind_of_broken_link_is_found() {
    let sandbox =
        Sandbox::with(&[("a.md", "# Rhai's `gfx.rect`\n## Twice\n## Twice\n```sh\n# comment\n```\n")]);
    let count = |text: &str| faults(&Page::parse(&sandbox.path("in/b.md"), text), &sandbox.path("")).len();
    assert_eq!(count("[a](../a.md#rhais-gfxrect) [b](../a.md#twice-1) `[c](code)` list[1]"), 0);
    for broken in [
        "[a](a.md)",
        "[a](../a.md#twice-2)",
        "[a](../a.md#comment)",
        "[a](../..)",
        "[a](http://example.org)",
        "[a][undefined]",
        "[a]\n\n[a]: gone.md",
        "![a](../a.md)",
        "<img src=\"gone.png\">",
        "| a |\n| - |\n| [a](gone.md) |",
    ] {
        assert_eq!(count(broken), 1, "{broken}");
    }
}
