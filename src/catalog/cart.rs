//! Price breaks and minimum quantities, as a cart sees them.

use crate::{
    db::Db,
    model::{Options, Result},
};

pub async fn terms(_db: &mut Db, _cart: Options) -> Result<Vec<u8>> {
    Ok(Vec::new())
}
