//! Parsing an MTL statement that names a map, such as `map_Kd -s 2 2 1 -clamp on old wall.png`.

use super::line_parser::{first_word, number};
use crate::{
    base::limits,
    scene::{
        render_options::{Filter, Wrap},
        texture::Channel,
    },
};
use glam::{DAffine2, DVec2, DVec3};

/// The search for options after a map's file name stops after this many bytes.
const LONGEST_NAME: usize = 512;

/// A map's file name and options.
#[derive(Clone)]
pub struct MapStatement {
    pub name: Vec<u8>,
    pub line: usize,
    pub wrap: Wrap,
    /// `-bm`, the strength of a bump.
    pub bump_multiplier: f32,
    /// `-imfchan`, the channel that a map of single numbers is read from.
    pub channel: Option<Channel>,
    /// `-mm`, by which a texel becomes `base` + `gain` × texel.
    pub base: f32,
    pub gain: f32,
    scale: DVec2,
    offset: DVec2,
    /// `-blendu` and `-blendv`, which say whether texels are blended along each axis.
    blends: [bool; 2],
    /// The options that no map honours.
    unsupported: Vec<&'static str>,
}

impl MapStatement {
    /// Options may stand before the name or after it.
    pub fn parse(rest: &[u8], line: usize) -> Option<Self> {
        let mut map = Self {
            name: Vec::new(),
            line,
            wrap: Wrap::Repeat,
            bump_multiplier: 1.0,
            channel: None,
            base: 0.0,
            gain: 1.0,
            scale: DVec2::ONE,
            offset: DVec2::ZERO,
            blends: [true; 2],
            unsupported: Vec::new(),
        };
        let comment = rest.windows(3).position(|three| three == b" # ");
        let named = map.take_options(&rest[..comment.unwrap_or(rest.len())]);
        let is_end = |&at: &usize| {
            named[at].is_ascii_whitespace() && map.clone().take_options(&named[at..]).trim_ascii().is_empty()
        };
        let end = (0..named.len().min(LONGEST_NAME)).find(is_end).unwrap_or(named.len());
        map.take_options(&named[end..]);
        map.name = named[..end].trim_ascii().to_vec();
        (!map.name.is_empty()).then_some(map)
    }

    /// Returns the transform that `-s` and `-o` apply to the texture coordinates.
    pub fn tiling(&self) -> DAffine2 {
        DAffine2::from_scale_angle_translation(self.scale, 0.0, self.offset)
    }

    pub fn filter(&self) -> Filter {
        if self.blends == [false; 2] { Filter::Nearest } else { Filter::default() }
    }

    /// Lists the options that would change a map of opacity, but are not honoured.
    pub fn unsupported_for_opacity(&self) -> Vec<&'static str> {
        self.unsupported.clone()
    }

    /// Lists the options that would change a map of colours or normals, but are not honoured.
    pub fn unsupported_for_colors(&self) -> Vec<&'static str> {
        let others = [
            ("-mm", (self.base, self.gain) != (0.0, 1.0)),
            ("-imfchan", self.channel.is_some()),
            ("-blendu", self.blends == [false, true]),
            ("-blendv", self.blends == [true, false]),
        ];
        let others = others.into_iter().filter(|&(_, is_given)| is_given).map(|(option, _)| option);
        self.unsupported.iter().copied().chain(others).collect()
    }

    /// Takes options off the front of `rest`.
    fn take_options<'a>(&mut self, mut rest: &'a [u8]) -> &'a [u8] {
        loop {
            let (option, mut after) = first_word(rest.trim_ascii_start());
            match option {
                b"-s" => self.scale = take_numbers(&mut after, DVec3::ONE).truncate(),
                b"-o" => self.offset = take_numbers(&mut after, DVec3::ZERO).truncate(),
                b"-bm" => self.bump_multiplier = take_numbers(&mut after, DVec3::ONE).x as f32,
                b"-mm" => {
                    let given = take_numbers(&mut after, DVec3::Y).as_vec3();
                    self.base = given.x;
                    self.gain = given.y;
                }
                b"-clamp" => self.wrap = if take_word(&mut after) == b"on" { Wrap::Clamp } else { Wrap::Repeat },
                b"-blendu" => self.blends[0] = take_word(&mut after) != b"off",
                b"-blendv" => self.blends[1] = take_word(&mut after) != b"off",
                b"-imfchan" => {
                    self.channel = channel_named(take_word(&mut after));
                    self.note_unsupported("-imfchan", self.channel.is_none());
                }
                b"-t" => self.note_unsupported("-t", take_numbers(&mut after, DVec3::ZERO) != DVec3::ZERO),
                b"-boost" => self.note_unsupported("-boost", take_numbers(&mut after, DVec3::ZERO) != DVec3::ZERO),
                b"-texres" => self.note_unsupported("-texres", take_numbers(&mut after, DVec3::ZERO) != DVec3::ZERO),
                b"-cc" => self.note_unsupported("-cc", take_word(&mut after) == b"on"),
                b"-type" => self.note_unsupported("-type", !take_word(&mut after).is_empty()),
                b"-colorspace" => self.note_unsupported("-colorspace", !take_word(&mut after).is_empty()),
                _ => return rest.trim_ascii_start(),
            }
            rest = after;
        }
    }

    fn note_unsupported(&mut self, option: &'static str, has_effect: bool) {
        if has_effect && !self.unsupported.contains(&option) {
            self.unsupported.push(option);
        }
    }
}

fn channel_named(name: &[u8]) -> Option<Channel> {
    match name {
        b"r" => Some(Channel::Red),
        b"g" => Some(Channel::Green),
        b"b" => Some(Channel::Blue),
        b"m" => Some(Channel::Alpha),
        b"l" => Some(Channel::Luminance),
        _ => None,
    }
}

fn take_word<'a>(rest: &mut &'a [u8]) -> &'a [u8] {
    let (word, after) = first_word(rest);
    *rest = after;
    word
}

/// Takes up to three numbers off the front of `rest`. Those that are not given keep their `values`.
fn take_numbers(rest: &mut &[u8], mut values: DVec3) -> DVec3 {
    for axis in 0..3 {
        let (word, after) = first_word(rest);
        let Some(value) = number(word) else { break };
        values[axis] = value.clamp(-limits::COORDINATE, limits::COORDINATE);
        *rest = after;
    }
    values
}
