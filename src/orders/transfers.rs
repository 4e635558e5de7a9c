//! Being on ATF's list does not mean that a dealer takes transfers. A supplier that ships to dealers may know.

use futures_util::future::join_all;

use super::inquiry::{Inquiry, patiently};
use crate::{
    catalog::accounts::{Account, Channel, Vault},
    compliance::{self, Cart, Reason, Verdict},
    db::{Db, Rows},
    model::{
        Deadline, Error, Licence, Result, Seconds, SupplierId,
        time::{DAY, MINUTE},
    },
    suppliers::Transfers,
};

const REMEMBERED: Seconds = DAY;

/// A supplier that does not answer blocks nothing. A refused login must not be repeated soon.
const FAILURE_REMEMBERED: Seconds = 15 * MINUTE;

/// By supplier, the recent answers about one dealer.
#[derive(Default)]
pub struct Answers(Vec<(SupplierId, Option<Transfers>)>);

impl Answers {
    pub async fn load(db: &mut Db, licence: &Licence) -> Result<Self> {
        let select = "SELECT supplier_id, answer FROM {transfers} WHERE licence = ? AND expires_at > ?";
        let rows: Vec<(SupplierId, Option<String>)> = db.rows(select, &[&licence.key(), &db.now()]).await?;
        Ok(Self(rows.into_iter().map(|(id, answer)| (id, answer.and_then(|it| it.parse().ok()))).collect()))
    }

    pub fn of(&self, account: &Account) -> Option<Transfers> {
        self.0.iter().find(|(id, _)| *id == account.id).and_then(|(_, answer)| *answer)
    }

    pub fn has_refusal(&self) -> bool {
        self.0.iter().any(|(_, answer)| *answer == Some(Transfers::Refused))
    }

    pub fn unasked<'a>(&self, accounts: &'a [Account]) -> impl Iterator<Item = &'a Account> {
        let is_asked = |account: &Account| self.0.iter().any(|(id, _)| *id == account.id);
        accounts.iter().filter(move |it| it.terms.enabled && it.kind.ordering.knows_dealers && !is_asked(it))
    }
}

/// Asks every supplier that knows, and has not said lately.
pub async fn ask(db: &mut Db, vault: &Vault, licence: &Licence, deadline: Deadline) -> Result<Answers> {
    let (accounts, mut answers) = (Account::all(db).await?, Answers::load(db, licence).await?);
    let asked = join_all(answers.unasked(&accounts).map(async |account| {
        let mut channel = Channel::open(vault, account);
        let answer = match &mut channel {
            Ok(channel) => patiently(deadline, channel.connector.orders().takes_transfers(licence)).await,
            Err(error) => Err(Error::clone(error)),
        };
        (account.id, channel, answer.ok())
    }));
    let mut rows = Rows::default();
    for (supplier, channel, answer) in asked.await {
        if let Ok(mut channel) = channel {
            channel.record(db, &Inquiry::Transfers { licence: licence.clone() }.purpose(None)).await?;
        }
        let expires_at = db.now() + if answer.is_some() { REMEMBERED } else { FAILURE_REMEMBERED };
        rows.push(&[&licence.key(), &supplier, &answer.map(<&str>::from), &expires_at]);
        answers.0.push((supplier, answer));
    }
    db.write_rows("REPLACE INTO {transfers} VALUES ?", &rows).await.map(|()| answers)
}

/// A checkout's last judgement. The owner's copy of a dealer's licence outweighs a supplier's word.
pub async fn verify_cart(db: &mut Db, vault: &Vault, cart: &Cart, deadline: Deadline) -> Result<Verdict> {
    let mut verdict = compliance::check_cart(db, cart).await?;
    if let Some(dealer) = verdict.dealer.as_ref().filter(|dealer| verdict.allowed && !dealer.copy_on_file)
        && let licence = dealer.licensee.licence.clone()
        && ask(db, vault, &licence, deadline).await?.has_refusal()
    {
        verdict.refuse_dealer(&Reason::DealerRefuses { licence });
    }
    Ok(verdict)
}
