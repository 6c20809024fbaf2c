//! The ray tracer's pseudocode, the values in its sentences, and its counters.

use super::{
    BUILD, DONE, Detail, EYE, HIT, LOCAL, MISS, REFLECT, RETURN, ROW, RayIx, RayKind, RayTracer, SHADOW, SOURCE,
    TOTAL_REFLECTION, TRACE, TRANSMIT, WRITE, pixel_loop,
};
use crate::{
    base::{
        Pixel, Rgb, Text, Value, id,
        number::{self, fixed},
        text,
        text::{Arguments, arguments},
    },
    exhibit::Explain,
    pipeline::shading::{LightingRecord, optics, phong, student_light},
    scene::{PolygonIx, Scene},
    step::{Buffers, Counter, Event, Line, Paused, Place, SourceFile, counter},
};
use std::sync::Arc;

/// What a surface does with rays, in a word: glass, mirror or diffuse.
pub fn material_kind(scene: &Scene, polygon: PolygonIx) -> Text {
    let material = scene.material(polygon);
    text!(match (material.kt != Rgb::ZERO, material.kr != Rgb::ZERO) {
        (true, _) => id!("ray-glass"),
        (false, true) => id!("ray-mirror"),
        (false, false) => id!("ray-diffuse"),
    })
}

/// Formats a weight or a coefficient with two significant digits.
pub fn format_weight(value: Rgb) -> number::FormattedColor {
    number::rgb(value, number::decimals_for(value.max_element().into(), 2).clamp(2, 6))
}

impl Explain for RayTracer {
    fn sources() -> Vec<SourceFile> {
        vec![SOURCE, pixel_loop::SOURCE, phong::SOURCE, student_light::SOURCE]
    }

    fn lines(&self) -> Vec<&'static Line> {
        let shadows: &[&Line] = if self.has_shadows() { &[&SHADOW] } else { &[] };
        let outer = [&BUILD, &ROW, &EYE, &WRITE, &DONE, &TRACE, self.limit_line(), &HIT, &MISS];
        [&outer, shadows, &[&LOCAL, &TOTAL_REFLECTION, &REFLECT, &TRANSMIT, &RETURN]].concat()
    }

    fn inner_lines(&self) -> Vec<&'static Line> {
        phong::lines(&self.scene)
    }

    fn first_inner_step(paused: &Paused<Self>, pixel: Pixel) -> Option<(&'static Line, Place)> {
        Self::buffers(paused)(pixel)?.polygon?;
        Some((
            phong::step_into_line(&paused.algorithm.scene, &phong::COLOR),
            Place { item: Some(RayIx::eye(0).0), ..Place::NOWHERE.at(pixel) },
        ))
    }

    fn lighting_so_far(paused: &Paused<Self>) -> Option<LightingRecord> {
        let mut record = None;
        for event in paused.inner.iter().filter(|event| event.place == paused.event.place) {
            if let Detail::Light(lighting) = event.detail {
                record.get_or_insert_with(|| LightingRecord::new(lighting.0)).add(event.line, lighting);
            }
        }
        record
    }

    fn arguments(&self, event: &Event<Detail>) -> Arguments {
        let scene = &*self.scene;
        let place = event.place;
        let rgb = |color| number::rgb(color, 3);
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
                arguments![sample = ray.sample() + 1, surfaces = number::count(self.caster.primitive_count() as u64)]
            }
            Detail::Call { weight, .. } => arguments![weight = format_weight(weight)],
            Detail::Limit { ending, weight, color } => {
                let [weight, least] = number::distinguishable(weight.max_element().into(), scene.options.min_weight, 2);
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
                finish = material_kind(scene, hit.polygon),
                side = if leaving && scene.material(hit.polygon).kt != Rgb::ZERO { "inside" } else { "outside" },
                distance = number::short(hit.distance),
            ],
            Detail::Shadow(light, shadow) => arguments![
                light = light + 1,
                fate = match shadow.surfaces_crossed {
                    0 => "clear",
                    _ if shadow.transmittance == Rgb::ZERO => "blocked",
                    _ => "dimmed",
                },
                crossed = shadow.surfaces_crossed,
                passed = format_weight(shadow.transmittance),
            ],
            Detail::Light(lighting) => lighting.arguments(scene),
            Detail::Local(local) => arguments![local = rgb(local)],
            Detail::Secondary(secondary) => {
                let [incidence, refraction] = secondary.angles().map(|angle| fixed(angle, 1));
                arguments![
                    kr = format_weight(secondary.kr),
                    kt = format_weight(secondary.kt),
                    reflected = ray.child(RayKind::Reflected).name(),
                    transmitted = ray.child(RayKind::Transmitted).name(),
                    incidence = incidence,
                    refraction = refraction,
                    critical = fixed(optics::critical_angle(secondary.ratio()), 1),
                ]
            }
            Detail::Return(sum) => {
                let terms =
                    [(sum.kr, sum.reflected), (sum.kt, sum.transmitted)].into_iter().filter(|(k, _)| *k != Rgb::ZERO);
                let more: Vec<String> =
                    terms.map(|(k, light)| format!(" + {}·{}", format_weight(k), rgb(light))).collect();
                arguments![
                    children = more.len(),
                    terms = if more.is_empty() {
                        rgb(sum.local).into()
                    } else {
                        Value::Name(format!("{}{}", rgb(sum.local), more.concat()))
                    },
                    color = rgb(sum.sum())
                ]
            }
            Detail::Write { color, rays } => arguments![color = rgb(color), rays = rays],
        });
        arguments
    }

    fn buffers(paused: &Paused<Self>) -> Buffers {
        let state = Arc::clone(&paused.state);
        let size = paused.algorithm.scene.size;
        Buffers::new(size, move |pixel| state.sample(size.index(pixel)))
    }

    fn counters(paused: &Paused<Self>) -> Vec<Counter> {
        let pixel_loop::RayCounters { rays: [eye, reflected, transmitted], shadow_rays, box_tests, surface_tests } =
            paused.state.counters;
        vec![
            counter!("eye-rays", eye),
            counter!("reflected-rays", reflected),
            counter!("transmitted-rays", transmitted),
            counter!("shadow-rays", shadow_rays),
            counter!("box-tests", box_tests),
            counter!("surface-tests", surface_tests),
        ]
    }
}
