//! Reading Wavefront MTL files, and converting their statements to the coefficients of the Phong model.

use super::{
    line_parser::{first_word, numbers, quoted, statements},
    mesh_builder::MeshBuilder,
    mtl_map::MapStatement,
    read_decoded,
};
use crate::{
    base::{Problem, Rgb, limits, text},
    scene::{
        Material,
        coordinate_sets::{CoordinateSet, ExtraCoords},
        opacity::{AlphaMap, Opacity},
        texture::{Channel, TextureMap},
    },
};
use glam::{DAffine2, DVec3};
use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    sync::Arc,
};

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
                                builder.report_missing(name, Problem::new(missing).at_line(*line));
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

/// The transforms that a material's maps apply to the texture coordinates.
pub struct Tilings {
    pub main: DAffine2,
    /// Those of the maps that are tiled differently from the first.
    pub extra: Vec<(CoordinateSet, DAffine2)>,
}

/// A material as it is written in the file.
#[derive(Default)]
pub struct MtlMaterial {
    file: PathBuf,
    ka: Rgb,
    kd: Option<Rgb>,
    ks: Rgb,
    ke: Rgb,
    tf: Option<Rgb>,
    ns: Option<f64>,
    ni: Option<f64>,
    d: Option<f64>,
    tr: Option<f64>,
    illum: Option<u8>,
    map_ka: Option<MapStatement>,
    map_kd: Option<MapStatement>,
    map_ks: Option<MapStatement>,
    map_d: Option<MapStatement>,
    norm: Option<MapStatement>,
    /// The keywords of its other statements.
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
            b"ka" => self.ka = color()?,
            b"kd" => self.kd = Some(color()?),
            b"ks" => self.ks = color()?,
            b"ke" => self.ke = color()?,
            b"tf" | b"kt" => self.tf = Some(color()?),
            b"ns" => self.ns = Some(scalar()?),
            b"ni" => self.ni = Some(scalar()?),
            b"d" if first_word(rest).0 == b"-halo" => {
                self.unsupported.push("d -halo".to_owned());
                self.d = Some(numbers::<1>(first_word(rest).1)?[0]);
            }
            b"d" => self.d = Some(scalar()?),
            b"tr" => self.tr = Some(scalar()?),
            b"illum" => self.illum = Some(scalar()? as u8),
            b"map_kd" => self.map_kd = MapStatement::parse(rest, line),
            b"map_ks" => self.map_ks = MapStatement::parse(rest, line),
            b"map_d" => self.map_d = MapStatement::parse(rest, line),
            b"norm" | b"map_kn" | b"map_norm" => self.norm = MapStatement::parse(rest, line),
            b"bump" | b"map_bump" => self.norm = self.norm.take().or(MapStatement::parse(rest, line)),
            b"map_ka" => self.map_ka = MapStatement::parse(rest, line),
            [] | [b'#', ..] => {}
            _ => self.unsupported.push(String::from_utf8_lossy(keyword).into_owned()),
        }
        Ok(())
    }

    /// Returns the statement of the map that has this set when its tiling differs from the first map's.
    fn map_statement(&self, set: CoordinateSet) -> Option<&MapStatement> {
        match set {
            CoordinateSet::Main => self.map_kd.as_ref(),
            CoordinateSet::Gloss => self.map_ks.as_ref(),
            CoordinateSet::NormalMap => self.norm.as_ref(),
            CoordinateSet::Opacity => self.map_d.as_ref(),
        }
    }

    fn main_tiling(&self) -> DAffine2 {
        let first = [&self.map_kd, &self.map_ks, &self.norm, &self.map_d].into_iter().flatten().next();
        first.map_or(DAffine2::IDENTITY, MapStatement::tiling)
    }

    /// Returns the transforms of the texture coordinates, unless they change nothing.
    pub fn tilings(&self) -> Option<Tilings> {
        let main = self.main_tiling();
        let given = ExtraCoords::SETS.into_iter().filter_map(|set| Some((set, self.map_statement(set)?.tiling())));
        let extra = Vec::from_iter(given.filter(|&(_, tiling)| tiling != main));
        if main == DAffine2::IDENTITY && extra.is_empty() { None } else { Some(Tilings { main, extra }) }
    }

    /// Reads the map of [`Self::map_statement`].
    async fn map(&self, own_set: CoordinateSet, builder: &mut MeshBuilder<'_>) -> Option<TextureMap> {
        let given = self.map_statement(own_set)?;
        let image = builder.image(&self.file, Some(given.line), &given.name).await?;
        let set = if given.tiling() == self.main_tiling() { CoordinateSet::Main } else { own_set };
        Some(TextureMap { set, ..TextureMap::new(image, given.filter(), given.wrap) })
    }

    /// Reads `map_d`. Without one, the transparency of the colour map counts.
    async fn alpha_map(&self, texture: Option<&TextureMap>, builder: &mut MeshBuilder<'_>) -> Option<AlphaMap> {
        let (Some(given), Some(map)) = (&self.map_d, self.map(CoordinateSet::Opacity, builder).await) else {
            return AlphaMap::transparency_of(texture?);
        };
        let channel = match given.channel {
            Some(channel) => channel,
            None if AlphaMap::transparency_of(&map).is_some() => Channel::Alpha,
            // Exporters also give the colour map as `map_d`, whether or not it has any alpha.
            None if texture.is_some_and(|texture| Arc::ptr_eq(&texture.image, &map.image)) => return None,
            None => Channel::Luminance,
        };
        Some(AlphaMap { map, channel, base: given.base, gain: given.gain })
    }

    /// Returns the opacity that `d`, or else `Tr`, gives.
    fn dissolve(&self) -> f32 {
        self.d.or(self.tr.map(|tr| 1.0 - tr)).map_or(1.0, |d| d.clamp(0.0, 1.0) as f32)
    }

    /// Whether light passes through it by `Tf`, and not by `d`.
    fn is_refracting(&self) -> bool {
        matches!(self.illum, Some(6 | 7)) && [0.0, 1.0].contains(&self.dissolve())
    }

    /// Names the statements and options that would change the picture, but are not honoured.
    fn unsupported(&self) -> Vec<String> {
        let mut names = self.unsupported.clone();
        // Ambient light takes the diffuse colour and map. A grey `Ka` is only the exporter's level of ambient light.
        let hue = |color: Rgb| color / color.max_element();
        let is_tinted = |like: Rgb| self.ka != Rgb::ZERO && !hue(self.ka).abs_diff_eq(hue(like), 0.05);
        if is_tinted(Rgb::ONE) && self.kd.is_none_or(is_tinted) {
            names.push("Ka".to_owned());
        }
        if self.map_ka.as_ref().is_some_and(|ka| self.map_kd.as_ref().is_none_or(|kd| kd.name != ka.name)) {
            names.push("map_Ka".to_owned());
        }
        // Exporters write a `Tf` that filters nothing, or that repeats `d` or `Tr`.
        let idle_filters = [0.0, 1.0, self.dissolve(), 1.0 - self.dissolve()].map(Rgb::splat);
        let has_filter = self.tf.is_some_and(|tf| !idle_filters.iter().any(|idle| idle.abs_diff_eq(tf, 0.01)));
        if has_filter && !self.is_refracting() {
            names.push("Tf".to_owned());
        }
        match self.illum {
            Some(illum @ (5 | 7)) => names.push(format!("illum {illum} (Fresnel)")),
            Some(illum @ (0 | 8..)) => names.push(format!("illum {illum}")),
            _ => {}
        }
        let color_maps = [&self.map_kd, &self.map_ks, &self.norm].into_iter().flatten();
        names.extend(color_maps.flat_map(MapStatement::unsupported_for_colors).map(str::to_owned));
        names.extend(self.map_d.iter().flat_map(MapStatement::unsupported_for_opacity).map(str::to_owned));
        names
    }

    /// Converts it to a Phong material, reading its images.
    pub async fn material(&self, builder: &mut MeshBuilder<'_>) -> Material {
        builder.warn_unsupported(self.unsupported());
        let texture = self.map(CoordinateSet::Main, builder).await;
        let gloss = self.map(CoordinateSet::Gloss, builder).await;
        let alpha_map = self.alpha_map(texture.as_ref(), builder).await;
        let mut normal_map = self.map(CoordinateSet::NormalMap, builder).await;
        // Exporters use one keyword for height maps and normal maps. Only normal maps are supported.
        if normal_map.as_ref().is_some_and(|map| !map.image.is_normal_map()) {
            normal_map = None;
            builder.warn_unsupported(["bump".to_owned()]);
        }
        let plain = Material::default();
        // Exporters write a black Kd, or none, where the map is to give the colour.
        let kd = self.kd.filter(|&kd| self.map_kd.is_none() || kd != Rgb::ZERO);
        let color = kd.unwrap_or(if texture.is_some() { Rgb::ONE } else { plain.color });
        // Nobody models an invisible surface, so `d 0` and `Tr 1` come from exporters that confuse the two.
        let mut dissolve = self.dissolve();
        if dissolve == 0.0 {
            dissolve = 1.0;
            builder.warn(Problem::new(text!("file-invisible-material")).in_file(&self.file));
        }
        let is_matte = matches!(self.illum, Some(0 | 1)) || self.ns == Some(0.0);
        let kr = if matches!(self.illum, Some(3 | 5 | 6 | 7)) { self.ks.min(Rgb::ONE) } else { Rgb::ZERO };
        let kt = if self.is_refracting() {
            (Rgb::ONE - kr) * self.tf.unwrap_or_default().min(Rgb::ONE)
        } else {
            Rgb::splat(1.0 - dissolve)
        };
        Material {
            color,
            ka: plain.ka * dissolve,
            kd: Rgb::splat(dissolve),
            ks: if is_matte { Rgb::ZERO } else { self.ks },
            n: self.ns.map_or(plain.n, |ns| ns.max(1.0) as f32),
            kr,
            kt,
            ior: self.ni.filter(|ni| (1.0..=10.0).contains(ni)).unwrap_or(1.0),
            emit: self.ke * dissolve,
            texture,
            gloss,
            normal_map,
            normal_scale: self.norm.as_ref().map_or(1.0, |norm| norm.bump_multiplier),
            opacity: alpha_map.map(Opacity::blended),
            ..plain
        }
    }
}
