//! The public face of a world. It only delegates.

mod society;

use std::any::Any;
use std::ops::ControlFlow;
use std::path::Path;

use pcg_core::Seed;
use pcg_core::spawn::Spawner;
use pcg_data::{Pack, Problems, Tables};

use crate::author::Edit;
use crate::expr::{Field, Query, QueryError};
use crate::generate::{self, Nebula, Volume};
use crate::picture::{self, Glow};
use crate::pipeline::World;
use crate::records::{Address, Member, NotFound, Star, System, Value};
use crate::save::{self, BatchError, EditError, MergeError, Merged, Patch, PatchReport, Side};
use crate::search::{
    self, Crowding, Lane, LaneMap, LaneStyle, LookGap, Neighbour, RouteError, RouteOptions, Sky,
    SkyError, SkyOptions, SkySearch, Survey, TooManyStars, Waypoint,
};
use crate::tables::Settings;

/// Making a world.
impl World {
    /// A world from a preset's built-in tables, with `packs` over them. Later packs win.
    pub fn new(settings: &Settings, packs: &[Pack]) -> Result<Self, Problems> {
        let mut problems = Problems::new();
        let tables = Tables::of_edition(settings.edition, settings.preset, &mut problems);
        save::create(settings, save::layered((tables, problems), packs))?.place_landmarks()
    }

    /// A world from complete tables, in place of the built-in ones.
    pub fn from_tables(settings: &Settings, tables: Tables) -> Result<Self, Problems> {
        Self::without_landmarks(settings, tables)?.place_landmarks()
    }

    /// As [`from_tables`](Self::from_tables), but it leaves the search for landmarks until
    /// [`place_landmarks`](Self::place_landmarks) is called.
    pub fn without_landmarks(settings: &Settings, tables: Tables) -> Result<Self, Problems> {
        save::create(settings, (tables, Problems::new()))
    }

    /// This world, edits and all, with packs over its tables. See also [`patch`](Self::patch).
    pub fn with_packs(&self, packs: &[Pack]) -> Result<Self, Problems> {
        save::with_packs(self, packs)
    }

    /// The same tables and settings with another seed. Much quicker than loading them again.
    ///
    /// It has no edits, and no landmarks until [`place_landmarks`](Self::place_landmarks).
    #[must_use]
    pub fn with_seed(&self, seed: impl Into<Seed>) -> Self {
        save::with_seed(self, seed.into())
    }

    /// Finds the landmarks that the tables declare and that have no place yet.
    ///
    /// Only [`with_seed`](Self::with_seed) and [`without_landmarks`](Self::without_landmarks) leave
    /// any. If one has no match, the problem says which condition was the scarce one.
    pub fn place_landmarks(self) -> Result<Self, Problems> {
        search::place_landmarks(self)
    }
}

