//! `Supplyline\Engine`. Each method reads its arguments, makes one call, and converts the answer.

use std::{path::Path, time::Duration};

use ext_php_rs::{boxed::ZBox, prelude::*, types::ZendHashTable};
use serde::Serialize;

use super::{
    call,
    convert::{self, options as read},
};
use crate::{
    audit,
    catalog::{
        Filter,
        accounts::{self, Vault},
        browse, explain,
        listings::{
            create::{self, Mode},
            inbox::{self, Event},
            link, publish,
            standing::{self, StandingRule},
            unlist, view,
        },
        rules,
        settings::Settings,
    },
    compliance::{self, Cart, dealers, regulated, search},
    db::{
        DatabaseConfig, Db,
        outbox::{self, Topic},
    },
    gaps::{full_list, locations, lookup, reorder, sweep},
    model::{Deadline, Error, Options, Result},
    orders::{self, Site, actions, dispatch, email, inquiry, intake, live, tariff, transfers},
    sync::{self, download::Upload, images, licensees, probe, quarantine, status, whole},
};

type Array = PhpResult<ZBox<ZendHashTable>>;
type Given<'a> = Option<&'a ZendHashTable>;

/// Inside PHP's usual limit of 30 s.
const DEFAULT_BUDGET: Duration = Duration::from_secs(25);
const MAX_BUDGET: Duration = Duration::from_secs(24 * 60 * 60);

const GAPS_BUDGET: Duration = Duration::from_secs(5);

const DEFAULT_DEALERS: usize = 20;
const DEFAULT_GAPS: usize = 100;
const DEFAULT_PAGE: usize = 1000;
const MAX_PAGE: usize = 10_000;

#[php_class]
#[php(name = "Supplyline\\Engine")]
pub struct Engine {
    database: DatabaseConfig,
    vault: Vault,
    site: Site,
}

#[php_impl]
impl Engine {
    /// Nothing is connected until a method is called.
    pub fn __construct(config: &ZendHashTable) -> PhpResult<Self> {
        let mut config = read(Some(config))?;
        let vault = Vault {
            key: config.take_secret("key")?,
            configured: config.take_secret("credentials")?.unwrap_or_default(),
        };
        let site = config.take("site")?.unwrap_or_default();
        let password = config.take_secret("password")?.unwrap_or_default();
        let database = DatabaseConfig { password, ..config.parse()? };
        database.validate()?;
        Ok(Self { database, vault, site })
    }

    pub fn suppliers(&self) -> Array {
        self.ask(async |db| accounts::edit::list(db, &self.vault).await)
    }

    #[expect(clippy::unused_self, reason = "PHP finds it beside the other supplier methods")]
    pub fn supplier_kinds(&self) -> Array {
        convert::array(&accounts::edit::kinds())
    }

    pub fn test_supplier(&self, name: &str) -> Array {
        self.work(None, async |db, _, deadline| probe::probe(db, &self.vault, name, deadline).await)
    }

    pub fn fetch_sample(&self, supplier: &str, path: &str) -> PhpResult<()> {
        let deadline = Deadline::after(DEFAULT_BUDGET);
        self.call(async |db| whole::save(db, &self.vault, supplier, Path::new(path), deadline).await)
    }

    pub fn add_supplier(&self, name: &str, settings: &ZendHashTable) -> PhpResult<()> {
        let settings = read(Some(settings))?;
        self.call(async |db| accounts::edit::add(db, &self.vault, name, settings).await)
    }

    pub fn update_supplier(&self, name: &str, settings: &ZendHashTable) -> PhpResult<()> {
        let settings = read(Some(settings))?;
        self.call(async |db| accounts::edit::update(db, &self.vault, name, settings).await)
    }

    pub fn remove_supplier(&self, name: &str) -> PhpResult<()> {
        self.call(async |db| {
            regulated::keep_supplier(db, name).await?;
            accounts::edit::remove(db, &self.vault, name).await
        })
    }

    pub fn sync(&self, options: Option<&ZendHashTable>) -> Array {
        self.work(options, async |db, mut options, deadline| {
            let as_of = options.take("as_of")?;
            let upload = options.take("file")?.map(|path| Upload { path, as_of });
            let mut request: sync::Request = options.parse()?;
            request.upload = upload;
            let report = sync::sync(db, &self.vault, &request, deadline).await?;
            compliance::fallback::leave_word(db).await.map(|()| report)
        })
    }

