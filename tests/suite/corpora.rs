//! Texts and models as people have them, through `run`.

use std::fs;

use serde_json::Value;

use crate::support::glassbox;

fn run(demo: &str, setting: &str, bytes: &[u8], more: &[&str]) -> Value {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    let set = format!("{setting}={}", file.path().display());
    let ran = glassbox(
        &[&["run", demo, "--json", "--set", &set], more].concat(),
        "",
    );
    assert_eq!(ran.status, Some(0), "{}", ran.errors);
    ran.json().remove(0)
}

/// With no word repeated, the passage is the text as it was understood.
#[track_caller]
fn assert_learnt(text: impl AsRef<[u8]>, passage: &str) {
    let count = passage.split(' ').count();
    let words = format!("words={count}");
    let more = [
        "--set",
        "context=3",
        "--set",
        "choosing=commonest",
        "--set",
        &words,
    ];
    let ran = run("text", "corpus", text.as_ref(), &more);
    assert_eq!(ran["summary"], passage);
    assert_eq!(ran["metrics"]["corpus_words"], count as f64);
}

#[test]
fn hyphens_join_words_and_dashes_part_them() {
    assert_learnt(
        "A twenty-one-year-old co-pilot--tired - said no- go.",
        "A twenty-one-year-old co-pilot tired said no go.",
    );
}

#[test]
fn an_abbreviation_ends_a_sentence_only_where_it_can() {
    assert_learnt(
        "Sgt. Hare met J. R. Mole, i.e. Ratty, at 9 a.m. today. Nuts, figs, etc. Then the U.S. So did I. Cross the col. Rest.",
        "Sgt Hare met J R Mole i.e. Ratty at 9 a.m. today. Nuts figs etc. Then the U.S. So did I. Cross the col. Rest.",
    );
}

#[test]
fn a_blank_line_ends_a_sentence_and_a_line_break_does_not() {
    assert_learnt(
        "Part two\r\n \r\nSnow fell\r\nall night!\r\n\r\n\r\nEnd",
        "Part two. Snow fell all night! End.",
    );
}

#[test]
fn only_the_books_between_gutenbergs_markers_are_learnt() {
    let book = |title, text| {
        format!(
            "Header.\n***START OF THIS PROJECT GUTENBERG EBOOK {title}***\n{text}\n*** END OF THE PROJECT GUTENBERG EBOOK ***\nTerms.\n"
        )
    };
    let books = book("OWLS", "Owls hoot.\n* * *") + book("A LONG\nTITLE ", "Bats flit.").as_str();
    assert_learnt(books, "Owls hoot. Bats flit.");
}

#[test]
fn a_text_may_be_in_an_older_or_a_wider_encoding() {
    let text = "Le garçon a mangé une crème brûlée.";
    let latin: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
    let wide = [0xfeff].into_iter().chain(text.encode_utf16());
    assert_learnt(latin, text);
    assert_learnt(wide.flat_map(u16::to_le_bytes).collect::<Vec<_>>(), text);
}

fn points_and_edges(model: &[u8]) -> [f64; 2] {
    let ran = run("wireframes", "file", model, &["--ticks", "1"]);
    ["points", "edges"].map(|metric| ran["metrics"][metric].as_f64().unwrap())
}

#[test]
fn nothing_but_vertices_faces_and_lines_can_stop_a_model() {
    let model = b"# mod\xe8le\nmtllib\no\nusemtl\ng C:\\parts\\\nv 0 0 0 1 0 0 1\nv 2 0 0 0.5 0.5\nvt 0.25\nvn nan\n\
                  s\ncurv 0 1 1 2\nv 0,0 2,5 0,0\nf 1/9/9 2//7 3/\nl 3 4\nv 0 0 2 0\n";
    assert_eq!(points_and_edges(model), [4.0, 4.0]);
}

#[test]
fn a_small_model_far_from_the_origin_keeps_its_shape() {
    let model = b"v 712345.01 9123456.01 0\nv 712345.02 9123456.01 0\nv 712345.01 9123456.02 0\n\
                  v 712345.01 9123456.01 0.01\nv 0 0 0\nf 1 2 3\nf 1 2 4\nl 3 4";
    assert_eq!(points_and_edges(model), [4.0, 6.0]);
}
