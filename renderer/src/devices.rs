//! The machine's Vulkan devices, and the choice among them.

use std::fmt;

use crate::gpu::{Adapter, Instance};
use crate::{Error, Result};

/// A Vulkan device.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeviceInfo {
    /// As its driver gives it.
    pub name: String,
    /// What sort of device it is.
    pub kind: DeviceKind,
    /// The driver's name and version.
    pub driver: String,
    /// Such as "1.3".
    pub vulkan_version: String,
    /// Why the renderer cannot use it, if it cannot.
    pub problem: Option<String>,
}

/// The sorts of device, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum DeviceKind {
    /// A GPU with memory of its own.
    Discrete,
    /// A GPU that shares the processor's memory.
    Integrated,
    /// A virtual GPU, or one that does not say.
    Other,
    /// The processor, standing in for a GPU.
    Software,
}

impl fmt::Display for DeviceKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Discrete => "discrete",
            Self::Integrated => "integrated",
            Self::Other => "other",
            Self::Software => "software",
        })
    }
}

/// Every Vulkan device, usable or not, in the order that [`Options::device`](crate::Options::device) counts them.
pub fn devices() -> Result<Vec<DeviceInfo>> {
    match Instance::new(&[], false) {
        Ok(instance) => Ok(Adapter::all(&instance, None)?.into_iter().map(|adapter| adapter.info).collect()),
        Err(Error::NoDevice { .. }) => Ok(Vec::new()),
        Err(error) => Err(error),
    }
}

/// The index of the best usable device, among those that match `wanted` if there is one.
pub(crate) fn choose(devices: &[DeviceInfo], wanted: Option<&str>) -> Result<usize> {
    // A number is an index if there is such a device, and else part of a name, as "4090" is.
    let wanted_index = wanted.and_then(|wanted| wanted.parse().ok()).filter(|&index: &usize| index < devices.len());
    let matches = |index: usize| match (wanted_index, wanted) {
        (Some(wanted), _) => index == wanted,
        (None, Some(wanted)) => devices[index].name.to_lowercase().contains(&wanted.to_lowercase()),
        (None, None) => true,
    };
    let usable = (0..devices.len()).filter(|&index| devices[index].problem.is_none() && matches(index));
    usable.min_by_key(|&index| devices[index].kind).ok_or_else(|| match wanted {
        Some(wanted) => Error::NoSuchDevice { wanted: wanted.to_owned(), devices: devices.to_vec() },
        None => Error::NoDevice { passed_over: devices.to_vec() },
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn machine() -> Vec<DeviceInfo> {
        let device = |name: &str, kind, problem: Option<&str>| DeviceInfo {
            name: name.into(),
            kind,
            driver: String::new(),
            vulkan_version: "1.3".into(),
            problem: problem.map(Into::into),
        };
        vec![
            device("llvmpipe", DeviceKind::Software, None),
            device("Old Card", DeviceKind::Discrete, Some("it cannot trace rays")),
            device("Small Chip", DeviceKind::Integrated, None),
            device("Big Card 4090", DeviceKind::Discrete, None),
        ]
    }

    #[test]
    fn discrete_beats_integrated_beats_software_among_those_that_trace() {
        assert_eq!(choose(&machine(), None).unwrap(), 3);
        assert_eq!(choose(&machine()[..3], None).unwrap(), 2);
        assert_eq!(choose(&machine()[..2], None).unwrap(), 0);
    }

    #[test]
    fn an_override_is_an_index_or_part_of_a_name() {
        for (wanted, index) in [("0", 0), ("CHIP", 2), ("4090", 3), ("card", 3)] {
            assert_eq!(choose(&machine(), Some(wanted)).unwrap(), index);
        }
    }

    #[test]
    fn a_refusal_says_why_each_device_will_not_do() {
        for error in [choose(&machine()[1..2], None), choose(&machine(), Some("old"))] {
            assert!(error.unwrap_err().to_string().contains("Old Card: it cannot trace rays"));
        }
    }
}
