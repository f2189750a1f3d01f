//! Flies the `flight` example's route with no renderer, and prints what the main thread spent on a frame.
//!
//! `cargo run --release --no-default-features --example frame_cost`

#[path = "flight/route.rs"]
mod route;

use std::time::Duration;

use bevy::camera::CameraPlugin;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use cpu_time::ThreadTime;
use pcg_bevy::prelude::*;
use route::Route;

const FRAME: Duration = Duration::from_micros(16_667);

fn main() -> Result {
    let mut app = App::new();
    // These add what an app does with the plugin's entities: their transforms and their visibility.
    let engine = (AssetPlugin::default(), bevy::mesh::MeshPlugin, TransformPlugin, CameraPlugin);
    app.add_plugins((MinimalPlugins, engine, route::plugin())).finish();
    // Bevy would spread the systems over other threads, where this clock would miss them.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    while !app.world().contains_resource::<PcgWorld>() {
        frame(&mut app);
    }
    let route = Route::new(app.world().resource())?;
    let viewer = app.world_mut().spawn((Viewer, SkyView)).id();

    println!("{:<28} frames  median    99%   worst  entities", "Main thread's CPU time, ms");
    let legs = [
        ("Star to star", 0.0, 26.0),
        ("Orbit to the ground", 26.0, 60.0),
        ("Landed", 60.0, 60.0),
        ("A jump back to the start", 0.0, 0.0),
    ];
    for (name, start, end) in legs {
        let mut costs = Vec::new();
        loop {
            let second = start + costs.len() as f64 * FRAME.as_secs_f64();
            app.world_mut().entity_mut(viewer).insert(route.place(second.min(end)));
            costs.push(frame(&mut app));
            let is_settled = costs.len() > 1 && app.world().resource::<Streaming>().is_settled();
            if second >= end && (start != end || is_settled) {
                break;
            }
        }
        costs.sort();
        let [median, high, worst] = [50, 99, 100]
            .map(|percent| costs[(costs.len() - 1) * percent / 100].as_secs_f64() * 1e3);
        let entities = app.world_mut().query::<&Transform>().iter(app.world()).count();
        println!("{name:<28} {:6} {median:7.2} {high:6.2} {worst:7.2} {entities:9}", costs.len());
    }
    Ok(())
}

fn frame(app: &mut App) -> Duration {
    let start = ThreadTime::now();
    app.update();
    let cost = start.elapsed();
    std::thread::sleep(FRAME.saturating_sub(cost));
    cost
}