    pub fn publish(&self, options: Option<&ZendHashTable>) -> Array {
        self.work(options, async |db, options, deadline| {
            options.finish()?;
            publish::publish(db, deadline).await
        })
    }

    pub fn status(&self, options: Option<&ZendHashTable>) -> Array {
        let census = read(options)?.parse()?;
        self.ask(async |db| {
            let mut status = status::status(db, census).await?;
            status.add(orders::view::problems(db, &self.site).await?);
            status.add(compliance::problems(db, census).await?);
            Ok(status)
        })
    }

    pub fn claim_images(&self, options: Option<&ZendHashTable>) -> Array {
        self.work(options, async |db, options, deadline| {
            images::claim(db, &self.vault, options, deadline).await
        })
    }

    pub fn finish_images(&self, results: &ZendHashTable) -> PhpResult<()> {
        let results = read(Some(results))?;
        self.call(async |db| images::finish(db, results).await)
    }

    pub fn quarantined(&self, options: Option<&ZendHashTable>) -> Array {
        self.page(options, async |db, options, limit| quarantine::list(db, &options.parse()?, limit).await)
    }

    pub fn accept_quarantined(&self, options: Option<&ZendHashTable>) -> PhpResult<u64> {
        let selection = read(options)?.parse()?;
        self.call(async |db| quarantine::accept(db, &selection).await)
    }

    pub fn offers(&self, options: Option<&ZendHashTable>) -> Array {
        self.page(options, async |db, mut options, limit| {
            let after: String = options.take("after")?.unwrap_or_default();
            browse::offers(db, &options.parse()?, &after, limit).await
        })
    }

    pub fn labels(&self, filter: Option<&ZendHashTable>) -> Array {
        let filter = read(filter)?.parse()?;
        self.ask(async |db| browse::labels(db, &filter).await)
    }

    pub fn explain_product(&self, product: u64) -> PhpResult<Option<ZBox<ZendHashTable>>> {
        self.call(async |db| explain::product(db, product).await)?.as_ref().map(convert::array).transpose()
    }

    pub fn count_items(&self, filter: Option<&ZendHashTable>) -> PhpResult<u64> {
        let filter: Filter = read(filter)?.parse()?;
        self.call(async |db| filter.count(db).await)
    }

    pub fn settings(&self) -> Array {
        self.ask(Settings::load)
    }

    pub fn update_settings(&self, settings: &ZendHashTable) -> Array {
        let settings = read(Some(settings))?;
        self.ask(async |db| Settings::update(db, settings).await)
    }

    pub fn rules(&self) -> Array {
        self.ask(rules::list)
    }

    pub fn add_rule(&self, rule: &ZendHashTable) -> PhpResult<u64> {
        let rule = read(Some(rule))?.parse()?;
        self.call(async |db| rules::add(db, &rule).await)
    }

    pub fn preview_rule(&self, rule: &ZendHashTable) -> Array {
        let rule = read(Some(rule))?.parse()?;
        self.ask(async |db| explain::rule(db, &rule).await)
    }

    pub fn remove_rule(&self, id: u64) -> PhpResult<()> {
        self.call(async |db| rules::remove(db, id).await)
    }

    pub fn list_products(&self, options: Option<&ZendHashTable>) -> Array {
        self.work(options, async |db, mut options, deadline| {
            let after = options.take("after")?.unwrap_or_default();
            let mode = Mode {
                draft: options.flag("draft")?,
                include_removed: options.flag("include_removed")?,
                dry_run: options.flag("dry_run")?,
            };
            create::list(db, &options.parse()?, after, mode, deadline).await
        })
    }

    pub fn link_products(&self, options: Option<&ZendHashTable>) -> Array {
        self.work(options, async |db, options, deadline| link::link(db, &options.parse()?, deadline).await)
    }

    pub fn listings(&self, options: Option<&ZendHashTable>) -> Array {
        self.page(options, async |db, mut options, limit| {
            let after = options.take("after")?.unwrap_or_default();
            view::listings(db, &options.parse()?, after, limit).await
        })
    }

    pub fn lock_prices(&self, products: Vec<u64>) -> PhpResult<()> {
        self.request(products, Event::PriceLocked)
    }

    pub fn release_prices(&self, products: Vec<u64>) -> PhpResult<()> {
        self.request(products, Event::PriceReleased)
    }

    pub fn confirm_prices(&self, products: Vec<u64>) -> PhpResult<()> {
        self.request(products, Event::PriceConfirmed)
    }

