//! Flies from one star to a landing at another, in a minute.
//!
//! `cargo run --release --features window --example flight`

mod route;

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;
use pcg_bevy::prelude::*;
use route::Route;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, route::plugin()))
        .add_systems(Update, (launch.run_if(resource_added::<PcgWorld>), fly))
        .add_observer(dress)
        .run()
}

fn launch(world: Res<PcgWorld>, mut commands: Commands) -> Result {
    let route = Route::new(&world)?;
    let camera = (Camera3d::default(), Tonemapping::AcesFitted, Bloom::NATURAL);
    commands.spawn((camera, Viewer, SkyView, route.place(0.0)));
    commands.insert_resource(route);
    Ok(())
}

fn fly(mut camera: Single<&mut Place, With<Viewer>>, route: If<Res<Route>>, time: Res<Time>) {
    **camera = route.place(time.elapsed_secs_f64());
}

type Model = (Mesh3d, MeshMaterial3d<StandardMaterial>);

/// Trees are cones, and everything else is a lump.
fn dress(
    added: On<Add, Prop>,
    props: Query<&Prop>,
    mut models: Local<Option<[Model; 3]>>,
    assets: Res<AssetServer>,
    mut commands: Commands,
) -> Result {
    let model = |mesh: Mesh, color: Color| {
        let matt = StandardMaterial { perceptual_roughness: 1.0, reflectance: 0.0, ..color.into() };
        (Mesh3d(assets.add(mesh)), MeshMaterial3d(assets.add(matt)))
    };
    let [tree, shrub, rock] = models.get_or_insert_with(|| {
        let cone = Cone::new(0.22, 1.0).mesh().resolution(7).build().translated_by(0.48 * Vec3::Y);
        let lump = Sphere::new(0.5).mesh().uv(6, 4).scaled_by(Vec3::new(1.0, 0.7, 0.8));
        let colors = [
            Color::srgb(0.14, 0.3, 0.13),
            Color::srgb(0.3, 0.4, 0.16),
            Color::srgb(0.45, 0.43, 0.4),
        ];
        [model(cone, colors[0]), model(lump.clone(), colors[1]), model(lump, colors[2])]
    });
    commands.entity(added.entity).insert(match props.get(added.entity)?.layer.as_str() {
        "trees" => tree.clone(),
        "shrubs" => shrub.clone(),
        _ => rock.clone(),
    });
    Ok(())
}
