//! A copy of a product has neither its listing nor its barcode, and the used gun that it stands for is still a gun.

use super::{
    cart::judge_products,
    goods::Goods,
    judge::LineVerdict,
    reason::Reason,
    rules::{self, Effect, Rule},
};
use crate::{
    db::Db,
    model::{ProductId, Result},
};

/// They are ordinary marks, which the owner can see and remove.
pub async fn inherit_marks(db: &mut Db, copy: ProductId, original: ProductId) -> Result<()> {
    let lines = judge_products(db, &[original, copy]).await?;
    let [original, copied] = lines.as_slice() else { return Ok(()) };
    for effect in marks(original).filter(|effect| marks(copied).all(|had| had != *effect)) {
        rules::add(db, Rule { effect: Some(effect), product: Some(copy), ..Rule::default() }).await?;
    }
    Ok(())
}

fn marks(line: &LineVerdict) -> impl Iterator<Item = Effect> {
    line.goods.iter().map(|goods| match goods {
        Goods::Firearms if line.holds.contains(&Reason::Nfa) => Effect::Nfa,
        Goods::Firearms => Effect::Dealer,
        Goods::Ammunition => Effect::Ammunition,
        Goods::Magazines => Effect::Magazines,
    })
}
