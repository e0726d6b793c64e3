//! The shot in flight, seen from the side, with its numbers.

use bevy::math::{DVec2, DVec3};
use egui_plot::{Line, LineStyle, Points};

use super::{
    super::{matchplay::Strike, play::Stroke},
    places::FELT,
    trail::{VACUUM, in_air, in_vacuum},
};
use crate::{
    algorithms::tennis::{TICK, athlete::KM_AN_HOUR, court::NET_AT_CENTRE, physics::Body},
    shell::prelude::*,
};

/// The least that the axes show, in metres, so that shots can be compared.
const LEAST: DVec2 = DVec2::new(24.5, 4.0);
/// The velocity is drawn as the way that it would go in this many seconds.
const ARROW_SECONDS: f64 = 0.3;

/// A shot, up to its first landing.
pub(super) struct Profile {
    launch: Body,
    path: Vec<DVec3>,
    seconds: f64,
    apex: f64,
    /// Where the ball is now.
    ball: DVec3,
    /// In revolutions a minute, if there is air.
    spin: Option<f64>,
}

impl Profile {
    pub fn on_parabola(Stroke { flight, age, .. }: &Stroke) -> Self {
        let launch = Body {
            position: flight.from,
            velocity: flight.launch_velocity(),
        };
        Self {
            launch,
            path: in_vacuum(launch).collect(),
            seconds: flight.first_landing(),
            apex: flight.apex,
            ball: flight.position(f64::from(*age) * TICK),
            spin: None,
        }
    }

    pub fn in_match(strike: &Strike) -> Self {
        let (path, points): (Vec<_>, _) = (in_air(strike).collect(), &strike.path.points);
        let spin = strike.attempt.solution.launch.spin.length();
        Self {
            launch: strike.launch(),
            seconds: (path.len() - 1) as f64 * TICK,
            apex: path.iter().map(|place| place.y).fold(0.0, f64::max),
            path,
            ball: points[(strike.age as usize).min(points.len() - 1)].position,
            spin: Some(spin * 60.0 / std::f64::consts::TAU),
        }
    }

    /// How far along the ground from the racket, and how high.
    fn seen(&self, place: DVec3) -> [f64; 2] {
        [place.xz().distance(self.launch.position.xz()), place.y]
    }

    fn velocity(&self) -> DVec2 {
        DVec2::new(self.launch.velocity.xz().length(), self.launch.velocity.y)
    }

    fn range(&self, path: impl IntoIterator<Item = DVec3>) -> f64 {
        path.into_iter().last().map_or(0.0, |end| self.seen(end)[0])
    }

    fn numbers(&self) -> Vec<(&'static str, String)> {
        let (velocity, metres) = (self.velocity(), |length: f64| format!("{length:.1} m"));
        let speed = |speed: f64| format!("{speed:.1} m/s");
        let mut numbers = vec![
            ("Launch speed", speed(velocity.length())),
            (
                "Launch angle",
                format!("{:.1}°", velocity.as_vec2().to_angle().to_degrees()),
            ),
            ("Horizontal", speed(velocity.x)),
            ("Vertical", speed(velocity.y)),
            ("Time of flight", format!("{:.2} s", self.seconds)),
            ("Apex", metres(self.apex)),
            ("Range", metres(self.range(self.path.iter().copied()))),
        ];
        if let Some(spin) = self.spin {
            numbers[0].1 = format!("{:.0} km/h", velocity.length() * KM_AN_HOUR);
            numbers.drain(2..4);
            numbers.push(("In a vacuum", metres(self.range(in_vacuum(self.launch)))));
            numbers.push(("Spin", format!("{:.0} rpm", (spin / 10.0).round() * 10.0)));
        }
        numbers
    }

    fn plot(&self, plot: &mut egui_plot::PlotUi) {
        let line = |points: Vec<[f64; 2]>, colour, width: f32| {
            Line::new("", points).color(colour).width(width)
        };
        let seen = |path: &mut dyn Iterator<Item = DVec3>| path.map(|it| self.seen(it)).collect();
        let (from, velocity) = (self.launch.position, self.velocity() * ARROW_SECONDS);
        let to_net = from.z / -self.launch.velocity.z * self.velocity().x;
        plot.line(line(
            vec![[to_net, 0.0], [to_net, NET_AT_CENTRE]],
            theme::TEXT,
            3.0,
        ));
        if self.spin.is_some() {
            let vacuum = line(seen(&mut in_vacuum(self.launch)), VACUUM, 1.5);
            plot.line(vacuum.style(LineStyle::dashed_dense()));
        } else {
            let (corner, tip) = ([velocity.x, from.y], [velocity.x, from.y + velocity.y]);
            plot.line(line(vec![[0.0, from.y], corner], COMPONENTS[0], 2.0));
            plot.line(line(vec![corner, tip], COMPONENTS[1], 2.0));
            plot.line(line(vec![[0.0, from.y], tip], theme::DIM, 1.0));
        }
        plot.line(line(seen(&mut self.path.iter().copied()), FELT, 2.0));
        plot.points(
            Points::new("", self.seen(self.ball))
                .radius(4.0)
                .color(Color32::WHITE),
        );
    }
}

/// Of the horizontal and the vertical velocity.
const COMPONENTS: [Color32; 2] = [theme::ACCENT, theme::ORANGE];

/// With no shot in the air, it keeps its size, so that nothing jumps.
pub(super) fn show(ui: &mut Ui, profile: Option<&Profile>) {
    const NUMBERS: f32 = 172.0;
    const HEIGHT: f32 = 134.0;
    let chart = |ui: &mut Ui, width: f32| {
        let reach = profile.map_or(LEAST, |it| {
            let range = it.range(in_vacuum(it.launch)).min(40.0);
            LEAST.max(DVec2::new(range + 1.0, it.apex * 1.15))
        });
        let plot = widgets::plot("side view").width(width).height(HEIGHT);
        plot.x_axis_label("Distance, in m")
            .y_axis_label("Height, in m")
            .show(ui, |plot| {
                plot.set_plot_bounds(egui_plot::PlotBounds::from_min_max([0.0; 2], reach.into()));
                profile.inspect(|profile| profile.plot(plot));
            });
    };
    let numbers = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = 18.0;
        ui.set_min_height(HEIGHT);
        let Some(profile) = profile else {
            ui.label(widgets::dim("Waiting for the serve"));
            return;
        };
        for (name, value) in profile.numbers() {
            let colour = match name {
                "Horizontal" => COMPONENTS[0],
                "Vertical" => COMPONENTS[1],
                _ => theme::DIM,
            };
            let (name, value) = (
                egui::RichText::new(name).color(colour),
                value.replace('-', "−"),
            );
            widgets::row(ui, name, "", |ui| ui.label(widgets::strong(value)));
        }
    };
    let width = ui.available_width();
    if width < 2.3 * NUMBERS {
        chart(ui, width);
        ui.vertical(numbers);
        return;
    }
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 12.0;
        chart(ui, width - NUMBERS - ui.spacing().item_spacing.x);
        ui.vertical(numbers);
    });
}