    pub fn count_shelf(&self, product: u64, units: u32) -> PhpResult<()> {
        self.request(vec![product], Event::ShelfCounted { units })
    }

    pub fn unlist(&self, products: Vec<u64>) -> PhpResult<()> {
        self.request(products, Event::Unlisted)
    }

    pub fn unlist_products(&self, options: Option<&ZendHashTable>) -> Array {
        self.work(options, async |db, mut options, _| {
            let after: String = options.take("after")?.unwrap_or_default();
            let batch = unlist::next_batch(db, options.parse()?, &after).await?;
            inbox::request(db, &batch.products, Event::Unlisted).await.map(|()| batch)
        })
    }

    pub fn standing_rules(&self) -> Array {
        self.ask(standing::list)
    }

    pub fn add_standing_rule(&self, options: &ZendHashTable) -> PhpResult<u64> {
        let mut options = read(Some(options))?;
        let rule = StandingRule { draft: options.flag("draft")?, filter: options.parse()? };
        self.call(async |db| standing::add(db, &rule).await)
    }

    pub fn remove_standing_rule(&self, id: u64) -> PhpResult<()> {
        self.call(async |db| standing::remove(db, id).await)
    }

    pub fn check_stock(&self, cart: &ZendHashTable) -> Array {
        let deadline = Deadline::after(live::BUDGET);
        let cart: Vec<live::Wanted> = read(Some(cart))?.into_list()?;
        self.ask(async |db| live::check_stock(db, &self.vault, &cart, deadline).await)
    }

    pub fn save_order(&self, order: &ZendHashTable) -> PhpResult<()> {
        let order = read(Some(order))?.parse()?;
        self.call(async |db| intake::save_given(db, order).await)
    }

    pub fn dispatch(&self, options: Option<&ZendHashTable>) -> Array {
        self.work(options, async |db, options, deadline| {
            options.finish()?;
            dispatch::dispatch(db, &self.vault, &self.site, deadline).await
        })
    }

    pub fn purchase_orders(&self, options: Option<&ZendHashTable>) -> Array {
        self.page(options, async |db, mut options, limit| {
            let after = options.take("after")?.unwrap_or_default();
            orders::view::purchases(db, &options.parse()?, after, limit).await
        })
    }

    pub fn order_profit(&self, order: u64) -> Array {
        self.ask(async |db| orders::profit::profit(db, order).await)
    }

    pub fn act_on_purchase_order(
        &self,
        number: &str,
        action: &str,
        details: Option<&ZendHashTable>,
    ) -> PhpResult<u64> {
        let mut details = read(details)?;
        details.0.insert("action".into(), action.into());
        let action = details.parse()?;
        self.call(async |db| actions::act(db, &self.vault, &self.site, number, action).await)
    }

    /// The owner's choice of dealer, as it is to be recorded on an order.
    pub fn check_dealer(&self, dealer: &str) -> PhpResult<String> {
        self.call(async |db| dealers::owners_choice(db, dealer).await)
    }

    /// Whether it is too late to change an order's dealer.
    pub fn is_dealer_settled(&self, order: u64) -> PhpResult<bool> {
        self.call(async |db| actions::is_dealer_settled(db, order).await)
    }

    /// All that is to be frozen on an order, of a dealer whom a buyer in `state` may choose.
    pub fn dealer(&self, choice: &str, state: Option<String>) -> Array {
        self.ask(async move |db| dealers::require(db, choice, state.as_deref()).await)
    }

    pub fn search_dealers(&self, options: &ZendHashTable) -> Array {
        let mut options = read(Some(options))?;
        let (limit, request) = (limit(&mut options, DEFAULT_DEALERS)?, options.parse()?);
        self.ask(async |db| search::search(db, &request, limit).await)
    }

    pub fn recorded_dealers(&self) -> Array {
        self.ask(dealers::recorded)
    }

    pub fn record_dealer(&self, licence: &str, record: &ZendHashTable) -> PhpResult<()> {
        let record = read(Some(record))?.parse()?;
        self.call(async |db| dealers::record(db, licence, &record).await)
    }

    pub fn import_dealers(&self, path: &str, options: Option<&ZendHashTable>) -> Array {
        self.work(options, async |db, options, deadline| {
            licensees::import(db, Path::new(path), &options.parse()?, deadline).await
        })
    }

