//! Reading Wavefront MTL files, and converting their statements to the coefficients of the Phong model.

use super::{
    line_parser::{first_word, number, numbers, quoted, statements},
    mesh_builder::MeshBuilder,
    read_decoded,
};
use crate::{
    base::{Problem, Rgb, limits, text},
    scene::{
        Material,
        alpha_cutout::AlphaMask,
        render_options::{Filter, Wrap},
        texture::TextureMap,
    },
};
use glam::{DVec2, DVec3};
use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    sync::Arc,
};

/// The search for options after a map's file name stops after this many bytes.
const LONGEST_NAME: usize = 512;

/// The materials of all the files that a model names.
#[derive(Default)]
pub struct MaterialLibrary(HashMap<Vec<u8>, MtlMaterial>);

impl MaterialLibrary {
    /// Reads the files that the `mtllib` statements name, each given with its line. If none is found, reads the MTL
    /// file with the model's own name.
    pub fn read(requests: &[(Vec<u8>, usize)], builder: &mut MeshBuilder) -> Self {
        let model = builder.path;
        let mut paths = Vec::new();
        for (names, line) in requests {
            match builder.find_referenced_file(model, names) {
                Some(path) => paths.push(path),
                None => {
                    for name in split_file_names(names) {
                        match builder.find_referenced_file(model, name) {
                            Some(path) => paths.push(path),
                            None => {
                                let missing = text!("file-missing-library", name = quoted(name));
                                builder.warn(Problem::new(missing).at_line(*line));
                            }
                        }
                    }
                }
            }
        }
        if paths.is_empty() && !requests.is_empty() {
            let same_name = model.with_extension("mtl");
            paths.extend(
                builder.find_referenced_file(model, same_name.file_name().unwrap_or_default().as_encoded_bytes()),
            );
        }
        let mut library = Self::default();
        let mut seen = HashSet::new();
        for path in paths.iter().filter(|&path| seen.insert(path)) {
            match read_decoded(path) {
                Ok(bytes) => library.add(&bytes, path, builder),
                Err(problem) => builder.warn(problem),
            }
        }
        library
    }

    /// Adds a file's materials. Of two with one name, the first counts.
    fn add(&mut self, source: &[u8], path: &Path, builder: &mut MeshBuilder) {
        let mut definitions = Vec::new();
        for statement in statements(source) {
            let (keyword, rest) = statement.split();
            if keyword.eq_ignore_ascii_case(b"newmtl") {
                definitions.push((rest.to_vec(), MtlMaterial { file: path.to_owned(), ..MtlMaterial::default() }));
            } else if let Some((_, definition)) = definitions.last_mut()
                && let Err(problem) = definition.set(&keyword.to_ascii_lowercase(), rest, statement.line)
            {
                builder.warn(problem.in_file(path).at_line(statement.line));
            }
        }
        for (name, definition) in definitions {
            self.0.entry(name).or_insert(definition);
        }
    }

    pub fn get(&self, name: &[u8]) -> Option<&MtlMaterial> {
        self.0.get(name)
    }

    /// Returns the material if there is exactly one. Faces that name no material then use it.
    pub fn only_material(&self) -> Option<&MtlMaterial> {
        if self.0.len() == 1 { self.0.values().next() } else { None }
    }
}

/// Splits a list of `.mtl` files, whose names may themselves contain spaces.
fn split_file_names(mut names: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let end =
            names.windows(5).position(|five| five[..4].eq_ignore_ascii_case(b".mtl") && five[4].is_ascii_whitespace());
        let name = names.split_off(..end.map_or(names.len(), |end| end + 5))?.trim_ascii();
        (!name.is_empty() && name[0] != b'#').then_some(name)
    })
}

