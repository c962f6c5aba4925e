//! Animations to clips.

use ::gltf::json::{Animation, animation as json, validation::Checked};

use super::{Error, error::Place, source::Source};
use crate::{Channel, Clip, Interpolation, Property};

/// `node_numbers` is the index in the model of each of the file's nodes.
pub(super) fn import(source: &mut Source, node_numbers: &[usize]) -> Result<Vec<Clip>, Error> {
    puffin::profile_function!();
    let animations = source.root.animations.iter().enumerate();
    animations.map(|(index, animation)| clip(source, Place("animation", index), animation, node_numbers)).collect()
}

fn clip(source: &mut Source, place: Place, animation: &Animation, node_numbers: &[usize]) -> Result<Clip, Error> {
    let mut channels = Vec::new();
    for channel in &animation.channels {
        let (property, width) = match channel.target.path {
            Checked::Valid(json::Property::Translation) => (Property::Translation, 3),
            Checked::Valid(json::Property::Rotation) => (Property::Rotation, 4),
            Checked::Valid(json::Property::Scale) => (Property::Scale, 3),
            Checked::Valid(json::Property::MorphTargetWeights) => (Property::MorphWeights, 1),
            Checked::Invalid => {
                source.warn(format!("{place}: a channel of an unknown property is ignored"));
                continue;
            }
        };
        let node = *place.follow("node", node_numbers, channel.target.node)?;
        let sampler = place.follow("sampler", &animation.samplers, channel.sampler)?;
        let interpolation = match place.known("interpolation", sampler.interpolation)? {
            json::Interpolation::Step => Interpolation::Step,
            json::Interpolation::Linear => Interpolation::Linear,
            json::Interpolation::CubicSpline => Interpolation::CubicSpline,
        };
        let (times, values) = (source.floats(place, sampler.input, 1)?, source.floats(place, sampler.output, width)?);
        let unsound =
            || place.invalid(format!("sampler {} needs rising times, each with a finite value", channel.sampler));
        channels.push(Channel::new(node, property, interpolation, times, values).ok_or_else(unsound)?);
    }
    Ok(Clip::new(animation.name.clone().unwrap_or_default(), channels))
}
