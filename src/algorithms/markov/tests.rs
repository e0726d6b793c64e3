//! The model, held against plain counting.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::*;

const TINY: &str =
    "The cat saw the dog. The cat, the dog and the cat ran to the sea! The dog bit the cat.";

fn learn(text: &str, context: usize) -> Model {
    Model::learn(Corpus::read(text).unwrap(), context)
}

fn after<'a>(model: &'a Model, typed: &str) -> Vec<(&'a str, usize)> {
    let counts = model.followers(&model.corpus.context_of(typed)).counts();
    counts
        .into_iter()
        .map(|(token, count)| (model.corpus.spelling(token), count))
        .collect()
}

fn passage(model: &Model, choosing: Choosing, words: u64) -> (Writer, String) {
    let (mut writer, mut text) = (Writer::after(model.corpus.context_of("")), String::new());
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    (0..words).for_each(|_| writer.write_word(model, choosing, random));
    prose(&model.corpus, writer.written(), true, &mut text);
    (writer, text)
}

#[test]
fn counts_what_follows_a_word_in_any_case() {
    assert_eq!(
        after(&learn(TINY, 1), "THE"),
        [("cat", 4), ("dog", 3), ("sea", 1)]
    );
}

#[test]
fn counts_match_plain_counting_for_every_context() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let words: Vec<_> = (0..3000)
        .map(|_| ["a", "b", "c", "d", "e"][random.random_range(0..5)])
        .collect();
    for context in 1..=LONGEST_CONTEXT {
        let model = learn(&words.join(" "), context);
        let mut expected = BTreeMap::<_, BTreeMap<_, usize>>::new();
        for window in [&words[..], &["."]].concat().windows(context + 1) {
            *expected
                .entry(window[..context].join(" "))
                .or_default()
                .entry(window[context])
                .or_default() += 1;
        }
        for (typed, counts) in expected {
            assert_eq!(
                BTreeMap::from_iter(after(&model, &typed)),
                counts,
                "{typed}"
            );
        }
    }
}

#[test]
fn backs_off_from_a_context_that_was_never_seen() {
    let model = learn(TINY, 3);
    let matched = |typed| model.followers(&model.corpus.context_of(typed)).matched;
    assert_eq!(
        ["cat saw the", "sea saw the", "sea the", "the gnu"].map(matched),
        [3, 2, 1, 0]
    );
    assert_eq!(
        passage(&learn("hello", 3), Choosing::InProportion, 3).1,
        "Hello. Hello. Hello"
    );
    assert_eq!(Corpus::read(" ... !? ").err(), Some(BadCorpus::NoWords));
}

#[test]
fn draws_in_proportion() {
    let (model, random) = (learn(TINY, 1), &mut Xoshiro256PlusPlus::seed_from_u64(3));
    let followers = model.followers(&model.corpus.context_of("the"));
    let cats = (0..8000)
        .filter(|_| model.corpus.spelling(followers.draw(random)) == "cat")
        .count();
    assert!(cats.abs_diff(4000) < 150);
}

#[test]
fn the_commonest_follower_falls_into_a_loop() {
    let (writer, text) = passage(
        &learn("A rose is a rose is a flower.", 1),
        Choosing::Commonest,
        8,
    );
    assert_eq!(
        (&*text, writer.repeating().map(<[_]>::len)),
        ("A rose is a rose is a rose", Some(3))
    );
}

#[test]
fn keeps_names_apostrophes_and_other_scripts_whole() {
    let written = |text, words| passage(&learn(text, 3), Choosing::Commonest, words).1;
    assert_eq!(
        written("“So Mr. Fox—it’s _me_,” I said.", 8),
        "So Mr Fox it’s me I said. So"
    );
    assert_eq!(
        written("Я вижу Москву. Она большая!", 6),
        "Я вижу Москву. Она большая! Я"
    );
    assert_eq!(
        written("नमस्ते दुनिया। अच्छा दिन।", 5),
        "नमस्ते दुनिया। अच्छा दिन। नमस्ते"
    );
}