    pub fn check_cart(&self, cart: &ZendHashTable) -> Array {
        let (mut cart, deadline) = (read(Some(cart))?, Deadline::after(live::BUDGET));
        let (verify, cart): (bool, Cart) = (cart.flag("verify")?, cart.parse()?);
        self.ask(async |db| {
            if verify {
                transfers::verify_cart(db, &self.vault, &cart, deadline).await
            } else {
                compliance::check_cart(db, &cart).await
            }
        })
    }

    pub fn shipping_rate(&self, cart: &ZendHashTable, tariff: &ZendHashTable) -> Array {
        let (cart, tariff) = (read(Some(cart))?.parse()?, read(Some(tariff))?.parse()?);
        self.ask(async |db| tariff::rate(db, cart, &tariff).await)
    }

    pub fn shipping_rules(&self) -> Array {
        self.ask(compliance::rules::list)
    }

    pub fn add_shipping_rule(&self, rule: &ZendHashTable) -> PhpResult<u64> {
        let rule = read(Some(rule))?.parse()?;
        self.call(async |db| compliance::rules::add(db, rule).await)
    }

    /// Marks a product that the owner has copied as whatever the original is.
    pub fn inherit_marks(&self, copy: u64, original: u64) -> PhpResult<()> {
        self.call(async |db| compliance::copies::inherit_marks(db, copy, original).await)
    }

    pub fn remove_shipping_rule(&self, id: u64) -> PhpResult<()> {
        self.call(async |db| compliance::rules::remove(db, id).await)
    }

    pub fn shipping_settings(&self) -> Array {
        self.ask(compliance::settings::Settings::load)
    }

    pub fn update_shipping_settings(&self, settings: &ZendHashTable) -> Array {
        let settings = read(Some(settings))?;
        self.ask(async |db| compliance::settings::Settings::update(db, settings).await)
    }

    pub fn resume_ordering(&self) -> PhpResult<()> {
        self.call(async |db| self.site.make_original(db).await)
    }

    pub fn claim_order_email(&self) -> PhpResult<Option<ZBox<ZendHashTable>>> {
        self.call(async |db| email::claim(db, &self.vault, &self.site).await)?
            .as_ref()
            .map(convert::array)
            .transpose()
    }

    pub fn finish_order_email(&self, number: &str, sent: bool) -> PhpResult<()> {
        self.call(async |db| email::finish(db, &self.vault, &self.site, number, sent).await)
    }

    pub fn locations(&self) -> Array {
        self.ask(async |db| {
            let accounts = accounts::Account::all(db).await?;
            locations::all(db, &accounts).await
        })
    }

    pub fn stock_gaps(&self, location: &str, options: Option<&ZendHashTable>) -> Array {
        let mut options = read(options)?;
        let budget = budget(&mut options, GAPS_BUDGET)?;
        let request = gaps_request(location, options)?;
        let deadline = Deadline::after(budget);
        let answer = call::with_connection(&self.database, budget, async |db| {
            lookup::stock_gaps(db, &request, deadline).await
        });
        // A caller's own menu needs no database at all.
        let answer = answer
            .or_else(|cause| request.menu.map(|menu| lookup::Answer::menu_only(menu, &cause)).ok_or(cause))?;
        let mut array = convert::array(&answer)?;
        array.insert("menu", convert::array(&answer.menu)?)?;
        Ok(array)
    }

    pub fn gaps(&self, location: &str, options: Option<&ZendHashTable>) -> Array {
        self.work(options, async |db, options, deadline| {
            lookup::page(db, &gaps_request(location, options)?, deadline).await
        })
    }

    pub fn sweep(&self, options: Option<&ZendHashTable>) -> Array {
        let mut options = read(options)?;
        let (limit, request) = (limit(&mut options, DEFAULT_PAGE)?, options.parse()?);
        match call::with_database(&self.database, DEFAULT_BUDGET, async |db| {
            sweep::sweep(db, &request, limit).await
        }) {
            Err(cause @ Error::Database(_)) => convert::array(&sweep::Sweep::unavailable(&cause)),
            other => convert::array(&other?),
        }
    }

    pub fn reorder(&self, options: Option<&ZendHashTable>) -> Array {
        self.work(options, async |db, options, _| {
            reorder::reorder(db, &self.vault, &self.site, options.parse()?).await
        })
    }

    pub fn full_list(&self, supplier: &str, path: &str, options: Option<&ZendHashTable>) -> Array {
        self.work(options, async |db, mut options, deadline| {
            let wait = options
                .take("wait")?
                .map(Duration::from_secs)
                .map(|wait| Deadline::after(wait.min(deadline.remaining())));
            options.finish()?;
            let give_up = wait.unwrap_or(deadline.share(0.5));
            full_list::full_list(
                db,
                &self.vault,
                full_list::Request { supplier, path: Path::new(path), give_up, deadline },
            )
            .await
        })
    }

