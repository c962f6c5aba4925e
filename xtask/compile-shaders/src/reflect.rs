//! Reads a shader's bindings, push constants and shared structs from its SPIR-V.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, anyhow, bail, ensure};
use rspirv::dr::{Instruction, Module, Operand};
use rspirv::spirv::{Decoration, ExecutionMode, Op, StorageClass, Word};

/// The descriptor set that passes bind. The other is the texture table.
const PASS_SET: u32 = 0;

/// A member of a struct or of the push constants.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    pub rust_type: String,
    pub offset: u32,
    pub size: u32,
}

pub struct Struct {
    pub fields: Vec<Field>,
    pub test_only: bool,
}

/// Every struct that a shader reaches through a uniform or a device address, by name.
pub type Structs = BTreeMap<String, Struct>;

/// What a binding takes.
#[derive(Clone, Copy, Debug)]
pub enum Binding {
    /// A storage image that is read, and perhaps written too.
    ReadImage,
    WriteImage,
    SampledImage,
    Uniform,
    Tlas,
}

/// What a program needs from the pass that runs it.
#[derive(Debug, Default)]
pub struct Interface {
    pub bindings: BTreeMap<u32, (String, Binding)>,
    pub constants: Vec<Field>,
    pub workgroup: [u32; 2],
    /// What the pass relies on though Rust's types do not show it: the type behind each binding of any set, by set and
    /// number, and the depth of a workgroup.
    binding_types: BTreeMap<[u32; 2], String>,
    workgroup_depth: u32,
}

impl Interface {
    /// Adds what one stage needs.
    pub fn add(&mut self, spirv: &[u8], structs: &mut Structs, test_only: bool) -> Result<()> {
        let module = rspirv::dr::load_bytes(spirv).map_err(|error| anyhow!("{error}"))?;
        let types = module.types_global_values.iter().filter_map(|i| Some((i.result_id?, i))).collect();
        let mut reader = Reader { module: &module, types, structs, test_only };

        for mode in &module.execution_modes {
            if mode.operands[1] == Operand::ExecutionMode(ExecutionMode::LocalSize) {
                self.workgroup = [2, 3].map(|axis| mode.operands[axis].unwrap_literal_bit32());
                self.workgroup_depth = mode.operands[4].unwrap_literal_bit32();
            }
        }
        for variable in module.types_global_values.iter().filter(|i| i.class.opcode == Op::Variable) {
            let (id, pointer) = variable.result_id.zip(variable.result_type).context("a variable has no type")?;
            let pointee = reader.types[&pointer].operands[1].unwrap_id_ref();
            if variable.operands[0] == Operand::StorageClass(StorageClass::PushConstant) {
                self.constants = reader.fields(pointee)?;
            } else if let Some(set) = reader.decoration(id, None, Decoration::DescriptorSet) {
                let number = reader.decoration(id, None, Decoration::Binding).context("a binding has no number")?;
                self.binding_types.insert([set, number], reader.spell(pointee));
                if set == PASS_SET {
                    self.bindings.insert(number, reader.binding(id, pointee)?);
                }
            }
        }
        Ok(())
    }
}

struct Reader<'a> {
    module: &'a Module,
    types: HashMap<Word, &'a Instruction>,
    structs: &'a mut Structs,
    test_only: bool,
}

impl<'a> Reader<'a> {
    /// The operands, after the target, of each annotation on an id or on one of its members.
    fn notes(list: &[Instruction], id: Word, member: Option<u32>) -> impl Iterator<Item = &[Operand]> {
        list.iter().filter_map(move |note| match (&note.operands[..], member) {
            ([Operand::IdRef(target), Operand::LiteralBit32(index), rest @ ..], _) => {
                (*target == id && Some(*index) == member).then_some(rest)
            }
            ([Operand::IdRef(target), rest @ ..], None) => (*target == id).then_some(rest),
            _ => None,
        })
    }

    fn name(&self, id: Word, member: Option<u32>) -> String {
        let name = Self::notes(&self.module.debug_names, id, member).next();
        name.map_or_else(String::new, |operands| operands[0].unwrap_literal_string().to_owned())
    }

