//! The animation alone as a GIF, in which each frame stays exactly as long as it does on the stage.

use std::io::Write;

use image::{Rgba, RgbaImage};

use super::{AnimationSetup, Circle, PAGE, view};
use crate::{
    algorithms::{flipbook::SHORTEST, progress::Progress},
    shell::{film::Reel, prelude::*},
};

/// Pixels across one unit of the page.
const SCALE: f32 = 1.5;

pub(super) fn write(
    world: &World,
    out: &mut dyn Write,
    progress: &Progress,
) -> Result<(), Refusal> {
    let setup = world.resource::<AnimationSetup>();
    let stays = setup
        .durations()
        .into_iter()
        .enumerate()
        .flat_map(|(frame, duration)| {
            let parts = if setup.in_between {
                duration / SHORTEST
            } else {
                1
            };
            let time = move |part: u32| duration * part / parts;
            (0..parts).map(move |part| {
                (
                    frame,
                    time(part) as f32 / duration as f32,
                    (time(part + 1) - time(part)) as u16,
                )
            })
        });
    progress.set_total(stays.clone().count() as u64);
    let mut pictures =
        stays.map(|(frame, through, delay)| (paint(&setup.picture(frame, through)), delay));
    let (first, delay) = pictures.next().ok_or(Refusal::new("there are no frames"))?;
    let mut reel = Reel::new(out, first, delay)?;
    for (picture, delay) in pictures {
        progress.advance(1)?;
        reel.add(picture, delay)?;
    }
    reel.finish()
}

fn paint(circles: &[Circle]) -> RgbaImage {
    let size = (PAGE * SCALE).as_uvec2();
    let mut picture = RgbaImage::from_pixel(size.x, size.y, Rgba(view::PAPER.to_array()));
    for circle in circles {
        let (centre, radius) = (circle.centre() * SCALE, circle.radius * SCALE);
        let (least, most) = (
            (centre - radius - 1.0).as_uvec2(),
            (centre + radius + 2.0).as_uvec2().min(size),
        );
        for (x, y) in itertools::iproduct!(least.x..most.x, least.y..most.y) {
            let cover =
                (radius + 0.5 - centre.distance(UVec2::new(x, y).as_vec2() + 0.5)).clamp(0.0, 1.0);
            let Rgba([red, green, blue, _]) = picture[(x, y)];
            picture[(x, y)] = Rgba(
                Color32::from_rgb(red, green, blue)
                    .lerp_to_gamma(circle.ink.into(), cover)
                    .to_array(),
            );
        }
    }
    picture
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gif_keeps_the_timing_with_and_without_in_betweens() {
        let delays = |in_between| {
            let runner = crate::demos::start(
                "animation/split",
                None,
                &[("in_between", in_between), ("speed", "12")],
            );
            let mut bytes = Vec::new();
            write(&runner.world, &mut bytes, &Progress::default()).unwrap();
            let frames = ::gif::DecodeOptions::new()
                .read_info(&bytes[..])
                .unwrap()
                .into_iter();
            let delays: Vec<_> = frames
                .map(|frame| u32::from(frame.unwrap().delay))
                .collect();
            (
                delays,
                runner.world.resource::<AnimationSetup>().durations(),
            )
        };
        let ((plain, durations), (smooth, _)) = (delays("false"), delays("true"));
        assert_eq!(plain, durations);
        assert!(smooth.len() > plain.len() && smooth.iter().all(|&delay| delay >= SHORTEST));
        assert_eq!(smooth.iter().sum::<u32>(), plain.iter().sum::<u32>());
    }
}
