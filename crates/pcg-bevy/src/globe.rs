//! Globes, clouds and rings, with maps as fine as their size on the screen needs.

use bevy::image::ImageAddressMode;
use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::prelude::*;
use bevy::tasks::futures_lite::future::yield_now;
use pcg_surface::{MapKind, Maps, StarStyle, StarSurface, Style, Surface, View};
use pcg_terrain::Terrain;
use wgpu_types::TextureFormat;

use crate::error::Fallible;
use crate::frame::Days;
use crate::look::Look;
use crate::origin::Eye;
use crate::settings::Detail;
use crate::shapes::{globe_mesh, ring_mesh};
use crate::system::CurrentSystem;
use crate::textures::{map_image, mipmapped, rgba};
use crate::work::{Job, Outbox, Shape, Shared, Work};

/// The angle across a pixel of a typical screen, in radians.
pub(crate) const PIXEL: f64 = 1e-3;
/// Each size of map is this many times as wide as the last, from about the narrowest.
const WIDTH_STEP: u32 = 4;
const NARROWEST: u32 = 64;
/// The rows that are made before other jobs get a turn.
const STRIP_ROWS: u32 = 32;
/// The cloud shell's height in radii. Any higher, and it stands clear of the air at the limb.
const CLOUD_HEIGHT: f32 = 0.003;
/// The heights in radii between which clouds fade. Nearer than that, their map is a blur.
const CLOUD_FADE: [f64; 2] = [0.05, 0.3];

/// The terrain of a solid [`Body`](crate::Body) that is large enough to see, for heights and landing sites.
#[derive(Component, Clone)]
pub struct Ground(Shared<Terrain>);

impl std::ops::Deref for Ground {
    type Target = Terrain;

    fn deref(&self) -> &Terrain {
        &self.0
    }
}

#[derive(PartialEq)]
pub(crate) enum AnyStyle {
    Planet(Box<Style>),
    Star(Box<StarStyle>),
}

#[derive(Component, Default)]
pub(crate) struct Globe {
    /// Whether tiles are drawn in its place.
    pub is_covered: bool,
    /// Made with the first maps, and kept for the finer ones and the tiles.
    pub surface: Option<Shared<Surface>>,
    /// The width of the maps that were last asked for, or 0.
    width: u32,
    parts: Vec<Entity>,
    job: Job<Made>,
    ready: Option<Made>,
}

struct Made {
    surface: Option<Shared<Surface>>,
    parts: Vec<(Shape, Look)>,
}

pub(crate) fn stream_globes(
    mut globes: Query<&mut Globe>,
    (system, detail, eye, days): (Res<CurrentSystem>, Res<Detail>, Res<Eye>, Res<Days>),
    mut work: Work,
) {
    for (body, facts) in &system.members {
        let Ok(mut globe) = globes.get_mut(*body) else { continue };
        if let Some(made) = work.finish(&mut globe.job) {
            globe.ready = Some(made);
        }
        let old_parts = globe.parts.len();
        if let Some(made) = globe.ready.take_if(|made| work.afford(made.parts.len() + old_parts)) {
            wear(*body, &mut globe, made, &mut work.commands);
        }

        let pixels = 2.0 * facts.radius_m / eye.position_in(facts.frame, *days).length() / PIXEL;
        if pixels < 0.25 && globe.width != 0 {
            (globe.width, globe.job) = (0, Job::default());
            globe.ready = Some(Made { surface: None, parts: Vec::new() });
            work.stay_busy();
        }
        // The first maps are the smallest, so that there is soon something to see.
        let wanted = width_for(if globe.width == 0 { 0.0 } else { pixels }, detail.map_width);
        let is_wrong =
            wanted > globe.width || width_for(4.0 * pixels, detail.map_width) < globe.width;
        if pixels >= 0.5 && is_wrong && !globe.job.is_running() {
            globe.width = wanted;
            let (style, surface, radius_m) =
                (facts.style.clone(), globe.surface.clone(), facts.radius_m as f32);
            globe.job = work.start(|outbox| async move {
                match &*style {
                    AnyStyle::Star(style) => {
                        sun(&StarSurface::new(style), radius_m, wanted, &outbox).await
                    }
                    AnyStyle::Planet(style) => {
                        let surface = surface.unwrap_or_else(|| Shared::new(Surface::new(style)));
                        planet(surface, radius_m, wanted, &outbox).await
                    }
                }
            });
        }
    }
}

/// The narrowest size of map that has about a texel to each pixel of a disc this wide.
fn width_for(pixels: f64, widest: u32) -> u32 {
    let sizes = std::iter::successors(Some(widest), |width| Some(width / WIDTH_STEP));
    let enough = sizes.take_while(|&width| width >= NARROWEST && f64::from(width) >= 2.0 * pixels);
    enough.last().unwrap_or(widest) & !1
}

