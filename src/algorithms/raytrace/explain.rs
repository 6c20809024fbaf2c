//! The ray tracer's pseudocode, sentences and counters.

use super::{
    BUILD, DONE, Detail, EYE, HIT, LOCAL, MISS, REFLECT, RETURN, ROW, RayIx, RayKind, RayTracer, SHADOW, SOURCE,
    TOTAL_REFLECTION, TRACE, TRANSMIT, WRITE, pixel_loop,
};
use crate::{
    base::{
        Pixel, Rgb, Text, Value, id, number,
        number::fixed,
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

/// A weight or a coefficient: two significant digits of each channel that differs.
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

    fn first_inner_step(moment: &Paused<Self>, pixel: Pixel) -> Option<(&'static Line, Place)> {
        Self::buffers(moment)(pixel)?.polygon?;
        Some((
            phong::step_into_line(&moment.algorithm.scene, &phong::COLOR),
            Place { item: Some(RayIx::eye(0).0), ..Place::NOWHERE.at(pixel) },
        ))
    }

    fn lighting_so_far(moment: &Paused<Self>) -> Option<LightingRecord> {
        let mut working = None;
        for told in moment.inner.iter().filter(|told| told.place == moment.event.place) {
            if let Detail::Light(lighting) = told.detail {
                working.get_or_insert_with(|| LightingRecord::new(lighting.0)).add(told.line, lighting);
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
            Detail::Onward(onward) => {
                let [incidence, refraction] = onward.angles().map(|angle| fixed(angle, 1));
                arguments![
                    kr = format_weight(onward.kr),
                    kt = format_weight(onward.kt),
                    reflected = ray.child(RayKind::Reflected).name(),
                    transmitted = ray.child(RayKind::Transmitted).name(),
                    incidence = incidence,
                    refraction = refraction,
                    critical = fixed(optics::critical_angle(onward.ratio()), 1),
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

    fn buffers(moment: &Paused<Self>) -> Buffers {
        let (state, size) = (Arc::clone(&moment.state), moment.algorithm.scene.size);
        Buffers::new(size, move |pixel| state.sample(size.index(pixel)))
    }

    fn counters(moment: &Paused<Self>) -> Vec<Counter> {
        let pixel_loop::RayCounters { rays: [eye, reflected, transmitted], shadow_rays, box_tests, surface_tests } =
            moment.state.counters;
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