/// A material as it is written in the file.
#[derive(Default)]
pub struct MtlMaterial {
    file: PathBuf,
    kd: Option<Rgb>,
    ks: Rgb,
    ke: Rgb,
    tf: Option<Rgb>,
    ns: Option<f64>,
    ni: Option<f64>,
    d: Option<f64>,
    tr: Option<f64>,
    illum: Option<u8>,
    map_kd: Option<MapStatement>,
    map_ks: Option<MapStatement>,
    map_d: Option<MapStatement>,
    norm: Option<MapStatement>,
    /// The keywords of its other maps.
    unsupported: Vec<String>,
}

impl MtlMaterial {
    fn set(&mut self, keyword: &[u8], rest: &[u8], line: usize) -> Result<(), Problem> {
        let scalar = || numbers(rest).map(|[value]| value.clamp(0.0, limits::COEFFICIENT));
        let color = || {
            let given = numbers(rest).or_else(|problem| scalar().map(|grey| [grey; 3]).or(Err(problem)))?;
            Ok::<_, Problem>(DVec3::from(given).clamp(DVec3::ZERO, DVec3::splat(limits::COEFFICIENT)).as_vec3())
        };
        match keyword {
            b"kd" => self.kd = Some(color()?),
            b"ks" => self.ks = color()?,
            b"ke" => self.ke = color()?,
            b"tf" | b"kt" => self.tf = Some(color()?),
            b"ns" => self.ns = Some(scalar()?),
            b"ni" => self.ni = Some(scalar()?),
            b"d" => self.d = Some(scalar()?),
            b"tr" => self.tr = Some(scalar()?),
            b"illum" => self.illum = Some(scalar()? as u8),
            b"map_kd" => self.map_kd = MapStatement::parse(rest, line),
            b"map_ks" => self.map_ks = MapStatement::parse(rest, line),
            b"map_d" => self.map_d = MapStatement::parse(rest, line),
            b"norm" | b"map_kn" | b"map_norm" => self.norm = MapStatement::parse(rest, line),
            b"bump" | b"map_bump" => self.norm = self.norm.take().or(MapStatement::parse(rest, line)),
            // Ambient light takes the diffuse map, which this nearly always repeats.
            b"map_ka" => {}
            [b'm', b'a', b'p', b'_', ..] | b"disp" | b"decal" | b"refl" => {
                self.unsupported.push(String::from_utf8_lossy(keyword).into_owned());
            }
            _ => {}
        }
        Ok(())
    }

    /// Returns the scale and offset of the texture coordinates, unless they change nothing.
    pub fn tiling(&self) -> Option<(DVec2, DVec2)> {
        let map = self.map_kd.as_ref().or(self.map_ks.as_ref()).or(self.map_d.as_ref()).or(self.norm.as_ref())?;
        let is_identity = map.scale == DVec2::ONE && map.offset == DVec2::ZERO;
        if is_identity { None } else { Some((map.scale, map.offset)) }
    }