fn wear(body: Entity, globe: &mut Globe, made: Made, commands: &mut Commands) {
    globe.parts.drain(..).for_each(|part| commands.entity(part).try_despawn());
    // Clouds and rings would cast solid shadows, since Bevy's shadows ignore blending.
    let spawn =
        |part| commands.spawn((part, NotShadowCaster, NotShadowReceiver, ChildOf(body))).id();
    globe.parts.extend(made.parts.into_iter().map(spawn));
    match made.surface.as_ref().and_then(|surface| surface.terrain().ok()) {
        Some(terrain) => commands.entity(body).insert_if_new(Ground(Shared::new(terrain))),
        None => commands.entity(body).remove::<Ground>(),
    };
    globe.surface = made.surface;
}

/// Hides a globe under its tiles, and fades its clouds as the viewer comes down to them.
pub(crate) fn reveal_ground(
    globes: Query<&Globe>,
    mut parts: Query<(&mut Look, &mut Visibility)>,
    (system, eye, days): (Res<CurrentSystem>, Res<Eye>, Res<Days>),
) {
    for (body, facts) in &system.members {
        let Ok(globe) = globes.get(*body) else { continue };
        let mut parts = parts.iter_many_mut(&globe.parts);
        while let Some((mut look, mut visibility)) = parts.fetch_next() {
            let is_shown = match &*look {
                Look::Clouds { map, .. } => {
                    let height =
                        eye.position_in(facts.frame, *days).length() / facts.radius_m - 1.0;
                    let opacity = ((height - CLOUD_FADE[0]) / (CLOUD_FADE[1] - CLOUD_FADE[0]))
                        .clamp(0.0, 1.0) as f32;
                    let faded = Look::Clouds { map: map.clone(), opacity };
                    look.set_if_neq(faded);
                    opacity > 0.0
                }
                Look::Surface { .. } => !globe.is_covered,
                _ => true,
            };
            visibility.set_if_neq(if is_shown {
                Visibility::Inherited
            } else {
                Visibility::Hidden
            });
        }
    }
}

async fn planet(
    surface: Shared<Surface>,
    radius_m: f32,
    width: u32,
    outbox: &Outbox,
) -> Fallible<Made> {
    let maps = in_strips(width, |view, rows| surface.rows(view, rows)).await?;
    let image = |kind| outbox.image(map_image(&maps, kind));
    let is_glowing = maps.image(MapKind::Emission).bytes().iter().any(|&light| light > 0);
    let ground = Look::Surface {
        albedo: image(MapKind::Albedo),
        normal: image(MapKind::Normal),
        roughness: image(MapKind::Roughness),
        emission: is_glowing.then(|| image(MapKind::Emission)),
    };
    let mut parts = vec![(outbox.mesh(globe_mesh(radius_m)), ground)];
    if surface.style().property("clouds").is_some_and(|cover| cover > 0.0) {
        let shell = outbox.mesh(globe_mesh(radius_m * (1.0 + CLOUD_HEIGHT)));
        parts.push((shell, Look::Clouds { map: image(MapKind::Clouds), opacity: 1.0 }));
    }
    parts.extend(
        surface
            .ring_radii()
            .map(|radii| rings(radii, radius_m, &surface.rings(width), false, outbox)),
    );
    Ok(Made { surface: Some(surface), parts })
}

async fn sun(surface: &StarSurface, radius_m: f32, width: u32, outbox: &Outbox) -> Fallible<Made> {
    let maps = in_strips(width, |view, rows| surface.rows(view, rows)).await?;
    let law = surface.shading().limb_darkening;
    let limb_darkening = [0, 1].map(|term| law.map(|color| color[term] as f32).into());
    let look = Look::Sun {
        map: outbox.image(map_image(&maps, MapKind::Emission)),
        limb_darkening,
        radius_m,
    };
    let mut parts = vec![(outbox.mesh(globe_mesh(radius_m)), look)];
    parts.extend(
        surface
            .ring_radii()
            .map(|radii| rings(radii, radius_m, &surface.rings(width), true, outbox)),
    );
    Ok(Made { surface: None, parts })
}

fn rings(
    radii: [f64; 2],
    radius_m: f32,
    strip: &pcg_surface::Image,
    is_glowing: bool,
    outbox: &Outbox,
) -> (Shape, Look) {
    let image = mipmapped(
        rgba(strip),
        strip.width(),
        TextureFormat::Rgba8UnormSrgb,
        ImageAddressMode::ClampToEdge,
    );
    let shape = outbox.mesh(ring_mesh(radii.map(|radii| radii as f32 * radius_m)));
    (shape, Look::Rings { map: outbox.image(image), is_glowing })
}

async fn in_strips(
    width: u32,
    rows: impl Fn(View, std::ops::Range<u32>) -> Maps,
) -> Fallible<Maps> {
    let view = View::equirectangular(width)?;
    let mut maps = rows(view, 0..STRIP_ROWS);
    for top in (STRIP_ROWS..view.height()).step_by(STRIP_ROWS as usize) {
        yield_now().await;
        maps.append(&rows(view, top..top + STRIP_ROWS));
    }
    Ok(maps)
}
