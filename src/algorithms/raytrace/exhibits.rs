//! The ray tracer's pseudocode, sentences and counters.

use super::{
    BUILD, DONE, Detail, EYE, HIT, Kind, LOCAL, MISS, REFLECT, RETURN, ROW, RayIx, SHADOW, SOURCE, TOTAL, TRACE,
    TRANSMIT, Tracer, WRITE, optics, units,
};
use crate::{
    base::{
        Pixel, Rgb, Text, Value, id,
        number::{self, fixed},
        text,
        text::{Arguments, arguments},
    },
    exhibit::Explain,
    scene::{PolygonIx, Scene},
    shade::{Working, coded, phong},
    step::{Buffers, Counter, Event, Line, Moment, Place, Source, counter},
};
use std::sync::Arc;

/// What a surface does with rays, in a word: glass, mirror or diffuse.
pub fn finish(scene: &Scene, polygon: PolygonIx) -> Text {
    let material = scene.material(polygon);
    text!(match (material.kt != Rgb::ZERO, material.kr != Rgb::ZERO) {
        (true, _) => id!("ray-glass"),
        (false, true) => id!("ray-mirror"),
        (false, false) => id!("ray-diffuse"),
    })
}

/// A weight or a coefficient: two significant digits of each channel that differs.
pub fn share(value: Rgb) -> number::Color {
    number::rgb(value, number::decimals_for(value.max_element().into(), 2).clamp(2, 6))
}

impl Explain for Tracer {
    fn sources() -> Vec<Source> {
        vec![SOURCE, units::SOURCE, phong::SOURCE, coded::SOURCE]
    }

    fn lines(&self) -> Vec<&'static Line> {
        let shadows: &[&Line] = if self.has_shadows() { &[&SHADOW] } else { &[] };
        let outer = [&BUILD, &ROW, &EYE, &WRITE, &DONE, &TRACE, self.limit_line(), &HIT, &MISS];
        [&outer, shadows, &[&LOCAL, &TOTAL, &REFLECT, &TRANSMIT, &RETURN]].concat()
    }

    fn inner_lines(&self) -> Vec<&'static Line> {
        phong::lines(&self.scene)
    }

    fn first_inner(moment: &Moment<Self>, pixel: Pixel) -> Option<(&'static Line, Place)> {
        Self::buffers(moment)(pixel)?.polygon?;
        Some((
            phong::way_in(&moment.algorithm.scene, &phong::COLOR),
            Place { item: Some(RayIx::eye(0).0), ..Place::NOWHERE.at(pixel) },
        ))
    }

    fn working(moment: &Moment<Self>) -> Option<Working> {
        let mut working = None;
        for told in moment.inner.iter().filter(|told| told.place == moment.event.place) {
            if let Detail::Light(lighting) = told.detail {
                working.get_or_insert_with(|| Working::new(lighting.0)).add(told.line, lighting);
            }
        }
        working
    }

    fn arguments(&self, event: &Event<Detail>) -> Arguments {
        let (scene, place, rgb) = (&*self.scene, event.place, |color| number::rgb(color, 3));
        let ray = place.item.map_or(RayIx::eye(0), RayIx);
        let mut arguments = arguments![
            x = place.column.unwrap_or(0),
            y = place.row.unwrap_or(0),
            ray = ray.name(),
            level = ray.level(),
            samples = self.samples(),
        ];
        arguments.extend(match event.detail {
            Detail::None => {
                arguments![sample = ray.sample() + 1, surfaces = number::count(self.caster.surfaces() as u64)]
            }
            Detail::Call { weight, .. } => arguments![weight = share(weight)],
            Detail::Limit { ending, weight, color } => {
                let [weight, least] = number::apart(weight.max_element().into(), scene.options.min_weight, 2);
                arguments![
                    ending = <&str>::from(ending),
                    weight = weight,
                    least = least,
                    most = scene.options.max_depth,
                    color = rgb(color),
                ]
            }
            Detail::Miss { color, .. } => arguments![color = rgb(color)],
            Detail::Hit { hit, leaving, .. } => arguments![
                finish = finish(scene, hit.polygon),
                side = if leaving && scene.material(hit.polygon).kt != Rgb::ZERO { "inside" } else { "outside" },
                distance = number::short(hit.distance),
            ],
            Detail::Shadow(light, shadow) => arguments![
                light = light + 1,
                fate = match shadow.crossed {
                    0 => "clear",
                    _ if shadow.passed == Rgb::ZERO => "blocked",
                    _ => "dimmed",
                },
                crossed = shadow.crossed,
                passed = share(shadow.passed),
            ],
            Detail::Light(lighting) => lighting.arguments(scene),
            Detail::Local(local) => arguments![local = rgb(local)],
            Detail::Onward(onward) => {
                let [incidence, refraction] = onward.angles().map(|angle| fixed(angle, 1));
                arguments![
                    kr = share(onward.kr),
                    kt = share(onward.kt),
                    reflected = ray.child(Kind::Reflected).name(),
                    transmitted = ray.child(Kind::Transmitted).name(),
                    incidence = incidence,
                    refraction = refraction,
                    critical = fixed(optics::critical_angle(onward.ratio()), 1),
                ]
            }
            Detail::Return(sum) => {
                let terms =
                    [(sum.kr, sum.reflected), (sum.kt, sum.transmitted)].into_iter().filter(|(k, _)| *k != Rgb::ZERO);
                let more: Vec<String> = terms.map(|(k, light)| format!(" + {}·{}", share(k), rgb(light))).collect();
                arguments![
                    children = more.len(),
                    terms = if more.is_empty() {
                        rgb(sum.local).into()
                    } else {
                        Value::Name(format!("{}{}", rgb(sum.local), more.concat()))
                    },
                    color = rgb(sum.value())
                ]
            }
            Detail::Write { color, rays } => arguments![color = rgb(color), rays = rays],
        });
        arguments
    }

    fn buffers(moment: &Moment<Self>) -> Buffers {
        let (state, size) = (Arc::clone(&moment.state), moment.algorithm.scene.size);
        Buffers::new(size, move |pixel| state.sample(size.index(pixel)))
    }

    fn counters(moment: &Moment<Self>) -> Vec<Counter> {
        let units::RayCounters { rays: [eye, reflected, transmitted], shadow_rays, boxes, surfaces } =
            moment.state.counters;
        vec![
            counter!("eye-rays", eye),
            counter!("reflected-rays", reflected),
            counter!("transmitted-rays", transmitted),
            counter!("shadow-rays", shadow_rays),
            counter!("box-tests", boxes),
            counter!("surface-tests", surfaces),
        ]
    }
}