    pub fn audit_log(&self, options: Option<&ZendHashTable>) -> Array {
        self.page(options, async |db, mut options, limit| {
            let after = options.take("after")?;
            audit::log::list(db, &options.parse()?, after, limit).await
        })
    }

    pub fn audit_call(&self, id: u64) -> Array {
        self.ask(async |db| audit::log::show(db, id).await)
    }

    pub fn replay_call(&self, id: u64) -> Array {
        self.work(None, async |db, _, deadline| inquiry::replay(db, &self.vault, id, deadline).await)
    }

    pub fn audit_report(&self, filter: Option<&ZendHashTable>) -> Array {
        let filter = read(filter)?.parse()?;
        self.ask(async |db| {
            let settings = Settings::load(db).await?;
            audit::report::report(db, &filter, settings.lookup_minutes.into(), settings.staff_rate).await
        })
    }

    pub fn erase_personal_data(&self, order: u64) -> PhpResult<u64> {
        self.call(async |db| orders::view::erase_personal_data(db, order).await)
    }

    pub fn claim_messages(&self, topic: &str, limit: u32) -> Array {
        let topic = topic.parse().map_err(|_| Error::Input(format!("there is no topic \"{topic}\"")))?;
        self.ask(async |db| {
            // A copy of the site writes to no one.
            let is_muted = matches!(topic, Topic::Alert | Topic::Orders) && self.site.is_copy(db).await?;
            if is_muted { Ok(Vec::new()) } else { outbox::claim(db, topic, limit).await }
        })
    }

    pub fn finish_messages(&self, delivered: Vec<u64>, untouched: Vec<u64>) -> PhpResult<()> {
        self.call(async move |db| outbox::finish(db, &delivered, &untouched).await)
    }
}

impl Engine {
    fn call<T>(&self, work: impl AsyncFnOnce(&mut Db) -> Result<T>) -> PhpResult<T> {
        Ok(call::with_database(&self.database, DEFAULT_BUDGET, work)?)
    }

    fn ask<T: Serialize>(&self, work: impl AsyncFnOnce(&mut Db) -> Result<T>) -> Array {
        convert::array(&self.call(work)?)
    }

    /// For long work, which takes a `budget` in seconds.
    fn work<T: Serialize>(
        &self,
        options: Given,
        work: impl AsyncFnOnce(&mut Db, Options, Deadline) -> Result<T>,
    ) -> Array {
        let mut options = read(options)?;
        let budget = budget(&mut options, DEFAULT_BUDGET)?;
        let deadline = Deadline::after(budget);
        let answer =
            call::with_database(&self.database, budget, async |db| work(db, options, deadline).await);
        call::give_back_memory();
        convert::array(&answer?)
    }

    /// For lists, which take a `limit`.
    fn page<T: Serialize>(
        &self,
        options: Given,
        work: impl AsyncFnOnce(&mut Db, Options, usize) -> Result<T>,
    ) -> Array {
        let mut options = read(options)?;
        let limit = limit(&mut options, DEFAULT_PAGE)?;
        self.ask(async |db| work(db, options, limit).await)
    }

    fn request(&self, products: Vec<u64>, event: Event) -> PhpResult<()> {
        self.call(async move |db| inbox::request(db, &products, event).await)
    }
}

fn gaps_request(location: &str, mut options: Options) -> Result<lookup::Request> {
    Ok(lookup::Request {
        location: location.into(),
        limit: limit(&mut options, DEFAULT_GAPS)?,
        menu: options.take("menu")?,
        why: options.take("why")?,
        after: options.take("after")?.unwrap_or_default(),
        filter: options.parse()?,
    })
}

fn budget(options: &mut Options, default: Duration) -> Result<Duration> {
    let budget = options.take("budget")?.map_or(Ok(default), Duration::try_from_secs_f64);
    Ok(budget.map_err(|_| Error::Input("budget: give a number of seconds".into()))?.min(MAX_BUDGET))
}

fn limit(options: &mut Options, default: usize) -> Result<usize> {
    let limit =
        Some(options.take("limit")?.unwrap_or(default)).filter(|limit| (1..=MAX_PAGE).contains(limit));
    limit.ok_or_else(|| Error::Input(format!("limit: give a number from 1 to {MAX_PAGE}")))
}
