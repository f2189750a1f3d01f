//! A planet or star as a binary glTF 2.0 model.

use std::io;

use serde_json::{Value, json};

use super::mesh::Mesh;
use crate::{Image, MapKind, Maps, NormalConvention, StarSurface, Surface};

/// The widest textures that a model may have: what nearly every phone can load.
pub const MAX_MODEL_WIDTH: u32 = 4096;

/// The radius of the cloud shell, in planet radii.
const CLOUD_RADIUS: f32 = 1.008;

// OpenGL's numbers, which glTF uses.
const FLOAT: u32 = 5126;
const UNSIGNED_SHORT: u32 = 5123;
const VERTICES: u32 = 34_962;
const INDICES: u32 = 34_963;
const REPEAT: u32 = 10_497;
const CLAMP: u32 = 33_071;
const LINEAR: u32 = 9729;
const TRILINEAR: u32 = 9987;

struct Document {
    root: Value,
    binary: Vec<u8>,
}

impl Surface {
    /// A `.glb` file of the planet with radius 1: the globe, its cloud shell and its rings.
    ///
    /// `maps` must be this surface's whole equirectangular maps, at most [`MAX_MODEL_WIDTH`] wide.
    pub fn to_glb(&self, maps: &Maps) -> io::Result<Vec<u8>> {
        let albedo = model_albedo(maps)?;
        let mut normals = maps.image(MapKind::Normal).clone();
        if self.convention == NormalConvention::DirectX {
            normals.bytes.iter_mut().skip(1).step_by(3).for_each(|green| *green = 255 - *green);
        }
        let mut document = Document::new();
        let ground = json!({
            "name": "Ground",
            "pbrMetallicRoughness": {
                "baseColorTexture": document.texture("albedo", albedo, REPEAT)?,
                // Grey has the roughness in its green, and the factor cancels its blue.
                "metallicRoughnessTexture": document.texture("roughness", maps.image(MapKind::Roughness), REPEAT)?,
                "metallicFactor": 0,
            },
            "normalTexture": document.texture("normal", &normals, REPEAT)?,
            "emissiveTexture": document.texture("emission", maps.image(MapKind::Emission), REPEAT)?,
            "emissiveFactor": [1, 1, 1],
        });
        let mut sphere = document.primitive(&Mesh::sphere());
        let mut parts = vec![document.part(&sphere, ground, 1.0)];
        if self.style().values.clouds > 0.0 {
            let texture = document.texture("clouds", maps.image(MapKind::Clouds), REPEAT)?;
            sphere["attributes"].as_object_mut().map(|attributes| attributes.remove("TANGENT"));
            parts.push(document.part(&sphere, veil("Clouds", &texture, false), CLOUD_RADIUS));
        }
        if let Some(radii) = self.ring_radii() {
            let texture = document.texture("rings", &self.rings(albedo.width()), CLAMP)?;
            let ring = document.primitive(&Mesh::ring(radii));
            parts.push(document.part(&ring, veil("Rings", &texture, true), 1.0));
        }
        let extras = json!({ "radius_km": self.style().facts.radius_km });
        let planet =
            document.add("nodes", json!({ "name": "Planet", "children": parts, "extras": extras }));
        document.add("scenes", json!({ "name": "Planet", "nodes": [planet] }));
        Ok(document.into_bytes())
    }
}

impl StarSurface {
    /// A `.glb` file of the star with radius 1: an emissive globe, and a black hole's disc.
    ///
    /// `maps` must be this surface's whole equirectangular maps, at most [`MAX_MODEL_WIDTH`] wide.
    pub fn to_glb(&self, maps: &Maps) -> io::Result<Vec<u8>> {
        let (light, mut document) = (model_albedo(maps)?, Document::new());
        // Black metal reflects next to nothing, so the scene's lamps leave no highlight on it.
        // Godot 4 takes a material's wrapping from its base colour texture, and repeats without one.
        let shining = |name: &str, texture: &Value| {
            json!({
                "name": name,
                "pbrMetallicRoughness": { "baseColorFactor": [0, 0, 0, 1], "baseColorTexture": texture },
                "emissiveTexture": texture,
                "emissiveFactor": [1, 1, 1],
            })
        };
        let texture = document.texture("emission", light, REPEAT)?;
        let sphere = document.primitive(&Mesh { tangents: Vec::new(), ..Mesh::sphere() });
        let mut parts = vec![document.part(&sphere, shining("Photosphere", &texture), 1.0)];
        if let Some(radii) = self.ring_radii() {
            let texture = document.texture("rings", &self.rings(light.width()), CLAMP)?;
            let mut material = shining("Rings", &texture);
            (material["alphaMode"], material["doubleSided"]) = ("BLEND".into(), true.into());
            let ring = document.primitive(&Mesh::ring(radii));
            parts.push(document.part(&ring, material, 1.0));
        }
        let star = json!({ "name": "Star", "children": parts, "extras": self.shading() });
        let star = document.add("nodes", star);
        document.add("scenes", json!({ "name": "Star", "nodes": [star] }));
        Ok(document.into_bytes())
    }
}

