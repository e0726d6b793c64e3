//! A stretch of a run as a looping GIF, written a frame at a time.

use std::{borrow::Cow, io::Write, ops::RangeInclusive, path::Path};

use color_quant::NeuQuant;
use foldhash::HashMap;
use image::RgbaImage;
use itertools::Itertools;

use super::capture::Studio;
use crate::{
    algorithms::progress::Progress,
    lab::{files, refusal::Refusal},
};

/// How long a GIF is unless the person says otherwise, in seconds.
pub const USUAL_SECONDS: f64 = 6.0;
/// In hundredths of a second, the unit of GIF delays.
const FRAME_DELAY: u16 = 4;
const FRAME_SECONDS: f64 = FRAME_DELAY as f64 / 100.0;
/// How long the last frame of a run that has ended stays before the loop.
const FINAL_DELAY: u16 = 100;
const TRANSPARENT: u8 = 255;
/// The most frames in one GIF: over half an hour.
const MOST_FRAMES: u64 = 50_000;

/// How many frames it takes to film `ticks` at `rate` ticks a second, if that can be done.
pub fn frames(ticks: &RangeInclusive<u64>, rate: f64) -> Result<u64, Refusal> {
    let length = ticks.end().checked_sub(*ticks.start());
    let length = length.ok_or(Refusal::new("the GIF would end before it starts"))?;
    let frames = (length as f64 / (rate * FRAME_SECONDS)).ceil() as u64 + 1;
    if frames > MOST_FRAMES {
        return Err(Refusal::new(format!(
            "that GIF would have {frames} frames, and the limit is {MOST_FRAMES}"
        )));
    }
    Ok(frames)
}

/// Films `ticks` at `rate` ticks a second, stopping early if the run ends. The studio must be at
/// the first tick. Progress counts frames.
pub async fn save(
    studio: &mut Studio,
    ticks: RangeInclusive<u64>,
    rate: f64,
    progress: &Progress,
    path: &Path,
) -> Result<(), Refusal> {
    files::write_in_turns(path, async |out| {
        write(studio, ticks, rate, progress, out).await
    })
    .await
}

async fn write(
    studio: &mut Studio,
    ticks: RangeInclusive<u64>,
    rate: f64,
    progress: &Progress,
    out: &mut dyn Write,
) -> Result<(), Refusal> {
    let (first, last) = (*ticks.start() as f64, *ticks.end() as f64);
    let frames = frames(&ticks, rate)?;
    progress.set_total(frames);
    let mut reel = Reel::new(out, studio.picture().await?, FRAME_DELAY)?;
    for frame in 1..frames {
        progress.advance(1)?;
        let moment = (first + frame as f64 * rate * FRAME_SECONDS).min(last);
        let has_ended = studio.is_over() && (moment - rate * FRAME_SECONDS).ceil() <= moment;
        studio
            .draw(moment, FRAME_SECONDS as f32, &progress.for_part())
            .await?;
        reel.add(
            studio.picture().await?,
            if has_ended { FINAL_DELAY } else { FRAME_DELAY },
        )?;
        if has_ended {
            break;
        }
    }
    reel.finish()
}

/// A GIF in which each frame holds only the pixels that changed, so still parts cost nothing and
/// do not flicker between palettes.
pub struct Reel<W: Write> {
    encoder: gif::Encoder<W>,
    last: RgbaImage,
}

impl<W: Write> Reel<W> {
    /// Delays are in hundredths of a second.
    pub fn new(out: W, first: RgbaImage, delay: u16) -> Result<Self, Refusal> {
        let mut encoder = gif::Encoder::new(out, first.width() as u16, first.height() as u16, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        encoder.write_frame(&frame(&first, None, delay))?;
        Ok(Self {
            encoder,
            last: first,
        })
    }

    pub fn add(&mut self, picture: RgbaImage, delay: u16) -> Result<(), Refusal> {
        self.encoder
            .write_frame(&frame(&picture, Some(&self.last), delay))?;
        self.last = picture;
        Ok(())
    }

    pub fn finish(self) -> Result<(), Refusal> {
        Ok(self.encoder.into_inner().map(drop)?)
    }
}

fn frame(picture: &RgbaImage, last: Option<&RgbaImage>, delay: u16) -> gif::Frame<'static> {
    let pixels: &[[u8; 4]] = picture.as_chunks().0;
    let before: &[[u8; 4]] = last.map_or(&[], |last| last.as_chunks().0);
    let changed = || {
        pixels
            .iter()
            .enumerate()
            .map(|(at, pixel)| (before.get(at) != Some(pixel)).then_some(*pixel))
    };
    let (palette, indices) = palette(&changed().flatten().collect::<Vec<_>>());
    gif::Frame {
        delay,
        dispose: gif::DisposalMethod::Keep,
        transparent: Some(TRANSPARENT),
        width: picture.width() as u16,
        height: picture.height() as u16,
        palette: Some(palette),
        buffer: Cow::Owned(
            changed()
                .map(|pixel| pixel.map_or(TRANSPARENT, |pixel| indices[&pixel]))
                .collect(),
        ),
        ..Default::default()
    }
}

