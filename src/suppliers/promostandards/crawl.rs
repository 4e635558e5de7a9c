//! The calls that make up each reading of a style.

use std::collections::BTreeSet;

use async_trait::async_trait;

use super::{
    Account,
    client::Operation,
    inventory, lists, media,
    pricing::{self, PriceList, PriceType, Quote},
    product::{self, Product},
    services::Api,
    style::Style,
    values,
};
use crate::{
    model::{Error, Flag, Result, UnixTime, excerpt, time::DAY},
    suppliers::{Crawler, Plan, Range, Reading, Role},
};

#[async_trait(?Send)]
impl Crawler for Account {
    fn plan(&self) -> &Plan {
        &self.settings.plan
    }

    fn serves(&self, role: Role) -> bool {
        match role {
            Role::Catalog => {
                [Api::Product, Api::Inventory, Api::Pricing].iter().any(|api| self.client.has(*api))
            }
            Role::Prices => self.client.has(Api::Pricing),
            Role::Stock => self.client.has(Api::Inventory),
            Role::Deletions | Role::Restrictions | Role::Details => false,
        }
    }

    async fn sellable(&mut self) -> Result<Option<Range>> {
        if !self.client.has(Api::Product) {
            return Ok(None);
        }
        lists::sellable_call(&self.client)?.ask(lists::sellable).await
    }

    async fn changed_since(&mut self, time: UnixTime) -> Result<BTreeSet<String>> {
        let mut styles = BTreeSet::new();
        for operation in [Operation::GetProductDateModified, Operation::GetMediaDateModified] {
            if !self.client.has(operation.api()) {
                continue;
            }
            match lists::changes_call(&self.client, operation, time)?.ask(lists::changes).await {
                Ok(changed) => styles.extend(changed),
                // Pictures can wait for the style's next reading.
                Err(error) if operation.api() == Api::Media || lists::is_unknown_call(&error) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(styles)
    }

    async fn read(&mut self, role: Role, style: &str, memo: &str, now: UnixTime) -> Result<Reading> {
        if values::style_id(style).is_none() {
            return Err(Error::BadFeed(format!("\"{}\" cannot be a product's id", excerpt(style))));
        }
        match role {
            Role::Catalog => self.describe(style, memo, now).await,
            Role::Prices => self.price(style, memo, now).await,
            _ => reading(style, self.count(style).await?),
        }
    }
}

impl Account {
    async fn describe(&mut self, id: &str, memo: &str, now: UnixTime) -> Result<Reading> {
        let Product { mut style, mut expires_at, fob_id } = self.product(id, memo, now).await?;
        if style.title.is_empty() {
            style.title = id.into();
        }
        if self.client.has(Api::Media) {
            match media::call(&self.client, id)?.ask(media::read).await {
                Ok(pictures) => media::illustrate(&mut style, &pictures),
                // Another refusal for each style could lock the account.
                Err(Error::Login(_)) => self.client.give_up(Api::Media),
                Err(error) if lists::is_unknown_call(&error) => {}
                Err(_) => expires_at = expires_at.into_iter().chain([now + DAY]).min(),
            }
        }
        let style = style.with_distinct_labels();
        Ok(Reading { expires_at, memo: fob_id.filter(|_| memo.is_empty()), ..reading(id, style)? })
    }

    async fn product(&self, id: &str, memo: &str, now: UnixTime) -> Result<Product> {
        if self.client.has(Api::Product) {
            return product::call(&self.client, id)?.ask(|body| product::read(body, now)).await;
        }
        let (style, fob_id) = if self.client.has(Api::Inventory) {
            (self.count(id).await?, None)
        } else {
            let (quote, fob_id) = self.quote(id, memo, now).await?;
            (quote.list()?.style, Some(fob_id))
        };
        Ok(Product { style: Style { id: id.into(), ..style }.into_catalog(), expires_at: None, fob_id })
    }

    async fn count(&self, id: &str) -> Result<Style> {
        inventory::call(&self.client, id)?.ask(inventory::read).await
    }

    async fn price(&self, id: &str, memo: &str, now: UnixTime) -> Result<Reading> {
        let (quote, fob_id) = self.quote(id, memo, now).await?;
        if let Quote::NotSoldBlank(_) = quote {
            return Ok(Reading { flag: Some(Flag::Decorated), memo: Some(fob_id), ..Reading::default() });
        }
        let PriceList { mut style, flag, expires_at } = quote.list()?;
        self.clear_packs_counted_as_such(id, &mut style).await?;
        Ok(Reading { flag, expires_at, memo: Some(fob_id), ..reading(id, style)? })
    }

    /// A dozen can be sold as one thing if its stock is in dozens too. Only the inventory service can say so.
    async fn clear_packs_counted_as_such(&self, id: &str, style: &mut Style) -> Result<()> {
        let parts = style.variants.iter_mut().map(|variant| &mut variant.part);
        let packs: Vec<_> = parts.filter(|part| part.flag == Some(Flag::Packed)).collect();
        if packs.is_empty() || !self.client.has(Api::Inventory) {
            return Ok(());
        }
        let units = match self.count(id).await {
            Err(Error::BadFeed(_)) => return Ok(()),
            counted => inventory::units(counted?),
        };
        for part in packs.into_iter().filter(|part| units.get(&part.id.to_uppercase()) == Some(&part.unit)) {
            part.flag = None;
        }
        Ok(())
    }

    /// With the FOB point that it is for.
    async fn quote(&self, id: &str, memo: &str, now: UnixTime) -> Result<(Quote, String)> {
        let mut refused = None;
        if let Some(fob_id) = self.settings.fob_id.clone().or_else(|| values::style_id(memo)) {
            match self.quote_at(id, &fob_id, now).await? {
                // The warehouse of last time may have closed, or may not carry this style.
                quote @ (Quote::UnknownWarehouse(_) | Quote::NoPrices(_))
                    if self.settings.fob_id.is_none() =>
                {
                    refused = Some(quote);
                }
                quote => return Ok((quote, fob_id)),
            }
        }
        let fob_id = pricing::fob_call(&self.client, id)?.ask(pricing::read_fob_id).await?;
        match refused.filter(|_| fob_id == memo) {
            Some(quote) => Ok((quote, fob_id)),
            None => Ok((self.quote_at(id, &fob_id, now).await?, fob_id)),
        }
    }

    async fn quote_at(&self, id: &str, fob_id: &str, now: UnixTime) -> Result<Quote> {
        let ask = async |price_type| {
            pricing::call(&self.client, id, fob_id, price_type)?.ask(|body| pricing::read(body, now)).await
        };
        let quote = ask(self.settings.price_type.unwrap_or(PriceType::Customer)).await?;
        // An account may have prices of its own for only a few styles.
        let is_final =
            quote.has_prices() || matches!(quote, Quote::UnknownWarehouse(_) | Quote::NotSoldBlank(_));
        if is_final || self.settings.price_type.is_some() { Ok(quote) } else { ask(PriceType::Net).await }
    }
}

/// The style keeps the id that was asked for, as a reply may give another.
fn reading(id: &str, style: Style) -> Result<Reading> {
    let (mut rows, mut first_fault) = (Vec::new(), None);
    Style { id: id.into(), ..style }.rows(|_, row| {
        match row {
            Ok(row) => rows.push(row),
            Err(fault) => first_fault = first_fault.take().or(Some(fault)),
        }
        Ok(())
    })?;
    match first_fault {
        Some(fault) if rows.is_empty() => Err(Error::BadFeed(format!("no part can be read: {fault}"))),
        _ => Ok(Reading { rows, ..Reading::default() }),
    }
}
