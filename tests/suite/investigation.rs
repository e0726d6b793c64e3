//! The investigation on soccer's page, by clicks in the window.

use glassbox::{
    algorithms::soccer::tree::{Edit, Node},
    demos::{REGISTRY, soccer::Soccer},
    lab::session::{Request, Session},
};

use crate::support::Window;

#[test]
fn the_result_stays_open_while_the_chain_is_watched_breaking() {
    let mut window = Window::on(REGISTRY, "soccer/after-you");
    window.resize([1280, 1500]);
    window.ask(Request::Seek(600));
    assert!(window.text().contains("keeps coming back to"));

    let answers = [false, false, false, false, true];
    let node = answers.into_iter().fold(Node::ROOT, Node::child);
    window.control(|controls| {
        controls.edit::<Soccer>(move |setup| {
            setup.blue.tree.0 = setup.blue.tree.0.edited(node, Edit::Swap).unwrap();
        })
    });
    window.ask(Request::Seek(750));
    let events = window.get::<Session>().timeline.history().events.all();
    let collection = events.iter().find(|event| event.kind.name == "collection");
    let collection = collection.unwrap().clone();
    window.ask(Request::Seek(collection.tick));
    let own = window.digest();

    window.click_on("Events");
    let heading = window.text();
    let heading = heading
        .lines()
        .find(|line| line.starts_with("Collection ·"));
    window.click_on(heading.unwrap());
    window.click_on("Without the edit");
    window.wait_for("Impossible before");

    window.click_on("Watch it break");
    assert_eq!(window.get::<Session>().is_twin_on_stage(), Some(true));
    assert!(window.tick() == collection.tick && window.digest() != own);
    assert!(
        window
            .text()
            .contains("decides by the earlier tree at 0:10")
    );
    for _ in ["the twin", "the person's own run"] {
        let text = window.text();
        for part in [
            "Impossible before",
            "WHAT ELSE CHANGED",
            "Blue: oscillation",
            "A shoots",
        ] {
            assert!(text.contains(part), "{part} is not in {text}");
        }
        window.ask(Request::Flip);
    }
}