    /// Converts it to a Phong material, reading its images.
    pub async fn material(&self, builder: &mut MeshBuilder<'_>) -> Material {
        builder.warn_unsupported(self.unsupported.clone());
        let mut maps = [None, None, None, None];
        for (map, given) in maps.iter_mut().zip([&self.map_kd, &self.map_ks, &self.map_d, &self.norm]) {
            let Some(given) = given else { continue };
            let image = builder.image(&self.file, Some(given.line), &given.name).await;
            *map = image.map(|image| TextureMap { image, filter: Filter::default(), wrap: [given.wrap; 3] });
        }
        let [texture, gloss, alpha_map, mut normal_map] = maps;
        // Exporters use one keyword for height maps and normal maps. Only normal maps are supported.
        if normal_map.as_ref().is_some_and(|map| !map.image.is_normal_map()) {
            normal_map = None;
            builder.warn_unsupported(["bump".to_owned()]);
        }
        // Exporters also give the colour map as `map_d`, whether or not it has any alpha.
        let is_colors = |alpha_map: &TextureMap| {
            texture.as_ref().is_some_and(|texture| Arc::ptr_eq(&texture.image, &alpha_map.image))
        };
        let mask = alpha_map.filter(|alpha_map| !alpha_map.image.alpha.is_empty() || !is_colors(alpha_map));
        let mask = mask.map(|TextureMap { image, wrap, .. }| AlphaMask { image, wrap, cutoff: 0.5 });
        let plain = Material::default();
        // Exporters write a black Kd, or none, where the map is to give the colour.
        let kd = self.kd.filter(|&kd| self.map_kd.is_none() || kd != Rgb::ZERO);
        let color = kd.unwrap_or(if texture.is_some() { Rgb::ONE } else { plain.color });
        // Nobody models an invisible surface, so `d 0` and `Tr 1` come from exporters that confuse the two.
        let opacity = self.d.or(self.tr.map(|tr| 1.0 - tr)).filter(|&d| d > 0.0).map_or(1.0, |d| d.min(1.0) as f32);
        let is_matte = matches!(self.illum, Some(0 | 1)) || self.ns == Some(0.0);
        let kr = if matches!(self.illum, Some(3 | 5 | 6 | 7)) { self.ks.min(Rgb::ONE) } else { Rgb::ZERO };
        let kt = match self.illum {
            Some(6 | 7) if opacity == 1.0 => (Rgb::ONE - kr) * self.tf.unwrap_or_default().min(Rgb::ONE),
            _ => Rgb::splat(1.0 - opacity),
        };
        Material {
            color,
            ka: plain.ka * opacity,
            kd: Rgb::splat(opacity),
            ks: if is_matte { Rgb::ZERO } else { self.ks },
            n: self.ns.map_or(plain.n, |ns| ns.max(1.0) as f32),
            kr,
            kt,
            ior: self.ni.filter(|ni| (1.0..=10.0).contains(ni)).unwrap_or(1.0),
            emit: self.ke,
            texture,
            gloss,
            normal_map,
            mask,
            ..plain
        }
    }
}

/// A statement that names a map, such as `map_Kd -s 2 2 1 -clamp on old wall.png`.
#[derive(Clone)]
struct MapStatement {
    name: Vec<u8>,
    line: usize,
    scale: DVec2,
    offset: DVec2,
    wrap: Wrap,
}

impl MapStatement {
    /// Options may stand before the name or after it.
    fn parse(rest: &[u8], line: usize) -> Option<Self> {
        let mut map = Self { name: Vec::new(), line, scale: DVec2::ONE, offset: DVec2::ZERO, wrap: Wrap::Repeat };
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

    /// Takes options off the front of `rest`.
    fn take_options<'a>(&mut self, mut rest: &'a [u8]) -> &'a [u8] {
        loop {
            let (option, after) = first_word(rest.trim_ascii_start());
            rest = match option {
                b"-s" => take_numbers(after, &mut self.scale),
                b"-o" => take_numbers(after, &mut self.offset),
                b"-t" | b"-mm" | b"-bm" | b"-boost" | b"-texres" => take_numbers(after, &mut DVec2::default()),
                b"-blendu" | b"-blendv" | b"-cc" | b"-imfchan" | b"-type" | b"-colorspace" => first_word(after).1,
                b"-clamp" => {
                    let (switch, after) = first_word(after);
                    self.wrap = if switch == b"on" { Wrap::Clamp } else { Wrap::Repeat };
                    after
                }
                _ => return rest.trim_ascii_start(),
            };
        }
    }
}

/// Takes up to three numbers off the front of `rest`, and keeps the first two.
fn take_numbers<'a>(mut rest: &'a [u8], kept: &mut DVec2) -> &'a [u8] {
    for axis in 0..3 {
        let (word, after) = first_word(rest);
        let Some(value) = number(word) else { break };
        if axis < 2 {
            kept[axis] = value;
        }
        rest = after;
    }
    rest
}
