//! A scene as the fragment of a link: `VERSION.TEXT.CHECK`. A lesson's has an `L` in front.
//!
//! `TEXT` is the scene's file without its default settings, deflated, in Base64 for URLs. `CHECK` is
//! eight hexadecimal digits of the CRC-32 of all that comes before it. It comes last so that a link
//! never ends in punctuation, which messaging apps leave off. Later versions must keep it there.

use std::io::{Read, Write};

use base64::prelude::*;
use flate2::{Compression, Crc, read::DeflateDecoder, write::DeflateEncoder};
use url::Url;

use crate::{
    lab::{
        entities::Roster, files::Megabytes, input::Input, refusal::Refusal, registry::Registry,
        scene::Scene, settings::Applies, simulation, words::grouped,
    },
    platform::carried,
};

const VERSION: u32 = 1;
/// Of a fragment, in characters. A command line on Windows holds little more.
const LONGEST: usize = 32_000;
/// Of the scene's text, with its files.
const LARGEST: Megabytes = Megabytes(4);
/// Nine hours, at 60 ticks a second.
const LAST_TICK: u64 = 2_000_000;
/// The most ticks to replay, times the entities that the run starts with.
const MOST_WORK: u64 = 500_000_000;
/// Fewer ticks than this are within [`MOST_WORK`] in the largest run that settings allow.
const FEW_TICKS: u64 = 200;

/// The address of a copy of the site, which links start with.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Site(Url);

impl std::str::FromStr for Site {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let url = Url::parse(text.trim()).ok();
        let mut url = (url.filter(|url| ["http", "https"].contains(&url.scheme())))
            .ok_or("the site's address must start with https:// or http://")?;
        url.set_fragment(None);
        Ok(Self(url))
    }
}

impl std::fmt::Display for Site {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// What follows the `#`, if `text` is a link at all. Mail may have wrapped it over several lines.
pub fn fragment_of(text: &str) -> Option<String> {
    let text = text.trim_start();
    let (scheme, _) = text.split_once("://").unwrap_or_default();
    let is_link = ["http", "https"]
        .iter()
        .any(|it| scheme.eq_ignore_ascii_case(it));
    let (_, fragment) = text.split_once('#').unwrap_or_default();
    (is_link || text.starts_with('#')).then(|| fragment.split_whitespace().collect())
}

pub(super) fn check_of(body: &str) -> String {
    let mut crc = Crc::new();
    crc.update(body.as_bytes());
    format!("{:08x}", crc.sum())
}

fn too_large(why: impl std::fmt::Display) -> Refusal {
    Refusal::new(format!("this is too much for a link: {why}"))
}

/// `prefix` says what the text is: it is empty for a scene.
pub(super) fn pack(prefix: &str, text: &str) -> Result<String, Refusal> {
    LARGEST.check(text.len() as u64).map_err(too_large)?;
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(text.as_bytes())?;
    let packed = BASE64_URL_SAFE_NO_PAD.encode(encoder.finish()?);
    let body = format!("{prefix}{VERSION}.{packed}");
    let fragment = format!("{body}.{}", check_of(&body));
    check_length(&fragment).map(|()| fragment)
}

pub(super) fn unpack(prefix: &str, fragment: &str) -> Result<String, Refusal> {
    check_length(fragment)?;
    let damaged = || Refusal::new("this link was cut short or altered; ask for it again");
    let (body, check) = fragment.rsplit_once('.').ok_or_else(damaged)?;
    let (version, packed) = body.split_once('.').ok_or_else(damaged)?;
    if check != check_of(body) {
        return Err(damaged());
    }
    let version = version.strip_prefix(prefix).ok_or_else(damaged)?;
    if version != VERSION.to_string() {
        return Err(Refusal::new(format!(
            "this link is version {version:.9}, from a newer Glassbox; this one reads up to \
             version {VERSION}"
        )));
    }
    let deflated = BASE64_URL_SAFE_NO_PAD
        .decode(packed)
        .map_err(|_| damaged())?;
    let mut text = Vec::new();
    let mut inflater = DeflateDecoder::new(&deflated[..]).take(LARGEST.bytes() + 1);
    let length = inflater.read_to_end(&mut text).map_err(|_| damaged())?;
    LARGEST.check(length as u64).map_err(too_large)?;
    Ok(String::from_utf8(text)?)
}

impl Scene {
    /// The link that opens this scene, with the files that it reads, unless that is past a limit.
    pub fn link(&self, site: &Site) -> Result<String, Refusal> {
        self.check_replay()?;
        let text = self.clone().carrying()?.to_brief_ron();
        Ok(format!("{site}#{}", pack("", &text)?))
    }

    /// Reads a stranger's text, so it trusts nothing in it.
    pub fn from_fragment(fragment: &str, demos: Registry) -> Result<Self, Refusal> {
        let scene = Self::parse(&unpack("", fragment)?, "the link", demos)?;
        scene.check_is_closed()?;
        scene.check_replay()?;
        Ok(scene)
    }

    /// A change that restarts the run is skipped by a replay, but Undo and Redo would make it, and
    /// naming a file is one.
    pub(super) fn check_is_closed(&self) -> Result<(), Refusal> {
        let restarts = |input: &Input| matches!(input, Input::Set(changes) if self.setup.effect(changes) == Applies::Restart);
        if self.files().iter().any(|file| !carried::is_carried(file)) {
            Err(Refusal::new(
                "a link may not name a file that it does not carry",
            ))
        } else if self.actions.iter().any(|action| restarts(&action.input)) {
            Err(Refusal::new(
                "a link's actions may change only live settings",
            ))
        } else {
            Ok(())
        }
    }

    pub(super) fn check_replay(&self) -> Result<(), Refusal> {
        let ticks = (self.moment.map_or(0, |moment| moment.tick)).max(self.last_action());
        if ticks < FEW_TICKS {
            return Ok(());
        }
        let entities = simulation::start(self)?.resource::<Roster>().present() as u64;
        let most = (MOST_WORK / entities.max(1)).min(LAST_TICK);
        if ticks > most {
            return Err(too_large(format!(
                "opening it would replay {} ticks, and the limit for this scene is {}",
                grouped(ticks),
                grouped(most)
            )));
        }
        Ok(())
    }
}

fn check_length(fragment: &str) -> Result<(), Refusal> {
    if fragment.len() > LONGEST {
        let [length, most] = [fragment.len(), LONGEST].map(|it| grouped(it as u64));
        return Err(too_large(format!(
            "it takes {length} characters, and the limit is {most}"
        )));
    }
    Ok(())
}