/// Searching.
impl World {
    /// Visits the id and position of exactly the stars in a volume. Every search comes through here.
    ///
    /// The order is fixed but means nothing. The time grows with the number found, not with the
    /// size of the galaxy, and `visit` can stop it at any star.
    pub fn visit<B>(
        &self,
        volume: &Volume,
        visit: impl FnMut(u64, [f64; 3]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        search::visit(self, volume, visit)
    }

    /// The stars within a distance of a place, nearest first, and by id where they tie.
    ///
    /// ```
    /// # use pcg_gen::{Origin, Settings, World};
    /// let world = World::new(&Settings::new(42).stars(400_000_000_000), &[])?;
    /// let home = world.star(7)?.position_ly;
    /// for star in world.near(home, 5.0)? {
    ///     let in_scene: [f32; 3] = star.relative_to(&Origin::new(home));
    ///     println!("{} is at {in_scene:?}", world.star(star.id)?.name());
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn near(
        &self,
        centre_ly: [f64; 3],
        radius_ly: f64,
    ) -> Result<Vec<Neighbour>, TooManyStars> {
        search::near(self, centre_ly, radius_ly)
    }

    /// The stars in a volume, nearest to its middle first. More than [`MAX_NEIGHBOURS`](crate::MAX_NEIGHBOURS) are refused.
    pub fn stars_in(&self, volume: &Volume) -> Result<Vec<Neighbour>, TooManyStars> {
        search::stars_in(self, volume)
    }

    /// The `count` stars nearest to a place, nearest first; or all, if there are fewer.
    ///
    /// A place that is not finite, or is over 1e13 ly from the centre, has none.
    pub fn nearest(&self, centre_ly: [f64; 3], count: u64) -> Result<Vec<Neighbour>, TooManyStars> {
        search::nearest(self, centre_ly, count)
    }

    /// Roughly how many stars a volume holds, in a time that does not grow with that number.
    ///
    /// The standard error is 10% or less.
    pub fn estimate_stars(&self, volume: &Volume) -> u64 {
        search::estimate_stars(self, volume)
    }

    /// The ids of about `count` of the stars in a volume, in order; or of all, if there are fewer.
    ///
    /// They are those with the lowest ids, so a smaller volume's sample keeps a larger one's stars.
    /// The time grows with `count`, and not with how many stars the volume holds.
    pub fn sample(&self, volume: &Volume, count: u32) -> Vec<u64> {
        search::sample(self, volume, count)
    }

    /// The stars of a route, with both ends. [`RouteSearch`](crate::RouteSearch) does the same a little at a time.
    pub fn route(
        &self,
        from: u64,
        to: u64,
        options: RouteOptions<'_>,
    ) -> Result<Vec<Waypoint>, RouteError> {
        search::route(self, from, to, options)
    }

    /// Lanes that connect every star, in order of their ids. For up to [`MAX_MAP_STARS`](crate::MAX_MAP_STARS) stars.
    pub fn lanes(&self, style: LaneStyle) -> Result<Vec<Lane>, TooManyStars> {
        search::lanes(self, style)
    }

    /// As [`lanes`](Self::lanes), or `None` once `keep_going` says no. That is often told about
    /// what share of the work is done.
    pub fn lanes_while(
        &self,
        style: LaneStyle,
        keep_going: &mut dyn FnMut(f64) -> bool,
    ) -> Result<Option<Vec<Lane>>, TooManyStars> {
        Ok(search::lanes_while(&search::places(self)?, style, keep_going).map(|(lanes, _)| lanes))
    }

    /// As [`lanes`](Self::lanes), without any longer than a length, and with jumps and routes along them.
    pub fn lane_map(&self, style: LaneStyle, max_length_ly: f64) -> Result<LaneMap, TooManyStars> {
        LaneMap::new(self, style, max_length_ly)
    }

    /// Every star that is brighter than a limit, exactly as testing each would find them.
    ///
    /// [`SkySearch`] does the same a little at a time, and [`SkyPicture`](crate::SkyPicture) draws it.
    ///
    /// ```
    /// # use pcg_gen::{Settings, SkyOptions, World};
    /// let world = World::new(&Settings::new(42).galaxy("milky-way"), &[])?;
    /// for seen in world.sky(&SkyOptions::at_point([26_490.0, 68.0, 0.0]).magnitude(1.0))?.stars() {
    ///     println!("{} is {:.0} ly away", world.star(seen.id)?.name(), seen.distance_ly);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sky(&self, options: &SkyOptions) -> Result<Sky, SkyError> {
        SkySearch::new(self, options)?.finish()
    }

    /// The galaxy's nebulae, which the population table describes.
    pub fn nebulae(&self) -> Vec<Nebula<'_>> {
        let present = &self.overlay.present;
        generate::nebulae(&present.content.generator.catalog.stars, &present.galaxy, self.seed())
    }

    /// Checks a query against this world's [`fields`](Self::fields), and the places in its `distance(...)`.
    pub fn query(&self, text: &str) -> Result<Query, QueryError> {
        self.checked_query(text, &self.fields())
    }

    /// The planets and moons that match, among the systems of `ids`, in that order.
    ///
    /// The ids are the budget: give each frame, thread or machine a range of its own.
    pub fn find<'a>(
        &'a self,
        query: &'a Query,
        ids: impl IntoIterator<Item = u64> + 'a,
    ) -> impl Iterator<Item = Address> + 'a {
        search::find(self, query, ids)
    }

    /// Counts named fields over the first `sample` systems, in constant memory.
    ///
    /// A star's field counts each system once. With a `filter`, only what matches it is counted.
    pub fn survey(&self, fields: &[(&str, &Field)], sample: u64, filter: Option<&Query>) -> Survey {
        search::survey(self, fields, sample, filter)
    }

    /// The bodies of the first `sample` systems that no blueprint suits, the commonest sort first.
    pub fn look_gaps(&self, sample: u64) -> Vec<LookGap> {
        search::look_gaps(self, sample)
    }

    /// The authored systems whose given places break the galaxy's `min_separation_ly`.
    pub fn crowdings(&self) -> Vec<Crowding> {
        search::crowdings(self)
    }

    /// The light of all the stars that are too many to draw, and the dust, as `count` balls or more.
    pub fn glow(&self, count: u32) -> Vec<Glow> {
        picture::glow(self, count)
    }
}

