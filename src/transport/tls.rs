use std::sync::Arc;

use rustls::{
    ClientConfig, RootCertStore,
    pki_types::{CertificateDer, pem::PemObject},
};

use super::Endpoint;
use crate::model::{Error, Result};

/// Certificates are always checked. The config remembers sessions, which FTPS data connections must resume.
#[expect(deprecated, reason = "ring lacks post-quantum key exchange, but needs only a C compiler to build")]
pub fn config(endpoint: &Endpoint) -> Result<ClientConfig> {
    let mut roots = RootCertStore { roots: webpki_roots::TLS_SERVER_ROOTS.to_vec() };
    if let Some(file) = &endpoint.ca_file {
        let unreadable = |error| Error::Input(format!("the certificate file {file} is unreadable: {error}"));
        let certificates = CertificateDer::pem_file_iter(file).map_err(unreadable)?;
        roots.add_parsable_certificates(certificates.collect::<Result<Vec<_>, _>>().map_err(unreadable)?);
    }
    Ok(ClientConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()))
        .with_safe_default_protocol_versions()
        .map_err(|error| endpoint.failure(error))?
        .with_root_certificates(roots)
        .with_no_client_auth())
}
