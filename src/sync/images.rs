//! The pictures that listed products have yet to be given.

use crate::{
    catalog::accounts::Vault,
    db::Db,
    model::{Deadline, Options, Result},
};

pub async fn claim(_db: &mut Db, _vault: &Vault, _options: Options, _deadline: Deadline) -> Result<Vec<u8>> {
    Ok(Vec::new())
}

pub async fn finish(_db: &mut Db, _results: Options) -> Result<()> {
    Ok(())
}