/// Traits and rolls.
impl World {
    /// The traits of stars, in order: each one's id and its [type](Field::type_name).
    pub fn star_traits(&self) -> impl Iterator<Item = (&str, &'static str)> {
        self.overlay.present.content.traits.types(true)
    }

    /// As [`star_traits`](Self::star_traits), for planets and moons.
    pub fn body_traits(&self) -> impl Iterator<Item = (&str, &'static str)> {
        self.overlay.present.content.traits.types(false)
    }

    /// The traits that ignore `unique` in their spawn table, as all do in the first edition.
    pub fn traits_ignoring_unique(&self) -> impl Iterator<Item = &str> {
        self.overlay.present.content.traits.repeating_uniques()
    }

    /// Makes a member of a system the context of a spawner's rolls, and returns the member's seed.
    ///
    /// A table's conditions can then name whatever a query can. Build the spawner from
    /// [`spawn_tables_of`](Self::spawn_tables_of), so that a kept system keeps its loot.
    pub fn set_context(
        &self,
        spawner: &mut Spawner,
        system: &System<'_>,
        member: Member,
    ) -> Result<Seed, NotFound> {
        self.overlay.fields_at((system.star.id, member)).set_context(spawner, system, member)
    }
}

/// Edits.
impl World {
    /// Changes a star, planet, moon or entity, on top of its earlier edits.
    ///
    /// Values that follow from the changed ones are worked out again, unless they are set too.
    /// Nothing else changes, and no address shifts.
    ///
    /// ```
    /// # use pcg_gen::{Edit, Settings, World};
    /// let mut world = World::new(&Settings::new(42), &[])?;
    /// world.edit(&7.into(), &Edit::new().set("name", "New Hope").set("data.owner", "Ada"))?;
    ///
    /// let (id, _) = world.resolve(&"new hope".parse()?)?;
    /// assert_eq!(world.star(id)?.data().and_then(|data| data.get("owner")), Some(&"Ada".into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn edit(&mut self, address: &Address, edit: &Edit) -> Result<(), EditError> {
        self.edit_all([(address, edit)]).map_err(|refusal| refusal.error)
    }

    /// Makes all of these edits, or none. Only the end result must be possible, so two bodies can
    /// swap names, and whatever [`edits`](Self::edits) lists can be made again in any order.
    pub fn edit_all<'a>(
        &mut self,
        edits: impl IntoIterator<Item = (&'a Address, &'a Edit)>,
    ) -> Result<(), BatchError> {
        save::edit_all(self, &mut edits.into_iter())
    }

    /// Every edited address, in order, with a table of the fields that it has been given.
    pub fn edits(&self) -> impl Iterator<Item = (Address, Value)> {
        self.overlay
            .edits()
            .map(|((id, it), edits)| (self.address(id, it), edits.to_table().into()))
    }

    /// As [`edits`](Self::edits), in one system.
    pub fn edits_in(&self, id: u64) -> impl Iterator<Item = (Address, Value)> {
        let edits = self.overlay.edits_in(id);
        edits.map(|((id, it), edits)| (self.address(id, it), edits.to_table().into()))
    }

    /// A table of the fields that edits have given one address.
    pub fn edits_of(&self, address: &Address) -> Result<Value, NotFound> {
        Ok(self.overlay.edits_at(self.resolve(address)?).to_table().into())
    }

    /// The edited addresses of a system whose edits a patch has left with no body, an impossible
    /// system or a taken name. To make them again, mark them [`unchecked`](Edit::unchecked).
    pub fn stale_edits(&self, id: u64) -> Vec<Address> {
        save::stale_edits(self, id).into_iter().map(|(id, it)| self.address(id, it)).collect()
    }

    /// Makes the changes that `from` has had `since` an earlier clone of it, field by field.
    ///
    /// With [`update`](Self::update), this saves a game's edits and keeps those of other writers.
    /// If the two sets cannot both hold, the world stays as it was.
    pub fn merge_edits(&mut self, from: &Self, since: &Self) -> Result<(), EditError> {
        save::merge_edits(self, from, since).map(|merged| *self = merged)
    }
}