/// Red, green and blue for 256 entries, and each pixel's entry. The commonest colours are exact,
/// so that flat areas keep their colour from frame to frame; the rest are quantised.
fn palette(pixels: &[[u8; 4]]) -> (Vec<u8>, HashMap<[u8; 4], u8>) {
    const EXACT: usize = 63;
    const ENTRIES: usize = TRANSPARENT as usize;
    let mut counts = HashMap::<[u8; 4], usize>::default();
    for run in pixels.chunk_by(|a, b| a == b) {
        *counts.entry(run[0]).or_default() += run.len();
    }
    let by_count = counts
        .into_iter()
        .sorted_unstable_by_key(|&(colour, count)| (std::cmp::Reverse(count), colour));
    let colours: Vec<_> = by_count.map(|(colour, _)| colour).collect();
    let (exact, rest) = colours.split_at(if colours.len() > ENTRIES {
        EXACT
    } else {
        colours.len()
    });

    let mut palette: Vec<u8> = exact
        .iter()
        .flat_map(|colour| &colour[..3])
        .copied()
        .collect();
    let mut indices: HashMap<_, _> = exact.iter().copied().zip(0..=u8::MAX).collect();
    if !rest.is_empty() {
        // The quantiser learns from a stream, and needs a long one however few the colours.
        let lessons: Vec<u8> = rest
            .iter()
            .cycle()
            .take(rest.len().max(12_000))
            .flatten()
            .copied()
            .collect();
        let quantiser = NeuQuant::new(
            1 + (rest.len() / 12_000).min(29) as i32,
            ENTRIES - EXACT,
            &lessons,
        );
        palette.extend(quantiser.color_map_rgb());
        indices.extend(
            rest.iter()
                .map(|colour| (*colour, (EXACT + quantiser.index_of(colour)) as u8)),
        );
    }
    palette.resize(256 * 3, 0);
    (palette, indices)
}

#[cfg(test)]
mod tests {
    use image::Rgba;

    use super::*;

    #[test]
    fn frames_decode_to_what_was_drawn() {
        let shades = |x: u32, y: u32| Rgba([x as u8 * 4, y as u8 * 4, 90, 255]);
        let first = RgbaImage::from_fn(64, 64, |x, y| {
            if y < 32 {
                Rgba([15, 18, 24, 255])
            } else {
                shades(x, y)
            }
        });
        let mut second = first.clone();
        second.put_pixel(3, 0, Rgba([250, 1, 2, 255]));
        let mut bytes = Vec::new();
        let mut reel = Reel::new(&mut bytes, first.clone(), FRAME_DELAY).unwrap();
        reel.add(second, FRAME_DELAY).unwrap();
        reel.finish().unwrap();

        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let frames: Vec<_> = options
            .read_info(&bytes[..])
            .unwrap()
            .into_iter()
            .map(Result::unwrap)
            .collect();
        assert_eq!(frames[0].buffer[..4], [15, 18, 24, 255]);
        let errors = frames[0]
            .buffer
            .iter()
            .zip(first.iter())
            .map(|(a, b)| f64::from(a.abs_diff(*b)));
        assert!(errors.sum::<f64>() / (first.len() as f64) < 2.0);
        let drawn: Vec<_> = frames[1]
            .buffer
            .chunks(4)
            .filter(|pixel| pixel[3] > 0)
            .collect();
        assert_eq!(drawn, [[250, 1, 2, 255]]);
    }
}