/// The albedo of maps that a model can wear.
fn model_albedo(maps: &Maps) -> io::Result<&Image> {
    let albedo = maps.image(MapKind::Albedo);
    if albedo.width() != 2 * albedo.height() || albedo.width() > MAX_MODEL_WIDTH {
        let message = format!("a model needs equirectangular maps up to {MAX_MODEL_WIDTH} wide");
        return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
    }
    Ok(albedo)
}

/// A matt, see-through material.
fn veil(name: &str, texture: &Value, double_sided: bool) -> Value {
    json!({
        "name": name,
        "pbrMetallicRoughness": { "baseColorTexture": texture, "metallicFactor": 0 },
        "alphaMode": "BLEND",
        "doubleSided": double_sided,
    })
}

impl Document {
    fn new() -> Self {
        let root = json!({ "asset": { "version": "2.0", "generator": "pcg" }, "scene": 0 });
        Self { root, binary: Vec::new() }
    }

    /// Adds an item to one of the document's lists, and gives its index.
    fn add(&mut self, list: &str, item: Value) -> usize {
        let mut items = self.root[list].take().as_array().cloned().unwrap_or_default();
        let index = items.len();
        items.push(item);
        self.root[list] = items.into();
        index
    }

    fn view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let mut view =
            json!({ "buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len() });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.binary.extend_from_slice(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.add("bufferViews", view)
    }

    fn texture(&mut self, name: &str, image: &Image, wrap: u32) -> io::Result<Value> {
        let view = self.view(&image.to_png()?, None);
        let source = self
            .add("images", json!({ "name": name, "bufferView": view, "mimeType": "image/png" }));
        let sampler =
            json!({ "magFilter": LINEAR, "minFilter": TRILINEAR, "wrapS": wrap, "wrapT": CLAMP });
        let sampler = self.add("samplers", sampler);
        Ok(
            json!({ "index": self.add("textures", json!({ "source": source, "sampler": sampler })) }),
        )
    }

    fn attribute<const N: usize>(&mut self, values: &[[f32; N]]) -> usize {
        let bytes: Vec<u8> =
            values.as_flattened().iter().flat_map(|part| part.to_le_bytes()).collect();
        let bound = |better: fn(f32, f32) -> bool| -> Vec<f32> {
            let best = |best, next| if better(next, best) { next } else { best };
            (0..N).filter_map(|axis| values.iter().map(|value| value[axis]).reduce(best)).collect()
        };
        let accessor = json!({
            "bufferView": self.view(&bytes, Some(VERTICES)),
            "componentType": FLOAT,
            "count": values.len(),
            "type": format!("VEC{N}"),
            "min": bound(|a, b| a < b),
            "max": bound(|a, b| a > b),
        });
        self.add("accessors", accessor)
    }

    fn primitive(&mut self, mesh: &Mesh) -> Value {
        let mut attributes = json!({
            "POSITION": self.attribute(&mesh.positions),
            "NORMAL": self.attribute(&mesh.normals),
            "TEXCOORD_0": self.attribute(&mesh.uvs),
        });
        if !mesh.tangents.is_empty() {
            attributes["TANGENT"] = self.attribute(&mesh.tangents).into();
        }
        let corners = mesh.triangles.as_flattened();
        let bytes: Vec<u8> = corners.iter().flat_map(|corner| corner.to_le_bytes()).collect();
        let indices = json!({
            "bufferView": self.view(&bytes, Some(INDICES)),
            "componentType": UNSIGNED_SHORT,
            "count": corners.len(),
            "type": "SCALAR",
        });
        json!({ "attributes": attributes, "indices": self.add("accessors", indices) })
    }

    /// Adds a node named after its material.
    fn part(&mut self, primitive: &Value, material: Value, scale: f32) -> usize {
        let (name, mut primitive) = (material["name"].clone(), primitive.clone());
        primitive["material"] = self.add("materials", material).into();
        let mesh = self.add("meshes", json!({ "name": name, "primitives": [primitive] }));
        self.add("nodes", json!({ "name": name, "mesh": mesh, "scale": [scale, scale, scale] }))
    }

    fn into_bytes(mut self) -> Vec<u8> {
        self.add("buffers", json!({ "byteLength": self.binary.len() }));
        let mut text = self.root.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let header = [
            *b"glTF",
            word(2),
            word(28 + text.len() + self.binary.len()),
            word(text.len()),
            *b"JSON",
        ];
        [header.as_flattened(), &text, &word(self.binary.len()), b"BIN\0", &self.binary].concat()
    }
}
