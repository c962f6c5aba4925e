//! Typed lists out of buffers: packed, interleaved, normalised or sparse.

use ::gltf::json::{
    Accessor, Index,
    accessor::{ComponentType, sparse::Sparse},
    buffer::View,
};

use super::{
    Error,
    error::Place,
    source::{Source, slice},
};

/// How the elements of a list are stored.
#[derive(Clone, Copy)]
struct Layout {
    component: ComponentType,
    /// Components in an element.
    width: usize,
    count: u64,
}

impl Source<'_> {
    /// The elements of an accessor, each of which must have `N` components.
    pub fn vectors<const N: usize, V: From<[f32; N]>>(
        &mut self,
        user: Place,
        index: Index<Accessor>,
    ) -> Result<Vec<V>, Error> {
        Ok(self.floats(user, index, N)?.as_chunks().0.iter().map(|&element| element.into()).collect())
    }

    /// The components of an accessor end to end. Each element must have `width` of them.
    pub fn floats(&mut self, user: Place, index: Index<Accessor>, width: usize) -> Result<Vec<f32>, Error> {
        let normalized = user.follow("accessor", &self.root.accessors, index)?.normalized;
        self.components(user, index, width, |component, bytes| float(component, normalized, bytes))
    }

    /// The components of an accessor of unsigned integers, end to end.
    pub fn integers(&mut self, user: Place, index: Index<Accessor>, width: usize) -> Result<Vec<u32>, Error> {
        use ComponentType::{U8, U16, U32};
        if !matches!(self.layout(user, index)?.component, U8 | U16 | U32) {
            return Err(user.invalid(format!("accessor {index} must hold unsigned integers")));
        }
        self.components(user, index, width, |_, bytes| unsigned(bytes))
    }

    /// How many components each element of an accessor has.
    pub fn width(&self, user: Place, index: Index<Accessor>) -> Result<usize, Error> {
        Ok(self.layout(user, index)?.width)
    }

    fn layout(&self, user: Place, index: Index<Accessor>) -> Result<Layout, Error> {
        let accessor = user.follow("accessor", &self.root.accessors, index)?;
        let place = Place("accessor", index.value());
        Ok(Layout {
            component: place.known("component type", accessor.component_type)?.0,
            width: place.known("type", accessor.type_)?.multiplicity(),
            count: accessor.count.0,
        })
    }

    fn components<T: Copy + Default>(
        &mut self,
        user: Place,
        index: Index<Accessor>,
        width: usize,
        convert: impl Fn(ComponentType, &[u8]) -> T,
    ) -> Result<Vec<T>, Error> {
        let accessor = user.follow("accessor", &self.root.accessors, index)?;
        let (place, layout) = (Place("accessor", index.value()), self.layout(user, index)?);
        if layout.width != width {
            let found = layout.width;
            return Err(user.invalid(format!("accessor {index} has {found} numbers an element, and needs {width}")));
        }
        if layout.count == 0 {
            return Err(place.invalid("it has no elements"));
        }
        let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
        // Looked at before it is paid for, so that a wrong count is reported as that.
        accessor.buffer_view.map(|view| self.elements(place, view, offset, layout).map(drop)).transpose()?;
        self.geometry_budget.spend::<T>(layout.count.saturating_mul(width as u64))?;

        let mut all = vec![T::default(); layout.count as usize * width];
        let fill = |slot: &mut [T], element: &[u8]| {
            for (value, bytes) in slot.iter_mut().zip(element.chunks_exact(layout.component.size())) {
                *value = convert(layout.component, bytes);
            }
        };
        if let Some(view) = accessor.buffer_view {
            let elements = self.elements(place, view, offset, layout)?;
            all.chunks_exact_mut(width).zip(elements).for_each(|(slot, element)| fill(slot, element));
        }
        if let Some(sparse) = &accessor.sparse {
            for (at, element) in self.replacements(place, sparse, layout)? {
                let slot = all.chunks_exact_mut(width).nth(at as usize);
                fill(slot.ok_or_else(|| place.invalid(format!("its sparse index {at} is past its end")))?, element);
            }
        }
        Ok(all)
    }

    /// The elements that a sparse accessor replaces, each with its index.
    fn replacements(
        &self,
        place: Place,
        sparse: &Sparse,
        layout: Layout,
    ) -> Result<impl Iterator<Item = (u32, &[u8])>, Error> {
        let (Sparse { indices, values, .. }, count) = (sparse, sparse.count.0);
        if count > layout.count {
            return Err(place.invalid("it has more sparse elements than elements"));
        }
        let component = place.known("sparse index type", indices.component_type)?.0;
        let index_layout = Layout { component, width: 1, count };
        let indices = self.elements(place, indices.buffer_view, indices.byte_offset.0, index_layout)?;
        let values = self.elements(place, values.buffer_view, values.byte_offset.0, Layout { count, ..layout })?;
        Ok(indices.map(unsigned).zip(values))
    }

    /// The bytes of each element.
    fn elements(
        &self,
        place: Place,
        view: Index<View>,
        offset: u64,
        layout: Layout,
    ) -> Result<impl Iterator<Item = &[u8]>, Error> {
        let (bytes, stride) = self.view(place, view)?;
        let size = layout.component.size() * layout.width;
        let stride = stride.unwrap_or(size);
        if stride < size {
            return Err(place.invalid(format!("its elements take {size} bytes, but lie {stride} apart")));
        }
        let last_start = layout.count.checked_sub(1).map(|last| last.saturating_mul(stride as u64));
        let bytes = slice(bytes, offset, last_start.map_or(0, |start| start.saturating_add(size as u64)));
        let too_long =
            || place.invalid(format!("its {} elements run past the end of buffer view {view}", layout.count));
        Ok(bytes.ok_or_else(too_long)?.chunks(stride).map(move |element| &element[..size]))
    }
}

/// A little-endian number of one to four bytes.
fn unsigned(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |high, &byte| high << 8 | u32::from(byte))
}

fn float(component: ComponentType, normalized: bool, bytes: &[u8]) -> f32 {
    let bits = unsigned(bytes);
    let (value, largest) = match component {
        ComponentType::F32 => return f32::from_bits(bits),
        ComponentType::I8 => (f32::from(bits as i8), f32::from(i8::MAX)),
        ComponentType::U8 => (bits as f32, f32::from(u8::MAX)),
        ComponentType::I16 => (f32::from(bits as i16), f32::from(i16::MAX)),
        ComponentType::U16 => (bits as f32, f32::from(u16::MAX)),
        ComponentType::U32 => (bits as f32, u32::MAX as f32),
    };
    if normalized { (value / largest).max(-1.0) } else { value }
}
