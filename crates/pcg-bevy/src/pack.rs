//! Packs as assets.

use std::sync::Arc;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AsyncReadExt, LoadContext};
use bevy::prelude::*;
use pcg_data::limits::MAX_PACK_BYTES;
use pcg_gen::Pack;

/// A TOML, CSV or TSV file of table rows. Its mistakes are found when a world is made with it.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct PackAsset(pub(crate) Arc<Pack>);

impl From<Pack> for PackAsset {
    fn from(pack: Pack) -> Self {
        Self(Arc::new(pack))
    }
}

/// It claims no extension, so a game's other TOML files keep their loader. The handle's type chooses it.
#[derive(Default, TypePath)]
pub(crate) struct PackLoader;

impl AssetLoader for PackLoader {
    type Asset = PackAsset;
    type Settings = ();
    type Error = std::io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<PackAsset, Self::Error> {
        // One byte past the limit is enough for the pack to be refused.
        let mut bytes = Vec::new();
        reader.take(MAX_PACK_BYTES + 1).read_to_end(&mut bytes).await?;
        let pack = Pack::from_files([(context.path().path().to_string_lossy(), bytes)]);
        pack.notes().iter().for_each(|note| warn!("{note}"));
        Ok(pack.into())
    }
}