/// Patches, upgrades and merges.
impl World {
    /// Layers packs over this world's tables, to see what they change before adopting them.
    pub fn patch(&self, packs: &[Pack]) -> Result<Patch<'_>, Problems> {
        Patch::of_packs(self, packs)
    }

    /// As [`patch`](Self::patch), onto the newest edition, with `packs` over the result.
    ///
    /// The new tables are a three-way merge: whatever this world has changed in its edition's
    /// tables stays as the world has it, and all else follows the newest edition.
    ///
    /// ```
    /// # use pcg_gen::{Edition, Settings, World};
    /// let old = World::new(&Settings::new(42).edition(Edition::FIRST), &[])?;
    /// assert_eq!(old.upgrade(&[])?.adopt()?.edition(), Edition::NEWEST);
    /// # Ok::<(), pcg_gen::Problems>(())
    /// ```
    pub fn upgrade(&self, packs: &[Pack]) -> Result<Patch<'_>, Problems> {
        Patch::of_upgrade(self, packs)
    }

    /// This world, with some [kept](Self::kept_ids) systems following its present tables.
    pub fn release(&self, ids: impl IntoIterator<Item = u64>) -> Result<Self, Problems> {
        save::release(self, &ids.into_iter().collect())
    }

    /// What differs in a later version of this world, over the first `sample` systems and every
    /// authored, edited, landmark or kept one.
    pub fn changes_to(&self, later: &Self, sample: u64) -> PatchReport {
        save::report(self, later, sample)
    }

    /// Only the [notes](PatchReport::notes) of [`changes_to`](Self::changes_to), which cost little.
    pub fn notes_on(&self, later: &Self) -> Vec<String> {
        save::notes(self, later)
    }

    /// Merges two branches of a world: their edits, tables, landmarks and kept systems.
    ///
    /// Where both change one value differently, the preferred side wins. With none, that is an error.
    pub fn merge(
        base: &Self,
        ours: &Self,
        theirs: &Self,
        prefer: Option<Side>,
    ) -> Result<Merged, MergeError> {
        save::merge([base, ours, theirs], prefer)
    }

    /// As [`merge`](Self::merge), for the files `[base, ours, theirs]`. The result replaces `ours`,
    /// with both sides' comments, unless `check` refuses it.
    pub fn merge_files(
        files: [&Path; 3],
        prefer: Option<Side>,
        check: impl Fn(&Self) -> Result<(), Problems>,
    ) -> Result<Merged, MergeError> {
        save::merge_files(files, prefer, &check)
    }
}

/// The world file.
impl World {
    /// The world as the text of a `world.toml`.
    pub fn to_toml(&self) -> String {
        save::to_toml(self)
    }

    /// As [`to_toml`](Self::to_toml), but with the comments, layout and line ends of an earlier file.
    ///
    /// A comment on something that is no longer there moves to just above `[end]`.
    pub fn to_toml_over(&self, name: &str, earlier: &[u8]) -> Result<String, Problems> {
        save::to_toml_over(self, name, earlier)
    }

    /// Opens the bytes of a world file, with `packs` over its tables. `name` stands for it in errors.
    ///
    /// A file that is cut short, changed or from a newer release is refused.
    pub fn from_toml(name: &str, bytes: &[u8], packs: &[Pack]) -> Result<Self, Problems> {
        save::from_toml(name, bytes, packs)
    }

    /// As [`from_toml`](Self::from_toml), from a file.
    pub fn open(path: impl AsRef<Path>, packs: &[Pack]) -> Result<Self, Problems> {
        save::open(path.as_ref(), packs)
    }

    /// Opens a world file, lets `change` work on the world, and saves the result.
    ///
    /// The file keeps its comments. Other writers, in any process, wait their turn, so no change is
    /// lost. If anything fails, or the process ends part way, the file stays byte for byte as it was.
    ///
    /// ```no_run
    /// # use pcg_gen::{Edit, EditError, World};
    /// let edit = Edit::new().set("population", 4000);
    /// World::update("world.toml", |world| world.edit(&"42.3".parse().unwrap(), &edit))?;
    /// # Ok::<(), EditError>(())
    /// ```
    pub fn update<T, E: From<Problems>>(
        path: impl AsRef<Path>,
        change: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        save::update(path.as_ref(), change)
    }

    /// Writes the world over whatever is at `path`, as safely as [`update`](Self::update) does.
    ///
    /// Edits that another writer has made there are replaced. To keep them, use `update`.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Problems> {
        save::save(self, path.as_ref())
    }
}

impl<'w> Star<'w> {
    /// The world that it is in.
    pub fn world(&self) -> &'w World {
        let source: &dyn Any = self.source;
        source.downcast_ref().expect("only a world makes stars")
    }
}
