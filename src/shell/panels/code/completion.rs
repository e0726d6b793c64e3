//! The list of names that drops down as one is typed.

use bevy_egui::egui::{self, Key, Modifiers, Pos2, RichText, Ui};
use itertools::Itertools;

use super::listing::font;
use crate::{
    lab::script::{
        Hook, compile,
        lexer::{self, KEYWORDS, Kind, is_word_part},
    },
    shell::{theme, widgets},
};

const MOST: usize = 7;

struct Offer {
    /// What taking it adds to what has been typed.
    rest: String,
    usage: String,
    help: &'static str,
}

pub(super) struct Completion {
    offers: Vec<Offer>,
    chosen: usize,
    /// The arrows have been used, so that Enter takes an offer too.
    is_steered: bool,
}

impl Completion {
    /// For the name that ends at byte `cursor`, if there is anything to offer.
    pub fn at(hook: &'static Hook, code: &str, cursor: usize) -> Option<Self> {
        let before = &code[..cursor];
        let tokens = lexer::tokens(before).collect_vec();
        let lead = before.trim_end_matches(is_word_part);
        let typed = &before[lead.len()..];
        let receiver = (lead.strip_suffix('.').filter(|it| !it.ends_with('.')))
            .map(|lead| &lead[lead.trim_end_matches(is_word_part).len()..]);
        let is_new = ["let ", "fn ", "const ", "for "]
            .iter()
            .any(|it| lead.ends_with(it));
        let is_name = matches!(tokens.last()?.kind, Kind::Word | Kind::Symbol)
            && !code[cursor..].starts_with(is_word_part)
            && receiver.map_or(typed.len() >= 2, |it| {
                !it.starts_with(|c: char| c.is_ascii_digit())
            });
        if is_new || !is_name {
            return None;
        }
        let entries = compile::entries(hook);
        let declared = entries
            .iter()
            .flat_map(|it| it.names().map(|name| (name, it.help)));
        let declared = declared.filter_map(|((name, usage), help)| {
            let (owner, call) =
                usage.split_at(usage.find(&format!(".{name}")).map_or(0, |at| at + 1));
            let brackets = match call.strip_prefix(name)? {
                "" => "",
                "()" => "()",
                _ => "(",
            };
            let rest = format!("{}{brackets}", name.strip_prefix(typed)?);
            let is_its_own = owner.strip_suffix('.') == receiver;
            let usage = usage.to_owned();
            (owner.is_empty() == receiver.is_none())
                .then_some((is_its_own, Offer { rest, usage, help }))
        });
        let (own, others): (Vec<_>, _) = declared.partition(|&(is_its_own, _)| is_its_own);
        let declared = if own.is_empty() { others } else { own };
        let words = lexer::tokens(code).tuple_windows();
        let words = words.filter(|(last, word)| word.kind == Kind::Word && last.text != ".");
        let words = (words.map(|(_, word)| word.text).chain(KEYWORDS).unique())
            .filter(|word| {
                receiver.is_none()
                    && declared
                        .iter()
                        .all(|(_, it)| !it.usage.starts_with(&format!("{word}(")))
            })
            .filter_map(|word| {
                let (rest, usage) = (word.strip_prefix(typed)?.to_owned(), word.to_owned());
                Some(Offer {
                    rest,
                    usage,
                    help: "",
                })
            });
        let mut offers = words.collect_vec();
        offers.extend(declared.into_iter().map(|(_, offer)| offer));
        offers.retain(|offer| !offer.rest.is_empty());
        (!offers.is_empty()).then_some(Self {
            offers,
            chosen: 0,
            is_steered: false,
        })
    }

    /// Takes its keys before the field sees them. Gives the text to add, which Esc makes empty.
    pub fn take_keys(&mut self, ui: &Ui) -> Option<String> {
        let take = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        // Letters that came in the same frame have made the offers stale.
        if ui.input(|input| {
            input
                .events
                .iter()
                .any(|it| matches!(it, egui::Event::Text(_)))
        }) {
            return None;
        }
        for (key, step) in [(Key::ArrowDown, 1), (Key::ArrowUp, self.offers.len() - 1)] {
            if take(key) {
                self.chosen = (self.chosen + step) % self.offers.len();
                self.is_steered = true;
            }
        }
        let is_taken = take(Key::Tab) || (self.is_steered && take(Key::Enter));
        (is_taken.then(|| self.offers[self.chosen].rest.clone()))
            .or_else(|| take(Key::Escape).then(String::new))
    }

    /// Gives the text to add if an offer is clicked, and whether the pointer is on the list.
    pub fn show(&self, ui: &Ui, at: Pos2) -> (Option<String>, bool) {
        let area = egui::Area::new(ui.id().with("completion")).order(egui::Order::Foreground);
        let shown = area.fixed_pos(at).fade_in(false).show(ui.ctx(), |ui| {
            let frame = theme::floating().fill(theme::CARD).inner_margin(6);
            frame.show(ui, |ui| self.list(ui)).inner
        });
        (shown.inner, shown.response.contains_pointer())
    }

    fn list(&self, ui: &mut Ui) -> Option<String> {
        ui.set_width(ui.ctx().content_rect().width().min(340.0) - 24.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().button_padding = egui::vec2(6.0, 2.0);
        ui.spacing_mut().interact_size.y = if widgets::has_touch_screen(ui.ctx()) {
            32.0
        } else {
            22.0
        };
        let first = (self.chosen + 1).saturating_sub(MOST);
        let mut clicked = None;
        for (index, offer) in self.offers.iter().enumerate().skip(first).take(MOST) {
            let text = RichText::new(&offer.usage).font(font());
            if ui.selectable_label(index == self.chosen, text).clicked() {
                clicked = Some(offer.rest.clone());
            }
        }
        let more = match self.offers.len().saturating_sub(first + MOST) {
            0 => String::new(),
            more => format!("{more} more below. "),
        };
        ui.add_space(4.0);
        let help = self.offers[self.chosen].help;
        ui.label(widgets::dim(
            format!("{help} {more}Tab takes it.").trim_start(),
        ));
        clicked
    }
}
