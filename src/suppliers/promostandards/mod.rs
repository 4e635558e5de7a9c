//! `PromoStandards`: a SOAP service for each job, each at its own address and version.