    /// A decoration's number, or 0 if it takes none.
    fn decoration(&self, id: Word, member: Option<u32>, wanted: Decoration) -> Option<u32> {
        let found = Self::notes(&self.module.annotations, id, member).find(|o| o[0] == Operand::Decoration(wanted))?;
        Some(found.get(1).map_or(0, Operand::unwrap_literal_bit32))
    }

    /// A type in words that do not depend on the module's ids. What is in a block goes by name alone.
    fn spell(&self, id: Word) -> String {
        let declaration = self.types[&id];
        let operands = declaration.operands.iter().map(|operand| match (operand, declaration.class.opcode) {
            (Operand::IdRef(member), Op::TypeStruct) => self.name(*member, None),
            (Operand::IdRef(inner), _) => self.spell(*inner),
            (other, _) => other.to_string(),
        });
        format!("{}({})", declaration.class.opname, operands.collect::<Vec<_>>().join(" "))
    }

    fn binding(&mut self, variable: Word, pointee: Word) -> Result<(String, Binding)> {
        let name = self.name(variable, None);
        let write_only = self.decoration(variable, None, Decoration::NonReadable).is_some();
        Ok(match self.types[&pointee].class.opcode {
            Op::TypeImage if write_only => (name, Binding::WriteImage),
            Op::TypeImage => (name, Binding::ReadImage),
            Op::TypeSampledImage => (name, Binding::SampledImage),
            Op::TypeAccelerationStructureKHR => (name, Binding::Tlas),
            Op::TypeStruct => (self.fields(pointee)?.swap_remove(0).name, Binding::Uniform),
            other => bail!("a pass cannot bind `{name}`, which is a {other:?}"),
        })
    }

    fn fields(&mut self, id: Word) -> Result<Vec<Field>> {
        let members = self.types[&id].operands.iter().zip(0..);
        members
            .map(|(member, index)| {
                let name = self.name(id, Some(index));
                let (rust_type, size) = self.rust_type(member.unwrap_id_ref()).with_context(|| format!("`{name}`"))?;
                let offset = self.decoration(id, Some(index), Decoration::Offset).context("a member has no offset")?;
                Ok(Field { name, rust_type, offset, size })
            })
            .collect()
    }

    /// A type's name in Rust, and its size. Any struct in it, or behind it, is recorded.
    fn rust_type(&mut self, id: Word) -> Result<(String, u32)> {
        let declaration: &'a Instruction = self.types[&id];
        let inner = |index: usize| declaration.operands[index].unwrap_id_ref();
        let number = |index: usize| declaration.operands[index].unwrap_literal_bit32();
        Ok(match declaration.class.opcode {
            Op::TypeFloat => (format!("f{}", number(0)), number(0) / 8),
            Op::TypeInt => (format!("{}{}", if number(1) == 0 { 'u' } else { 'i' }, number(0)), number(0) / 8),
            Op::TypeVector => {
                let prefix = match self.rust_type(inner(0))?.0.as_str() {
                    "f32" => "",
                    "u32" => "U",
                    "i32" => "I",
                    other => bail!("there is no Rust vector of {other}"),
                };
                (format!("glam::{prefix}Vec{}", number(1)), 4 * number(1))
            }
            Op::TypeMatrix => match (self.rust_type(inner(0))?, number(1)) {
                ((_, 12), 3) => ("glam::Mat3".to_owned(), 36),
                ((column, size), columns) => (format!("[{column}; {columns}]"), size * columns),
            },
            Op::TypePointer => {
                // The pointee is a block around one array, whose element is the struct to share.
                let array = self.types[&inner(1)].operands[0].unwrap_id_ref();
                ensure!(self.types[&array].class.opcode == Op::TypeRuntimeArray, "an address must lead to an array");
                self.rust_type(self.types[&array].operands[0].unwrap_id_ref())?;
                ("Address".to_owned(), 8)
            }
            Op::TypeStruct => {
                let (name, fields) = (self.name(id, None), self.fields(id)?);
                let size = fields.last().map_or(0, |last| last.offset + last.size);
                ensure!(size == fields.iter().map(|field| field.size).sum::<u32>(), "struct {name} needs padding");
                let new = Struct { fields: fields.clone(), test_only: self.test_only };
                let known = self.structs.entry(name.clone()).or_insert(new);
                ensure!(known.fields == fields, "another shader has a different struct {name}");
                (name, size)
            }
            other => bail!("a {other:?} cannot be shared with Rust"),
        })
    }
}
