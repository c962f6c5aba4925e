//! How a server is known again.

use std::fmt;
use std::str::FromStr;

use quinn::rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer};
use ring::digest::{SHA256, digest};

use super::Error;

const SIGNATURE: &[u8] = b"Sconce server identity 1\n";

/// A certificate that a server has signed for itself, and its private key.
#[derive(Clone)]
pub struct Identity {
    certificate: Vec<u8>,
    key: Vec<u8>,
}

/// The SHA-256 of a certificate. As text it is 64 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint([u8; 32]);

impl Identity {
    /// One that no other server has.
    pub fn generate() -> Result<Self, Error> {
        let made = rcgen::generate_simple_self_signed([super::config::SERVER_NAME.into()]);
        let made = made.map_err(|error| Error::Identity(error.to_string()))?;
        Ok(Self { certificate: made.cert.der().to_vec(), key: made.signing_key.serialize_der() })
    }

    /// A line that names the format, the certificate's length as four bytes, the certificate, and the key, which
    /// makes these bytes a secret.
    pub fn to_bytes(&self) -> Vec<u8> {
        [SIGNATURE, &(self.certificate.len() as u32).to_le_bytes(), &self.certificate, &self.key].concat()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, and checks that the key is the certificate's.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let parts = || {
            let (length, rest) = bytes.strip_prefix(SIGNATURE)?.split_first_chunk()?;
            rest.split_at_checked(u32::from_le_bytes(*length) as usize)
        };
        let (certificate, key) = parts().ok_or_else(|| Error::Identity("it is cut short or of another kind".into()))?;
        let identity = Self { certificate: certificate.into(), key: key.into() };
        super::config::server(&identity).map(|_| identity)
    }

    /// What clients will pin.
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.certificate)
    }

    pub(super) fn to_der(&self) -> (CertificateDer<'static>, PrivatePkcs8KeyDer<'static>) {
        (self.certificate.clone().into(), self.key.clone().into())
    }
}

impl Fingerprint {
    pub(super) fn of(certificate: &[u8]) -> Self {
        Self(digest(&SHA256, certificate).as_ref().try_into().expect("SHA-256 gives 32 bytes"))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(formatter, "{byte:02x}"))
    }
}

impl FromStr for Fingerprint {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let digits: Option<Vec<_>> = text.chars().map(|digit| digit.to_digit(16)).collect();
        let digits = digits.filter(|digits| digits.len() == 64);
        let digits = digits.ok_or_else(|| Error::Identity("a fingerprint is 64 hexadecimal digits".into()))?;
        Ok(Self(std::array::from_fn(|byte| (digits[2 * byte] << 4 | digits[2 * byte + 1]) as u8)))
    }
}
